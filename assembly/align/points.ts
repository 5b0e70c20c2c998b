// A line as y(s), the sum of heading times length. A straight is linear in s, an arc quadratic and a spiral cubic.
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

function addPoint(s: f64, y: f64, along: f64, weight: f64): void {
  const row = PointField.Count * pointCount++;
  put(points, row + PointField.S, s);
  put(points, row + PointField.Y, y);
  put(points, row + PointField.Along, along);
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
    const most = min(1.5, (8 * T.MOST_BULGE * bulge) / step);
    const bend = max(-most, min(most, bendOf(steps, turns, count, i)));
    const length = step * (1 + (bend * bend) / 24);
    if (i > 0) heading += at(turns, i);
    const isLong = step > 2 * min(at(steps, max(0, i - 1)), at(steps, min(count - 2, i + 1)));
    const parts = hasChords ? (isLong ? 4 : 2) : 1;
    for (let part = 1; part <= parts; part++) {
      const share = f64(part) / f64(parts);
      const y = pointOf(from, PointField.Y) + share * length * (heading - ((1 - share) * bend) / 2);
      const along = pointOf(from, PointField.Along) + share * step;
      addPoint(sOf(from) + share * length, y, along, part === parts ? 1 : T.CHORD_WEIGHT);
    }
  }
}

function stepsPer(metres: f64): f64 {
  return (metres * f64(pointCount - 1)) / sOf(pointCount - 1);
}

/**
 * Unrolls three or more nodes into `out`, which has room for four points a node if they are drawn, and returns the
 * number of points.
 */
export function unroll(steps: usize, turns: usize, count: i32, isDrawn: bool, accuracy: f64, out: usize): i32 {
  points = out;
  const bulge = isDrawn ? usualBulge(steps, turns, count) : Infinity;
  unrollWith(steps, turns, count, bulge, false);
  noise = accuracy;
  guessNoise = max(noise, T.GUESS_NOISE * sqrt(stepsPer(T.GUESS_METRES)));
  // The road stays near a drawn chord, so points along it count too.
  if (isDrawn) unrollWith(steps, turns, count, bulge, true);
  return pointCount;
}
