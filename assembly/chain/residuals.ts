// One walk along the elements, which measures each point's true distance and how every unknown would change it.
// A change to one element moves all that follows as a rigid body: a shift and a spin.
import { at, pairAt, put, putPair } from "../columns";
import { add, both, mul } from "../lanes";
import { count, get, lengthOf, set } from "./elements";
import { ElementField, NodeField, PARTS } from "./layout";
import { cell, clearMatrix, MOST_UNKNOWNS, matrixRow, setCell } from "./matrix";
import { isNode, loadPoint, nextPoint, nodeOf, pointWeight, pointX, pointY } from "./points";
import { HELD, Start, unknownOf, unknowns } from "./unknowns";
import * as W from "./walker";

/** A miss beyond the hinge weighs this much more. */
const HINGE_WEIGHT: f64 = 100;
/** A pinned heading counts as the miss that it makes this far on. */
const PIN_LEVER: f64 = 10;
/** A foot lies between these shares of the step to its point ahead, give or take this many units. */
const SURE_SHARE: f64 = 0.7;
const MOST_SHARE: f64 = 1.6;
const SURE_SLACK: f64 = 6;

/** For each unknown, the shift at the present element's start, and the spin about that. */
const SHIFT_X = memory.data(8 * MOST_UNKNOWNS, 16);
const SHIFT_Y = memory.data(8 * MOST_UNKNOWNS, 16);
const SPIN = memory.data(8 * MOST_UNKNOWNS, 16);
const ROW = memory.data(8 * MOST_UNKNOWNS, 16);
export const PULLS = memory.data(8 * MOST_UNKNOWNS, 16);

/** The largest distance of a point, how far the end is from its pin, and the last point's foot. */
export let worst: f64 = 0;
export let pinMiss: f64 = 0;
export let lastElement = 0;
export let lastAlong: f64 = 0;
/** Only the first so many unknowns have any effect yet. */
let live = 0;
/** The length of the elements before the present one. */
let passed: f64 = 0;

function addTo(list: usize, unknown: i32, value: f64): void {
  put(list, unknown, at(list, unknown) + value);
}

/** Adds the effect of the present element's figures on something, given that of curvature added evenly and rising. */
function addOwn(list: usize, even: f64, rising: f64): void {
  const length = lengthOf(W.element);
  const ramp = length > 0 ? rising / length : 0;
  addTo(list, unknownOf(W.element, ElementField.StartCurvature), even - ramp);
  addTo(list, unknownOf(W.element, ElementField.EndCurvature), ramp);
  addTo(list, unknownOf(W.element, ElementField.Length), -W.rate * ramp);
}

function countLive(): void {
  for (let field = ElementField.Length; field <= ElementField.EndCurvature; field++) {
    const unknown = unknownOf(W.element, field);
    if (unknown !== HELD) live = max(live, unknown + 1);
  }
}

/** At the end of an element, makes the shifts and spins those of that place. */
function passElement(): void {
  for (let i = 0; i < live; i += 2) {
    putPair(SHIFT_X, i, add(pairAt(SHIFT_X, i), mul(pairAt(SPIN, i), both(-W.y))));
    putPair(SHIFT_Y, i, add(pairAt(SHIFT_Y, i), mul(pairAt(SPIN, i), both(W.x))));
  }
  const square = (W.along * W.along) / 2;
  addOwn(SPIN, W.along, square);
  addOwn(SHIFT_X, W.sumY - W.along * W.y, W.momentY - square * W.y);
  addOwn(SHIFT_Y, W.along * W.x - W.sumX, square * W.x - W.momentX);
  const length = unknownOf(W.element, ElementField.Length);
  addTo(SPIN, length, get(W.element, ElementField.EndCurvature));
  addTo(SHIFT_X, length, W.tangentX);
  addTo(SHIFT_Y, length, W.tangentY);
}

function beginElement(point: i32): void {
  set(W.element, ElementField.FirstPoint, point);
  set(W.element, ElementField.Squares, 0);
  set(W.element, ElementField.Nodes, 0);
  set(W.element, ElementField.Stray, 0);
  countLive();
}

function crossJoint(point: i32): void {
  W.advance(W.remaining());
  passed += W.along;
  passElement();
  W.enterNext();
  beginElement(point);
}

/** The next element whose middle point is still to come. */
let awaited = 0;

function awaitFrom(element: i32): void {
  for (awaited = element; awaited < count && get(awaited, ElementField.MiddlePoint) === 0; ) awaited++;
}

