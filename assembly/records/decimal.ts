// Decimal numbers, rounded exactly as JavaScript's `Number` rounds them. One that is too hard for that is not read.
import { at } from "../columns";

const MOST_DIGITS: usize = 19;
const MOST_EXACT_POWER = 22;
const MOST_EXACT_INTEGER: u64 = 1 << 53;

const TENS = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
  1e21, 1e22,
]);
const WHOLE_TENS = memory.data<u64>([1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000]);

export const ZERO: u32 = 0x30;
export const PLUS: u32 = 0x2b;
export const MINUS: u32 = 0x2d;
const LOWER_CASE: u32 = 0x20;
const EXPONENT: u32 = 0x65;

/** The digits read so far, as one integer. */
let digits: u64 = 0;

function inEachByte(byte: u64): u64 {
  return byte * (u64.MAX_VALUE / 255);
}

/** Adds the digits at `from` to `digits`, and returns where they end. Taking eight at once halves a table's reading. */
function readDigits(from: usize): usize {
  let count: u64 = 8;
  while (count === 8) {
    let eight = load<u64>(from) ^ inEachByte(ZERO);
    count = ctz((eight | (eight + inEachByte(0x76))) & inEachByte(0x80)) >> 3;
    if (count === 0) break;
    // Neighbours are joined into pairs, fours and the whole. The first digit is the lowest byte.
    eight <<= 64 - 8 * count;
    eight = (eight * 10 + (eight >> 8)) & ((u64.MAX_VALUE / 0xffff) * 0xff);
    eight = (eight * 100 + (eight >> 16)) & ((u64.MAX_VALUE / 0xffffffff) * 0xffff);
    eight = (eight * 10000 + (eight >> 32)) & 0xffffffff;
    digits = digits * load<u64>(WHOLE_TENS + 8 * (count as usize)) + eight;
    from += count as usize;
  }
  return from;
}

/** The leading 26 bits of a number. Products of such halves are exact. */
function upperHalf(value: f64): f64 {
  const spread = value * 134217729;
  return spread - (spread - value);
}

/** What `a * b` loses by rounding. */
function productError(a: f64, b: f64): f64 {
  const aUpper = upperHalf(a);
  const bUpper = upperHalf(b);
  return aUpper * bUpper - a * b + aUpper * (b - bUpper) + (a - aUpper) * bUpper + (a - aUpper) * (b - bUpper);
}

/** `whole` over ten to a `power` up to 44, in twice a double's precision. NaN if that lies too near a tie to be rounded. */
function longQuotient(whole: u64, power: i32): f64 {
  const first = at(TENS, min(power, MOST_EXACT_POWER));
  const second = at(TENS, max(0, power - MOST_EXACT_POWER));
  const divisor = first * second;
  const rounded = f64(whole);
  const quotient = rounded / divisor;
  const lost =
    f64(i64(whole - u64(rounded))) - productError(quotient, divisor) - quotient * productError(first, second);
  const correction = (rounded - quotient * divisor + lost) / divisor;
  const result = quotient + correction * (1 + 1e-9);
  return result === quotient + correction * (1 - 1e-9) ? result : NaN;
}

function scaled(whole: u64, decimals: i32): f64 {
  if (whole <= MOST_EXACT_INTEGER && abs(decimals) <= MOST_EXACT_POWER)
    return decimals < 0 ? f64(i64(whole)) * at(TENS, -decimals) : f64(i64(whole)) / at(TENS, decimals);
  if (decimals === 0) return f64(whole);
  return decimals > 0 && decimals <= 2 * MOST_EXACT_POWER ? longQuotient(whole, decimals) : NaN;
}

/** The digits of a number that count, which its leading zeros do not. */
function significantCount(from: usize, end: usize, mark: u32): usize {
  if (load<u8>(from) !== ZERO) return end - from - 1;
  while (load<u8>(from) === ZERO || load<u8>(from) === mark) from++;
  return end - min(from, end);
}

/** Stores the number at `from` in `out`. Returns where it ends, or 0 if there is none that this can read. */
export function readNumber(from: usize, mark: u32, out: usize): usize {
  const isNegative = load<u8>(from) === MINUS;
  const start = from + usize(isNegative);
  digits = 0;
  let end = inline.always(readDigits(start));
  const places = end - start;
  if (places === 0 || places > MOST_DIGITS || (places > 1 && load<u8>(start) === ZERO)) return 0;
  let decimals = 0;
  if (load<u8>(end) === mark) {
    const fraction = end + 1;
    end = inline.always(readDigits(fraction));
    decimals = i32(end - fraction);
    if (decimals === 0 || (end - start > MOST_DIGITS && significantCount(start, end, mark) > MOST_DIGITS)) return 0;
  }
  const whole = digits;
  if ((load<u8>(end) | LOWER_CASE) === EXPONENT) {
    const sign = load<u8>(end, 1) as u32;
    const exponent = end + 1 + usize(sign === MINUS || sign === PLUS);
    digits = 0;
    end = readDigits(exponent);
    if (end === exponent || end > exponent + 3) return 0;
    decimals += sign === MINUS ? i32(digits) : -i32(digits);
  }
  const size = inline.always(scaled(whole, decimals));
  store<f64>(out, isNegative ? -size : size);
  return isNaN(size) ? 0 : end;
}
