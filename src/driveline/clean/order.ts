// Repairs to the order of the points and to their clock.
import { CornerfitError } from "../../errors.js";
import { warning } from "../../messages/warnings.js";
import { distance, picked, range, reversed } from "../line.js";
import type { Repairs } from "./repairs.js";

/** A step that takes this many seconds, amid steps made at speed, is the clock's doing. */
const CLOCK_LEAP = { seconds: 10, speed: 5 };

export function putOldestFirst(repairs: Repairs): void {
  if (repairs.survey.clockRetreats <= Math.max(1, repairs.survey.clockAdvances)) return;
  repairs.replace(reversed(repairs.line));
  repairs.warn(warning("newest-first", {}));
}

/** Keeps the first of each run, whose time is the fix's own. */
export function dropRepeats(repairs: Repairs): void {
  if (repairs.survey.shortestStep > 0) return;
  const { line, count } = repairs;
  const kept = [0];
  for (let i = 1; i < count; i++) if (distance(line, i - 1, i) > 0) kept.push(i);
  if (kept.length < 2) throw new CornerfitError("too-few-points", `All ${count} points lie in one place.`);
  repairs.replace(picked(line, kept));
  repairs.warn(warning("repeated-points", { points: count - kept.length }));
}

/** The steps over which the clock goes back, or leaps ahead. */
function clockJumps({ line, count, survey }: Repairs): number[] {
  const { time } = line;
  if (!time || (survey.clockRetreats === 0 && survey.longestInterval < CLOCK_LEAP.seconds)) return [];
  const speed = (i: number): number => distance(line, i, i + 1) / (time[i + 1] - time[i]);
  const isLeap = (i: number): boolean =>
    time[i + 1] - time[i] >= CLOCK_LEAP.seconds &&
    Math.min(speed(i - 1), speed(i + 1)) > Math.max(CLOCK_LEAP.speed, 10 * speed(i));
  return range(0, count - 2).filter((i) => time[i + 1] < time[i] || isLeap(i));
}

/** The rows' order is trusted over their times, so a faulty clock needs no more than a word. */
export function reportClock(repairs: Repairs): void {
  const jumps = clockJumps(repairs).map((i) => repairs.rowsOf(i, i + 1));
  if (jumps.length > 0) repairs.warn(warning("clock-jump", { jumps: jumps.length }), jumps);
  const steps = repairs.survey.clockStands;
  if (steps > 0) repairs.warn(warning("equal-times", { steps }));
}

const SPEED_PROBES = 32;

/** The speed that a quarter of the line's parts exceed, in metres a second, so that stops do not count. */
export function usualSpeed({ line, count, survey }: Repairs): number | undefined {
  const { time } = line;
  if (!time || survey.clockAdvances < SPEED_PROBES) return undefined;
  const stride = Math.floor((count - 1) / SPEED_PROBES);
  const speeds = new Float64Array(SPEED_PROBES);
  for (let probe = 0, i = 0; probe < SPEED_PROBES; probe++, i += stride) {
    const end = i + Math.min(stride, SPEED_PROBES);
    speeds[probe] = distance(line, i, end) / Math.abs(time[end] - time[i]) || 0;
  }
  return speeds.sort()[(3 * SPEED_PROBES) / 4];
}