/** Walks on to the middle of each element that the point is known to lie beyond. Returns whether it had to. */
function catchUp(point: i32): bool {
  let hasMoved = false;
  for (; awaited < count && get(awaited, ElementField.MiddlePoint) <= point; awaitFrom(awaited + 1)) {
    while (W.element < awaited) crossJoint(point);
    if (W.element > awaited || W.along >= lengthOf(awaited) / 2) continue;
    W.advance(lengthOf(awaited) / 2 - W.along);
    hasMoved = true;
  }
  return hasMoved;
}

/** Walks to the loaded point's foot, which is `least` ahead or more. It never goes back into an earlier element. */
function seekFoot(point: i32, least: f64): void {
  for (let tries = 0; tries < 4; ) {
    const foot = W.footOf(pointX, pointY);
    const ahead = least > 0 ? max(foot, least) : foot;
    if (ahead > W.remaining() && W.element < min(awaited, count - 1)) {
      least -= W.remaining();
      crossJoint(point);
      continue;
    }
    W.advance(W.element > 0 ? max(ahead, -W.along) : ahead);
    if (ahead === foot && abs(W.rate) * ahead * ahead < 0.1) return;
    least = 0;
    tries++;
  }
}

function fillRow(perShiftX: f64, perShiftY: f64, perSpin: f64): void {
  for (let i = 0; i < live; i += 2) {
    const shifted = add(mul(pairAt(SHIFT_X, i), both(perShiftX)), mul(pairAt(SHIFT_Y, i), both(perShiftY)));
    putPair(ROW, i, add(shifted, mul(pairAt(SPIN, i), both(perSpin))));
  }
}

/** Adds the row to the lower half of the matrix. */
function addRow(weight: f64, pull: f64): void {
  for (let i = 0; i < live; i++) {
    const weighted = both(weight * at(ROW, i));
    const row = matrixRow(i);
    for (let j = 0; j <= i; j += 2) putPair(row, j, add(pairAt(row, j), mul(weighted, pairAt(ROW, j))));
  }
  for (let i = 0; i < live; i += 2) putPair(PULLS, i, add(pairAt(PULLS, i), mul(both(pull), pairAt(ROW, i))));
}

function noteMiss(miss: f64): void {
  worst = max(worst, miss);
  set(W.element, ElementField.Stray, max(miss, get(W.element, ElementField.Stray)));
}

/** A point is missed lengthwise if the walker was kept from its foot, or went too far round to get there. */
function addLengthwise(roundabout: f64): f64 {
  const ahead = W.aheadTo(pointX, pointY);
  const miss = max(roundabout, abs(ahead)) - SURE_SLACK;
  if (miss <= 0) return 0;
  noteMiss(miss);
  if (ahead < -SURE_SLACK) {
    fillRow(W.tangentX, W.tangentY, W.tangentY * W.x - W.tangentX * W.y);
    addRow(1, ahead + SURE_SLACK);
  }
  return miss * miss;
}

function addPoint(point: i32, hinge: f64, standsFor: i32): f64 {
  const left = W.leftTo(pointX, pointY);
  const lever = W.tangentX * W.x + W.tangentY * W.y;
  inline.always(fillRow(-W.tangentY, W.tangentX, lever));
  const even = W.along * lever - W.tangentX * W.sumX - W.tangentY * W.sumY;
  inline.always(addOwn(ROW, even, (W.along * W.along * lever) / 2 - W.tangentX * W.momentX - W.tangentY * W.momentY));
  const weight = pointWeight * pointWeight * standsFor;
  const excess = max(0, abs(left) - hinge);
  inline.always(
    addRow(excess > 0 ? weight + HINGE_WEIGHT : weight, weight * left + copysign(HINGE_WEIGHT * excess, left)),
  );
  noteMiss(abs(left));
  if (isNode(point)) {
    set(W.element, ElementField.Squares, get(W.element, ElementField.Squares) + left * left);
    set(W.element, ElementField.Nodes, get(W.element, ElementField.Nodes) + 1);
  }
  return weight * left * left + HINGE_WEIGHT * excess * excess;
}

/** If not 0, about so many of an element's points stand for all. That fits a dense line many times as fast. */
let samples = 0;
export let hasSkipped: bool = false;

export function sampleBy(perElement: i32): void {
  samples = perElement;
}

function nodesToSkip(point: i32, to: i32, spacing: f64): i32 {
  const length = max(lengthOf(W.element), W.along);
  const reach = W.element < count - 1 ? min(length / samples, W.remaining()) : length / samples;
  const skipped = i32(min(f64((to - point) / PARTS), reach / spacing)) - 1;
  if (skipped <= 0 || !isNode(point)) return 0;
  // Nodes that lie further apart are no part of the same dense run.
  const node = point / PARTS;
  const dx = nodeOf(node + skipped + 1, NodeField.X) - pointX;
  const dy = nodeOf(node + skipped + 1, NodeField.Y) - pointY;
  if (dx * dx + dy * dy > 4 * reach * reach) return 0;
  hasSkipped = true;
  return skipped;
}

