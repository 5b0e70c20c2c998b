import { pairAt, put, putPair, squaredNorms } from "../columns";

/** Up to this tangent of half a turn, four terms of its series give the angle to 1e-8. */
const SERIES_LIMIT: f64 = 0.15;

/** `steps[i]` becomes the distance in plan from point i to the next. */
export function measureSteps(x: usize, y: usize, count: i32, steps: usize): void {
  for (let i = 0; i < count - 1; i += 2) {
    const dx = f64x2.sub(pairAt(x, i + 1), pairAt(x, i));
    const dy = f64x2.sub(pairAt(y, i + 1), pairAt(y, i));
    putPair(steps, i, f64x2.sqrt(squaredNorms(dx, dy)));
  }
}

function twiceArctangent(tangent: v128): v128 {
  const squared = f64x2.mul(tangent, tangent);
  let series = f64x2.sub(f64x2.splat(2.0 / 5), f64x2.mul(squared, f64x2.splat(2.0 / 7)));
  series = f64x2.sub(f64x2.splat(2.0 / 3), f64x2.mul(squared, series));
  return f64x2.mul(tangent, f64x2.sub(f64x2.splat(2), f64x2.mul(squared, series)));
}

/**
 * `turns[i]` becomes the change of heading at point i, in radians and positive to the left; 0 at both ends.
 *
 *   lane 0: from step i-1 to step i
 *   lane 1: from step i   to step i+1
 */
export function measureTurns(x: usize, y: usize, steps: usize, count: i32, turns: usize): void {
  for (let i = 1; i < count - 1; i += 2) {
    const inX = f64x2.sub(pairAt(x, i), pairAt(x, i - 1));
    const inY = f64x2.sub(pairAt(y, i), pairAt(y, i - 1));
    const outX = f64x2.sub(pairAt(x, i + 1), pairAt(x, i));
    const outY = f64x2.sub(pairAt(y, i + 1), pairAt(y, i));
    const cross = f64x2.sub(f64x2.mul(inX, outY), f64x2.mul(inY, outX));
    const dot = f64x2.add(f64x2.mul(inX, outX), f64x2.mul(inY, outY));
    const halfTangent = f64x2.div(cross, f64x2.add(dot, f64x2.mul(pairAt(steps, i - 1), pairAt(steps, i))));
    const slight = v128.and(f64x2.lt(f64x2.abs(halfTangent), f64x2.splat(SERIES_LIMIT)), f64x2.gt(dot, f64x2.splat(0)));
    putPair(turns, i, twiceArctangent(halfTangent));
    if (i64x2.all_true(slight)) continue;
    // Each lane is judged alone, as the one past the last point reads whatever memory holds.
    if (!i64x2.extract_lane(slight, 0)) put(turns, i, turnOf(f64x2.extract_lane(cross, 0), f64x2.extract_lane(dot, 0)));
    if (!i64x2.extract_lane(slight, 1))
      put(turns, i + 1, turnOf(f64x2.extract_lane(cross, 1), f64x2.extract_lane(dot, 1)));
  }
  put(turns, 0, 0);
  put(turns, count - 1, 0);
}

/** A repeated point has no turn, whatever the signs of its zeros. */
function turnOf(cross: f64, dot: f64): f64 {
  return dot === 0 && cross === 0 ? 0 : Math.atan2(cross, dot);
}
