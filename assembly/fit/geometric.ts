// The geometric fit: damped Newton steps on the mean squared distance, with the exact second derivatives.
//
// A step (a, b, c) bends, turns and shifts the curve, to
//
//   (bend + a)·z + b·u + √(1 + 4(bend + a)c − b²)·v + c = 0,   z = u² + v².
//
// The frame follows the curve after each step, so these three are well behaved for a line and a full circle alike.
// With s = 1 + 2·bend·d, a point's distance d changes at the rates (z − d², u, 1 + 2·bend·v) / s.
import { at, put, squaredNorms, sumLanes } from "../columns";
import { add, both, div, mul, sub, twice } from "../lanes";
import { adoptEquation, CURVE, Curve, copyCurve, curve, fromFootX, fromFootY, toU, toV } from "./curve";
import { pairStart, pairWeights } from "./points";
import { Entry, SOLUTION, solutionDot, solve } from "./symmetric";

/** Newton's method squares the error, so one last step of this size leaves about 1e-14. */
const SMALL_STEP: f64 = 1e-7;
/** Distances are computed to about this, in units of the points' spread. */
const ROUNDING: f64 = 4 * f64.EPSILON;
/** The distance has no derivative at the centre; a point there counts as this many radii from it. */
const LEAST_SLOPE: f64 = 1e-9;
const LEAST_DAMPING: f64 = 1e-9;
const DAMPING_AFTER_FAILURE: f64 = 1e-4;
/** Symmetric points can hold the fit on a saddle. A step of this size in no special direction frees it. */
const NUDGE: f64 = 1e-2;

/** Weighted means over the points: a matrix of `Entry`, then these. */
export enum Model {
  GradientA = Entry.Count,
  GradientB,
  GradientC,
  MeanSquare,
  Weight,
  Size,
}

const MODELS = memory.data(2 * Model.Size * 8, 16);
const SAVED_CURVE = memory.data(Curve.Size * 8, 16);

/**
 * Fills `model` with the derivatives of half the mean squared distance. Without `isExact`, the matrix holds the
 * products of first derivatives alone, whose inverse is the covariance.
 */
export function differentiate(x: usize, y: usize, w: usize, count: i32, isExact: bool, model: usize): void {
  const bend = curve(Curve.Bend);
  let total = both(0);
  let squares = total;
  let gradientA = total;
  let gradientB = total;
  let gradientC = total;
  let aa = total;
  let ab = total;
  let ac = total;
  let bb = total;
  let bc = total;
  let cc = total;
  let pull = total;
  for (let i = 0; i < count; i += 2) {
    const weights = inline.always(pairWeights(w, i, count));
    const dx = fromFootX(x, pairStart(i, count));
    const dy = fromFootY(y, pairStart(i, count));
    const u = toU(dx, dy);
    const v = toV(dx, dy);
    const z = squaredNorms(u, v);
    const slopeV = add(both(1), mul(both(2 * bend), v));
    const slope = f64x2.pmax(f64x2.sqrt(squaredNorms(mul(both(2 * bend), u), slopeV)), both(LEAST_SLOPE));
    // One division serves for both 1 / s and 1 / (1 + s).
    const onePlusSlope = add(both(1), slope);
    const reciprocal = div(both(1), mul(slope, onePlusSlope));
    const perSlope = mul(reciprocal, onePlusSlope);
    const distance = mul(twice(add(mul(both(bend), z), v)), mul(reciprocal, slope));
    const squared = mul(distance, distance);
    const rateA = mul(sub(z, squared), perSlope);
    const rateB = mul(u, perSlope);
    const rateC = mul(slopeV, perSlope);
    const weighted = mul(weights, distance);
    total = add(total, weights);
    squares = add(squares, mul(weighted, distance));
    gradientA = add(gradientA, mul(weighted, rateA));
    gradientB = add(gradientB, mul(weighted, rateB));
    gradientC = add(gradientC, mul(weighted, rateC));

    let factor = weights;
    let correction = both(0);
    if (isExact) {
      factor = mul(weights, perSlope);
      correction = twice(squared);
      pull = add(pull, mul(mul(factor, distance), v));
    }
    const correctedA = sub(rateA, correction);
    const factorB = mul(factor, rateB);
    const factorC = mul(factor, rateC);
    aa = add(aa, mul(mul(factor, rateA), sub(correctedA, correction)));
    ab = add(ab, mul(factorB, correctedA));
    ac = add(ac, mul(factorC, correctedA));
    bb = add(bb, mul(factorB, rateB));
    bc = add(bc, mul(factorB, rateC));
    cc = add(cc, mul(factorC, rateC));
  }
  const share = 1 / sumLanes(total);
  put(model, Entry.AA, share * sumLanes(aa));
  put(model, Entry.AB, share * sumLanes(ab));
  put(model, Entry.AC, share * sumLanes(add(ac, twice(pull))));
  put(model, Entry.BB, share * sumLanes(sub(bb, pull)));
  put(model, Entry.BC, share * sumLanes(bc));
  put(model, Entry.CC, share * (sumLanes(cc) - 4 * bend * bend * sumLanes(pull)));
  put(model, Model.GradientA, share * sumLanes(gradientA));
  put(model, Model.GradientB, share * sumLanes(gradientB));
  put(model, Model.GradientC, share * sumLanes(gradientC));
  put(model, Model.MeanSquare, share * sumLanes(squares));
  put(model, Model.Weight, sumLanes(total));
}

