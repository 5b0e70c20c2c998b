// Where a line comes by a place, found in logarithmic time.

import Flatbush from "flatbush";
import type { GeographicPoint } from "../driveline/forms.js";
import { range } from "../driveline/line.js";
import { degreesFault, METRES_PER_DEGREE, metresBetween, wrapLongitude } from "../driveline/projection.js";
import { CornerfitError } from "../errors.js";
import { type Point, RADIANS, toVector, type Vector3 } from "../geometry/points.js";
import type { PointColumns } from "../kernel/line.js";
import type { Profile } from "../kernel/profile.js";
import { clamp } from "./stretch.js";

/** The point of a line that is nearest to a place. */
export interface Foot {
  /** Between two points' indices. */
  index: number;
  /** Metres from the line, in plan. */
  offset: number;
}

/** One time that the line comes by a place. */
export interface Pass extends Foot {
  /** The offset, and some of the difference in height. */
  miss: number;
}

/** Another pass of the same road may run this much further from a place than the nearest does. */
const ROAD_WIDTH = 6;
/** Height tells a bridge from the road under it; beyond this it is more likely another datum. */
const MOST_HEIGHT = 10;
const MOST_PASSES = 100;
/** The index holds a box around each run of this many steps. */
const BLOCK = 8;

/** A column's value between two of its points. */
export function valueAt(column: ArrayLike<number>, index: number): number {
  const i = index | 0;
  return i === index ? column[i] : column[i] + (index - i) * (column[i + 1] - column[i]);
}

/** The place of a value in a rising column of two or more, between two indices. */
export function indexIn(column: ArrayLike<number>, value: number): number {
  // Halving the step, where a search would halve the range, leaves no branch to guess.
  const last = column.length - 2;
  let i = 0;
  for (let step = 1 << (31 - Math.clz32(last | 1)); step > 0; step >>= 1) {
    const next = Math.min(last, i + step);
    i += (next - i) & -Number(column[next] <= value);
  }
  return i + clamp((value - column[i]) / (column[i + 1] - column[i] || 1), 0, 1);
}

const indexes = new WeakMap<PointColumns, Flatbush>();

function indexOf(line: PointColumns): Flatbush {
  let index = indexes.get(line);
  if (index) return index;
  const { x, y } = line;
  index = new Flatbush(Math.ceil((x.length - 1) / BLOCK));
  for (let first = 0; first < x.length - 1; first += BLOCK) {
    let [west, south, east, north] = [x[first], y[first], x[first], y[first]];
    for (let i = first + 1; i <= first + BLOCK && i < x.length; i++) {
      [west, south, east, north] = [
        Math.min(west, x[i]),
        Math.min(south, y[i]),
        Math.max(east, x[i]),
        Math.max(north, y[i]),
      ];
    }
    index.add(west, south, east, north);
  }
  index.finish();
  indexes.set(line, index);
  return index;
}

/** How far along step `i` its nearest point lies, from 0 to 1. */
function shareOn({ x, y }: PointColumns, i: number, target: Vector3): number {
  const dx = x[i + 1] - x[i];
  const dy = y[i + 1] - y[i];
  const exact = ((target.x - x[i]) * dx + (target.y - y[i]) * dy) / (dx * dx + dy * dy) || 0;
  // A waypoint that was put on a point comes back exactly on it.
  return exact < 1e-6 ? 0 : exact > 1 - 1e-6 ? 1 : exact;
}

function passOn(line: PointColumns, i: number, target: Vector3): Pass {
  const { x, y, z } = line;
  const share = shareOn(line, i, target);
  const offset = Math.hypot(x[i] + share * (x[i + 1] - x[i]) - target.x, y[i] + share * (y[i + 1] - y[i]) - target.y);
  const height = z ? Math.abs(z[i] + share * (z[i + 1] - z[i]) - target.z) || 0 : 0;
  return { index: i + share, offset, miss: offset + Math.min(height, MOST_HEIGHT) };
}

/** A part of a line, by its indices, and where in it a place is expected. */
interface Window {
  first: number;
  last: number;
  expected: number;
  /** Each index away from there counts as this many metres of offset. */
  pull: number;
}

