// Changes to the open elements, each of which is kept only if they then lie within the tolerance.
import * as E from "../chain/elements";
import { hasSkipped, sampleBy } from "../chain/feet";
import { ElementField, Kind } from "../chain/layout";
import { worst } from "../chain/residuals";
import { isPinned, meetPin, reachTo, solve, to } from "../chain/solve";
import { isWithin, WITHIN } from "./strays";

/** In tolerances. Without this pull towards straightness, the arc that rounds a vertex would shrink to nothing. */
const CURVATURE_PULL: f64 = 2;
/** A simpler kind is tried for an element that differs from it by less than this many tolerances. */
const NEARLY: f64 = 1.5;

const SAMPLES = 10;

const KEPT = memory.data(E.COPY_BYTES, 16);
let keptTo = 0;
let firstPoint = 0;
let endsOnChord: bool = false;

export function beginRun(point: i32): void {
  firstPoint = point;
  endsOnChord = false;
  sampleBy(SAMPLES);
}

/** The pinned end lies beside the chord after the last point. */
export function endOnChord(): void {
  endsOnChord = true;
}

export function keep(): void {
  E.saveTo(KEPT);
  keptTo = to;
}

/** For elements that are known to hold, though too nearly to be measured. */
export function keepOnTrust(): void {
  for (let element = 0; element < E.count; element++) E.set(element, ElementField.Stray, 0.9995);
  keep();
}

export function undo(): void {
  E.restoreFrom(KEPT);
  reachTo(keptTo);
}

export function pullStraight(element: i32): void {
  E.set(element, ElementField.CurvaturePull, CURVATURE_PULL);
}

export function addElement(kind: Kind, length: f64, startCurvature: f64, endCurvature: f64): void {
  pullStraight(E.append(kind, length, startCurvature, endCurvature));
}

/** Keeps the elements as they are if they hold, or else undoes all since they were last kept. */
export function holds(): bool {
  const isHeld = (!isPinned || meetPin()) && isWithin(firstPoint, endsOnChord);
  if (isHeld) {
    keep();
  } else undo();
  return isHeld;
}

/** Fits the elements to the points up to `point`, no longer than it takes to come within the tolerance. */
export function reaches(point: i32): bool {
  reachTo(point);
  solve(WITHIN, 0.2, 0.06, 6);
  if (worst <= WITHIN && hasSkipped) {
    if (isWithin(firstPoint, endsOnChord)) {
      keep();
      return true;
    }
    // A point that was skipped strays, so all must count.
    sampleBy(0);
    solve(WITHIN, 0.2, 0.06, 6);
    sampleBy(SAMPLES);
  }
  if (worst <= WITHIN) return holds();
  undo();
  return false;
}

/** Fits them to the points up to `point`, and says how well. */
export function costTo(point: i32): f64 {
  reachTo(point);
  return solve(0, 0.01, 0.15, 12);
}

/** Fits them as well as can be, which finds an exact shape's own elements. */
export function polish(): bool {
  solve(0, 1e-6, 0.01, 20);
  return holds();
}

/** Makes a line of an element, or else an arc of a spiral, if that will do. */
function simplify(element: i32): void {
  if (element >= E.count || E.kindOf(element) === Kind.Line) return;
  const length = E.lengthOf(element);
  const start = E.get(element, ElementField.StartCurvature);
  const end = E.get(element, ElementField.EndCurvature);
  const turn = E.sharpestOf(element) * length;
  if (turn * length < 8 * NEARLY && turn < 0.3) {
    E.setShape(element, Kind.Line, length, 0, 0);
    if (polish()) return;
  }
  if (E.kindOf(element) !== Kind.Spiral || abs(end - start) * length * length > 125 * NEARLY) return;
  E.setShape(element, Kind.Arc, length, (start + end) / 2, (start + end) / 2);
  polish();
}

/** Makes one element of this and the next, if they are nearly that and it will do. */
function merge(element: i32): bool {
  if (element + 1 >= E.count) return false;
  const first = E.lengthOf(element);
  const second = E.lengthOf(element + 1);
  const early = (E.get(element, ElementField.StartCurvature) + E.get(element, ElementField.EndCurvature)) / 2;
  const late = (E.get(element + 1, ElementField.StartCurvature) + E.get(element + 1, ElementField.EndCurvature)) / 2;
  const span = (first * second) / (first + second);
  if (!(abs(late - early) * span * span < 4 * NEARLY)) return false;
  // The longer keeps its shape. What the other turned beyond that is for the neighbours to make up.
  const longer = first >= second ? element : element + 1;
  const start = E.get(longer, ElementField.StartCurvature);
  E.setShape(element, E.kindOf(longer), first + second, start, E.get(longer, ElementField.EndCurvature));
  E.remove(element + 1);
  return polish();
}

/** Leaves the open elements as few and as simple as will do, up to element `last`. */
export function tidy(last: i32): void {
  polish();
  for (let element = 0; element <= min(last, E.count - 1); element++) {
    simplify(element);
    while (merge(element)) simplify(element);
  }
}
