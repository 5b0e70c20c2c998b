// From chosen arcs to `ArcColumn` columns, which lie `stride` values apart.
import { atan2Pair } from "./angles";
import { Arc } from "./arc";
import { Corner, get } from "./block";
import { at, bothAt, put, skip, squaredNorms } from "./columns";
import { add, both, choose, div, mul, sub, twice } from "./lanes";
import { ArcColumn } from "./layout";

function twoOf(one: usize, other: usize, index: i32): v128 {
  return v128.load64_lane(skip(other, index), bothAt(one, index), 1);
}

function putTwo(one: usize, other: usize, index: i32, values: v128): void {
  v128.store64_lane(skip(one, index), values, 0);
  v128.store64_lane(skip(other, index), values, 1);
}

/** A column of two corners, each at a point of its own. */
function pointsOf(one: usize, other: usize, column: Corner, i: i32, j: i32): v128 {
  return twoOf(skip(get(one, column), i), skip(get(other, column), j), 0);
}

/** Writes two rows at once, each from an arc of a corner. Both may be the same. */
export function storeArcs(
  corner: usize,
  arc: usize,
  row: usize,
  otherCorner: usize,
  otherArc: usize,
  otherRow: usize,
  stride: i32,
): void {
  const first = i32(at(arc, Arc.First));
  const last = i32(at(arc, Arc.Last));
  const otherFirst = i32(at(otherArc, Arc.First));
  const otherLast = i32(at(otherArc, Arc.Last));
  const cross = twoOf(arc, otherArc, Arc.Cross);
  const dot = twoOf(arc, otherArc, Arc.Dot);
  // By the inscribed angle theorem, an arc sweeps twice the turn between its two chords.
  const inscribed = twice(inline.always(atan2Pair(f64x2.abs(cross), dot)));
  const angle = choose(f64x2.eq(dot, dot), inscribed, f64x2.abs(cross));

  const firstX = inline.always(pointsOf(corner, otherCorner, Corner.X, first, otherFirst));
  const firstY = inline.always(pointsOf(corner, otherCorner, Corner.Y, first, otherFirst));
  const lastX = inline.always(pointsOf(corner, otherCorner, Corner.X, last, otherLast));
  const lastY = inline.always(pointsOf(corner, otherCorner, Corner.Y, last, otherLast));
  const inPlan = squaredNorms(sub(lastX, firstX), sub(lastY, firstY));
  let rise = both(0);
  let height = both(0);
  if (get(corner, Corner.Z)) {
    const half = i32(at(arc, Arc.Half));
    const halfZ = inline.always(pointsOf(corner, otherCorner, Corner.Z, half, i32(at(otherArc, Arc.Half))));
    const firstZ = inline.always(pointsOf(corner, otherCorner, Corner.Z, first, otherFirst));
    const lastZ = inline.always(pointsOf(corner, otherCorner, Corner.Z, last, otherLast));
    rise = sub(lastZ, firstZ);
    height = div(add(add(firstZ, halfZ), lastZ), both(3));
  }
  const toFirst = inline.always(pointsOf(corner, otherCorner, Corner.Along, first, otherFirst));
  const toLast = inline.always(pointsOf(corner, otherCorner, Corner.Along, last, otherLast));
  const radius = twoOf(arc, otherArc, Arc.Radius);
  const sign = sub(v128.and(f64x2.lt(cross, both(0)), both(1)), v128.and(f64x2.gt(cross, both(0)), both(1)));
  putTwo(row, otherRow, ArcColumn.CenterX * stride, add(firstX, twoOf(arc, otherArc, Arc.CenterX)));
  putTwo(row, otherRow, ArcColumn.CenterY * stride, add(firstY, twoOf(arc, otherArc, Arc.CenterY)));
  putTwo(row, otherRow, ArcColumn.CenterZ * stride, height);
  putTwo(row, otherRow, ArcColumn.Radius * stride, radius);
  putTwo(row, otherRow, ArcColumn.Diameter * stride, twice(radius));
  putTwo(row, otherRow, ArcColumn.StraightLineDistance * stride, f64x2.sqrt(add(inPlan, mul(rise, rise))));
  putTwo(row, otherRow, ArcColumn.PointsLength * stride, sub(toLast, toFirst));
  putTwo(row, otherRow, ArcColumn.Rmse * stride, twoOf(arc, otherArc, Arc.Rmse));
  putTwo(row, otherRow, ArcColumn.FitQuality * stride, twoOf(arc, otherArc, Arc.FitQuality));
  putTwo(row, otherRow, ArcColumn.Direction * stride, choose(f64x2.eq(cross, cross), sign, cross));
  putTwo(row, otherRow, ArcColumn.HalfIndex * stride, twoOf(arc, otherArc, Arc.Half));
  putTwo(row, otherRow, ArcColumn.AngleDegrees * stride, mul(angle, both(180 / Math.PI)));
  const isStraight = f64x2.eq(cross, both(0));
  let length = mul(angle, radius);
  if (v128.any_true(isStraight)) length = choose(isStraight, f64x2.sqrt(inPlan), length);
  putTwo(row, otherRow, ArcColumn.ArcDistance * stride, length);
}

/** Makes `count` rows NaN, which is what a row without an arc stays. */
export function clearArcs(columns: usize, count: i32, stride: i32): void {
  // Every bit set is a NaN.
  for (let column = 0; column < ArcColumn.Count; column++) memory.fill(skip(columns, column * stride), 0xff, 8 * count);
}

export function clearArc(row: usize, stride: i32): void {
  for (let column = 0; column < ArcColumn.Count; column++) put(row, column * stride, NaN);
}
