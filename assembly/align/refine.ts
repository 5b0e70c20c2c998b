// Walks along the chain, and gives each curve its best shape, removes it, cuts it in two or merges it with the last.
import { at, put } from "../columns";
import { firstChain } from "./first-chain";
import { PieceField } from "./layout";
import {
  angleOf,
  approachedAt,
  copyList,
  costOf,
  countOf,
  curvatureOf,
  entryOf,
  exitOf,
  Figure,
  MOST_PIECES,
  ROW_BYTES,
  reachedAt,
  rowOf,
  SHAPE_BYTES,
  setPiece,
  splice,
  startOf,
} from "./pieces";
import { guessNoise, noise, pointCount, sOf } from "./points";
import { BEST, findBestShape, priced } from "./shapes";
import * as T from "./tuning";
import { exitIn, first, keepWindowsIn, last, lead, openWindow, size, trustAhead } from "./window";

const GIVEN = memory.data(SHAPE_BYTES, 16) + ROW_BYTES;
const OTHER = memory.data(SHAPE_BYTES, 16) + ROW_BYTES;

/** Pieces far ahead wait at the top of the chain's room, from row `waiting` on, so that an edit moves only a few. */
let chain: usize = 0;
let waiting = 0;
let capacity = 0;

function bringUpTo(count: i32): void {
  const brought = max(0, min(count - countOf(chain), capacity - waiting));
  memory.copy(rowOf(chain, countOf(chain)), rowOf(chain, waiting), brought * ROW_BYTES);
  put(chain, Figure.Count, countOf(chain) + brought);
  waiting += brought;
}

/** Puts a fit in place of the window's pieces, unless it failed or the chain is full. */
function adopt(shape: usize): bool {
  if (!(costOf(shape) < Infinity) || countOf(chain) + countOf(shape) - (last + 1 - first) > waiting) return false;
  splice(chain, first, last + 1 - first, countOf(shape));
  memory.copy(rowOf(chain, first), shape, countOf(shape) * ROW_BYTES);
  return true;
}

/** The flattest arc that lies between two tighter ones, or 0. */
function dipOf(shape: usize): i32 {
  let dip = 0;
  for (let j = lead + 1; j < exitIn(shape) - 1; j++) {
    const curvature = abs(curvatureOf(shape, j));
    const isDip = curvature < min(abs(curvatureOf(shape, j - 1)), abs(curvatureOf(shape, j + 1)));
    if (isDip && (dip === 0 || curvature < abs(curvatureOf(shape, dip)))) dip = j;
  }
  return dip;
}

/** Whether a curve turns by so much more than noise could that it need not be tried without. */
function isClear(entry: i32, exit: i32): bool {
  const angle = angleOf(chain, entry, exit);
  const length = startOf(chain, exit) - startOf(chain, entry);
  const isLast = exit + 1 === countOf(chain);
  const before = startOf(chain, entry) - startOf(chain, entry - 1);
  const after = (isLast ? sOf(pointCount - 1) : startOf(chain, exit + 1)) - startOf(chain, exit);
  // A near neighbour to the same side could take over its turn.
  if (entry > 1 && curvatureOf(chain, entry - 2) * angle > 0 && before < T.NEAR * length) return false;
  if (!isLast && curvatureOf(chain, exit + 1) * angle > 0 && after < T.NEAR * length) return false;
  return abs(angle) * (length + min(before, after)) > T.CLEAR_TURN * noise;
}

/** Whether a curve that has been shaped is a single arc that explains its points. */
function isSettled(entry: i32): bool {
  return curvatureOf(chain, entry + 1) === 0 && at(rowOf(chain, entry), PieceField.IsExplained) > 0;
}

/** Returns false if the curve at `entry` is now another, which has yet to be shaped. */
function reshape(entry: i32, mayCut: bool): bool {
  const exit = exitOf(chain, entry);
  const isDoubted = !isClear(entry, exit);
  openWindow(chain, entry, exit, isDoubted, GIVEN);
  findBestShape(GIVEN);
  splice(GIVEN, lead, exit + 1 - entry, 0);
  if (isDoubted && priced(GIVEN, false, costOf(BEST)) <= costOf(BEST) && adopt(GIVEN)) return false;
  const dip = mayCut ? dipOf(BEST) : 0;
  if (dip > 0) {
    setPiece(copyList(OTHER, BEST), dip, startOf(BEST, dip), 0, 0);
    if (priced(OTHER, false, costOf(BEST)) < costOf(BEST) && adopt(OTHER)) return false;
  }
  adopt(BEST);
  return true;
}

