// Numbers and times as files spell them. Each parser gives NaN for text that it cannot read.

import type { DecimalMark } from "./read-options.js";
import { utcStamp } from "./utc-stamp.js";

const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = {
  point: /^[+-]?[1-9]\d{0,2}([, '’])\d{3}(?:\1\d{3})*(?:\.\d*)?$/,
  comma: /^[+-]?[1-9]\d{0,2}([. '’])\d{3}(?:\1\d{3})*(?:,\d*)?$/,
};
const NO_VALUE = /^(?:|-+|nan|n\/?a|#n\/a|null|none|\\n)$/i;

/** Whether a cell says that it has no value. */
export function isMissing(cell: string): boolean {
  return NO_VALUE.test(cell.trim());
}

const [MINUS, ZERO, POINT, COMMA] = Array.from("-0.,", (mark) => mark.charCodeAt(0));
const MOST_EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: MOST_EXACT_DIGITS }, (_, power) => Number(`1e${power}`));

/** Nearly every cell is a few bare digits. Both sides of the division are exact, so it rounds as `Number` does. */
export function shortDecimal(cell: string, markCode = POINT): number {
  const { length } = cell;
  const start = length > 0 && cell.charCodeAt(0) === MINUS ? 1 : 0;
  if (length - start > MOST_EXACT_DIGITS || length === start) return Number.NaN;
  let digits = 0;
  let mark = -1;
  for (let at = start; at < length; at++) {
    const digit = cell.charCodeAt(at) - ZERO;
    if (digit >= 0 && digit <= 9) digits = 10 * digits + digit;
    else if (digit === markCode - ZERO && mark < 0 && at > start) mark = at;
    else return Number.NaN;
  }
  return (start === 1 ? -digits : digits) / POWERS_OF_TEN[mark < 0 ? 0 : length - 1 - mark];
}

export function parseDecimal(cell: string, mark: DecimalMark = "point"): number {
  const short = shortDecimal(cell, mark === "point" ? POINT : COMMA);
  return Number.isNaN(short) ? spelledDecimal(cell, mark) : short;
}

function spelledDecimal(cell: string, mark: DecimalMark): number {
  if (mark === "point" && PLAIN.test(cell)) return Number(cell);
  const text = cell.normalize("NFKC").trim().replace("−", "-");
  const digits = GROUPED[mark].test(text) ? text.replace(mark === "point" ? /[, '’]/g : /[. '’]/g, "") : text;
  const plain = mark === "comma" ? digits.replace(",", ".") : digits;
  return PLAIN.test(plain) ? Number(plain) : Number.NaN;
}

export function isNumeric(cell: string): boolean {
  return !Number.isNaN(parseDecimal(cell)) || !Number.isNaN(parseDecimal(cell, "comma"));
}

/** The decimal mark that a cell proves: 12,5 does, 1,234 does not. */
export function provenMark(cell: string): DecimalMark | undefined {
  const [withPoint, withComma] = [parseDecimal(cell), parseDecimal(cell, "comma")];
  if (Number.isNaN(withPoint)) return Number.isNaN(withComma) ? undefined : "comma";
  return Number.isNaN(withComma) || (withComma === withPoint && cell.includes(".")) ? "point" : undefined;
}

const ANGLE = /^([NSEW-]?) ?([\d.,]+) ?(?:° ?(?:([\d.,]+) ?['′] ?(?:([\d.,]+) ?(?:"|″|''))?)?)? ?([NSEW]?)$/i;

/** Degrees, also as 46.53N, W 10.4° or 46°31'54.5"N. */
export function parseDegrees(cell: string, mark?: DecimalMark): number {
  const number = parseDecimal(cell, mark);
  const parts = Number.isNaN(number) && ANGLE.exec(cell.trim());
  if (!parts) return number;
  const [, before, degrees, minutes = "0", seconds = "0", after] = parts;
  const [d, m, s] = [degrees, minutes, seconds].map((part) => Number(part.replace(",", ".")));
  if ((before && after) || m >= 60 || s > 60) return Number.NaN;
  return (/[SW-]/i.test(before + after) ? -1 : 1) * (d + m / 60 + s / 3600);
}

const DATE = String.raw`(?:(\d{4})[-/.](\d\d?)[-/.](\d\d?)|\d\d?[-/.](?:\d\d?|[a-z]{3})[-/.]\d{2,4}),?[T ]+`;
const ZONE = String.raw`(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?`;
const TIME = new RegExp(String.raw`^(${DATE})?(\d+):(\d\d)(?::(\d\d))?(?:[.,](\d+))? ?([ap]m)? ?${ZONE}$`, "i");
export const DAY = 86_400;

/** A count since 1970 in milli-, micro- or nanoseconds, as seconds. Smaller numbers are seconds already. */
export function epochSeconds(count: number): number {
  return count / (count > 1e17 ? 1e9 : count > 1e14 ? 1e6 : count > 1e11 ? 1e3 : 1);
}

/** Seconds from a receiver's HHMMSS.SS, on the day that brings them nearest to `previous`. */
export function parseClockDigits(cell: string, previous: number): number {
  const digits = parseDecimal(cell);
  const [hours, minutes] = [Math.floor(digits / 1e4), Math.floor(digits / 100) % 100];
  const clock = Math.round(1000 * (3600 * hours + 60 * minutes + (digits % 100))) / 1000;
  return clock + DAY * (Math.round((previous - clock) / DAY) || 0);
}

/**
 * Seconds from a date and time or a clock reading. A time without a zone is taken as UTC, so that the machine's zone
 * changes nothing. Only differences matter, so a clock reading, also one after a date such as 01/02/2024 that could be
 * read two ways, is put on the day that brings it nearest to `previous`.
 */
export function parseTime(cell: string, previous = Number.NaN): number {
  const stamp = utcStamp(cell);
  return Number.isNaN(stamp) ? spelledTime(cell, previous) : stamp;
}

function spelledTime(cell: string, previous: number): number {
  const parts = TIME.exec(cell.trim());
  if (!parts) return Number.NaN;
  const [, date, year, month, day, first, second, third, fraction = "0", half, sign, zoneHours, zoneMinutes] = parts;
  const rest = Number(`0.${fraction}`);
  // A stopwatch shows minutes and seconds.
  if (!date && !half && third === undefined) return Number(first) * 60 + Number(second) + rest;
  const hours = half ? (Number(first) % 12) + (/p/i.test(half) ? 12 : 0) : Number(first);
  const zone = sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes ?? 0)) : 0;
  const clock = (hours * 60 + Number(second) - zone) * 60 + Number(third ?? 0) + rest;
  if (year) return Date.UTC(Number(year), Number(month) - 1, Number(day)) / 1000 + clock;
  return clock + DAY * (Math.round((previous - clock) / DAY) || 0);
}
