// What is expected of a road, as weak residuals. They decide where the points are too few or too noisy to.
import { cell, setCell } from "../chain/matrix";
import { countOf, curvatureOf, exitOf, spiralOf, startOf } from "./pieces";
import { hasChords, noise } from "./points";
import * as T from "./tuning";
import { exitIn, lead, spacing } from "./window";

/** Adds a residual that depends on unknowns `i` and `k`, by `a` and `b`. */
function addResidual(value: f64, i: i32, a: f64, k: i32, b: f64, last: i32): void {
  setCell(i, i, cell(i, i) + a * a);
  setCell(i, k, cell(i, k) + a * b);
  setCell(k, i, cell(k, i) + a * b);
  setCell(k, k, cell(k, k) + b * b);
  setCell(i, last, cell(i, last) - a * value);
  setCell(k, last, cell(k, last) - b * value);
}

/** Of a curve's two arcs, the one that `guess` has the tighter is so by about the usual ratio. */
export function expectRatios(guess: usize, last: i32): void {
  for (let entry = 1, i = 2; entry < countOf(guess); ) {
    const arcs = exitOf(guess, entry) - entry;
    if (arcs === 2) {
      const a = abs(curvatureOf(guess, entry));
      const b = abs(curvatureOf(guess, entry + 1));
      const weight = 1 / (T.RATIO_SPREAD * max(a, b));
      if (min(a, b) > T.FLAT) addResidual(0, i + i32(a < b), weight, i + i32(a >= b), -T.USUAL_RATIO * weight, last);
    }
    entry += arcs + 1;
    i += arcs;
  }
}

function sixthPower(value: f64): f64 {
  const cubed = value * value * value;
  return cubed * cubed;
}

/** Sparse points cannot tell a short curve from a kink, and a road does not turn on the spot. */
function expectLonger(shape: usize, from: i32, to: i32, steps: f64, linear: i32, last: i32, isAdded: bool): f64 {
  const span = startOf(shape, to) - startOf(shape, from);
  const unseen = sixthPower((steps * spacing) / span);
  // That cost levels off, so that it gives way to a node that clearly turns by itself.
  const level = max(T.SHORT_LEVEL, (T.LEVEL_METRES * T.LEVEL_METRES) / (noise * noise));
  const growth = 1 + unseen / level;
  const tightness = to === from + 1 ? T.TIGHTEST * abs(curvatureOf(shape, from)) : 0;
  const cramped = sixthPower((hasChords ? 1 : min(1, noise / T.ROAD_NOISE)) * max(T.STUB / span, tightness));
  const cost = (growth < 1.01 ? unseen : level * Math.log(growth)) + cramped;
  if (!isAdded || !(cost > 1e-4)) return cost;
  const value = sqrt(cost);
  const slope = (3 * (unseen / growth + cramped)) / (span * value);
  addResidual(value, linear + from - 1, slope, linear + to - 1, -slope, last);
  return cost;
}

/**
 * The cost of short curves and arcs, and of unusual spirals if the curve's `length` is given. With `isAdded` it goes
 * into the matrix too.
 */
export function expectLengths(shape: usize, linear: i32, last: i32, length: f64, isAdded: bool): f64 {
  let cost: f64 = 0;
  for (let entry = 1; entry < countOf(shape); ) {
    const exit = exitOf(shape, entry);
    cost += expectLonger(shape, entry, exit, hasChords ? T.SHORT_DRAWN_CURVE : T.SHORT_CURVE, linear, last, isAdded);
    for (let j = entry; j < exit && exit > entry + 1; j++)
      cost += expectLonger(shape, j, j + 1, T.SHORT_ARC, linear, last, isAdded);
    entry = exit + 1;
  }
  if (length === 0) return cost;
  const a = spiralOf(shape, lead);
  const b = spiralOf(shape, exitIn(shape));
  const perSum = 0.5 / (T.SPIRAL_SPREAD * length);
  const perDifference = 1 / (T.SPIRAL_IMBALANCE * length);
  const sum = perSum * (a + b - 2 * T.SPIRAL_SHARE * length);
  const difference = perDifference * (a - b);
  if (isAdded) {
    addResidual(sum, last - 2, perSum, last - 1, perSum, last);
    addResidual(difference, last - 2, perDifference, last - 1, -perDifference, last);
  }
  return cost + sum * sum + difference * difference;
}
