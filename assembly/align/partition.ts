// A first guess: the cheapest cut of y(s) into linear and quadratic parts, which need not join.
import { at, pairAt, put, putPair } from "../columns";
import { add, both, choose, div, mul, sub } from "../lanes";
import { PartField, PointField } from "./layout";
import { guessNoise, hasChords, pointCount, pointOf, sOf } from "./points";
import * as T from "./tuning";

/** A column each, with a value for each start that a part may have. Two starts are followed in a pair of lanes. */
enum Start {
  First,
  S,
  Y,
  Slope,
  /** The cheapest cost up to the start, and with its part. */
  Before,
  Cost,
  Heading,
  Curvature,
  /** The weighted sums of u⁰ to u⁴, of v·u⁰ to v·u², and of v², where u and v are s and y from the start's tangent. */
  Powers,
  Products = Powers + 5,
  Squares = Products + 3,
  Count,
}

const STARTS = memory.data(8 * 16 * 17, 16);
let parts: usize = 0;
let starts = 0;

export function partOf(last: i32, field: PartField): f64 {
  return at(parts, last * PartField.Count + field);
}

function putPart(last: i32, field: PartField, value: f64): void {
  put(parts, last * PartField.Count + field, value);
}

function startOf(slot: i32, field: i32): f64 {
  return at(STARTS, field * T.STARTS + slot);
}

function lanes(slot: i32, field: i32): v128 {
  return pairAt(STARTS, field * T.STARTS + slot);
}

function summed(slot: i32, field: i32, term: v128): v128 {
  const sum = add(lanes(slot, field), term);
  putPair(STARTS, field * T.STARTS + slot, sum);
  return sum;
}

function weightOf(point: i32): f64 {
  const weight = pointOf(point, PointField.Weight) / guessNoise;
  return weight * weight;
}

/** A fixed number of starts keeps the time linear. The dearest gives way, once it has had points enough to tell. */
function openStart(first: i32): void {
  let slot = first;
  let dearest: f64 = -Infinity;
  for (let i = 0; first >= starts && i < starts; i++) {
    if (first + 1 - i32(startOf(i, Start.First)) <= T.YOUNG || startOf(i, Start.Cost) <= dearest) continue;
    dearest = startOf(i, Start.Cost);
    slot = i;
  }
  const y = pointOf(first, PointField.Y);
  for (let field = Start.Powers; field < Start.Count; field++) put(STARTS, field * T.STARTS + slot, 0);
  put(STARTS, Start.First * T.STARTS + slot, first);
  put(STARTS, Start.S * T.STARTS + slot, sOf(first));
  put(STARTS, Start.Y * T.STARTS + slot, y);
  put(STARTS, Start.Slope * T.STARTS + slot, (pointOf(first + 1, PointField.Y) - y) / (sOf(first + 1) - sOf(first)));
  put(STARTS, Start.Before * T.STARTS + slot, partOf(first, PartField.Cost));
  put(STARTS, Start.Powers * T.STARTS + slot, weightOf(first));
}

/** Adds a point to two starts, and prices the cheaper of a line and a parabola from each. */
function extend(slot: i32, s: v128, y: v128, weight: v128): void {
  const u = sub(s, lanes(slot, Start.S));
  const v = sub(sub(y, lanes(slot, Start.Y)), mul(lanes(slot, Start.Slope), u));
  const wu = mul(weight, u);
  const wuu = mul(wu, u);
  const s0 = inline.always(summed(slot, Start.Powers, weight));
  const s1 = inline.always(summed(slot, Start.Powers + 1, wu));
  const s2 = inline.always(summed(slot, Start.Powers + 2, wuu));
  const s3 = inline.always(summed(slot, Start.Powers + 3, mul(wuu, u)));
  const s4 = inline.always(summed(slot, Start.Powers + 4, mul(mul(wuu, u), u)));
  const t0 = inline.always(summed(slot, Start.Products, mul(weight, v)));
  const t1 = inline.always(summed(slot, Start.Products + 1, mul(wu, v)));
  const t2 = inline.always(summed(slot, Start.Products + 2, mul(wuu, v)));
  const squares = inline.always(summed(slot, Start.Squares, mul(mul(weight, v), v)));

  const perWeight = div(both(1), s0);
  const meanU = mul(s1, perWeight);
  const meanQ = mul(s2, perWeight);
  const perUU = div(both(1), sub(s2, mul(s1, meanU)));
  const uq = sub(s3, mul(s2, meanU));
  const qq = sub(s4, mul(s2, meanQ));
  const uv = sub(t1, mul(t0, meanU));
  const lineError = sub(sub(squares, mul(mul(t0, t0), perWeight)), mul(mul(uv, uv), perUU));
  const rest = sub(sub(t2, mul(t0, meanQ)), mul(mul(uq, uv), perUU));
  const bend = div(rest, sub(mul(qq, both(1 + 1e-9)), mul(mul(uq, uq), perUU)));
  const gain = sub(mul(bend, rest), both(T.ARC_PRICE - T.LINE_PRICE));
  const isArc = f64x2.gt(gain, both(0));
  const kept = choose(isArc, bend, both(0));
  const cost = sub(add(lineError, both(T.LINE_PRICE)), choose(isArc, gain, both(0)));
  putPair(STARTS, Start.Cost * T.STARTS + slot, add(lanes(slot, Start.Before), cost));
  putPair(STARTS, Start.Heading * T.STARTS + slot, add(lanes(slot, Start.Slope), mul(sub(uv, mul(kept, uq)), perUU)));
  putPair(STARTS, Start.Curvature * T.STARTS + slot, add(kept, kept));
}

/** Cuts the unrolled line, and returns the number of parts. A part's first point is given its last as `Last`. */
export function partition(out: usize): i32 {
  parts = out;
  starts = hasChords ? T.DRAWN_STARTS : T.STARTS;
  putPart(0, PartField.Cost, 0);
  for (let last = 1; last < pointCount; last++) {
    openStart(last - 1);
    const live = min(last, starts);
    const y = both(pointOf(last, PointField.Y));
    for (let slot = 0; slot < live; slot += 2) inline.always(extend(slot, both(sOf(last)), y, both(weightOf(last))));
    let best = 0;
    for (let slot = 1; slot < live; slot++) if (startOf(slot, Start.Cost) < startOf(best, Start.Cost)) best = slot;
    putPart(last, PartField.Cost, startOf(best, Start.Cost));
    putPart(last, PartField.First, startOf(best, Start.First));
    putPart(last, PartField.Heading, startOf(best, Start.Heading));
    putPart(last, PartField.Curvature, startOf(best, Start.Curvature));
  }
  let count = 0;
  for (let last = pointCount - 1; last > 0; last = i32(partOf(last, PartField.First)), count++)
    putPart(i32(partOf(last, PartField.First)), PartField.Last, last);
  return count;
}
