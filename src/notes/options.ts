import { ROAD_OPTIONS, type RoadOptions } from "../driveline/driveline.js";
import { invalidOption } from "../errors.js";
import type { OptionNames } from "../options.js";
import { checkRoadOptions } from "../road/create.js";
import type { EndOptions } from "../road/landmarks.js";
import { DETAILS, type Detail } from "../road/tuning.js";
import { inUnits, loadStyle, type StyleChoice } from "./style.js";
import type { Style } from "./style-schema.js";

export const UNITS = ["metres", "meters", "yards"] as const;

/** How to word a call. */
export interface CallOptions {
  /** Default `1-6`. */
  style?: StyleChoice;
  /** For distance calls; the default is the style's. */
  units?: (typeof UNITS)[number];
}

export interface AnalyzeOptions extends RoadOptions, CallOptions, EndOptions {
  /** How slight a bend or crest still gets a note. Default `normal`. */
  detail?: Detail;
  /** Keep the notes from this many metres along the line. Distances still count from the line's start. */
  from?: number;
  to?: number;
}

export const CALL_OPTIONS: OptionNames<CallOptions> = { style: true, units: true };
export const ANALYZE_OPTIONS: OptionNames<AnalyzeOptions> = {
  ...ROAD_OPTIONS,
  ...CALL_OPTIONS,
  detail: true,
  from: true,
  to: true,
  start: true,
  finish: true,
};

function checkEnd(name: keyof EndOptions, end: unknown): void {
  if (end === undefined || (typeof end === "number" && end >= 0)) return;
  const { lat, lon, x, y } = (end ?? {}) as Record<string, unknown>;
  if ((lat === undefined ? [x, y] : [lat, lon]).every(Number.isFinite)) return;
  throw invalidOption(name, "0 metres or more, or a place with lat and lon or with x and y", end);
}

export function checkOptions(options: AnalyzeOptions): void {
  checkRoadOptions(options);
  checkEnd("start", options.start);
  checkEnd("finish", options.finish);
  const { detail = "normal", from = 0, to = Infinity, units = "metres" } = options;
  if (!DETAILS.includes(detail)) throw invalidOption("detail", "fewer, normal or more", detail);
  if (!UNITS.includes(units)) throw invalidOption("units", "metres or yards", units);
  if (typeof from !== "number" || !(from >= 0)) throw invalidOption("from", "0 metres or more", from);
  if (options.to !== undefined && !(typeof to === "number" && to > from))
    throw invalidOption("to", "more metres than from", to);
}

/** The style to word calls in, with the units asked for. */
export function styleOf({ style, units }: CallOptions): Style {
  return units === undefined ? loadStyle(style) : inUnits(loadStyle(style), units === "yards" ? units : "metres");
}
