// A gap is a step over which the recording lost the road.
import { distance, type RecordedLine, range, stepAround, turnAt } from "../line.js";
import type { Repairs } from "./repairs.js";
import { IMPOSSIBLE_SPEED } from "./spikes.js";

const SHORTEST_METRES = 20;
/** A gap takes this many times as long as the logger's slowest usual interval, and covers this many usual steps. */
const PAUSE = { intervals: 3.5, steps: 2 };
/** Where the clock is less telling, or a sim has reset the car, a gap covers this many usual steps. */
const LEAP_STEPS = 8;

/** Without times, a gap is this many times as long as so many steps on each side, which are even within this ratio. */
const EVEN = { leap: 3.7, steps: 4, ratio: 1.5 };

/** The interval that nine in ten do not exceed, and its ratio to the median: some loggers vary theirs. */
function usualInterval(time: ArrayLike<number>): { usual: number; spread: number } {
  const sampled: number[] = [];
  for (let i = 1, stride = 1 + (time.length >> 8); i < time.length; i += stride) {
    if (time[i] > time[i - 1]) sampled.push(time[i] - time[i - 1]);
  }
  const intervals = new Float64Array(sampled).sort();
  const usual = intervals[Math.floor(0.9 * (intervals.length - 1))];
  return { usual, spread: usual / intervals[(intervals.length - 1) >> 1] };
}

function gapsByClock(line: RecordedLine, time: ArrayLike<number>): (i: number) => boolean {
  const { usual, spread } = usualInterval(time);
  return (i) => {
    const [step, seconds] = [distance(line, i, i + 1), time[i + 1] - time[i]];
    if (seconds >= PAUSE.intervals * usual * spread) return step >= PAUSE.steps * stepAround(line, i);
    const isOdd = seconds >= PAUSE.intervals * usual || (seconds !== 0 && step > IMPOSSIBLE_SPEED * seconds);
    return isOdd && step >= LEAP_STEPS * stepAround(line, i);
  };
}

/** A designer gives an arc many points and the straight after it none. That straight is the arc's tangent. */
function leavesArc(line: RecordedLine, end: number, inward: number): boolean {
  const [own, next] = [turnAt(line, end), turnAt(line, end + inward)];
  return own / next > 0.25 && own / next < 0.75 && Math.abs(turnAt(line, end + 2 * inward) / next - 1) < 0.5;
}

/** Without times, whatever put points so evenly would have gone on doing so. */
function isLeap(line: RecordedLine, i: number): boolean {
  const [step, last] = [distance(line, i, i + 1), line.x.length - 2];
  if (i < EVEN.steps || i > last - EVEN.steps || step < EVEN.leap * distance(line, i - 1, i)) return false;
  const sides = [range(i - EVEN.steps, i - 1), range(i + 1, i + EVEN.steps)].map((side) =>
    side.map((from) => distance(line, from, from + 1)),
  );
  const isEven = sides.every((steps) => Math.max(...steps) < EVEN.ratio * Math.min(...steps));
  if (!isEven || step < EVEN.leap * Math.max(...sides.flat())) return false;
  return !(leavesArc(line, i, -1) && leavesArc(line, i + 1, 1));
}

/** Gives the line a `section` column if it has gaps, or adds to the one that it has. */
export function markGaps(repairs: Repairs): void {
  const { line, count, survey } = repairs;
  const time = survey.clockAdvances > 0 ? line.time : undefined;
  if (survey.longestStep < SHORTEST_METRES || (!time && repairs.isDrawn)) return;
  const isGap = time ? gapsByClock(line, time) : (i: number) => isLeap(line, i);
  const known = new Set(gapsOf(line));
  const section = new Float64Array(count);
  for (let i = 0; i < count - 1; i++)
    section[i + 1] = section[i] + Number(distance(line, i, i + 1) >= SHORTEST_METRES && (known.has(i) || isGap(i)));
  if (section[count - 1] > 0) repairs.line = { ...line, section };
}

/** The points that are followed by a gap. */
export function gapsOf({ section = [] }: RecordedLine): number[] {
  const points: number[] = [];
  for (let i = 0; i < section.length - 1; i++) if (Math.abs(section[i + 1] - section[i]) > 0.5) points.push(i);
  return points;
}
