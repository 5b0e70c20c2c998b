import { Arc, integerOf, placeArc, putInteger, ratePair, sumArc } from "./arc";
import { ARC_LIST, clearArc, clearArcs, listArc, storeArcs } from "./arc-columns";
import { BLOCK_CORNERS, beginCorner, Corner, cornerAt, get, lastOf, wholeAt } from "./block";
import { at, indexAt, put, skip } from "./columns";
import { hasCurve, method } from "./fit/item";
import { fitArcByMethod } from "./fitted-arc";
import { BLOCK_POINTS, CornerColumn, Method, Status } from "./layout";
import { accumulateLength } from "./path";
import { configureSplits, findSplits, halfpointOf } from "./splits";

const LEAST_TO_SPLIT = 5;

/** Those of a block's corners that try a split. */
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
  putInteger(whole, Arc.Status, Status.Degenerate);
  if (last > 0 && !isFinite(at(along, last))) {
    putInteger(whole, Arc.Status, Status.NonFinite);
  } else if (!needsWhole(last + 1)) {
    putInteger(whole, Arc.Status, Status.Ok);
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
    if (!hasCurve(integerOf(wholeAt(place), Arc.Status)) || points < LEAST_TO_SPLIT) continue;
    store<usize>(end, cornerAt(place));
    end += 4 * i32(automatic ? at(wholeAt(place), Arc.FitQuality) > fitThreshold : !isOneCircleOffered);
  }
  return end;
}

function statusOf(corner: usize): Status {
  const pair = get(corner, Corner.Best);
  const own = integerOf(get(corner, Corner.Whole), Arc.Status);
  if (!hasCurve(own)) return own;
  if (!needsWhole(lastOf(corner) + 1) && !pair) return Status.Degenerate;
  const first = integerOf(select<usize>(pair, get(corner, Corner.Whole), pair), Arc.Status);
  const second = integerOf(select<usize>(skip(pair, Arc.Size), get(corner, Corner.Whole), pair), Arc.Status);
  if (first === second) return first;
  return max(first, second) === Status.NotConverged ? Status.NotConverged : Status.Ok;
}

function storeBlock(size: i32, rows: usize, stride: i32): void {
  let end = ARC_LIST;
  for (let place = 0; place < size; place++) {
    const corner = cornerAt(place);
    const row = skip(rows, place);
    const status = inline.always(statusOf(corner));
    const pair = get(corner, Corner.Best);
    const first = select<usize>(pair, wholeAt(place), pair);
    put(row, CornerColumn.Status * stride, status);
    put(row, CornerColumn.SplitIndex * stride, select<i32>(integerOf(first, Arc.Last), -1, pair));
    if (!hasCurve(status)) {
      clearArc(skip(row, CornerColumn.FirstArc * stride), stride);
      continue;
    }
    end = inline.always(listArc(end, corner, first, skip(row, CornerColumn.FirstArc * stride)));
    const next = inline.always(listArc(end, corner, skip(pair, Arc.Size), skip(row, CornerColumn.SecondArc * stride)));
    end = select<usize>(next, end, pair);
  }
  storeArcs(end, stride);
}

/**
 * Measures `count` corners, corner i owning points `starts[i]` to `ends[i] - 1`, into `CornerColumn` columns that lie
 * `stride` values apart. `z` may be 0. `along` is scratch space for `BLOCK_POINTS` values and twice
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
  stride: i32,
): void {
  clearArcs(skip(out, CornerColumn.SecondArc * stride), count, stride);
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
    storeBlock(size, skip(out, from), stride);
  }
}
