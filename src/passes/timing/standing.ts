// Where a car stands, and when it moves off.

import { range } from "../../driveline/line.js";
import { median } from "../../geometry/median.js";
import { clamp, countWhile } from "../../road/stretch.js";
import { type Clock, stepAt } from "./clock.js";
import { polynomialThrough } from "./polynomial.js";

export interface Stand {
  /** One of its last fixes. */
  fix: number;
  /** Where the car stands by its clock's metres, and by how many the fixes wander there. */
  metres: number;
  wander: number;
}

/** Standing is making under this speed for so many seconds, or for the fewer with which a recording begins. */
const STANDING = { speed: 0.5, seconds: 1.5, fewerSeconds: 0.4 };
/** Rows that repeat a position are no fixes, so a stand may show only as one step this slow, and this much longer than the next. */
const HELD = { speed: 1.5, intervals: 2.5 };
/** In seconds before the last fix that seems to stand: those whose middle is the car's place. */
const SETTLED = { from: 2.5, to: 0.6 };
/** A launch is fitted from so many metres or wanders up to so many of both, or between two logged speeds. */
const LAUNCH = { least: 0.2, wanders: 3, most: 4, mostWanders: 30, slowest: 0.5, fastest: 5 };
const DRIFT_SECONDS = [2, 4, 6, 8, 10];
/** In m/s². No start is gentler. */
const LEAST_ACCELERATION = 0.5;

function isHeld({ along, time }: Clock, fix: number): boolean {
  const interval = time[fix] - time[fix - 1];
  const isLong = interval >= STANDING.seconds && !(interval < HELD.intervals * (time[fix + 1] - time[fix]));
  return (
    isLong &&
    Math.abs(along[fix] - along[fix - 1]) < HELD.speed * interval &&
    along[fix] - along[fix - 1] < 2 * LAUNCH.most
  );
}

function standAt(clock: Clock, fix: number): Stand | undefined {
  const { along, time, speed } = clock;
  if (isHeld(clock, fix)) return { fix: fix - 1, metres: along[fix - 1], wander: 0 };
  const before = (seconds: number): number => Math.max(0, countWhile(time, (each) => each <= time[fix] - seconds) - 1);
  const from = before(STANDING.seconds);
  const [seconds, metres] = [time[fix] - time[from], Math.abs(along[fix] - along[from])];
  const isStill = seconds >= STANDING.fewerSeconds && metres < STANDING.speed * Math.min(seconds, SETTLED.from);
  // A logger's speed may drop to 0 with its signal.
  const isLogged = speed?.[fix] === 0 && !(metres > HELD.speed * seconds);
  if (!isStill && !isLogged) return undefined;
  const settled = range(before(SETTLED.from), before(SETTLED.to)).map((i) => along[i]);
  const middle = isStill ? median(settled.filter((each) => Math.abs(each - along[fix]) < LAUNCH.most)) : Number.NaN;
  if (!Number.isFinite(middle)) return { fix, metres: along[fix], wander: 0 };
  return { fix, metres: middle, wander: Math.min(1, 1.5 * median(settled.map((each) => Math.abs(each - middle)))) };
}

/** The first stand that is met on the way from one place to another, which may lie before it. */
export function standBetween(clock: Clock, from: number, to: number): Stand | undefined {
  const way = to < from ? -1 : 1;
  const [first, last] = [stepAt(clock, from) + (way < 0 ? 1 : 0), stepAt(clock, to) + (way < 0 ? 0 : 1)];
  for (let fix = first; way * fix <= way * last; fix += way) {
    const stand = standAt(clock, fix);
    if (stand && stand.metres >= Math.min(from, to) && stand.metres <= Math.max(from, to)) return stand;
  }
  return undefined;
}

/** By how many metres the place of a stand changes over its last seconds. */
export function driftOf(clock: Clock, { fix, metres }: Stand): number {
  let drift = 0;
  for (const seconds of DRIFT_SECONDS) {
    const earlier = standAt(
      clock,
      countWhile(clock.time, (time) => time < clock.time[fix] - seconds),
    );
    if (!earlier) break;
    drift = Math.max(drift, Math.abs(earlier.metres - metres));
  }
  return drift;
}

/** When the car moved off: its first speeds, or the roots of its first metres, lie on a line that leads back to then. */
export function movingOff({ along, time, speed }: Clock, { fix, metres, wander }: Stand): number {
  const least = Math.max(LAUNCH.least, LAUNCH.wanders * wander);
  const gone = (i: number): number => along[i] - metres;
  const isLogged = speed !== undefined && speed[fix] >= 0 && speed[fix + 1] >= 0;
  const isMoving = (i: number): boolean => (isLogged ? speed[i] > LAUNCH.slowest : gone(i) > least);
  const isAway = (i: number): boolean =>
    (isLogged && speed[i] > LAUNCH.fastest) || gone(i) > LAUNCH.most + LAUNCH.mostWanders * wander;
  let last = fix;
  while (last < along.length - 1 && !(isAway(last) && isMoving(last - 1))) last++;
  let first = last;
  while (first > 1 && isMoving(first - 1)) first--;
  const fixes = range(first, last);
  const values = fixes.map((i) => (isLogged ? speed[i] : Math.sqrt(gone(i))));
  const seconds = fixes.map((i) => time[i] - time[first]);
  const line = polynomialThrough(seconds, values, 1, isLogged ? undefined : fixes.map(gone));
  const earliest = -Math.sqrt((2 * Math.max(least, gone(first))) / LEAST_ACCELERATION);
  const floor = Math.max(earliest, time[first - 1] - time[first] - Math.sqrt((2 * least) / LEAST_ACCELERATION));
  return time[first] + clamp(line(0) / (line(0) - line(1)) || 0, floor, 0);
}
