// A gate is a timing line laid across a route. A passage is one time that the route comes by it, near or far.

import type { Place, TimingLine } from "../../driveline/driveline.js";
import type { RecordedLine } from "../../driveline/line.js";
import { METRES_PER_DEGREE, wrapLongitude } from "../../driveline/projection.js";
import { RADIANS } from "../../geometry/points.js";
import { valueAt } from "../nearest.js";
import { accuracyOf, chordAround, type Route } from "./route.js";

type Vector = [east: number, north: number];

export interface Passage {
  /** The step that crosses the gate's line, and the metres along the route at which it does. */
  step: number;
  metres: number;
  /** Metres to the right of the gate's middle. */
  aside: number;
  /** 1 the way that the gate faces, and -1 against it. */
  way: number;
}

export interface Gate {
  middle: Place;
  /** A unit vector, square to the gate. */
  facing: Vector;
  /** In metres. A gate that was given as one point has none. */
  halfWidth?: number;
  /** In driving order. */
  passages: Passage[];
}

/** In metres: how far from a single point the pit lane may lie, and a car outside the ends of a line. */
const REACH = { point: 40, beyondEnds: 8 };
/** A fix may be off by this many times the error that its logger reports. */
const REPORTED_ERRORS = 2.5;
/** In metres. Ends that lie closer say nothing of a direction. */
const LEAST_WIDTH = 3;
/** A road that meets the gate at a flatter angle, by its cosine, only crosses the course there. */
const LEAST_SQUARENESS = 0.5;
/** In metres. A recording that begins or ends this near to the gate, or within a step and a half, counts as crossing it. */
const AT_THE_GATE = 25;

const eastScale = (lat: number): number => METRES_PER_DEGREE * Math.cos(lat * RADIANS);

/** From one place to another in metres, or NaN if only one is in degrees. */
export function offsetOf(from: Place, to: Place): Vector {
  if ("x" in from) return "x" in to ? [to.x - from.x, to.y - from.y] : [Number.NaN, Number.NaN];
  if ("x" in to) return [Number.NaN, Number.NaN];
  return [wrapLongitude(to.lon - from.lon) * eastScale(from.lat), (to.lat - from.lat) * METRES_PER_DEGREE];
}

export const metresApart = (a: Place, b: Place): number => Math.hypot(...offsetOf(a, b));

export function moved(place: Place, east: number, north: number): Place {
  if ("x" in place) return { x: place.x + east, y: place.y + north };
  return { lat: place.lat + north / METRES_PER_DEGREE, lon: wrapLongitude(place.lon + east / eastScale(place.lat)) };
}

export function middleOf([a, b]: TimingLine): Place {
  const [east, north] = offsetOf(a, b);
  return moved(a, east / 2, north / 2);
}

/** A line's place at a point or between two, in degrees where it has them. */
export function placeOn({ x, y, lat, lon }: RecordedLine, index: number): Place {
  if (!lat || !lon) return { x: valueAt(x, index), y: valueAt(y, index) };
  return { lat: valueAt(lat, index), lon: wrapLongitude(valueAt(lon, index)) };
}

export function timingLineOn(line: RecordedLine, index: number): TimingLine {
  const place = placeOn(line, index);
  return [place, place];
}

/** Each fix's metres east and north of a place. A line in degrees is unrolled, so its own x and y would not do. */
function planAround({ x, y, lat, lon }: RecordedLine, place: Place): Float64Array[] | undefined {
  if ("x" in place) return [new Float64Array(x).map((v) => v - place.x), new Float64Array(y).map((v) => v - place.y)];
  if (!lat || !lon) return undefined;
  const scale = eastScale(place.lat);
  return [
    new Float64Array(lon).map((degrees) => wrapLongitude(degrees - place.lon) * scale),
    new Float64Array(lat).map((degrees) => (degrees - place.lat) * METRES_PER_DEGREE),
  ];
}

function headingOf(route: Route, [east, north]: Float64Array[], step: number): Vector {
  const [from, to] = chordAround(route, step);
  const [dx, dy] = [east[to] - east[from], north[to] - north[from]];
  const length = Math.hypot(dx, dy);
  return [dx / length, dy / length];
}

