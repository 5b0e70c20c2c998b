// Keeps all of a line's laps or runs, or the one that is asked for.

import type { CleanLine } from "../driveline/clean/clean-line.js";
import { type Points, pathLength, picked, range } from "../driveline/line.js";
import { type JudgedLine, judged } from "../driveline/quality.js";
import { CornerfitError, counted, invalidOption } from "../errors.js";
import { type Warning, warning } from "../messages/warnings.js";
import { type Cut, type Cutting, cutLine, type Mark, type Timing } from "./timing/cut.js";

export interface ChosenLaps {
  chosen: JudgedLine;
  /** Its cuts are those that `chosen` holds. */
  cutting: Cutting;
  warnings: Warning[];
}

export function missingLap(lap: number, { kind, cuts }: Cutting): CornerfitError {
  const [first, last] = [cuts[0].number, cuts[cuts.length - 1].number];
  if (lap === 0) return invalidOption("lap", `a whole number from ${first}`, lap);
  const numbers = first === last ? `, number ${first}` : `, numbered ${first} to ${last}`;
  const held =
    counted(cuts.length, kind === "runs" ? "run" : "lap") + (first === 1 && last === cuts.length ? "" : numbers);
  return new CornerfitError("invalid-option", `lap is ${lap}, but the line holds ${held}.`, { option: "lap" });
}

/** The same cut of a line that holds nothing else. */
function alone({ line }: JudgedLine, { number, points: [first, last], began, ended }: Cut): Cut {
  const from = (end: number, mark?: Mark): Mark | undefined =>
    mark && {
      ...mark,
      point: end - first,
      offset: mark.offset + pathLength(line, end, mark.point) - pathLength(line, mark.point, end),
    };
  return { number, points: [0, last - first], began: from(first, began), ended: from(last, ended) };
}

function repeatWarnings({ line }: JudgedLine, { kind, cuts }: Cutting, lap: number | undefined): Warning[] {
  if (cuts.length < 2) return [];
  const starts: number[] = [];
  for (const [i, { points }] of cuts.entries())
    starts.push((starts[i - 1] ?? 0) + pathLength(line, cuts[i - 1]?.points[0] ?? 0, points[0]));
  const numbers: Points = [cuts[0].number, cuts[cuts.length - 1].number];
  const figures = {
    starts,
    ...(lap !== undefined && { lap }),
    ...(kind === "runs" && { areRuns: true }),
    ...((numbers[0] !== 1 || numbers[1] !== cuts.length) && { numbers }),
  };
  return [warning("repeated-laps", figures)];
}

export function chooseLap(fixes: CleanLine, lap: number | undefined, timing: Timing): ChosenLaps {
  const cutting = cutLine(fixes, timing, fixes.measured.line);
  const warnings = repeatWarnings(fixes, cutting, lap);
  if (lap === undefined) return { chosen: fixes, cutting, warnings };
  const cut = cutting.cuts.find(({ number }) => number === lap);
  if (!cut) throw missingLap(lap, cutting);
  const [first, last] = cut.points;
  const chosen =
    last - first < fixes.count - 1 ? judged(picked(fixes.line, range(first, last)), fixes.evidence) : fixes;
  return { chosen, cutting: { ...cutting, cuts: [alone(fixes, cut)] }, warnings };
}
