// How fast one timed line was driven, against the distance along its road.

import { typed } from "../driveline/line.js";
import { indexIn, valueAt } from "../road/nearest.js";
import { modelOf, type Road } from "../road/road.js";
import { countWhile, type Stretch } from "../road/stretch.js";
import { isSoundStep, mendedTimes } from "./timing/mended-times.js";

/** For each cleaned fix: metres along the road, and metres a second. */
export type Pace = Record<"along" | "speed", ArrayLike<number>>;

export interface Speeds {
  /** Metres a second. */
  entrySpeed: number;
  minimumSpeed: number;
  exitSpeed: number;
}

/** A speed is taken over this many seconds to either side, and over this many more for each metre of scatter. */
const SPEED_REACH = { seconds: 0.25, perMetre: 1.2 };
const MOST_FIXES_REACHED = 51;

/** A car that makes under this speed is waiting. */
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
  for (let i = 1; i < time.length; i++) if (!isSoundStep(time[i] - time[i - 1])) return false;
  return [1, time.length - 1].every((i) => time[i] - time[i - 1] <= (along[i] - along[i - 1]) / WAITING_SPEED);
}

/** Takes the waiting before the start and after the finish out of a clock, which runs `way` along the road. */
function dropWaiting(time: Float64Array, along: Float64Array, way: number): void {
  const crawl = (from: number, to: number): number => (along[to] - along[from]) / WAITING_SPEED;
  for (const [end, inward] of [
    [0, 1],
    [time.length - 1, -1],
  ]) {
    let moving = end;
    while (Math.abs(time[moving + inward] - time[moving]) > Math.abs(crawl(moving, moving + inward))) moving += inward;
    // A line that is slow throughout was walked.
    if (Math.abs(moving - end) > (time.length - 1) / 4) continue;
    for (let i = end; i !== moving; i += inward) time[i] = time[moving] + way * crawl(moving, i);
  }
}

/** A time for every fix. Along a reversed road they fall. */
function steadyTimes(given: Float64Array, along: Float64Array): Float64Array {
  if (isSound(given, along)) return given;
  const way = Math.sign(given.reduce((sum, seconds, i) => sum + (Math.sign(seconds - given[i - 1]) || 0), 0));
  const time = way < 0 ? mendedTimes(given.toReversed()).time.reverse() : mendedTimes(given).time;
  fillClock(time, along);
  dropWaiting(time, along, way);
  return time;
}

/** What a line's speeds are taken from. */
interface Log {
  along: Float64Array;
  time: Float64Array;
  /** The logger's own speeds, of which those from 0 up count. */
  logged?: Float64Array;
  /** In seconds. */
  reach: number;
  /** The last fix of each part between gaps. */
  ends: number[];
}

/** Undefined for a line whose clock does not run. */
function logOf(road: Road): Log | undefined {
  const { fixes, quality } = modelOf(road);
  const { line, first, last, gaps } = fixes;
  const given = line.time && typed(line.time).subarray(first, last + 1);
  if (!given?.some((seconds, i) => Math.abs(seconds - given[i - 1]) > 0)) return undefined;
  const along = fixes.along.subarray(first, last + 1);
  const time = steadyTimes(given, along);
  // A logger without a speed may fill its column with zeros or with -1.
  const speeds = line.speed && typed(line.speed);
  const logged = speeds?.some((speed) => speed > 0) ? speeds.subarray(first, last + 1) : undefined;
  const ends: number[] = [];
  for (const point of gaps) if (point >= first && point < last) ends.push(point - first);
  ends.push(last - first);
  return { along, time, logged, reach: SPEED_REACH.seconds + SPEED_REACH.perMetre * quality.noise, ends };
}

/** Gives each fix from `first` to `last` its speed over the reach to either side, or else over its neighbours. */
function measureSpeeds(
  { along, time, logged, reach, ends }: Log,
  first: number,
  last: number,
  speed: Float64Array,
): void {
  let part = ends.length === 1 ? 0 : countWhile(ends, (end) => end < first);
  let start = part === 0 ? 0 : ends[part - 1] + 1;
  let end = ends[part];
  for (let i = first; i <= last; i++) {
    if (i > end) {
      start = i;
      end = ends[++part];
    }
    const now = time[i];
    let from = i > start ? i - 1 : i;
    let to = i < end ? i + 1 : i;
    while (from > start && i - from < MOST_FIXES_REACHED && Math.abs(now - time[from - 1]) <= reach) from--;
    while (to < end && to - i < MOST_FIXES_REACHED && Math.abs(time[to + 1] - now) <= reach) to++;
    const seconds = Math.abs(time[to] - time[from]);
    speed[i] =
      logged !== undefined && logged[i] >= 0
        ? logged[i]
        : seconds > 0
          ? (along[to] - along[from]) / seconds
          : Number.NaN;
  }
}

/** Undefined for a line whose clock does not run. The speed is the logger's own, wherever it gave one. */
export function paceOf(road: Road): Pace | undefined {
  const log = logOf(road);
  if (!log) return undefined;
  const speed = new Float64Array(log.time.length);
  measureSpeeds(log, 0, speed.length - 1, speed);
  return { along: log.along, speed };
}

/** `speedsOver` for a road of which only some stretches are wanted. `room` lends the memory for its speeds. */
export function speedometerOf(
  road: Road,
  room: (count: number) => Float64Array,
): ((stretch: Stretch) => Speeds | undefined) | undefined {
  const log = logOf(road);
  if (!log) return undefined;
  const speed = room(log.time.length);
  return ({ start, end }) => {
    const from = indexIn(log.along, start);
    const to = indexIn(log.along, end);
    measureSpeeds(log, from | 0, Math.ceil(to) | 0, speed);
    return speedsBetween(speed, from, to);
  };
}

export const speedAt = ({ along, speed }: Pace, metres: number): number => valueAt(speed, indexIn(along, metres));

function speedsBetween(speed: ArrayLike<number>, from: number, to: number): Speeds | undefined {
  const entrySpeed = valueAt(speed, from);
  const exitSpeed = valueAt(speed, to);
  let minimumSpeed = Math.min(entrySpeed, exitSpeed);
  for (let i = Math.ceil(from) | 0; i < to; i++) if (speed[i] < minimumSpeed) minimumSpeed = speed[i];
  return Number.isNaN(minimumSpeed) ? undefined : { entrySpeed, minimumSpeed, exitSpeed };
}

/** Undefined where the clock gives no speed at an end of the stretch. */
export const speedsOver = ({ along, speed }: Pace, { start, end }: Stretch): Speeds | undefined =>
  speedsBetween(speed, indexIn(along, start), indexIn(along, end));
