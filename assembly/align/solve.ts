// Fits a few smoothly joined pieces to the window. Curvatures are solved exactly, and joins moved by Gauss-Newton steps.

import { cell, MOST_UNKNOWNS, matrixRow, setCell, sweep } from "../chain/matrix";
import { at, bothAt, pairAt, put, putPair } from "../columns";
import { mul } from "../lanes";
import { expectLengths, expectRatios } from "./expect";
import { PieceField } from "./layout";
import { limitStep, STEP } from "./limits";
import { fillMatrix } from "./matrix";
import {
  copyList,
  costOf,
  countOf,
  curvatureOf,
  Figure,
  MOST_PIECES,
  ROW_BYTES,
  rowOf,
  SHAPE_BYTES,
  startOf,
} from "./pieces";
import { hasChords } from "./points";
import * as T from "./tuning";
import { exitIn, lead } from "./window";

const GUESS = memory.data(SHAPE_BYTES, 16) + ROW_BYTES;
const TRIAL = memory.data(SHAPE_BYTES, 16) + ROW_BYTES;
/** How firmly each join keeps its place in one step. For a curvature, 1 if it was taken out. */
const STIFFNESS = memory.data(8 * MOST_UNKNOWNS, 16);
const SCALES = memory.data(8 * (MOST_UNKNOWNS + 2), 16);
/** How each linear unknown would follow each join. */
const RESPONSES = memory.data(8 * MOST_UNKNOWNS * MOST_PIECES, 16);
const GRADIENT = memory.data(8 * MOST_UNKNOWNS, 16);

/** The number of the first start among the unknowns, and that of y. */
let linear = 0;
let last = 0;
/** The length of the curve, if its spirals may change, or else 0. */
let length: f64 = 0;

/** The piece whose start or spiral is unknown `i`. */
function pieceOf(shape: usize, i: i32): i32 {
  return i - linear + 1 < countOf(shape) ? i - linear + 1 : i === last - 2 ? lead : exitIn(shape);
}

/** Solves for the curvatures. An arc may not change sides: it is taken out again, and left all but straight. */
function solveCurvatures(shape: usize): void {
  for (let i = 0; i < linear; i++) sweep(i, last);
  for (let j = 1, i = 1; j < countOf(shape); j++) {
    const curvature = curvatureOf(shape, j);
    if (curvature === 0) continue;
    i++;
    if (at(STIFFNESS, i) > 0 || cell(i, last) * curvature > 0) continue;
    sweep(i, last);
    put(STIFFNESS, i, 1);
    j = 0;
    i = 1;
  }
  for (let j = 1, i = 2; j < countOf(shape); j++) {
    const curvature = curvatureOf(shape, j);
    if (curvature === 0) continue;
    put(rowOf(shape, j), PieceField.Curvature, at(STIFFNESS, i) > 0 ? copysign<f64>(T.FLAT, curvature) : cell(i, last));
    i++;
  }
}

/** Finds the next step and the variances, and returns about what the step would gain. */
function nextStep(shape: usize): f64 {
  // The columns of the joins were those for a unit change of curvature.
  for (let i = 0; i <= last + 1; i++) put(SCALES, i, 1);
  for (let i = linear; i < last; i++) {
    const piece = pieceOf(shape, i);
    put(SCALES, i, curvatureOf(shape, piece) - curvatureOf(shape, piece - 1));
  }
  for (let i = 0; i <= last; i++) {
    const row = matrixRow(i);
    for (let j = 0; j <= last; j += 2) putPair(row, j, mul(pairAt(row, j), mul(bothAt(SCALES, i), pairAt(SCALES, j))));
  }
  for (let i = linear; i < last; i++) setCell(i, i, max(0, cell(i, i)) + at(STIFFNESS, i));
  expectLengths(shape, linear, last, length, true);
  for (let i = linear; i < last; i++) put(GRADIENT, i, cell(i, last));
  for (let i = 0; i < linear; i++)
    for (let j = linear; j < last; j += 2) putPair(RESPONSES, i * MOST_UNKNOWNS + j, pairAt(matrixRow(i), j));
  for (let i = linear; i < last; i++) sweep(i, last);
  for (let j = 1, i = 2; j < countOf(shape); j++) {
    if (curvatureOf(shape, j) === 0) continue;
    put(rowOf(shape, j), PieceField.Variance, at(STIFFNESS, i) > 0 ? 0 : cell(i, i));
    i++;
  }
  limitStep(shape, linear, last);
  let gain: f64 = 0;
  for (let i = linear; i < last; i++) gain += at(STEP, i) * at(GRADIENT, i);
  return gain;
}

