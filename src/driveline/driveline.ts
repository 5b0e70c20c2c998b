import { CornerfitError, counted } from "../errors.js";
import type { Warning } from "../messages/warnings.js";
import type { OptionNames } from "../options.js";
import type { Grid } from "./grid.js";

export type Place = { lat: number; lon: number } | { x: number; y: number };
/** The two ends of a line across the road, or one point of it twice. */
export type TimingLine = readonly [Place, Place];

/** A place that someone marked and named, such as a hazard on the recce. */
export type Pin = Place & { name: string };

/** A sim's own measure of its line. */
export interface Odometer {
  /** Its metres at each point. They count height, and need not begin at 0. */
  distances: ArrayLike<number>;
  /** Where it times the stage, in those metres. */
  controls?: readonly { kind: (typeof CONTROL_KINDS)[number]; distance: number; flag: number }[];
}

export const CONTROL_KINDS = ["start", "finish", "split", "end"] as const;

/** A driven or planned line as equally long columns, in driving order. Metres: X east, Y north, Z up. */
export interface Driveline {
  name?: string;
  /** As its source knows it, such as `way/6165877`, and what else the source says of it. */
  id?: string;
  properties?: Readonly<Record<string, unknown>>;
  /** For a road that was joined from a map's ways: each in driving order, with the index of its first point. One-way is this way. */
  ways?: readonly { id: string; first: number; properties?: Driveline["properties"]; isOneWay?: boolean }[];
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** NaN where a point has no height. */
  z?: ArrayLike<number>;
  /** Seconds from any origin; NaN where a point has no time. */
  time?: ArrayLike<number>;
  /** The horizontal error in metres that the logger reported; NaN where it gave none. */
  accuracy?: ArrayLike<number>;
  /** The logger's own speed in m/s, course in degrees clockwise from true north, and lap number; NaN where it gave none. */
  speed?: ArrayLike<number>;
  course?: ArrayLike<number>;
  lap?: ArrayLike<number>;
  /** The timing lines that the file gives. Without a finish line, laps begin and end at the start line. */
  startLine?: TimingLine;
  finishLine?: TimingLine;
  /** The file's waypoints. Those near the road become words of its notes, or its start and finish. */
  pins?: readonly Pin[];
  odometer?: Odometer;
  /** The BeamNG spline that the points were sampled from. */
  spline?: Spline;
  /** The grid and unit that the file gave x and y in. They are in metres here all the same. */
  grid?: Grid;
  /** WGS 84 degrees of each point, for GPS input. */
  lat?: ArrayLike<number>;
  lon?: ArrayLike<number>;
  /** What the reader had to repair or assume; analysis passes these on. */
  warnings?: readonly Warning[];
}

/** The control points of a BeamNG driveline. */
export interface Spline {
  nodes: readonly (readonly [number, number, number])[];
  isLoop: boolean;
  /** The file that it was read from. */
  text?: string;
}

export const MEASURED_COLUMNS = ["z", "time", "accuracy", "speed", "course", "lap"] as const;
export type MeasuredColumn = (typeof MEASURED_COLUMNS)[number];
export const POINT_COLUMNS = ["x", "y", ...MEASURED_COLUMNS, "lat", "lon"] as const;
export const SOURCES = ["recorded", "drawn"] as const;

/** Which line to make of a recording. */
export interface RoadOptions {
  /** Keep only this lap or run of a recording, by its logger's own number or else counting from 1. */
  lap?: number;
  /** Drive the line, or that lap, from its end to its start. */
  reverse?: boolean;
  /** `recorded` by a logger, or `drawn` on a map. By default it is judged from the points. */
  source?: (typeof SOURCES)[number];
  /** The standard deviation of the points' sideways error, in metres. By default it is judged from the points. */
  accuracy?: number;
}

export const ROAD_OPTIONS: OptionNames<RoadOptions> = { lap: true, reverse: true, source: true, accuracy: true };

export const MOST_POINTS = 10_000_000;
export const LONGEST_METRES = 10_000_000;

export function checkPointCount(count: number): void {
  if (count <= MOST_POINTS) return;
  throw new CornerfitError("limit-exceeded", `A track may hold ${counted(MOST_POINTS, "point")} at most; split it.`);
}

export function checkLength(metres: number): void {
  if (metres <= LONGEST_METRES) return;
  const kilometres = (length: number): string => counted(Math.round(length / 1000), "km", "km");
  const rule = `A track may be ${kilometres(LONGEST_METRES)} long at most`;
  throw new CornerfitError("limit-exceeded", `${rule}, got ${kilometres(metres)}; are its units metres?`);
}
