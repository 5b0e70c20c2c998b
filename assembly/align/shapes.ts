// The shapes that one curve may take between its neighbours, and the choice among them.
import { at, put } from "../columns";
import { PieceField } from "./layout";
import {
  copyList,
  costOf,
  curvatureOf,
  Figure,
  ROW_BYTES,
  reachedAt,
  rowOf,
  SHAPE_BYTES,
  setPiece,
  spiralOf,
  splice,
  startOf,
} from "./pieces";
import { hasChords } from "./points";
import { solve } from "./solve";
import * as T from "./tuning";
import { exitIn, lead, nodes, nodesIn, ownError, roomOf, unseenTightening } from "./window";

export const BEST = memory.data(SHAPE_BYTES, 16) + ROW_BYTES;
const BASE = memory.data(SHAPE_BYTES, 16) + ROW_BYTES;
const RIVAL = memory.data(SHAPE_BYTES, 16) + ROW_BYTES;
/** The cost, greatest curvature and its variance of each shape that was tried. */
const MOST_TRIED = 40;
const TRIED = memory.data(8 * 3 * MOST_TRIED, 16);
let tried = 0;
/** The best shape's own error. */
let mendable: f64 = 0;

/** One arc that turns as far as the curve does, with the same middle and spread. */
function asOneArc(shape: usize): usize {
  const exit = exitIn(shape);
  const origin = startOf(shape, lead);
  let angle: f64 = 0;
  let moment: f64 = 0;
  let square: f64 = 0;
  for (let j = lead; j < exit; j++) {
    const length = startOf(shape, j + 1) - startOf(shape, j);
    const turn = abs(curvatureOf(shape, j)) * length;
    const middle = startOf(shape, j) + length / 2 - origin;
    angle += turn;
    moment += turn * middle;
    square += turn * (middle * middle + (length * length) / 12);
  }
  const middle = moment / angle;
  const half = sqrt(3 * max(0, square / angle - middle * middle));
  setPiece(shape, exit, min(startOf(shape, exit), origin + middle + half), 0, 0);
  setPiece(shape, lead, origin + max(0, middle - half), 0, curvatureOf(shape, lead));
  splice(shape, lead + 1, exit - lead - 1, 0);
  return shape;
}

/** A spiral takes its room from the arc where the line has none. */
function addSpiral(shape: usize, join: i32, lineRoom: f64, arcRoom: f64, inward: f64): void {
  const spiral = T.SPIRAL_SHARE * arcRoom;
  const start = startOf(shape, join) + inward * max(spiral / 16, spiral / 2 - 0.9 * lineRoom);
  setPiece(shape, join, start, spiral, curvatureOf(shape, join));
}

function withSpirals(shape: usize): usize {
  const exit = exitIn(shape);
  const lastRoom = roomOf(shape, exit - 1);
  addSpiral(shape, lead, roomOf(shape, lead - 1), roomOf(shape, lead), 1);
  addSpiral(shape, exit, roomOf(shape, exit), lastRoom, -1);
  return shape;
}

function withSplit(shape: usize, j: i32): usize {
  const start = reachedAt(shape, j) + roomOf(shape, j) / 2;
  splice(shape, j + 1, 0, 1);
  setPiece(shape, j + 1, start, 0, curvatureOf(shape, j));
  return shape;
}

/** The single arc as two in the usual ratio, of which the tighter is the shorter. */
function asCompound(shape: usize, isTightFirst: bool): usize {
  const curvature = curvatureOf(shape, lead);
  const split = startOf(shape, lead) + (isTightFirst ? 0.35 : 0.65) * roomOf(shape, lead);
  const tight = curvature / (0.35 + 0.65 / T.USUAL_RATIO);
  splice(shape, lead + 1, 0, 1);
  setPiece(shape, lead, startOf(shape, lead), 0, isTightFirst ? tight : tight / T.USUAL_RATIO);
  setPiece(shape, lead + 1, split, 0, isTightFirst ? tight / T.USUAL_RATIO : tight);
  return shape;
}

/** Whether a line is long enough, beside the arcs that it parts, for a road to have been built so. */
function isFairLine(shape: usize, line: i32): bool {
  return roomOf(shape, line) > T.FAIR_LINE * min(roomOf(shape, line - 1), roomOf(shape, line + 1));
}

function priceOf(shape: usize): f64 {
  let price: f64 = 0;
  for (let j = lead; j < exitIn(shape); j++) {
    const curvature = curvatureOf(shape, j);
    const before = curvatureOf(shape, j - 1);
    if (curvature === 0) continue;
    if (before === 0) price += j > lead && isFairLine(shape, j - 1) ? T.BROKEN_PRICE : T.CURVE_PRICE;
    else {
      price += curvatureOf(shape, j - 2) === 0 ? T.COMPOUND_PRICE : T.CURVE_PRICE;
      price += T.RATIO_PRICE * max(0, Math.log(max(curvature / before, before / curvature) / T.GREAT_RATIO));
    }
  }
  return price;
}

