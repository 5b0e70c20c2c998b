import type { Grid } from "../../driveline/grid.js";
import type { CURVE_CLASSES } from "../../geometry/curves.js";
import type { Element } from "../../kernel/elements.js";
import type { Warning } from "../../messages/warnings.js";
import type { Station } from "../model.js";
import type { Stretch } from "../stretch.js";

/** An element of a road, in metres. Its start and length are the alignment's own, and its distances are the line's. */
export interface AlignmentElement extends Element {
  start: Station;
  endDistance: number;
}

/** A run of elements that turn one way. Lengths are in metres. */
export interface Curve {
  start: Station;
  /** Its distance is less than the start's where the curve crosses the seam of a closed lap. */
  end: Station;
  /** The place on the road halfway along the curve, not the centre of its circle. */
  center: Station;
  direction: "left" | "right";
  /** The smallest radius within the curve, and its 95% interval. */
  radius: number;
  radiusLow: number;
  radiusHigh: number;
  angleDegrees: number;
  length: number;
  /** The lengths of the spirals that lead in and out; 0 where there is none. */
  entrySpiral: number;
  exitSpiral: number;
  /** Of the points' sideways distances from the fit. */
  rmse: number;
  /** Degrees turned in 100 feet at `radius`, and the US Highway Performance Monitoring System's class for that. */
  degreeOfCurve: number;
  class: (typeof CURVE_CLASSES)[number];
  /** The ways that it lies on in driving order, or else the line's own id, if it has one. */
  ids: string[];
}

/** A line as straights, arcs and spirals. */
export interface Alignment {
  name: string;
  id?: string;
  properties?: Readonly<Record<string, unknown>>;
  /** The grid and unit of the line's file. The figures here are in metres all the same. */
  grid?: Grid;
  /** Metres along the line, in plan. */
  length: number;
  /** Degrees turned in curves, per kilometre outside gaps. */
  curviness: number;
  /** The points' sideways error in metres that the fit allowed for, as given or judged. */
  accuracy: number;
  curves: Curve[];
  /** Each ends where the next starts, in the same heading, except at a gap. */
  elements: AlignmentElement[];
  /** Where the line ends. */
  end: Station;
  /** Where the recording lost the road. */
  gaps: Stretch[];
  warnings: Warning[];
}
