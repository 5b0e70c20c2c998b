// One walk along the elements, which adds each point's true distance to the matrix, and then the pin and the aims.
import { count, get, lengthOf, set } from "./elements";
import { beginFeet, catchUp, crossJoint, nodesToSkip, seekFoot, walked } from "./feet";
import { ElementField, PARTS } from "./layout";
import { cell, setCell } from "./matrix";
import { isNode, loadPoint, nextPoint, pointWeight, pointX, pointY } from "./points";
import { addOwn, addRow, addTo, beginRows, fillRow, forgetStart, PULLS, passElement, ROW } from "./rows";
import { HELD, Start, unknownOf } from "./unknowns";
import * as W from "./walker";

/** A miss beyond the hinge weighs this much more. */
const HINGE_WEIGHT: f64 = 100;
/** A pinned heading counts as the miss that it makes this far on. */
const PIN_LEVER: f64 = 10;
/** A foot lies between these shares of the step to its point ahead, give or take this many units. */
const SURE_SHARE: f64 = 0.7;
const MOST_SHARE: f64 = 1.6;
const SURE_SLACK: f64 = 6;

/** The largest distance of a point, how far the end is from its pin, and the last point's foot. */
export let worst: f64 = 0;
export let pinMiss: f64 = 0;
export let lastElement = 0;
export let lastAlong: f64 = 0;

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

/** Starts the matrix with points `from` to `to`, and returns their cost. */
export function addPoints(from: i32, to: i32, start: Start, hinge: f64): f64 {
  beginRows(start);
  beginFeet(from);
  worst = pinMiss = 0;
  let cost: f64 = 0;
  for (let point = from, last = from, standsFor = 1; point <= to; ) {
    const lastX = pointX;
    const lastY = pointY;
    inline.always(loadPoint(point));
    const step = sqrt((pointX - lastX) * (pointX - lastX) + (pointY - lastY) * (pointY - lastY));
    const lastFoot = walked();
    seekFoot(point, !catchUp(point) && point > from ? SURE_SHARE * step - SURE_SLACK : 0);
    cost += addPoint(point, hinge, standsFor);
    cost += addLengthwise(point > from ? walked() - lastFoot - MOST_SHARE * step : 0);
    const skipped = point - last >= PARTS ? nodesToSkip(point, to, (PARTS * step) / (point - last)) : 0;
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
  forgetStart(start);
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
