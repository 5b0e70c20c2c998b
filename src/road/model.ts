// What a `Road` holds, as plain data that can pass between threads. Users never see it.

import type { Measured } from "../driveline/clean/clean-line.js";
import type { Driveline, RoadOptions } from "../driveline/driveline.js";
import type { Evidence, Quality } from "../driveline/quality.js";
import type { Hump } from "../kernel/humps.js";
import type { Profile } from "../kernel/profile.js";
import type { Warning } from "../messages/warnings.js";
import type { Fixes } from "./fixes.js";
import type { Seam } from "./seam.js";
import type { Stretch } from "./stretch.js";
import type { Cutting } from "./timing/cut.js";
import type { Tuning } from "./tuning.js";

/** A place on a road, in the input's own frame. */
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

export interface Lap extends Stretch {
  /** Its logger's own, or else counting from 1. */
  number: number;
}

/** A point's swerve is seen from chords that reach this many metres to either side. */
export const SWERVE_REACHES = [10, 18, 30];

/** A corner of a merged road on which the passes differ by more than their errors explain. Curvatures are in 1/m. */
export interface CornerSpread extends Stretch {
  /** Of the pass that took it tightest. */
  peak: number;
  /** One pass curves at least as much as the first, and another no more than the second. */
  tightest: number;
  widest: number;
}

export interface RoadModel {
  /** The whole line as it was given, and the options that made this road of it. */
  recording: Driveline;
  options: RoadOptions;
  /** The indices in `recording` of the points at which the road starts and ends. */
  rows: readonly [first: number, last: number];
  /** What cleaning left of it, and their error. */
  fixes: Fixes;
  quality: Quality;
  evidence: Evidence;
  showsCrests: boolean;
  length: number;
  laps: Lap[];
  /** The gates, and where they cut the road's own fixes, which count in the order recorded. */
  cutting: Cutting;
  measured: Measured;
  warnings: Warning[];
  tuning: Tuning;
  /** Where the recording lost the road, and where it cannot be trusted. */
  gaps: Stretch[];
  doubts: Stretch[];
  /** The candidates for crests. Their samples count from the start of the profile. */
  humps: Hump[];
  /** For each reach, how each fix turns, which corners are checked against. An exact line needs no check. */
  swerves?: Float64Array[];
  /** The road's samples. A closed lap has `margin` more before its start, and some after its end. */
  profile: Profile;
  margin: number;
  seam?: Seam;
  /** Metres once round a closed lap. */
  lapLength?: number;
  spreads?: CornerSpread[];
}
