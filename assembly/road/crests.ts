import { at, pairAt, put, putPair, skip } from "../columns";
import { CrestField } from "./layout";
import { sumOfSizes } from "./sums";

/** A flat road's humps are judged as if they averaged this many metres. */
const LEAST_ROUGHNESS: f64 = 0.02;

let chordReach = 0;
let lipReach = 0;
let approachReach = 0;
let surroundReach = 0;
let leastHeight: f64 = 0;
let slowRadius: f64 = 0;

/** src/kernel/humps.ts explains these. Reaches are in samples. */
export function configureCrests(chord: i32, lip: i32, approach: i32, surround: i32, least: f64, slow: f64): void {
  chordReach = chord;
  lipReach = lip;
  approachReach = approach;
  surroundReach = surround;
  leastHeight = least;
  slowRadius = slow;
}

function meanSize(column: usize, first: i32, last: i32): f64 {
  return sumOfSizes(column, first, last) / f64(last - first + 1);
}

function isHighest(humps: usize, k: i32, count: i32): bool {
  const height = at(humps, k);
  for (let offset = 1; offset <= chordReach; offset++) {
    if (at(humps, k - offset) >= height || at(humps, min(count - 1, k + offset)) > height) return false;
  }
  return true;
}

/** The first sample from `from` on that is high enough and no lower than its neighbours; `end` or more if none is. */
function nextTop(humps: usize, from: i32, end: i32): i32 {
  const least = f64x2.splat(leastHeight);
  for (let k = from; k < end; k += 2) {
    const height = pairAt(humps, k);
    const isPassed = v128.or(f64x2.gt(pairAt(humps, k + 1), height), f64x2.ge(pairAt(humps, k - 1), height));
    const passed = i64x2.bitmask(v128.or(f64x2.lt(height, least), isPassed));
    if (passed !== 3) return k + (passed & 1);
  }
  return end;
}

/**
 * Finds where the road stands highest above the chord between two points either side, which no steady slope does.
 * Writes a `CrestField` row for each, at most one per `chordReach` samples, and returns how many.
 */
export function findCrests(z: usize, curvature: usize, count: i32, step: f64, humps: usize, out: usize): i32 {
  const end = count - chordReach;
  if (end <= chordReach) return 0;
  for (let k = chordReach; k < end; k += 2) {
    const chord = f64x2.mul(f64x2.splat(0.5), f64x2.add(pairAt(z, k - chordReach), pairAt(z, k + chordReach)));
    putPair(humps, k, f64x2.sub(pairAt(z, k), chord));
  }
  for (let k = 0; k < chordReach; k++) {
    put(humps, k, 0);
    put(humps, end + k, 0);
  }

  let found = 0;
  for (let k = nextTop(humps, chordReach, end); k < end; k = nextTop(humps, k + 1, end)) {
    const height = at(humps, k);
    if (!isHighest(humps, k, count)) continue;
    // A hump counts for less where the car arrives slowly, and on a road that is all humps.
    const approach = meanSize(curvature, max(0, k - approachReach), min(count - 1, k + chordReach));
    const slowness = 1 + slowRadius * approach;
    const roughness = LEAST_ROUGHNESS + meanSize(humps, max(0, k - surroundReach), min(count - 1, k + surroundReach));
    const lip = f64(lipReach) * step;
    const row = skip(out, found++ * CrestField.Count);
    put(row, CrestField.Sample, k);
    put(row, CrestField.Height, height);
    put(row, CrestField.Prominence, height / (slowness * slowness * Math.sqrt(roughness)));
    put(row, CrestField.VerticalCurvature, (2 * at(z, k) - at(z, k - lipReach) - at(z, k + lipReach)) / (lip * lip));
    put(row, CrestField.ApproachCurvature, approach);
  }
  return found;
}
