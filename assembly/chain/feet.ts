// Finds each point's foot on the elements, in the points' order.
import { count, get, lengthOf, set } from "./elements";
import { ElementField, NodeField, PARTS } from "./layout";
import { isNode, nodeOf, pointX, pointY } from "./points";
import { countLive, passElement } from "./rows";
import * as W from "./walker";

/** The length of the elements before the present one. */
let passed: f64 = 0;
/** The next element whose middle point is still to come. */
let awaited = 0;
/** If not 0, about so many of an element's points stand for all. That fits a dense line many times as fast. */
let samples = 0;
export let hasSkipped: bool = false;

export function sampleBy(perElement: i32): void {
  samples = perElement;
}

function beginElement(point: i32): void {
  set(W.element, ElementField.FirstPoint, point);
  set(W.element, ElementField.Squares, 0);
  set(W.element, ElementField.Nodes, 0);
  set(W.element, ElementField.Stray, 0);
  countLive();
}

function awaitFrom(element: i32): void {
  for (awaited = element; awaited < count && get(awaited, ElementField.MiddlePoint) === 0; ) awaited++;
}

export function beginFeet(point: i32): void {
  beginElement(point);
  awaitFrom(0);
  passed = 0;
  hasSkipped = false;
}

export function walked(): f64 {
  return passed + W.along;
}

export function crossJoint(point: i32): void {
  W.advance(W.remaining());
  passed += W.along;
  passElement();
  W.enterNext();
  beginElement(point);
}

/** Walks on to the middle of each element that the point is known to lie beyond. Returns whether it had to. */
export function catchUp(point: i32): bool {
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
export function seekFoot(point: i32, least: f64): void {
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

export function nodesToSkip(point: i32, to: i32, spacing: f64): i32 {
  if (samples === 0) return 0;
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
