// From a line's own points (nodes) to samples at an even step along it.
import { at, indexAt, pairAt, put, putPair, twoAt } from "../columns";
import { add, both, firstLanes, mul, mulAdd, mulSub, secondLanes, sub } from "../lanes";

let origin: f64 = 0;
let step: f64 = 0;
let count = 0;

/** The next samples lie `metres` apart, from `start` metres along the line. */
export function configureSamples(start: f64, metres: f64, samples: i32): void {
  origin = start;
  step = metres;
  count = samples;
}

/** `along[i]` becomes the distance from the first node to node i. */
export function accumulateSteps(steps: usize, nodes: i32, along: usize): void {
  let total: f64 = 0;
  for (let i = 0; i < nodes - 1; i++) {
    put(along, i, total);
    total += at(steps, i);
  }
  put(along, nodes - 1, total);
}

/**
 * Decides over which stretch each node's turn is made: from `behind[i]` metres before it to `ahead[i]` after.
 * That is half of each step, as on a circle, unless the step is the straight that leads to a corner: the reach is at
 * most the other step, and `cut` metres over the turn in radians.
 */
export function measureReaches(steps: usize, turns: usize, nodes: i32, cut: f64, behind: usize, ahead: usize): void {
  const half = f64x2.splat(0.5);
  for (let i = 1; i < nodes - 1; i += 2) {
    const before = pairAt(steps, i - 1);
    const after = pairAt(steps, i);
    const shorter = f64x2.pmin(before, after);
    const most = f64x2.pmin(shorter, f64x2.div(f64x2.splat(cut), f64x2.abs(pairAt(turns, i))));
    putPair(behind, i, f64x2.pmin(most, f64x2.mul(half, before)));
    putPair(ahead, i, f64x2.pmin(most, f64x2.mul(half, after)));
  }
  // The end nodes do not turn; any reach that is not zero will do.
  put(behind, 0, 1);
  put(ahead, 0, 0);
  put(behind, nodes - 1, 0);
  put(ahead, nodes - 1, 1);
}

/** `turning[k]` becomes the change of heading within half a step of sample k. */
export function spreadTurns(along: usize, turns: usize, behind: usize, ahead: usize, nodes: i32, turning: usize): void {
  // The node's stretch is kept in locals, as most samples pass one node or none.
  let node = 0;
  let place = at(along, 0);
  let end = place + at(ahead, 0);
  let passed: f64 = 0;
  let previous: f64 = 0;
  const start = origin;
  const metres = step;
  let sample: f64 = -0.5;
  for (let k = -1, samples = count; k < samples; k++, sample++) {
    const edge = start + sample * metres;
    while (edge > end && node < nodes - 1) {
      passed += at(turns, node++);
      place = at(along, node);
      end = place + at(ahead, node);
    }
    const into = edge - place + at(behind, node);
    const heading = into > 0 ? passed + (at(turns, node) * into) / (at(behind, node) + at(ahead, node)) : passed;
    if (k >= 0) put(turning, k, heading - previous);
    previous = heading;
  }
}

/**
 * Turns each node's reaches into twice the sideways room that its turn takes on that side, and `steps` into their
 * reciprocals. Dividing here, in pairs, spares `placeSamples` three divisions a sample.
 */
export function measureSwings(steps: usize, turns: usize, nodes: i32, behind: usize, ahead: usize): void {
  for (let i = 0; i < nodes; i += 2) {
    const before = pairAt(behind, i);
    const after = pairAt(ahead, i);
    const rate = f64x2.div(f64x2.add(pairAt(turns, i), pairAt(turns, i)), f64x2.add(before, after));
    putPair(behind, i, f64x2.mul(rate, f64x2.mul(before, before)));
    putPair(ahead, i, f64x2.mul(rate, f64x2.mul(after, after)));
    putPair(steps, i, f64x2.div(f64x2.splat(1), pairAt(steps, i)));
  }
}

/**
 * Places the samples on a curve through the nodes, which bulges from each chord as the turns at its ends ask.
 * `shares[k]` becomes the share of the way from the node before sample k to the next, and `befores[k]` that node.
 */
export function placeSamples(
  x: usize,
  y: usize,
  along: usize,
  perStep: usize,
  arriving: usize,
  leaving: usize,
  nodes: i32,
  befores: usize,
  shares: usize,
  outX: usize,
  outY: usize,
): void {
  const start = origin;
  const metres = step;
  const samples = count;
  let sample: f64 = 0;
  for (let k = 0, node = 0; k <= samples; k++, sample++) {
    const distance = start + sample * metres;
    while (distance >= at(along, node + 1) && node < nodes - 2) node++;
    put(shares, k, (distance - at(along, node)) * at(perStep, node));
    store<i32>(befores + ((k as usize) << 2), node);
  }
  for (let k = 0; k < samples; k += 2) {
    const i = indexAt(befores, k);
    const j = indexAt(befores, k + 1);
    const share = pairAt(shares, k);
    const rest = sub(both(1), share);
    const room = mulAdd(rest, twoAt(leaving, i, j), share, twoAt(arriving, i + 1, j + 1));
    const bulge = mul(mul(mul(share, rest), room), twoAt(perStep, i, j));
    const fromX = firstLanes(pairAt(x, i), pairAt(x, j));
    const fromY = firstLanes(pairAt(y, i), pairAt(y, j));
    const dx = sub(secondLanes(pairAt(x, i), pairAt(x, j)), fromX);
    const dy = sub(secondLanes(pairAt(y, i), pairAt(y, j)), fromY);
    putPair(outX, k, add(fromX, mulAdd(share, dx, bulge, dy)));
    putPair(outY, k, add(fromY, mulSub(share, dy, bulge, dx)));
  }
}

/** Reads a column of the nodes at each sample. */
export function interpolate(column: usize, befores: usize, shares: usize, out: usize): void {
  for (let k = 0, samples = count; k < samples; k += 2) {
    const one = pairAt(column, indexAt(befores, k));
    const other = pairAt(column, indexAt(befores, k + 1));
    const from = firstLanes(one, other);
    putPair(out, k, add(from, mul(pairAt(shares, k), sub(secondLanes(one, other), from))));
  }
}
