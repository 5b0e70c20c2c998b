import type { Hump } from "../kernel/humps.js";
import { modelOf, type Road } from "./road.js";
import { countWhile, touching, widened } from "./stretch.js";
import { DETAIL_FACTORS, type Detail } from "./tuning.js";

/** A jump's top is so sharp that a car leaves the ground at 100 km/h, and its approach allows that speed. Radii in m. */
const JUMP = { verticalRadius: 80, approachRadius: 150 };

export interface Crest {
  distance: number;
  isJump: boolean;
}

function isJump({ verticalCurvature, approachCurvature }: Hump): boolean {
  return verticalCurvature * JUMP.verticalRadius > 1 && approachCurvature * JUMP.approachRadius < 1;
}

/** The humps of a stretch that deserve a call, in driving order. */
export function findCrests(road: Road, detail: Detail, start = 0, end = road.length): Crest[] {
  const { humps, margin, tuning } = modelOf(road);
  const least = tuning.crestProminence * Math.sqrt(DETAIL_FACTORS[detail]);
  const placeOf = ({ sample }: Hump): number => (sample - margin) * road.step;
  const crests: Crest[] = [];
  for (let i = countWhile(humps, (hump) => placeOf(hump) < start); i < humps.length && placeOf(humps[i]) <= end; i++) {
    const distance = placeOf(humps[i]);
    if (humps[i].prominence < least && !isJump(humps[i])) continue;
    // The straight line across a gap makes a brow at one end.
    if (touching(road.gaps, widened({ start: distance, end: distance }, tuning.crestReach)).length > 0) continue;
    crests.push({ distance, isJump: isJump(humps[i]) });
  }
  return crests;
}
