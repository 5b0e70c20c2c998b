// The proof that elements keep within the tolerance. The walker follows them from each point's foot to the next, and
// stays near the chord between the two. As it is near each end of that chord too, all of the chord is near it.
import { count, get, keepFirst, lengthOf, resize, set, sharpestOf } from "../chain/elements";
import { ElementField } from "../chain/layout";
import { loadPoint, nextPoint, pointUpTo, pointX, pointY } from "../chain/points";
import { from, isPinned, to } from "../chain/solve";
import * as W from "../chain/walker";

/** In tolerances: what the walker's places may measure, and how far an element can bulge between two of them. */
export const WITHIN: f64 = 0.99;
const UNSEEN: f64 = 0.004;

let lastX: f64 = 0;
let lastY: f64 = 0;

/** Returns whether the present element may stray so far. */
function noted(stray: f64): bool {
  set(W.element, ElementField.Stray, max(stray, get(W.element, ElementField.Stray)));
  return stray <= WITHIN + 2 * UNSEEN;
}

function offChord(): f64 {
  const dx = pointX - lastX;
  const dy = pointY - lastY;
  const x = W.placeX() - lastX;
  const y = W.placeY() - lastY;
  const squared = dx * dx + dy * dy;
  const share = squared > 0 ? max(0, min(1, (x * dx + y * dy) / squared)) : 0;
  return sqrt((x - share * dx) * (x - share * dx) + (y - share * dy) * (y - share * dy));
}

/** Walks on to the foot of the loaded point, or else to the end. */
function follow(point: i32, isToEnd: bool): bool {
  for (let steps = 0; steps < 10000; steps++) {
    const ahead = isToEnd ? Infinity : W.footOf(pointX, pointY);
    if (ahead < 1e-3) return true;
    const isLast = W.element === count - 1;
    const room = isLast && !isPinned ? Infinity : W.remaining();
    const sharpest = max(sharpestOf(W.element), abs(W.curvature + W.rate * min(ahead, room)));
    const length = min(min(ahead, room), sqrt((8 * UNSEEN) / sharpest));
    const offBefore = offChord();
    W.advance(length);
    if (!noted(max(offBefore, offChord()) + (sharpest * length * length) / 8)) return false;
    if (length === room && isLast) return true;
    if (length === room) {
      W.enterNext();
      set(W.element, ElementField.FirstPoint, point);
    } else if (length === ahead && abs(W.rate) * ahead * ahead < 0.01) return true;
  }
  return false;
}

function moveTo(point: i32): void {
  lastX = pointX;
  lastY = pointY;
  loadPoint(point);
}

/** If so, a free end is cut at the last point's foot. A pinned one may lie beside the chord after that point. */
export function isWithin(first: i32, endsOnChord: bool): bool {
  for (let element = 0; element < count; element++) set(element, ElementField.Stray, 0);
  W.startWalk();
  loadPoint(from > first ? pointUpTo(from - 1) : from);
  for (let point = from; point <= to; point = nextPoint(point)) {
    moveTo(point);
    if ((point === first && !noted(offChord())) || !follow(point, false)) return false;
    const x = pointX - W.placeX();
    const y = pointY - W.placeY();
    if (!noted(sqrt(x * x + y * y))) return false;
  }
  if (isPinned) {
    if (endsOnChord) moveTo(nextPoint(to));
    if (!follow(nextPoint(to), true)) return false;
  } else {
    keepFirst(W.element + 1);
    resize(W.element, W.along);
  }
  for (let element = 0; element < count; element++)
    if (!(sharpestOf(element) * lengthOf(element) <= W.MOST_SWEEP)) return false;
  return true;
}
