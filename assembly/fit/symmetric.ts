import { at, put } from "../columns";

/** A symmetric 3×3 matrix, by its upper triangle. */
export enum Entry {
  AA,
  AB,
  AC,
  BB,
  BC,
  CC,
  Count,
}

/** Where `solve` leaves its three values. */
export const SOLUTION = memory.data(3 * 8, 16);

/** Solves (matrix + damping·I)·SOLUTION = (a, b, c) by elimination. False unless that matrix is positive definite. */
export function solve(matrix: usize, damping: f64, a: f64, b: f64, c: f64): bool {
  const perFirst = 1 / (at(matrix, Entry.AA) + damping);
  const ab = at(matrix, Entry.AB) * perFirst;
  const ac = at(matrix, Entry.AC) * perFirst;
  const perSecond = 1 / (at(matrix, Entry.BB) + damping - ab * at(matrix, Entry.AB));
  const coupling = at(matrix, Entry.BC) - ab * at(matrix, Entry.AC);
  const bc = coupling * perSecond;
  const third = at(matrix, Entry.CC) + damping - ac * at(matrix, Entry.AC) - bc * coupling;
  if (!(perFirst > 0 && perSecond > 0 && third > 0)) return false;

  const reducedB = b - ab * a;
  const last = (c - ac * a - bc * reducedB) / third;
  const middle = reducedB * perSecond - bc * last;
  put(SOLUTION, 0, a * perFirst - ab * middle - ac * last);
  put(SOLUTION, 1, middle);
  put(SOLUTION, 2, last);
  return true;
}

/** The dot product of `SOLUTION` and (a, b, c). */
export function solutionDot(a: f64, b: f64, c: f64): f64 {
  return at(SOLUTION, 0) * a + at(SOLUTION, 1) * b + at(SOLUTION, 2) * c;
}
