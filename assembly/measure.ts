import { Arc, placeArc, ratePair, sumArc } from "./arc";
import { clearArc, clearArcs, finishArcs, storeArc } from "./arc-columns";
import { BLOCK_CORNERS, beginCorner, Corner, cornerAt, get, lastOf, wholeAt } from "./block";
import { at, indexAt, put, skip } from "./columns";
import { hasCurve, method } from "./fit/item";
import { fitArcByMethod } from "./fitted-arc";
import { BLOCK_POINTS, CornerColumn, Method, Status } from "./layout";
import { accumulateLength } from "./path";
import { configureSplits, findSplits, halfpointOf } from "./splits";

const LEAST_TO_SPLIT = 5;

/** A list of some of a block's corners. */
const CHOSEN = memory.data((BLOCK_CORNERS + 1) * 4);
let automatic: bool = true;
let fitThreshold: f64 = 0;
let isOneCircleOffered: bool = true;
let givenHalfpoint = -1;

let fitScratch: usize = 0;

/**
 * Sets how the next corners are measured. `percentages` lists the splits to try, 0 standing for one circle;
 * `halfpoint` is a point's index for the single circle, or -1, and `splits` a `Search`. `configureFit` sets the method,
 * and `scratch` is a robust fit's.
 */
export function configureMeasure(
  auto: bool,
  threshold: f64,
  percentages: usize,
  count: i32,
  halfpoint: i32,
  splits: i32,
  scratch: usize,
): void {
  fitScratch = scratch;
  automatic = auto;
  fitThreshold = threshold;
  isOneCircleOffered = false;
  for (let i = 0; i < count; i++) if (at(percentages, i) === 0) isOneCircleOffered = true;
  configureSplits(splits, percentages, count, isOneCircleOffered, scratch);
  givenHalfpoint = halfpoint;
}

function needsWhole(count: i32): bool {
  return automatic || isOneCircleOffered || count < LEAST_TO_SPLIT;
}

/**
 * Fits a corner's single circle where it needs one, and leaves in `Arc.Status` whether the corner has failed. A
 * three-point circle still needs its other two phases.
 */
function fitWhole(corner: usize): void {
  const along = get(corner, Corner.Along);
  const whole = get(corner, Corner.Whole);
  const last = lastOf(corner);
  put(whole, Arc.Status, Status.Degenerate);
  if (last > 0 && !isFinite(at(along, last))) {
    put(whole, Arc.Status, Status.NonFinite);
  } else if (!needsWhole(last + 1)) {
    put(whole, Arc.Status, Status.Ok);
  } else if (last >= 2) {
    const x = get(corner, Corner.X);
    const y = get(corner, Corner.Y);
    const half = givenHalfpoint < 0 ? inline.always(halfpointOf(along, 0, last)) : givenHalfpoint;
    if (method === Method.ThreePoint) inline.always(placeArc(x, y, 0, half, last, false, whole));
    else fitArcByMethod(x, y, 0, half, last, fitScratch, whole);
  }
}

function fitWholes(size: i32): void {
  for (let place = 0; place < size; place++) inline.always(fitWhole(cornerAt(place)));
  if (method !== Method.ThreePoint) return;
  for (let place = 0; place < size; place++) {
    const corner = cornerAt(place);
    const last = lastOf(corner);
    if (needsWhole(last + 1))
      inline.always(sumArc(get(corner, Corner.X), get(corner, Corner.Y), 0, last, wholeAt(place)));
  }
  for (let place = 0; place < size; place += 2) inline.always(ratePair(wholeAt(place)));
}

/** Lists the corners that try a split, without a branch on their fit, which cannot be predicted. Returns the list's end. */
function listForSplit(size: i32): usize {
  let end = CHOSEN;
  for (let place = 0; place < size; place++) {
    const points = lastOf(cornerAt(place)) + 1;
    if (!hasCurve(i32(at(wholeAt(place), Arc.Status))) || points < LEAST_TO_SPLIT) continue;
    store<usize>(end, cornerAt(place));
    end += 4 * i32(automatic ? at(wholeAt(place), Arc.FitQuality) > fitThreshold : !isOneCircleOffered);
  }
  return end;
}

function storeCircle(corner: usize, arc: usize, row: usize, stride: i32): Status {
  const along = get(corner, Corner.Along);
  return inline.always(
    storeArc(get(corner, Corner.X), get(corner, Corner.Y), get(corner, Corner.Z), along, arc, row, stride),
  );
}

/** Stores each corner's first circle, which may be its only one, and then the second circles. */
function storeBlock(size: i32, rows: usize, stride: i32): void {
  let end = CHOSEN;
  for (let place = 0; place < size; place++) {
    const corner = cornerAt(place);
    const pair = get(corner, Corner.Best);
    const row = skip(rows, place);
    let status = i32(at(wholeAt(place), Arc.Status));
    if (!needsWhole(lastOf(corner) + 1) && !pair && hasCurve(status)) status = Status.Degenerate;
    const firstRow = skip(row, CornerColumn.FirstArc * stride);
    if (hasCurve(status))
      status = inline.always(storeCircle(corner, select<usize>(pair, wholeAt(place), pair), firstRow, stride));
    else clearArc(firstRow, stride);
    put(row, CornerColumn.Status * stride, status);
    put(row, CornerColumn.SplitIndex * stride, -1);
    store<i32>(end, place);
    end += 4 * i32(pair !== 0);
  }
  for (let entry = CHOSEN; entry < end; entry += 4) {
    const corner = cornerAt(load<i32>(entry));
    const pair = get(corner, Corner.Best);
    const row = skip(rows, load<i32>(entry));
    const first = i32(at(pair, Arc.Status));
    const second = inline.always(
      storeCircle(corner, skip(pair, Arc.Size), skip(row, CornerColumn.SecondArc * stride), stride),
    );
    const isUnfinished = first === Status.NotConverged || second === Status.NotConverged;
    put(row, CornerColumn.Status * stride, isUnfinished ? Status.NotConverged : first === second ? first : Status.Ok);
    put(row, CornerColumn.SplitIndex * stride, at(pair, Arc.Last));
  }
}

/**
 * Measures `count` corners, corner i owning points `starts[i]` to `ends[i] - 1`, into `CornerColumn` columns of
 * `count` values each. `z` may be 0. `along` is scratch space for `BLOCK_POINTS` values and twice
 * the longest corner.
 */
export function measureCorners(
  x: usize,
  y: usize,
  z: usize,
  starts: usize,
  ends: usize,
  count: i32,
  along: usize,
  out: usize,
): void {
  const secondArcs = skip(out, CornerColumn.SecondArc * count);
  clearArcs(secondArcs, count);
  // A block of corners goes through each phase together, so that no branch waits on a square root just begun.
  for (let from = 0, size = 0; from < count; from += size) {
    let lengths = along;
    for (size = 0; size < min(count - from, BLOCK_CORNERS) && lengths <= skip(along, BLOCK_POINTS); size++) {
      const start = indexAt(starts, from + size);
      const points = indexAt(ends, from + size) - start;
      const heights = z ? skip(z, start) : 0;
      inline.always(beginCorner(size, skip(x, start), skip(y, start), heights, lengths, points));
      if (points > 1) accumulateLength(skip(x, start), skip(y, start), heights, points, lengths);
      lengths = skip(lengths, points);
    }
    fitWholes(size);
    findSplits(CHOSEN, listForSplit(size), lengths);
    storeBlock(size, skip(out, from), count);
  }
  finishArcs(skip(out, CornerColumn.FirstArc * count), count);
  finishArcs(secondArcs, count);
}
