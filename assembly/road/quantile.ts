// Quantiles of positive values in linear time. A float's leading bits are its logarithm, so they pick the bin.

const MANTISSA_BITS = 3;
const DROPPED_BITS = 52 - MANTISSA_BITS;
/** The bins run from 2^-20 to 2^20; values beyond fall in the outer ones. */
const FIRST_BIN = (1023 - 20) << MANTISSA_BITS;
const BIN_COUNT = 40 << MANTISSA_BITS;

/** Neighbouring values mostly share a bin, so each lane counts in its own and need not wait for the other. */
const BINS = memory.data(BIN_COUNT * 8, 16);

export function clearTally(): void {
  for (let bin = 0; bin < BIN_COUNT; bin += 2) v128.store(BINS + 8 * bin, i32x4.splat(0));
}

function countAt(counter: usize): void {
  store<i32>(counter, load<i32>(counter) + 1);
}

/** Tallies the size of lane 0, and that of lane 1 too if `isPair`. */
export function tally(values: v128, isPair: bool): void {
  const leading = i32x4.sub(i64x2.shr_u(f64x2.abs(values), DROPPED_BITS), i32x4.splat(FIRST_BIN));
  const bins = i32x4.shl(i32x4.min_s(i32x4.max_s(leading, i32x4.splat(0)), i32x4.splat(BIN_COUNT - 1)), 3);
  countAt(BINS + i32x4.extract_lane(bins, 0));
  if (isPair) countAt(BINS + 4 + i32x4.extract_lane(bins, 2));
}

function lowerEdge(bin: i32): f64 {
  return reinterpret<f64>(u64(FIRST_BIN + bin) << DROPPED_BITS);
}

/** The size under which `share` of the `total` tallied values lie, to within a tenth; 0 where there are none. */
export function tallied(share: f64, total: i32): f64 {
  const wanted = share * f64(total);
  for (let bin = 0, below = 0, most = i32(wanted); bin < BIN_COUNT; bin++) {
    const count = load<i32>(BINS + 8 * bin) + load<i32>(BINS + 8 * bin, 4);
    if (below + count > most)
      return lowerEdge(bin) + ((wanted - f64(below)) / f64(count)) * (lowerEdge(bin + 1) - lowerEdge(bin));
    below += count;
  }
  return 0;
}
