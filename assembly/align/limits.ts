// Keeps a step from making any length negative: each piece's between its spirals, and each spiral's.

import { cell, MOST_UNKNOWNS, matrixRow } from "../chain/matrix";
import { at, pairAt, put, putPair } from "../columns";
import { both, mul, sub } from "../lanes";
import { countOf, spiralOf } from "./pieces";
import { exitIn, lead, roomOf } from "./window";

/** The change of each unknown. */
export const STEP = memory.data(8 * MOST_UNKNOWNS, 16);
const GAIN = memory.data(8 * MOST_UNKNOWNS, 16);

/** Limit `j` is piece j's length, and two more are the spirals'. */
function roomAt(shape: usize, j: i32): f64 {
  const count = countOf(shape);
  return j < count ? roomOf(shape, j) : spiralOf(shape, j === count ? lead : exitIn(shape));
}

/** How much limit `j` grows if the unknowns change by `changes`. */
function growth(shape: usize, j: i32, changes: usize, linear: i32, last: i32): f64 {
  const count = countOf(shape);
  if (j >= count) return at(changes, last - 2 + j - count);
  let sum = (j + 1 < count ? at(changes, linear + j) : 0) - (j > 0 ? at(changes, linear + j - 1) : 0);
  if (last === linear + count - 1) return sum;
  if (j === lead || j + 1 === lead) sum -= at(changes, last - 2) / 2;
  if (j === exitIn(shape) || j + 1 === exitIn(shape)) sum -= at(changes, last - 1) / 2;
  return sum;
}

/** Sets `STEP` to the best step of the swept matrix that takes no more than nine tenths of any limit's room. */
export function limitStep(shape: usize, linear: i32, last: i32): void {
  const limits = last - linear + 1;
  for (let i = linear; i < last; i++) put(STEP, i, cell(i, last));
  let isHeld = false;
  for (let turn = 0; turn < 2 * limits; turn++) {
    if (turn === limits && !isHeld) return;
    const j = turn < limits ? turn : turn - limits;
    const excess = -0.9 * inline.always(roomAt(shape, j)) - inline.always(growth(shape, j, STEP, linear, last));
    if (excess <= 1e-7) continue;
    isHeld = true;
    for (let i = linear; i < last; i++) put(GAIN, i, growth(shape, j, matrixRow(i), linear, last));
    const variance = growth(shape, j, GAIN, linear, last);
    if (variance <= 1e-12) continue;
    for (let i = linear; i < last; i++) {
      const gain = at(GAIN, i) / variance;
      put(STEP, i, at(STEP, i) + gain * excess);
      for (let k = linear; k < last; k += 2)
        putPair(matrixRow(i), k, sub(pairAt(matrixRow(i), k), mul(both(gain), pairAt(GAIN, k))));
    }
  }
  let share: f64 = 1;
  for (let j = 0; j < limits; j++) {
    const room = 0.95 * max(0, roomAt(shape, j)) + 1e-6;
    const taken = -growth(shape, j, STEP, linear, last);
    if (taken * share > room) share = room / taken;
  }
  for (let i = linear; i < last; i++) put(STEP, i, at(STEP, i) * share);
}
