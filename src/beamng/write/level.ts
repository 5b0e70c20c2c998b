// Signs that a line will not lie on a road of the game's.

import { type Warning, warning } from "../../messages/warnings.js";
import { modelOf, type Road, stationAt } from "../../road/road.js";

/** No level reaches this many metres from its origin, and every map grid does. */
const FURTHEST_METRES = 50_000;

export function levelWarnings(road: Road): Warning[] {
  const { lat, z } = modelOf(road).recording;
  const { x, y } = stationAt(road, 0);
  const isElsewhere = lat !== undefined || Math.hypot(x, y) > FURTHEST_METRES;
  const hasHeights = z !== undefined && Array.prototype.some.call(z, Boolean);
  return [...(isElsewhere ? [warning("not-in-level", {})] : []), ...(hasHeights ? [] : [warning("no-heights", {})])];
}
