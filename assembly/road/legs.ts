import { at, skip } from "../columns";
import { smooth } from "./smooth";

/** Along a straight the heading ties, and rounding must not decide where a leg ends. */
const TIE: f64 = 1e-9;

/**
 * Smooths `turning` a leg at a time, so that the two halves of a chicane never cancel. A leg ends where the heading
 * is furthest to one side, once it has come back from there by `hysteresis` radians.
 */
export function smoothLegs(turning: usize, count: i32, hysteresis: f64, scratch: usize, out: usize): void {
  let legStart = 0;
  let heading: f64 = 0;
  let side: f64 = 0;
  let leftmost: f64 = 0;
  let rightmost: f64 = 0;
  let leftmostEnd = 0;
  let rightmostEnd = 0;
  for (let k = 0; k < count; k++) {
    heading += at(turning, k);
    if (heading >= leftmost - TIE) {
      leftmost = heading;
      leftmostEnd = k + 1;
    }
    if (heading <= rightmost + TIE) {
      rightmost = heading;
      rightmostEnd = k + 1;
    }
    const swungRight = side >= 0 && leftmost - heading > hysteresis;
    if (!swungRight && !(side <= 0 && heading - rightmost > hysteresis)) continue;

    // Until the first swing the road has gone neither way, and there is no leg to end.
    const legEnd = side === 0 ? 0 : swungRight ? leftmostEnd : rightmostEnd;
    smooth(skip(turning, legStart), legEnd - legStart, scratch, skip(out, legStart));
    legStart = legEnd;
    side = swungRight ? -1 : 1;
    leftmost = heading;
    rightmost = heading;
    leftmostEnd = k + 1;
    rightmostEnd = k + 1;
  }
  smooth(skip(turning, legStart), count - legStart, scratch, skip(out, legStart));
}
