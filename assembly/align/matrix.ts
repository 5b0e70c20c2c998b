// The normal equations of a window. The unknowns are its offset, its heading, each arc's curvature, the start of each
// piece but the first, and the curve's two spirals if they may change. The points' y comes last.
import { cell, clearMatrix, MOST_UNKNOWNS, matrixRow, setCell } from "../chain/matrix";
import { pairAt, putPair, skip, sumLanes } from "../columns";
import { add, both, mul, sub } from "../lanes";
import { countOf, curvatureOf, spiralOf, startOf } from "./pieces";
import { exitIn, from, heights, lead, places, size, weights } from "./window";

/** Points pass through the columns this many at a time, so that they stay in cache. */
const BLOCK = 64;
const COLUMNS = memory.data(8 * BLOCK * (MOST_UNKNOWNS + 2), 16);
/** Takes what no unknown needs. */
const SPARE = MOST_UNKNOWNS + 1;

function columnOf(unknown: i32): usize {
  return skip(COLUMNS, unknown * BLOCK);
}

/**
 * What a unit change of curvature at piece `j` adds to y, which counts for its arc and against the one before, with
 * the derivatives by the piece's start and by its spiral.
 */
function fillJoin(shape: usize, j: i32, offset: i32, count: i32, arc: i32, before: i32, start: i32, own: i32): void {
  const spiral = both(spiralOf(shape, j));
  const perSpiral = both(spiralOf(shape, j) > 0 ? 1 / spiralOf(shape, j) : 0);
  const origin = both(startOf(shape, j) - spiralOf(shape, j) / 2);
  for (let i = 0; i < count; i += 2) {
    const weight = pairAt(weights, offset + i);
    const past = f64x2.pmax(both(0), sub(pairAt(places, offset + i), origin));
    const within = f64x2.pmin(spiral, past);
    const beyond = sub(past, within);
    const share = mul(within, perSpiral);
    const turned = mul(within, share);
    const rise = mul(
      weight,
      add(mul(mul(within, turned), both(1.0 / 6)), mul(mul(beyond, add(spiral, beyond)), both(0.5))),
    );
    putPair(columnOf(before), i, sub(pairAt(columnOf(before), i), rise));
    putPair(columnOf(arc), i, rise);
    putPair(columnOf(start), i, mul(weight, sub(mul(turned, both(-0.5)), beyond)));
    putPair(columnOf(own), i, mul(mul(weight, turned), sub(both(0.25), mul(share, both(1.0 / 6)))));
  }
}

function fillColumns(shape: usize, linear: i32, last: i32, offset: i32, count: i32): void {
  for (let i = 0; i < count; i += 2) {
    const weight = pairAt(weights, offset + i);
    putPair(columnOf(0), i, weight);
    putPair(columnOf(1), i, mul(weight, sub(pairAt(places, offset + i), both(from))));
    putPair(columnOf(last), i, mul(weight, pairAt(heights, offset + i)));
  }
  const movesSpirals = last > linear + countOf(shape) - 1;
  for (let j = 1, arcs = 2, before = SPARE; j < countOf(shape); j++) {
    const arc = curvatureOf(shape, j) !== 0 ? arcs++ : SPARE;
    const own = !movesSpirals ? SPARE : j === lead ? last - 2 : j === exitIn(shape) ? last - 1 : SPARE;
    fillJoin(shape, j, offset, count, arc, before, linear + j - 1, own);
    before = arc;
  }
}

/** Adds the products of columns `i` and `i + 1` with `j` and `j + 1`: four sums for four loads. */
function addProducts(i: i32, j: i32, count: i32): void {
  let ac = both(0);
  let ad = ac;
  let bc = ac;
  let bd = ac;
  for (let left = columnOf(i), right = columnOf(j), end = skip(left, count); left < end; left += 16, right += 16) {
    const a = v128.load(left);
    const b = v128.load(left, 8 * BLOCK);
    const c = v128.load(right);
    const d = v128.load(right, 8 * BLOCK);
    ac = add(ac, mul(a, c));
    ad = add(ad, mul(a, d));
    bc = add(bc, mul(b, c));
    bd = add(bd, mul(b, d));
  }
  putPair(matrixRow(i), j, add(pairAt(matrixRow(i), j), f64x2(sumLanes(ac), sumLanes(ad))));
  putPair(matrixRow(i + 1), j, add(pairAt(matrixRow(i + 1), j), f64x2(sumLanes(bc), sumLanes(bd))));
}

/** `linear` unknowns come before the starts, and y is number `last`. */
export function fillMatrix(shape: usize, linear: i32, last: i32): void {
  clearMatrix(last);
  for (let offset = 0; offset < size; offset += BLOCK) {
    const count = min(BLOCK, size - offset);
    fillColumns(shape, linear, last, offset, count);
    for (let i = 0; i <= last; i += 2) for (let j = i; j <= last; j += 2) inline.always(addProducts(i, j, count));
  }
  for (let i = 0; i <= last; i++) {
    for (let j = 0; j < i; j++) setCell(i, j, cell(j, i));
    // An arc with no point in it still has a curvature.
    if (i < last) setCell(i, i, cell(i, i) * (1 + 1e-13) + f64(i > 1 && i < linear));
  }
}