/** Fits the pieces, and returns their cost with the price of their shape. Over `ceiling` it need not be exact. */
export function priced(shape: usize, movesSpirals: bool, ceiling: f64): f64 {
  solve(shape, movesSpirals, ceiling - priceOf(shape));
  put(shape, Figure.Cost, costOf(shape) + priceOf(shape));
  return costOf(shape);
}

function freedomOf(shape: usize): f64 {
  return max(1, nodes - at(shape, Figure.Unknowns));
}

function couldGain(gain: f64): bool {
  return mendable > (hasChords ? 1 : T.RECORDED_GAIN) * gain;
}

/** Whether no shape with more arcs could be worth its price. */
function isExplained(): bool {
  const freedom = freedomOf(BEST);
  return !couldGain(T.SPLIT_GAIN) || at(BEST, Figure.Error) < freedom + 2 * sqrt(2 * freedom) + T.COMPOUND_PRICE / 2;
}

function tightestOf(shape: usize): i32 {
  let tightest = lead;
  for (let j = lead + 1; j < exitIn(shape); j++)
    if (abs(curvatureOf(shape, j)) > abs(curvatureOf(shape, tightest))) tightest = j;
  return tightest;
}

function attempt(shape: usize): void {
  const cost = priced(
    shape,
    spiralOf(shape, lead) > 0,
    tried > 0 ? costOf(BEST) + T.DEVIATIONS * T.DEVIATIONS : Infinity,
  );
  if (tried === 0 || cost < costOf(BEST)) {
    copyList(BEST, shape);
    mendable = ownError(BEST);
  }
  if (tried === MOST_TRIED) return;
  put(TRIED, 3 * tried, cost);
  put(TRIED, 3 * tried + 1, abs(curvatureOf(shape, tightestOf(shape))));
  put(TRIED, 3 * tried++ + 2, abs(at(rowOf(shape, tightestOf(shape)), PieceField.Variance)));
}

/** Gives the best shape's arcs the range of curvature that it and its rivals allow. */
function describeBest(): void {
  const excess = max(1, at(BEST, Figure.Error) / (freedomOf(BEST) + sqrt(2 * freedomOf(BEST))));
  const own = abs(curvatureOf(BEST, tightestOf(BEST)));
  let least = own / (1 + T.LEAST_DOUBT);
  let most = own * max(1 + T.LEAST_DOUBT, nodesIn(BEST) <= T.FEW_NODES ? unseenTightening(BEST) : 1);
  for (let i = 0; i < tried; i++) {
    const allowance = T.DEVIATIONS * T.DEVIATIONS * excess - (at(TRIED, 3 * i) - costOf(BEST));
    const curvature = at(TRIED, 3 * i + 1);
    if (!(allowance > 0) || curvature <= T.FLAT) continue;
    const factor = Math.exp(min(3, sqrt(allowance * at(TRIED, 3 * i + 2)) / curvature));
    least = min(least, curvature / factor);
    most = max(most, curvature * factor);
  }
  for (let j = lead; j < exitIn(BEST); j++) {
    put(rowOf(BEST, j), PieceField.Least, least / own);
    put(rowOf(BEST, j), PieceField.Most, most / own);
    put(rowOf(BEST, j), PieceField.IsExplained, f64(isExplained()));
  }
}

/** Leaves the cheapest shape of the window's curve in `BEST`. */
export function findBestShape(given: usize): void {
  tried = 0;
  attempt(asOneArc(copyList(BASE, given)));
  // Most curves of a map have too few nodes, or fit too well, for another shape to win.
  const hasSpirals = couldGain(T.SPIRAL_GAIN) || nodesIn(BASE) > T.FEW_NODES;
  const hasCompounds = couldGain(T.COMPOUND_GAIN);
  if (hasSpirals) attempt(withSpirals(copyList(RIVAL, BASE)));
  if (hasCompounds) {
    // Spirals lean towards the flatter end.
    const lean = hasSpirals ? spiralOf(RIVAL, lead + 1) - spiralOf(RIVAL, lead) : 0;
    const doubt = T.LEAN * (startOf(BASE, lead + 1) - startOf(BASE, lead));
    if (lean > -doubt) attempt(asCompound(copyList(RIVAL, BASE), true));
    if (lean < doubt) attempt(asCompound(copyList(RIVAL, BASE), false));
  }
  if (!isExplained() && exitIn(given) - lead <= T.MOST_ARCS) attempt(copyList(RIVAL, given));
  for (let before: f64 = Infinity; costOf(BEST) < before && !isExplained(); ) {
    before = costOf(copyList(BASE, BEST));
    const arcs = exitIn(BASE) - lead;
    if (arcs > 1 && spiralOf(BASE, lead) === 0) attempt(withSpirals(copyList(RIVAL, BASE)));
    for (let j = 0; j < arcs && arcs < T.MOST_ARCS; j++) attempt(withSplit(copyList(RIVAL, BASE), lead + j));
  }
  describeBest();
}
