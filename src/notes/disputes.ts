// Where the passes of a merged road disagree on a corner by more than their errors explain, the slower is called.

import { type Warning, warning } from "../messages/warnings.js";
import type { Corners } from "../road/corners.js";
import { modelOf, type Road } from "../road/road.js";
import { overlap, type Stretch, touching } from "../road/stretch.js";
import type { Corner } from "./fields.js";
import { GRADES_OFF, gradeRank } from "./ranks.js";
import type { Style } from "./style-schema.js";

/** Changes the corners in dispute to how they are to be called, and returns a warning that lists them. */
export function settleDisputes(road: Road, corners: Corners, style: Style, callOf: (i: number) => Corner): Warning[] {
  const { spreads } = modelOf(road);
  if (!spreads) return [];
  const { peak, isDoubtful } = corners.bends;
  const places: Stretch[] = [];
  for (let i = 0; i < corners.count; i++) {
    const corner = { start: corners.start[i], end: corners.end[i] };
    const own = peak[i];
    const rankAt = (tried: number): number => {
      peak[i] = tried;
      return gradeRank(callOf(i), style) ?? Number.NaN;
    };
    const peaks = touching(spreads, corner)
      .filter((spread) => overlap(spread, corner) > Math.min(spread.end - spread.start, corner.end - corner.start) / 2)
      .filter(({ tightest, widest }) => rankAt(widest) - rankAt(tightest) >= GRADES_OFF)
      .map((spread) => spread.peak);
    peak[i] = Math.max(own, ...peaks);
    if (peaks.length === 0) continue;
    isDoubtful[i] = true;
    places.push(corner);
  }
  return places.length > 0 ? [warning("passes-disagree", {}, places)] : [];
}
