// A road's corners, found and measured. What they are called is decided later, in notes/.

import { measureSettings, type VariationOptions } from "../geometry/measure-options.js";
import type { MeasuredParts } from "../geometry/measurements.js";
import { RADIANS } from "../geometry/points.js";
import { type Bends, bendsAt, findBends, indicesOf, noBends, SURROUND_METRES, setBend } from "../kernel/bends.js";
import type { MeasureSettings } from "../kernel/measure.js";
import { type Profile, partOf } from "../kernel/profile.js";
import { type Warning, warning } from "../messages/warnings.js";
import { circlesOf } from "./circles.js";
import { withoutNoise } from "./noise.js";
import { distanceOf, modelOf, type Road, sampleAt, samplesOf } from "./road.js";
import type { Stretch } from "./stretch.js";
import { withWholeSweeps } from "./sweeps.js";
import { cornerMeasuring, cornerSettings, type Detail } from "./tuning.js";
import { verified } from "./verify.js";

/** Corner `i` is bend `i`, and part `i` of `circles`, in whose points its ends count. */
export interface Corners {
  count: number;
  bends: Bends;
  circles: MeasuredParts;
  /** Metres along the road. At the seam of a closed lap a corner ends with the lap, and its bend goes on. */
  start: number[];
  end: number[];
}

/** -1 left, 1 right. */
export const directionOf = ({ bends }: Corners, i: number): number => (bends.angle[i] > 0 ? -1 : 1);

/** A stretch that bends one way only. */
export interface Turn extends Stretch {
  direction: number;
  angleDegrees: number;
}

/** The bends of a `profile` that begins `offset` samples before the road does. */
function measured(road: Road, profile: Profile, offset: number, bends: Bends, how: MeasureSettings): Corners {
  const count = bends.first.length;
  const corners: Corners = { count, bends, circles: circlesOf(profile, bends, how), start: [], end: [] };
  for (let i = 0; i < count; i++) {
    corners.start.push(distanceOf(road, bends.first[i] - offset));
    corners.end.push(distanceOf(road, bends.last[i] - offset));
  }
  return corners;
}

/** A closed lap's profile shows the bends near its seam twice. Each is called where its middle lies. */
function withinLap(bends: Bends, road: Road, warnings: Warning[]): Bends {
  const { lapLength, margin } = modelOf(road);
  if (lapLength === undefined) return bends;
  const { first, last, angle } = bends;
  const own = indicesOf(bends, (i) => last[i] > margin && first[i] < margin + samplesOf(road).count - 1);
  const [opening, closing] = [own[0], own[own.length - 1]];
  const lap = lapLength / road.step;
  const isSplit =
    opening !== closing &&
    Math.abs(last[closing] - last[opening] - lap) + Math.abs(first[closing] - first[opening] - lap) <
      (last[opening] - first[opening]) / 4 + 2;
  if (!isSplit || angle[opening] * angle[closing] < 0) return bendsAt(bends, own);
  const isOpening = first[opening] + last[opening] >= 2 * margin;
  warnings.push(warning("closed-lap", { called: isOpening ? "first" : "last" }));
  return bendsAt(bends, isOpening ? own.slice(0, -1) : own.slice(1));
}

export function findCorners(road: Road, detail: Detail): { corners: Corners; warnings: Warning[] } {
  const { profile, margin, quality, tuning } = modelOf(road);
  const warnings: Warning[] = [];
  const found = findBends(profile, cornerSettings(quality, detail, tuning));
  const likely = withWholeSweeps(withoutNoise(found, profile, quality, tuning), profile, quality);
  const bends = withinLap(verified(likely, road), road, warnings);
  return { corners: measured(road, profile, margin, bends, cornerMeasuring(quality)), warnings };
}

/** The size of the change of heading along a stretch. */
export function degreesTurned(road: Road, { start, end }: Stretch): number {
  const { turning } = samplesOf(road);
  let angle = 0;
  for (let i = sampleAt(road, start), last = sampleAt(road, end); i <= last; i++) angle += turning[i];
  return Math.abs(angle) / RADIANS;
}

/** A stretch, cut wherever its curvature changes sign. */
export function turnsIn(road: Road, { start, end }: Stretch): Turn[] {
  const { curvature, turning } = samplesOf(road);
  const turns: Turn[] = [];
  for (let i = sampleAt(road, start), last = sampleAt(road, end); i <= last; i++) {
    const direction = curvature[i] > 0 ? -1 : 1;
    const at = distanceOf(road, i);
    if (turns.at(-1)?.direction !== direction) turns.push({ start: at, end: at, direction, angleDegrees: 0 });
    const turn = turns[turns.length - 1];
    turn.end = at;
    turn.angleDegrees -= (direction * turning[i]) / RADIANS;
  }
  for (const turn of turns) turn.angleDegrees = Math.max(0, turn.angleDegrees);
  return turns;
}

/** The largest turn of a stretch that someone else chose, measured as a corner; no corner on a straight. */
export function cornerIn(road: Road, stretch: Stretch, variation: VariationOptions): Corners {
  const [turn] = turnsIn(road, stretch)
    .filter(({ start, end, angleDegrees }) => angleDegrees >= 1 && end - start > 1.5 * road.step)
    .sort((a, b) => b.angleDegrees - a.angleDegrees);
  const { profile, margin, quality } = modelOf(road);
  const settings = measureSettings({ fitThreshold: cornerMeasuring(quality).fitThreshold, ...variation });
  const bends = noBends();
  if (!turn) return measured(road, partOf(profile, 0, 0), 0, bends, settings);
  const [first, last] = [margin + sampleAt(road, turn.start), margin + sampleAt(road, turn.end)];
  const reach = Math.ceil(SURROUND_METRES / road.step);
  const from = Math.max(0, first - reach);
  const part = partOf(profile, from, Math.min(profile.count - 1, last + reach));
  setBend(bends, 0, part, first - from, last - from);
  return measured(road, part, margin - from, bends, settings);
}
