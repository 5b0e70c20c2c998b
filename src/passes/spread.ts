// How far the passes differ on each corner of the merged road.

import { directionOf, findCorners } from "../road/corners.js";
import type { CornerSpread } from "../road/model.js";
import { modelOf, type Road, sampleAt, samplesOf } from "../road/road.js";
import { type Stretch, touching } from "../road/stretch.js";
import { type Course, hasGapIn, ownStretch } from "./course.js";

/** A pass's curvature may be off by this many 1/m for each metre of its scatter, and by this share for each of its step. */
const DOUBT = { perScatter: 0.01, perStep: 0.01 };

/** The largest curvature towards `side`, which is 1 for left, in 1/m. */
function peakOver(road: Road, { start, end }: Stretch, side: number): number {
  const { curvature } = samplesOf(road);
  let peak = 0;
  for (let i = sampleAt(road, start), last = sampleAt(road, end); i <= last; i++)
    peak = Math.max(peak, side * curvature[i]);
  return peak;
}

export function spreadsOf(road: Road, courses: readonly Course[]): CornerSpread[] {
  const { corners } = findCorners(road, "more");
  return corners.start.flatMap((start, i) => {
    const [end, direction] = [corners.end[i], directionOf(corners, i)];
    const corner = { start, end };
    const peaks = courses.flatMap((course) => {
      const { pass } = course;
      const own = ownStretch(course, corner);
      const { doubts, quality } = modelOf(pass.log.road);
      if (!own || hasGapIn(pass, own) || touching(doubts, own).length > 0 || touching(course.breaks, corner).length > 0)
        return [];
      const peak = peakOver(pass.log.road, own, pass.isTurned ? direction : -direction);
      const doubt = DOUBT.perScatter * pass.log.noise;
      return { peak, least: peak - doubt, most: peak * (1 + DOUBT.perStep * quality.spacing) + doubt };
    });
    if (peaks.length < 2) return [];
    const slowest = peaks.reduce((a, b) => (b.least > a.least ? b : a));
    const widest = peaks.reduce((least, { most }) => Math.min(least, most), Infinity);
    return slowest.least > widest ? { start, end, peak: slowest.peak, tightest: slowest.least, widest } : [];
  });
}
