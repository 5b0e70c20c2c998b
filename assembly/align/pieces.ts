// A list of pieces is a pointer to rows of `PieceField`, with a few figures of the whole list just before them.
import { at, put, skip } from "../columns";
import { PieceField } from "./layout";

export enum Figure {
  Count = -1,
  /** Of a fit: its squared error in units of the noise, that with all prices, and its number of unknowns. */
  Error = -2,
  Cost = -3,
  Unknowns = -4,
  /** The fitted y and its slope where the window starts. */
  Offset = -5,
  Heading = -6,
}

/** The figures take less than a row. */
export const ROW_BYTES: i32 = 8 * PieceField.Count;
/** Four curves, and the lines around them. */
export const MOST_PIECES = 30;
export const SHAPE_BYTES: i32 = ROW_BYTES * (MOST_PIECES + 1);

export function rowOf(list: usize, j: i32): usize {
  return skip(list, j * PieceField.Count);
}

export function countOf(list: usize): i32 {
  return i32(at(list, Figure.Count));
}

export function costOf(list: usize): f64 {
  return at(list, Figure.Cost);
}

export function startOf(list: usize, j: i32): f64 {
  return at(rowOf(list, j), PieceField.Start);
}

export function spiralOf(list: usize, j: i32): f64 {
  return at(rowOf(list, j), PieceField.Spiral);
}

export function curvatureOf(list: usize, j: i32): f64 {
  return at(rowOf(list, j), PieceField.Curvature);
}

/** Where a piece's own curvature is reached, and where that of the one before is left. */
export function reachedAt(list: usize, j: i32): f64 {
  return startOf(list, j) + spiralOf(list, j) / 2;
}

export function approachedAt(list: usize, j: i32): f64 {
  return startOf(list, j) - spiralOf(list, j) / 2;
}

export function setPiece(list: usize, j: i32, start: f64, spiral: f64, curvature: f64): void {
  put(rowOf(list, j), PieceField.Start, start);
  put(rowOf(list, j), PieceField.Spiral, spiral);
  put(rowOf(list, j), PieceField.Curvature, curvature);
}

/** Puts room for `added` pieces in place of `removed`, from piece `j` on. */
export function splice(list: usize, j: i32, removed: i32, added: i32): void {
  memory.copy(rowOf(list, j + added), rowOf(list, j + removed), (countOf(list) - j - removed) * ROW_BYTES);
  put(list, Figure.Count, countOf(list) + added - removed);
}

export function append(list: usize, start: f64, curvature: f64): void {
  setPiece(list, countOf(list), start, 0, curvature);
  put(list, Figure.Count, countOf(list) + 1);
}

export function copyList(to: usize, from: usize): usize {
  memory.copy(to - ROW_BYTES, from - ROW_BYTES, (countOf(from) + 1) * ROW_BYTES);
  return to;
}

/** The line that ends the curve whose first arc is `entry`, and the reverse. */
export function exitOf(list: usize, entry: i32): i32 {
  while (curvatureOf(list, entry) !== 0) entry++;
  return entry;
}

export function entryOf(list: usize, exit: i32): i32 {
  while (curvatureOf(list, exit - 1) !== 0) exit--;
  return exit;
}

/** How far the pieces from `entry` up to `exit` turn. */
export function angleOf(list: usize, entry: i32, exit: i32): f64 {
  let angle: f64 = 0;
  for (let j = entry; j < exit; j++) angle += curvatureOf(list, j) * (startOf(list, j + 1) - startOf(list, j));
  return angle;
}
