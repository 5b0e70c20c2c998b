// A logger's fixes come on a beat. Where rows were interpolated between them, so do the kinks of the line's chords,
// and the beat also shows the fixes that happen to lie in line.

import { distance, type RecordedLine, range } from "../line.js";
import type { Joint } from "./joints.js";

/** Seconds between fixes, longest first. */
const INTERVALS = [10, 5, 4, 3, 2, 1, 0.5, 0.25, 0.2, 0.1];
/** Joints keep a beat if their mean, as points on a unit clock face, lies this far out, and this many times chance's. */
const ON_THE_BEAT = { least: 0.4, chances: 3.2 };
/** In seconds. A row whose time is further from that of an even pace along its chord was measured. */
const EVEN_PACE = 0.05;

export type TimedLine = RecordedLine & { time: ArrayLike<number> };

export interface Beat {
  interval: number;
  /** The time of some fix. */
  phase: number;
}

export function beatOf({ time }: TimedLine, kinks: readonly Joint[]): Beat | undefined {
  const times = kinks.map(({ place }) => time[place.from + Math.round(place.along)] - time[0]);
  const rowInterval = (time[time.length - 1] - time[0]) / (time.length - 1);
  const least = Math.max(ON_THE_BEAT.least, ON_THE_BEAT.chances / Math.sqrt(times.length));
  for (const interval of INTERVALS.filter((each) => each > 1.9 * rowInterval)) {
    let [across, up] = [0, 0];
    for (const seconds of times) {
      across += Math.cos((2 * Math.PI * seconds) / interval);
      up += Math.sin((2 * Math.PI * seconds) / interval);
    }
    if (Math.hypot(across, up) > least * times.length)
      return { interval, phase: time[0] + (interval * Math.atan2(up, across)) / (2 * Math.PI) };
  }
  return undefined;
}

/** The row nearest to each beat, the first and the last. */
export function rowsOnBeat({ time }: TimedLine, { interval, phase }: Beat): number[] {
  const beatBefore = (row: number): number => Math.floor(((time[row] + time[row + 1]) / 2 - phase) / interval);
  const last = time.length - 1;
  return range(0, last).filter((row) => row === 0 || row === last || beatBefore(row) !== beatBefore(row - 1));
}

/** The rows of a chord that are needed to tell how the pace changes along it. */
export function changesOfPace(line: TimedLine, first: number, last: number, tolerance: number): number[] {
  const { time } = line;
  const changes: number[] = [];
  for (const pending = [[first, last]]; pending.length > 0; ) {
    const [from, to] = pending.pop() as number[];
    const slowness = (time[to] - time[from]) / distance(line, from, to);
    let [furthest, most] = [from, EVEN_PACE + 2 * tolerance * slowness];
    for (let row = from + 1; row < to; row++) {
      const off = Math.abs(time[row] - time[from] - slowness * distance(line, from, row));
      if (off > most) [furthest, most] = [row, off];
    }
    if (furthest === from) continue;
    changes.push(furthest);
    pending.push([from, furthest], [furthest, to]);
  }
  return changes;
}