function moveJoins(shape: usize): void {
  for (let i = linear; i < last; i++) {
    const row = rowOf(shape, pieceOf(shape, i));
    const field = i - linear + 1 < countOf(shape) ? PieceField.Start : PieceField.Spiral;
    put(row, field, at(row, field) + at(STEP, i));
  }
}

function responseOf(unknown: i32): f64 {
  let change: f64 = 0;
  for (let j = linear; j < last; j++) change -= at(RESPONSES, unknown * MOST_UNKNOWNS + j) * at(STEP, j);
  return change;
}

/** Takes a last, small step as foreseen, without a look at the points. That saves about 8% of a map's time. */
function finish(shape: usize, gain: f64): bool {
  copyList(TRIAL, shape);
  for (let j = 1, i = 2; j < countOf(shape); j++) {
    const curvature = curvatureOf(shape, j);
    if (curvature === 0) continue;
    const change = responseOf(i);
    if (at(STIFFNESS, i++) > 0 || !(abs(change) < T.FORESEEN_CHANGE * abs(curvature))) return false;
    put(rowOf(TRIAL, j), PieceField.Curvature, curvature + change);
  }
  moveJoins(TRIAL);
  put(TRIAL, Figure.Offset, at(shape, Figure.Offset) + responseOf(0));
  put(TRIAL, Figure.Heading, at(shape, Figure.Heading) + responseOf(1));
  put(TRIAL, Figure.Error, max(0, at(shape, Figure.Error) - gain));
  put(TRIAL, Figure.Cost, costOf(shape) - gain);
  copyList(shape, TRIAL);
  return true;
}

/** Fits `shape` in place, and sets its figures. It gives up once the cost cannot hope to get below `ceiling`. */
export function solve(shape: usize, movesSpirals: bool, ceiling: f64): void {
  const count = countOf(shape);
  linear = 2;
  for (let j = 1; j < count; j++) linear += i32(curvatureOf(shape, j) !== 0);
  last = linear + count - 1 + 2 * i32(movesSpirals);
  length = movesSpirals ? startOf(shape, exitIn(shape)) - startOf(shape, lead) : 0;
  for (let i = linear; i < last; i++) {
    const arc = pieceOf(shape, i) - i32(curvatureOf(shape, pieceOf(shape, i)) === 0);
    const trust = T.TRUST * (startOf(shape, arc + 1) - startOf(shape, arc));
    put(STIFFNESS, i, 1 / (trust * trust));
    put(STEP, i, 0);
  }
  copyList(GUESS, shape);
  put(shape, Figure.Error, Infinity);
  put(shape, Figure.Cost, Infinity);
  put(shape, Figure.Unknowns, last);
  for (let round = 0, misses = 0; round < T.MOST_STEPS && misses < 3; round++) {
    copyList(TRIAL, shape);
    for (let i = 0; i < linear; i++) put(STIFFNESS, i, 0);
    moveJoins(TRIAL);
    fillMatrix(TRIAL, linear, last);
    expectRatios(GUESS, last);
    solveCurvatures(TRIAL);
    const error = max(0, cell(last, last));
    const cost = error + expectLengths(TRIAL, linear, last, length, false);
    if (!(cost < costOf(shape))) {
      for (let i = linear; i < last; i++) put(STEP, i, 0.3 * at(STEP, i));
      misses++;
      continue;
    }
    copyList(shape, TRIAL);
    put(shape, Figure.Error, error);
    put(shape, Figure.Cost, cost);
    put(shape, Figure.Offset, cell(0, last));
    put(shape, Figure.Heading, cell(1, last));
    const gain = nextStep(shape);
    if (!(gain > T.SETTLED + 1e-3 * cost) || cost - T.HOPE * gain > ceiling) break;
    if (hasChords && gain < T.FORESEEN && finish(shape, gain)) break;
  }
}