/** Starts the matrix with points `from` to `to`, and returns their cost. */
export function addPoints(from: i32, to: i32, start: Start, hinge: f64): f64 {
  clearMatrix(unknowns);
  for (let i = 0; i < unknowns; i += 2) {
    putPair(SHIFT_X, i, both(0));
    putPair(SHIFT_Y, i, both(0));
    putPair(SPIN, i, both(0));
    putPair(PULLS, i, both(0));
  }
  W.startWalk();
  live = start;
  if (start !== Start.Fixed) put(SPIN, 0, 1);
  if (start === Start.Free) {
    put(SHIFT_X, 1, -W.tangentY);
    put(SHIFT_Y, 1, W.tangentX);
  }
  beginElement(from);
  awaitFrom(0);
  worst = pinMiss = passed = 0;
  hasSkipped = false;
  let cost: f64 = 0;
  for (let point = from, last = from, standsFor = 1; point <= to; ) {
    const lastX = pointX;
    const lastY = pointY;
    inline.always(loadPoint(point));
    const step = sqrt((pointX - lastX) * (pointX - lastX) + (pointY - lastY) * (pointY - lastY));
    const lastFoot = passed + W.along;
    seekFoot(point, !catchUp(point) && point > from ? SURE_SHARE * step - SURE_SLACK : 0);
    cost += addPoint(point, hinge, standsFor);
    cost += addLengthwise(point > from ? passed + W.along - lastFoot - MOST_SHARE * step : 0);
    const skipped = samples > 0 && point - last >= PARTS ? nodesToSkip(point, to, (PARTS * step) / (point - last)) : 0;
    last = point;
    standsFor = 1 + skipped;
    point = skipped > 0 ? point + PARTS * standsFor : nextPoint(point);
  }
  lastElement = W.element;
  lastAlong = W.along;
  while (W.element < count - 1) crossJoint(nextPoint(to));
  return cost;
}

function addPinRow(perShiftX: f64, perShiftY: f64, perSpin: f64, miss: f64, weight: f64): f64 {
  fillRow(perShiftX, perShiftY, perSpin);
  addRow(weight, weight * miss);
  pinMiss = max(pinMiss, abs(miss));
  return weight * miss * miss;
}

/** After the points: the chain is to end at a place, and with a heading unless that is NaN. */
export function addPin(x: f64, y: f64, heading: f64, weight: f64): f64 {
  W.advance(W.remaining());
  passElement();
  const cost = addPinRow(1, 0, 0, x - W.placeX(), weight) + addPinRow(0, 1, 0, y - W.placeY(), weight);
  if (isNaN(heading)) return cost;
  const turn = heading - W.headingHere();
  return cost + addPinRow(0, 0, PIN_LEVER, PIN_LEVER * (turn - 2 * Math.PI * nearest(turn / (2 * Math.PI))), weight);
}

/** The same for a chain that is to end as it starts. Moving its start does nothing for that. */
export function addClosure(start: Start, weight: f64): f64 {
  for (let i = 0; i < start; i++) {
    put(SHIFT_X, i, 0);
    put(SHIFT_Y, i, 0);
    put(SPIN, i, 0);
  }
  return addPin(get(0, ElementField.X), get(0, ElementField.Y), get(0, ElementField.Heading), weight);
}

function addAim(unknown: i32, miss: f64, pull: f64): f64 {
  if (unknown === HELD) return 0;
  setCell(unknown, unknown, cell(unknown, unknown) + pull * pull);
  addTo(PULLS, unknown, pull * pull * miss);
  return pull * pull * miss * miss;
}

/** What is expected of the elements, as weak residuals. They decide where the points are too few to. */
export function addAims(): f64 {
  let cost: f64 = 0;
  for (let element = 0; element < count; element++) {
    const shortfall = get(element, ElementField.LengthAim) - lengthOf(element);
    cost += addAim(unknownOf(element, ElementField.Length), shortfall, get(element, ElementField.LengthPull));
    for (let field = ElementField.StartCurvature; field <= ElementField.EndCurvature; field++) {
      const miss = get(element, ElementField.CurvatureAim) - get(element, field);
      cost += addAim(unknownOf(element, field), miss, get(element, ElementField.CurvaturePull));
    }
  }
  return cost;
}
