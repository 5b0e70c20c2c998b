// A chain grows along each run between corners. A few elements stay open, and are stretched together as far as the
// tolerance allows. Then the oldest is done, and a new one opens.
import * as E from "../chain/elements";
import { ElementField, Kind, NodeField, PARTS } from "../chain/layout";
import { breakChain, write, writeTo, written } from "../chain/output";
import { loadPoint, nextPoint, nodeOf, pointUpTo, pointX, pointY } from "../chain/points";
import { freeEnd, from, pinEnd, reachTo, setHinge, start, startAt, to } from "../chain/solve";
import { Start } from "../chain/unknowns";
import * as W from "../chain/walker";
import {
  addFillet,
  addTowards,
  allowSpirals,
  freshKind,
  LEAST_FILLET,
  loopOnSpot,
  splitLast,
  turnOnSpot,
} from "./extend";
import { chords, isCorner, isRing, loadNodes } from "./nodes";
import {
  addElement,
  beginRun,
  costTo,
  endOnChord,
  holds,
  keep,
  keepOnTrust,
  polish,
  reaches,
  tidy,
  undo,
} from "./trials";

const OPEN = 4;
/** In tolerances: points are kept within this, or else within that, as an element can stray between two far apart. */
const HINGE: f64 = 0.9;
const TIGHT_HINGE: f64 = 0.5;
/** Stretching ends once a step would be under this share of the last element's points. */
const FINEST: f64 = 0.06;
/** A ring without corners starts anywhere, so it leaves out so many elements, and closes at a joint of its own shape. */
const LEAD_IN = 2;
const EXACT: f64 = 0.15;
/** No call of `growOn` writes more. */
const MOST_AT_ONCE = 16;

let cornerCosine: f64 = 0;
/** The last node of all, and the run's last point. */
let finish = 0;
let goal = 0;
let isSmoothRing: bool = false;
let furthest = 0;
let leadIn = 0;
let ringX: f64 = 0;
let ringY: f64 = 0;
let ringHeading: f64 = NaN;
let isDone: bool = false;

function cornerAfter(node: i32, end: i32): i32 {
  do node++;
  while (node < end && !isCorner(node, cornerCosine));
  return node;
}

function openRun(node: i32): void {
  isDone = node === finish;
  if (isDone) return;
  goal = PARTS * cornerAfter(node, finish);
  const x = nodeOf(node, NodeField.X);
  const y = nodeOf(node, NodeField.Y);
  const dx = nodeOf(node + 1, NodeField.X) - x;
  const dy = nodeOf(node + 1, NodeField.Y) - y;
  E.keepFirst(0);
  addElement(goal === PARTS * (node + 1) ? Kind.Line : freshKind, sqrt(dx * dx + dy * dy), 0, 0);
  E.setPose(0, x, y, Math.atan2(dy, dx));
  beginRun(PARTS * node);
  startAt(PARTS * node, isSmoothRing ? Start.Free : Start.Pivoting);
  reachTo(PARTS * (node + 1));
  freeEnd();
  breakChain();
  keep();
  holds();
}

function stretch(): void {
  const reached = to;
  let span = max(PARTS, (to - i32(E.get(max(0, E.count - 2), ElementField.FirstPoint))) >> 3);
  for (let isRising = true; to < goal; span = isRising ? 2 * span : span >> 1) {
    const next = nextPoint(to);
    const point = min(goal, max(next, pointUpTo(to + span)));
    if (reaches(point)) continue;
    isRising = false;
    if (point === next || f64(point - to) < 2 * FINEST * f64(to - reached)) return;
    span = min(span, point - to);
  }
}

/**
 * The last element was stretched past its true end, if it has one, which bends the others too. If they fit far better
 * without its last points, they are an exact shape's own, and those points are left for later.
 */
function retreat(): bool {
  furthest = to;
  const stretched = costTo(to);
  const first = i32(E.get(E.count - 1, ElementField.FirstPoint));
  const point = max(first, pointUpTo(to - max(1, (to - first) >> 2)));
  if (point < to && costTo(point) < EXACT * stretched) return holds();
  undo();
  return false;
}

