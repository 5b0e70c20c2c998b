import type { StyleChoice } from "../pacenote/style.js";

export const DETAILS = ["fewer", "normal", "more"] as const;

/** Which line to read from a recording. */
export interface RoadOptions {
  /** Drive the line from its end to its start. */
  reverse?: boolean;
  /** Keep only this lap of a recording that repeats, counting from 1. */
  lap?: number;
}

/** How to word a call. */
export interface CallOptions {
  /** Default `1-6`. */
  style?: StyleChoice;
  /** For distance calls; the default is the style's. */
  units?: "metres" | "yards";
}

export interface AnalyzeOptions extends RoadOptions, CallOptions {
  /** How slight a bend or crest still gets a note. Default `normal`. */
  detail?: (typeof DETAILS)[number];
  /** Keep the notes from this many metres along the line. Distances still count from the line's start. */
  from?: number;
  to?: number;
}
