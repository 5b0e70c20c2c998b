import type { Driveline } from "../driveline/driveline.js";
import { callSpan, linkNotes, turnsBetween } from "./call.js";
import type { AnalyzeOptions } from "./options.js";
import { profileRoad } from "./road.js";
import type { Road, Track } from "./types.js";

/** Finds, measures and calls every corner of a road that `profileRoad` made. */
export function analyzeRoad(road: Road, options: AnalyzeOptions = {}): Track {
  const gentle = (distance: number): boolean => Math.abs(road.curvature[Math.round(distance / road.step)]) < 1 / 300;
  const pacenotes = turnsBetween(road, 0, road.length).flatMap(({ start, end, angleDegrees }) => {
    while (start < end && gentle(start)) start += road.step;
    while (start < end && gentle(end)) end -= road.step;
    return angleDegrees >= 9 && end - start > 5 ? [callSpan(road, start, end, options)] : [];
  });
  linkNotes(pacenotes, options);
  return { name: road.name, length: road.length, pacenotes, warnings: road.warnings };
}

/** Finds, measures and calls every corner of a line. */
export function analyzeDriveline(line: Driveline, options: AnalyzeOptions = {}): Track {
  return analyzeRoad(profileRoad(line, options), options);
}
