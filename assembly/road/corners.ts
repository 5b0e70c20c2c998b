// From the curvature profile to corner spans: runs of one sign, split at dips, kept if they matter, then trimmed.
import { at, put, skip } from "../columns";
import { BendField } from "./layout";
import { largestSize, sumOf, sumOfSizes } from "./sums";

/** Three points cannot measure a full circle, so a loop is called in parts of at most this angle. */
const MOST_RADIANS: f64 = (300 * Math.PI) / 180;

/** Along a steady arc the curvature ties, and rounding must not decide where it dips. */
const TIE: f64 = 1e-9;

let straightBelow: f64 = 0;
let dipShare: f64 = 0;
let splitAngle: f64 = 0;
let leastAngle: f64 = 0;
let sureAngle: f64 = 0;
let contextShare: f64 = 0;
let contextReach = 0;
let edgeShare: f64 = 0;
let trimAngle: f64 = 0;

let turning: usize = 0;
let curvature: usize = 0;
let count = 0;
let step: f64 = 0;
let spans: usize = 0;
let found = 0;

/** src/kernel/bends.ts explains these. Angles are in radians, and `context` is in samples. */
export function configureCorners(
  straight: f64,
  dip: f64,
  split: f64,
  least: f64,
  sure: f64,
  share: f64,
  context: i32,
  edge: f64,
  trim: f64,
): void {
  straightBelow = straight;
  dipShare = dip;
  splitAngle = split;
  leastAngle = least;
  sureAngle = sure;
  contextShare = share;
  contextReach = context;
  edgeShare = edge;
  trimAngle = trim;
}

function addSpan(first: i32, last: i32): void {
  const row = skip(spans, found++ * BendField.Count);
  put(row, BendField.First, first);
  put(row, BendField.Last, last);
}

/** A slight bend deserves a note on an open road, but not among tighter ones. */
function matters(first: i32, last: i32, angle: f64): bool {
  if (angle >= sureAngle) return true;
  const own = step * sumOfSizes(curvature, first, last);
  if (own < leastAngle) return false;
  const middle = (first + last) >> 1;
  const before = sumOfSizes(curvature, max(0, middle - contextReach), first - 1);
  const after = sumOfSizes(curvature, last + 1, min(count - 1, middle + contextReach));
  return own >= leastAngle + contextShare * step * (before + after);
}

/**
 * Where the corner proper begins, going from sample `from` towards `to`: the place before which the line has turned
 * least against a steady `edge` a sample. Unlike a threshold, that is not fooled by one noisy sample.
 */
function trimmed(from: i32, to: i32, side: f64, edge: f64): i32 {
  const inward = from < to ? 1 : -1;
  let best = from;
  let dropped: f64 = 0;
  let surplus: f64 = 0;
  let leastSurplus: f64 = 0;
  for (let k = from; k !== to; k += inward) {
    const turn = side * at(turning, k);
    dropped += turn;
    if (dropped > trimAngle) break;
    surplus += turn - edge;
    if (surplus >= leastSurplus) continue;
    leastSurplus = surplus;
    best = k + inward;
  }
  return best;
}

function addCorner(first: i32, last: i32, side: f64): void {
  const angle = side * sumOf(turning, first, last);
  if (angle <= 0 || !matters(first, last, angle)) return;
  const edge = edgeShare * largestSize(turning, first, last);
  let start = trimmed(first, last, side, edge);
  let end = trimmed(last, start, side, edge);
  // A circle needs three samples, and a kink may turn within one.
  if (end - start < 2) {
    start = max(first, min(start - 1, last - 2));
    end = min(last, start + 2);
    if (end - start < 2) return;
  }
  const share = angle / Math.ceil(angle / MOST_RADIANS);
  let turned: f64 = 0;
  for (let k = start; share < angle && k < end - 3; k++) {
    turned += side * at(turning, k);
    if (turned < share || k < start + 2) continue;
    addSpan(start, k);
    start = k + 1;
    turned = 0;
  }
  addSpan(start, end);
}

/** The next dip after `first`: a low point under `dipShare` of the peaks on both sides. Past `last` if none. */
function nextDip(first: i32, last: i32, side: f64): i32 {
  let peak: f64 = 0;
  let low: f64 = Infinity;
  let lowest = first;
  for (let k = first; k <= last; k++) {
    const value = side * at(curvature, k);
    if (low < dipShare * peak && low < dipShare * value) return lowest;
    if (value > peak) {
      peak = value;
      low = value;
    } else if (value < low - TIE) {
      low = value;
      lowest = k;
    }
  }
  return last + 1;
}

/** Splits a run at its dips. A part too slight to stand alone joins the neighbour across its shallower dip. */
function splitRun(first: i32, last: i32, side: f64): void {
  let start = first;
  let cut = -1;
  let open: f64 = 0;
  for (let from = first; from <= last; ) {
    const dip = nextDip(from, last, side);
    open += side * sumOf(turning, from, dip - 1);
    if (open >= splitAngle) {
      if (cut >= 0) {
        addCorner(start, cut - 1, side);
        start = cut;
      }
      cut = dip;
      open = 0;
    } else if (cut >= 0 && dip <= last && side * at(curvature, dip) < side * at(curvature, cut)) {
      cut = dip;
      open = 0;
    }
    from = dip;
  }
  addCorner(start, last, side);
}

/** Writes the ends in a `BendField` row for each corner, at most one for every three samples, and returns how many. */
export function findCorners(turns: usize, curvatures: usize, samples: i32, metres: f64, out: usize): i32 {
  turning = turns;
  curvature = curvatures;
  count = samples;
  step = metres;
  spans = out;
  found = 0;
  for (let k = 0; k < samples; ) {
    const first = k++;
    if (Math.abs(at(curvatures, first)) <= straightBelow) continue;
    const side = Math.sign(at(curvatures, first));
    while (k < samples && side * at(curvatures, k) > straightBelow) k++;
    splitRun(first, k - 1, side);
  }
  return found;
}

/** Completes `bends` rows whose ends are set. The surroundings reach `reach` samples from the middle. */
export function measureBends(turns: usize, curvatures: usize, samples: i32, reach: i32, rows: usize, bends: i32): void {
  for (let bend = 0; bend < bends; bend++) {
    const row = skip(rows, bend * BendField.Count);
    const first = i32(at(row, BendField.First));
    const last = i32(at(row, BendField.Last));
    const middle = (first + last) >> 1;
    const around = sumOfSizes(curvatures, max(0, middle - reach), min(samples - 1, middle + reach));
    put(row, BendField.Angle, sumOf(turns, first, last));
    put(row, BendField.Peak, largestSize(curvatures, first, last));
    put(row, BendField.Surround, around / f64(2 * reach + 1));
  }
}
