// Which figures of the elements may change, and how a step of those unknowns is taken.
import { at, indexAt, put } from "../columns";
import { count, get, kindOf, lengthOf, MOST_ELEMENTS, set, setPose } from "./elements";
import { ElementField, Kind } from "./layout";
import { MOST_UNKNOWNS } from "./matrix";

/** How many unknowns the chain's start has: none, its heading, or that and its sideways place. */
export enum Start {
  Fixed,
  Pivoting,
  Free,
}

/** Stands for a figure that is held. It is a spare place in every list of unknowns. */
export const HELD: i32 = MOST_UNKNOWNS - 1;
/** For each element, the unknowns of its length and of its two curvatures. */
const SLOTS = memory.data(4 * 3 * MOST_ELEMENTS, 16);
/** Of a curvature: the length over which it turns the chain, now and after the step. */
const SPANS = memory.data(8 * MOST_UNKNOWNS, 16);
const NEW_SPANS = memory.data(8 * MOST_UNKNOWNS, 16);

export let unknowns = 0;

/** `field` is the length or one of the curvatures. */
export function unknownOf(element: i32, field: ElementField): i32 {
  return indexAt(SLOTS, 3 * element + field - ElementField.Length);
}

function setUnknown(element: i32, field: ElementField, unknown: i32): i32 {
  store<i32>(SLOTS + 4 * (3 * element + field - ElementField.Length), unknown);
  return unknown;
}

/** Numbers them in the order in which they take effect. A free end runs as far as the points do. */
export function numberUnknowns(start: Start, hasFreeEnd: bool): void {
  unknowns = start;
  for (let element = 0, carried = HELD; element < count; element++) {
    const kind = kindOf(element);
    const isLast = element === count - 1;
    const isLed = element > 0 && kindOf(element - 1) === Kind.Transition;
    let first = HELD;
    if (kind === Kind.Transition || (kind === Kind.Arc && isLed)) first = carried;
    else if (kind !== Kind.Line) first = unknowns++;
    const leadsOn = kind === Kind.Transition && !isLast && kindOf(element + 1) === Kind.Arc;
    carried = kind === Kind.Arc ? first : kind === Kind.Spiral || leadsOn ? unknowns++ : HELD;
    setUnknown(element, ElementField.StartCurvature, first);
    setUnknown(element, ElementField.EndCurvature, carried);
    setUnknown(element, ElementField.Length, isLast && hasFreeEnd ? HELD : unknowns++);
  }
}

function addTo(list: usize, unknown: i32, value: f64): void {
  put(list, unknown, at(list, unknown) + value);
}

/** A curvature changes so that the angle turned changes as the step foresees: an error in that swings all that follows. */
export function takeStep(step: usize, start: Start): void {
  put(step, HELD, 0);
  memory.fill(SPANS, 0, 8 * unknowns);
  memory.fill(NEW_SPANS, 0, 8 * unknowns);
  for (let element = 0; element < count; element++) {
    const length = lengthOf(element);
    set(element, ElementField.Length, max(0, length + at(step, unknownOf(element, ElementField.Length))));
    for (let field = ElementField.StartCurvature; field <= ElementField.EndCurvature; field++) {
      addTo(SPANS, unknownOf(element, field), length);
      addTo(NEW_SPANS, unknownOf(element, field), lengthOf(element));
    }
  }
  for (let element = 0; element < count; element++) {
    for (let field = ElementField.StartCurvature; field <= ElementField.EndCurvature; field++) {
      const unknown = unknownOf(element, field);
      const span = at(NEW_SPANS, unknown);
      if (unknown === HELD || !(span > 0)) continue;
      set(element, field, get(element, field) + (at(step, unknown) * at(SPANS, unknown)) / span);
    }
  }
  if (start === Start.Fixed) return;
  const heading = get(0, ElementField.Heading);
  const turned = heading + at(step, 0);
  set(0, ElementField.Heading, turned);
  if (start === Start.Pivoting) return;
  // A free start stays abreast of the first point, which is the origin.
  const aside = get(0, ElementField.Y) * Math.cos(heading) - get(0, ElementField.X) * Math.sin(heading) + at(step, 1);
  setPose(0, -aside * Math.sin(turned), aside * Math.cos(turned), turned);
}
