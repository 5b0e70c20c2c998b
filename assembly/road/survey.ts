import { at, bothAt, pairAt, put, sumLanes, twoAt } from "../columns";
import { add, both, div, mul, sub, twice } from "../lanes";
import { SurveyField } from "./layout";
import { clearTally, tallied, tally } from "./quantile";
import { largerLane, sumOfSizes } from "./sums";

/** Typical values are judged on about this many evenly spread points. */
const SAMPLE_SIZE = 512;
/** Of a fourth difference of unit noise: √70 times those of a normal's size, 0.3186 and 0.6745. */
const QUARTILE_OF_UNIT_NOISE: f64 = 2.666;
const MEDIAN_OF_UNIT_NOISE: f64 = 5.643;
/** In metres, and in metres a second. */
const CRAWL: f64 = 1;

function surveyExtremes(steps: usize, turns: usize, count: i32, points: usize, out: usize): void {
  let lengths = f64x2.splat(0);
  let shortest = f64x2.splat(at(steps, count - 2));
  let longest = shortest;
  let sharpest = f64x2.splat(0);
  let i = 0;
  for (; i < count - 2; i += 2) {
    const pair = pairAt(steps, i);
    lengths = f64x2.add(lengths, pair);
    shortest = f64x2.pmin(shortest, pair);
    longest = f64x2.pmax(longest, pair);
    sharpest = f64x2.pmax(sharpest, f64x2.abs(pairAt(turns, i + 1)));
  }
  let reversals = 0;
  if (v128.any_true(f64x2.gt(sharpest, f64x2.splat(Math.PI / 2)))) {
    for (let j = 1; j < count - 1; j++) if (Math.abs(at(turns, j)) > Math.PI / 2) put(points, reversals++, j);
  }
  put(out, SurveyField.Length, sumLanes(lengths) + (i === count - 2 ? at(steps, i) : 0));
  put(out, SurveyField.ShortestStep, -largerLane(f64x2.neg(shortest)));
  put(out, SurveyField.LongestStep, largerLane(longest));
  put(out, SurveyField.Reversals, reversals);
}

// The next three take two of the evenly spread points at a time, `i` and `j`. An odd last one is taken as both.

function sampledCount(first: i32, end: i32, stride: i32): i32 {
  return max(0, end - first + stride - 1) / stride;
}

function surveySpacing(steps: usize, turns: usize, count: i32, stride: i32, flat: f64, out: usize): void {
  let flats = both(0);
  let regularity = both(0);
  let persistence = both(0);
  clearTally();
  tally(bothAt(steps, 0), false);
  for (let i = 1; i < count - 1; i += 2 * stride) {
    const isPair = i + stride < count - 1;
    const j = isPair ? i + stride : i;
    const step = twoAt(steps, i, j);
    const before = twoAt(steps, i - 1, j - 1);
    const product = mul(twoAt(turns, i, j), twoAt(turns, i + 1, j + 1));
    const counts = isPair ? both(1) : f64x2(1, 0);
    inline.always(tally(step, isPair));
    regularity = add(regularity, mul(counts, div(f64x2.pmin(step, before), f64x2.pmax(step, before))));
    const swerve = mul(mul(f64x2.abs(twoAt(turns, i, j)), step), before);
    flats = add(flats, v128.and(f64x2.le(swerve, mul(both(flat), add(step, before))), counts));
    const sign = sub(v128.and(f64x2.gt(product, both(0)), counts), v128.and(f64x2.lt(product, both(0)), counts));
    persistence = add(persistence, sign);
  }
  const samples = sampledCount(1, count - 1, stride);
  put(out, SurveyField.FlatPoints, sumLanes(flats) * f64(stride));
  put(out, SurveyField.Spacing, tallied(0.5, samples + 1));
  put(out, SurveyField.Regularity, samples > 0 ? sumLanes(regularity) / f64(samples) : 1);
  put(out, SurveyField.Persistence, samples > 0 ? sumLanes(persistence) / f64(samples) : 0);
}

/** A road's curvature changes gradually, so its second difference is noise; a low quantile leaves out corner ends. */
function surveyNoise(steps: usize, turns: usize, count: i32, stride: i32, out: usize): void {
  clearTally();
  for (let i = 2; i < count - 2; i += 2 * stride) {
    const isPair = i + stride < count - 2;
    const j = isPair ? i + stride : i;
    const arriving = twoAt(steps, i - 1, j - 1);
    const leaving = twoAt(steps, i, j);
    const behind = add(twoAt(steps, i - 2, j - 2), arriving);
    const ahead = twoAt(steps, i + 1, j + 1);
    const before = div(twice(twoAt(turns, i - 1, j - 1)), behind);
    const own = div(twice(twoAt(turns, i, j)), add(arriving, leaving));
    const after = div(twice(twoAt(turns, i + 1, j + 1)), add(leaving, ahead));
    const spacing = mul(both(0.25), add(add(behind, leaving), ahead));
    inline.always(tally(mul(mul(add(sub(before, twice(own)), after), spacing), spacing), isPair));
  }
  const samples = sampledCount(2, count - 2, stride);
  put(out, SurveyField.Noise, tallied(0.25, samples) / QUARTILE_OF_UNIT_NOISE);
  put(out, SurveyField.Unevenness, tallied(0.5, samples) / MEDIAN_OF_UNIT_NOISE);
}

