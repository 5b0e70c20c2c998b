import { at, put } from "../columns";
import { SurveyField } from "./layout";
import { clearTally, tallied, tally } from "./quantile";
import { measureSteps, measureTurns } from "./steps";

/** Typical values are judged on about this many evenly spread points. */
const SAMPLE_SIZE = 512;
/** The lower quartile of a fourth difference of unit noise: √70 times that of a normal's size, 0.3186. */
const QUARTILE_OF_UNIT_NOISE: f64 = 2.666;
/** In metres, and in metres a second. */
const CRAWL: f64 = 1;

function surveyExtremes(steps: usize, turns: usize, count: i32, points: usize, out: usize): void {
  let length: f64 = 0;
  let shortest: f64 = Infinity;
  let longest: f64 = 0;
  let reversals = 0;
  for (let i = 0; i < count - 1; i++) {
    const step = at(steps, i);
    length += step;
    if (step < shortest) shortest = step;
    if (step > longest) longest = step;
    if (Math.abs(at(turns, i)) > Math.PI / 2) put(points, reversals++, i);
  }
  put(out, SurveyField.Length, length);
  put(out, SurveyField.ShortestStep, shortest);
  put(out, SurveyField.LongestStep, longest);
  put(out, SurveyField.Reversals, reversals);
}

function surveySpacing(steps: usize, turns: usize, count: i32, stride: i32, out: usize): void {
  let regularity: f64 = 0;
  let persistence: f64 = 0;
  let samples: f64 = 0;
  clearTally();
  tally(at(steps, 0));
  for (let i = 1; i < count - 1; i += stride) {
    const step = at(steps, i);
    const before = at(steps, i - 1);
    tally(step);
    regularity += step < before ? step / before : before / step;
    persistence += Math.sign(at(turns, i) * at(turns, i + 1));
    samples++;
  }
  put(out, SurveyField.Spacing, tallied(0.5));
  put(out, SurveyField.Regularity, samples > 0 ? regularity / samples : 1);
  put(out, SurveyField.Persistence, samples > 0 ? persistence / samples : 0);
}

function curvatureAt(steps: usize, turns: usize, i: i32): f64 {
  return (2 * at(turns, i)) / (at(steps, i - 1) + at(steps, i));
}

/** A road's curvature changes gradually, so its second difference is noise; a low quantile leaves out corner ends. */
function lateralNoise(steps: usize, turns: usize, count: i32, stride: i32): f64 {
  clearTally();
  for (let i = 2; i < count - 2; i += stride) {
    const before = inline.always(curvatureAt(steps, turns, i - 1));
    const after = inline.always(curvatureAt(steps, turns, i + 1));
    const spacing = 0.25 * (at(steps, i - 2) + at(steps, i - 1) + at(steps, i) + at(steps, i + 1));
    tally((before - 2 * inline.always(curvatureAt(steps, turns, i)) + after) * spacing * spacing);
  }
  return tallied(0.25) / QUARTILE_OF_UNIT_NOISE;
}

function slopeAt(z: usize, steps: usize, i: i32): f64 {
  return (at(z, i + 1) - at(z, i)) / at(steps, i);
}

function surveyHeight(z: usize, steps: usize, count: i32, stride: i32, out: usize): void {
  let sum = at(z, 0);
  let terraces: f64 = 0;
  let terraceSum: f64 = 0;
  for (let i = 1; i < count; i++) {
    const rise = Math.abs(at(z, i) - at(z, i - 1));
    sum += rise;
    if (rise !== 0 || i + 2 >= count || at(z, i + 1) === at(z, i) || at(z, i + 2) !== at(z, i + 1)) continue;
    terraces++;
    terraceSum += Math.abs(at(z, i + 1) - at(z, i));
  }
  clearTally();
  for (let i = 1; i < count - 2; i += stride) {
    tally((slopeAt(z, steps, i - 1) - 2 * slopeAt(z, steps, i) + slopeAt(z, steps, i + 1)) * at(steps, i));
  }
  // The median size of a third difference of unit noise is 0.6745 × √20, which is 3.
  put(out, SurveyField.HeightNoise, tallied(0.5) / 3);
  put(out, SurveyField.TerraceHeight, terraces > 0 ? terraceSum / terraces : 0);
  put(out, SurveyField.HeightSum, sum);
}

function surveyClock(time: usize, steps: usize, count: i32, out: usize): void {
  let advances = 0;
  let retreats = 0;
  let stands = 0;
  let crawling = 0;
  let longest: f64 = 0;
  for (let i = 0; i < count - 1; i++) {
    const interval = at(time, i + 1) - at(time, i);
    if (interval > 0) advances++;
    else if (interval < 0) retreats++;
    else if (interval === 0) stands++;
    if (interval > longest) longest = interval;
    if (at(steps, i) < CRAWL && at(steps, i) < CRAWL * interval) crawling++;
  }
  put(out, SurveyField.ClockAdvances, advances);
  put(out, SurveyField.ClockRetreats, retreats);
  put(out, SurveyField.ClockStands, stands);
  put(out, SurveyField.LongestInterval, longest);
  put(out, SurveyField.CrawlingSteps, crawling);
}

/**
 * Fills `out` with each `SurveyField` of two or more points, and overwrites `x` with the indices of the reversals.
 * `z` and `time` may be 0; `steps` and `turns` are scratch space.
 */
export function survey(
  x: usize,
  y: usize,
  z: usize,
  time: usize,
  count: i32,
  steps: usize,
  turns: usize,
  out: usize,
): void {
  const stride = 1 + count / SAMPLE_SIZE;
  memory.fill(out, 0, SurveyField.Count * 8);
  measureSteps(x, y, count, steps);
  measureTurns(x, y, steps, count, turns);
  surveyExtremes(steps, turns, count, x, out);
  surveySpacing(steps, turns, count, stride, out);
  put(out, SurveyField.Noise, lateralNoise(steps, turns, count, stride));
  if (z) surveyHeight(z, steps, count, stride, out);
  if (time) surveyClock(time, steps, count, out);
}
