// Sums of powers of the points, with z = x² + y². They are all that an algebraic fit needs.
import { at, bothAt, pairAt, put, skip, squaredNorms, sumLanes } from "../columns";
import { add, both, mul, sub } from "../lanes";
import { fromFootX, fromFootY, toU, toV } from "./curve";
import { pairStart, pairWeights } from "./points";

export enum Field {
  // The sums.
  Weight,
  X,
  Y,
  XX,
  XY,
  YY,
  XZ,
  YZ,
  ZZ,
  // What `solvePairs` makes of them: the centroid, and the root mean square distance from it.
  MeanX,
  MeanY,
  Spread,
  /** The product of the two principal variances, in units of the spread: 0 for a line, 1/4 for a full circle. */
  Roundness,
  // The other covariances in those units, and the root η of algebraic.ts.
  UnitXX,
  UnitXY,
  UnitYY,
  UnitXZ,
  UnitYZ,
  UnitZZ,
  Root,
  // Two terms of the determinant, and a mask that is set while the root is still sought.
  Mixed,
  Skew,
  IsMoving,
  // The circle  A·z + B·x + C·y + D = 0  about the centroid, in units of the spread.
  A,
  B,
  C,
  D,
  // The same circle about the sums' own origin, valid where `IsRegular` is 1.
  CenterX,
  CenterY,
  Radius,
  IsRegular,
  Count,
}

/**
 * A slot holds one fit's fields. Slots are interleaved in pairs, so one vector loads a field of two fits:
 *
 *   Weight 0, Weight 1 | X 0, X 1 | Y 0, Y 1 | ... | Weight 2, Weight 3 | X 2, X 3 | ...
 */
export const SLOT_COUNT = 16;
const SLOTS = memory.data(Field.Count * SLOT_COUNT * 8, 16);
/** For a fit made on its own, which must leave a batch's slots alone. */
export const SPARE_SLOT = memory.data(Field.Count * 2 * 8, 16);

export function slotOf(item: i32): usize {
  return skip(SLOTS, (item & ~1) * Field.Count + (item & 1));
}

export function field(slot: usize, name: Field): f64 {
  return at(slot, 2 * name);
}

export function setField(slot: usize, name: Field, value: f64): void {
  put(slot, 2 * name, value);
}

/** Sums about the first point, which adds nothing itself and so is skipped to make an odd count even. */
export function sumMoments(x: usize, y: usize, count: i32, slot: usize): void {
  const originX = bothAt(x, 0);
  const originY = bothAt(y, 0);
  let sumX = both(0);
  let sumY = sumX;
  let sumXX = sumX;
  let sumXY = sumX;
  let sumYY = sumX;
  let sumXZ = sumX;
  let sumYZ = sumX;
  let sumZZ = sumX;
  for (let i = count & 1; i < count; i += 2) {
    const dx = sub(pairAt(x, i), originX);
    const dy = sub(pairAt(y, i), originY);
    const xx = mul(dx, dx);
    const yy = mul(dy, dy);
    const z = add(xx, yy);
    sumX = add(sumX, dx);
    sumY = add(sumY, dy);
    sumXX = add(sumXX, xx);
    sumYY = add(sumYY, yy);
    sumXY = add(sumXY, mul(dx, dy));
    sumXZ = add(sumXZ, mul(dx, z));
    sumYZ = add(sumYZ, mul(dy, z));
    sumZZ = add(sumZZ, mul(z, z));
  }
  inline.always(storeSums(slot, count, sumX, sumY, sumXX, sumXY, sumYY, sumXZ, sumYZ, sumZZ));
}

/** Weighted sums in the curve's frame, with u for x and v for y. */
export function sumMomentsInFrame(x: usize, y: usize, w: usize, count: i32, slot: usize): void {
  let total = both(0);
  let sumU = total;
  let sumV = total;
  let sumUU = total;
  let sumUV = total;
  let sumVV = total;
  let sumUZ = total;
  let sumVZ = total;
  let sumZZ = total;
  for (let i = 0; i < count; i += 2) {
    const weights = inline.always(pairWeights(w, i, count));
    const dx = fromFootX(x, pairStart(i, count));
    const dy = fromFootY(y, pairStart(i, count));
    const u = toU(dx, dy);
    const v = toV(dx, dy);
    const z = squaredNorms(u, v);
    const weightedU = mul(weights, u);
    const weightedV = mul(weights, v);
    total = add(total, weights);
    sumU = add(sumU, weightedU);
    sumV = add(sumV, weightedV);
    sumUU = add(sumUU, mul(weightedU, u));
    sumUV = add(sumUV, mul(weightedU, v));
    sumVV = add(sumVV, mul(weightedV, v));
    sumUZ = add(sumUZ, mul(weightedU, z));
    sumVZ = add(sumVZ, mul(weightedV, z));
    sumZZ = add(sumZZ, mul(mul(weights, z), z));
  }
  inline.always(storeSums(slot, sumLanes(total), sumU, sumV, sumUU, sumUV, sumVV, sumUZ, sumVZ, sumZZ));
}

function storeSums(
  slot: usize,
  weight: f64,
  x: v128,
  y: v128,
  xx: v128,
  xy: v128,
  yy: v128,
  xz: v128,
  yz: v128,
  zz: v128,
): void {
  setField(slot, Field.Weight, weight);
  setField(slot, Field.X, sumLanes(x));
  setField(slot, Field.Y, sumLanes(y));
  setField(slot, Field.XX, sumLanes(xx));
  setField(slot, Field.XY, sumLanes(xy));
  setField(slot, Field.YY, sumLanes(yy));
  setField(slot, Field.XZ, sumLanes(xz));
  setField(slot, Field.YZ, sumLanes(yz));
  setField(slot, Field.ZZ, sumLanes(zz));
}
