// The fast search's estimate of every split's fit quality, in linear time.
//
// A point at distance d from a circle of radius r has the power  P = ρ² − r² ≈ 2rd.  The mean of P² is a quadratic
// form in the points' moments, which run along with the split. The two parts grow together from the two ends:
//
//   lane 0   points 0 … k                relative to the first point
//   lane 1   points last … last − k      relative to the last
import { STRAIGHT_SINE } from "./arc";
import { at, pairAt, put, putPair, squaredNorms } from "./columns";
import { solvePairs } from "./fit/algebraic";
import { method } from "./fit/item";
import { Field, SPARE_SLOT } from "./fit/moments";
import { add, both, choose, div, mul, mulAdd, mulSub, sub, twice } from "./lanes";
import { Method } from "./layout";
import { nearestFrom } from "./path";

function slot(name: Field): v128 {
  return pairAt(SPARE_SLOT, 2 * name);
}

function setSlot(name: Field, values: v128): void {
  putPair(SPARE_SLOT, 2 * name, values);
}

function addToSlot(name: Field, values: v128): void {
  setSlot(name, add(slot(name), values));
}

/** Point `front` relative to the first, and point `back` relative to the last. */
function fromEnds(column: usize, front: i32, back: i32, last: i32): v128 {
  return f64x2(at(column, front) - at(column, 0), at(column, back) - at(column, last));
}

function addPoints(x: v128, y: v128): void {
  const z = squaredNorms(x, y);
  addToSlot(Field.Weight, both(1));
  addToSlot(Field.X, x);
  addToSlot(Field.Y, y);
  addToSlot(Field.XX, mul(x, x));
  addToSlot(Field.XY, mul(x, y));
  addToSlot(Field.YY, mul(y, y));
  addToSlot(Field.XZ, mul(x, z));
  addToSlot(Field.YZ, mul(y, z));
  addToSlot(Field.ZZ, mul(z, z));
}

/** The sum of (b·x + c·y)². */
function squaresAlong(b: v128, c: v128): v128 {
  const alongX = mulAdd(b, slot(Field.XX), c, slot(Field.XY));
  return mulAdd(b, alongX, c, mulAdd(b, slot(Field.XY), c, slot(Field.YY)));
}

/** The fit quality of a circle; or, where `isLine`, of the chord to (endX, endY). */
function quality(centerX: v128, centerY: v128, squaredRadius: v128, isLine: v128, endX: v128, endY: v128): v128 {
  const b = mul(both(-2), centerX);
  const c = mul(both(-2), centerY);
  const d = sub(squaredNorms(centerX, centerY), squaredRadius);
  const sumWithoutD = add(add(slot(Field.XX), slot(Field.YY)), mulAdd(b, slot(Field.X), c, slot(Field.Y)));
  let powers = add(slot(Field.ZZ), twice(mulAdd(b, slot(Field.XZ), c, slot(Field.YZ))));
  powers = add(add(powers, squaresAlong(b, c)), mul(d, add(twice(sumWithoutD), mul(d, slot(Field.Weight)))));
  const squares = choose(isLine, squaresAlong(endY, f64x2.neg(endX)), powers);
  const unit = choose(isLine, squaredNorms(endX, endY), twice(squaredRadius));
  return div(f64x2.sqrt(div(f64x2.abs(squares), slot(Field.Weight))), unit);
}

function threePointQuality(halfX: v128, halfY: v128, endX: v128, endY: v128): v128 {
  const half = squaredNorms(halfX, halfY);
  const end = squaredNorms(endX, endY);
  const cross = mulSub(halfX, endY, halfY, endX);
  const legs = mul(half, squaredNorms(sub(endX, halfX), sub(endY, halfY)));
  const isLine = f64x2.lt(mul(cross, cross), mul(both(STRAIGHT_SINE * STRAIGHT_SINE), legs));
  const scale = div(both(0.5), cross);
  const centerX = mul(mulSub(endY, half, halfY, end), scale);
  const centerY = mul(mulSub(halfX, end, endX, half), scale);
  return quality(centerX, centerY, squaredNorms(centerX, centerY), isLine, endX, endY);
}

function fittedQuality(endX: v128, endY: v128): v128 {
  solvePairs(SPARE_SLOT, 1, method);
  const radius = slot(Field.Radius);
  // Evenly spaced points reach √3 spreads from their middle. A radius of NaN is a line too.
  const isLine = v128.not(f64x2.lt(mul(radius, both(STRAIGHT_SINE)), mul(slot(Field.Spread), both(Math.sqrt(3)))));
  return quality(slot(Field.CenterX), slot(Field.CenterY), mul(radius, radius), isLine, endX, endY);
}

/** Sets `scores[split]`, from 2 to `last - 2`, to about the sum of its parts' fit qualities; NaN where one has none. */
export function rankSplits(x: usize, y: usize, along: usize, last: i32, scores: usize): void {
  for (let name = Field.Weight; name <= Field.ZZ; name++) setSlot(name, both(0));
  memory.fill(scores, 0, 8 * last);
  let frontHalf = 1;
  let backHalf = last - 1;
  for (let front = 0, back = last; back >= 2; front++, back--) {
    const endX = inline.always(fromEnds(x, front, back, last));
    const endY = inline.always(fromEnds(y, front, back, last));
    addPoints(endX, endY);
    if (front < 2) continue;
    let qualities: v128;
    if (method === Method.ThreePoint) {
      frontHalf = nearestFrom(along, 0, front, 0.5, 1, front - 1, frontHalf);
      backHalf = nearestFrom(along, back, last, 0.5, back + 1, last - 1, backHalf);
      const halfX = inline.always(fromEnds(x, frontHalf, backHalf, last));
      qualities = threePointQuality(halfX, inline.always(fromEnds(y, frontHalf, backHalf, last)), endX, endY);
    } else {
      qualities = fittedQuality(endX, endY);
    }
    put(scores, front, at(scores, front) + f64x2.extract_lane(qualities, 0));
    put(scores, back, at(scores, back) + f64x2.extract_lane(qualities, 1));
  }
}

/** Marks the `count` best splits with a score of -1. */
export function markFinalists(scores: usize, last: i32, count: i32): void {
  for (let place = 0; place < count; place++) {
    let least: f64 = Infinity;
    let best = 0;
    for (let split = 2; split <= last - 2; split++) {
      const score = at(scores, split);
      if (!(score >= 0 && score < least)) continue;
      least = score;
      best = split;
    }
    put(scores, best, -1);
  }
}
