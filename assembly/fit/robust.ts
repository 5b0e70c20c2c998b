// The robust fit: of many circles through three random points, the one with the least median distance names the
// inliers. Their geometric fit then names them anew, until they stay the same.
import { at, put, putPair, skip } from "../columns";
import { both, sub } from "../lanes";
import { Method, Status } from "../layout";
import { CURVE, Curve, copyCurve, curve, distancesAt, powersAt, resolution } from "./curve";
import { fitLeastSquares } from "./least-squares";
import { areFinite, coincide, gather } from "./points";
import { randomBelow, seedRandom, valueAtRank } from "./random";
import { fitThrough } from "./three-point";

/** With half of many points wrong, all these trials miss the other half about once in 25 million fits. */
const TRIALS = 128;
/** Trials are judged on a sample of at most this many points. */
const MOST_VOTERS = 1024;
const MOST_ROUNDS = 6;
/** A normal distribution's standard deviation over its median absolute value. */
const SIGMAS_PER_MEDIAN: f64 = 1.4826;
/** On exact data the median is rounding error; no point within this many times that error is an outlier. */
const ROUNDING_MARGIN: f64 = 16;

const BEST_TRIAL = memory.data(Curve.Size * 8, 16);

let threshold: f64 = 0;
let seed: u32 = 0;
let inlierCount = 0;

/** The scratch space is `ROBUST_SCRATCH` columns, each one value longer than the points. */
export enum Scratch {
  X,
  Y,
  Weights,
  Distances,
  /** 1 for an inlier, else 0. */
  IsInlier,
}

export function scratchColumn(scratch: usize, column: Scratch, count: i32): usize {
  return skip(scratch, column * (count + 1));
}

export function configureRobust(sigmas: f64, randomSeed: u32): void {
  threshold = sigmas;
  seed = randomSeed;
}

/** How many inliers the last fit left at the front of its scratch columns. */
export function lastInlierCount(): i32 {
  return inlierCount;
}

/** Three points fit any circle, so the median is taken a little above the middle. */
function medianRank(count: i32): i32 {
  return min(count - 1, (count >> 1) + 1);
}

function storeDistances(x: usize, y: usize, count: i32, distances: usize): void {
  for (let i = 0; i < count; i += 2) {
    // `pmin` turns the NaN of an overflow into infinity.
    putPair(distances, i, f64x2.pmin(both(Infinity), f64x2.abs(inline.always(distancesAt(x, y, i)))));
  }
}

/** How many points lie within `reach` of the curve; unlike their distances, that takes no square root. */
function countWithin(x: usize, y: usize, count: i32, reach: f64): i32 {
  const middle = both(curve(Curve.Bend) * reach * reach);
  let within = 0;
  for (let i = 0; i < count; i += 2) {
    const isWithin = f64x2.lt(f64x2.abs(sub(inline.always(powersAt(x, y, i)), middle)), both(reach));
    within += popcnt(i64x2.bitmask(isWithin) & (i + 1 < count ? 3 : 1));
  }
  return within;
}

/** A point that repeats the one before has no vote, or a car at a standstill would outvote the road. */
function hasVote(x: usize, y: usize, i: i32): bool {
  return i === 0 || !coincide(x, y, i, i - 1);
}

/** Copies the points with a vote, or an even-handed sample of them. Returns how many. */
function chooseVoters(x: usize, y: usize, count: i32, votersX: usize, votersY: usize): i32 {
  let seen = 0;
  for (let i = 0; i < count; i++) {
    if (!hasVote(x, y, i)) continue;
    const place = seen < MOST_VOTERS ? seen : randomBelow(seen + 1);
    seen++;
    if (place >= MOST_VOTERS) continue;
    put(votersX, place, at(x, i));
    put(votersY, place, at(y, i));
  }
  return min(seen, MOST_VOTERS);
}

/** Leaves the trial circle with the least median distance as the curve. False if no trial gave a circle. */
function findLeastMedian(x: usize, y: usize, count: i32, distances: usize): bool {
  const rank = medianRank(count);
  let least: f64 = Infinity;
  for (let trial = 0; trial < TRIALS; trial++) {
    const first = randomBelow(count);
    const second = (first + 1 + randomBelow(count - 1)) % count;
    let third = randomBelow(count - 2);
    third += i32(third >= min(first, second));
    third += i32(third >= max(first, second));
    if (fitThrough(x, y, first, second, third) === Status.Degenerate) continue;
    if (least < Infinity && countWithin(x, y, count, least / curve(Curve.Scale)) <= rank) continue;
    storeDistances(x, y, count, distances);
    const median = curve(Curve.Scale) * valueAtRank(distances, count, rank);
    if (median >= least) continue;
    least = median;
    copyCurve(CURVE, BEST_TRIAL);
  }
  copyCurve(BEST_TRIAL, CURVE);
  return least < Infinity;
}

/** Marks the points within the threshold of the curve, and says whether any mark changed. */
function markInliers(x: usize, y: usize, count: i32, scratch: usize): bool {
  const distances = scratchColumn(scratch, Scratch.Distances, count);
  const isInlier = scratchColumn(scratch, Scratch.IsInlier, count);
  storeDistances(x, y, count, distances);
  let voters = 0;
  for (let i = 0; i < count; i++) if (hasVote(x, y, i)) put(distances, voters++, at(distances, i));
  const median = valueAtRank(distances, voters, medianRank(voters));
  // A circle fitted to few points lies closer to them than the true one does.
  const sigma = SIGMAS_PER_MEDIAN * (1 + 5 / f64(voters - 3)) * median;
  const reach = Math.max(Math.max(threshold * sigma, median), ROUNDING_MARGIN * resolution());

  storeDistances(x, y, count, distances);
  let changes = 0;
  for (let i = 0; i < count; i++) {
    const mark = f64(at(distances, i) <= reach);
    changes += i32(mark !== at(isInlier, i));
    put(isInlier, i, mark);
  }
  return changes > 0;
}

export function fitRobustly(x: usize, y: usize, w: usize, count: i32, scratch: usize, mostSteps: i32): Status {
  if (!areFinite(x, y, count)) return Status.NonFinite;
  const keptX = scratchColumn(scratch, Scratch.X, count);
  const keptY = scratchColumn(scratch, Scratch.Y, count);
  const keptWeights = w ? scratchColumn(scratch, Scratch.Weights, count) : 0;
  const isInlier = scratchColumn(scratch, Scratch.IsInlier, count);
  for (let i = 0; i < count; i++) put(isInlier, i, 1);

  seedRandom(seed);
  const voters = chooseVoters(x, y, count, keptX, keptY);
  const canJudge =
    voters > 4 && findLeastMedian(keptX, keptY, voters, scratchColumn(scratch, Scratch.Distances, count));
  if (canJudge) markInliers(x, y, count, scratch);
  let rounds = 0;
  while (true) {
    inlierCount = gather(x, isInlier, count, keptX);
    gather(y, isInlier, count, keptY);
    if (w) gather(w, isInlier, count, keptWeights);
    const status = fitLeastSquares(keptX, keptY, keptWeights, inlierCount, Method.Geometric, mostSteps);
    if (!canJudge || status > Status.Straight || ++rounds === MOST_ROUNDS) return status;
    if (!markInliers(x, y, count, scratch)) return status;
  }
}
