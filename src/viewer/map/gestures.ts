import type { Place } from "./camera.js";

/** A press that moves fewer pixels than this is a tap. */
const TAP_SLOP = 5;
const WHEEL_PIXELS_PER_DOUBLING = 300;
const PIXELS_PER_WHEEL_LINE = 30;

export interface Gestures {
  pan(right: number, down: number): void;
  zoom(factor: number, about: Place): void;
  tap(at: Place): void;
}

export function pointerIn(element: Element, { clientX, clientY }: MouseEvent): Place {
  const { left, top } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

const apart = (a: Place, b: Place): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Turns the mouse, the wheel and fingers on `element` into pans, zooms and taps. */
export function listenForGestures(element: HTMLElement, gestures: Gestures): void {
  const pointers = new Map<number, Place>();
  let travelled = 0;
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    travelled = pointers.size > 0 ? Infinity : 0;
    pointers.set(event.pointerId, pointerIn(element, event));
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const now = pointerIn(element, event);
    pointers.set(event.pointerId, now);
    travelled += apart(before, now);
    const other = [...pointers.values()].find((place) => place !== now);
    if (other) gestures.zoom(Math.max(1, apart(now, other)) / Math.max(1, apart(before, other)), other);
    gestures.pan((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
  });
  element.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled < TAP_SLOP) gestures.tap(pointerIn(element, event));
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    gestures.zoom(2 ** (-pixels / WHEEL_PIXELS_PER_DOUBLING), pointerIn(element, event));
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}
