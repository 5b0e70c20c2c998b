// How each unknown would move the walker's place. A change to one element moves all that follows as a rigid body: a
// shift and a spin.
import { at, pairAt, put, putPair } from "../columns";
import { add, both, mul } from "../lanes";
import { get, lengthOf } from "./elements";
import { ElementField } from "./layout";
import { clearMatrix, MOST_UNKNOWNS, matrixRow } from "./matrix";
import { HELD, Start, unknownOf, unknowns } from "./unknowns";
import * as W from "./walker";

/** For each unknown, the shift at the present element's start, and the spin about that. */
const SHIFT_X = memory.data(8 * MOST_UNKNOWNS, 16);
const SHIFT_Y = memory.data(8 * MOST_UNKNOWNS, 16);
const SPIN = memory.data(8 * MOST_UNKNOWNS, 16);
export const ROW = memory.data(8 * MOST_UNKNOWNS, 16);
export const PULLS = memory.data(8 * MOST_UNKNOWNS, 16);

/** Only the first so many unknowns have any effect yet. */
let live = 0;

export function addTo(list: usize, unknown: i32, value: f64): void {
  put(list, unknown, at(list, unknown) + value);
}

/** Adds the effect of the present element's figures on something, given that of curvature added evenly and rising. */
export function addOwn(list: usize, even: f64, rising: f64): void {
  const length = lengthOf(W.element);
  const ramp = length > 0 ? rising / length : 0;
  addTo(list, unknownOf(W.element, ElementField.StartCurvature), even - ramp);
  addTo(list, unknownOf(W.element, ElementField.EndCurvature), ramp);
  addTo(list, unknownOf(W.element, ElementField.Length), -W.rate * ramp);
}

export function countLive(): void {
  for (let field = ElementField.Length; field <= ElementField.EndCurvature; field++) {
    const unknown = unknownOf(W.element, field);
    if (unknown !== HELD) live = max(live, unknown + 1);
  }
}

/** At the end of an element, makes the shifts and spins those of that place. */
export function passElement(): void {
  for (let i = 0; i < live; i += 2) {
    putPair(SHIFT_X, i, add(pairAt(SHIFT_X, i), mul(pairAt(SPIN, i), both(-W.y))));
    putPair(SHIFT_Y, i, add(pairAt(SHIFT_Y, i), mul(pairAt(SPIN, i), both(W.x))));
  }
  const square = (W.along * W.along) / 2;
  addOwn(SPIN, W.along, square);
  addOwn(SHIFT_X, W.sumY - W.along * W.y, W.momentY - square * W.y);
  addOwn(SHIFT_Y, W.along * W.x - W.sumX, square * W.x - W.momentX);
  const length = unknownOf(W.element, ElementField.Length);
  addTo(SPIN, length, get(W.element, ElementField.EndCurvature));
  addTo(SHIFT_X, length, W.tangentX);
  addTo(SHIFT_Y, length, W.tangentY);
}

export function fillRow(perShiftX: f64, perShiftY: f64, perSpin: f64): void {
  for (let i = 0; i < live; i += 2) {
    const shifted = add(mul(pairAt(SHIFT_X, i), both(perShiftX)), mul(pairAt(SHIFT_Y, i), both(perShiftY)));
    putPair(ROW, i, add(shifted, mul(pairAt(SPIN, i), both(perSpin))));
  }
}

/** Adds the row to the lower half of the matrix. */
export function addRow(weight: f64, pull: f64): void {
  for (let i = 0; i < live; i++) {
    const weighted = both(weight * at(ROW, i));
    const row = matrixRow(i);
    for (let j = 0; j <= i; j += 2) putPair(row, j, add(pairAt(row, j), mul(weighted, pairAt(ROW, j))));
  }
  for (let i = 0; i < live; i += 2) putPair(PULLS, i, add(pairAt(PULLS, i), mul(both(pull), pairAt(ROW, i))));
}

/** Empties the matrix, and puts the walker at the start. */
export function beginRows(start: Start): void {
  clearMatrix(unknowns);
  for (let i = 0; i < unknowns; i += 2) {
    putPair(SHIFT_X, i, both(0));
    putPair(SHIFT_Y, i, both(0));
    putPair(SPIN, i, both(0));
    putPair(PULLS, i, both(0));
  }
  W.startWalk();
  live = start;
  if (start !== Start.Fixed) put(SPIN, 0, 1);
  if (start === Start.Free) {
    put(SHIFT_X, 1, -W.tangentY);
    put(SHIFT_Y, 1, W.tangentX);
  }
}

/** From here on, moving the start counts for nothing. */
export function forgetStart(start: Start): void {
  for (let i = 0; i < start; i++) {
    put(SHIFT_X, i, 0);
    put(SHIFT_Y, i, 0);
    put(SPIN, i, 0);
  }
}
