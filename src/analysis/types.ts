import type { Warning } from "../driveline/driveline.js";
import type { StructuredFields } from "../pacenote/fields.js";
import type { CornerMeasurements } from "../pacenote/measurements.js";

/** A place on the line, in the input's own frame. */
export interface Station {
  /** Metres along the line, in plan. */
  distance: number;
  x: number;
  y: number;
  /** 0 where the input has no height. */
  z: number;
  lat?: number;
  lon?: number;
}

/** What a corner's grade was taken from. */
export interface Grading {
  /** The tightest radius that the corner sustains, in metres. */
  tightestRadius: number;
  /** The change of heading from entry to exit. */
  angleDegrees: number;
  /** The diameter that is looked up in the style's table. */
  effectiveDiameter: number;
}

export interface Pacenote {
  start: Station;
  end: Station;
  text: string;
  structured: StructuredFields;
  /** Null for a note without a corner, as is `grading`. */
  measurements: CornerMeasurements | null;
  grading: Grading | null;
  /** The recording is too inaccurate here to trust the call. */
  uncertain: boolean;
  /** The note stands for a gap in the recording: the road from `start` to `end` is unknown. */
  noData: boolean;
}

export interface Track {
  name: string;
  /** Metres along the line, in plan. */
  length: number;
  pacenotes: Pacenote[];
  warnings: Warning[];
}

/** The JSON that `cornerfit analyze` writes. */
export interface Analysis {
  schemaVersion: 1;
  tracks: Track[];
}

/** The cleaned line at even spacing: sample `i` lies `i * step` metres along it. */
export interface Road {
  name: string;
  length: number;
  step: number;
  x: Float64Array;
  y: Float64Array;
  z?: Float64Array;
  /** Smoothed, in 1/m; positive turns left. */
  curvature: Float64Array;
  lat?: Float64Array;
  lon?: Float64Array;
  warnings: Warning[];
}
