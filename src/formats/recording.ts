import { checkPointCount, type Driveline, type MeasuredColumn, MOST_POINTS } from "../driveline/driveline.js";
import { degreesFault, metresBetween } from "../driveline/projection.js";
import type { Coordinates, RawLine } from "../driveline/raw-line.js";
import { invalidFile } from "../errors.js";
import { option, say } from "../messages/phrase.js";
import type { Warning } from "../messages/warnings.js";
import { warning } from "../messages/warnings.js";
import { checkFilePoints, checkTrackCount } from "./limits.js";
import { carriesOn, JOIN_METRES } from "./network/parts.js";
import type { RoadMap } from "./network/road-map.js";
import type { ReadSettings } from "./read-options.js";

export const MISSING = Number.NaN;
/** The horizontal error that one unit of HDOP stands for. */
export const METRES_PER_HDOP = 3;

/** What a logger knows of its own motion. Few files have these, so a recording's lists of them may end early. */
export const MOTION_COLUMNS = ["speed", "course", "lap"] as const;
export type MotionColumn = (typeof MOTION_COLUMNS)[number];

/** A track is a line in driving order, a polyline is a shape in any unit, and points are a set for a circle fit. */
export type Purpose = "track" | "polyline" | "points";

/** A file's unpacked bytes, or the text that a caller has made of them. */
export type Content = Uint8Array | string;

/** A file's tracks, or a map whose ways are still to be joined. */
export type Found = RawLine[] | RoadMap;

export const linesIn = (found: Found): RawLine[] => (Array.isArray(found) ? found : found.lines());

/** What each format provides, as `read` in its folder's read.ts. */
export type Reader = (content: Content, options: ReadSettings, purpose: Purpose) => Found;

export function checkDegrees(lon: number, lat: number): void {
  const fault = degreesFault(lat, lon);
  if (!fault) return;
  const projected = say`If a table or JSON is projected, add ${option("coordinates", "metres")} or ${option("coordinates", "web-mercator")}.`;
  throw invalidFile(say`${fault}. ${degreesFault(lon, lat) ? projected : "Are the two swapped?"}`);
}

/** V8 takes `[]` for a list of integers, and stops inlining `push` where such a list has had to change its kind. */
const emptyColumn = (): number[] => [MISSING].slice(1);

export type PointValues = Record<"x" | "y", Float64Array> & Partial<Record<MeasuredColumn, Float64Array>>;

const hasNaN = (values: Float64Array): boolean => values.includes(MISSING);

function areOnEarth(lon: Float64Array, lat: Float64Array): boolean {
  for (let i = 0; i < lon.length; i++) if (degreesFault(lat[i], lon[i])) return false;
  return true;
}

/** Writes `count` values, or gaps, from index `start` on. A list that ended earlier is filled up. */
function putAll(list: number[], start: number, count: number, values?: Float64Array): void {
  const { length } = list;
  list.length = start + count;
  list.fill(MISSING, length, values ? start : start + count);
  if (values) for (let i = 0; i < count; i++) list[start + i] = values[i];
}

/** One track's points as its file gives them. In degrees, x is the longitude and y the latitude. */
export class Recording {
  readonly x = emptyColumn();
  readonly y = emptyColumn();
  readonly z = emptyColumn();
  readonly time = emptyColumn();
  readonly accuracy = emptyColumn();
  readonly weights: number[] = [];
  readonly speed: number[] = [];
  readonly course: number[] = [];
  readonly lap: number[] = [];
  readonly warnings: Warning[] = [];
  /** Brings `speed` to m/s. Undefined where the file gives no unit. */
  speedScale?: number;
  axes?: string;
  id?: string;
  properties?: Driveline["properties"];
  startLine?: Driveline["startLine"];
  finishLine?: Driveline["finishLine"];
  pins?: Driveline["pins"];
  odometer?: Driveline["odometer"];
  spline?: Driveline["spline"];
  grid?: Driveline["grid"];

  constructor(
    /** Undefined where the file says no more than x and y. */
    public coordinates?: Coordinates,
    public name?: string,
  ) {}

  get length(): number {
    return this.x.length;
  }

  add(x: number, y: number, z = MISSING, time = MISSING, accuracy = MISSING): void {
    checkPointCount(this.x.length + 1);
    if (this.coordinates === "degrees") checkDegrees(x, y);
    this.x.push(x);
    this.y.push(y);
    this.z.push(z);
    this.time.push(time);
    this.accuracy.push(accuracy);
  }

