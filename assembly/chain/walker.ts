// A place that moves along the elements. Its steps are series, so that a walk calls no trigonometry.
import { get, lengthOf, setPose } from "./elements";
import { ElementField } from "./layout";

/** The series are good to 1e-9 while a step turns by no more than this, and its curvature changes by no more than that. */
const MOST_TURN: f64 = 0.5;
const MOST_CHANGE: f64 = 0.08;
const MOST_STEPS: f64 = 64;
/** A walk along an element whose length times its sharpest curvature is more than this would lack steps. */
export const MOST_SWEEP: f64 = 25;

export let element = 0;
/** From the element's start: how far it has come, and its place. */
export let along: f64 = 0;
export let x: f64 = 0;
export let y: f64 = 0;
export let tangentX: f64 = 0;
export let tangentY: f64 = 0;
export let curvature: f64 = 0;
export let rate: f64 = 0;
/** The integrals of its place, and of its place times `along`, from which a fit's derivatives follow. */
export let sumX: f64 = 0;
export let sumY: f64 = 0;
export let momentX: f64 = 0;
export let momentY: f64 = 0;
let originX: f64 = 0;
let originY: f64 = 0;

function enter(index: i32): void {
  const length = lengthOf(index);
  element = index;
  originX = get(index, ElementField.X);
  originY = get(index, ElementField.Y);
  curvature = get(index, ElementField.StartCurvature);
  rate = length > 0 ? (get(index, ElementField.EndCurvature) - curvature) / length : 0;
  along = x = y = sumX = sumY = momentX = momentY = 0;
}

let knownHeading: f64 = 0;
let knownCosine: f64 = 1;
let knownSine: f64 = 0;

export function startWalk(): void {
  const heading = get(0, ElementField.Heading);
  if (heading !== knownHeading) {
    knownHeading = heading;
    knownCosine = Math.cos(heading);
    knownSine = Math.sin(heading);
  }
  tangentX = knownCosine;
  tangentY = knownSine;
  enter(0);
}

export function headingHere(): f64 {
  return get(element, ElementField.Heading) + along * (curvature - (rate * along) / 2);
}

export function placeX(): f64 {
  return originX + x;
}

export function placeY(): f64 {
  return originY + y;
}

/** From the end of one element into the next, which is given its place. */
export function enterNext(): void {
  setPose(element + 1, placeX(), placeY(), headingHere());
  enter(element + 1);
}

function turnBy(angle: f64): void {
  const q = angle * angle;
  const sine = angle * (1 - q * (1.0 / 6 - q * (1.0 / 120 - q * (1.0 / 5040 - q * (1.0 / 362880 - q / 39916800)))));
  const cosine = 1 - q * (0.5 - q * (1.0 / 24 - q * (1.0 / 720 - q * (1.0 / 40320 - q * (1.0 / 3628800)))));
  const turnedX = tangentX * cosine - tangentY * sine;
  tangentY = tangentX * sine + tangentY * cosine;
  tangentX = turnedX;
}

function stepOn(length: f64): void {
  const fromX = x;
  const fromY = y;
  const fromTangentX = tangentX;
  const fromTangentY = tangentY;
  const half = length / 2;
  // Seen from its middle, the step's heading is a·t + b·t², for t from -1 to 1.
  const a = (curvature + rate * half) * half;
  const b = (rate * half * half) / 2;
  const q = a * a;
  const shortfall = q * (1.0 / 6 - q * (1.0 / 120 - q * (1.0 / 5040 - q * (1.0 / 362880))));
  const ahead = length * (1 - shortfall - b * b * (0.1 - q * (1.0 / 28)));
  const aside = length * b * (1.0 / 3 - q * (0.1 - q * (1.0 / 168)) - b * b * (1.0 / 42));
  inline.always(turnBy(a - b));
  x += ahead * tangentX - aside * tangentY;
  y += ahead * tangentY + aside * tangentX;
  inline.always(turnBy(a + b));

  // The trapezoid rule, corrected by the slopes at its ends.
  const to = along + length;
  const ends = length * length * (1.0 / 12);
  sumX += half * (fromX + x) + ends * (fromTangentX - tangentX);
  sumY += half * (fromY + y) + ends * (fromTangentY - tangentY);
  momentX += half * (along * fromX + to * x) + ends * (fromX + along * fromTangentX - x - to * tangentX);
  momentY += half * (along * fromY + to * y) + ends * (fromY + along * fromTangentY - y - to * tangentY);
  along = to;
  curvature += rate * length;
}

/** Within the present element, or along its own curve beyond either end. */
export function advance(length: f64): void {
  const turn = abs(length) * max(abs(curvature), abs(curvature + rate * length));
  const change = abs(rate) * length * length;
  if (turn <= MOST_TURN && change <= MOST_CHANGE) {
    inline.always(stepOn(length));
    return;
  }
  const steps = min(MOST_STEPS, ceil(max(turn / MOST_TURN, sqrt(change / MOST_CHANGE))));
  for (let step: f64 = 0; step < steps; step++) stepOn(length / steps);
}

export function remaining(): f64 {
  return lengthOf(element) - along;
}

/** To the end of element `last`. */
export function walkThrough(last: i32): void {
  for (advance(remaining()); element < last; advance(remaining())) enterNext();
}

export function aheadTo(toX: f64, toY: f64): f64 {
  return (toX - placeX()) * tangentX + (toY - placeY()) * tangentY;
}

export function leftTo(toX: f64, toY: f64): f64 {
  return (toY - placeY()) * tangentX - (toX - placeX()) * tangentY;
}

/** How far ahead the foot of a point lies, on the circle that the walker is on. */
export function footOf(toX: f64, toY: f64): f64 {
  const ahead = aheadTo(toX, toY);
  const inward = 1 - curvature * leftTo(toX, toY);
  const across = curvature * ahead;
  if (!(abs(across) < 0.3 * inward)) return Math.atan2(across, inward) / curvature;
  const perInward = 1 / inward;
  const q = across * across * perInward * perInward;
  return ahead * perInward * (1 - q * (1.0 / 3 - q * (0.2 - q * (1.0 / 7 - q * (1.0 / 9)))));
}
