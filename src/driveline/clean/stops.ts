// Where a recording stood still, its wandering fixes would read as corners.

import { distance, type Points, pathLength, type RecordedLine, range, turnAt } from "../line.js";
import { type Loss, NO_LOSS, type Repairs, totalLoss } from "./repairs.js";
import { mergeStops, staysInPlace } from "./standstill.js";
import { isSwitchback } from "./switchback.js";

/** Standing is making under this speed (m/s), and under this share of the usual one, for so many seconds. */
const STANDING = { speed: 0.6, share: 0.2, seconds: 5 };
/** How far, in metres, a fix wanders at a stop, and how far it can drift without wandering. */
const WANDER = { most: 25, drift: 6 };
/** A knot has this many sharp turns, or legs as short as this, or turns as sharp as this. */
const KNOT = { sureTurns: 4, legMetres: 8, backingUp: (5 * Math.PI) / 6 };
/** No fix wanders further at a stop, in metres. */
export const WIDEST_WANDER = 60;
/** Fixes are wandering where so many of so many in a row turn back. */
const MILLING = { turns: 4, fixes: 8 };
/** Fixes that lie closer than this, in metres, can turn back from scatter alone, while the car drives on. */
const DENSE_SPACING = 3;
const KNOT_ROUNDS = 4;

/** The speed from each point to the one `STANDING.seconds` later, which is `ends[i]`. */
function windowSpeeds(line: RecordedLine, time: ArrayLike<number>): { speeds: Float64Array; ends: Int32Array } {
  const clock = new Float64Array(time.length);
  for (let i = 1; i < time.length; i++) {
    // One long interval is a pause or a jump of the clock, and shows no wandering.
    clock[i] = clock[i - 1] + Math.min(STANDING.seconds / 4, Math.max(0, time[i] - time[i - 1]) || 0);
  }
  const [speeds, ends] = [new Float64Array(time.length).fill(Number.NaN), new Int32Array(time.length)];
  for (let i = 0, end = 0; ; i++) {
    while (end < time.length && clock[end] - clock[i] < STANDING.seconds) end++;
    if (end === time.length) return { speeds, ends };
    speeds[i] = distance(line, i, end) / (clock[end] - clock[i]);
    ends[i] = end;
  }
}

function stopsByClock(line: RecordedLine, time: ArrayLike<number>): Points[] {
  const { speeds, ends } = windowSpeeds(line, time);
  let [sum, squares] = [0, 0];
  for (const speed of speeds) if (speed >= 0) [sum, squares] = [sum + speed, squares + speed * speed];
  // Weighted by distance, so that time spent standing does not lower it.
  const slowest = Math.min(STANDING.speed, (STANDING.share * squares) / sum);
  const stops: Points[] = [];
  speeds.forEach((speed, i) => {
    if (!(speed < slowest)) return;
    const stop = stops.at(-1);
    if (stop && i <= stop[1]) stop[1] = ends[i];
    else stops.push([i, ends[i]]);
  });
  return stops.filter((stop) => {
    const across = distance(line, ...stop);
    return across < WANDER.drift || (across < WANDER.most && pathLength(line, ...stop) > 2 * across);
  });
}

/** Sharp turns are wandering if they are many or close together, or if the line backs up along itself. */
function isKnot({ line, quality }: Repairs, reversals: readonly number[]): boolean {
  const { length } = reversals;
  if (length >= 2 && isSwitchback(line, reversals, quality)) return false;
  if (length < 2 || length >= KNOT.sureTurns) return length >= 2;
  const turns = reversals.map((point) => turnAt(line, point));
  // Two sharp turns the same way can be a hairpin drawn with few points.
  if (length === 2 && turns[0] * turns[1] > 0 && Math.abs(turns[0] + turns[1]) <= 1.5 * Math.PI) return false;
  const leg = pathLength(line, reversals[0], reversals[length - 1]) / (length - 1);
  return (
    leg < Math.max(KNOT.legMetres, 3 * quality.tolerance) || turns.every((turn) => Math.abs(turn) > KNOT.backingUp)
  );
}

/** Where the line doubles back on itself within a small space: a stop, or reversing at a junction. */
function stopsByShape(repairs: Repairs): Points[] {
  const { line, survey } = repairs;
  const knots: number[][] = [];
  for (const point of survey.reversals) {
    const knot = knots.at(-1);
    const isNear = knot && distance(line, knot[0], point) < WANDER.most;
    if (knot && isNear && pathLength(line, knot[knot.length - 1], point) < WANDER.most) knot.push(point);
    else knots.push([point]);
  }
  return knots.filter((knot) => isKnot(repairs, knot)).map((knot) => [knot[0], knot[knot.length - 1]]);
}

function stopsByMilling({ line, survey: { reversals } }: Repairs): Points[] {
  return reversals.flatMap((first, i): Points[] => {
    const last = reversals[i + MILLING.turns - 1];
    const isMilling =
      last - first < MILLING.fixes && range(first, last).every((fix) => distance(line, first, fix) < WIDEST_WANDER);
    return isMilling ? [[first, last]] : [];
  });
}

/** Merges the stops that the clock or many turns prove. */
export function mergeClearStops(repairs: Repairs): Loss {
  const { spacing, isDrawn } = repairs.quality;
  const milled =
    spacing < DENSE_SPACING || isDrawn ? NO_LOSS : mergeStops(repairs, stopsByMilling(repairs), staysInPlace);
  const { line, survey } = repairs;
  const mayStand = survey.crawlingSteps > 2 || survey.reversals.length > 2;
  return line.time && mayStand ? totalLoss(milled, mergeStops(repairs, stopsByClock(line, line.time))) : milled;
}

export function mergeKnots(repairs: Repairs): Loss {
  let lost = NO_LOSS;
  for (let round = 0; round < KNOT_ROUNDS; round++) {
    const loss = mergeStops(repairs, stopsByShape(repairs));
    if (loss.points === 0) break;
    lost = totalLoss(lost, loss);
  }
  return lost;
}
