// A stage's road where that is merged, and its passes as plain data.

import { isSameLine } from "../../beamng/saved/packed-line.js";
import type { Driveline } from "../../driveline/driveline.js";
import { CornerfitError, shown } from "../../errors.js";
import type { Notes } from "../../notes/document.js";
import { type Course, ownStretch, passLine } from "../../passes/course.js";
import { type Merged, mergePasses } from "../../passes/merge.js";
import { speedAt } from "../../passes/pace.js";
import { isOwnFix } from "../../passes/pass.js";
import { timePasses } from "../../passes/timing.js";
import { distanceOf, samplesOf } from "../../road/road.js";
import { touching } from "../../road/stretch.js";
import type { ViewedPass } from "../model/passes.js";
import type { StageInput } from "../model/stage.js";

export const linesToMerge = ({ lines, track, merge }: StageInput): Driveline[] =>
  merge === "laps" ? [lines[track]] : lines;

export function mergedOf(input: StageInput): Merged {
  const lines = linesToMerge(input);
  // One recording that counted twice would make the road seem surer than it is.
  for (const [i, line] of lines.entries()) {
    const same = lines.slice(0, i).find((other) => isSameLine(other, line));
    if (!same) continue;
    throw new CornerfitError("invalid-argument", `${shown(line.name)} is the same recording as ${shown(same.name)}.`);
  }
  const { source, accuracy } = input.options;
  return mergePasses(lines, { source, accuracy });
}

function drawnLine(course: Course, { road, frame }: Merged): Pick<ViewedPass, "x" | "y"> {
  const { pass } = course;
  const line = passLine(course, road, frame);
  const gaps = pass.gaps.filter((_, i) => isOwnFix(pass, i));
  const broken = (column: ArrayLike<number>): Float64Array =>
    Float64Array.from(Array.from(column).flatMap((value, i) => (gaps[i] ? [value, Number.NaN] : value)));
  return { x: broken(line.x), y: broken(line.y) };
}

/** So many metres along the merged road. A pass that came by twice is read once, as it is for a corner's figures. */
function speedOf(course: Course, metres: number): number {
  const { road, pace } = course.pass.log;
  const own = ownStretch(course, { start: metres, end: metres });
  return pace && own && touching(road.gaps, own).length === 0 ? speedAt(pace, own.start) : Number.NaN;
}

/** `notes` are measured on the merged road, or on that road turned round. */
export function viewedPasses(merged: Merged, { road, list }: Notes): ViewedPass[] {
  const onMerged = (metres: number): number => (road.reverse ? merged.road.length - metres : metres);
  const places = samplesOf(road).x.map((_, i) => onMerged(distanceOf(road, i)));
  const corners = list.filter(({ structured }) => structured.cornerDirection !== 0);
  if (road.reverse) corners.reverse();
  const stretches = corners.map(({ start, end }) =>
    road.reverse ? { start: onMerged(end), end: onMerged(start) } : { start, end },
  );
  const timed = merged.courses.filter(({ pass }) => pass.log.pace);
  const allFigures = timePasses({ ...merged, courses: timed }, stretches);
  return merged.courses.map((course) => {
    const figures = allFigures[timed.indexOf(course)];
    const timing = figures && {
      complete: figures.complete,
      seconds: figures.seconds,
      isOtherWay: figures.reversed !== road.reverse,
      speeds: Float32Array.from(places, (metres) => speedOf(course, metres)),
      corners: corners.map(({ start, end }, i) => ({ start, end, figures: figures.corners[i] })),
    };
    return { name: course.pass.name, ...drawnLine(course, merged), timing };
  });
}
