import { at, bothAt, pairAt, put, skip, squaredNorms, sumLanes, twoAt } from "./columns";
import { add, both, choose, div, mul, mulAdd, mulSub, sub } from "./lanes";
import { Status } from "./layout";

/** Below this sine of the angle between its two chords, an arc is a line. */
export const STRAIGHT_SINE: f64 = 0.001;

/** A candidate circle over a run of points. Its centre is relative to the run's first point. */
export enum Arc {
  // These three and `Status` are i32, each in the room of an f64, as turning one into the other is slow.
  First,
  Half,
  Last,
  CenterX,
  CenterY,
  Radius,
  Rmse,
  FitQuality,
  /** The cross and dot products of its two chords. A fitted arc has its signed angle and NaN instead. */
  Cross,
  Dot,
  Status,
  Size,
}

export function integerOf(arc: usize, name: Arc): i32 {
  return load<i32>(skip(arc, name));
}

export function putInteger(arc: usize, name: Arc, value: i32): void {
  store<i32>(skip(arc, name), value);
}

/** The sum of (distance to the centre - radius)² over an arc's points, half in each lane. */
function squaredResiduals(x: usize, y: usize, first: i32, last: i32, arc: usize): v128 {
  const originX = bothAt(x, first);
  const originY = bothAt(y, first);
  const centerX = bothAt(arc, Arc.CenterX);
  const centerY = bothAt(arc, Arc.CenterY);
  const radius = bothAt(arc, Arc.Radius);
  let sums = both(0);
  // Both end points lie on the circle, so the last one can pad an odd count and the first is left out.
  for (let i = first + 1; i < last; i += 2) {
    const dx = sub(sub(pairAt(x, i), originX), centerX);
    const dy = sub(sub(pairAt(y, i), originY), centerY);
    const residuals = sub(f64x2.sqrt(squaredNorms(dx, dy)), radius);
    sums = add(sums, mul(residuals, residuals));
  }
  return sums;
}

/** Root mean square distance from the line through points `first` and `last`, which are `chord` apart. */
function chordRmse(x: usize, y: usize, first: i32, last: i32, chord: f64): f64 {
  const originX = f64x2.splat(at(x, first));
  const originY = f64x2.splat(at(y, first));
  const unitX = f64x2.splat((at(x, last) - at(x, first)) / chord);
  const unitY = f64x2.splat((at(y, last) - at(y, first)) / chord);
  let sums = f64x2.splat(0);
  for (let i = first + 1; i < last; i += 2) {
    const dx = f64x2.sub(pairAt(x, i), originX);
    const dy = f64x2.sub(pairAt(y, i), originY);
    const offsets = f64x2.sub(f64x2.mul(dx, unitY), f64x2.mul(dy, unitX));
    sums = f64x2.add(sums, f64x2.mul(offsets, offsets));
  }
  return Math.sqrt(sumLanes(sums) / f64(last - first + 1));
}

/** The first of `fitArc`'s three phases, which finds the circle. A chord is finished at once. */
export function placeArc(x: usize, y: usize, first: i32, half: i32, last: i32, isStraight: bool, arc: usize): bool {
  const inX = at(x, half) - at(x, first);
  const inY = at(y, half) - at(y, first);
  const outX = at(x, last) - at(x, half);
  const outY = at(y, last) - at(y, half);
  const chordX = at(x, last) - at(x, first);
  const chordY = at(y, last) - at(y, first);
  const inSquared = inX * inX + inY * inY;
  const chordSquared = chordX * chordX + chordY * chordY;
  const cross = inX * outY - inY * outX;
  const dot = inX * outX + inY * outY;
  const isLine = isStraight || cross * cross < STRAIGHT_SINE * STRAIGHT_SINE * inSquared * (outX * outX + outY * outY);
  if ((isLine || cross === 0) && dot <= 0) return false;

  putInteger(arc, Arc.First, first);
  putInteger(arc, Arc.Half, half);
  putInteger(arc, Arc.Last, last);
  put(arc, Arc.Dot, dot);
  putInteger(arc, Arc.Status, isLine ? Status.Straight : Status.Ok);
  if (isLine) {
    const chord = Math.sqrt(chordSquared);
    const rmse = chordRmse(x, y, first, last, chord);
    put(arc, Arc.Cross, 0);
    put(arc, Arc.CenterX, Infinity);
    put(arc, Arc.CenterY, Infinity);
    put(arc, Arc.Radius, Infinity);
    put(arc, Arc.Rmse, rmse);
    put(arc, Arc.FitQuality, rmse / chord);
    return true;
  }
  const scale = 0.5 / cross;
  const centerX = (chordY * inSquared - inY * chordSquared) * scale;
  const centerY = (inX * chordSquared - chordX * inSquared) * scale;
  const radius = Math.sqrt(centerX * centerX + centerY * centerY);
  put(arc, Arc.Cross, cross);
  put(arc, Arc.CenterX, centerX);
  put(arc, Arc.CenterY, centerY);
  put(arc, Arc.Radius, radius);
  return true;
}