/** The step that comes nearest to 0, 0. The chord of a gap is no road, so it comes last. */
function nearestStep({ last, gaps }: Route, [east, north]: Float64Array[]): number {
  let [nearest, least] = [0, Infinity];
  for (let i = 0; i < last; i++) {
    const dx = east[i + 1] - east[i];
    const dy = north[i + 1] - north[i];
    const share = Math.min(1, Math.max(0, -(east[i] * dx + north[i] * dy) / (dx * dx + dy * dy)));
    const miss = Math.sqrt((east[i] + share * dx) ** 2 + (north[i] + share * dy) ** 2);
    if (!(miss < least)) continue;
    const counted = gaps.has(i) ? miss + REACH.point : miss;
    if (counted < least) [nearest, least] = [i, counted];
  }
  return nearest;
}

function passagesOf(route: Route, plan: Float64Array[], { facing, halfWidth }: Omit<Gate, "passages">): Passage[] {
  const { along, last } = route;
  const [east, north] = plan;
  const pauses = new Set(route.pauses);
  const ahead = east.map((metres, i) => metres * facing[0] + north[i] * facing[1]);
  const asideOf = (i: number): number => east[i] * facing[1] - north[i] * facing[0];
  const reach = halfWidth === undefined ? REACH.point : halfWidth + REACH.beyondEnds;
  const passages: Passage[] = [];
  const add = (step: number, metres: number, aside: number, way: number): void => {
    if (!(Math.abs(aside) <= reach + REPORTED_ERRORS * accuracyOf(route, step))) return;
    const heading = headingOf(route, plan, step);
    if (way * (heading[0] * facing[0] + heading[1] * facing[1]) > LEAST_SQUARENESS)
      passages.push({ step, metres, aside, way });
  };
  const addEnd = (step: number, point: number, side: number): void => {
    const [short, length] = [Math.abs(ahead[point]), along[step + 1] - along[step]];
    if (short > Math.max(AT_THE_GATE, 1.5 * length)) return;
    const way = ahead[point] < 0 ? side : -side;
    add(step, along[point] + side * short, asideOf(point), way);
  };
  for (let i = 0; i < last; i++) {
    if (pauses.size > 0 && pauses.has(i)) continue;
    if (i === 0 || (pauses.size > 0 && pauses.has(i - 1))) addEnd(i, i, -1);
    if (ahead[i] < 0 !== ahead[i + 1] < 0) {
      const share = ahead[i] / (ahead[i] - ahead[i + 1]);
      const aside = asideOf(i) + share * (asideOf(i + 1) - asideOf(i));
      add(i, along[i] + share * (along[i + 1] - along[i]), aside, ahead[i] < 0 ? 1 : -1);
    }
    if (i === last - 1 || (pauses.size > 0 && pauses.has(i + 1))) addEnd(i, i + 1, 1);
  }
  return passages;
}

/**
 * Undefined where the route never comes by. One point gives a gate square to the road. So do two that lie along the road,
 * which is how some loggers give a place, the first, and the direction from which it is reached.
 */
export function gateOf(route: Route, [a, b]: TimingLine): Gate | undefined {
  const plan = planAround(route.line, a);
  const [dx, dy] = offsetOf(a, b);
  const width = Math.hypot(dx, dy);
  if (!plan || Number.isNaN(width)) return undefined;
  const centred = width < LEAST_WIDTH ? plan : [plan[0].map((v) => v - dx / 2), plan[1].map((v) => v - dy / 2)];
  const heading = headingOf(route, centred, nearestStep(route, centred));
  const squareness = (dy * heading[0] - dx * heading[1]) / width;
  const isAcross = width >= LEAST_WIDTH && Math.abs(squareness) > LEAST_SQUARENESS;
  const side = Math.sign(squareness) / width;
  const laid: Omit<Gate, "passages"> = isAcross
    ? { middle: middleOf([a, b]), facing: [side * dy, -side * dx], halfWidth: width / 2 }
    : { middle: a, facing: centred === plan ? heading : headingOf(route, plan, nearestStep(route, plan)) };
  const passages = passagesOf(route, isAcross ? centred : plan, laid);
  return passages.length > 0 ? { ...laid, passages } : undefined;
}

/** Its left end and its right, for a car that goes through it the `way` given. */
export function endsOf({ middle, facing: [east, north] }: Gate, way: number, halfWidth: number): TimingLine {
  const reach = way * halfWidth;
  return [moved(middle, -reach * north, reach * east), moved(middle, reach * north, -reach * east)];
}
