// The road of a stage that is merged.

import type { Driveline } from "../../driveline/driveline.js";
import { CornerfitError } from "../../errors.js";
import { withGates } from "../../passes/gates.js";
import { type Merged, mergePasses } from "../../passes/merge.js";
import { isSameLine } from "../../passes/recordings.js";
import { createRoad } from "../../road/create.js";
import { modelOf, type Road, stationAt } from "../../road/road.js";
import type { StageInput } from "./stage.js";

/** Two roads keep abreast if they are this near at each of so many shares of their lengths. */
const ABREAST = { metres: 5, places: 50 };

export const linesToMerge = ({ lines, track, merge, gates }: StageInput): Driveline[] =>
  (merge === "laps" ? [lines[track]] : lines).map((line) => withGates(line, gates));

function keepAbreast(one: Road, other: Road): boolean {
  for (let i = 0; i <= ABREAST.places; i++) {
    const [a, b] = [one, other].map((road) => stationAt(road, (road.length * i) / ABREAST.places));
    if (Math.hypot(a.x - b.x, a.y - b.y) > ABREAST.metres) return false;
  }
  return true;
}

/** The road that the notes lie on, and today's merge unless its passes cannot be timed along that road. */
export function mergedRoadOf(input: StageInput): { road: Road; merged?: Merged } {
  const { savedMerge, options } = input;
  let merged: Merged | undefined;
  try {
    merged = mergePasses(linesToMerge(input), { source: options.source, accuracy: options.accuracy, ...input.gates });
    if (!savedMerge || isSameLine(modelOf(merged.road).recording, savedMerge.line))
      return { road: merged.road, merged };
  } catch (error) {
    if (!savedMerge || !(error instanceof CornerfitError)) throw error;
  }
  const { line, ...made } = savedMerge;
  const road = createRoad(line, made);
  return merged && keepAbreast(road, merged.road) ? { road, merged } : { road };
}
