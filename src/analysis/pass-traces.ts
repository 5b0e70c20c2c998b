// The passes of a merged road as plain data: where each ran, and how fast.

import type { Notes } from "../notes/document.js";
import { type Course, ownStretch, passLine } from "../passes/course.js";
import type { Merged } from "../passes/merge.js";
import { type Speeds, speedAt } from "../passes/pace.js";
import { isOwnFix } from "../passes/pass.js";
import { type CornerFigures, type PassFigures, timePasses } from "../passes/timing.js";
import { distanceOf, type Road, sampleAt, samplesOf } from "../road/road.js";
import { type Stretch, touching } from "../road/stretch.js";

export interface PassTiming extends Pick<PassFigures, "complete" | "seconds"> {
  /** It was driven against the stage as that is shown. */
  isOtherWay: boolean;
  /** Metres a second at each sample of the road, and NaN where the pass has no data. */
  speeds: Float32Array;
  corners: (Stretch & { figures: CornerFigures | null })[];
}

export interface PassTrace {
  name: string;
  /** Its own fixes, in the road's frame. NaN stands for a gap. */
  x: Float64Array;
  y: Float64Array;
  /** Missing for a line without times. */
  timing?: PassTiming;
}

function drawnLine(course: Course, { road, frame }: Merged): Pick<PassTrace, "x" | "y"> {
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

/** `notes` are measured on the merged road or on one that keeps abreast of it, either way round. */
export function tracePasses(merged: Merged, { road, list }: Notes): PassTrace[] {
  const scale = merged.road.length / road.length;
  const onMerged = (metres: number): number => scale * (road.reverse ? road.length - metres : metres);
  const places = samplesOf(road).x.map((_, i) => onMerged(distanceOf(road, i)));
  const corners = list.filter(({ structured }) => structured.cornerDirection !== 0);
  if (road.reverse) corners.reverse();
  const stretches = corners.map(({ start, end }) =>
    road.reverse ? { start: onMerged(end), end: onMerged(start) } : { start: onMerged(start), end: onMerged(end) },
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

/** The seconds by which a pass ranks. One of a part of the road, or of the other way, does not. */
export const rankedSeconds = ({ timing }: PassTrace): number =>
  timing?.complete && !timing.isOtherWay ? timing.seconds : Infinity;

/** A measured corner has all its figures, and any other stretch its speeds. Undefined where the pass has no data. */
export function figuresOver(
  { corners, speeds, isOtherWay }: PassTiming,
  road: Road,
  { start, end }: Stretch,
): (Speeds & Partial<CornerFigures>) | undefined {
  const measured = corners.find((corner) => corner.start === start && corner.end === end);
  if (measured) return measured.figures ?? undefined;
  const along = speeds.subarray(sampleAt(road, start), sampleAt(road, end) + 1);
  const own = isOtherWay ? along.toReversed() : along;
  const minimumSpeed = own.reduce((least, speed) => Math.min(least, speed));
  return Number.isNaN(minimumSpeed) ? undefined : { entrySpeed: own[0], minimumSpeed, exitSpeed: own[own.length - 1] };
}
