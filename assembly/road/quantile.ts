// Quantiles of positive values in linear time. A float's leading bits are its logarithm, so they pick the bin.

const MANTISSA_BITS = 3;
const DROPPED_BITS = 52 - MANTISSA_BITS;
/** The bins run from 2^-20 to 2^20; values beyond fall in the outer ones. */
const FIRST_BIN = (1023 - 20) << MANTISSA_BITS;
const BIN_COUNT = 40 << MANTISSA_BITS;

const BINS = memory.data(BIN_COUNT * 4, 16);
let total = 0;

export function clearTally(): void {
  memory.fill(BINS, 0, BIN_COUNT * 4);
  total = 0;
}

export function tally(value: f64): void {
  const bin = max(0, min(BIN_COUNT - 1, i32(reinterpret<u64>(Math.abs(value)) >> DROPPED_BITS) - FIRST_BIN));
  const counter = BINS + ((bin as usize) << 2);
  store<i32>(counter, load<i32>(counter) + 1);
  total++;
}

function lowerEdge(bin: i32): f64 {
  return reinterpret<f64>(u64(FIRST_BIN + bin) << DROPPED_BITS);
}

/** The size under which `share` of the tallied values lie, to within a tenth; 0 where there are none. */
export function tallied(share: f64): f64 {
  let wanted = share * f64(total);
  for (let bin = 0; bin < BIN_COUNT; bin++) {
    const count = f64(load<i32>(BINS + ((bin as usize) << 2)));
    if (count > wanted) return lowerEdge(bin) + (wanted / count) * (lowerEdge(bin + 1) - lowerEdge(bin));
    wanted -= count;
  }
  return 0;
}
