// The Kåsa, Pratt, Taubin and Hyper fits, two at a time: one in each lane.
//
// All four minimise the mean square of  A·z + B·x + C·y + D  and differ only in how they forbid A = B = C = D = 0.
// About the centroid and in units of the spread, (A, B, C) is the null vector of
//
//   | zz − 4η − qη²   xz       yz     |      Kåsa:   η = 0, first row dropped    D = −A
//   | xz              xx − η   xy     |      Taubin: q = 0                       D = −A
//   | yz              xy       yy − η |      Pratt:  q = 4                       D = −A − 2ηA
//                                            Hyper:  q = 4                       D = −A + 2ηA
//
// where the entries are covariances and η is the least root, from 0 up, of the determinant.
import { pairAt, putPair, squaredNorms } from "../columns";
import { add, both, choose, div, mul, mulAdd, mulSub, sub, twice } from "../lanes";
import { Method } from "../layout";
import { Field } from "./moments";

/** Newton's method needs about 3 steps, and up to 50 at a double root. */
const MOST_STEPS = 60;
const PAIR_BYTES = 2 * 8 * Field.Count;
/** A step this small against the slope leaves an error of its square. */
const SMALL_STEP: f64 = 1e-8;
/** A difference under this share of its terms has lost too many digits. */
const CANCELLED: f64 = 1e-3;

// Within these limits, sums about a data point keep 11 digits or more; other fits are redone in a better frame.
const LEAST_ROUNDNESS: f64 = 1e-5;
const MOST_SPREADS_TO_CENTER: f64 = 1e3;
const MOST_SPREADS_TO_ORIGIN: f64 = 4;
const MOST_VARIANCE: f64 = 1e100;

function fields(slot: usize, name: Field): v128 {
  return pairAt(slot, 2 * name);
}

function setFields(slot: usize, name: Field, values: v128): void {
  putPair(slot, 2 * name, values);
}

/** The determinant is (zz − 4η − qη²)·(roundness − η + η²) − mixed + skew·η, which falls convexly to its root. */
function beginRoot(slot: usize): void {
  const xy = fields(slot, Field.UnitXY);
  const xz = fields(slot, Field.UnitXZ);
  const yz = fields(slot, Field.UnitYZ);
  const alongX = mulSub(xz, fields(slot, Field.UnitYY), yz, xy);
  const mixed = mulAdd(xz, alongX, yz, mulSub(yz, fields(slot, Field.UnitXX), xz, xy));
  const atZero = mul(fields(slot, Field.UnitZZ), fields(slot, Field.Roundness));
  setFields(slot, Field.Mixed, mixed);
  setFields(slot, Field.Skew, squaredNorms(xz, yz));
  // Points that fit to rounding error have the root 0; a step from there would follow noise.
  setFields(slot, Field.IsMoving, f64x2.gt(mul(atZero, both(1 - 8 * f64.EPSILON)), mixed));
}

/** One of Newton's steps, in the lanes that are still moving. Returns those that are so after it. */
function stepToRoot(slot: usize, q: v128): v128 {
  const root = fields(slot, Field.Root);
  const skew = fields(slot, Field.Skew);
  const falling = add(both(4), mul(q, root));
  const corner = sub(fields(slot, Field.UnitZZ), mul(falling, root));
  const rest = sub(both(1), root);
  const minor = sub(fields(slot, Field.Roundness), mul(root, rest));
  const value = add(sub(mul(corner, minor), fields(slot, Field.Mixed)), mul(skew, root));
  const descent = sub(mulAdd(add(falling, mul(q, root)), minor, corner, sub(rest, root)), skew);
  const step = div(value, descent);
  let isMoving = v128.and(fields(slot, Field.IsMoving), v128.and(f64x2.gt(value, both(0)), f64x2.gt(descent, both(0))));
  setFields(slot, Field.Root, add(root, v128.and(step, isMoving)));
  isMoving = v128.and(isMoving, f64x2.gt(step, mul(descent, both(SMALL_STEP))));
  setFields(slot, Field.IsMoving, isMoving);
  return isMoving;
}

/** Writes the centre and radius of a slot pair's equations, and whether they can be trusted as they are. */
function storeCircles(slot: usize, isSound: v128): void {
  const a = fields(slot, Field.A);
  const b = fields(slot, Field.B);
  const c = fields(slot, Field.C);
  const meanX = fields(slot, Field.MeanX);
  const meanY = fields(slot, Field.MeanY);
  const spread = fields(slot, Field.Spread);
  const reach = div(spread, twice(a));
  const norm = f64x2.sqrt(sub(squaredNorms(b, c), mul(mul(both(4), a), fields(slot, Field.D))));
  const radius = mul(norm, f64x2.abs(reach));
  setFields(slot, Field.CenterX, sub(meanX, mul(b, reach)));
  setFields(slot, Field.CenterY, sub(meanY, mul(c, reach)));
  setFields(slot, Field.Radius, radius);

  const variance = mul(spread, spread);
  const farthest = mul(variance, both(MOST_SPREADS_TO_ORIGIN * MOST_SPREADS_TO_ORIGIN));
  let isRegular = v128.and(isSound, f64x2.gt(fields(slot, Field.Roundness), both(LEAST_ROUNDNESS)));
  isRegular = v128.and(isRegular, f64x2.lt(radius, mul(spread, both(MOST_SPREADS_TO_CENTER))));
  isRegular = v128.and(isRegular, f64x2.lt(squaredNorms(meanX, meanY), farthest));
  isRegular = v128.and(isRegular, f64x2.lt(variance, both(MOST_VARIANCE)));
  isRegular = v128.and(isRegular, f64x2.gt(variance, both(1 / MOST_VARIANCE)));
  setFields(slot, Field.IsRegular, v128.and(isRegular, both(1)));
}

