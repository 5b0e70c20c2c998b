// A polyline as nodes in units of the tolerance, and its corners.
import { NodeField } from "../chain/layout";
import { nodeOf, setNode, useNodes } from "../chain/points";
import { at } from "../columns";

/** In tolerances. Closer points are one. */
const SAME_PLACE: f64 = 1e-6;
/** In tolerances. An element could stray between the ends of a longer chord, so that has points along it. */
const LONG_CHORD: f64 = 12;
/** On a chord of a curve, those only keep an element within the tolerance, so that it runs through the nodes. */
const CURVE_CHORD_WEIGHT: f64 = 0.02;
/** In tolerances. A chord is one of a curve if that would bulge from it by so much. */
const LEAST_BULGE: f64 = 0.001;
const MOST_BULGE: f64 = 3;
/** In tolerances: a corner stands out by the first from the line of either leg, or still shows from this far off. */
const CLEAR_CORNER: f64 = 2;
const CORNER_REACH: f64 = 5;
const MOST_REACHED = 64;

/** The number of chords. A ring's last ends at node 0, which is also node `chords`. */
export let chords = 0;
export let isRing: bool = false;

function apart(a: i32, b: i32): f64 {
  const dx = nodeOf(b, NodeField.X) - nodeOf(a, NodeField.X);
  const dy = nodeOf(b, NodeField.Y) - nodeOf(a, NodeField.Y);
  return sqrt(dx * dx + dy * dy);
}

/** Of the circle through a node and its neighbours. */
function curvatureAt(given: i32): f64 {
  const node = isRing ? given + chords : max(1, min(chords - 1, given));
  const x = nodeOf(node, NodeField.X);
  const y = nodeOf(node, NodeField.Y);
  const cross =
    (x - nodeOf(node - 1, NodeField.X)) * (nodeOf(node + 1, NodeField.Y) - y) -
    (y - nodeOf(node - 1, NodeField.Y)) * (nodeOf(node + 1, NodeField.X) - x);
  return (2 * cross) / (apart(node - 1, node) * apart(node, node + 1) * apart(node - 1, node + 1));
}

function weighChords(): void {
  for (let node = 0; node < chords; node++) {
    if (nodeOf(node, NodeField.Parts) === 1) continue;
    const length = apart(node, node + 1);
    const bulge = (max(abs(curvatureAt(node)), abs(curvatureAt(node + 1))) * length * length) / 8;
    setNode(node, NodeField.Weight, bulge > LEAST_BULGE && bulge < MOST_BULGE ? CURVE_CHORD_WEIGHT : 1);
  }
}

export function loadNodes(x: usize, y: usize, count: i32, tolerance: f64, rows: usize): void {
  useNodes(rows, count);
  chords = -1;
  for (let i = 0; i < count; i++) {
    setNode(chords + 1, NodeField.X, (at(x, i) - at(x, 0)) / tolerance);
    setNode(chords + 1, NodeField.Y, (at(y, i) - at(y, 0)) / tolerance);
    setNode(chords + 1, NodeField.Parts, 1);
    setNode(chords + 1, NodeField.Bulge, 0);
    const length = chords < 0 ? Infinity : apart(chords, chords + 1);
    if (length <= SAME_PLACE) continue;
    if (chords >= 0 && length > LONG_CHORD) setNode(chords, NodeField.Parts, length > 2 * LONG_CHORD ? 4 : 2);
    chords++;
  }
  isRing = chords > 1 && apart(0, chords) <= SAME_PLACE;
  useNodes(rows, isRing ? chords : chords + 1);
  weighChords();
}

/** The cosine of the turn at `node`, between the chords from `before` and to `after`. */
function straightness(before: i32, node: i32, after: i32): f64 {
  const x = nodeOf(node, NodeField.X);
  const y = nodeOf(node, NodeField.Y);
  const dot =
    (x - nodeOf(before, NodeField.X)) * (nodeOf(after, NodeField.X) - x) +
    (y - nodeOf(before, NodeField.Y)) * (nodeOf(after, NodeField.Y) - y);
  return dot / (apart(before, node) * apart(node, after));
}

/** The first node that lies `CORNER_REACH` away, or -1 if one on the way turns more sharply than `own`. */
function reachedFrom(node: i32, way: i32, own: f64): i32 {
  const end = isRing ? node + way * min(MOST_REACHED, chords >> 1) : max(0, min(chords, node + way * MOST_REACHED));
  let other = node + way;
  for (; other !== end && apart(node, other) < CORNER_REACH; other += way) {
    if (straightness(other - 1, other, other + 1) < own + 1e-9 * f64(-way)) return -1;
  }
  return other;
}

/** Whether a node turns by an angle with this cosine or more, and not just among steps too small to matter. */
export function isCorner(given: i32, cosine: f64): bool {
  const node = isRing ? given + chords : given;
  const own = straightness(node - 1, node, node + 1);
  if (own > cosine + 1e-12) return false;
  const leg = min(apart(node - 1, node), apart(node, node + 1));
  if (leg * (own > 0 ? sqrt(1 - own * own) : 1) >= CLEAR_CORNER) return true;
  const before = reachedFrom(node, -1, own);
  const after = reachedFrom(node, 1, own);
  const reach = before < 0 || after < 0 ? 0 : min(apart(before, node), apart(node, after));
  return reach >= CORNER_REACH && straightness(before, node, after) <= cosine + 1e-12;
}