/** The second leaves a circle's sum of squared residuals in place of its RMSE. */
export function sumArc(x: usize, y: usize, first: i32, last: i32, arc: usize): void {
  if (integerOf(arc, Arc.Status) === Status.Ok)
    put(arc, Arc.Rmse, sumLanes(inline.always(squaredResiduals(x, y, first, last, arc))));
}

/** The third turns that into the RMSE and the fit quality. */
function rateArc(arc: usize): void {
  if (integerOf(arc, Arc.Status) !== Status.Ok) return;
  const rmse = Math.sqrt(at(arc, Arc.Rmse) / f64(integerOf(arc, Arc.Last) - integerOf(arc, Arc.First) + 1));
  put(arc, Arc.Rmse, rmse);
  put(arc, Arc.FitQuality, rmse / at(arc, Arc.Radius));
}

/**
 * Fits the circle through points `first`, `half` and `last` into `arc`, or their chord if they are known to be
 * straight. False where they are degenerate.
 */
export function fitArc(x: usize, y: usize, first: i32, half: i32, last: i32, isStraight: bool, arc: usize): bool {
  if (!placeArc(x, y, first, half, last, isStraight, arc)) return false;
  sumArc(x, y, first, last, arc);
  rateArc(arc);
  return true;
}

/** A whole number of two arcs, as an f64 in each lane. */
export function integersOf(arc: usize, other: usize, name: Arc): v128 {
  return f64x2.convert_low_i32x4_s(v128.load32_lane(skip(other, name), v128.load32_zero(skip(arc, name)), 1));
}

function bothOf(pair: usize, name: Arc): v128 {
  return twoAt(pair, name, Arc.Size + name);
}

function putBoth(pair: usize, name: Arc, values: v128): void {
  v128.store64_lane(skip(pair, name), values, 0);
  v128.store64_lane(skip(pair, Arc.Size + name), values, 1);
}

/** `rateArc` for an arc and the one after it, one in each lane. */
export function ratePair(pair: usize): void {
  const isCircle = f64x2.eq(integersOf(pair, skip(pair, Arc.Size), Arc.Status), both(Status.Ok));
  const steps = sub(
    integersOf(pair, skip(pair, Arc.Size), Arc.Last),
    integersOf(pair, skip(pair, Arc.Size), Arc.First),
  );
  const count = add(steps, both(1));
  const rmse = f64x2.sqrt(div(bothOf(pair, Arc.Rmse), count));
  putBoth(pair, Arc.FitQuality, choose(isCircle, div(rmse, bothOf(pair, Arc.Radius)), bothOf(pair, Arc.FitQuality)));
  putBoth(pair, Arc.Rmse, choose(isCircle, rmse, bothOf(pair, Arc.Rmse)));
}

/** `placeArc` for both sides of a split at once, one in each lane. False unless both are plainly curved. */
export function placeCurvedPair(
  x: usize,
  y: usize,
  frontHalf: i32,
  split: i32,
  backHalf: i32,
  last: i32,
  pair: usize,
): bool {
  const firstX = twoAt(x, 0, split);
  const firstY = twoAt(y, 0, split);
  const halfX = twoAt(x, frontHalf, backHalf);
  const halfY = twoAt(y, frontHalf, backHalf);
  const lastX = twoAt(x, split, last);
  const lastY = twoAt(y, split, last);
  const inX = sub(halfX, firstX);
  const inY = sub(halfY, firstY);
  const outX = sub(lastX, halfX);
  const outY = sub(lastY, halfY);
  const chordX = sub(lastX, firstX);
  const chordY = sub(lastY, firstY);
  const inSquared = squaredNorms(inX, inY);
  const chordSquared = squaredNorms(chordX, chordY);
  const cross = mulSub(inX, outY, inY, outX);
  const least = mul(mul(both(STRAIGHT_SINE * STRAIGHT_SINE), inSquared), squaredNorms(outX, outY));
  if (!i64x2.all_true(f64x2.gt(mul(cross, cross), least))) return false;

  const scale = div(both(0.5), cross);
  const centerX = mul(mulSub(chordY, inSquared, inY, chordSquared), scale);
  const centerY = mul(mulSub(inX, chordSquared, chordX, inSquared), scale);
  const radius = f64x2.sqrt(squaredNorms(centerX, centerY));
  putInteger(pair, Arc.First, 0);
  putInteger(pair, Arc.Half, frontHalf);
  putInteger(pair, Arc.Last, split);
  putInteger(pair, Arc.Size + Arc.First, split);
  putInteger(pair, Arc.Size + Arc.Half, backHalf);
  putInteger(pair, Arc.Size + Arc.Last, last);
  putBoth(pair, Arc.CenterX, centerX);
  putBoth(pair, Arc.CenterY, centerY);
  putBoth(pair, Arc.Radius, radius);
  putBoth(pair, Arc.Cross, cross);
  putBoth(pair, Arc.Dot, mulAdd(inX, outX, inY, outY));
  putInteger(pair, Arc.Status, Status.Ok);
  putInteger(pair, Arc.Size + Arc.Status, Status.Ok);
  return true;
}