  /** Adds many points. False, with none added, where `add` would refuse one, or one has no place. */
  addAll(columns: PointValues): boolean {
    const { x, y } = columns;
    const start = this.length;
    const isPlaced = this.coordinates === "degrees" ? areOnEarth(x, y) : !hasNaN(x) && !hasNaN(y);
    if (!isPlaced || start + x.length > MOST_POINTS) return false;
    for (const name of ["x", "y", "z", "time", "accuracy"] as const) putAll(this[name], start, x.length, columns[name]);
    for (const name of MOTION_COLUMNS) if (columns[name]) putAll(this[name], start, x.length, columns[name]);
    return true;
  }

  /** Gives the last point a value, if it is one. */
  set(column: MotionColumn, value: number): void {
    if (!Number.isFinite(value)) return;
    const values = this[column];
    while (values.length < this.length - 1) values.push(MISSING);
    values[this.length - 1] = value;
  }
}

/** Numbers the laps from 1, given the times at which one gives way to the next. */
export function numberLaps({ time, lap }: Recording, changes: readonly number[]): void {
  if (changes.length === 0) return;
  let passed = 0;
  for (const seconds of time) {
    while (changes[passed] <= seconds) passed++;
    lap.push(passed + 1);
  }
}

function metresApart(a: Recording, i: number, b: Recording, j: number): number {
  if (a.coordinates === "degrees") return metresBetween(a.y[i], a.x[i], b.y[j], b.x[j]);
  return Math.hypot(b.x[j] - a.x[i], b.y[j] - a.y[i]);
}

/** Whether the step from `part` to `next` is like the one before it, as when a logger marks a lap at speed. */
function keepsPace(part: Recording, next: Recording, jump: number): boolean {
  const last = part.length - 1;
  const pause = next.time[0] - part.time[last];
  if (!(pause >= 0 && pause <= 2 * (part.time[last] - part.time[last - 1]))) return false;
  return jump <= JOIN_METRES + 2 * metresApart(part, last - 1, part, last);
}

type Continues = (part: Recording, next: Recording, jump: number) => boolean;

const asDriven: Continues = (part, next, jump) => jump <= JOIN_METRES || keepsPace(part, next, jump);

/** For a format that holds maps too, whose lines have no times. */
export const asDrivenOrDrawn: Continues = (part, next, jump) =>
  Number.isNaN(next.time[0]) ? carriesOn(part, next) : asDriven(part, next, jump);

/** The segments of one track, joined where they carry on. Where road is missing between two, a new part begins. */
function joinSegments(segments: readonly Recording[], name: string | undefined, continues: Continues): Recording[] {
  const parts: Recording[] = [];
  for (const segment of segments) {
    if (segment.length === 0) continue;
    const part = parts.at(-1);
    if (part) {
      const jump = metresApart(part, part.length - 1, segment, 0);
      if (continues(part, segment, jump)) {
        const { x, y, z, time, accuracy } = segment;
        for (let i = 0; i < x.length; i++) {
          part.add(x[i], y[i], z[i], time[i], accuracy[i]);
          for (const column of MOTION_COLUMNS) part.set(column, segment[column][i]);
        }
        continue;
      }
      segment.warnings.push(warning("track-split", { jump }));
    }
    parts.push(segment);
  }
  parts.forEach((part, i) => {
    part.name = name && parts.length > 1 ? `${name} (part ${i + 1})` : name;
  });
  return parts;
}

/** Gathers a file's tracks segment by segment, within the limits. */
export class TrackList {
  readonly tracks: Recording[] = [];
  /** The segment that is being read. */
  segment?: Recording;
  #earlierSegments: Recording[] = [];
  #segmentCount = 0;
  #pointCount = 0;

  constructor(
    private readonly checkCount: (segments: number) => void = checkTrackCount,
    private readonly continues = asDriven,
  ) {}

  beginSegment(coordinates: Coordinates = "degrees"): Recording {
    this.#endSegment();
    this.checkCount(++this.#segmentCount);
    this.segment = new Recording(coordinates);
    return this.segment;
  }

  /** Returns the track's parts, each of which takes on what is `known` of the whole. */
  endTrack(name: string | undefined, known?: Pick<Recording, "id" | "properties" | "speedScale">): Recording[] {
    this.#endSegment();
    const parts = joinSegments(this.#earlierSegments.splice(0), name, this.continues);
    for (const part of parts) this.tracks.push(Object.assign(part, known));
    return parts;
  }

  #endSegment(): void {
    if (!this.segment) return;
    this.#pointCount += this.segment.length;
    checkFilePoints(this.#pointCount);
    this.#earlierSegments.push(this.segment);
    this.segment = undefined;
  }
}
