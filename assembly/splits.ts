// The search for the point at which a corner is best parted into two circles.
import { Arc, integerOf, placeArc, placeCurvedPair, ratePair, sumArc } from "./arc";
import { Corner, get, lastOf, set } from "./block";
import { at, skip } from "./columns";
import { method } from "./fit/item";
import { fitArcByMethod } from "./fitted-arc";
import { Method, Search } from "./layout";
import { nearestAlong, nearestFrom } from "./path";
import { markFinalists, rankSplits } from "./rank-splits";

/** A split must beat one circle by more than rounding error. */
const QUALITY_TIE: f64 = 1e-12;

/** How many of its best-ranked splits the fast search measures. */
const FINALISTS = 4;

let search: Search = Search.Listed;
let variations: usize = 0;
let variationCount = 0;
/** Whether a split must beat the single circle. */
let mustBeatWhole: bool = true;
let fitScratch: usize = 0;

export function configureSplits(splits: Search, percentages: usize, count: i32, mustBeat: bool, scratch: usize): void {
  mustBeatWhole = mustBeat;
  search = splits;
  variations = percentages;
  variationCount = count;
  fitScratch = scratch;
}

export function halfpointOf(along: usize, first: i32, last: i32): i32 {
  return inline.always(nearestFrom(along, first, last, 0.5, first + 1, last - 1, (first + last) >> 1));
}

/** The first of a trial's three phases. Three-point circles are only placed; another method's are fitted whole. */
function beginTrial(corner: usize, split: i32): void {
  const x = get(corner, Corner.X);
  const y = get(corner, Corner.Y);
  const along = get(corner, Corner.Along);
  const last = lastOf(corner);
  const room = get(corner, Corner.Pairs);
  const pair = get(corner, Corner.Best) === room ? skip(room, 2 * Arc.Size) : room;
  const second = skip(pair, Arc.Size);
  const frontHalf = inline.always(halfpointOf(along, 0, split));
  const backHalf = inline.always(halfpointOf(along, split, last));
  const isFitted =
    method === Method.ThreePoint
      ? inline.always(placeCurvedPair(x, y, frontHalf, split, backHalf, last, pair)) ||
        (placeArc(x, y, 0, frontHalf, split, false, pair) && placeArc(x, y, split, backHalf, last, false, second))
      : fitArcByMethod(x, y, 0, frontHalf, split, fitScratch, pair) &&
        fitArcByMethod(x, y, split, backHalf, last, fitScratch, second);
  set(corner, Corner.Trial, isFitted ? pair : 0);
}

function sumTrial(corner: usize): void {
  const pair = get(corner, Corner.Trial);
  if (!pair || method !== Method.ThreePoint) return;
  const x = get(corner, Corner.X);
  const y = get(corner, Corner.Y);
  const split = integerOf(pair, Arc.Last);
  inline.always(sumArc(x, y, 0, split, pair));
  inline.always(sumArc(x, y, split, lastOf(corner), skip(pair, Arc.Size)));
}

function qualityOf(pair: usize): f64 {
  return 0.5 * (at(pair, Arc.FitQuality) + at(pair, Arc.Size + Arc.FitQuality));
}

/** Keeps the pair on trial as the best if its mean fit quality is the lowest so far. */
function judgeTrial(corner: usize): void {
  const pair = get(corner, Corner.Trial);
  if (!pair) return;
  if (method === Method.ThreePoint) inline.always(ratePair(pair));
  const best = get(corner, Corner.Best);
  const toBeat = best ? qualityOf(best) : mustBeatWhole ? at(get(corner, Corner.Whole), Arc.FitQuality) : Infinity;
  set(corner, Corner.Best, select<usize>(pair, best, qualityOf(pair) < toBeat - QUALITY_TIE));
}

/** A trial is one long chain of dependent operations, so all the corners go through each phase together. */
function tryShare(from: usize, to: usize, share: f64): void {
  for (let entry = from; entry < to; entry += 4) {
    const corner = load<usize>(entry);
    const last = lastOf(corner);
    const split = inline.always(nearestAlong(get(corner, Corner.Along), 0, last, share, 2, last - 2));
    beginTrial(corner, split);
  }
  for (let entry = from; entry < to; entry += 4) inline.always(sumTrial(load<usize>(entry)));
  for (let entry = from; entry < to; entry += 4) inline.always(judgeTrial(load<usize>(entry)));
}

function searchPoints(corner: usize, scores: usize): void {
  const last = lastOf(corner);
  const isRanked = search === Search.Fast && last - 3 > FINALISTS;
  if (isRanked) {
    rankSplits(get(corner, Corner.X), get(corner, Corner.Y), get(corner, Corner.Along), last, scores);
    markFinalists(scores, last, FINALISTS);
  }
  for (let split = 2; split <= last - 2; split++) {
    if (isRanked && !(at(scores, split) < 0)) continue;
    beginTrial(corner, split);
    sumTrial(corner);
    judgeTrial(corner);
  }
}

/** Sets `Corner.Best` of each corner whose pointer lies from `from` up to `to`. `scores` is scratch space. */
export function findSplits(from: usize, to: usize, scores: usize): void {
  if (search !== Search.Listed) {
    for (let entry = from; entry < to; entry += 4) searchPoints(load<usize>(entry), scores);
    return;
  }
  for (let i = 0; i < variationCount; i++) if (at(variations, i) > 0) tryShare(from, to, at(variations, i) / 100);
}
