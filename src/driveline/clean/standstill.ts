// How far a stop reaches, and what is left of it: one point, or none.

import { angleBetween, distance, merged, type Points, type RecordedLine, withDoubts, withoutPoints } from "../line.js";
import { type Loss, NO_LOSS, type Repairs } from "./repairs.js";

/** In root-mean-square distances from a stop's middle: wandering comes back within the first, and stays within the second. */
const REACH = { core: 1.3, fringe: 3 };
const GROWING_ROUNDS = 3;
/** In radians. A car that drives off turns less than this from fix to fix. */
const STEADY_TURN = Math.PI / 6;
/** In metres. The road is known well enough without the fixes that lie nearer than this to a stop. */
const LEAST_DEPARTURE = 10;
/** A stop that swallows this many metres of a road that turns by this angle there may have taken a corner with it. */
const SWALLOWED = { metres: 30, angle: Math.PI / 4 };

interface Cloud {
  x: number;
  y: number;
  /** The root mean square of its points' distances from its middle. */
  wander: number;
}

function cloudOf({ x, y }: RecordedLine, [first, last]: Points): Cloud {
  const count = last + 1 - first;
  let [east, north, squares] = [0, 0, 0];
  for (let i = first; i <= last; i++) [east, north] = [east + x[i] / count, north + y[i] / count];
  for (let i = first; i <= last; i++) squares += (x[i] - east) ** 2 + (y[i] - north) ** 2;
  return { x: east, y: north, wander: Math.sqrt(squares / count) };
}

/** The last point of a stop, sought from point `from` towards point `limit`. */
function edgeOf(line: RecordedLine, cloud: Cloud, from: number, limit: number): number {
  const way = Math.sign(limit - from);
  const away = (i: number): number => Math.hypot(line.x[i] - cloud.x, line.y[i] - cloud.y) / cloud.wander;
  let edge = from;
  for (let i = from, outside = 0; i !== limit && outside < 2; ) {
    i += way;
    outside = away(i) <= REACH.fringe ? 0 : outside + 1;
    if (away(i) <= REACH.core) edge = i;
  }
  const drivesOff = (i: number): boolean => {
    const [next, after] = [i + way, i + 2 * way];
    if ((limit - after) * way < 0 || away(i) * cloud.wander < LEAST_DEPARTURE) return false;
    const gain = (away(next) - away(i)) * cloud.wander;
    return (
      gain > Math.cos(STEADY_TURN) * distance(line, i, next) &&
      Math.abs(angleBetween(line, i, next, next, after)) < STEADY_TURN
    );
  };
  while (edge !== limit && away(edge + way) <= REACH.fringe && !drivesOff(edge + way)) edge += way;
  return edge;
}

/** A stop with the points on either side that lie among its own, and no further back than `earliest`. */
function grown(line: RecordedLine, seed: Points, earliest: number): Points {
  let stop: Points = [Math.max(seed[0], earliest), seed[1]];
  for (let round = 0; round < GROWING_ROUNDS; round++) {
    const cloud = cloudOf(line, stop);
    const middle = (stop[0] + stop[1]) >> 1;
    stop = [
      Math.min(stop[0], edgeOf(line, cloud, middle, earliest)),
      Math.max(stop[1], edgeOf(line, cloud, middle, line.x.length - 1)),
    ];
  }
  return stop;
}

/** The middle of a stop is off by a part of its wander. Within that of the step across it, it could only add a kink. */
function addsNothing(line: RecordedLine, point: number, wander: number): boolean {
  if (point === 0 || point === line.x.length - 1) return false;
  const [before, after] = [distance(line, point - 1, point), distance(line, point, point + 1)];
  const beside = Math.abs(before * Math.sin(angleBetween(line, point - 1, point, point - 1, point + 1)));
  return beside < wander / 2 && Math.max(before, after) < distance(line, point - 1, point + 1) + wander;
}

function hidesCorner(line: RecordedLine, point: number, wander: number): boolean {
  if (point < 2 || point > line.x.length - 3 || 2 * REACH.fringe * wander < SWALLOWED.metres) return false;
  return Math.abs(angleBetween(line, point - 2, point - 1, point + 1, point + 2)) > SWALLOWED.angle;
}

/** Noisy fixes mill about on the move too, but then their second half lies further on than their first. */
export function staysInPlace(line: RecordedLine, [first, last]: Points): boolean {
  const middle = (first + last) >> 1;
  const [early, late] = [cloudOf(line, [first, middle]), cloudOf(line, [middle + 1, last])];
  return Math.hypot(late.x - early.x, late.y - early.y) < cloudOf(line, [first, last]).wander;
}

/** Merges the stop around each seed that `isStop`. */
export function mergeStops(repairs: Repairs, seeds: readonly Points[], isStop?: typeof staysInPlace): Loss {
  if (seeds.length === 0) return NO_LOSS;
  const { line, count } = repairs;
  const offsets: number[] = [];
  const joints: { point: number; wander: number }[] = [];
  const rows: Points[] = [];
  let [next, tried] = [0, 0];
  for (const seed of seeds) {
    if (seed[0] < Math.max(next, tried)) continue;
    const stop = grown(line, seed, next);
    tried = (stop[0] + stop[1]) >> 1;
    if (isStop && !isStop(line, stop)) continue;
    while (next <= stop[0]) offsets.push(next++);
    joints.push({ point: offsets.length - 1, wander: cloudOf(line, stop).wander });
    rows.push(repairs.rowsOf(...stop));
    next = stop[1] + 1;
  }
  while (next <= count) offsets.push(next++);
  if (offsets.length < 3 || joints.length === 0) return NO_LOSS;
  const means = merged(line, offsets);
  const needless = new Set<number>();
  for (const { point, wander } of joints)
    if (!needless.has(point - 1) && addsNothing(means, point, wander)) needless.add(point);
  const doubted = joints.flatMap(({ point, wander }) =>
    hidesCorner(means, point, wander) ? [point - 1, point + 1] : [],
  );
  repairs.replace(withoutPoints(withDoubts(means, doubted), needless));
  return { points: count - repairs.count, rows };
}