function heightNoise(z: usize, steps: usize, count: i32, stride: i32): f64 {
  clearTally();
  for (let i = 1; i < count - 2; i += 2 * stride) {
    const isPair = i + stride < count - 2;
    const j = isPair ? i + stride : i;
    const from = twoAt(z, i, j);
    const to = twoAt(z, i + 1, j + 1);
    const step = twoAt(steps, i, j);
    const before = div(sub(from, twoAt(z, i - 1, j - 1)), twoAt(steps, i - 1, j - 1));
    const after = div(sub(twoAt(z, i + 2, j + 2), to), twoAt(steps, i + 1, j + 1));
    inline.always(tally(mul(add(sub(before, twice(div(sub(to, from), step))), after), step), isPair));
  }
  // The median size of a third difference of unit noise is 0.6745 × √20, which is 3.
  return tallied(0.5, sampledCount(1, count - 2, stride)) / 3;
}

function terraceHeight(z: usize, count: i32): f64 {
  let terraces: f64 = 0;
  let sum: f64 = 0;
  for (let pair = 1; pair < count - 2; pair += 2) {
    if (!v128.any_true(f64x2.eq(pairAt(z, pair), pairAt(z, pair - 1)))) continue;
    for (let i = pair; i < min(pair + 2, count - 2); i++) {
      if (at(z, i) !== at(z, i - 1) || at(z, i + 1) === at(z, i) || at(z, i + 2) !== at(z, i + 1)) continue;
      terraces++;
      sum += Math.abs(at(z, i + 1) - at(z, i));
    }
  }
  return terraces > 0 ? sum / terraces : 0;
}

function totalOf(counts: v128): f64 {
  return f64(i64x2.extract_lane(counts, 0) + i64x2.extract_lane(counts, 1));
}

function surveyClock(time: usize, steps: usize, count: i32, out: usize): void {
  // A true comparison is -1 in its lane. The last step is paired with NaN, which counts for nothing.
  let advances = i64x2.splat(0);
  let retreats = advances;
  let stands = advances;
  let crawling = advances;
  let longest = f64x2.splat(0);
  const zero = f64x2.splat(0);
  const crawl = f64x2.splat(CRAWL);
  put(time, count, NaN);
  for (let i = 0; i < count - 1; i += 2) {
    const interval = f64x2.sub(pairAt(time, i + 1), pairAt(time, i));
    advances = i64x2.sub(advances, f64x2.gt(interval, zero));
    retreats = i64x2.sub(retreats, f64x2.lt(interval, zero));
    stands = i64x2.sub(stands, f64x2.eq(interval, zero));
    longest = f64x2.pmax(longest, interval);
    crawling = i64x2.sub(crawling, f64x2.lt(pairAt(steps, i), f64x2.pmin(f64x2.mul(crawl, interval), crawl)));
  }
  put(out, SurveyField.ClockAdvances, totalOf(advances));
  put(out, SurveyField.ClockRetreats, totalOf(retreats));
  put(out, SurveyField.ClockStands, totalOf(stands));
  put(out, SurveyField.LongestInterval, largerLane(longest));
  put(out, SurveyField.CrawlingSteps, totalOf(crawling));
}

/** Fills `out` with each `SurveyField` of two or more points, and `reversals` with indices. `z` and `time` may be 0. */
export function survey(
  steps: usize,
  turns: usize,
  z: usize,
  time: usize,
  count: i32,
  flat: f64,
  reversals: usize,
  out: usize,
): void {
  const stride = 1 + count / SAMPLE_SIZE;
  memory.fill(out, 0, SurveyField.Count * 8);
  surveyExtremes(steps, turns, count, reversals, out);
  surveySpacing(steps, turns, count, stride, flat, out);
  surveyNoise(steps, turns, count, stride, out);
  if (z) {
    put(out, SurveyField.HeightNoise, heightNoise(z, steps, count, stride));
    put(out, SurveyField.TerraceHeight, terraceHeight(z, count));
    put(out, SurveyField.HeightSum, sumOfSizes(z, 0, count - 1));
  }
  if (time) surveyClock(time, steps, count, out);
}
