// Each pass's time, and its figures over given stretches of the merged road.

import { median } from "../../geometry/median.js";
import { type Warning, warning } from "../../messages/warnings.js";
import { sampleAt, samplesOf } from "../../road/road.js";
import { clamp, overlap, type Stretch, touching } from "../../road/stretch.js";
import { type Course, drivenBy, hasGapIn, ownStretch, roadMetres } from "../course.js";
import type { TimedLog } from "../log.js";
import type { Merged } from "../merge.js";
import { type Speeds, speedAt, speedsOver } from "../pace.js";
import { type Bounds, boundsOf } from "./bounds.js";
import { brakingPlace, slowestIn } from "./braking.js";
import { timeAt } from "./clock.js";
import { standBetween } from "./standing.js";
import { type Exclusion, type Verdict, verdictsOf } from "./verdict.js";

export interface CornerFigures extends Speeds {
  seconds: number;
  /** The most, from the pass's speed and the curvature of its own line. */
  lateralG: number;
  /** Metres before the corner at which the speed starts its fall to the minimum. Null where it does not fall. */
  brakingPoint: number | null;
}

export interface PassFigures {
  name: string;
  /** Of a lap or a run, as the option `lap` takes it. Null for a line without gates. */
  number: number | null;
  /** False for an out lap, an in lap, or a pass of only a part of the road. */
  complete: boolean;
  /** It ran against the road, and so entered each corner at its end. */
  reversed: boolean;
  seconds: number;
  /** Its time is not from sound fixes on both sides of its gates. */
  estimated: boolean;
  /** True for one pass at most. */
  best: boolean;
  /** Why it cannot be best, or null. */
  excluded: Exclusion | null;
  /** One for each corner, null where the pass has no data. */
  corners: (CornerFigures | null)[];
  /** The seconds before each corner and after the last, null where unknown. */
  straights: (number | null)[];
}

export interface TimedPass {
  figures: PassFigures;
  /** Its seconds from the start to so many metres along the merged road. NaN where that is not known. */
  elapsedAt(metres: number): number;
  /** Its m/s there, or NaN. */
  speedAt(metres: number): number;
  warnings: Warning[];
}

export interface Timed {
  /** The part of the merged road between the start and the finish. */
  stretch: Stretch;
  passes: TimedPass[];
  /** Of the whole comparison. */
  warnings: Warning[];
}

const GRAVITY = 9.80665;
/** In metres. A lap that has more than this on each side of the road's seam began elsewhere. */
const AT_THE_SEAM = 50;
/** In metres. A place this near to an end of the road is at its gate. */
const SEAM_SLACK = 5;
/** In seconds: two readings of a pass's clock at one place differ by less. */
const SAME_PLACE = 0.5;
/** In metres. No car brakes from further off. */
const LONGEST_BRAKING = 600;

function lateralG({ road, pace }: TimedLog, { start, end }: Stretch): number {
  const { curvature } = samplesOf(road);
  let most = 0;
  for (let i = sampleAt(road, start), last = sampleAt(road, end); i <= last; i++) {
    most = Math.max(most, Math.abs(curvature[i]) * speedAt(pace, i * road.step) ** 2 || 0);
  }
  return most / GRAVITY;
}

/** `before` is the corner that the pass drove before `own`, in which its speed last turned. */
function brakingPoint({ pass }: Course, own: Stretch, before: Stretch | undefined): number | null {
  const { pace, road } = pass.log as TimedLog;
  if (road.reverse) return null;
  const furthest = own.start - LONGEST_BRAKING;
  const earliest = slowestIn(
    pace,
    before && before.start < own.start && before.end > furthest ? before : { start: furthest, end: furthest },
  );
  const slowest = slowestIn(pace, own);
  const place = brakingPlace(pace, slowest, earliest);
  // A fall that begins in the corner and goes on beyond it is the braking for the next.
  if (place !== undefined && place > own.start && pace.along[slowest + 1] > own.end) return null;
  return place === undefined || hasGapIn(pass, { start: place - 1, end: own.end }) ? null : own.start - place;
}

