// The points that a chain is fitted to: a line's nodes, and some along its chords. Their unit is the error allowed.
import { at, put } from "../columns";
import { NodeField, PARTS } from "./layout";

let nodes: usize = 0;
/** Nodes from here on are those of a ring over again. */
let period = 0;

/** The point that was loaded last. */
export let pointX: f64 = 0;
export let pointY: f64 = 0;
export let pointWeight: f64 = 0;

export function useNodes(rows: usize, count: i32): void {
  nodes = rows;
  period = count;
}

export function nodeOf(node: i32, field: NodeField): f64 {
  return at(nodes, (node < period ? node : node % period) * NodeField.Count + field);
}

export function setNode(node: i32, field: NodeField, value: f64): void {
  put(nodes, node * NodeField.Count + field, value);
}

export function isNode(point: i32): bool {
  return (point & (PARTS - 1)) === 0;
}

export function nextPoint(point: i32): i32 {
  return point + (PARTS >> (i32(inline.always(nodeOf(point >> 2, NodeField.Parts))) >> 1));
}

/** The last point at or before any number. */
export function pointUpTo(number: i32): i32 {
  return number & -(PARTS >> (i32(nodeOf(number >> 2, NodeField.Parts)) >> 1));
}

export function loadPoint(point: i32): void {
  const node = point >> 2;
  pointX = inline.always(nodeOf(node, NodeField.X));
  pointY = inline.always(nodeOf(node, NodeField.Y));
  pointWeight = 1;
  if (isNode(point)) return;
  const share = f64(point & (PARTS - 1)) / PARTS;
  const aside = 4 * share * (1 - share) * nodeOf(node, NodeField.Bulge);
  const dx = nodeOf(node + 1, NodeField.X) - pointX;
  const dy = nodeOf(node + 1, NodeField.Y) - pointY;
  pointX += share * dx + aside * dy;
  pointY += share * dy - aside * dx;
  pointWeight = nodeOf(node, NodeField.Weight);
}
