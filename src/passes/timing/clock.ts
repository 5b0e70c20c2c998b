// When a log's car was where: the time of each measured fix, against its metres along the log's road.

import { rowOf } from "../../driveline/line.js";
import { indexIn, valueAt } from "../../road/nearest.js";
import { modelOf, type Road } from "../../road/road.js";
import { clamp } from "../../road/stretch.js";
import { mendedTimes } from "./mended-times.js";
import { polynomialThrough } from "./polynomial.js";

/** In the order driven. Metres count from where that began, which on a reversed road is its end. */
export interface Clock {
  /** They wander at a stop, and `reached` is the furthest so far. */
  along: Float64Array;
  reached: Float64Array;
  time: Float64Array;
  /** The logger's own, in m/s. */
  speed?: Float64Array;
  x: Float64Array;
  y: Float64Array;
  /** Of the fixes, in metres. */
  scatter: number;
  /** The metres at which the clock jumped, and was made to go on. */
  jumps: number[];
  /** Between metres along the road and those of this clock, either way. */
  driven(metres: number): number;
}

/** A road that is one lap of a recording is timed with the fixes this many metres beyond its ends. */
const OVERRUN = 30;
/** A crossing is fitted to the fixes within so many seconds, and to two on each side that come no more than so many times later. */
const FIT = { seconds: 0.4, unevenness: 2.5 };

/** Each measured fix's metres along the road, by its foot on the step between the cleaned fixes around it. */
function placesOf(road: Road): Float64Array {
  const { fixes, measured } = modelOf(road);
  const { line, first, last, along } = fixes;
  const way = road.reverse ? -1 : 1;
  const rising = Math.sign(rowOf(measured.line, measured.line.x.length - 1) - rowOf(measured.line, 0));
  const gaps = new Set(fixes.gaps);
  const places = new Float64Array(measured.line.x.length);
  for (let i = 0, from = road.reverse ? last : first; i < places.length; i++) {
    const row = rising * rowOf(measured.line, i);
    while (from + way !== (road.reverse ? first : last) && rising * rowOf(line, from + way) <= row) from += way;
    let step = Math.min(from, from + way);
    // A gap's chord is no road, so a fix beside it is placed by the step on its own side.
    if (gaps.has(step)) {
      const away = (k: number): number => Math.hypot(measured.line.x[i] - line.x[k], measured.line.y[i] - line.y[k]);
      step = clamp(step + (away(step) < away(step + 1) ? -1 : 1), first, last - 1);
    }
    const [dx, dy] = [line.x[step + 1] - line.x[step], line.y[step + 1] - line.y[step]];
    const share =
      ((measured.line.x[i] - line.x[step]) * dx + (measured.line.y[i] - line.y[step]) * dy) / (dx * dx + dy * dy);
    places[i] = along[step] + share * (along[step + 1] - along[step]);
  }
  return places;
}

/** The first and last of the measured fixes that belong to the road. */
function ownRange(road: Road, along: Float64Array): [number, number] {
  const { measured, rows } = modelOf(road);
  if (road.lap === undefined) return [0, along.length - 1];
  const isOwn = (_: number, i: number): boolean =>
    (rowOf(measured.line, i) - rows[0]) * (rowOf(measured.line, i) - rows[1]) <= 0;
  let [first, last] = [along.findIndex(isOwn), along.findLastIndex(isOwn)];
  while (first > 0 && Math.abs(along[first]) < OVERRUN) first--;
  while (last < along.length - 1 && Math.abs(along[last] - road.length) < OVERRUN) last++;
  return [first, last];
}

