// The few elements that are being fitted. Only the first has a place; each of the others starts where the last ends.
import { at, put, skip } from "../columns";
import { ElementField, Kind } from "./layout";

export const MOST_ELEMENTS = 40;
export const ELEMENT_BYTES: i32 = 8 * ElementField.Count;
/** A copy holds the count in a row of its own. */
export const COPY_BYTES: i32 = ELEMENT_BYTES * (MOST_ELEMENTS + 1);
const ELEMENTS = memory.data(ELEMENT_BYTES * MOST_ELEMENTS, 16);

export let count = 0;

export function rowOf(element: i32): usize {
  return skip(ELEMENTS, element * ElementField.Count);
}

export function get(element: i32, field: ElementField): f64 {
  return at(rowOf(element), field);
}

export function set(element: i32, field: ElementField, value: f64): void {
  put(rowOf(element), field, value);
}

export function kindOf(element: i32): Kind {
  return i32(get(element, ElementField.Kind));
}

export function lengthOf(element: i32): f64 {
  return get(element, ElementField.Length);
}

export function sharpestOf(element: i32): f64 {
  return max(abs(get(element, ElementField.StartCurvature)), abs(get(element, ElementField.EndCurvature)));
}

export function setShape(element: i32, kind: Kind, length: f64, startCurvature: f64, endCurvature: f64): void {
  set(element, ElementField.Kind, kind);
  set(element, ElementField.Length, length);
  set(element, ElementField.StartCurvature, startCurvature);
  set(element, ElementField.EndCurvature, endCurvature);
}

export function setPose(element: i32, x: f64, y: f64, heading: f64): void {
  set(element, ElementField.X, x);
  set(element, ElementField.Y, y);
  set(element, ElementField.Heading, heading);
}

/** Returns the new element's index. */
export function append(kind: Kind, length: f64, startCurvature: f64, endCurvature: f64): i32 {
  memory.fill(rowOf(count), 0, ELEMENT_BYTES);
  setShape(count, kind, length, startCurvature, endCurvature);
  return count++;
}

export function appendCopy(row: usize): void {
  memory.copy(rowOf(count++), row, ELEMENT_BYTES);
}

/** Shortens or lengthens an element at its end. A spiral keeps its rate. */
export function resize(element: i32, length: f64): void {
  const start = get(element, ElementField.StartCurvature);
  const change = get(element, ElementField.EndCurvature) - start;
  if (change !== 0 && lengthOf(element) > 0)
    set(element, ElementField.EndCurvature, start + (change * length) / lengthOf(element));
  set(element, ElementField.Length, length);
}

export function keepFirst(elements: i32): void {
  count = elements;
}

/** If it is the first, the next must have been walked, which gives it its place. */
export function remove(element: i32): void {
  count--;
  memory.copy(rowOf(element), rowOf(element + 1), (count - element) * ELEMENT_BYTES);
}

export function saveTo(copy: usize): void {
  put(copy, 0, count);
  memory.copy(copy + ELEMENT_BYTES, ELEMENTS, count * ELEMENT_BYTES);
}

export function restoreFrom(copy: usize): void {
  count = i32(at(copy, 0));
  memory.copy(ELEMENTS, copy + ELEMENT_BYTES, count * ELEMENT_BYTES);
}
