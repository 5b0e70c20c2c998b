// A line is fitted in a direction that depends on its shape alone, so that it has the same curves either way round.
import { at, put } from "../columns";
import { measureSteps, measureTurns } from "../road/steps";

function reverse(column: usize, count: i32, sign: f64): void {
  for (let i = 0, j = count - 1; i <= j; i++, j--) {
    const early = at(column, i);
    put(column, i, sign * at(column, j));
    put(column, j, sign * early);
  }
}

/** Measures the steps and turns, and turns the line round if it does its turning late. Returns whether it did. */
export function orient(x: usize, y: usize, count: i32, steps: usize, turns: usize): bool {
  measureSteps(x, y, count, steps);
  measureTurns(x, y, steps, count, turns);
  let length = at(steps, 0);
  let turning: f64 = 0;
  let moment: f64 = 0;
  for (let i = 1; i < count - 1; i++) {
    turning += abs(at(turns, i));
    moment += abs(at(turns, i)) * length;
    length += at(steps, i);
  }
  if (!(2 * moment > turning * length)) return false;
  reverse(x, count, 1);
  reverse(y, count, 1);
  reverse(steps, count - 1, 1);
  reverse(turns, count, -1);
  return true;
}