/** Undefined for a line whose clock does not run. */
export function clockOf(road: Road): Clock | undefined {
  const { measured, quality, evidence } = modelOf(road);
  const { line, spikes } = measured;
  if (!line.time) return undefined;
  const driven = (metres: number): number => (road.reverse ? road.length - metres : metres);
  const places = placesOf(road).map(driven);
  const strays = new Set(spikes.map(([row]) => row));
  const [first, last] = ownRange(road, places);
  const given = new Float64Array(places.length).fill(Number.NaN);
  for (let i = first; i <= last; i++) {
    if (!Number.isNaN(places[i]) && !(strays.size > 0 && strays.has(rowOf(line, i)))) given[i] = line.time[i];
  }
  const { time, jumps } = mendedTimes(given);
  const kept: number[] = [];
  for (let i = first; i <= last; i++) if (!Number.isNaN(time[i])) kept.push(i);
  if (kept.length < 2) return undefined;
  const pick = (column: ArrayLike<number>): Float64Array =>
    new Float64Array(kept.length).map((_, k) => column[kept[k]]);
  const along = pick(places);
  const reached = along.slice();
  for (let k = 1; k < reached.length; k++) reached[k] = Math.max(reached[k], reached[k - 1]);
  // A logger without a speed may fill its column with zeros or with -1.
  const speed = line.speed && pick(line.speed);
  const logged = speed?.some((each) => each > 0) ? speed : undefined;
  return {
    along,
    reached,
    time: pick(time),
    speed: logged,
    x: pick(line.x),
    y: pick(line.y),
    scatter: quality.noise * Math.sqrt(evidence.averaged),
    jumps: jumps.map((i) => places[i]),
    driven,
  };
}

/** The step on which the car first got so far. Beyond either end it is the step at that end. */
export const stepAt = ({ reached }: Clock, metres: number): number =>
  Math.min(reached.length - 2, Math.floor(indexIn(reached, metres)));

/** The fixes around a step that tell how the speed changes across it. */
function fixesAround({ time }: Clock, step: number): [first: number, last: number] {
  const longest = Math.max(FIT.seconds, FIT.unevenness * (time[step + 1] - time[step]));
  const grown = (from: number, way: number): number => {
    let end = from;
    const isNear = (): boolean => end === from || Math.abs(time[end + way] - time[from]) <= FIT.seconds;
    while (Math.abs(time[end + way] - time[end]) <= longest && isNear()) end += way;
    return end;
  };
  return [grown(step, -1), grown(step + 1, 1)];
}

/** Hard braking bends a step of a second by so many metres. Where that and scatter cost under so many seconds, it is straight. */
const STRAIGHT = { metres: 1.5, seconds: 0.003 };

/** When the car got so far on a step, by a curve through the fixes around it: braking would spoil a straight line. */
export function timeOnStep(clock: Clock, step: number, metres: number): number {
  const { along, time } = clock;
  const interval = time[step + 1] - time[step];
  const even = clamp((metres - along[step]) / (along[step + 1] - along[step]) || 0, 0, 1);
  const speed = (along[step + 1] - along[step]) / interval;
  if (clock.scatter + STRAIGHT.metres * interval ** 2 < STRAIGHT.seconds * speed) return time[step] + even * interval;
  const [first, last] = fixesAround(clock, step);
  const ahead = polynomialThrough(
    time.subarray(first, last + 1).map((seconds) => (seconds - time[step]) / interval),
    along.subarray(first, last + 1).map((each) => each - metres),
  );
  // Scatter may put the crossing on a neighbouring step.
  let [low, high] = last - first > 3 ? [-1, 2] : [0, 1];
  if (!(ahead(low) <= 0 && ahead(high) >= 0)) return time[step] + even * interval;
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (ahead(middle) < 0) low = middle;
    else high = middle;
  }
  return time[step] + low * interval;
}

/** In seconds. Between closer fixes a straight line is as good as a curve, and across a longer gap it is safer. */
const CURVED = { least: 0.3, most: 3 };

/** When the car first got so many metres along the road. A place beyond either end gives that end's time. */
export function timeAt(clock: Clock, metres: number): number {
  const { reached, time } = clock;
  const own = clock.driven(metres);
  const index = indexIn(reached, own);
  const step = Math.floor(index);
  const interval = time[step + 1] - time[step];
  return interval > CURVED.least && interval < CURVED.most && index > step
    ? timeOnStep(clock, step, own)
    : valueAt(time, index);
}

/** The speed at a fix from those on one `side` of it, in m/s. NaN where there are none. */
export function speedBeside({ along, time, speed }: Clock, fix: number, side: number): number {
  if (speed && speed[fix] >= 0) return speed[fix];
  let other = fix + side;
  while (Math.abs(time[other + side] - time[fix]) <= FIT.seconds) other += side;
  return (along[other] - along[fix]) / (time[other] - time[fix]);
}
