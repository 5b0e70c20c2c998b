// Places on lines, arcs and spirals, and their parts.

import { type Element, typeOf, wrapped } from "../kernel/elements.js";

export interface Pose {
  x: number;
  y: number;
  heading: number;
}

export const curvatureOn = ({ length, startCurvature, endCurvature }: Element, along: number): number =>
  along === length ? endCurvature : startCurvature + ((endCurvature - startCurvature) * along) / length;

/** Radians turned, positive to the left. */
export const angleOf = ({ length, startCurvature, endCurvature }: Element): number =>
  (length * (startCurvature + endCurvature)) / 2;

/** Gauss's four-point rule on a step from 0 to 1, which is good to 1e-10 while that turns by no more than this. */
const RULE = [-0.8611363115940526, -0.3399810435848563, 0.3399810435848563, 0.8611363115940526].map((at, i) => ({
  at: (at + 1) / 2,
  weight: (i % 3 === 0 ? 0.3478548451374538 : 0.6521451548625461) / 2,
}));
const MOST_TURN = 0.4;

/** The place and heading so far along an element. */
export function poseOn(element: Element, along: number): Pose {
  const { start, heading, length, startCurvature, endCurvature } = element;
  const rate = (endCurvature - startCurvature) / length;
  const headingAt = (distance: number): number => heading + distance * (startCurvature + (rate * distance) / 2);
  let { x, y } = start;
  if (rate === 0) {
    const half = (startCurvature * along) / 2;
    const chord = half === 0 ? along : (along * Math.sin(half)) / half;
    x += chord * Math.cos(heading + half);
    y += chord * Math.sin(heading + half);
  } else {
    const steps = Math.ceil((Math.max(Math.abs(startCurvature), Math.abs(endCurvature)) * along) / MOST_TURN);
    for (let step = 0; step < steps; step++) {
      for (const { at, weight } of RULE) {
        const own = headingAt(((step + at) * along) / steps);
        x += (weight * along * Math.cos(own)) / steps;
        y += (weight * along * Math.sin(own)) / steps;
      }
    }
  }
  return { x, y, heading: wrapped(headingAt(along)) };
}

/** What lies of an element between two distances along it. */
export function partOf<Whole extends Element>(element: Whole, from: number, to: number): Whole {
  const { x, y, heading } = poseOn(element, from);
  const [startCurvature, endCurvature] = [curvatureOn(element, from), curvatureOn(element, to)];
  const type = typeOf(startCurvature, endCurvature);
  return { ...element, type, start: { x, y }, heading, length: to - from, startCurvature, endCurvature };
}
