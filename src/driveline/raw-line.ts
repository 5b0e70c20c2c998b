import type { Driveline } from "./driveline.js";

/** `lengths` are in a system that the file does not name: true metres, or Web Mercator's. */
export type Coordinates = "degrees" | "metres" | "web-mercator" | "lengths";

export type Values = readonly number[] | Float64Array;

/** A track's columns as its file gives them, with NaN for a missing value. In degrees, x is the longitude. */
export interface RawLine
  extends Pick<
    Driveline,
    | "name"
    | "id"
    | "properties"
    | "ways"
    | "startLine"
    | "finishLine"
    | "pins"
    | "odometer"
    | "spline"
    | "grid"
    | "warnings"
  > {
  /** Undefined where the file says no more than x and y. */
  coordinates?: Coordinates;
  x: Values;
  y: Values;
  z?: Values;
  time?: Values;
  accuracy?: Values;
  speed?: Values;
  course?: Values;
  lap?: Values;
  /** Brings `speed` to m/s. Undefined where the file gives no unit. */
  speedScale?: number;
  /** Undefined where neither the file nor the user has said which way is up. */
  axes?: string;
  /** A way of a map, which two points are enough for. */
  isMapped?: boolean;
  weights?: Values;
}
