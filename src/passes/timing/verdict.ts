// Which passes can be best, and why the others cannot.

import { type Warning, warning } from "../../messages/warnings.js";
import { overlap, type Stretch } from "../../road/stretch.js";
import { type Course, type Detour, hasGapIn, ownStretch } from "../course.js";
import type { TimedLog } from "../log.js";
import type { Merged } from "../merge.js";
import type { Bounds } from "./bounds.js";
import { timeAt } from "./clock.js";
import type { Moment } from "./crossing-time.js";

/** Why a pass cannot be best. */
export type Exclusion =
  | "incomplete"
  | "other way"
  | "poor fixes"
  | "fixes missing at the line"
  | "missed the line"
  | "shortcut"
  | "clock jump";

export interface Verdict {
  excluded: Exclusion | null;
  /** No fixes lay around one of its gates, or they were too poor. */
  estimated: boolean;
  warnings: Warning[];
}

/** In seconds. An estimate that may be off by more is no time to rank by. */
const MOST_ERROR = 0.35;
/** In shares of the course: a shorter pass has left some of it out, and a longer lap has gone round again. */
const LENGTH = { least: 0.85, most: 1.5 };
/** A detour is a shortcut if it saves so many metres, and so many of its fixes' errors. */
const SAVING = { metres: 8, errors: 10 };
/** In metres. Fixes that are reported to be worse can stray far enough to look like a shortcut. */
const POOR_ACCURACY = 15;
/** A clock may be set as the car leaves, which costs its time nothing. */
const FIRST_METRES = 3;
/** A gap hides a shortcut if it took under this share of the quickest time that another pass was seen to take. */
const LEAST_GAP_SHARE = 0.75;

function worstAccuracy({ pass: { log } }: Course, own: Stretch): number {
  const { accuracy = [] } = log.fixes;
  let worst = 0;
  for (let i = 0; i < accuracy.length; i++) {
    if (log.along[i] >= own.start && log.along[i] <= own.end && accuracy[i] > worst) worst = accuracy[i];
  }
  return worst;
}

const secondsOver = ({ pass: { log } }: Course, { start, end }: Stretch): number =>
  Math.abs(timeAt((log as TimedLog).clock, end) - timeAt((log as TimedLog).clock, start));

function isShortcut(course: Course, detour: Detour, { courses, isLap }: Merged): boolean {
  const { road, own, error, stands } = detour;
  const { lap } = course.pass;
  const isOwn = isLap ? own.start > lap.start && own.end < lap.end : overlap(own, lap) > 0;
  // A pit lane goes past the line, and may well be the shorter way.
  if (!isOwn || stands || road.end - road.start - (own.end - own.start) < SAVING.metres + SAVING.errors * error)
    return false;
  if (!hasGapIn(course.pass, own)) return true;
  const seen = courses.flatMap((other) => {
    const theirs = other === course ? undefined : ownStretch(other, road);
    return theirs && !hasGapIn(other.pass, theirs) ? secondsOver(other, theirs) : [];
  });
  return seen.length > 0 && secondsOver(course, own) < LEAST_GAP_SHARE * Math.min(...seen);
}

/** What keeps a complete pass from having driven the course once, if anything does. */
function courseFault(
  course: Course,
  { own }: Bounds,
  merged: Merged,
  usual: number,
): Omit<Verdict, "estimated"> | undefined {
  const { name, lap, log } = course.pass;
  const length = own.end - own.start;
  const cuts = course.detours.filter((detour) => isShortcut(course, detour, merged));
  const isDouble = merged.isLap && length > LENGTH.most * usual;
  const isShort = length < LENGTH.least * usual && !hasGapIn(course.pass, lap);
  if (isDouble || isShort || cuts.length > 0) {
    const accuracy = Math.max(
      ...(cuts.length > 0 ? cuts.map((cut) => cut.own) : [lap]).map((part) => worstAccuracy(course, part)),
    );
    if (accuracy > POOR_ACCURACY)
      return { excluded: "poor fixes", warnings: [warning("pass-poor-fixes", { name, accuracy })] };
    if (isDouble)
      return { excluded: "missed the line", warnings: [warning("pass-missed-line", { name, length, usual })] };
    const saved = cuts.reduce((sum, cut) => sum + cut.road.end - cut.road.start - (cut.own.end - cut.own.start), 0);
    const places = cuts.map((cut) => cut.road);
    return {
      excluded: "shortcut",
      warnings: [warning("pass-shortcut", { name, saved: saved || usual - length }, places)],
    };
  }
  const hasJump = (log as TimedLog).clock.jumps.some((metres) => metres > own.start + FIRST_METRES && metres < own.end);
  return hasJump ? { excluded: "clock jump", warnings: [warning("pass-clock-jump", { name })] } : undefined;
}

function verdictOf(course: Course, bounds: Bounds, merged: Merged, usual: number, isReversed: boolean): Verdict {
  const { name, isTurned } = course.pass;
  const moments: Moment[] = [bounds.began, bounds.ended];
  if (!bounds.complete) return { excluded: "incomplete", estimated: false, warnings: [] };
  const estimated = moments.some(({ estimate, poor }) => estimate || poor);
  const accuracy = Math.max(...moments.map(({ poor = 0 }) => poor));
  if (accuracy > 0)
    return { excluded: "poor fixes", estimated, warnings: [warning("pass-poor-fixes", { name, accuracy })] };
  if (isTurned !== isReversed) return { excluded: "other way", estimated, warnings: [] };
  const fault = courseFault(course, bounds, merged, usual);
  if (fault) return { ...fault, estimated };
  const [worst] = moments.flatMap(({ estimate }) => estimate ?? []).sort((a, b) => b.error - a.error);
  if (!worst) return { excluded: null, estimated, warnings: [] };
  const isGood = worst.error <= MOST_ERROR;
  const figures = { name, seconds: worst.missing, ...(isGood && { error: worst.error }) };
  return {
    excluded: isGood ? null : "fixes missing at the line",
    estimated,
    warnings: [warning("pass-estimated", figures)],
  };
}

/** `timed` is the part of the merged road between the start and the finish. */
export function verdictsOf(merged: Merged, bounds: readonly Bounds[], timed: Stretch, isReversed: boolean): Verdict[] {
  return merged.courses.map((course, i) => verdictOf(course, bounds[i], merged, timed.end - timed.start, isReversed));
}
