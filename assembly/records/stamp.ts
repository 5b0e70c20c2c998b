// Dates and times as ISO 8601 and databases spell them: 2024-06-01T09:30:00.25Z, or 2024-06-01 11:30:00+02:00.
import { MINUS, PLUS, ZERO } from "./decimal";

const COLON: u32 = 0x3a;
const POINT: u32 = 0x2e;
const SPACE: u32 = 0x20;
const LETTER_T: u32 = 0x54;
const LETTER_Z: u32 = 0x5a;
const MOST_DECIMALS: usize = 9;
/** It makes any sum or product that it is part of negative. */
const NO_PAIR = -1000000;
/** The days from 1 March of the year 0 to 1 January 1970. */
const EPOCH_DAY = 719468;

function byteAt(place: usize): u32 {
  return load<u8>(place);
}

function twoDigits(place: usize): i32 {
  const tens = byteAt(place) - ZERO;
  const ones = byteAt(place + 1) - ZERO;
  return max(tens, ones) > 9 ? NO_PAIR : 10 * tens + ones;
}

/** Years are counted from March, which puts the leap day last. */
function daysSince1970(year: i32, month: i32, day: i32): i32 {
  const years = month > 2 ? year : year - 1;
  const months = month > 2 ? month - 3 : month + 9;
  return 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day - 1 - EPOCH_DAY;
}

/** Stores the seconds since 1970 of the stamp at `from` in `out`. Returns where it ends, or 0 if there is none. */
export function readStamp(from: usize, out: usize): usize {
  const isDate = byteAt(from + 4) === MINUS && byteAt(from + 7) === MINUS;
  const isClock = byteAt(from + 13) === COLON && byteAt(from + 16) === COLON;
  if (!isDate || !isClock || (byteAt(from + 10) !== LETTER_T && byteAt(from + 10) !== SPACE)) return 0;
  const year = 100 * twoDigits(from) + twoDigits(from + 2);
  const month = twoDigits(from + 5);
  const day = twoDigits(from + 8);
  const minutes = 60 * twoDigits(from + 11) + twoDigits(from + 14);
  const seconds = twoDigits(from + 17);
  if (year <= 1970 || month < 1 || month > 12 || (day | minutes | seconds) < 0) return 0;

  let end = from + 19;
  let fraction: u32 = 0;
  let divisor: u32 = 1;
  if (byteAt(end) === POINT) {
    for (end++; byteAt(end) - ZERO <= 9 && end < from + 20 + MOST_DECIMALS; divisor *= 10)
      fraction = 10 * fraction + byteAt(end++) - ZERO;
    if (divisor === 1) return 0;
  }
  let zone = 0;
  const sign = byteAt(end);
  if (sign === LETTER_Z) end++;
  else if (sign === PLUS || sign === MINUS) {
    const hasMinutes = byteAt(end + 3) === COLON;
    zone = 60 * twoDigits(end + 1) + (hasMinutes ? twoDigits(end + 4) : 0);
    if (zone < 0) return 0;
    end += hasMinutes ? 6 : 3;
  }
  const clock = 60 * (sign === MINUS ? minutes + zone : minutes - zone) + seconds;
  store<f64>(out, 86400 * f64(daysSince1970(year, month, day)) + (f64(clock) + f64(fraction) / f64(divisor)));
  return end;
}
