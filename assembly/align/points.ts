// A line as y(s), the sum of heading times length. A straight is linear in s, an arc quadratic and a spiral cubic.
import { NodeField, PARTS } from "../chain/layout";
import { setNode, useNodes } from "../chain/points";
import { at, put } from "../columns";
import { PointField } from "./layout";
import * as T from "./tuning";

let points: usize = 0;
export let pointCount = 0;
export let hasChords: bool = false;
/** The standard deviation of a node's y. */
export let noise: f64 = 0;
/** That of the first guess, which would cut the spirals of a fine survey into more steps than can be put together. */
export let guessNoise: f64 = 0;

export function pointOf(i: i32, field: PointField): f64 {
  return at(points, i * PointField.Count + field);
}

export function sOf(i: i32): f64 {
  return pointOf(i, PointField.S);
}

/** The first point at or after `s`. */
export function pointAt(s: f64): i32 {
  let low = 0;
  for (let high = pointCount; low < high; ) {
    const middle = (low + high) >> 1;
    if (sOf(middle) < s) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last point at or before `s`. */
export function pointBefore(s: f64): i32 {
  const i = min(pointCount - 1, pointAt(s));
  return i > 0 && sOf(i) > s ? i - 1 : i;
}

export function numberOf(i: i32): i32 {
  return i32(pointOf(i, PointField.Number));
}

function addPoint(s: f64, y: f64, number: i32, weight: f64): void {
  const row = PointField.Count * pointCount++;
  put(points, row + PointField.S, s);
  put(points, row + PointField.Y, y);
  put(points, row + PointField.Number, number);
  put(points, row + PointField.Weight, weight);
}

function curvatureAt(steps: usize, turns: usize, count: i32, node: i32): f64 {
  const i = max(1, min(count - 2, node));
  return (2 * at(turns, i)) / (at(steps, i - 1) + at(steps, i));
}

/** How far the road turns along a step: by the lesser curvature of its ends, if they agree. */
function bendOf(steps: usize, turns: usize, count: i32, i: i32): f64 {
  const a = curvatureAt(steps, turns, count, i);
  const b = curvatureAt(steps, turns, count, i + 1);
  return a * b <= 0 ? 0 : at(steps, i) * (abs(a) < abs(b) ? a : b);
}

/** The geometric mean of the road's bulges from its chords: long straights between like bends would swamp a plain one. */
function usualBulge(steps: usize, turns: usize, count: i32): f64 {
  let sum: f64 = 0;
  let bulges: f64 = 0;
  for (let i = 0; i < count - 1; i++) {
    const bulge = abs(bendOf(steps, turns, count, i) * at(steps, i)) / 8;
    if (bulge <= T.LEAST_BULGE) continue;
    sum += Math.log(bulge);
    bulges++;
  }
  return bulges > 0 ? Math.exp(sum / bulges) : 0;
}

function unrollWith(steps: usize, turns: usize, count: i32, bulge: f64, withChords: bool): void {
  hasChords = withChords;
  pointCount = 0;
  addPoint(0, 0, 0, 1);
  let heading: f64 = 0;
  for (let i = 0; i < count - 1; i++) {
    const from = pointCount - 1;
    const step = at(steps, i);
    const sampled = bendOf(steps, turns, count, i);
    // Sharp turns far apart are corners, not samples of one curve.
    const sharp = withChords ? T.SHARP_BULGE / (sampled * sampled * sampled * sampled) : Infinity;
    const most = min(1.5, (8 * min(sharp, T.MOST_BULGE * bulge)) / step);
    const bend = max(-most, min(most, (withChords ? T.BULGE_GAIN : 1) * sampled));
    const length = step * (1 + (bend * bend) / 24);
    if (i > 0) heading += at(turns, i);
    const isLong = step > 2 * min(at(steps, max(0, i - 1)), at(steps, min(count - 2, i + 1)));
    const turn = max(i > 0 ? abs(at(turns, i)) : 0, i < count - 2 ? abs(at(turns, i + 1)) : 0);
    // With only its middle to pass through, the fit could swing across a long chord between sharp turns.
    const parts = hasChords ? (isLong || (turn > T.SHARP && turn * step > T.SWING_DEVIATIONS * noise) ? 4 : 2) : 1;
    setNode(i, NodeField.Parts, parts);
    const weight = isLong ? T.LONG_WEIGHT : T.CHORD_WEIGHT;
    setNode(i, NodeField.Weight, weight);
    setNode(i, NodeField.Bulge, bend / 8);
    for (let part = 1; part <= parts; part++) {
      const share = f64(part) / f64(parts);
      const y = pointOf(from, PointField.Y) + share * length * (heading - ((1 - share) * bend) / 2);
      addPoint(sOf(from) + share * length, y, PARTS * i + (PARTS * part) / parts, part === parts ? 1 : weight);
    }
  }
}

/**
 * Unrolls three or more nodes into `out`, which has room for four points a node if they are drawn, and returns the
 * number of points.
 */
export function unroll(
  x: usize,
  y: usize,
  steps: usize,
  turns: usize,
  count: i32,
  isDrawn: bool,
  accuracy: f64,
  nodes: usize,
  out: usize,
): i32 {
  points = out;
  useNodes(nodes, count);
  for (let i = 0; i < count; i++) {
    setNode(i, NodeField.X, (at(x, i) - at(x, 0)) / accuracy);
    setNode(i, NodeField.Y, (at(y, i) - at(y, 0)) / accuracy);
    setNode(i, NodeField.Parts, 1);
  }
  const bulge = isDrawn ? usualBulge(steps, turns, count) : Infinity;
  noise = accuracy;
  // The road stays near a drawn chord, so points along it count too.
  unrollWith(steps, turns, count, bulge, isDrawn);
  guessNoise = max(noise, T.GUESS_NOISE * sqrt((T.GUESS_METRES * f64(count - 1)) / sOf(pointCount - 1)));
  return pointCount;
}

/** Makes the next first guess see slighter curves. Returns false if it was as fine as the points. */
export function guessFiner(): bool {
  if (guessNoise < 2 * noise) return false;
  guessNoise = max(noise, guessNoise / T.FINER);
  return true;
}
