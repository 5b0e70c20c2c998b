import { at, indexAt, pairAt, put, skip, squaredNorms, sumLanes } from "../columns";
import { add, both, mul, sub } from "../lanes";
import { FitColumn, Method, Status } from "../layout";
import { solvePair } from "./algebraic";
import { fitItem, fitSolvedItem, method, wantsUncertainty } from "./item";
import { isRegular } from "./least-squares";
import { Field, field, SLOT_COUNT, SLOTS, sumMoments } from "./moments";

/** Writes the row of a regular algebraic fit straight from its slot. */
function storeRegular(x: usize, y: usize, count: i32, slot: usize, row: usize, stride: i32): void {
  const originX = both(at(x, 0));
  const originY = both(at(y, 0));
  const centerX = both(field(slot, Field.CenterX));
  const centerY = both(field(slot, Field.CenterY));
  const radius = both(field(slot, Field.Radius));
  let squares = both(0);
  if (count & 1) {
    const first = sub(f64x2.sqrt(squaredNorms(centerX, centerY)), radius);
    squares = f64x2.replace_lane(mul(first, first), 1, 0);
  }
  for (let i = count & 1; i < count; i += 2) {
    const dx = sub(sub(pairAt(x, i), originX), centerX);
    const dy = sub(sub(pairAt(y, i), originY), centerY);
    const residuals = sub(f64x2.sqrt(squaredNorms(dx, dy)), radius);
    squares = add(squares, mul(residuals, residuals));
  }
  put(row, FitColumn.Status * stride, Status.Ok);
  put(row, FitColumn.CenterX * stride, at(x, 0) + field(slot, Field.CenterX));
  put(row, FitColumn.CenterY * stride, at(y, 0) + field(slot, Field.CenterY));
  put(row, FitColumn.Radius * stride, field(slot, Field.Radius));
  put(row, FitColumn.Rmse * stride, Math.sqrt(sumLanes(squares) / f64(count)));
}

/**
 * Fits up to `SLOT_COUNT` unweighted items in three phases. A solve is one long chain of dependent operations, so
 * running them side by side, two to a vector, hides most of their cost.
 */
function fitBlock(x: usize, y: usize, offsets: usize, items: i32, out: usize, stride: i32): void {
  for (let item = 0; item < items; item++) {
    const start = indexAt(offsets, item);
    inline.always(sumMoments(skip(x, start), skip(y, start), indexAt(offsets, item + 1) - start, skip(SLOTS, item)));
  }
  for (let item = 0; item < items; item += 2) solvePair(skip(SLOTS, item), method);

  const isSlotFinal = method !== Method.Geometric && !wantsUncertainty;
  for (let item = 0; item < items; item++) {
    const start = indexAt(offsets, item);
    const count = indexAt(offsets, item + 1) - start;
    const itemX = skip(x, start);
    const itemY = skip(y, start);
    const slot = skip(SLOTS, item);
    const row = skip(out, item);
    if (count < 3) fitItem(itemX, itemY, 0, 0, count, 0, 0, row, stride);
    else if (isSlotFinal && inline.always(isRegular(slot, itemX, itemY)))
      storeRegular(itemX, itemY, count, slot, row, stride);
    else fitSolvedItem(itemX, itemY, count, slot, row, stride);
  }
}

/**
 * Fits `items` point sets into `FitColumn` columns of `items` values each. `z`, `w` and `inliers` may be 0.
 * Weighted points are overwritten.
 */
export function fitCircles(
  x: usize,
  y: usize,
  z: usize,
  w: usize,
  offsets: usize,
  items: i32,
  scratch: usize,
  inliers: usize,
  out: usize,
): void {
  if (!w && method !== Method.ThreePoint && method !== Method.Robust) {
    for (let item = 0; item < items; item += SLOT_COUNT) {
      fitBlock(x, y, offsets + 4 * item, min(SLOT_COUNT, items - item), skip(out, item), items);
    }
    return;
  }
  for (let item = 0; item < items; item++) {
    const start = indexAt(offsets, item);
    const count = indexAt(offsets, item + 1) - start;
    const itemZ = z ? skip(z, start) : 0;
    const itemW = w ? skip(w, start) : 0;
    const itemInliers = inliers ? inliers + start : 0;
    fitItem(skip(x, start), skip(y, start), itemZ, itemW, count, scratch, itemInliers, skip(out, item), items);
  }
}
