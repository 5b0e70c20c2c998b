import { CornerfitError, shown } from "../errors.js";

export const SECONDS_PER_MINUTE = 60;
export const SECONDS_PER_DAY = 86_400;

/** Times this close are the same time: far more than rounding error, far less than a frame. */
export const SAME_TIME = 1e-6;

/** Only the last bits of a double may be made up for, so that clock text is still truncated. */
const LAST_BITS = 1e-9;

const TEXT_LENGTHS = { minutes: "HH:MM".length, seconds: "HH:MM:SS".length, tenths: "HH:MM:SS.t".length };

export type ClockPrecision = keyof typeof TEXT_LENGTHS;

/** Throws unless `value` is a finite number that passes `test`. */
export function checkNumber(name: string, value: number, rule: string, test = (_: number): boolean => true): void {
  if (Number.isFinite(value) && test(value)) return;
  throw new CornerfitError("invalid-argument", `${name} must be ${rule}, got ${shown(value)}.`);
}

export function wrappedToDay(seconds: number): number {
  const rest = seconds % SECONDS_PER_DAY;
  return rest < 0 ? (rest + SECONDS_PER_DAY) % SECONDS_PER_DAY : rest;
}

/** A time that is on a whole minute but for rounding error stays on that minute. */
export function roundedUpToMinute(seconds: number): number {
  return Math.ceil((seconds - SAME_TIME) / SECONDS_PER_MINUTE) * SECONDS_PER_MINUTE;
}

/** Seconds since midnight as HH:MM, HH:MM:SS or HH:MM:SS.t, truncated and wrapped at 24 hours. */
export function formatClock(seconds: number, precision: ClockPrecision = "seconds"): string {
  checkNumber("seconds", seconds, "a number");
  if (!Object.hasOwn(TEXT_LENGTHS, precision)) {
    const rule = `precision must be one of ${Object.keys(TEXT_LENGTHS).join(", ")}`;
    throw new CornerfitError("invalid-argument", `${rule}, got ${shown(precision)}.`);
  }
  const tenths = Math.floor(wrappedToDay(seconds + LAST_BITS) * 10);
  const [, time] = new Date(tenths * 100).toISOString().split("T");
  return time.slice(0, TEXT_LENGTHS[precision]);
}
