// A road as it is driven. On a circuit, distances along it count on, lap after lap.

import type { GeographicPoint } from "../driveline/forms.js";
import type { Point } from "../geometry/points.js";
import { passesOf, passWithin, type Search, searchFor } from "../road/nearest.js";
import { distanceOf, modelOf, type Road, type RoadLocation, samplesOf } from "../road/road.js";
import { clamp, type Stretch } from "../road/stretch.js";
import { limitsOf } from "./model-driver.js";

/** A road that ends this near to an earlier part of itself, heading the same way, goes on from there. */
const REJOINS = { withinMetres: 15, withinRadians: 0.5, afterMetres: 150 };
/** Between a hairpin's legs, each metre from where the car is expected counts as this much offset. */
const PULL = 0.3;
/** A radius in metres. */
const WIDEST_CORNER = 300;

/** The part of a road that repeats. A closed lap's ends after the road does, where it meets its start. */
function loopOf(road: Road): Stretch | undefined {
  const { lapLength } = modelOf(road);
  if (lapLength !== undefined) return { start: 0, end: lapLength };
  const { x, y, heading } = road.at(road.length);
  const joins = passesOf(samplesOf(road), { x, y, z: Number.NaN }, REJOINS.withinMetres)
    .map(({ index }) => road.at(distanceOf(road, index)))
    .filter((join) => Math.cos(join.heading - heading) > Math.cos(REJOINS.withinRadians))
    .map(({ distance }) => distance);
  const start = Math.min(...joins);
  return start < road.length - REJOINS.afterMetres ? { start, end: road.length } : undefined;
}

/** Metres before a closed lap's end at which the corner that it begins in is entered. */
function cornerBeforeSeam(road: Road): number {
  const { curvature, count } = samplesOf(road);
  if (modelOf(road).lapLength === undefined || Math.abs(curvature[0]) < 1 / WIDEST_CORNER) return 0;
  let first = count - 1;
  while (first > count / 2 && curvature[first] / curvature[0] > 0.5) first--;
  return road.length - distanceOf(road, first);
}

export class Course {
  readonly loop: Stretch | undefined;
  /** Metres once round the loop, and 0 without one. */
  readonly period: number;
  /** Infinity on a circuit. */
  readonly length: number;
  /** On later laps, a corner that the road begins in starts this many metres sooner. */
  readonly runUp: number;
  readonly #limits: Float32Array;

  constructor(
    readonly road: Road,
    mayLoop: boolean,
  ) {
    this.#limits = limitsOf(road);
    this.loop = mayLoop ? loopOf(road) : undefined;
    this.period = this.loop ? this.loop.end - this.loop.start : 0;
    this.runUp = cornerBeforeSeam(road);
    this.length = this.loop ? Infinity : road.length;
  }

  /** How many times a car at this distance has come round. */
  lapsAt(distance: number): number {
    return this.loop ? Math.max(0, Math.floor((distance - this.loop.start) / this.period)) : 0;
  }

  /** The same place in metres along the road. */
  onRoad(distance: number): number {
    return clamp(distance - this.period * this.lapsAt(distance), 0, this.road.length);
  }

  /** The brisk driver's greatest speed. */
  limitAt(distance: number): number {
    return this.#limits[Math.min(Math.round(this.onRoad(distance) / this.road.step), this.#limits.length - 1)];
  }

  /** The whole profile is searched, as it bridges the gap between a lap's ends. */
  search(place: Point | GeographicPoint): Search {
    return searchFor(modelOf(this.road).profile, place);
  }

  /** The nearest point of a short stretch. */
  within({ line, target }: Search, { start, end }: Stretch, expected: number): RoadLocation {
    const { margin } = modelOf(this.road);
    const { loop, period } = this;
    const { step, length } = this.road;
    let best = { distance: expected, offset: Infinity };
    for (let laps = this.lapsAt(start); laps <= this.lapsAt(end); laps++) {
      const zero = margin - (laps * period) / step;
      const { index, offset } = passWithin(line, target, {
        first: zero + Math.max(start, loop && laps > 0 ? loop.start + laps * period : 0) / step,
        last: zero + Math.min(end, (loop?.end ?? length) + laps * period) / step,
        expected: zero + expected / step,
        pull: PULL * step,
      });
      if (offset < best.offset) best = { distance: clamp((index - zero) * step, 0, this.length), offset };
    }
    return best;
  }

  /** Each time that the road comes within `reach` metres of a place, on the lap that is nearest to `expected`. */
  passes({ line, target }: Search, reach: number, expected: number): RoadLocation[] {
    const { margin } = modelOf(this.road);
    const { loop, period, road } = this;
    return passesOf(line, target, reach).flatMap(({ index, offset }) => {
      const along = (index - margin) * road.step;
      if (along < -reach || along > (loop?.end ?? road.length) + reach) return [];
      const laps = loop && along >= loop.start - reach ? Math.max(0, Math.round((expected - along) / period)) : 0;
      return { distance: clamp(along + laps * period, 0, this.length), offset };
    });
  }
}
