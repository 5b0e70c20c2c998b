import { add, both, choose, div, mul, sub } from "./lanes";

const TAN_EIGHTH_PI: f64 = Math.SQRT2 - 1;

function horner(sum: v128, x: v128, coefficient: f64): v128 {
  return add(mul(sum, x), both(coefficient));
}

/** The 12th convergent of Gauss's continued fraction, which is exact to rounding up to tan(π/8). */
function smallAtan(t: v128): v128 {
  const s = mul(t, t);
  const above = horner(
    horner(horner(horner(horner(both(14928225), s, 341536195), s, 2146898754), s, 5429886462), s, 5941060125),
    s,
    2342475135,
  );
  let below = horner(horner(horner(both(800415), s, 62432370), s, 780404625), s, 3537834300);
  below = horner(horner(horner(below, s, 7202019825), s, 6721885170), s, 2342475135);
  return mul(t, div(above, below));
}

/** `Math.atan2` in each lane, for y of 0 or more. It has no branches, which the angles of real corners defeat. */
export function atan2Pair(y: v128, x: v128): v128 {
  const width = f64x2.abs(x);
  const isSteep = f64x2.gt(y, width);
  const rise = choose(isSteep, width, y);
  const run = choose(isSteep, y, width);
  const isNearDiagonal = f64x2.gt(rise, mul(run, both(TAN_EIGHTH_PI)));
  const tangent = div(sub(rise, v128.and(run, isNearDiagonal)), add(run, v128.and(rise, isNearDiagonal)));
  const inOctant = add(inline.always(smallAtan(tangent)), v128.and(both(Math.PI / 4), isNearDiagonal));
  const inQuadrant = choose(isSteep, sub(both(Math.PI / 2), inOctant), inOctant);
  return choose(f64x2.lt(x, both(0)), sub(both(Math.PI), inQuadrant), inQuadrant);
}
