// A gap is a step over which the recording lost the road. Without times, a long step is a straight.

import { distance, type RecordedLine, stepAround } from "../line.js";
import type { Repairs } from "./repairs.js";
import { IMPOSSIBLE_SPEED } from "./spikes.js";

const SHORTEST_METRES = 20;
/** A gap takes this many times as long as the logger's slowest usual interval, and covers this many usual steps. */
const PAUSE = { intervals: 3.5, steps: 2 };
/** Where the clock is less telling, or a sim has reset the car, a gap covers this many usual steps. */
const LEAP_STEPS = 8;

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

/** Gives the line a `section` column if it has gaps. */
export function markGaps(repairs: Repairs): void {
  const { line, count, survey } = repairs;
  const { time } = line;
  if (!time || survey.clockAdvances === 0 || survey.longestStep < SHORTEST_METRES) return;
  const { usual, spread } = usualInterval(time);
  const isGap = (i: number): boolean => {
    const [step, seconds] = [distance(line, i, i + 1), time[i + 1] - time[i]];
    if (step < SHORTEST_METRES) return false;
    if (seconds >= PAUSE.intervals * usual * spread) return step >= PAUSE.steps * stepAround(line, i);
    const isOdd = seconds >= PAUSE.intervals * usual || (seconds !== 0 && step > IMPOSSIBLE_SPEED * seconds);
    return isOdd && step >= LEAP_STEPS * stepAround(line, i);
  };
  const section = new Float64Array(count);
  for (let i = 1; i < count; i++) section[i] = section[i - 1] + Number(isGap(i - 1));
  if (section[count - 1] > 0) repairs.line = { ...line, section };
}

/** The points that are followed by a gap. */
export function gapsOf({ section = [] }: RecordedLine): number[] {
  const points: number[] = [];
  for (let i = 0; i < section.length - 1; i++) if (Math.abs(section[i + 1] - section[i]) > 0.5) points.push(i);
  return points;
}
