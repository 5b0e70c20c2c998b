// Whether a line without a timing line repeats, and where a gate may stand on it. Most do not, so this gives up early.

import { angleBetween, distance, pathLength, pointAfter, type RecordedLine } from "../../driveline/line.js";
import type { JudgedLine } from "../../driveline/quality.js";

/** In metres. A gate is wider by the accuracy that the logger reports. */
const GATE_HALF_WIDTH = 15;
const SHORTEST_LAP = 150;
const FOLLOWED_METRES = 200;
/** The line repeats if it comes back through a third of this many evenly spread gates. */
const TRIAL_GATES = 9;
const START_GATES = 200;
/** A last lap shorter than this share of the first is only the end of the recording. */
export const LEAST_SHARE = 0.1;
/** A lap that ends among poor fixes must have this share of the first one's length. */
const LEAST_DOUBTED_SHARE = 0.7;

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

/** The first point that the line comes back to most often, and how many times it is there. Undefined if it never repeats. */
export function findRepeat(fixes: JudgedLine): { point: number; visits: number } | undefined {
  const { count } = fixes;
  // The later a gate, the less line there is to search.
  for (let gate = TRIAL_GATES - 1, lacking = TRIAL_GATES / 3; lacking > 0; gate--) {
    if (gate + 1 < lacking) return undefined;
    if (passesAfter(fixes, Math.floor(((gate + 0.5) * count) / TRIAL_GATES)).length > 0) lacking--;
  }
  // A recording may begin in the pits, off the lap: the laps start at the first gate that most of them pass.
  let starts = [0];
  for (let gate = 0; gate < (starts[1] ?? count); gate += Math.ceil(count / START_GATES)) {
    const own = [gate, ...passesAfter(fixes, gate)];
    if (own.length > 2 && count - own[own.length - 1] < LEAST_SHARE * (own[1] - gate)) own.pop();
    if (own.length > starts.length) starts = own;
  }
  return starts.length > 1 ? { point: starts[0], visits: starts.length } : undefined;
}
