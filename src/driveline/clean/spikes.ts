// A spike is one fix, or a few, that leaves the line and comes straight back.

import {
  angleBetween,
  distance,
  type Points,
  picked,
  type RecordedLine,
  range,
  rowOf,
  stepAround,
  withoutPoints,
} from "../line.js";
import { withoutLurches } from "./lurches.js";
import { type Loss, NO_LOSS, type Repairs } from "./repairs.js";

const MOST_FIXES = 20;
/** A spike's legs are longer than so many metres, usual steps, times its base, and times the scatter up to a limit. */
const LEG = { metres: 5, steps: 2, bases: 1.2, scatters: 15, noisyMetres: 20 };
/** No road makes a switchback this long, in metres, out of two straight lines. */
const BEYOND_ANY_ROAD = 1000;
/** In metres a second. */
export const IMPOSSIBLE_SPEED = 150;
/** A first or last fix is stray if it lies beyond any road, and this many usual steps from the rest. */
const STRAY_STEPS = 100;

/** Whether the road goes on as it came, which at a switchback it does not. */
function carriesOn(line: RecordedLine, from: number, to: number): boolean {
  if (from === 0 || to === line.x.length - 1) return false;
  return Math.abs(angleBetween(line, from - 1, from, to, to + 1)) < Math.PI / 2;
}

function isImpossible(line: RecordedLine, from: number): boolean {
  const seconds = line.time ? line.time[from + 1] - line.time[from] : 0;
  return seconds > 0 && distance(line, from, from + 1) > IMPOSSIBLE_SPEED * seconds;
}

/** The point at which the line is back after a spike that leaves point `from`; the next point if there is none. */
function returnAfter(line: RecordedLine, from: number): number {
  const out = distance(line, from, from + 1);
  for (let to = from + 2; to <= from + 1 + MOST_FIXES && to < line.x.length; to++) {
    const leg = Math.min(out, distance(line, to - 1, to));
    // The longer the detour, the more it must stand out: a road can leave and rejoin its own course.
    if (leg < LEG.bases * Math.min(3, to - from - 1) * distance(line, from, to)) continue;
    const usual = Math.min(stepAround(line, from), stepAround(line, to - 1));
    if (leg < LEG.steps * usual * Math.min(3, to - from - 1)) continue;
    const isFarOut = leg > BEYOND_ANY_ROAD && leg > 10 * usual;
    if (isFarOut || isImpossible(line, from) || carriesOn(line, from, to)) return to;
  }
  return from + 1;
}

/** Whether the step after point `from` is too long to belong to the line, and no pause in the clock explains it. */
function isStrayStep(line: RecordedLine, from: number, spacing: number): boolean {
  const step = distance(line, from, from + 1);
  if (step < BEYOND_ANY_ROAD) return false;
  const seconds = line.time ? line.time[from + 1] - line.time[from] : Number.NaN;
  return Number.isNaN(seconds)
    ? step > 10 * BEYOND_ANY_ROAD && step > STRAY_STEPS * spacing
    : step > IMPOSSIBLE_SPEED * seconds && step > STRAY_STEPS * spacing;
}

/** A receiver's first fixes can be those of the last place it was on. */
function withoutStrayEnds(line: RecordedLine, spacing: number): RecordedLine {
  const count = line.x.length;
  const most = Math.min(MOST_FIXES, Math.floor(count / 10));
  let [first, last] = [0, count - 1];
  for (let i = 0; i < most; i++) {
    if (isStrayStep(line, i, spacing)) first = i + 1;
    if (isStrayStep(line, count - 2 - i, spacing)) last = count - 2 - i;
  }
  return last - first === count - 1 ? line : picked(line, range(first, last));
}

function withoutExcursions(line: RecordedLine, shortestLeg: number): RecordedLine {
  const count = line.x.length;
  const strays = new Set<number>();
  for (let i = 0; i < count - 1; i++) {
    if (distance(line, i, i + 1) < shortestLeg) continue;
    for (const back = returnAfter(line, i); i + 1 < back; ) strays.add(++i);
  }
  return withoutPoints(line, strays);
}

/** Drops the fixes that stray by more than `least` metres, and by more than the line's error. */
export function dropSpikes(repairs: Repairs, least = LEG.metres): Loss {
  const { count, survey, quality } = repairs;
  if (survey.longestStep < least) return NO_LOSS;
  let line = quality.isDrawn ? repairs.line : withoutLurches(repairs.line, Math.max(least, quality.tolerance));
  if (survey.reversals.length > 0 || survey.longestStep >= BEYOND_ANY_ROAD) {
    const noisyLeg = Math.min(LEG.noisyMetres, LEG.scatters * quality.noise);
    line = withoutStrayEnds(withoutExcursions(line, Math.max(least, survey.spacing, noisyLeg)), survey.spacing);
  }
  if (line.x.length === count) return NO_LOSS;
  const rows: Points[] = [];
  for (let i = 0, kept = 0; i < count; i++) {
    if (kept < line.x.length && rowOf(repairs.line, i) === rowOf(line, kept)) kept++;
    else rows.push(repairs.rowsOf(i, i));
  }
  repairs.replace(line);
  return { points: rows.length, rows };
}