function findStep(model: usize, damping: f64): bool {
  return solve(model, damping, -at(model, Model.GradientA), -at(model, Model.GradientB), -at(model, Model.GradientC));
}

function isStepSmall(): bool {
  return solutionDot(at(SOLUTION, 0), at(SOLUTION, 1), at(SOLUTION, 2)) <= SMALL_STEP * SMALL_STEP;
}

function takeStep(a: f64, b: f64, c: f64): bool {
  const bend = curve(Curve.Bend) + a;
  return adoptEquation(bend, b, Math.sqrt(1 + 4 * bend * c - b * b), c);
}

/** Takes the undamped step that was just found if it is the last one needed, and says whether it was. */
function finishes(model: usize): bool {
  const gain = -solutionDot(at(model, Model.GradientA), at(model, Model.GradientB), at(model, Model.GradientC));
  if (!isStepSmall()) return gain <= ROUNDING * ROUNDING;
  takeStep(at(SOLUTION, 0), at(SOLUTION, 1), at(SOLUTION, 2));
  put(CURVE, Curve.MeanSquare, Math.max(0, at(model, Model.MeanSquare) - gain));
  return true;
}

/** Moves the curve downhill to a minimum of the mean squared distance. False if `mostSteps` do not get there. */
export function refine(x: usize, y: usize, w: usize, count: i32, mostSteps: i32): bool {
  let model = MODELS;
  let trial = MODELS + Model.Size * 8;
  let damping: f64 = 0;
  differentiate(x, y, w, count, true, model);
  let steps = 0;
  while (true) {
    const meanSquare = at(model, Model.MeanSquare);
    put(CURVE, Curve.MeanSquare, meanSquare);
    const isConvex = findStep(model, 0);
    if (isConvex ? finishes(model) : meanSquare <= ROUNDING * ROUNDING) return true;
    if (++steps >= mostSteps) return false;

    if (!isConvex || damping > 0) {
      while (!findStep(model, damping)) {
        damping = Math.max(3 * damping, LEAST_DAMPING);
        if (damping === Infinity) return false;
      }
    }
    const isStuck = !isConvex && isStepSmall();
    copyCurve(CURVE, SAVED_CURVE);
    const hasMoved = isStuck
      ? takeStep(0.3 * NUDGE, 0.8 * NUDGE, 0.5 * NUDGE)
      : takeStep(at(SOLUTION, 0), at(SOLUTION, 1), at(SOLUTION, 2));
    if (hasMoved) differentiate(x, y, w, count, true, trial);
    if (hasMoved && (isStuck || at(trial, Model.MeanSquare) <= meanSquare + ROUNDING * Math.sqrt(meanSquare))) {
      const accepted = trial;
      trial = model;
      model = accepted;
      damping = isStuck || damping < LEAST_DAMPING ? 0 : damping / 10;
    } else {
      copyCurve(SAVED_CURVE, CURVE);
      damping = Math.max(10 * damping, DAMPING_AFTER_FAILURE);
    }
  }
}
