// Fits the elements to their points' true distances by damped Gauss-Newton steps. The elements join by construction,
// and only a few are fitted at a time, so a whole line takes linear time.
import { at, put } from "../columns";
import { COPY_BYTES, count, get, kindOf, lengthOf, restoreFrom, saveTo } from "./elements";
import { ElementField, Kind } from "./layout";
import { cell, MOST_UNKNOWNS, setCell, sweep } from "./matrix";
import { addAims, addClosure, addPin, addPoints, pinMiss, worst } from "./residuals";
import { PULLS } from "./rows";
import { HELD, numberUnknowns, Start, takeStep, unknownOf, unknowns } from "./unknowns";

/** A step may take this share of a curved element's length, or of a curvature that is to keep its side. */
const MOST_SHRINK: f64 = 0.7;
/** The cost of doubling a length in one step, at first. */
const DAMPING: f64 = 1;
/** Of a pinned end's miss: while the points are fitted, and while the last of it is taken up. */
const PIN_WEIGHT: f64 = 1e3;
const FINAL_PIN_WEIGHT: f64 = 1e8;
const PINNED: f64 = 1e-7;

const BEST = memory.data(COPY_BYTES, 16);
const STEP = memory.data(8 * MOST_UNKNOWNS, 16);
/** The least and the most that each unknown may change by. */
const LEAST = memory.data(8 * MOST_UNKNOWNS, 16);
const MOST = memory.data(8 * MOST_UNKNOWNS, 16);

/** The first and last point, and what the start may do. */
export let from = 0;
export let to = 0;
export let start = Start.Fixed;
let hinge: f64 = Infinity;
export let isPinned: bool = false;
let pinX: f64 = 0;
let pinY: f64 = 0;
let pinHeading: f64 = 0;

export function startAt(point: i32, freedom: Start): void {
  from = point;
  start = freedom;
}

export function reachTo(point: i32): void {
  to = point;
}

/** Distances beyond this cost far more. */
export function setHinge(distance: f64): void {
  hinge = distance;
}

/** The chain is to end at a place, and with a heading unless that is NaN. */
export function pinEnd(x: f64, y: f64, heading: f64): void {
  isPinned = true;
  pinX = x;
  pinY = y;
  pinHeading = heading;
}

/** The chain is to end as it starts, wherever that moves to. */
export function pinToStart(): void {
  pinEnd(NaN, NaN, NaN);
}

export function freeEnd(): void {
  isPinned = false;
}

function pinCost(weight: f64): f64 {
  return isNaN(pinX) ? addClosure(start, weight) : addPin(pinX, pinY, pinHeading, weight);
}

function measure(): f64 {
  const cost = addPoints(from, to, start, hinge) + addAims();
  return isPinned ? cost + pinCost(PIN_WEIGHT) : cost;
}

function stiffen(unknown: i32, weight: f64): void {
  if (unknown !== HELD) setCell(unknown, unknown, cell(unknown, unknown) + weight);
}

function setLimits(damping: f64): void {
  for (let i = 0; i < unknowns; i++) {
    put(LEAST, i, -Infinity);
    put(MOST, i, Infinity);
    setCell(i, i, cell(i, i) * (1 + 1e-13) + (i < start ? 1e-3 * damping : 0));
  }
  for (let element = 0; element < count; element++) {
    const length = lengthOf(element);
    const isLine = kindOf(element) === Kind.Line;
    const unknown = unknownOf(element, ElementField.Length);
    put(LEAST, unknown, isLine ? -length : -MOST_SHRINK * length);
    // A line can be as long as it likes, but has no length to go by when it is short.
    const scale =
      1 + length + (isLine ? (lengthOf(max(0, element - 1)) + lengthOf(min(count - 1, element + 1))) / 2 : 0);
    stiffen(unknown, damping / (scale * scale));
    for (let field = ElementField.StartCurvature; field <= ElementField.EndCurvature; field++) {
      const aim = get(element, ElementField.CurvatureAim);
      stiffen(unknownOf(element, field), damping * scale * scale);
      if (aim !== 0) put(aim > 0 ? LEAST : MOST, unknownOf(element, field), -MOST_SHRINK * get(element, field));
    }
  }
}

/** Holds the unknown that is furthest beyond its limit at that limit, and lets the others make up for it. */
function holdWorst(): bool {
  let held = -1;
  let excess: f64 = 0;
  for (let i = 0, most: f64 = 0; i < unknowns; i++) {
    const own = max(at(LEAST, i), min(at(MOST, i), at(STEP, i))) - at(STEP, i);
    if (!((own * own) / cell(i, i) > most)) continue;
    most = (own * own) / cell(i, i);
    held = i;
    excess = own;
  }
  if (held < 0) return false;
  const limit = at(STEP, held) + excess;
  for (let i = 0; i < unknowns; i++)
    if (!isNaN(at(LEAST, i))) put(STEP, i, at(STEP, i) + (excess * cell(i, held)) / cell(held, held));
  put(STEP, held, limit);
  put(LEAST, held, NaN);
  sweep(held, unknowns);
  return true;
}

/** Solves the matrix for a step, and returns about what it would gain. */
function findStep(damping: f64): f64 {
  setLimits(damping);
  for (let i = 0; i < unknowns; i++) {
    for (let j = 0; j < i; j++) setCell(j, i, cell(i, j));
    setCell(i, unknowns, at(PULLS, i));
    setCell(unknowns, i, 0);
  }
  for (let i = 0; i < unknowns; i++) sweep(i, unknowns);
  for (let i = 0; i < unknowns; i++) put(STEP, i, cell(i, unknowns));
  while (holdWorst()) {}
  let gain: f64 = 0;
  for (let i = 0; i < unknowns; i++) gain += at(STEP, i) * at(PULLS, i);
  return gain;
}

/**
 * Steps until no point lies further than `enough`, or a step would gain less than `settled` and that `share` of the
 * cost. Returns the cost, and leaves the figures of residuals.ts as they are for the result.
 */
export function solve(enough: f64, settled: f64, share: f64, mostSteps: i32): f64 {
  numberUnknowns(start, !isPinned);
  let best = measure();
  let damping = min(DAMPING, best + 1e-9);
  for (let steps = 0; steps < mostSteps && !(worst <= enough && !isPinned); steps++) {
    if (!(findStep(damping) > settled + share * best)) break;
    saveTo(BEST);
    takeStep(STEP, start);
    let cost = measure();
    // A long step along a curved valley climbs its side, and the next comes down again.
    if (!(cost < best) && findStep(damping) > 0) {
      takeStep(STEP, start);
      cost = measure();
    }
    damping = cost < best ? damping / 4 : 10 * max(damping, best / 100);
    if (!(cost < best)) restoreFrom(BEST);
    best = cost < best ? cost : measure();
  }
  return best;
}

/** Takes up what is left between a pinned end and its pin. Returns whether it could. */
export function meetPin(): bool {
  numberUnknowns(start, false);
  for (let steps = 0; steps < 8; steps++) {
    addPoints(from, to, start, hinge);
    memory.fill(PULLS, 0, 8 * unknowns);
    pinCost(FINAL_PIN_WEIGHT);
    if (pinMiss < PINNED) return true;
    findStep(DAMPING);
    takeStep(STEP, start);
  }
  return false;
}
