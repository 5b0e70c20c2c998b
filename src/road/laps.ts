// Laps are counted at the timing line, or else where the line passes one of its own points again, going the same way.

import {
  angleBetween,
  distance,
  type Points,
  pathLength,
  picked,
  pointAfter,
  type RecordedLine,
  range,
} from "../driveline/line.js";
import { type JudgedLine, judged } from "../driveline/quality.js";
import { CornerfitError, counted } from "../errors.js";
import { type Warning, warning } from "../messages/warnings.js";
import { isSameLine, lapChanges, type StartLine, startLineCrossings } from "./timing-line.js";

/** In metres. A gate is wider by the accuracy that the logger reports. */
const GATE_HALF_WIDTH = 15;
const SHORTEST_LAP = 150;
const FOLLOWED_METRES = 200;
/** The line repeats if it comes back through a third of this many evenly spread gates. */
const TRIAL_GATES = 9;
const START_GATES = 200;
/** A last lap shorter than this share of the first is only the end of the recording. */
const LEAST_SHARE = 0.1;
/** A lap that ends among poor fixes must have this share of the first one's length. */
const LEAST_DOUBTED_SHARE = 0.7;
/** Loggers export a lap with a little before and after it. Under this share of the longest lap, that is no lap. */
const LEAST_TIMED_SHARE = 0.2;

/** Whether the line goes on from `pass` as it did from `gate`, which a neighbouring stretch of road does not. */
function follows(line: RecordedLine, gate: number, pass: number, tolerance: number): boolean {
  const later = pointAfter(line, pass, FOLLOWED_METRES);
  const earlier = pointAfter(line, gate, pathLength(line, pass, later));
  return (
    distance(line, earlier, later) <
    2 * tolerance + distance(line, Math.max(0, earlier - 1), earlier) + distance(line, pass - 1, pass)
  );
}

/** The first point past each later crossing of the gate at point `gate`. */
function passesAfter({ line, count, survey }: JudgedLine, gate: number): number[] {
  const { x, y, accuracy } = line;
  const from = Math.max(0, gate - 1);
  const to = Math.min(count - 1, gate + 1);
  const base = distance(line, from, to);
  const alongX = (x[to] - x[from]) / base;
  const alongY = (y[to] - y[from]) / base;
  const ahead = (i: number): number => (x[i] - x[gate]) * alongX + (y[i] - y[gate]) * alongY;
  const aside = (i: number): number => (x[i] - x[gate]) * alongY - (y[i] - y[gate]) * alongX;
  const passes: number[] = [];
  // A gate that poor fixes have widened may reach over to another part of the circuit.
  const isTooSoon = (i: number): boolean =>
    passes.length > 0 &&
    (accuracy?.[i] || 0) > GATE_HALF_WIDTH &&
    pathLength(line, passes[passes.length - 1], i) < LEAST_DOUBTED_SHARE * pathLength(line, gate, passes[0]);
  const stepsPerMetre = 1 / survey.longestStep;
  let hasLeft = false;
  for (let i = gate + 1; i < count; ) {
    const away = distance(line, gate, i);
    hasLeft ||= away > SHORTEST_LAP / Math.PI;
    if (hasLeft && ahead(i - 1) < 0 && ahead(i) >= 0) {
      const crossing = aside(i - 1) + ((aside(i) - aside(i - 1)) * ahead(i - 1)) / (ahead(i - 1) - ahead(i));
      const tolerance = GATE_HALF_WIDTH + (accuracy?.[i] || 0);
      const isThrough =
        Math.abs(crossing) < tolerance && Math.abs(angleBetween(line, from, to, i - 1, i)) < Math.PI / 3;
      if (isThrough && follows(line, gate, i, tolerance) && !isTooSoon(i)) {
        passes.push(i);
        hasLeft = false;
      }
    }
    // No point can be at the gate before the line has had the steps to get there.
    i += Math.max(1, Math.min(count, (away - 4 * GATE_HALF_WIDTH) * stepsPerMetre) | 0);
  }
  return passes;
}

