// A point set is three columns and a count. A weight column of 0 gives every point the weight 1.
import { at, pairAt, put } from "../columns";
import { both } from "../lanes";

/**
 * Loops take two points at a time. With an odd count the last pair steps back by one, and `pairWeights` gives the
 * repeated point no weight:
 *
 *   points  0 1 | 2 3 | 3 4
 *   weight  w w | w w | 0 w
 */
export function pairStart(i: i32, count: i32): i32 {
  return min(i, count - 2);
}

export function pairWeights(w: usize, i: i32, count: i32): v128 {
  let weights = both(1);
  if (w) weights = pairAt(w, pairStart(i, count));
  if (i + 1 === count) weights = f64x2.replace_lane(weights, 0, 0);
  return weights;
}

/** The largest distance of a column's values from `origin`; not finite if any value is not. */
export function extentFrom(column: usize, count: i32, origin: f64): f64 {
  let largest = both(0);
  let poison = both(0);
  for (let i = 0; i < count; i += 2) {
    const offsets = f64x2.sub(i + 1 < count ? pairAt(column, i) : both(at(column, i)), both(origin));
    largest = f64x2.pmax(largest, f64x2.abs(offsets));
    poison = v128.or(poison, f64x2.ne(offsets, offsets));
  }
  return v128.any_true(poison) ? NaN : Math.max(f64x2.extract_lane(largest, 0), f64x2.extract_lane(largest, 1));
}

export function areFinite(x: usize, y: usize, count: i32): bool {
  return isFinite(extentFrom(x, count, 0)) && isFinite(extentFrom(y, count, 0));
}

export function coincide(x: usize, y: usize, i: i32, j: i32): bool {
  return at(x, i) === at(x, j) && at(y, i) === at(y, j);
}

export function hasThreeDistinct(x: usize, y: usize, count: i32): bool {
  let second = 0;
  for (let i = 1; i < count; i++) {
    if (coincide(x, y, i, 0) || coincide(x, y, i, second)) continue;
    if (second) return true;
    second = i;
  }
  return false;
}

export function heaviest(w: usize, count: i32): i32 {
  let index = 0;
  if (w) for (let i = 1; i < count; i++) if (at(w, i) > at(w, index)) index = i;
  return index;
}

/** Copies the values whose entry in `keep` is above 0 to `into`, which may be `column`. Returns how many. */
export function gather(column: usize, keep: usize, count: i32, into: usize): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const isKept = at(keep, i) > 0;
    put(into, kept, at(column, i));
    kept += i32(isKept);
  }
  return kept;
}
