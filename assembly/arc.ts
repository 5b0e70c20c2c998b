import { at, pairAt, put, squaredNorms, sumLanes } from "./columns";
import { Status } from "./layout";

/** Below this sine of the angle between its two chords, an arc is a line. */
export const STRAIGHT_SINE: f64 = 0.001;

/** A candidate circle over a run of points. Its centre is relative to the run's first point. */
export enum Arc {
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

/** Root mean square of (distance to the centre - radius), with the centre relative to point `first`. */
function circleRmse(x: usize, y: usize, first: i32, last: i32, centerX: f64, centerY: f64, radius: f64): f64 {
  const originX = f64x2.splat(at(x, first));
  const originY = f64x2.splat(at(y, first));
  const centersX = f64x2.splat(centerX);
  const centersY = f64x2.splat(centerY);
  const radii = f64x2.splat(radius);
  let sums = f64x2.splat(0);
  // Both end points lie on the circle, so the last one can pad an odd count and the first is left out.
  for (let i = first + 1; i < last; i += 2) {
    const dx = f64x2.sub(f64x2.sub(pairAt(x, i), originX), centersX);
    const dy = f64x2.sub(f64x2.sub(pairAt(y, i), originY), centersY);
    const residuals = f64x2.sub(f64x2.sqrt(squaredNorms(dx, dy)), radii);
    sums = f64x2.add(sums, f64x2.mul(residuals, residuals));
  }
  return Math.sqrt(sumLanes(sums) / f64(last - first + 1));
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

/**
 * Fits the circle through points `first`, `half` and `last` into `arc`, or their chord if they are known to be
 * straight. False where they are degenerate.
 */
export function fitArc(x: usize, y: usize, first: i32, half: i32, last: i32, isStraight: bool, arc: usize): bool {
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

  put(arc, Arc.First, first);
  put(arc, Arc.Half, half);
  put(arc, Arc.Last, last);
  put(arc, Arc.Dot, dot);
  put(arc, Arc.Status, isLine ? Status.Straight : Status.Ok);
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
  const rmse = inline.always(circleRmse(x, y, first, last, centerX, centerY, radius));
  put(arc, Arc.Cross, cross);
  put(arc, Arc.CenterX, centerX);
  put(arc, Arc.CenterY, centerY);
  put(arc, Arc.Radius, radius);
  put(arc, Arc.Rmse, rmse);
  put(arc, Arc.FitQuality, rmse / radius);
  return true;
}
