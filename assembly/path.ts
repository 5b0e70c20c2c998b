import { at, put, squaredNorms } from "./columns";

/** Two points this close to a target, as a share of the path's length, are tied: rounding must not decide. */
const TIE: f64 = 1e-9;

function stepsFrom(point: usize): v128 {
  return f64x2.sub(v128.load(point, 8), v128.load(point));
}

/** Writes the two lengths that follow the one at `length`, which is `total`, and returns the last. */
function addSteps(total: f64, squaredSteps: v128, length: usize): f64 {
  const steps = f64x2.sqrt(squaredSteps);
  const next = total + f64x2.extract_lane(steps, 0);
  const last = next + f64x2.extract_lane(steps, 1);
  store<f64>(length, next, 8);
  store<f64>(length, last, 16);
  return last;
}

/**
 * Fills `along` with the distance from the first point to each, in 3D where `z` is not 0, and returns the total.
 * Any NaN or infinite coordinate makes the total non-finite.
 *
 *   lane 0: point i   - point i-1
 *   lane 1: point i+1 - point i
 */
export function accumulateLength(x: usize, y: usize, z: usize, count: i32, along: usize): f64 {
  let total: f64 = 0;
  put(along, 0, 0);
  const end = (((count - 1) >> 1) as usize) << 4;
  // Each case has its own loop, as the processor must see several square roots ahead and only a short loop lets it.
  if (z) {
    for (let offset: usize = 0; offset < end; offset += 16) {
      const rise = inline.always(stepsFrom(z + offset));
      const inPlan = squaredNorms(inline.always(stepsFrom(x + offset)), inline.always(stepsFrom(y + offset)));
      total = inline.always(addSteps(total, f64x2.add(inPlan, f64x2.mul(rise, rise)), along + offset));
    }
  } else {
    for (let offset: usize = 0; offset < end; offset += 16) {
      const inPlan = squaredNorms(inline.always(stepsFrom(x + offset)), inline.always(stepsFrom(y + offset)));
      total = inline.always(addSteps(total, inPlan, along + offset));
    }
  }
  const i = (count - 1) | 1;
  if (i < count) {
    total += inline.always(distanceBetween(x, y, z, i - 1, i));
    put(along, i, total);
  }
  return total;
}

export function distanceBetween(x: usize, y: usize, z: usize, from: i32, to: i32): f64 {
  const dx = at(x, to) - at(x, from);
  const dy = at(y, to) - at(y, from);
  const dz = z ? at(z, to) - at(z, from) : 0;
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}

/** The point from `low` to `high` nearest to `share` of the way from `first` to `last`; the earlier on a tie. */
export function nearestAlong(along: usize, first: i32, last: i32, share: f64, low: i32, high: i32): i32 {
  // Points are usually spaced evenly, so walking from the proportional index beats a binary search.
  const guess = max(low, min(high, first + i32(share * f64(last - first))));
  return inline.always(nearestFrom(along, first, last, share, low, high, guess));
}

/** The same, walking from `index`. */
export function nearestFrom(along: usize, first: i32, last: i32, share: f64, low: i32, high: i32, index: i32): i32 {
  const length = at(along, last) - at(along, first);
  const target = at(along, first) + share * length;
  const tie = TIE * length;
  // The first step each way is a coin toss, so it is taken without a branch.
  index += i32(index < high) & i32(at(along, index) < target);
  while (index < high && at(along, index) < target) index++;
  index -= i32(index > low) & i32(inline.always(isEarlierNearer(along, index, target, tie)));
  while (index > low && inline.always(isEarlierNearer(along, index, target, tie))) index--;
  return index;
}

function isEarlierNearer(along: usize, index: i32, target: f64, tie: f64): bool {
  return target - at(along, index - 1) <= Math.abs(at(along, index) - target) + tie;
}
