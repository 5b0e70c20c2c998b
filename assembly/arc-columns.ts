// From chosen arcs to `ArcColumn` columns, which lie `stride` values apart.
import { atan2Pair } from "./angles";
import { Arc, integerOf, integersOf } from "./arc";
import { BLOCK_CORNERS, Corner, get } from "./block";
import { bothAt, put, skip, squaredNorms } from "./columns";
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

/** The arcs to store, each as three pointers. */
enum Entry {
  Corner = 0,
  Arc = 4,
  Row = 8,
  Bytes = 12,
}

export const ARC_LIST = memory.data(2 * BLOCK_CORNERS * Entry.Bytes);

/** Writes an entry of `ARC_LIST`, and returns where the next goes if this one is to count. */
export function listArc(entry: usize, corner: usize, arc: usize, row: usize): usize {
  store<usize>(entry + Entry.Corner, corner);
  store<usize>(entry + Entry.Arc, arc);
  store<usize>(entry + Entry.Row, row);
  return entry + Entry.Bytes;
}

/** All but the columns that need the angle. `ArcDistance` gets the square of the chord in plan. */
function storePlaces(one: usize, other: usize, stride: i32): void {
  const corner = load<usize>(one + Entry.Corner);
  const arc = load<usize>(one + Entry.Arc);
  const row = load<usize>(one + Entry.Row);
  const otherCorner = load<usize>(other + Entry.Corner);
  const otherArc = load<usize>(other + Entry.Arc);
  const otherRow = load<usize>(other + Entry.Row);
  const first = integerOf(arc, Arc.First);
  const last = integerOf(arc, Arc.Last);
  const otherFirst = integerOf(otherArc, Arc.First);
  const otherLast = integerOf(otherArc, Arc.Last);

  const firstX = inline.always(pointsOf(corner, otherCorner, Corner.X, first, otherFirst));
  const firstY = inline.always(pointsOf(corner, otherCorner, Corner.Y, first, otherFirst));
  const lastX = inline.always(pointsOf(corner, otherCorner, Corner.X, last, otherLast));
  const lastY = inline.always(pointsOf(corner, otherCorner, Corner.Y, last, otherLast));
  let chord = squaredNorms(sub(lastX, firstX), sub(lastY, firstY));
  putTwo(row, otherRow, ArcColumn.ArcDistance * stride, chord);
  putTwo(row, otherRow, ArcColumn.CenterX * stride, add(firstX, twoOf(arc, otherArc, Arc.CenterX)));
  putTwo(row, otherRow, ArcColumn.CenterY * stride, add(firstY, twoOf(arc, otherArc, Arc.CenterY)));
  let height = both(0);
  if (get(corner, Corner.Z)) {
    const half = integerOf(arc, Arc.Half);
    const halfZ = inline.always(pointsOf(corner, otherCorner, Corner.Z, half, integerOf(otherArc, Arc.Half)));
    const firstZ = inline.always(pointsOf(corner, otherCorner, Corner.Z, first, otherFirst));
    const lastZ = inline.always(pointsOf(corner, otherCorner, Corner.Z, last, otherLast));
    chord = add(chord, mul(sub(lastZ, firstZ), sub(lastZ, firstZ)));
    height = div(add(add(firstZ, halfZ), lastZ), both(3));
  }
  putTwo(row, otherRow, ArcColumn.CenterZ * stride, height);
  putTwo(row, otherRow, ArcColumn.StraightLineDistance * stride, f64x2.sqrt(chord));
  const toFirst = inline.always(pointsOf(corner, otherCorner, Corner.Along, first, otherFirst));
  const toLast = inline.always(pointsOf(corner, otherCorner, Corner.Along, last, otherLast));
  putTwo(row, otherRow, ArcColumn.PointsLength * stride, sub(toLast, toFirst));
  putTwo(row, otherRow, ArcColumn.Rmse * stride, twoOf(arc, otherArc, Arc.Rmse));
  putTwo(row, otherRow, ArcColumn.FitQuality * stride, twoOf(arc, otherArc, Arc.FitQuality));
  putTwo(row, otherRow, ArcColumn.HalfIndex * stride, integersOf(arc, otherArc, Arc.Half));
}

function storeTurns(one: usize, other: usize, stride: i32): void {
  const arc = load<usize>(one + Entry.Arc);
  const row = load<usize>(one + Entry.Row);
  const otherArc = load<usize>(other + Entry.Arc);
  const otherRow = load<usize>(other + Entry.Row);
  const cross = twoOf(arc, otherArc, Arc.Cross);
  const dot = twoOf(arc, otherArc, Arc.Dot);
  // By the inscribed angle theorem, an arc sweeps twice the turn between its two chords.
  const inscribed = twice(inline.always(atan2Pair(f64x2.abs(cross), dot)));
  const angle = choose(f64x2.eq(dot, dot), inscribed, f64x2.abs(cross));
  putTwo(row, otherRow, ArcColumn.AngleDegrees * stride, mul(angle, both(180 / Math.PI)));
  const radius = twoOf(arc, otherArc, Arc.Radius);
  putTwo(row, otherRow, ArcColumn.Radius * stride, radius);
  putTwo(row, otherRow, ArcColumn.Diameter * stride, twice(radius));
  const sign = sub(v128.and(f64x2.lt(cross, both(0)), both(1)), v128.and(f64x2.gt(cross, both(0)), both(1)));
  putTwo(row, otherRow, ArcColumn.Direction * stride, choose(f64x2.eq(cross, cross), sign, cross));
  const isStraight = f64x2.eq(cross, both(0));
  let length = mul(angle, radius);
  if (v128.any_true(isStraight))
    length = choose(isStraight, f64x2.sqrt(twoOf(row, otherRow, ArcColumn.ArcDistance * stride)), length);
  putTwo(row, otherRow, ArcColumn.ArcDistance * stride, length);
}

/** Stores the arcs that are listed before `end`, two at a time. An odd last one is taken as both. */
export function storeArcs(end: usize, stride: i32): void {
  const last = end - Entry.Bytes;
  for (let one = ARC_LIST; one < end; one += 2 * Entry.Bytes) storePlaces(one, min(one + Entry.Bytes, last), stride);
  for (let one = ARC_LIST; one < end; one += 2 * Entry.Bytes) storeTurns(one, min(one + Entry.Bytes, last), stride);
}

/** Makes `count` rows NaN, which is what a row without an arc stays. */
export function clearArcs(columns: usize, count: i32, stride: i32): void {
  // Every bit set is a NaN.
  for (let column = 0; column < ArcColumn.Count; column++) memory.fill(skip(columns, column * stride), 0xff, 8 * count);
}

export function clearArc(row: usize, stride: i32): void {
  for (let column = 0; column < ArcColumn.Count; column++) put(row, column * stride, NaN);
}
