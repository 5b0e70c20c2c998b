// The passes of a merged road as plain data: where each ran, and how fast.

import type { Warning } from "../messages/warnings.js";
import type { Notes } from "../notes/document.js";
import { type Course, passLine } from "../passes/course.js";
import { isTimed } from "../passes/log.js";
import type { Merged } from "../passes/merge.js";
import type { Speeds } from "../passes/pace.js";
import { isOwnFix } from "../passes/pass.js";
import { type CornerFigures, type PassFigures, timePasses } from "../passes/timing/figures.js";
import { idealSeconds } from "../passes/timing/ideal.js";
import { turnedWarning } from "../road/create.js";
import { distanceOf, type Road, sampleAt, samplesOf } from "../road/road.js";
import type { Stretch } from "../road/stretch.js";

export interface PassTiming extends Pick<PassFigures, "complete" | "seconds" | "estimated" | "best" | "excluded"> {
  /** It was driven against the stage as that is shown. */
  isOtherWay: boolean;
  /** At each sample of the road: metres a second, and seconds since the start. NaN where the pass has no data. */
  speeds: Float32Array;
  elapsed: Float32Array;
  corners: (Stretch & { figures: CornerFigures | null })[];
}

export interface PassTrace {
  name: string;
  /** Of its lap or run. */
  number: number;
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

export interface Traced {
  passes: PassTrace[];
  /** Null where no pass is best. */
  idealSeconds: number | null;
  /** On an open road, what lies between the start and the finish, in metres along the merged road. */
  timed?: Stretch;
  warnings: Warning[];
}

/** `notes` are measured on the merged road or on one that keeps abreast of it, either way round. */
export function tracePasses(merged: Merged, { road, list }: Notes): Traced {
  const scale = merged.road.length / road.length;
  const onMerged = (metres: number): number => scale * (road.reverse ? road.length - metres : metres);
  const places = samplesOf(road).x.map((_, i) => onMerged(distanceOf(road, i)));
  const corners = list.filter(({ structured }) => structured.cornerDirection !== 0);
  if (road.reverse) corners.reverse();
  const stretches = corners.map(({ start, end }) =>
    road.reverse ? { start: onMerged(end), end: onMerged(start) } : { start: onMerged(start), end: onMerged(end) },
  );
  const courses = merged.courses.filter(({ pass }) => isTimed(pass.log));
  const timed = timePasses({ ...merged, courses }, stretches, road.reverse);
  const passes = merged.courses.map((course): PassTrace => {
    const trace = { name: course.pass.name, number: course.pass.lap.number, ...drawnLine(course, merged) };
    if (!courses.includes(course)) return trace;
    const { figures, speedAt, elapsedAt } = timed.passes[courses.indexOf(course)];
    const { complete, seconds, estimated, best, excluded } = figures;
    const timing = {
      ...{ complete, seconds, estimated, best, excluded },
      isOtherWay: figures.reversed !== road.reverse,
      speeds: Float32Array.from(places, speedAt),
      elapsed: Float32Array.from(places, elapsedAt),
      corners: corners.map(({ start, end }, i) => ({ start, end, figures: figures.corners[i] })),
    };
    return { ...trace, timing };
  });
  return {
    passes,
    idealSeconds: idealSeconds(timed.passes.map(({ figures }) => figures)),
    timed: merged.isLap || courses.length === 0 ? undefined : timed.stretch,
    warnings: [...timed.warnings, ...timed.passes.flatMap((pass) => pass.warnings)].map((each) =>
      road.reverse ? turnedWarning(each, road.length) : each,
    ),
  };
}

/** The seconds by which a pass ranks. One that cannot be best does not. */
export const rankedSeconds = ({ timing }: PassTrace): number =>
  timing && !timing.excluded ? timing.seconds : Infinity;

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
