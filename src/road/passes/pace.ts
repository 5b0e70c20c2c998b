// How fast one timed line was driven, against the distance along its road.

import { type CleanLine, cleanLine } from "../../driveline/clean/index.js";
import { distancesFrom } from "../../driveline/clean/line.js";
import type { Driveline, RoadOptions } from "../../driveline/driveline.js";
import { holdingLine } from "../../kernel/line.js";
import { valueAt } from "../nearest.js";
import { clamp, countWhile, type Stretch } from "../stretch.js";

/** For each cleaned fix: metres along the road, the recording's own clock, and metres a second. */
export type Pace = Record<"along" | "time" | "speed", ArrayLike<number>>;

export interface Speeds {
  /** Metres a second. */
  entrySpeed: number;
  minimumSpeed: number;
  exitSpeed: number;
}

/** A speed is taken over this many seconds to either side, and over this many more for each metre of scatter. */
const SPEED_REACH = { seconds: 0.25, perMetre: 1.2 };
const MOST_FIXES_REACHED = 51;

/** No step takes this many seconds, and a car that makes under this speed is waiting. */
const LONGEST_INTERVAL = 3600;
const WAITING_SPEED = 1.5;

/** Gives each fix without a time one from its neighbours, by distance. */
function fillClock(time: Float64Array, along: Float64Array): void {
  let known = -1;
  for (let i = 0; i < time.length; i++) {
    if (!Number.isFinite(time[i])) continue;
    const rate = known < 0 ? 0 : (time[i] - time[known]) / (along[i] - along[known]);
    for (let j = known + 1; j < i; j++) time[j] = time[i] - rate * (along[i] - along[j]);
    known = i;
  }
  time.fill(time[known], known);
}

/** Whether a clock only ever runs forwards, and the car moves at both ends. Most need no mending. */
function isSound(time: Float64Array, along: Float64Array): boolean {
  for (let i = 1; i < time.length; i++) {
    const seconds = time[i] - time[i - 1];
    if (!(seconds > 0 && seconds <= LONGEST_INTERVAL)) return false;
  }
  return [1, time.length - 1].every((i) => time[i] - time[i - 1] <= (along[i] - along[i - 1]) / WAITING_SPEED);
}

/** Gives each fix from `first` to `last` its speed over `reach` seconds to either side, or over its neighbours. */
function measureSpeeds(
  time: Float64Array,
  along: Float64Array,
  first: number,
  last: number,
  reach: number,
  speed: Float64Array,
): void {
  for (let i = first, from = first, to = first; i <= last; i++) {
    const now = time[i];
    while (from < i - 1 && (i - from > MOST_FIXES_REACHED || Math.abs(now - time[from]) > reach)) from++;
    while (to < last && (to <= i || (to - i < MOST_FIXES_REACHED && Math.abs(time[to + 1] - now) <= reach))) to++;
    const seconds = Math.abs(time[to] - time[from]);
    speed[i] = seconds > 0 ? (along[to] - along[from]) / seconds : Number.NaN;
  }
}

/** Takes the jumps out of a clock, and the waiting before the start and after the finish. Its middle stays as it is. */
function mendClock(time: Float64Array, along: Float64Array): void {
  const intervals = time.subarray(1).map((seconds, i) => seconds - time[i]);
  const way = Math.sign(intervals.reduce((sum, seconds) => sum + (Math.sign(seconds) || 0), 0));
  const isJump = (i: number): boolean => way * intervals[i] < 0 || way * intervals[i] > LONGEST_INTERVAL;
  const crawlOf = (i: number): number => (along[i + 1] - along[i]) / WAITING_SPEED;
  const middle = time.length >> 1;
  for (const [end, side] of [
    [0, -1],
    [intervals.length - 1, 1],
  ]) {
    const isWaiting = (i: number): boolean => isJump(i) || way * intervals[i] > crawlOf(i);
    let moving = end;
    while (isWaiting(moving)) moving -= side;
    // A line that is slow throughout was walked.
    if (Math.abs(moving - end) > intervals.length / 4) moving = end;
    for (let i = side > 0 ? middle : middle - 1, shift = 0, usual = 0; i >= 0 && i < intervals.length; i += side) {
      const seconds = side * (i - moving) > 0 ? way * crawlOf(i) : isJump(i) ? usual : intervals[i];
      shift += side * (seconds - intervals[i]) || 0;
      usual = seconds || usual;
      time[side > 0 ? i + 1 : i] += shift;
    }
  }
}

/** Undefined for a line whose clock does not run. The speed is the logger's own, wherever it gave one; it may fill `room`. */
export function paceOf(
  clean: CleanLine,
  along = distancesFrom(clean.line, clean.first),
  room?: Float64Array,
): Pace | undefined {
  const { line, first, last, noise, gaps } = clean;
  const clock = line.time && (line.time instanceof Float64Array ? line.time : new Float64Array(line.time));
  const given = clock?.subarray(first, last + 1);
  if (!given?.some((seconds, i) => Math.abs(seconds - given[i - 1]) > 0)) return undefined;
  const own = along.subarray(first, last + 1);
  const time = isSound(given, own) ? given : given.slice();
  if (time !== given) {
    fillClock(time, own);
    mendClock(time, own);
  }
  const reach = SPEED_REACH.seconds + SPEED_REACH.perMetre * noise;
  const speed = room?.subarray(0, time.length) ?? new Float64Array(time.length);
  let start = 0;
  for (const end of [...gaps.filter((point) => point >= first && point < last), last]) {
    measureSpeeds(time, own, start, end - first, reach, speed);
    start = end - first + 1;
  }
  // A logger without a speed may fill its column with zeros or with -1.
  const logged = line.speed;
  if (logged && Array.prototype.some.call(logged, (each) => each > 0)) {
    for (let i = 0; i < speed.length; i++) if (logged[first + i] >= 0) speed[i] = logged[first + i];
  }
  return { along: own, time, speed };
}

/** The pace of the road that `createRoad` makes of the same line and options. */
export const paceOfLine = (line: Driveline, options: RoadOptions = {}): Pace | undefined =>
  holdingLine(() => paceOf(cleanLine(line, options)));

/** The place of a value in a rising column of two or more, between two indices. */
export function indexIn(column: ArrayLike<number>, value: number): number {
  const before = countWhile(column, (each) => each <= value) - 1;
  const i = clamp(before, 0, column.length - 2);
  return i + clamp((value - column[i]) / (column[i + 1] - column[i] || 1), 0, 1);
}

export const timeAt = ({ along, time }: Pace, metres: number): number => valueAt(time, indexIn(along, metres));
export const speedAt = ({ along, speed }: Pace, metres: number): number => valueAt(speed, indexIn(along, metres));

/** Undefined where the clock gives no speed at an end of the stretch. */
export function speedsOver({ along, speed }: Pace, { start, end }: Stretch): Speeds | undefined {
  const from = indexIn(along, start);
  const to = indexIn(along, end);
  const entrySpeed = valueAt(speed, from);
  const exitSpeed = valueAt(speed, to);
  let minimumSpeed = Math.min(entrySpeed, exitSpeed);
  for (let i = Math.ceil(from); i < to; i++) if (speed[i] < minimumSpeed) minimumSpeed = speed[i];
  return Number.isNaN(minimumSpeed) ? undefined : { entrySpeed, minimumSpeed, exitSpeed };
}
