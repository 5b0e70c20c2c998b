// Normal equations, with the right-hand side as their last row and column.
import { at, pairAt, put, putPair, skip } from "../columns";
import { both, mul, sub } from "../lanes";

export const MOST_UNKNOWNS = 60;
const MATRIX = memory.data(8 * MOST_UNKNOWNS * MOST_UNKNOWNS, 16);

export function matrixRow(i: i32): usize {
  return skip(MATRIX, i * MOST_UNKNOWNS);
}

export function cell(i: i32, j: i32): f64 {
  return at(matrixRow(i), j);
}

export function setCell(i: i32, j: i32, value: f64): void {
  put(matrixRow(i), j, value);
}

export function clearMatrix(last: i32): void {
  for (let i = 0; i <= last; i++) for (let j = 0; j <= last; j += 2) putPair(matrixRow(i), j, both(0));
}

/** Gauss-Jordan elimination of one unknown, which leaves its solution and covariances in its row. Twice undoes it. */
export function sweep(pivot: i32, last: i32): void {
  const row = matrixRow(pivot);
  const inverse = 1 / at(row, pivot);
  for (let j = 0; j <= last; j += 2) putPair(row, j, mul(pairAt(row, j), both(inverse)));
  for (let i = 0; i <= last; i++) {
    if (i === pivot) continue;
    const other = matrixRow(i);
    const factor = at(other, pivot);
    for (let j = 0; j <= last; j += 2) putPair(other, j, sub(pairAt(other, j), mul(both(factor), pairAt(row, j))));
    put(other, pivot, -factor * inverse);
  }
  put(row, pivot, inverse);
}
