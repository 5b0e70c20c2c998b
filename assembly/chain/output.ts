// The elements that are done.
import { at, put, skip } from "../columns";
import { ELEMENT_BYTES, get, kindOf, lengthOf, rowOf, sharpestOf } from "./elements";
import { ElementField, Kind } from "./layout";

/** In units of the error allowed, and in radians. */
const NO_LENGTH: f64 = 1e-10;

let rows: usize = 0;
export let written = 0;
let isJoined: bool = false;

export function writeTo(out: usize): void {
  rows = out;
  written = 0;
  isJoined = false;
}

/** The next element starts at a corner. */
export function breakChain(): void {
  isJoined = false;
}

function addTo(row: usize, element: i32, field: ElementField): void {
  put(row, field, at(row, field) + get(element, field));
}

/** An element of no length is left out, and two lines in a row are one. */
export function write(element: i32): void {
  if (!(lengthOf(element) * (1 + sharpestOf(element)) > NO_LENGTH)) return;
  const row = skip(rows, written * ElementField.Count);
  const last = row - ELEMENT_BYTES;
  if (isJoined && kindOf(element) === Kind.Line && at(last, ElementField.Kind) === Kind.Line) {
    addTo(last, element, ElementField.Length);
    addTo(last, element, ElementField.Squares);
    addTo(last, element, ElementField.Nodes);
    put(last, ElementField.Stray, max(at(last, ElementField.Stray), get(element, ElementField.Stray)));
    return;
  }
  memory.copy(row, rowOf(element), ELEMENT_BYTES);
  written++;
  isJoined = true;
}

/** A row after the last, with only a place and a heading. */
export function writeEnd(x: f64, y: f64, heading: f64): void {
  const row = skip(rows, written * ElementField.Count);
  put(row, ElementField.X, x);
  put(row, ElementField.Y, y);
  put(row, ElementField.Heading, heading);
}