/** The one pass of a place within a short part of a line. */
export function passWithin(line: PointColumns, target: Vector3, { first, last, expected, pull }: Window): Pass {
  const { x, y } = line;
  const end = clamp(Math.ceil(last), 1, x.length - 1);
  let best = clamp(Math.floor(first), 0, end - 1);
  for (let i = best, least = Infinity; i < end; i++) {
    const share = shareOn(line, i, target);
    const east = x[i] + share * (x[i + 1] - x[i]) - target.x;
    const north = y[i] + share * (y[i + 1] - y[i]) - target.y;
    const along = pull * (i + share - expected);
    const cost = east * east + north * north + along * along;
    if (cost >= least) continue;
    best = i;
    least = cost;
  }
  return passOn(line, best, target);
}

/**
 * Each time that a line of two or more points comes by a place, the nearest first: `within` so many metres, or else about
 * as near as it ever comes. A height of NaN is not compared.
 */
export function passesOf(line: PointColumns, target: Vector3, within?: number): Pass[] {
  const index = indexOf(line);
  const stepsIn = (block: number): number[] =>
    range(block * BLOCK, Math.min(line.x.length - 1, (block + 1) * BLOCK) - 1);
  const leastMiss = (passes: Pass[]): number => passes.reduce((least, { miss }) => Math.min(least, miss), Infinity);
  const nearestSteps = (): number[] => stepsIn(index.neighbors(target.x, target.y, 1)[0]);
  const reach = within ?? leastMiss(nearestSteps().map((i) => passOn(line, i, target))) + ROAD_WIDTH;
  const steps = index
    .neighbors(target.x, target.y, Infinity, reach)
    .sort((a, b) => a - b)
    .flatMap(stepsIn);
  const near = steps.map((i) => passOn(line, i, target));
  const most = within ?? leastMiss(near) + ROAD_WIDTH;
  const passes: Pass[] = [];
  let previous = -Infinity;
  near.forEach((pass, i) => {
    if (pass.miss > most) return;
    if (steps[i] > previous + 1) passes.push(pass);
    else if (pass.miss < passes[passes.length - 1].miss) passes[passes.length - 1] = pass;
    previous = steps[i];
  });
  return passes.sort((a, b) => a.miss - b.miss).slice(0, MOST_PASSES);
}

/** A place and a line in one plane. */
export interface Search {
  line: PointColumns;
  target: Vector3;
}

const plans = new WeakMap<Profile, PointColumns>();

/** A road's frame is unrolled along it, so a place in degrees is sought on a plain map of the road's degrees. */
function searchInDegrees(samples: Profile, place: GeographicPoint): Search {
  const { lat, lon, count } = samples;
  if (!lat || !lon) throw new CornerfitError("invalid-argument", "The road is in metres, so it cannot locate degrees.");
  const fault = degreesFault(place.lat, place.lon);
  if (fault) throw new CornerfitError("invalid-argument", `Not a place on Earth: ${fault}.`);
  const [middleLat, middleLon] = [lat[count >> 1], lon[count >> 1]];
  const east = (degrees: number): number =>
    wrapLongitude(degrees - middleLon) * METRES_PER_DEGREE * Math.cos(middleLat * RADIANS);
  const north = (degrees: number): number => degrees * METRES_PER_DEGREE;
  const line = plans.get(samples) ?? { x: lon.map(east), y: lat.map(north) };
  plans.set(samples, line);
  return { line, target: { x: east(place.lon), y: north(place.lat), z: Number.NaN } };
}

/** How to seek a place that is in a road's own frame, or in degrees. */
export function searchFor(samples: Profile, point: Point | GeographicPoint): Search {
  const { x, lat } = (point ?? {}) as Partial<Vector3 & GeographicPoint>;
  const isInDegrees = lat !== undefined && (x === undefined || samples.lat !== undefined);
  if (isInDegrees) return searchInDegrees(samples, point as GeographicPoint);
  const place = toVector(point as Point, "The place");
  if (!Number.isFinite(place.x + place.y)) throw new CornerfitError("non-finite", "The place must be finite.");
  return { line: samples, target: { x: place.x, y: place.y, z: Number.NaN } };
}

/** Each time that a road comes by a place in metres or in degrees, the nearest first. */
export function feetOn(samples: Profile, point: Point | GeographicPoint): Foot[] {
  const { line, target } = searchFor(samples, point);
  const passes = passesOf(line, target);
  const { lat, lon } = samples;
  if (line === samples || !lat || !lon) return passes;
  const place = point as GeographicPoint;
  return passes.map(({ index }) => ({
    index,
    offset: metresBetween(valueAt(lat, index), valueAt(lon, index), place.lat, place.lon),
  }));
}

export const nearestOn = (samples: Profile, point: Point | GeographicPoint): Foot => feetOn(samples, point)[0];
