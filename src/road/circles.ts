// A corner's one or two circles, by the three-point rules. Those judge a fit against its own radius, so a large circle
// can pass while it misses the road by metres. Here such a corner is split elsewhere.

import { ArcColumn, CornerColumn } from "../../assembly/layout.js";
import type { CornerMeasurements, MeasuredParts } from "../geometry/measurements.js";
import { RADIANS, Status } from "../geometry/points.js";
import { type Bends, bendsAt, indicesOf } from "../kernel/bends.js";
import { type MeasureSettings, measureParts } from "../kernel/measure.js";
import type { Profile } from "../kernel/profile.js";

/** A circle lies on the road if its root mean square miss is under this many metres. */
export const MOST_MISS = 1.5;
/** Circles are a corner's if their angles add up to its own within this many degrees and this share. */
const SAME_ANGLE = { degrees: 20, share: 0.25 };
/** Percentages of a corner's length; 0 is one circle. */
const OTHER_SPLITS = [0, 33, 67, 50, 20, 80];

export const missOf = ({ corner1, corner2 }: CornerMeasurements): number => Math.max(corner1.rmse, corner2?.rmse ?? 0);

/** Whether circles may be shown as those of a corner that turns by `angleDegrees`. */
export function describesCorner(circles: CornerMeasurements, angleDegrees: number): boolean {
  const { corner1, corner2 } = circles;
  const angleMiss = Math.abs(corner1.angleDegrees + (corner2?.angleDegrees ?? 0) - angleDegrees);
  return missOf(circles) <= MOST_MISS && angleMiss <= SAME_ANGLE.degrees + SAME_ANGLE.share * angleDegrees;
}

/** 0 where the part's points give no circle, else 1 or 2. */
export function circleCount({ table, count }: MeasuredParts, part: number): number {
  if (!(table[CornerColumn.Status * count + part] < Status.degenerate)) return 0;
  return table[CornerColumn.SplitIndex * count + part] < 0 ? 1 : 2;
}

/** A figure of a part's first or second circle, which it must have. */
export function circleFigure({ table, count }: MeasuredParts, part: number, circle: number, column: ArcColumn): number {
  return table[((circle === 1 ? CornerColumn.FirstArc : CornerColumn.SecondArc) + column) * count + part];
}

/** The sum of a figure over both circles. */
export const bothCircles = (circles: MeasuredParts, part: number, column: ArcColumn): number =>
  circleFigure(circles, part, 1, column) + circleFigure(circles, part, 2, column);

function measureCircles(profile: Profile, { first, last }: Bends, how: MeasureSettings): MeasuredParts {
  const table = measureParts(profile, first, last, how);
  const { x, y, z } = profile;
  return { table, count: first.length, pointAt: (i: number) => ({ x: x[i], y: y[i], z: z ? z[i] : 0 }) };
}

/** 0 for circles that will do. Worst are two of which one turns against the corner, or that leave half of it out. */
function faultOf(circles: MeasuredParts, part: number, angle: number): number {
  const count = circleCount(circles, part);
  if (count === 0) return Infinity;
  let miss = circleFigure(circles, part, 1, ArcColumn.Rmse);
  if (count === 2) {
    const turnsAlong = bothCircles(circles, part, ArcColumn.Direction) === (angle > 0 ? -2 : 2);
    if (!turnsAlong || 2 * bothCircles(circles, part, ArcColumn.AngleDegrees) < Math.abs(angle) / RADIANS)
      return Number.MAX_VALUE;
    miss = Math.max(miss, circleFigure(circles, part, 2, ArcColumn.Rmse));
  }
  return miss <= MOST_MISS ? 0 : miss;
}

/** The kernel's table, with a part for each bend. */
export function circlesOf(profile: Profile, bends: Bends, how: MeasureSettings): MeasuredParts {
  const circles = measureCircles(profile, bends, how);
  if (!how.auto) return circles;
  const { angle } = bends;
  let faulty = indicesOf(bends, (i) => faultOf(circles, i, angle[i]) > 0);
  for (const split of OTHER_SPLITS) {
    if (faulty.length === 0) break;
    const others = measureCircles(profile, bendsAt(bends, faulty), { ...how, auto: false, variations: [split] });
    faulty = faulty.filter((i, k) => {
      if (faultOf(others, k, angle[i]) < faultOf(circles, i, angle[i])) {
        for (let c = 0; c < CornerColumn.Count; c++)
          circles.table[c * circles.count + i] = others.table[c * others.count + k];
      }
      return faultOf(circles, i, angle[i]) > 0;
    });
  }
  return circles;
}
