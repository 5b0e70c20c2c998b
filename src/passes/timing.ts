// Each pass's time, and its figures over given stretches of the merged road.

import { sampleAt, samplesOf } from "../road/road.js";
import { clamp, overlap, type Stretch } from "../road/stretch.js";
import { type Course, hasGapIn, ownStretch } from "./course.js";
import type { Merged } from "./merge.js";
import { type Pace, type Speeds, speedAt, speedsOver, timeAt } from "./pace.js";
import { isLapped, type Pass } from "./pass.js";

export interface CornerFigures extends Speeds {
  seconds: number;
  /** The most, from the pass's speed and the curvature of its own line. */
  lateralG: number;
}

export interface PassFigures {
  name: string;
  /** False for an out lap, an in lap, or a pass of only a part of the road. */
  complete: boolean;
  /** It ran against the road, and so entered each corner at its end. */
  reversed: boolean;
  seconds: number;
  /** One for each corner, null where the pass has no data. */
  corners: (CornerFigures | null)[];
  /** The seconds before each corner and after the last, null where unknown. */
  straights: (number | null)[];
}

const GRAVITY = 9.80665;
/** A complete pass of an open road misses this many metres at either end at most, or this share of the road. */
const MOST_MISSED = { metres: 50, share: 0.05 };
/** A lap that begins or ends with its recording is complete if that is within this many metres of the line. */
const AT_THE_LINE = 25;
/** It must also be moving there, in m/s, and not have missed the line and gone round again. */
const FLYING_SPEED = 3;
const MOST_LAPS = 1.2;
/** In seconds: how far from the timing line the first fix of a lap can be. */
const CROSSING_REACH = 3;
/** In seconds: two readings of a pass's clock at one place differ by less. */
const SAME_PLACE = 0.5;

function lateralG({ log: { road } }: Pass, pace: Pace, { start, end }: Stretch): number {
  const { curvature } = samplesOf(road);
  let most = 0;
  for (let i = sampleAt(road, start), last = sampleAt(road, end); i <= last; i++) {
    most = Math.max(most, Math.abs(curvature[i]) * speedAt(pace, i * road.step) ** 2 || 0);
  }
  return most / GRAVITY;
}

const reachOf = ({ sweeps }: Course): Stretch => ({
  start: Math.min(...sweeps.map(({ distances }) => distances[0])),
  end: Math.max(...sweeps.map(({ distances }) => distances[distances.length - 1])),
});

/** The stretches of the road that the pass itself drove, without the laps around it. */
function drivenBy({ pass: { lap }, sweeps }: Course, length: number): Stretch[] {
  return sweeps.flatMap(({ distances, along }) => {
    const own = distances.filter((_, i) => along[i] >= lap.start && along[i] <= lap.end);
    const [start, end] = [Math.max(0, own[0]), Math.min(length, own[own.length - 1])];
    return end > start ? { start, end } : [];
  });
}

function isComplete(course: Course, { road, isLap }: Merged): boolean {
  const { lap, log } = course.pass;
  const driven = drivenBy(course, road.length);
  if (driven.length === 0) return false;
  if (isLap && lap.start > 0 && lap.end < log.road.length) return true;
  const twoSteps = (2 * log.road.length) / log.along.length;
  if (isLap) {
    const metres = driven.reduce((sum, { start, end }) => sum + end - start + twoSteps, 0);
    const isFlying =
      !isLapped(log) || [lap.start, lap.end].every((end) => speedAt(log.pace as Pace, end) > FLYING_SPEED);
    return isFlying && metres >= road.length - AT_THE_LINE && metres < MOST_LAPS * road.length;
  }
  const missed = twoSteps + Math.max(MOST_MISSED.metres, MOST_MISSED.share * road.length);
  return driven.some(({ start }) => start <= missed) && driven.some(({ end }) => end >= road.length - missed);
}

