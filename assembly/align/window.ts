// The points and pieces around one curve, which are fitted together.
import { at, put, skip } from "../columns";
import { PointField } from "./layout";
import {
  angleOf,
  approachedAt,
  countOf,
  curvatureOf,
  entryOf,
  exitOf,
  Figure,
  ROW_BYTES,
  reachedAt,
  rowOf,
  spiralOf,
  startOf,
} from "./pieces";
import { hasChords, noise, pointAt, pointCount, pointOf, sOf } from "./points";
import * as T from "./tuning";

/** The window's pieces in the chain, and how many of them come before and after the curve's arcs. */
export let first = 0;
export let last = 0;
export let lead = 0;
export let trail = 0;
/** Its ends, its first point, its numbers of points and of nodes, and their harmonic mean step. */
export let from: f64 = 0;
export let to: f64 = 0;
let low = 0;
export let size = 0;
export let nodes: f64 = 0;
export let spacing: f64 = 0;
/** Columns of its points: s, y less the window's chord, and weight over noise. An odd one out is paired with no weight. */
export let places: usize = 0;
export let heights: usize = 0;
export let weights: usize = 0;

/** Whether the curves after the window have been shaped, and are more than a guess. */
let isShapedAhead: bool = false;

export function trustAhead(isShaped: bool): void {
  isShapedAhead = isShaped;
}

/** `room` holds three columns of one more than the line's points. */
export function keepWindowsIn(room: usize): void {
  places = room;
  heights = skip(places, pointCount + 1);
  weights = skip(heights, pointCount + 1);
}

function endOf(chain: usize, j: i32): f64 {
  return j + 1 < countOf(chain) ? approachedAt(chain, j + 1) : sOf(pointCount - 1);
}

function isShort(chain: usize, j: i32): bool {
  return pointAt(endOf(chain, j)) - pointAt(reachedAt(chain, j)) < (hasChords ? T.LONG_CHORD : T.LONG_LINE);
}

/** The far end of a line is in doubt, unless it is the end of the road. */
function marginOf(chain: usize, j: i32): f64 {
  return j === 0 || j === countOf(chain) - 1 ? 0 : 0.15 * (endOf(chain, j) - reachedAt(chain, j));
}

/** What a unit change of curvature adds to y, this far past the middle of its spiral. */
function riseAt(past: f64, spiral: f64): f64 {
  const within = max(0, min(spiral, past + spiral / 2));
  const beyond = max(0, past - spiral / 2);
  return (within * within * within) / (6 * max(spiral, 1e-300)) + (beyond * (spiral + beyond)) / 2;
}

/** How far the pieces outside the window take y from the window's outer lines. */
function outerRise(chain: usize, s: f64): f64 {
  let rise: f64 = 0;
  for (let j = first; j > 0 && s < reachedAt(chain, j); j--)
    rise += (curvatureOf(chain, j - 1) - curvatureOf(chain, j)) * riseAt(startOf(chain, j) - s, spiralOf(chain, j));
  for (let j = last + 1; j < countOf(chain) && s > approachedAt(chain, j); j++)
    rise += (curvatureOf(chain, j) - curvatureOf(chain, j - 1)) * riseAt(s - startOf(chain, j), spiralOf(chain, j));
  return rise;
}

function loadPoints(chain: usize, earliest: i32, latest: i32): void {
  low = max(0, min(pointCount - 3, earliest));
  size = max(3, min(pointCount, latest + 1) - low);
  const y = pointOf(low, PointField.Y);
  const slope = (pointOf(low + size - 1, PointField.Y) - y) / (sOf(low + size - 1) - sOf(low));
  let density: f64 = 0;
  nodes = 0;
  for (let i = 0; i < size; i++) {
    const weight = pointOf(low + i, PointField.Weight);
    put(places, i, sOf(low + i));
    const s = sOf(low + i);
    const outer = s < from || s > to ? outerRise(chain, s) : 0;
    put(heights, i, pointOf(low + i, PointField.Y) - y - slope * (s - sOf(low)) - outer);
    put(weights, i, weight / noise);
    nodes += f64(weight === 1);
    if (i > 0) density += 1 / (sOf(low + i) - sOf(low + i - 1));
  }
  put(places, size, to);
  put(heights, size, 0);
  put(weights, size, 0);
  spacing = f64(size - 1) / density;
}

