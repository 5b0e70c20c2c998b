import { at, pairAt, put, putPair, skip } from "../columns";
import { SMOOTHING_REACH } from "./layout";

/** Half of a symmetric window, from its middle outward. */
const WEIGHTS = memory.data((SMOOTHING_REACH + 1) * 8, 16);
let reach = 0;

/** Sets the window to a moving mean over `wide` samples of one over `narrow`, with weights that add up to `gain`. */
export function setWindow(wide: f64, narrow: f64, gain: f64): void {
  const halfBase = 0.5 * (wide + narrow);
  reach = min(SMOOTHING_REACH, i32(halfBase));
  let total: f64 = 0;
  for (let i = 0; i <= reach; i++) {
    const weight = Math.min(halfBase - f64(i), Math.min(wide, narrow));
    put(WEIGHTS, i, weight);
    total += i === 0 ? weight : 2 * weight;
  }
  for (let i = 0; i <= reach; i++) put(WEIGHTS, i, (gain * at(WEIGHTS, i)) / total);
}

/**
 * Applies the window to a column that can be read `reach` samples past both ends. Writes up to 3 values too many.
 *
 *   low:  samples k,   k+1
 *   high: samples k+2, k+3
 */
function convolve(source: usize, count: i32, out: usize): void {
  for (let k = 0; k < count; k += 4) {
    const middle = skip(source, k);
    let low = f64x2.mul(v128.load64_splat(WEIGHTS), v128.load(middle));
    let high = f64x2.mul(v128.load64_splat(WEIGHTS), v128.load(middle, 16));
    for (let offset: usize = 8, last = (reach as usize) << 3; offset <= last; offset += 8) {
      const weight = v128.load64_splat(WEIGHTS + offset);
      const before = middle - offset;
      const after = middle + offset;
      low = f64x2.add(low, f64x2.mul(weight, f64x2.add(v128.load(before), v128.load(after))));
      high = f64x2.add(high, f64x2.mul(weight, f64x2.add(v128.load(before, 16), v128.load(after, 16))));
    }
    putPair(out, k, low);
    putPair(out, k + 2, high);
  }
}

/** Applies the window as if zeros lay beyond both ends. `scratch` holds `SMOOTHING_REACH` more values at each. */
export function smooth(source: usize, count: i32, scratch: usize, out: usize): void {
  const padded = skip(scratch, reach);
  for (let i = 0; i < reach; i += 2) putPair(scratch, i, f64x2.splat(0));
  for (let i = 0; i < count; i += 2) putPair(padded, i, pairAt(source, i));
  for (let i = 0; i < reach + 3; i += 2) putPair(padded, count + i, f64x2.splat(0));
  convolve(padded, count, out);
}

/** Applies the window as if the column went on straight at both ends. */
function smoothMirrored(source: usize, count: i32, scratch: usize, out: usize): void {
  const padded = skip(scratch, reach);
  const last = count - 1;
  memory.copy(padded, source, (count as usize) << 3);
  for (let i = 1; i <= reach; i++) {
    put(padded, -i, 2 * at(source, 0) - at(source, min(i, last)));
    put(padded, last + i, 2 * at(source, last) - at(source, max(0, last - i)));
  }
  convolve(padded, count, out);
}

/** Smooths one coordinate in place. A mean alone would shrink corners, so what it removes is smoothed and put back. */
export function smoothPositions(column: usize, count: i32, scratch: usize, mean: usize): void {
  smoothMirrored(column, count, scratch, mean);
  for (let k = 0; k < count; k += 2) putPair(column, k, f64x2.sub(pairAt(column, k), pairAt(mean, k)));
  smoothMirrored(column, count, scratch, column);
  for (let k = 0; k < count; k += 2) putPair(column, k, f64x2.add(pairAt(column, k), pairAt(mean, k)));
}