function timePass(
  course: Course,
  bounds: Bounds,
  verdict: Verdict,
  corners: readonly Stretch[],
  timed: Stretch & { isLap: boolean; isReversed: boolean },
): TimedPass {
  const { isLap, isReversed } = timed;
  const { pass } = course;
  const log = pass.log as TimedLog;
  const { complete } = bounds;
  const [earliest, latest] = [bounds.began.time, Math.max(bounds.began.time, bounds.ended.time)];
  // A lap that begins elsewhere than the road does is read round the clock.
  const isShifted =
    isLap &&
    complete &&
    !verdict.excluded?.startsWith("missed") &&
    drivenBy(course, timed.end).filter((part) => overlap(part, timed) > AT_THE_SEAM).length > 1;
  const way = pass.isTurned === log.road.reverse ? 1 : -1;
  const between = (from: number, to: number): number | null => {
    const seconds = way * (to - from) + (isShifted && way * (to - from) < 0 ? latest - earliest : 0);
    // One place, met as the lap began and again as it ended, is no time apart.
    if (isLap && corners.length > 0 && Math.abs(seconds - (latest - earliest)) < SAME_PLACE) return 0;
    return seconds >= 0 ? Math.abs(seconds) : null;
  };
  const ownAt = (metres: number): Stretch | undefined => ownStretch(course, { start: metres, end: metres });
  const clockAt = (metres: number): number => {
    const own = ownAt(metres);
    return own ? timeAt(log.clock, own.start) : Number.NaN;
  };
  const [atSeam = Number.NaN] = [timed.start, timed.end].map(clockAt).filter(Number.isFinite);
  const ownEnds = isShifted ? [atSeam, atSeam] : way > 0 ? [earliest, latest] : [latest, earliest];
  const [first, last] = complete ? ownEnds : [Number.NaN, Number.NaN];
  // The clock at the ends of each corner, in the road's order. A corner at a gate is cut there.
  const spans = corners.map((corner) => {
    const own = ownStretch(course, corner);
    const ends = own && (pass.isTurned ? [own.end, own.start] : [own.start, own.end]);
    const times = ends?.map((metres) => timeAt(log.clock, metres)) ?? [clockAt(corner.start), clockAt(corner.end)];
    const [start, end] = times.map((time) => (isShifted ? time : clamp(time, earliest, latest)));
    return { own, start, end };
  });
  const figures: PassFigures = {
    name: pass.name,
    number: log.cutting.kind === "line" ? null : pass.lap.number,
    complete,
    reversed: pass.isTurned,
    seconds: latest - earliest,
    estimated: verdict.estimated,
    best: false,
    excluded: verdict.excluded,
    corners: spans.map(({ own, start, end }, i) => {
      const [speeds, seconds] = [own && !hasGapIn(pass, own) && speedsOver(log.pace, own), between(start, end)];
      if (!own || !speeds || seconds === null) return null;
      const before = spans[i + (pass.isTurned ? 1 : -1)]?.own;
      return { ...speeds, seconds, lateralG: lateralG(log, own), brakingPoint: brakingPoint(course, own, before) };
    }),
    straights: [...spans, undefined].map((span, i) => between(spans[i - 1]?.end ?? first, span?.start ?? last)),
  };
  const elapsedAt = (metres: number): number => {
    if (pass.isTurned !== isReversed || !(complete || pass.cut.began)) return Number.NaN;
    if (metres <= timed.start || metres >= timed.end)
      return metres <= timed.start !== isReversed ? 0 : complete ? figures.seconds : Number.NaN;
    const own = ownAt(metres);
    if (!own || hasGapIn(pass, { start: own.start - 0.01, end: own.end + 0.01 })) return Number.NaN;
    const from = isShifted ? atSeam : log.road.reverse ? latest : earliest;
    const seconds = (log.road.reverse ? -1 : 1) * (timeAt(log.clock, own.start) - from);
    return isShifted && seconds < 0 ? seconds + figures.seconds : clamp(seconds, 0, figures.seconds);
  };
  const speedThere = (metres: number): number => {
    // The road's ends may lie a little outside the pass's own.
    const gate = metres <= timed.start + SEAM_SLACK ? "start" : metres >= timed.end - SEAM_SLACK ? "end" : undefined;
    const atGate = gate && complete && !isShifted && way > 0 ? log.clock.driven(bounds.own[gate]) : undefined;
    const own = ownAt(metres)?.start ?? atGate;
    const isSeen = own !== undefined && touching(log.road.gaps, { start: own, end: own }).length === 0;
    return isSeen ? speedAt(log.pace, own) : Number.NaN;
  };
  return { figures, elapsedAt, speedAt: speedThere, warnings: verdict.warnings };
}

/** A lap and a run between gates are the whole road. Otherwise the road goes on beyond what all passes drove. */
function timedStretch({ courses, road, isLap }: Merged, bounds: readonly Bounds[]): Stretch {
  const whole = { start: 0, end: road.length };
  const [start, end] = (["start", "end"] as const).map((side) => {
    const places = courses.flatMap((course, i) => {
      const { log, isTurned } = course.pass;
      if (isLap || !bounds[i].complete || isTurned !== log.road.reverse) return [];
      return roadMetres(course, (log as TimedLog).clock.driven(bounds[i].own[side]));
    });
    return clamp(median(places.filter(Number.isFinite)) ?? whole[side], 0, road.length);
  });
  return end > start ? { start, end } : whole;
}

/** Why there is nothing to compare, or why what was timed may not be what was meant. */
function remarksOn({ courses, isLap }: Merged, bounds: readonly Bounds[]): Warning[] {
  const [{ kind, finish, start }] = courses.map(({ pass }) => pass.log.cutting);
  if (!bounds.some(({ complete }) => complete))
    return [warning("nothing-whole", { isRun: kind === "runs" && (finish !== undefined || courses.length > 1) })];
  if (courses.length === 1 && !isLap && !finish) {
    return [warning("no-lap", { hasGate: start !== undefined })];
  }
  const waits = ({ pass }: Course, i: number): boolean => {
    const { own, complete } = bounds[i];
    return !complete || standBetween((pass.log as TimedLog).clock, own.end, own.start + AT_THE_SEAM) !== undefined;
  };
  return kind === "laps" && courses.every(waits) ? [warning("laps-with-stops", {})] : [];
}

/** Marks the quickest of the passes that count. */
export function withBest(passes: readonly TimedPass[]): TimedPass[] {
  const [best] = passes
    .filter(({ figures }) => !figures.excluded)
    .sort((a, b) => a.figures.seconds - b.figures.seconds);
  return passes.map((pass) => ({ ...pass, figures: { ...pass.figures, best: pass === best } }));
}

/** Every pass must have a clock. With `isReversed`, it is those that ran against the merged road that count. */
export function timePasses(merged: Merged, corners: readonly Stretch[], isReversed = false): Timed {
  const { courses, isLap, road } = merged;
  if (courses.length === 0) return { stretch: { start: 0, end: road.length }, passes: [], warnings: [] };
  const bounds = boundsOf(merged);
  const stretch = timedStretch(merged, bounds);
  const verdicts = verdictsOf(merged, bounds, stretch, isReversed);
  const passes = courses.map((course, i) =>
    timePass(course, bounds[i], verdicts[i], corners, { ...stretch, isLap, isReversed }),
  );
  return { stretch, passes: withBest(passes), warnings: remarksOn(merged, bounds) };
}
