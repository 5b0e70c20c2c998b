// From the pieces that were found on the unrolled line to the elements that are fitted to the points themselves.
import { ELEMENT_BYTES } from "../chain/elements";
import { ElementField, Kind } from "../chain/layout";
import { at, put, skip } from "../columns";
import { PieceField } from "./layout";
import {
  angleOf,
  approachedAt,
  countOf,
  curvatureOf,
  exitOf,
  Figure,
  ROW_BYTES,
  reachedAt,
  rowOf,
  setPiece,
  spiralOf,
  startOf,
} from "./pieces";
import { noise, numberOf, pointAt, pointCount, sOf } from "./points";
import * as T from "./tuning";

let rows: usize = 0;
export let planned = 0;

/** Its `X` is the place along the unrolled line at which the element starts. */
export function planOf(element: i32): usize {
  return skip(rows, element * ElementField.Count);
}

function isPlannedLine(element: i32): bool {
  return at(planOf(element), ElementField.Kind) === Kind.Line;
}

export function plannedStart(element: i32): f64 {
  return element < planned ? at(planOf(element), ElementField.X) : sOf(pointCount - 1);
}

/** The first line from `element` on, or else the last element. */
export function lineAfter(element: i32): i32 {
  while (element < planned - 1 && !isPlannedLine(element)) element++;
  return min(element, planned - 1);
}

function markMiddle(row: usize, s: f64): void {
  put(row, ElementField.MiddlePoint, numberOf(max(1, min(pointCount - 1, pointAt(s)))));
}

function plan(kind: Kind, from: f64, to: f64, startCurvature: f64, endCurvature: f64): usize {
  const isMoreLine = kind === Kind.Line && planned > 0 && isPlannedLine(planned - 1);
  const row = planOf(isMoreLine ? planned - 1 : planned++);
  if (!isMoreLine) {
    memory.fill(row, 0, ELEMENT_BYTES);
    put(row, ElementField.X, from);
  }
  put(row, ElementField.Kind, kind);
  put(row, ElementField.Length, (to - at(row, ElementField.X)) / noise);
  put(row, ElementField.StartCurvature, startCurvature * noise);
  put(row, ElementField.EndCurvature, endCurvature * noise);
  if (kind === Kind.Arc) markMiddle(row, (from + to) / 2);
  return row;
}

/** The unrolled fit has weighed what is expected of a road, so the true one need only stay near it. */
function aimAtGuess(row: usize, piece: usize, curveLength: f64): void {
  const curvature = at(row, ElementField.EndCurvature);
  put(row, ElementField.LengthAim, at(row, ElementField.Length));
  put(row, ElementField.LengthPull, noise / (T.LENGTH_DOUBT * curveLength));
  put(row, ElementField.Least, at(piece, PieceField.Least));
  put(row, ElementField.Most, at(piece, PieceField.Most));
  if (at(row, ElementField.Kind) !== Kind.Arc) return;
  put(row, ElementField.CurvatureAim, curvature);
  put(row, ElementField.CurvaturePull, 1 / (T.CURVATURE_DOUBT * abs(curvature)));
}

/** An end line is the arc's own if it has no point but the end, and the arc would turn by under two degrees along it. */
function isUnseen(chain: usize, join: i32, arc: i32, length: f64, step: f64): bool {
  return spiralOf(chain, join) === 0 && length < step && abs(curvatureOf(chain, arc)) * length < 0.035;
}

function bendOf(chain: usize, j: i32): f64 {
  return abs(curvatureOf(chain, j)) > 1000 * T.FLAT ? curvatureOf(chain, j) : 0;
}

/** A slighter curve is what the fit has left over at the end of a real one. */
function flattenSlight(chain: usize): void {
  for (let entry = 1; entry < countOf(chain); ) {
    const exit = exitOf(chain, entry);
    const angle = angleOf(chain, entry, exit);
    for (let j = entry; j < exit && abs(angle) < T.SLIGHTEST; j++) setPiece(chain, j, startOf(chain, j), 0, T.FLAT);
    entry = exit + 1;
  }
}

/** Two like curves with next to no line between them are one, whatever the ratio of their radii. */
function joinTouching(chain: usize): void {
  let kept = 1;
  for (let j = 1, count = countOf(chain), arcs = 0; j < count; j++) {
    const isLine = curvatureOf(chain, j) === 0;
    if (isLine && j + 1 < count && curvatureOf(chain, kept - 1) * curvatureOf(chain, j + 1) > 0) {
      const shorter = min(startOf(chain, j) - startOf(chain, kept - 1), startOf(chain, j + 2) - startOf(chain, j + 1));
      const isTouching = reachedAt(chain, j + 1) - approachedAt(chain, j) < T.TOUCHING * shorter;
      if (isTouching && arcs + exitOf(chain, j + 1) - (j + 1) <= T.MOST_ARCS) {
        setPiece(chain, j + 1, (startOf(chain, j) + startOf(chain, j + 1)) / 2, 0, curvatureOf(chain, j + 1));
        continue;
      }
    }
    arcs = isLine ? 0 : arcs + 1;
    memory.copy(rowOf(chain, kept++), rowOf(chain, j), ROW_BYTES);
  }
  put(chain, Figure.Count, kept);
}

/** `out` has room for two rows a piece. */
export function planElements(chain: usize, out: usize): void {
  rows = out;
  planned = 0;
  joinTouching(chain);
  flattenSlight(chain);
  const end = sOf(pointCount - 1);
  const last = countOf(chain) - 1;
  const first = i32(last > 0 && isUnseen(chain, 1, 1, startOf(chain, 1), sOf(1)));
  const final =
    last - i32(last > 0 && isUnseen(chain, last, last - 1, end - startOf(chain, last), end - sOf(pointCount - 2)));
  let reached: f64 = 0;
  let curveLength: f64 = 0;
  let angle: f64 = 0;
  for (let j = first; j <= final; j++) {
    const curvature = bendOf(chain, j);
    const before = j > first ? bendOf(chain, j - 1) : curvature;
    if (j > 0 && curvatureOf(chain, j - 1) === 0) curveLength = startOf(chain, exitOf(chain, j)) - startOf(chain, j);
    const from = j > first ? min(end, max(reached, reachedAt(chain, j))) : 0;
    if (before !== curvature && from - reached > T.SHORTEST) {
      aimAtGuess(
        plan(Kind.Transition, reached, from, before, curvature),
        rowOf(chain, curvature !== 0 ? j : j - 1),
        curveLength,
      );
      reached = from;
    }
    const to = j < final ? min(end, max(from, approachedAt(chain, j + 1))) : end;
    const row = plan(curvature !== 0 ? Kind.Arc : Kind.Line, reached, to, curvature, curvature);
    if (curvature !== 0) aimAtGuess(row, rowOf(chain, j), curveLength);
    // The line after a sharp curve is marked early, so that its points are not taken for the curve's.
    else if (angle > T.SHARP && to - reached > curveLength / 2) markMiddle(row, reached + curveLength / 4);
    angle = curvature !== 0 ? angle + abs(curvature) * (to - reached) : 0;
    reached = to;
  }
}