/**
 * Looks at the arcs from `entry` up to the line `exit`, and at the next curve if that line is short. The same goes for
 * the last curve, though a map's nodes are too coarse to gain by that unless the window `isWide`. Copies them to `shape`.
 */
export function openWindow(chain: usize, entry: i32, exit: i32, isWide: bool, shape: usize): void {
  first = (isWide || !hasChords) && entry > 1 && isShort(chain, entry - 1) ? entryOf(chain, entry - 1) - 1 : entry - 1;
  last = exit + 1 < countOf(chain) && isShort(chain, exit) ? exitOf(chain, exit + 1) : exit;
  lead = entry - first;
  trail = last + 1 - exit;
  const earliest = max(0, pointAt(endOf(chain, first)) - (lead > 1 ? T.FAR_CONTEXT : T.CONTEXT));
  const latest = min(pointCount - 1, pointAt(reachedAt(chain, last)) + (trail > 1 ? T.FAR_CONTEXT : T.CONTEXT));
  from = max(reachedAt(chain, first) + marginOf(chain, first), sOf(earliest));
  to = min(endOf(chain, last) - marginOf(chain, last), sOf(latest));
  // An outer line without points would leave the curve beside it free to turn by any angle. So it is seen with some
  // of the curve beyond, which is held as it is.
  loadPoints(
    chain,
    min(pointAt(from - 1e-3), pointAt(endOf(chain, first)) - T.FAR_CONTEXT),
    max(pointAt(to + 1e-3), pointAt(reachedAt(chain, last)) + (isShapedAhead ? T.FAR_CONTEXT : 0)) - 1,
  );
  put(shape, Figure.Count, last + 1 - first);
  memory.copy(shape, rowOf(chain, first), (last + 1 - first) * ROW_BYTES);
}

/** The line that ends the window's own curve. */
export function exitIn(shape: usize): i32 {
  return countOf(shape) - trail;
}

/** The length of a piece between its spirals, within the window. */
export function roomOf(shape: usize, j: i32): f64 {
  return (j + 1 < countOf(shape) ? approachedAt(shape, j + 1) : to) - (j > 0 ? reachedAt(shape, j) : from);
}

/** The part of a fit's error that another shape could mend: that of the curve's points, and one on either side. */
export function ownError(shape: usize): f64 {
  const end = min(size, pointAt(reachedAt(shape, exitIn(shape))) - low + 1);
  let error: f64 = 0;
  for (let i = max(0, pointAt(approachedAt(shape, lead)) - low - 1); i < end; i++) {
    const s = at(places, i);
    let miss = at(heights, i) - at(shape, Figure.Offset) - at(shape, Figure.Heading) * (s - from);
    for (let j = 1; j < countOf(shape) && s > approachedAt(shape, j); j++)
      miss -= (curvatureOf(shape, j) - curvatureOf(shape, j - 1)) * riseAt(s - startOf(shape, j), spiralOf(shape, j));
    error += miss * miss * at(weights, i) * at(weights, i);
  }
  return error;
}

/** How many nodes lie in the window's curve. */
export function nodesIn(shape: usize): i32 {
  let inside = 0;
  for (let i = low; i < low + size && sOf(i) < startOf(shape, exitIn(shape)); i++)
    inside += i32(sOf(i) >= startOf(shape, lead) && pointOf(i, PointField.Weight) === 1);
  return inside;
}

/**
 * How many times tighter a curve with few nodes could be without their showing it. The fit's own variance cannot say,
 * as only what is expected of roads keeps such a curve long.
 */
export function unseenTightening(shape: usize): f64 {
  const half = (startOf(shape, exitIn(shape)) - startOf(shape, lead)) / 2;
  const middle = startOf(shape, lead) + half;
  const begin = max(low, pointAt(middle - half));
  const end = min(low + size, pointAt(middle + half));
  const angle = angleOf(shape, lead, exitIn(shape));
  const most = max(1, (2 * half) / T.SHORTEST_CURVE);
  let factor: f64 = 1;
  for (; factor < most; factor *= 1.5) {
    const shorter = half / (1.5 * factor);
    let evidence: f64 = 0;
    for (let i = begin; i < end; i++) {
      const off = abs(sOf(i) - middle);
      const apart = (angle / 4) * (((half - off) * (half - off)) / half - max(0, shorter - off) ** 2 / shorter);
      evidence += (apart * at(weights, i - low)) ** 2;
    }
    if (T.SHOWN * evidence > T.DEVIATIONS * T.DEVIATIONS) break;
  }
  return min(most, factor);
}
