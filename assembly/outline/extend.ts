// The ways to get on where the open elements reach no further: one element more, or at worst two.
import * as E from "../chain/elements";
import { ElementField, Kind } from "../chain/layout";
import { loadPoint, pointX, pointY } from "../chain/points";
import { reachTo } from "../chain/solve";
import { appendTurn, turnToFace, walkToEnd } from "../chain/turn";
import * as W from "../chain/walker";
import { addElement, costTo, holds, pullStraight, reaches, undo } from "./trials";

/** In tolerances: the radius of a turn on the spot, which strays by less than what `isWithin` leaves spare. */
const TINY: f64 = 0.0005;
/** In tolerances: how far inside its vertex a fillet runs. */
const FILLET: f64 = 0.6;

export const LEAST_FILLET: f64 = 0.01;

const SPLIT = memory.data(E.COPY_BYTES, 16);

/** The kind of a new element. */
export let freshKind = Kind.Arc;

export function allowSpirals(areAllowed: bool): void {
  freshKind = areAllowed ? Kind.Spiral : Kind.Arc;
}

export function splitLast(share: f64): void {
  const last = E.count - 1;
  const length = E.lengthOf(last);
  const end = E.get(last, ElementField.EndCurvature);
  E.resize(last, share * length);
  addElement(freshKind, (1 - share) * length, E.get(last, ElementField.EndCurvature), end);
}

function withinCircle(turn: f64): f64 {
  return turn - 2 * Math.PI * floor(turn / (2 * Math.PI));
}

/** Shortens the last element to make room for rounding the turn towards the loaded point. Returns the fillet's radius. */
function makeRoom(share: f64): f64 {
  const turn = turnToFace(pointX, pointY);
  const last = E.count - 1;
  const shorter = min(E.lengthOf(last), abs(W.aheadTo(pointX, pointY)) + abs(W.leftTo(pointX, pointY)));
  // On a curve, going back changes the heading too.
  const room = share * min(min(0.45 * shorter, FILLET / Math.tan(turn / 4)), turn / E.sharpestOf(last));
  E.resize(last, E.lengthOf(last) - room);
  return max(TINY, room / Math.tan(turnToFace(pointX, pointY) / 2));
}

/** From the walker to the loaded point, by one arc. */
function addArc(): void {
  const ahead = W.aheadTo(pointX, pointY);
  const left = W.leftTo(pointX, pointY);
  const curvature = (2 * left) / (ahead * ahead + left * left);
  addElement(
    freshKind,
    curvature === 0 ? max(0, ahead) : (2 * Math.atan2(left, ahead)) / curvature,
    curvature,
    curvature,
  );
}

/** From the end to a place, by an arc of at most `radius` and its tangent. */
function addTurn(toX: f64, toY: f64, radius: f64): void {
  if (!appendTurn(toX, toY, radius, freshKind)) return;
  pullStraight(E.count - 2);
  pullStraight(E.count - 1);
}

/** The end is near the line, and so is all of the straight from there to the next place on it. This cannot fail. */
export function turnOnSpot(toX: f64, toY: f64): void {
  addTurn(toX, toY, TINY);
}

/** The same for a place with a heading: two turns to one side, and the straight between their circles. */
export function loopOnSpot(toX: f64, toY: f64, heading: f64): void {
  walkToEnd();
  const side: f64 = W.leftTo(toX, toY) < 0 ? -1 : 1;
  const dx = toX - W.placeX() - side * TINY * (Math.sin(heading) - W.tangentY);
  const dy = toY - W.placeY() + side * TINY * (Math.cos(heading) - W.tangentX);
  const between = Math.atan2(dy, dx);
  addElement(Kind.Arc, TINY * withinCircle(side * (between - W.headingHere())), side / TINY, side / TINY);
  addElement(Kind.Line, sqrt(dx * dx + dy * dy), 0, 0);
  addElement(Kind.Arc, TINY * withinCircle(side * (heading - between)), side / TINY, side / TINY);
}

/** Goes on to a point by an arc and its tangent, which take `share` of the room that they might. */
export function addFillet(point: i32, share: f64): void {
  loadPoint(point);
  addTurn(pointX, pointY, makeRoom(share));
}

/** Tries both ways that add one element, and then fillets. Returns whether any reached the point. */
export function addTowards(point: i32): bool {
  splitLast(0.65);
  const splitCost = costTo(point);
  E.saveTo(SPLIT);
  undo();
  loadPoint(point);
  makeRoom(1);
  addArc();
  if (costTo(point) < splitCost && holds()) return true;
  E.restoreFrom(SPLIT);
  reachTo(point);
  if (holds()) return true;
  for (let share: f64 = 1; share > LEAST_FILLET; share /= 4) {
    addFillet(point, share);
    if (reaches(point)) return true;
  }
  return false;
}
