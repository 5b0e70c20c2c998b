// A line's curves as users get them: fitted, and on a map's road each with its own way.
import { ROAD_OPTIONS, type RoadOptions } from "../driveline/driveline.js";
import { checkOptionNames } from "../options.js";
import { type Line, roadOf } from "../road/create.js";
import { measureCurves as fitCurves } from "../road/curves/measure.js";
import type * as Fitted from "../road/curves/types.js";
import { addOwnWays, type OwnWay } from "../road/ways.js";

export interface Curve extends Fitted.Curve, OwnWay {}

export interface Alignment extends Fitted.Alignment {
  curves: Curve[];
}

/** Fits a line with the fewest straights, arcs and spirals that explain its points within their error. */
export function measureCurves(line: Line, options: RoadOptions = {}): Alignment {
  checkOptionNames(options, ROAD_OPTIONS);
  const road = roadOf(line, options);
  const track = fitCurves(road);
  addOwnWays(road, track.curves);
  return track;
}
