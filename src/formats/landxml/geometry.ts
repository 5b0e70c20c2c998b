// The points along a LandXML element. Its own points place it, as programs disagree on where directions count from.

import { invalidFile, shown } from "../../errors.js";
import { checkFilePoints } from "../limits.js";
import { xmlNumber } from "../xml/dialect.js";

/** In metres; `z` is NaN where there is none. */
export interface Spot {
  x: number;
  y: number;
  z: number;
}

/** A `Line`, `Curve` or `Spiral`, with its points by their names in lower case. */
export interface Geometry {
  kind: string;
  attributes: Readonly<Record<string, string>>;
  points: Partial<Record<string, Spot>>;
}

/** A path from `start`: the offsets of its points, which part its length into equal steps. */
export interface Path {
  start: Spot;
  end: Spot;
  length: number;
  offsets: [east: number, north: number][];
}

/** How a file is read. */
export interface Reading {
  /** The metres in one of its lengths. */
  unit: number;
  /** Whether the points are to be a shape. A track's are a metre apart, as closer ones would be merged when it is cleaned. */
  isFine: boolean;
}

/** In metres: the usual step between points, and how far a fine chord may lie from the curve. */
const SAMPLING = { step: 1, sagitta: 0.0001 };
/** Metres by which an element's figures may disagree with its points, besides a thousandth of its length. */
const AGREES_WITHIN = 0.02;

const clothoid = (t: number): number => (t * t) / 2;
/** By a spiral's type: the integral of its change of curvature, both from 0 to 1. Cubics are near enough clothoids. */
const TURNING = new Map<string, (t: number) => number>([
  ["clothoid", clothoid],
  ["cubic", clothoid],
  ["cubicparabola", clothoid],
  ["bloss", (t) => t ** 3 - t ** 4 / 2],
  ["cosine", (t) => (t - Math.sin(Math.PI * t) / Math.PI) / 2],
  ["sinusoid", (t) => clothoid(t) + (Math.cos(2 * Math.PI * t) - 1) / (2 * Math.PI) ** 2],
  ["biquadratic", (t) => (t < 0.5 ? (2 * t ** 3) / 3 : t - 0.5 + (2 * (1 - t) ** 3) / 3)],
]);

export const spotsApart = (a: Spot, b: Spot): number => Math.hypot(b.x - a.x, b.y - a.y);

function pointOf({ points }: Geometry, name: string): Spot {
  const point = points[name.toLowerCase()];
  if (point) return point;
  throw invalidFile(`it has no ${name}.`);
}

function sideOf({ attributes: { rot } }: Geometry): number {
  if (/^\s*c?cw\s*$/i.test(rot ?? "")) return /ccw/i.test(rot) ? 1 : -1;
  throw invalidFile(`rot must be cw or ccw, got ${shown(rot)}.`);
}

function checkAgreement(what: string, stated: number, found: number): void {
  if (Math.abs(stated - found) <= AGREES_WITHIN + Math.abs(stated) / 1000) return;
  const figures = `${stated.toFixed(3)} m by its figures and ${found.toFixed(3)} m by its points`;
  throw invalidFile(`its ${what} is ${figures}. Are they northing first, and is rot the right way round?`);
}

type Span = Omit<Path, "offsets"> & { sharpest: number; isFine: boolean };

/** The path from `start` to `end` whose heading turns as `headingAt` says, from 0 to 1 along it. */
function pathOf({ start, end, length, sharpest, isFine }: Span, headingAt: (t: number) => number): Path {
  const fineSteps = isFine ? Math.ceil(length / Math.sqrt((8 * SAMPLING.sagitta) / sharpest)) : 0;
  const steps = Math.max(1, Math.round(length / SAMPLING.step), fineSteps);
  checkFilePoints(steps);
  const own: Path["offsets"] = [];
  let [x, y] = [0, 0];
  for (let i = 0; i < steps; i++) {
    // Simpson's rule.
    for (const [at, weight] of [
      [0, 1],
      [0.5, 4],
      [1, 1],
    ]) {
      const heading = headingAt((i + at) / steps);
      x += (weight * length * Math.cos(heading)) / (6 * steps);
      y += (weight * length * Math.sin(heading)) / (6 * steps);
    }
    own.push([x, y]);
  }
  return { start, end, length, offsets: own };
}

