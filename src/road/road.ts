import type { GeographicPoint } from "../driveline/forms.js";
import { wrapLongitude } from "../driveline/projection.js";
import { invalidArgument } from "../errors.js";
import type { Point } from "../geometry/points.js";
import { type Profile, partOf } from "../kernel/profile.js";
import type { Warning } from "../messages/warnings.js";
import type { Lap, RoadModel, Station } from "./model.js";
import { indexIn, nearestOn, valueAt } from "./nearest.js";
import { clamp, type Stretch } from "./stretch.js";

/** A station, with what the road does there. */
export interface RoadPoint extends Station {
  /** Radians anticlockwise from the x axis. */
  heading: number;
  /** In 1/m, averaged over the length of a short corner; positive is left. */
  curvature: number;
  /** The recording's own clock, in seconds. It falls along a reversed road. */
  time?: number;
}

/** Metres along a road to its nearest point, and from there to the place that was sought. */
export interface RoadLocation {
  distance: number;
  offset: number;
}

export let modelOf: (road: Road) => RoadModel;
/** A road's own samples: sample `i` lies `i * road.step` metres along it, and the last at its very end. */
export let samplesOf: (road: Road) => Profile;

const NOTHING = Object.freeze([]);

const frozenList = <T extends object>(list: readonly T[]): readonly Readonly<T>[] =>
  list.length === 0 ? NOTHING : Object.freeze(list.map((item) => Object.freeze({ ...item })));

/** A line, cleaned and resampled. It never changes, and `createRoad` makes one. */
export class Road {
  readonly name: string;
  /** Metres in plan. */
  readonly length: number;
  /** Metres between its samples. */
  readonly step: number;
  /** Whether it runs against its recording, and which lap of that it is, if one was chosen. */
  readonly reverse: boolean;
  readonly lap: number | undefined;
  /** In driving order. A line that does not repeat is one lap. */
  readonly laps: readonly Readonly<Lap>[];
  /** Where the recording lost the road. */
  readonly gaps: readonly Readonly<Stretch>[];
  readonly warnings: readonly Readonly<Warning>[];
  readonly #model: RoadModel;
  readonly #samples: Profile;

  static {
    modelOf = (road) => road.#model;
    samplesOf = (road) => road.#samples;
  }

  constructor(model: RoadModel) {
    const { recording, options, length, profile, margin } = model;
    this.name = recording.name ?? "";
    this.length = length;
    this.step = profile.step;
    this.reverse = options.reverse ?? false;
    this.lap = options.lap;
    this.laps = frozenList(model.laps);
    this.gaps = frozenList(model.gaps);
    this.warnings = frozenList(model.warnings);
    this.#model = model;
    this.#samples = partOf(profile, margin, margin + Math.round(length / profile.step));
    Object.freeze(this);
  }

  /** The road `distance` metres along it. A distance beyond either end gives that end. */
  at(distance: number): RoadPoint {
    if (typeof distance !== "number" || Number.isNaN(distance)) throw invalidArgument("a distance in metres", distance);
    const { x, y, curvature, turning } = this.#samples;
    const { fixes } = this.#model;
    const index = indexAt(this, distance);
    const i = Math.min(x.length - 2, Math.floor(index));
    // A chord points the way that the road does at its middle.
    const along = Math.atan2(y[i + 1] - y[i], x[i + 1] - x[i]) + (index - i - 0.5) * turning[Math.round(index)];
    const seconds = fixes.line.time
      ? valueAt(fixes.line.time, indexIn(fixes.along, clamp(distance, 0, this.length)))
      : Number.NaN;
    return {
      ...stationAt(this, distance),
      heading: Math.atan2(Math.sin(along), Math.cos(along)),
      curvature: valueAt(curvature, index),
      ...(Number.isFinite(seconds) && { time: seconds }),
    };
  }

  /** The road's nearest point, in plan, to a place in its own frame or, on a road from GPS, in degrees. */
  locate(point: Point | GeographicPoint): RoadLocation {
    const { index, offset } = nearestOn(this.#samples, point);
    return { distance: distanceOf(this, index), offset };
  }
}

/** The index of the sample nearest to `distance` metres along the road. */
export function sampleAt(road: Road, distance: number): number {
  return Math.round(indexAt(road, distance));
}

/** The same between two samples. */
export function indexAt(road: Road, distance: number): number {
  const lastStep = samplesOf(road).count - 2;
  const index = Math.max(0, distance) / road.step;
  if (index <= lastStep) return index;
  return lastStep + Math.min(1, (index - lastStep) / (road.length / road.step - lastStep));
}

/** Metres along the road of a sample, or of a place between two. An index beyond either end gives that end. */
export function distanceOf(road: Road, index: number): number {
  const lastStep = samplesOf(road).count - 2;
  if (index <= lastStep) return Math.max(0, index) * road.step;
  return road.length - Math.max(0, lastStep + 1 - index) * (road.length - lastStep * road.step);
}

/** A stretch with its ends moved to the nearest samples. */
export function snapped(road: Road, { start, end }: Stretch): Stretch {
  return { start: distanceOf(road, sampleAt(road, start)), end: distanceOf(road, sampleAt(road, end)) };
}

export function stationAt(road: Road, metres: number): Station {
  const { x, y, z, lat, lon } = samplesOf(road);
  const distance = clamp(metres, 0, road.length);
  const index = indexAt(road, distance);
  const station = { distance, x: valueAt(x, index), y: valueAt(y, index), z: z ? valueAt(z, index) : 0 };
  if (!lat || !lon) return station;
  return {
    distance,
    x: station.x,
    y: station.y,
    z: station.z,
    lat: valueAt(lat, index),
    lon: wrapLongitude(valueAt(lon, index)),
  };
}