function storeCovariances(slot: usize): void {
  // Covariances, with z first about the sums' origin and then about the centroid.
  const share = div(both(1), fields(slot, Field.Weight));
  const meanX = mul(fields(slot, Field.X), share);
  const meanY = mul(fields(slot, Field.Y), share);
  const meanZ = mul(add(fields(slot, Field.XX), fields(slot, Field.YY)), share);
  const xx = mulSub(fields(slot, Field.XX), share, meanX, meanX);
  const xy = mulSub(fields(slot, Field.XY), share, meanX, meanY);
  const yy = mulSub(fields(slot, Field.YY), share, meanY, meanY);
  const originXZ = mulSub(fields(slot, Field.XZ), share, meanX, meanZ);
  const originYZ = mulSub(fields(slot, Field.YZ), share, meanY, meanZ);
  const originZZ = mulSub(fields(slot, Field.ZZ), share, meanZ, meanZ);
  const xz = sub(originXZ, twice(mulAdd(meanX, xx, meanY, xy)));
  const yz = sub(originYZ, twice(mulAdd(meanX, xy, meanY, yy)));
  const zz = sub(originZZ, twice(mulAdd(meanX, add(originXZ, xz), meanY, add(originYZ, yz))));

  // In units of the spread, so that xx + yy = 1.
  const variance = add(xx, yy);
  const spread = f64x2.sqrt(variance);
  const perSquare = div(both(1), variance);
  const perCube = mul(mul(perSquare, spread), perSquare);
  const unitXX = mul(xx, perSquare);
  const unitXY = mul(xy, perSquare);
  const unitYY = mul(yy, perSquare);
  setFields(slot, Field.MeanX, meanX);
  setFields(slot, Field.MeanY, meanY);
  setFields(slot, Field.Spread, spread);
  setFields(slot, Field.Roundness, mulSub(unitXX, unitYY, unitXY, unitXY));
  setFields(slot, Field.UnitXX, unitXX);
  setFields(slot, Field.UnitXY, unitXY);
  setFields(slot, Field.UnitYY, unitYY);
  setFields(slot, Field.UnitXZ, mul(xz, perCube));
  setFields(slot, Field.UnitYZ, mul(yz, perCube));
  setFields(slot, Field.UnitZZ, mul(mul(zz, perSquare), perSquare));
  setFields(slot, Field.Root, both(0));
}

/** `shift` is the factor of ηA in D, and its square is q. */
function storeEquations(slot: usize, shift: v128): void {
  const root = fields(slot, Field.Root);
  const roundness = fields(slot, Field.Roundness);
  const xx = sub(fields(slot, Field.UnitXX), root);
  const xy = fields(slot, Field.UnitXY);
  const yy = sub(fields(slot, Field.UnitYY), root);
  const xz = fields(slot, Field.UnitXZ);
  const yz = fields(slot, Field.UnitYZ);
  const zz = sub(fields(slot, Field.UnitZZ), mul(root, add(both(4), mul(mul(shift, shift), root))));

  // The null vector is any column of the adjugate. The first vanishes as the answer nears a line; then the third
  // is right, provided that x runs along the points.
  const minor = mulSub(xx, yy, xy, xy);
  const shared = mulSub(xz, xy, yz, xx);
  const isSound = f64x2.gt(minor, mul(roundness, both(CANCELLED)));
  const a = choose(isSound, minor, shared);
  setFields(slot, Field.A, a);
  setFields(slot, Field.B, choose(isSound, mulSub(yz, xy, xz, yy), mulSub(xz, yz, zz, xy)));
  setFields(slot, Field.C, choose(isSound, shared, mulSub(zz, xx, xz, xz)));
  setFields(slot, Field.D, mul(a, sub(mul(shift, root), both(1))));
  storeCircles(slot, isSound);
}

/**
 * Solves `pairs` pairs of slots from their sums. Each stage is one long chain of dependent operations, so it is run
 * for all the pairs before the next. The geometric and robust methods start from Taubin's answer.
 */
export function solvePairs(slots: usize, pairs: i32, method: Method): void {
  const end = slots + pairs * PAIR_BYTES;
  const shift = both(method === Method.Pratt ? -2 : method === Method.Hyper ? 2 : 0);
  for (let slot = slots; slot < end; slot += PAIR_BYTES) storeCovariances(slot);
  if (method !== Method.Kasa) {
    for (let slot = slots; slot < end; slot += PAIR_BYTES) beginRoot(slot);
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      let areMoving = both(0);
      for (let slot = slots; slot < end; slot += PAIR_BYTES)
        areMoving = v128.or(areMoving, inline.always(stepToRoot(slot, mul(shift, shift))));
      if (!v128.any_true(areMoving)) break;
    }
  }
  for (let slot = slots; slot < end; slot += PAIR_BYTES) storeEquations(slot, shift);
}
