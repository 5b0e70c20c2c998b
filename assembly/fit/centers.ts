// A shortcut to the geometric fit for well-curved arcs: plain Newton steps on the centre alone, since the best radius
// for a centre is the points' mean distance from it. A fit that does not settle at once is left to geometric.ts.
import { at, bothAt, pairAt, put, putPair, skip, squaredNorms, sumLanes } from "../columns";
import { add, both, choose, div, mul, mulAdd, mulSub, sub } from "../lanes";
import { SLOT_COUNT } from "./moments";

export const MOST_PASSES = 5;
/** On flatter arcs the sums below cancel. */
export const MOST_SPREADS_TO_CENTER: f64 = 30;
/** In radii. Newton's method squares the error, so a last step this small leaves about 1e-13. */
const SMALL_STEP: f64 = 3e-7;
const LARGE_STEP: f64 = 0.1;

/** Laid out as the slots of moments.ts are. (u, v) points from the centre to a point that is d off the circle. */
export enum Track {
  CenterX,
  CenterY,
  Radius,
  Rmse,
  /** A `Progress`. */
  State,
  Points,
  // Sums. Those that begin with K are divided by the distance from the centre.
  U,
  V,
  D,
  DD,
  DU,
  DV,
  KUU,
  KUV,
  K,
  Count,
}

export enum Progress {
  Abandoned,
  Moving,
  Settled,
}

const ONE = memory.data<f64>([1]);
const TRACKS = memory.data(Track.Count * SLOT_COUNT * 8, 16);

export function trackOf(item: i32): usize {
  return skip(TRACKS, (item & ~1) * Track.Count + (item & 1));
}

export function tracked(track: usize, name: Track): f64 {
  return at(track, 2 * name);
}

export function setTracked(track: usize, name: Track, value: f64): void {
  put(track, 2 * name, value);
}

function pair(track: usize, name: Track): v128 {
  return pairAt(track, 2 * name);
}

function update(track: usize, name: Track, isMoving: v128, values: v128): void {
  putPair(track, 2 * name, choose(isMoving, values, pair(track, name)));
}

export function sumAboutCenter(x: usize, y: usize, count: i32, track: usize): void {
  const centerX = bothAt(track, 2 * Track.CenterX);
  const centerY = bothAt(track, 2 * Track.CenterY);
  const radius = bothAt(track, 2 * Track.Radius);
  let sumU = both(0);
  let sumV = sumU;
  let sumD = sumU;
  let sumDD = sumU;
  let sumDU = sumU;
  let sumDV = sumU;
  // An odd count's first pair is points 0 and 1, with the second masked out by a numerator of 0.
  let ones = f64x2(1, f64(1 - (count & 1)));
  const allOnes = bothAt(ONE, 0);
  let sumKUU = sumU;
  let sumKUV = sumU;
  let sumK = sumU;
  for (let i = 0, next = 2 - (count & 1); i < count; i = next, next += 2) {
    const dx = sub(pairAt(x, i), centerX);
    const dy = sub(pairAt(y, i), centerY);
    const distance = f64x2.sqrt(squaredNorms(dx, dy));
    const inverse = div(ones, distance);
    const d = mul(sub(distance, radius), ones);
    const u = mul(dx, inverse);
    const v = mul(dy, inverse);
    const ku = mul(u, inverse);
    ones = allOnes;
    sumU = add(sumU, u);
    sumV = add(sumV, v);
    sumD = add(sumD, d);
    sumDD = add(sumDD, mul(d, d));
    sumDU = add(sumDU, mul(d, u));
    sumDV = add(sumDV, mul(d, v));
    sumK = add(sumK, inverse);
    sumKUU = add(sumKUU, mul(ku, u));
    sumKUV = add(sumKUV, mul(ku, v));
  }
  setTracked(track, Track.U, sumLanes(sumU));
  setTracked(track, Track.V, sumLanes(sumV));
  setTracked(track, Track.D, sumLanes(sumD));
  setTracked(track, Track.DD, sumLanes(sumDD));
  setTracked(track, Track.DU, sumLanes(sumDU));
  setTracked(track, Track.DV, sumLanes(sumDV));
  setTracked(track, Track.K, sumLanes(sumK));
  setTracked(track, Track.KUU, sumLanes(sumKUU));
  setTracked(track, Track.KUV, sumLanes(sumKUV));
}

/** Steps `track` and the next, one in each lane. */
export function stepCenters(track: usize): void {
  const isMoving = f64x2.eq(pair(track, Track.State), both(Progress.Moving));
  if (!v128.any_true(isMoving)) return;
  const points = pair(track, Track.Points);
  const share = div(both(1), points);
  const meanU = mul(pair(track, Track.U), share);
  const meanV = mul(pair(track, Track.V), share);
  const d = pair(track, Track.D);
  const radius = pair(track, Track.Radius);
  const uu = mul(radius, pair(track, Track.KUU));
  const xx = add(sub(uu, mul(meanU, pair(track, Track.U))), sub(points, mul(radius, pair(track, Track.K))));
  const xy = sub(mul(radius, pair(track, Track.KUV)), mul(meanU, pair(track, Track.V)));
  const yy = sub(sub(points, uu), mul(meanV, pair(track, Track.V)));
  const pullX = sub(pair(track, Track.DU), mul(d, meanU));
  const pullY = sub(pair(track, Track.DV), mul(d, meanV));
  const determinant = mulSub(xx, yy, xy, xy);
  const inverse = div(both(1), determinant);
  const stepX = mul(mulSub(yy, pullX, xy, pullY), inverse);
  const stepY = mul(mulSub(xx, pullY, xy, pullX), inverse);

  const meanD = mul(d, share);
  const squares = sub(sub(pair(track, Track.DD), mul(d, meanD)), mulAdd(pullX, stepX, pullY, stepY));
  update(track, Track.CenterX, isMoving, add(pair(track, Track.CenterX), stepX));
  update(track, Track.CenterY, isMoving, add(pair(track, Track.CenterY), stepY));
  update(track, Track.Radius, isMoving, add(radius, sub(meanD, mulAdd(meanU, stepX, meanV, stepY))));
  update(track, Track.Rmse, isMoving, f64x2.sqrt(mul(f64x2.abs(squares), share)));

  const step = squaredNorms(stepX, stepY);
  const unit = mul(radius, radius);
  const isConvex = f64x2.gt(f64x2.pmin(xx, determinant), both(0));
  const isSafe = v128.and(isConvex, f64x2.lt(step, mul(unit, both(LARGE_STEP * LARGE_STEP))));
  const isSmall = f64x2.lt(step, mul(unit, both(SMALL_STEP * SMALL_STEP)));
  update(
    track,
    Track.State,
    isMoving,
    v128.and(isSafe, choose(isSmall, both(Progress.Settled), both(Progress.Moving))),
  );
}
