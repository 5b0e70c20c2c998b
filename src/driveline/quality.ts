// The one model of a line's error. Every repair, the smoothing, the final check and "uncertain" read it.

import { type Survey, surveyLine } from "../kernel/survey.js";
import type { Driveline } from "./driveline.js";
import type { RecordedLine } from "./line.js";
import { METRES_PER_DEGREE } from "./projection.js";

/** Lengths are in metres. */
export interface Quality {
  /** Drawn on a map, not recorded: its nodes lie where the road turns, and their scatter is the road's shape. */
  isDrawn: boolean;
  /** The median step. */
  spacing: number;
  /** The step of the grid that the coordinates were rounded to; 0 if there is none. */
  grid: number;
  /** The standard deviation of a point's sideways error, from scatter and rounding together. */
  noise: number;
  /** How far a receiver's position may wander over some seconds, which no single point shows. */
  drift: number;
  /** A point may lie this far beside the road, so a smaller swerve proves nothing. */
  tolerance: number;
}

/** Fewer points than this cannot tell noise from the shape of their road. */
const FEW_POINTS = 20;
/** The sideways scatter of a phone's fixes. */
export const PHONE_NOISE = 0.6;
/** Noise under this makes no bend large enough to call. */
export const HARMLESS_NOISE = 0.02;
/** A mapper keeps a line within a lane, and may change lanes at a junction. */
const DRAWN_TOLERANCE = 2;
/** On average, a vehicle's steps of a second change by no more metres than this from one to the next. */
const MOST_STEP_CHANGE = 4;
const TOLERATED_DEVIATIONS = 3;
const DRIFT = { scatters: 10, most: 6 };
const PROBES = 24;

function probesOf(column: ArrayLike<number>): number[] {
  const probes: number[] = [];
  for (let i = 0; i < PROBES; i++) probes.push(column[Math.floor((i * column.length) / PROBES)]);
  return probes;
}

/** The coarsest of `steps`, or else the step of a 32-bit float, that all the values were rounded to. */
function roundingOf(values: readonly number[], steps: readonly number[]): number {
  const step = steps.find((each) => values.every((value) => Math.abs(value / each - Math.round(value / each)) < 1e-4));
  if (step !== undefined) return step;
  if (!values.every((value) => Math.fround(value) === value)) return 0;
  return 2 ** (Math.floor(Math.log2(Math.max(...values.map(Math.abs)))) - 23);
}

export function gridOf({ x, y, lat, lon }: Pick<Driveline, "x" | "y" | "lat" | "lon">): number {
  if (x.length < FEW_POINTS) return 0;
  const east = probesOf(lat && lon ? lon : x);
  const north = probesOf(lat && lon ? lat : y);
  if (lat && lon) return METRES_PER_DEGREE * roundingOf(east.concat(north), [1e-4, 1e-5, 1e-6]);
  // Round numbers along an axis were typed that way.
  const isOnAxis = east.every((value) => value === east[0]) || north.every((value) => value === north[0]);
  return isOnAxis ? 0 : roundingOf(east.concat(north), [1, 0.1]);
}

/**
 * A mapper puts points where the road turns, so their steps are uneven and their turns keep to one side. A logger puts
 * them evenly, unless it stands still, and its noise makes their turns alternate. Most loggers write times.
 */
export function looksDrawn(
  { regularity, persistence, spacing, reversals, clockAdvances }: Survey,
  count: number,
): boolean {
  const isTimed = clockAdvances > 0;
  if (count < FEW_POINTS && !isTimed) return true;
  if (!isTimed && (1 - regularity) * spacing > MOST_STEP_CHANGE) return true;
  if (regularity >= (isTimed ? 0.62 : 0.7) + persistence / 4) return false;
  return spacing > 10 || (persistence > 0.1 && reversals.length < count / 10);
}

/** Samples pass through every point of such a line, so what is found on them needs no check against the points. */
export const isExact = ({ isDrawn, noise, spacing }: Quality): boolean =>
  !isDrawn && noise < HARMLESS_NOISE && spacing < 5;

/** What is known of a line besides its survey. */
export interface Evidence {
  isDrawn: boolean;
  grid: number;
  count: number;
  /** How many of the points as given each one is now the mean of. */
  averaged: number;
  /** The scatter as it was before points were made up, which have none. */
  scatter?: number;
  /** What the user says of the noise. */
  accuracy?: number;
}

export function qualityOf(survey: Survey, evidence: Evidence): Quality {
  const { isDrawn, grid, count, averaged, accuracy } = evidence;
  const scatter = Math.min(evidence.scatter ?? survey.noise, count < FEW_POINTS ? PHONE_NOISE : Infinity);
  // Along a grid's line the points do not scatter at all, and then leap by a whole step.
  const rounding = grid / Math.sqrt(12 * averaged);
  const noise = accuracy ?? Math.max(scatter, rounding);
  const stated = TOLERATED_DEVIATIONS * noise;
  return {
    isDrawn,
    spacing: survey.spacing,
    grid,
    noise,
    drift:
      isDrawn || (accuracy === undefined && scatter < 2 * rounding) ? 0 : Math.min(DRIFT.most, DRIFT.scatters * noise),
    tolerance:
      isDrawn && accuracy === undefined ? DRAWN_TOLERANCE : Math.max(stated, accuracy === undefined ? 0.7 * grid : 0),
  };
}

/** A line with what its points say of their own error. */
export interface JudgedLine {
  readonly line: RecordedLine;
  readonly count: number;
  readonly survey: Survey;
  readonly evidence: Evidence;
  readonly quality: Quality;
}

/** A part of a line can be better or worse than the whole, as one lap of a phone's log often is. */
export function judgedPart(line: RecordedLine, { evidence }: JudgedLine): JudgedLine {
  const survey = surveyLine(line);
  return { line, count: line.x.length, survey, evidence, quality: qualityOf(survey, evidence) };
}
