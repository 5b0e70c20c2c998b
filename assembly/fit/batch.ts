import { bothAt, indexAt, pairAt, put, skip, squaredNorms, sumLanes } from "../columns";
import { add, both, mul, sub } from "../lanes";
import { FitColumn, Method, Status } from "../layout";
import { solvePairs } from "./algebraic";
import { Progress, Track, tracked, trackOf } from "./centers";
import { fitItem, fitSolvedItem, method, mostSteps, wantsUncertainty } from "./item";
import { isRegular } from "./least-squares";
import { Field, field, SLOT_COUNT, slotOf, sumMoments } from "./moments";
import { settleCenters } from "./settle";

let wantsRmse: bool = true;

function storeCircle(centerX: f64, centerY: f64, radius: f64, rmse: f64, row: usize, stride: i32): void {
  put(row, FitColumn.Status * stride, Status.Ok);
  put(row, FitColumn.CenterX * stride, centerX);
  put(row, FitColumn.CenterY * stride, centerY);
  put(row, FitColumn.Radius * stride, radius);
  put(row, FitColumn.Rmse * stride, rmse);
}

/** Writes the row of a regular algebraic fit straight from its slot. */
function storeRegular(x: usize, y: usize, count: i32, slot: usize, row: usize, stride: i32): void {
  const centerX = add(bothAt(x, 0), bothAt(slot, 2 * Field.CenterX));
  const centerY = add(bothAt(y, 0), bothAt(slot, 2 * Field.CenterY));
  const radius = bothAt(slot, 2 * Field.Radius);
  let squares = both(0);
  if (!wantsRmse) count = 0;
  if (count & 1) {
    const first = sub(f64x2.sqrt(squaredNorms(sub(bothAt(x, 0), centerX), sub(bothAt(y, 0), centerY))), radius);
    squares = f64x2.replace_lane(mul(first, first), 1, 0);
  }
  for (let i = count & 1; i < count; i += 2) {
    const residuals = sub(f64x2.sqrt(squaredNorms(sub(pairAt(x, i), centerX), sub(pairAt(y, i), centerY))), radius);
    squares = add(squares, mul(residuals, residuals));
  }
  const rmse = Math.sqrt(sumLanes(squares) / f64(count));
  inline.always(
    storeCircle(
      f64x2.extract_lane(centerX, 0),
      f64x2.extract_lane(centerY, 0),
      field(slot, Field.Radius),
      rmse,
      row,
      stride,
    ),
  );
}

function storeTrack(track: usize, row: usize, stride: i32): void {
  const centerX = tracked(track, Track.CenterX);
  const centerY = tracked(track, Track.CenterY);
  inline.always(storeCircle(centerX, centerY, tracked(track, Track.Radius), tracked(track, Track.Rmse), row, stride));
}

/**
 * Fits up to `SLOT_COUNT` unweighted items in phases. A solve is one long chain of dependent operations, so running
 * them side by side, two to a vector, hides most of their cost.
 */
function fitBlock(x: usize, y: usize, offsets: usize, items: i32, out: usize, stride: i32): void {
  for (let item = 0; item < items; item++) {
    const start = indexAt(offsets, item);
    inline.always(sumMoments(skip(x, start), skip(y, start), indexAt(offsets, item + 1) - start, slotOf(item)));
  }
  solvePairs(slotOf(0), (items + 1) >> 1, method);
  const isTracked = method === Method.Geometric && !wantsUncertainty;
  const isSlotFinal = method !== Method.Geometric && !wantsUncertainty;
  if (isTracked) settleCenters(x, y, offsets, items, mostSteps);

  for (let item = 0; item < items; item++) {
    const start = indexAt(offsets, item);
    const count = indexAt(offsets, item + 1) - start;
    const itemX = skip(x, start);
    const itemY = skip(y, start);
    const slot = slotOf(item);
    const row = skip(out, item);
    if (count < 3) {
      fitItem(itemX, itemY, 0, 0, count, 0, 0, row, stride);
    } else if (isSlotFinal && inline.always(isRegular(slot, itemX, itemY))) {
      storeRegular(itemX, itemY, count, slot, row, stride);
    } else if (isTracked && tracked(trackOf(item), Track.State) === Progress.Settled) {
      storeTrack(trackOf(item), row, stride);
    } else {
      fitSolvedItem(itemX, itemY, count, slot, row, stride);
    }
  }
}

/**
 * Fits `items` point sets into `FitColumn` columns that lie `stride` values apart. `z`, `w` and `inliers` may be 0.
 * Weighted points are overwritten. Without `isRmseWanted`, that column may hold anything.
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
  isRmseWanted: bool,
  out: usize,
  stride: i32,
): void {
  wantsRmse = isRmseWanted;
  if (!w && method !== Method.ThreePoint && method !== Method.Robust) {
    for (let item = 0; item < items; item += SLOT_COUNT) {
      fitBlock(x, y, offsets + 4 * item, min(SLOT_COUNT, items - item), skip(out, item), stride);
    }
    return;
  }
  for (let item = 0; item < items; item++) {
    const start = indexAt(offsets, item);
    const count = indexAt(offsets, item + 1) - start;
    const itemZ = z ? skip(z, start) : 0;
    const itemW = w ? skip(w, start) : 0;
    const itemInliers = inliers ? inliers + start : 0;
    fitItem(skip(x, start), skip(y, start), itemZ, itemW, count, scratch, itemInliers, skip(out, item), stride);
  }
}