/** The point at which each lap starts; just 0 for a line that does not repeat. */
function lapStarts(fixes: JudgedLine): number[] {
  const { count } = fixes;
  // The later a gate, the less line there is to search.
  for (let gate = TRIAL_GATES - 1, lacking = TRIAL_GATES / 3; lacking > 0; gate--) {
    if (gate + 1 < lacking) return [0];
    if (passesAfter(fixes, Math.floor(((gate + 0.5) * count) / TRIAL_GATES)).length > 0) lacking--;
  }
  // A recording may begin in the pits, off the lap: the laps start at the first gate that most of them pass.
  let starts = [0];
  for (let gate = 0; gate < (starts[1] ?? count); gate += Math.ceil(count / START_GATES)) {
    const own = [gate, ...passesAfter(fixes, gate)];
    if (own.length > 2 && count - own[own.length - 1] < LEAST_SHARE * (own[1] - gate)) own.pop();
    if (own.length > starts.length) starts = own;
  }
  return starts;
}

/** The first point past each crossing of the timing line; none where the recording has no such line. */
function timedStarts(fixes: JudgedLine, startLine: StartLine | undefined): number[] {
  const { line, count } = fixes;
  const crossings = startLine ? startLineCrossings(line, startLine).map(Math.ceil) : [];
  if (crossings.length > 0) return crossings;
  // A watch also starts a lap after each kilometre, which says nothing of the road.
  const changes = lapChanges(line);
  if (changes.length === 1) {
    const isAtEnd = isSameLine(line, changes[0], 0) || isSameLine(line, changes[0], count - 1);
    // A logger that counted one crossing of a line with more laps has missed the others.
    const laps = lapStarts(fixes).length;
    return laps === 2 || (isAtEnd && laps < 2) ? changes : [];
  }
  const again = changes.filter((point, i) => i > 0 && isSameLine(line, changes[i - 1], point));
  return 2 * again.length >= changes.length - 1 ? changes : [];
}

function findLaps(fixes: JudgedLine, startLine: StartLine | undefined): Points[] {
  const timed = timedStarts(fixes, startLine);
  const starts = timed.length > 0 ? [0, ...timed] : lapStarts(fixes);
  let laps = Array.from(starts, (first, i): Points => [first, starts[i + 1] ?? fixes.count - 1]);
  if (timed.length > 0) {
    const lengths = laps.map((points) => pathLength(fixes.line, ...points));
    const least = LEAST_TIMED_SHARE * lengths.reduce((longest, length) => Math.max(longest, length));
    laps = laps.filter((_, i) => lengths[i] >= (i === 0 || i === timed.length ? least : Math.min(least, SHORTEST_LAP)));
  }
  return laps;
}

export interface ChosenLaps {
  chosen: JudgedLine;
  /** Those that `chosen` holds, by their numbers in the recording. */
  laps: { number: number; points: Points }[];
  warnings: Warning[];
}

/** Finds a line's laps, and keeps them all or the one asked for. */
export function chooseLap(fixes: JudgedLine, lap: number | undefined, startLine?: StartLine): ChosenLaps {
  const { line, count } = fixes;
  const laps = findLaps(fixes, startLine);
  if (lap !== undefined && lap > laps.length) {
    const message = `lap is ${lap}, but the line holds ${counted(laps.length, "lap")}.`;
    throw new CornerfitError("invalid-option", message, { option: "lap" });
  }
  const starts: number[] = [];
  for (const [i, [first]] of laps.entries())
    starts.push((starts[i - 1] ?? 0) + pathLength(line, laps[i - 1]?.[0] ?? 0, first));
  const warnings = laps.length > 1 ? [warning("repeated-laps", lap === undefined ? { starts } : { starts, lap })] : [];
  if (lap === undefined) return { chosen: fixes, laps: laps.map((points, i) => ({ number: i + 1, points })), warnings };
  const [first, last] = laps[lap - 1];
  const chosen = last - first < count - 1 ? judged(picked(line, range(first, last)), fixes.evidence) : fixes;
  return { chosen, laps: [{ number: lap, points: [0, last - first] }], warnings };
}
