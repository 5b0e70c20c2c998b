// What is known of each corner in a block while it goes through the phases of its measurement.
import { Arc } from "./arc";
import { skip } from "./columns";

export const BLOCK_CORNERS = 32;

/** Pointers, but for `Last`. */
export enum Corner {
  X,
  Y,
  Z,
  /** The path's length at each point. */
  Along,
  /** The index of its last point. */
  Last,
  /** Its single circle. */
  Whole,
  /** Room for two pairs of arcs; the pair of the best split so far, or 0; and the one on trial, or 0. */
  Pairs,
  Best,
  Trial,
  Count,
}

const CORNERS = memory.data(BLOCK_CORNERS * Corner.Count * 4, 16);
const WHOLES = memory.data(BLOCK_CORNERS * Arc.Size * 8, 16);
const PAIRS = memory.data(BLOCK_CORNERS * 4 * Arc.Size * 8, 16);

export function cornerAt(place: i32): usize {
  return CORNERS + place * Corner.Count * 4;
}

export function wholeAt(place: i32): usize {
  return skip(WHOLES, place * Arc.Size);
}

export function get(corner: usize, name: Corner): usize {
  return load<usize>(corner + 4 * name);
}

export function set(corner: usize, name: Corner, value: usize): void {
  store<usize>(corner + 4 * name, value);
}

export function lastOf(corner: usize): i32 {
  return get(corner, Corner.Last) as i32;
}

export function beginCorner(place: i32, x: usize, y: usize, z: usize, along: usize, points: i32): void {
  const corner = cornerAt(place);
  set(corner, Corner.X, x);
  set(corner, Corner.Y, y);
  set(corner, Corner.Z, z);
  set(corner, Corner.Along, along);
  set(corner, Corner.Last, points - 1);
  set(corner, Corner.Whole, wholeAt(place));
  set(corner, Corner.Pairs, skip(PAIRS, place * 4 * Arc.Size));
  set(corner, Corner.Best, 0);
}
