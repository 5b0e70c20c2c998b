// Elements redrawn from their numbers alone, by small steps, so that they are checked by other means than made them.
import { expect } from "vitest";

const wrapped = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

/** Places along an element, at most `step` apart, and the heading at its end. */
export function traced({ start, heading, length, startCurvature, endCurvature }, step) {
  const headingAt = (s) => heading + s * (startCurvature + ((endCurvature - startCurvature) * s) / (2 * length));
  const sweep = length * Math.max(Math.abs(startCurvature), Math.abs(endCurvature));
  const count = Math.ceil(Math.max(length / step, sweep / 0.02));
  const places = [[start.x, start.y]];
  for (let i = 0, h = length / count; i < count; i++) {
    const [a, b] = [-1, 1].map((side) => headingAt(h * (i + 0.5 + side / Math.sqrt(12))));
    const [x, y] = places[i];
    places.push([x + (h * (Math.cos(a) + Math.cos(b))) / 2, y + (h * (Math.sin(a) + Math.sin(b))) / 2]);
  }
  return { places, heading: headingAt(length) };
}

/** How far the end of one element is from the start of another, and the angle between them. */
export function jointOf(element, next) {
  const { places, heading } = traced(element, element.length);
  const [x, y] = places.at(-1);
  return { gap: Math.hypot(next.start.x - x, next.start.y - y), kink: Math.abs(wrapped(next.heading - heading)) };
}

export function expectSmooth(element, next, gap = 1e-3) {
  const joint = jointOf(element, next);
  expect(joint.gap).toBeLessThan(gap);
  expect(joint.kink).toBeLessThan(1e-6);
}

export const placesOf = (elements, step) => elements.flatMap((element) => traced(element, step).places);

/** The furthest that any of the places is from a polyline. */
export function furthest(places, line) {
  let most = 0;
  for (const [x, y] of places) {
    let least = Infinity;
    for (let i = 1; i < line.length && least > most; i++) {
      const [dx, dy] = [line[i][0] - line[i - 1][0], line[i][1] - line[i - 1][1]];
      const [toX, toY] = [x - line[i - 1][0], y - line[i - 1][1]];
      const share = Math.max(0, Math.min(1, (toX * dx + toY * dy) / (dx * dx + dy * dy) || 0));
      least = Math.min(least, Math.sqrt((toX - share * dx) ** 2 + (toY - share * dy) ** 2));
    }
    most = Math.max(most, least);
  }
  return most;
}

export const pairsOf = ({ x, y }) => Array.from(x, (value, i) => [value, y[i]]);

/** A line from steps of a length and a turn in degrees. */
export function walked(steps) {
  const line = { x: [0], y: [0] };
  let heading = 0;
  for (const { length, turn } of steps) {
    heading += (turn * Math.PI) / 180;
    line.x.push(line.x.at(-1) + length * Math.cos(heading));
    line.y.push(line.y.at(-1) + length * Math.sin(heading));
  }
  return line;
}