function writeFirst(): void {
  const next = i32(E.get(1, ElementField.FirstPoint));
  if (leadIn > 0) {
    leadIn--;
    noteRingPose(1);
    goal = pointUpTo(PARTS * chords + next - 1);
  } else write(0);
  E.remove(0);
  startAt(next, Start.Fixed);
  keep();
}

/** The last resort, after which only a straight to the point stays open. */
function turnTowards(point: i32): void {
  const before = E.count;
  loadPoint(point);
  turnOnSpot(pointX, pointY);
  for (let element = before; element < E.count; element++) E.set(element, ElementField.FirstPoint, point);
  W.startWalk();
  W.walkThrough(E.count - 1);
  reachTo(point);
  keepOnTrust();
  while (E.count > 1) writeFirst();
}

function noteRingPose(element: i32): void {
  ringX = E.get(element, ElementField.X);
  ringY = E.get(element, ElementField.Y);
  ringHeading = E.get(element, ElementField.Heading);
}

function reachesPin(): bool {
  for (let added = 0; added <= 3; added++) {
    for (let i = 0; i < added; i++) splitLast(0.5);
    if (polish()) return true;
  }
  for (let share: f64 = 1; share > LEAST_FILLET && !isSmoothRing; share /= 4) {
    addFillet(goal, share);
    if (polish()) return true;
  }
  return false;
}

function getOn(point: i32): void {
  if (addTowards(point)) return;
  setHinge(TIGHT_HINGE);
  polish();
  const isReached = addTowards(point);
  setHinge(HINGE);
  if (!isReached) turnTowards(point);
}

/** Brings the end exactly to the run's corner, or to where the ring began. */
function closeRun(): void {
  if (start === Start.Free) {
    tidy(E.MOST_ELEMENTS);
    noteRingPose(0);
    startAt(from, Start.Fixed);
  }
  loadPoint(goal);
  const x = isSmoothRing ? ringX : pointX;
  const y = isSmoothRing ? ringY : pointY;
  if (isSmoothRing) endOnChord();
  pinEnd(x, y, isSmoothRing ? ringHeading : NaN);
  if (reachesPin()) return;
  setHinge(TIGHT_HINGE);
  const isClosed = reachesPin();
  setHinge(HINGE);
  if (isClosed) return;
  if (isSmoothRing) loopOnSpot(x, y, ringHeading);
  else turnOnSpot(x, y);
  keepOnTrust();
}

function growOn(): void {
  stretch();
  if (to < goal) {
    const isFull = E.count >= OPEN;
    const hasRetreated = isFull && to > furthest && retreat();
    if (isFull) tidy(2);
    while (E.count >= OPEN) writeFirst();
    if (!hasRetreated) getOn(nextPoint(to));
    return;
  }
  if (E.count > 1 || E.kindOf(0) !== Kind.Line) closeRun();
  if (E.count > 1 || E.kindOf(0) !== Kind.Line) tidy(E.MOST_ELEMENTS);
  W.startWalk();
  W.walkThrough(E.count - 1);
  for (let element = 0; element < E.count; element++) write(element);
  openRun(isSmoothRing ? finish : goal / PARTS);
}

/** `nodes` has room for a row a point. Returns false if all the points lie in one place. */
export function beginOutline(
  x: usize,
  y: usize,
  count: i32,
  tolerance: f64,
  spirals: bool,
  cosine: f64,
  nodes: usize,
): bool {
  loadNodes(x, y, count, tolerance, nodes);
  allowSpirals(spirals);
  setHinge(HINGE);
  cornerCosine = cosine;
  const corner = isRing ? cornerAfter(-1, chords) : 0;
  isSmoothRing = isRing && corner === chords;
  const first = isSmoothRing ? 0 : corner;
  leadIn = isSmoothRing ? LEAD_IN : 0;
  furthest = 0;
  finish = first + chords;
  openRun(first);
  return chords > 0;
}

/** Writes the next elements to `out`, and returns their number, which is 0 at the end. */
export function growOutline(out: usize, room: i32): i32 {
  writeTo(out);
  while (!isDone && written < room - MOST_AT_ONCE) growOn();
  return written;
}