/** When the pass began and ended: at its timing line, or else at the ends of `timed`, the part that all drove. */
function endsOf(course: Course, pace: Pace, timed: Stretch | undefined): number[] {
  const { lap, log } = course.pass;
  const own = timed && ownStretch(course, timed);
  return (["start", "end"] as const).map((end) => {
    const time = timeAt(pace, lap[end]);
    const crossing = isLapped(log) ? log.crossings.find((each) => Math.abs(each - time) < CROSSING_REACH) : undefined;
    return crossing ?? (own ? timeAt(pace, own[end]) : time);
  });
}

function figuresOf(
  course: Course,
  complete: boolean,
  corners: readonly Stretch[],
  timed: Stretch,
  isLap: boolean,
): PassFigures {
  const { pass } = course;
  const pace = pass.log.pace as Pace;
  // A lap that begins elsewhere than the road does is read round the clock.
  const isShifted =
    isLap &&
    complete &&
    drivenBy(course, timed.end).filter((part) => overlap(part, timed) > 2 * AT_THE_LINE).length > 1;
  const [began, ended] = endsOf(course, pace, complete && !isShifted ? timed : undefined);
  const [earliest, latest] = [Math.min(began, ended), Math.max(began, ended)];
  const way = (pass.isTurned ? -1 : 1) * Math.sign(ended - began);
  const between = (from: number, to: number): number | null => {
    const seconds = way * (to - from) + (isShifted && way * (to - from) < 0 ? latest - earliest : 0);
    // One place, met as the lap began and again as it ended, is no time apart.
    if (isLap && corners.length > 0 && Math.abs(seconds - (latest - earliest)) < SAME_PLACE) return 0;
    return seconds >= 0 ? Math.abs(seconds) : null;
  };
  const clockAt = (metres: number): number =>
    timeAt(pace, ownStretch(course, { start: metres, end: metres })?.start ?? Number.NaN);
  const [atSeam = Number.NaN] = [timed.start, timed.end].map(clockAt).filter(Number.isFinite);
  const ownEnds = isShifted ? [atSeam, atSeam] : way > 0 ? [earliest, latest] : [latest, earliest];
  const [first, last] = complete ? ownEnds : [Number.NaN, Number.NaN];
  // The clock at the ends of each corner, in the road's order. A corner at the timing line is cut there.
  const spans = corners.map((corner) => {
    const own = ownStretch(course, corner);
    const ends = own && (pass.isTurned ? [own.end, own.start] : [own.start, own.end]);
    const times = ends?.map((metres) => timeAt(pace, metres)) ?? [clockAt(corner.start), clockAt(corner.end)];
    const isCut = !isShifted && overlap(corner, timed) > 0;
    const [start, end] = times.map((time) => (isCut ? clamp(time, earliest, latest) : time));
    return { own, start, end };
  });
  return {
    name: pass.name,
    complete,
    reversed: pass.isTurned,
    seconds: latest - earliest,
    corners: spans.map(({ own, start, end }) => {
      const [speeds, seconds] = [own && !hasGapIn(pass, own) && speedsOver(pace, own), between(start, end)];
      return own && speeds && seconds !== null ? { ...speeds, seconds, lateralG: lateralG(pass, pace, own) } : null;
    }),
    straights: [...spans, undefined].map((span, i) => between(spans[i - 1]?.end ?? first, span?.start ?? last)),
  };
}

/** Every pass must have a pace. Complete passes are timed over the part of the road that they all drove. */
export function timePasses(merged: Merged, corners: readonly Stretch[]): PassFigures[] {
  const { road, courses, isLap } = merged;
  const complete = courses.map((course) => isComplete(course, merged));
  const timed = courses
    .filter((_, i) => complete[i] && !isLap)
    .map(reachOf)
    .reduce((a, b) => ({ start: Math.max(a.start, b.start), end: Math.min(a.end, b.end) }), {
      start: 0,
      end: road.length,
    });
  return courses.map((course, i) => figuresOf(course, complete[i], corners, timed, isLap));
}