/** Makes two curves of a compound one, if its points show a line between its arcs. */
function breakUp(entry: i32): bool {
  if (exitOf(chain, entry) !== entry + 2) return false;
  openWindow(chain, entry, entry + 2, false, GIVEN);
  const join = startOf(GIVEN, lead + 1);
  const half = T.BREAK * min(join - reachedAt(GIVEN, lead), approachedAt(GIVEN, lead + 2) - join);
  splice(copyList(OTHER, GIVEN), lead + 1, 0, 1);
  memory.copy(rowOf(OTHER, lead + 1), rowOf(GIVEN, lead), ROW_BYTES);
  setPiece(OTHER, lead + 1, join - half, 0, 0);
  setPiece(OTHER, lead + 2, join + half, 0, curvatureOf(GIVEN, lead + 1));
  const whole = priced(GIVEN, false, Infinity);
  return priced(OTHER, false, whole) < whole && adopt(OTHER);
}

/** Makes one curve of that at `entry` and the one before, if that is cheaper. */
function merge(entry: i32): bool {
  if (entry < 2 || curvatureOf(chain, entry - 2) * curvatureOf(chain, entry) < 0) return false;
  const start = entryOf(chain, entry - 1);
  const exit = exitOf(chain, entry);
  const gap = startOf(chain, entry) - startOf(chain, entry - 1);
  if (2 * gap > startOf(chain, exit) - startOf(chain, start)) return false;
  const flatter = min(abs(curvatureOf(chain, entry - 2)), abs(curvatureOf(chain, entry)));
  if (flatter * gap * gap > T.CLEAR_LINE * guessNoise) return false;
  openWindow(chain, start, exit, false, GIVEN);
  if (size > T.MOST_MERGED) return false;
  splice(copyList(OTHER, GIVEN), entry - 1 - first, 1, 0);
  setPiece(OTHER, entry - 1 - first, startOf(chain, entry) - gap / 2, 0, curvatureOf(chain, entry));
  setPiece(OTHER, lead, startOf(chain, start), 0, curvatureOf(chain, start));
  setPiece(OTHER, exitIn(OTHER), startOf(chain, exit), 0, 0);
  findBestShape(OTHER);
  return costOf(BEST) < priced(GIVEN, false, costOf(BEST)) && adopt(BEST);
}

function shapeAgain(entry: i32): void {
  openWindow(chain, entry, exitOf(chain, entry), true, GIVEN);
  findBestShape(GIVEN);
  adopt(BEST);
}

function walk(isFirst: bool): void {
  trustAhead(!isFirst);
  waiting = capacity - countOf(chain);
  memory.copy(rowOf(chain, waiting), chain, countOf(chain) * ROW_BYTES);
  put(chain, Figure.Count, 0);
  bringUpTo(MOST_PIECES);
  // Shaping adds arcs, and a cut makes curves of them, so cuts are rationed to be sure of an end.
  for (let entry = 1, cuts = capacity; entry < countOf(chain); bringUpTo(entry + MOST_PIECES)) {
    const isDue = isFirst || !isSettled(entry);
    if (isDue && !reshape(entry, cuts-- > 0)) continue;
    while (isDue && entry > 1) {
      const start = entryOf(chain, entry - 1);
      if (!merge(entry)) break;
      entry = start;
    }
    if (!isFirst && breakUp(entry)) {
      shapeAgain(entry);
      entry = exitOf(chain, entry) + 1;
      shapeAgain(entry);
    }
    entry = exitOf(chain, entry) + 1;
  }
}

/**
 * Turns the partition into joined pieces at the second of `rows` rows of `room`, and returns their number. `room` has
 * eight rows a part and some over, and `windows` is as `keepWindowsIn` asks.
 */
export function refine(room: usize, rows: i32, windows: usize): i32 {
  memory.fill(room, 0, rows * ROW_BYTES);
  chain = rowOf(room, 1);
  capacity = rows - 1;
  keepWindowsIn(windows);
  firstChain(chain, rowOf(chain, (2 * capacity) / 3));
  walk(true);
  // That saw each curve's next neighbour only as it was guessed.
  walk(false);
  return countOf(chain);
}
