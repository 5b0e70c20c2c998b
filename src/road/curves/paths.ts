// The fixes that are fitted together. A ring starts at a place that depends on its shape alone, so that a lap has the
// same curves from any start.

import { distance, turnAt, typed } from "../../driveline/line.js";
import type { Path } from "../../kernel/align.js";
import type { Fixes } from "../fixes.js";
import type { Seam } from "../seam.js";

/** In metres. A turn counts less by a factor of e at this distance from a ring's start. */
const STRAIGHTNESS_REACH = 100;
/** A ring's last step is no longer than this many metres, or this many times the steps beside it. */
const CLOSING = { metres: 15, steps: 1.5 };

/** In radians. */
const CORNER = 0.8;

/** One for each stretch between gaps. */
export function pathsOf({ line, along, gaps }: Fixes): Path[] {
  const whole = { x: typed(line.x), y: typed(line.y), along };
  if (gaps.length === 0) return [whole];
  return [...gaps, along.length - 1].flatMap((last, i) => {
    const [from, to] = [i > 0 ? gaps[i - 1] + 1 : 0, last + 1];
    if (to - from < 2) return [];
    return { x: whole.x.subarray(from, to), y: whole.y.subarray(from, to), along: along.subarray(from, to) };
  });
}

/** The point of a ring that lies furthest from its turning. */
function straightestOf(turns: Float64Array, steps: Float64Array): number {
  const { length } = turns;
  const nearness = new Float64Array(length);
  const fading = steps.map((step) => Math.exp(-step / STRAIGHTNESS_REACH));
  for (let k = 0, ahead = 0, behind = 0; k < 2 * length; k++) {
    const [i, j] = [k % length, length - 1 - (k % length)];
    behind = behind * fading[(i + length - 1) % length] + turns[i];
    ahead = ahead * fading[j] + turns[j];
    if (k < length) continue;
    nearness[i] += behind;
    nearness[j] += ahead;
  }
  return nearness.reduce((best, value, i) => (value < nearness[best] ? i : best), 0);
}

/** Once round a lap from its straightest place, whose distances go on past the lap's end. None if its ends lie apart. */
export function ringOf({ line, along, first }: Fixes, { points }: Seam): Path | undefined {
  const last = first + points - 1;
  const closing = distance(line, last, first);
  const beside = Math.max(distance(line, last - 1, last), distance(line, first, first + 1));
  const isRepeated = distance(line, last + 1, first) < 0.01;
  if (!isRepeated && (closing > CLOSING.metres || closing > CLOSING.steps * beside)) return undefined;
  const steps = new Float64Array(points).map((_, i) =>
    i < points - 1 ? along[first + i + 1] - along[first + i] : closing,
  );
  const turns = steps.map((_, i) => Math.abs(turnAt(line, first + i)));
  const start = straightestOf(turns, steps);
  const column = (value: (fix: number, laps: number) => number): Float64Array => {
    const at = (k: number): number => value(first + ((start + k) % points), Math.floor((start + k) / points));
    if (turns[start] < CORNER) return new Float64Array(points + 1).map((_, k) => at(k));
    // A ring of corners alone starts along a side, as the fit sees no turn at its ends.
    return new Float64Array(points + 2).map((_, k) =>
      k === 0 ? (at(0) + at(1)) / 2 : k > points ? (at(points) + at(k)) / 2 : at(k),
    );
  };
  return {
    x: column((fix) => line.x[fix]),
    y: column((fix) => line.y[fix]),
    along: column((fix, laps) => along[fix] + laps * (along[last] + closing)),
  };
}
