// A closed lap is given its own end and start as context, so that a corner at the seam is seen whole.

import type { Driveline } from "../driveline/driveline.js";
import { angleBetween, distance, picked, pointAfter, type RecordedLine, range, typed } from "../driveline/line.js";
import type { JudgedLine } from "../driveline/quality.js";

/** The ends of a closed lap lie within this many metres, or this many usual steps up to a limit. */
const CLOSED_WITHIN = { metres: 15, steps: 2.5, mostMetres: 80 };
const SHORTEST_LAP = 100;
const CONTEXT_METRES = 300;
/** In metres: closer points would make a step without a heading. */
const LEAST_STEP = 0.5;

/** How a closed lap meets its own start. */
export interface Seam {
  /** Metres from its last point on to its first, negative if they overlap, and to the left. */
  closing: number;
  aside: number;
  /** How many of its points come before it is back at its start. */
  points: number;
}

interface Wrapped {
  line: RecordedLine;
  /** The lap itself runs between these points. */
  first: number;
  last: number;
  seam?: Seam;
}

export function isClosed(line: RecordedLine, { count, survey }: JudgedLine): boolean {
  const reach = Math.min(
    CLOSED_WITHIN.mostMetres,
    Math.max(CLOSED_WITHIN.metres, CLOSED_WITHIN.steps * survey.spacing),
  );
  if (count < 5 || survey.length < SHORTEST_LAP || distance(line, 0, count - 1) > Math.min(reach, survey.length / 10))
    return false;
  return Math.abs(angleBetween(line, count - 2, count - 1, 0, 1)) < 0.7 * Math.PI;
}

/** A map says where roads meet, so one whose ends only lie near each other is no lap. */
export const isOpenOnMap = ({ ways, x, y, lat = y, lon = x }: Driveline): boolean =>
  ways !== undefined && (lat[0] !== lat[lat.length - 1] || lon[0] !== lon[lon.length - 1]);

/** `line` holds the points of `fixes`, in either order. */
export function wrapAround(line: RecordedLine, fixes: JudgedLine, isOpen: boolean): Wrapped {
  const end = fixes.count - 1;
  if (isOpen || !isClosed(line, fixes)) return { line, first: 0, last: end };
  const { x, y } = line;
  const heading = Math.atan2(y[end] - y[end - 1], x[end] - x[end - 1]) + angleBetween(line, end - 1, end, 0, 1) / 2;
  const [alongX, alongY] = [Math.cos(heading), Math.sin(heading)];
  const ahead = (from: number, to: number): number => (x[to] - x[from]) * alongX + (y[to] - y[from]) * alongY;
  let [tail, head] = [end, 0];
  while (tail > 1 && ahead(tail, 0) < LEAST_STEP) tail--;
  while (head < end - 1 && ahead(end, head) < LEAST_STEP) head++;

  const before = range(pointAfter(line, tail, -CONTEXT_METRES), tail);
  const wrapped = picked(line, before.concat(range(0, end), range(head, pointAfter(line, head, CONTEXT_METRES))));
  const [first, last] = [before.length, before.length + end];
  const aside = (y[0] - y[end]) * alongX - (x[0] - x[end]) * alongY;
  if (!fixes.quality.isDrawn) {
    // A car ends a lap beside where it began. Moving the context over keeps that from reading as a chicane.
    const side = (i: number): number => (i < first ? aside : i > last ? -aside : 0);
    wrapped.x = typed(wrapped.x).map((value, i) => value - side(i) * alongY);
    wrapped.y = typed(wrapped.y).map((value, i) => value + side(i) * alongX);
  }
  return { line: wrapped, first, last, seam: { closing: ahead(end, 0), aside, points: tail + 1 } };
}
