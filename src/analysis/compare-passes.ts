// The corners of a merged road, numbered once, with what each lap or pass did in them.

import type { TimingLine } from "../driveline/driveline.js";
import { CornerfitError, invalidOption, shown } from "../errors.js";
import { callText } from "../language/compose-text.js";
import type { Warning } from "../messages/warnings.js";
import { analyzeRoad } from "../notes/analyze.js";
import { type AnalyzeOptions, checkOptions } from "../notes/options.js";
import { checkOptionNames, type OptionNames } from "../options.js";
import { isTimed } from "../passes/log.js";
import { checkLaps, type Merged, type MergeOptions, mergePasses } from "../passes/merge.js";
import { type PassFigures, type TimedPass, timePasses, withBest } from "../passes/timing/figures.js";
import { idealSeconds } from "../passes/timing/ideal.js";
import type { Line } from "../road/create.js";
import type { Station } from "../road/model.js";
import { stationAt } from "../road/road.js";
import type { Stretch } from "../road/stretch.js";

export interface ComparePassesOptions
  extends Pick<AnalyzeOptions, "style" | "detail">,
    Pick<MergeOptions, "source" | "accuracy" | "startLine" | "finishLine"> {
  /** Compare only the laps or runs of these numbers. The course and its corners are still those of all. */
  lap?: number | readonly number[];
}

const OPTIONS: OptionNames<ComparePassesOptions> = {
  style: true,
  detail: true,
  source: true,
  accuracy: true,
  startLine: true,
  finishLine: true,
  lap: true,
};

export interface ComparedPass extends PassFigures {
  /** At each of the comparison's `distances`: its seconds less the best's, and its m/s. Null where that is not known. */
  delta: (number | null)[];
  speeds: (number | null)[];
}

/** The JSON that `cornerfit laps` writes. */
export interface PassComparison {
  schemaVersion: 1;
  name: string;
  /** Metres along the merged road, in plan. */
  length: number;
  /** The left and right end of each gate. Laps have no finish line, and a line without gates has neither. */
  startLine: TimingLine | null;
  finishLine: TimingLine | null;
  /** The sum of the best times in each corner and straight. Null where no pass is best. */
  idealSeconds: number | null;
  corners: { number: number; text: string; start: Station; end: Station }[];
  /** Metres along the merged road, from the start to the finish. */
  distances: number[];
  passes: ComparedPass[];
  warnings: Warning[];
}

/** In metres. */
const TRACE_STEP = 5;

function distancesOver({ start, end }: Stretch): number[] {
  const steps = Math.max(1, Math.round((end - start) / TRACE_STEP));
  return [...Array.from({ length: steps }, (_, i) => start + i * TRACE_STEP), end];
}

const known = (value: number): number | null => (Number.isNaN(value) ? null : value);

function chosenOf(passes: TimedPass[], merged: Merged, numbers: readonly number[] | undefined): TimedPass[] {
  if (!numbers) return passes;
  checkLaps(merged, numbers);
  return withBest(passes.filter((_, i) => numbers.includes(merged.courses[i].pass.lap.number)));
}

/** `comparePasses` for passes that are merged already, and checked options. */
export function compareMerged(merged: Merged, { style, detail, lap }: ComparePassesOptions): PassComparison {
  const { road, courses, gates } = merged;
  const untimed = courses.find(({ pass }) => !isTimed(pass.log))?.pass.log;
  if (untimed) {
    const message = `${shown(untimed.name)} has no times, so it has no speeds or lap times to compare.`;
    throw new CornerfitError("invalid-argument", message);
  }
  const notes = analyzeRoad(road, { style, detail });
  const corners = notes.list.filter(({ structured }) => structured.cornerDirection !== 0);
  const timed = timePasses(merged, corners);
  const passes = chosenOf(timed.passes, merged, lap === undefined ? undefined : [lap].flat());
  const distances = distancesOver(timed.stretch);
  const best = passes.find(({ figures }) => figures.best);
  const bestTimes = distances.map((metres) => best?.elapsedAt(metres) ?? Number.NaN);
  const warnings = [...timed.warnings, ...passes.flatMap((pass) => pass.warnings), ...notes.warnings];
  return {
    schemaVersion: 1,
    name: road.name,
    length: road.length,
    startLine: gates.start?.ends ?? null,
    finishLine: gates.finish?.ends ?? null,
    idealSeconds: idealSeconds(passes.map(({ figures }) => figures)),
    corners: corners.map(({ structured, uncertain, start, end }, i) => ({
      number: i + 1,
      text: callText(structured, notes.style, { uncertain }),
      start: stationAt(road, start),
      end: stationAt(road, end),
    })),
    distances,
    passes: passes.map(({ figures, elapsedAt, speedAt }) => ({
      ...figures,
      delta: distances.map((metres, i) => known(elapsedAt(metres) - bestTimes[i])),
      speeds: distances.map((metres) => known(speedAt(metres))),
    })),
    warnings: warnings.map((warning) => ({ ...warning })),
  };
}

/** Numbers the corners once, on the merged road, and gives each lap's or pass's time and speeds in them. */
export function comparePasses(lines: readonly Line[], options: ComparePassesOptions = {}): PassComparison {
  checkOptionNames(options, OPTIONS);
  const { style, detail, lap, ...merging } = options;
  checkOptions({ style, detail });
  const numbers = lap === undefined ? undefined : [lap].flat();
  if (numbers && !(numbers.length > 0 && numbers.every(Number.isInteger)))
    throw invalidOption("lap", "a whole number, or a list of them", lap);
  return compareMerged(mergePasses(lines, merging), options);
}