/** A path turned and stretched, so that it ends at its `end`. */
function aimed(path: Path): Path {
  const { start, end, offsets } = path;
  const [x, y] = offsets[offsets.length - 1];
  checkAgreement("chord", Math.hypot(x, y), spotsApart(start, end));
  const [dx, dy, square] = [end.x - start.x, end.y - start.y, x * x + y * y];
  const [along, across] = [(dx * x + dy * y) / square, (dy * x - dx * y) / square];
  return { ...path, offsets: offsets.map(([a, b]) => [a * along - b * across, a * across + b * along]) };
}

export function straightPath(start: Spot, end: Spot): Path {
  const heading = Math.atan2(end.y - start.y, end.x - start.x);
  return pathOf({ start, end, length: spotsApart(start, end), sharpest: 0, isFine: false }, () => heading);
}

/** From the centre where there is one, and else from the radius. */
function arcPath(arc: Geometry, start: Spot, end: Spot, { unit, isFine }: Reading): Path {
  const { attributes, points } = arc;
  const side = sideOf(arc);
  const figure = (name: string): number => unit * Math.abs(xmlNumber(name, attributes[name]));
  const stated = attributes.length === undefined ? undefined : figure("length");
  const { center } = points;
  if (!center) {
    const radius = figure("radius");
    const lesser = 2 * Math.asin(Math.min(1, spotsApart(start, end) / (2 * radius)));
    const turn = (stated ?? 0) > Math.PI * radius ? 2 * Math.PI - lesser : lesser;
    return aimed(pathOf({ start, end, length: radius * turn, sharpest: 1 / radius, isFine }, (t) => side * turn * t));
  }
  const radius = spotsApart(center, start);
  checkAgreement("radius", radius, spotsApart(center, end));
  const [first, last] = [start, end].map(({ x, y }) => Math.atan2(y - center.y, x - center.x));
  const swept = (side * (last - first) + 2 * Math.PI) % (2 * Math.PI);
  // Rounding may put the end of a whole circle, or of an arc without length, on either side of its start.
  const isRound = spotsApart(start, end) < 0.001;
  const turn = isRound ? ((stated ?? 0) > radius ? 2 * Math.PI : 0) : swept;
  // By the chord definition of railways, a stated length is a little short of the arc's.
  if (stated !== undefined && Math.abs(stated - radius * turn) > 0.02 * stated)
    checkAgreement("length", stated, radius * turn);
  const path = pathOf(
    { start, end, length: radius * turn, sharpest: 1 / radius, isFine },
    (t) => first + side * (Math.PI / 2 + turn * t),
  );
  return spotsApart(start, end) > radius / 100 ? aimed(path) : path;
}

function spiralPath(spiral: Geometry, start: Spot, end: Spot, { unit, isFine }: Reading): Path {
  const { attributes, points } = spiral;
  const { spiType = "clothoid" } = attributes;
  const turning = TURNING.get(spiType.trim().toLowerCase());
  if (!turning) throw invalidFile(`spiType must be one of ${[...TURNING.keys()].join(", ")}, got ${shown(spiType)}.`);
  const side = sideOf(spiral);
  const length = unit * Math.abs(xmlNumber("length", attributes.length));
  // Some programs write a straight's radius as 0.
  const [leaving, arriving] = ["radiusStart", "radiusEnd"].map((name) => {
    const radius = /^\s*[+-]?inf/i.test(attributes[name]) ? 0 : unit * Math.abs(xmlNumber(name, attributes[name]));
    return radius && 1 / radius;
  });
  const headingAt = (t: number): number => side * length * (leaving * t + (arriving - leaving) * turning(t));
  const { pi } = points;
  const bulge = pi && ((pi.x - start.x) * (end.y - start.y) - (pi.y - start.y) * (end.x - start.x)) / length;
  if (bulge && side * bulge < -AGREES_WITHIN && Math.abs(headingAt(1)) < Math.PI)
    throw invalidFile("its PI lies on the wrong side. Are its points northing first, and is rot the right way round?");
  return aimed(pathOf({ start, end, length, sharpest: Math.max(leaving, arriving), isFine }, headingAt));
}

export function pathAlong(geometry: Geometry, reading: Reading): Path {
  const [start, end] = [pointOf(geometry, "Start"), pointOf(geometry, "End")];
  if (geometry.kind === "curve") return arcPath(geometry, start, end, reading);
  return geometry.kind === "spiral" ? spiralPath(geometry, start, end, reading) : straightPath(start, end);
}
