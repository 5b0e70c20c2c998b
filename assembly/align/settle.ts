// Fits the planned elements to the points' true distances, a few curves at a time. The first is then done.
import * as E from "../chain/elements";
import { ElementField, Kind, NodeField, PARTS } from "../chain/layout";
import { write, writeEnd, writeTo, written } from "../chain/output";
import { loadPoint, nodeOf, pointX, pointY } from "../chain/points";
import { lastAlong, lastElement } from "../chain/residuals";
import { freeEnd, from, meetPin, pinEnd, pinToStart, reachTo, solve, start, startAt, to } from "../chain/solve";
import { walkToEnd } from "../chain/turn";
import { Start } from "../chain/unknowns";
import * as W from "../chain/walker";
import { roundVertex, vertexAfter } from "./detour";
import { lineAfter, planned, plannedStart, planOf } from "./plan";
import { noise, numberOf, pointBefore, sOf } from "./points";
import * as T from "./tuning";

const UNCLOSED = memory.data(E.COPY_BYTES, 16);

/** The first planned element that is open, and the next to open. */
let oldest = 0;
let next = 0;
/** How many more elements detours may add. */
let spare = 0;
/** Where the chain starts, once that is settled. */
let ringX: f64 = 0;
let ringY: f64 = 0;
let ringHeading: f64 = 0;

/** Ends the last line so far past the foot of a point. */
function endLineBeside(point: i32, beyond: f64): void {
  E.resize(E.count - 1, 0);
  walkToEnd();
  loadPoint(point);
  E.resize(E.count - 1, max(0, W.aheadTo(pointX, pointY) + beyond));
}

/** The last point that is seen with a planned line. Its far end is in doubt, unless it is the end of the road. */
function seenWith(line: i32): i32 {
  const end = plannedStart(line + 1);
  const point = pointBefore(line + 1 < planned ? end - T.DOUBTED_END * (end - plannedStart(line)) : Infinity);
  return max(from, numberOf(max(1, point)));
}

/** Opens the next curve with the line after it. */
function openCurve(): void {
  const point = pointBefore(plannedStart(next));
  if (next > 0 && sOf(point) >= plannedStart(next - 1))
    endLineBeside(numberOf(point), (plannedStart(next) - sOf(point)) / noise);
  const line = lineAfter(next);
  while (next <= line) E.appendCopy(planOf(next++));
  reachTo(seenWith(line));
}

function reachOf(point: i32): f64 {
  loadPoint(numberOf(point));
  return pointX * pointX + pointY * pointY;
}

/** Turns the first elements about the line's start, so that their middle or their end lies towards the point there. */
function aimAtPoints(): void {
  const end = max(1, pointBefore(plannedStart(next)));
  const point = reachOf(end) > reachOf(end >> 1) ? end : end >> 1;
  E.setPose(0, 0, 0, 0);
  W.startWalk();
  let rest = sOf(point) / noise;
  for (; rest > W.remaining() && W.element < E.count - 1; W.enterNext()) {
    rest -= W.remaining();
    W.advance(W.remaining());
  }
  W.advance(rest);
  loadPoint(numberOf(point));
  E.setPose(0, 0, 0, Math.atan2(pointY, pointX) - Math.atan2(W.placeY(), W.placeX()));
}

function fitOpen(): void {
  solve(0, T.FINALLY_SETTLED, T.SETTLED_SHARE, T.MOST_STEPS);
}

/** Whether any of the first so many elements is far from its points. */
function isLost(elements: i32): bool {
  const allowed = max(T.LOST_DEVIATIONS, T.LOST_METRES / noise);
  for (let element = 0; element < elements; element++)
    if (!(E.get(element, ElementField.Stray) <= allowed)) return true;
  return false;
}

function hasLookedAhead(): bool {
  const line = lineAfter(oldest + 1);
  if (line >= next - 1) return false;
  if (lineAfter(next) + 1 - oldest > T.MOST_OPEN) return true;
  return to - numberOf(pointBefore(plannedStart(line))) >= PARTS * T.NODES_AHEAD;
}

/** The first so many elements are done. */
function writeFirst(elements: i32): void {
  if (elements === 0) return;
  if (start === Start.Free) {
    ringX = E.get(0, ElementField.X);
    ringY = E.get(0, ElementField.Y);
    ringHeading = E.get(0, ElementField.Heading);
  }
  if (elements < E.count) startAt(min(to, i32(E.get(elements, ElementField.FirstPoint))), Start.Fixed);
  for (let element = 0; element < elements; element++) {
    write(0);
    E.remove(0);
  }
}

/** Puts a detour in place of the open elements, as far as planned line `line`. It ends in a line too. */
function makeDetour(line: i32): void {
  const last = (seenWith(line) + PARTS - 1) / PARTS;
  let vertex = (from + PARTS - 1) / PARTS;
  E.keepFirst(1);
  E.setShape(0, Kind.Line, 0, 0, 0);
  E.set(0, ElementField.MiddlePoint, 0);
  E.set(0, ElementField.LengthPull, 0);
  if (start === Start.Free) {
    vertex = vertexAfter(0, last);
    E.setPose(0, 0, 0, Math.atan2(nodeOf(vertex, NodeField.Y), nodeOf(vertex, NodeField.X)));
  }
  endLineBeside(PARTS * vertex, 0);
  while (vertex < last) {
    if (E.count >= T.MOST_OPEN) {
      reachTo(PARTS * vertex);
      solve(0, 0, 0, 0);
      writeFirst(E.count - 1);
    }
    spare -= 2;
    const after = spare > 0 ? vertexAfter(vertex, last) : last;
    roundVertex(vertex, after);
    vertex = after;
  }
  reachTo(PARTS * last);
  fitOpen();
  next = line + 1;
}

function closeRing(): void {
  E.saveTo(UNCLOSED);
  if (start === Start.Free) pinToStart();
  else pinEnd(ringX, ringY, ringHeading);
  fitOpen();
  if (!meetPin() || isLost(E.count)) E.restoreFrom(UNCLOSED);
}

/**
 * `out` has room for as many rows as are planned, `spareRows` for detours, and one for the end's place. Returns how many
 * elements it wrote. A ring's last point is its first.
 */
export function settle(out: usize, spareRows: i32, isRing: bool): i32 {
  writeTo(out);
  spare = spareRows;
  oldest = next = 0;
  E.keepFirst(0);
  freeEnd();
  startAt(0, Start.Free);
  openCurve();
  aimAtPoints();
  // A first line or a first curve is placed by its own points.
  if (next < planned) fitOpen();
  for (;;) {
    while (next < planned && !hasLookedAhead()) openCurve();
    fitOpen();
    const line = lineAfter(oldest + 1);
    const isLast = next === planned && !isLost(E.count);
    const hasDetour = !isLast && isLost(line + 1 - oldest);
    if (hasDetour) makeDetour(line);
    if (isLast || line === planned - 1) break;
    writeFirst(hasDetour ? E.count - 1 : line - oldest);
    oldest = line;
  }
  E.keepFirst(lastElement + 1);
  E.resize(lastElement, max(0, lastAlong));
  if (isRing) closeRing();
  walkToEnd();
  writeFirst(E.count);
  writeEnd(W.placeX(), W.placeY(), W.headingHere());
  return written;
}
