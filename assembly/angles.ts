import { bothAt } from "./columns";
import { add, both, choose, div, mul, sub } from "./lanes";

const TAN_EIGHTH_PI: f64 = Math.SQRT2 - 1;

/** V8 builds a vector constant with three instructions each time, and loads one with a single one. */
const ABOVE = memory.data<f64>([14928225, 341536195, 2146898754, 5429886462, 5941060125, 2342475135]);
const BELOW = memory.data<f64>([800415, 62432370, 780404625, 3537834300, 7202019825, 6721885170, 2342475135]);

function horner(sum: v128, x: v128, coefficients: usize, i: i32): v128 {
  return add(mul(sum, x), bothAt(coefficients, i));
}

/** The polynomial of the first six coefficients, highest power first. */
function quintic(x: v128, terms: usize): v128 {
  return horner(
    horner(horner(horner(horner(bothAt(terms, 0), x, terms, 1), x, terms, 2), x, terms, 3), x, terms, 4),
    x,
    terms,
    5,
  );
}

/** The 12th convergent of Gauss's continued fraction, which is exact to rounding up to tan(π/8). */
function smallAtan(t: v128): v128 {
  const s = mul(t, t);
  return mul(t, div(inline.always(quintic(s, ABOVE)), horner(inline.always(quintic(s, BELOW)), s, BELOW, 6)));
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
