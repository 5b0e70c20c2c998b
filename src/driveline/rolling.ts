// The way back from a line's own plane to the earth, which undoes `unroll`.

import geographiclib from "geographiclib-geodesic";
import { poseOn } from "../geometry/elements.js";
import { RADIANS } from "../geometry/points.js";
import type { Element } from "../kernel/elements.js";
import type { GeographicPoint } from "./forms.js";
import { wrapLongitude } from "./projection.js";

interface PlanePoint {
  x: number;
  y: number;
}

/** A point both on the plane and on the earth. */
export type Anchor = PlanePoint & GeographicPoint;

/** Where the earth touches the plane, with the degrees by which the y axis points east of north there. */
export interface Footing extends Anchor {
  skew: number;
}

const { WGS84 } = geographiclib.Geodesic;

const bearingOnPlane = (from: PlanePoint, to: PlanePoint): number => Math.atan2(to.x - from.x, to.y - from.y) / RADIANS;

const bearingOnEarth = (from: GeographicPoint, to: GeographicPoint): number =>
  WGS84.Inverse(from.lat, from.lon, to.lat, to.lon).azi1 ?? 0;

/** The footing at one end of a straight step. */
export const footingOf = (from: Anchor, to: Anchor): Footing => ({
  ...from,
  skew: bearingOnEarth(from, to) - bearingOnPlane(from, to),
});

/** Rolls the earth in a straight line to another point of the plane. */
export function rolledTo(from: Footing, { x, y }: PlanePoint): Footing {
  const bearing = bearingOnPlane(from, { x, y });
  const metres = Math.hypot(x - from.x, y - from.y);
  const { lat2 = 0, lon2 = 0, azi2 = 0 } = WGS84.Direct(from.lat, from.lon, bearing + from.skew, metres);
  return { x, y, lat: lat2, lon: lon2, skew: azi2 - bearing };
}

/** In square metres. Going round so much ground turns north by 1e-10 radians. */
const LEAST_AREA = 4000;

/** Rolls the earth so far along an element, by chords that cut off too little ground to matter. */
function rolledAlong(start: Footing, element: Element, along: number): Footing {
  const sharpest = Math.max(Math.abs(element.startCurvature), Math.abs(element.endCurvature));
  const steps = Math.max(1, Math.ceil(Math.sqrt((sharpest * along ** 3) / (12 * LEAST_AREA))));
  let footing = start;
  for (let i = 1; i <= steps; i++) footing = rolledTo(footing, poseOn(element, (along * i) / steps));
  return footing;
}

/** A footing that is moved by a share of the way from one place to another close by. */
const nudged = (footing: Footing, share: number, from: GeographicPoint, to: GeographicPoint): Footing => ({
  ...footing,
  lat: footing.lat + share * (to.lat - from.lat),
  lon: wrapLongitude(footing.lon + share * wrapLongitude(to.lon - from.lon)),
});

/** An element on the earth. */
export type Span = readonly [start: Footing, end: Footing];

/** Gives the footing at any share of an element. */
export function footingFinder(element: Element, [start, end]: Span): (share: number) => Footing {
  const reached = rolledAlong(start, element, element.length);
  return (share) => nudged(rolledAlong(start, element, share * element.length), share, reached, end);
}

function rolledSpans(elements: readonly Element[], first: Footing, isRing: boolean): Span[] {
  let reached = first;
  const spans = elements.map((element): Span => {
    const start = rolledTo(reached, element.start);
    reached = rolledAlong(start, element, element.length);
    return [start, reached];
  });
  if (!isRing) return spans;
  // The earth is round, so a ring that closes on the plane has a small gap on it, which its elements share.
  const whole = elements.reduce((sum, { length }) => sum + length, 0);
  let passed = 0;
  return spans.map(([start, end], i) => {
    const before = passed;
    passed += elements[i].length;
    return [nudged(start, before / whole, reached, first), nudged(end, passed / whole, reached, first)];
  });
}

/** In metres, to the side of the furthest anchor. One that is nearer than `LEAST_REACH` shows no direction. */
const AIMED_WITHIN = 1e-5;
const LEAST_REACH = 2;
const MOST_AIMS = 5;

/**
 * Lays elements on the earth. `anchors` are their starts, and then a place near the last one's end. The first and the
 * furthest settle all the others, so that no rounding of theirs can put a kink between two elements.
 */
export function spansOnEarth(elements: readonly Element[], anchors: readonly Anchor[], isRing: boolean): Span[] {
  const [first] = anchors;
  const reaches = anchors.map(({ x, y }) => Math.hypot(x - first.x, y - first.y));
  const far = reaches.reduce((best, reach, i) => (reach > reaches[best] ? i : best), 0);
  const wanted = bearingOnEarth(first, anchors[far]);
  for (let aims = 1, skew = 0; ; aims++) {
    const spans = rolledSpans(elements, { ...first, skew }, isRing);
    const miss = wanted - bearingOnEarth(first, spans[far]?.[0] ?? rolledTo(spans[far - 1][1], anchors[far]));
    const aside = 2 * reaches[far] * Math.abs(Math.sin((miss * RADIANS) / 2));
    if (aside <= AIMED_WITHIN || reaches[far] < LEAST_REACH || aims === MOST_AIMS) return spans;
    skew += miss;
  }
}

/** The same for elements without a gap whose anchors are exact, the last being their end. */
export function spansBetween(elements: readonly Element[], anchors: readonly Anchor[], isRing: boolean): Span[] {
  return spansOnEarth(elements, anchors, isRing).map(([start, end], i) => [
    { ...start, ...anchors[i] },
    { ...end, ...anchors[isRing ? (i + 1) % elements.length : i + 1] },
  ]);
}
