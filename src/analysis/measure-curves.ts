// A line's curves as users get them: fitted, and on a map's road each with its own way.
import { ROAD_OPTIONS, type RoadOptions } from "../driveline/driveline.js";
import { checkOptionNames } from "../options.js";
import { type Line, roadOf } from "../road/create.js";
import { measureCurves as fitCurves } from "../road/curves/measure.js";
import type * as Fitted from "../road/curves/types.js";
import { modelOf } from "../road/road.js";
import { addOwnWays, type OwnWay } from "../road/ways.js";

export interface Curve extends Fitted.Curve, OwnWay {}

export interface Alignment extends Fitted.Alignment {
  curves: Curve[];
}

/** A curve that cornerfit wrote has no error but its rounding. Allowing a map's would make a straight of a slight one. */
const AS_WRITTEN = { source: "recorded", accuracy: 0.01 } as const;

/** Fits a line with the fewest straights, arcs and spirals that explain its points within their error. */
export function measureCurves(line: Line, options: RoadOptions = {}): Alignment {
  checkOptionNames(options, ROAD_OPTIONS);
  const given = roadOf(line, options);
  const { recording, options: own } = modelOf(given);
  const isOwnCurve = recording.properties?.degreeOfCurve !== undefined && own.accuracy === undefined;
  const road = isOwnCurve ? roadOf(given, { ...AS_WRITTEN, source: own.source ?? AS_WRITTEN.source }) : given;
  const track = fitCurves(road);
  addOwnWays(road, track.curves);
  return track;
}
