// The one model of a line's error. Every repair, the smoothing, the final check and "uncertain" read it.

import { type Survey, surveyLine } from "../kernel/survey.js";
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
  /** The scatter by the median point, which holds some of the road's shape. */
  unevenness: number;
  /** How far a receiver's position may wander over some seconds, which no single point shows. */
  drift: number;
  /** A point may lie this far beside the road, so a smaller swerve proves nothing. */
  tolerance: number;
}

/** Fewer points than this cannot tell noise from the shape of their road. */
export const FEW_POINTS = 20;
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
/** In metres a second. */
const CRAWL = { full: 2.5, none: 6 };
const TYPED_GRID = 0.02;
const PROBES = 24;

/** 0 up to `low` and 1 from `high`, rising evenly by ratio in between, so that no judgement flips. */
const ramp = (value: number, low: number, high: number): number =>
  value > low ? Math.min(1, Math.log(value / low) / Math.log(high / low)) : 0;

const DEGREE_GRIDS = [1e-4, 1e-5, 1e-6, 1e-7, 1e-8];
const METRE_GRIDS = [1, 0.1, 0.01, 0.001];

/** Whether some evenly spread values of a column all hold. */
function probed(column: ArrayLike<number>, holds: (value: number) => boolean): boolean {
  for (let i = 0, stride = Math.ceil(column.length / PROBES); i < column.length; i += stride)
    if (!holds(column[i])) return false;
  return true;
}

/** The coarsest of `steps`, or else the step of a 32-bit float, that both columns were rounded to. */
function roundingOf(east: ArrayLike<number>, north: ArrayLike<number>, steps: readonly number[]): number {
  const bothHold = (holds: (value: number) => boolean): boolean => probed(east, holds) && probed(north, holds);
  const step = steps.find((each) => bothHold((value) => Math.abs(value / each - Math.round(value / each)) < 1e-4));
  if (step !== undefined) return step;
  let largest = 0;
  const isFloat = bothHold((value) => {
    largest = Math.max(largest, Math.abs(value));
    return Math.fround(value) === value;
  });
  return isFloat ? 2 ** (Math.floor(Math.log2(largest)) - 23) : 0;
}

export function gridOf({ x, y, lat, lon }: RecordedLine): number {
  const grid = lat && lon ? METRES_PER_DEGREE * roundingOf(lon, lat, DEGREE_GRIDS) : roundingOf(x, y, METRE_GRIDS);
  if (grid < TYPED_GRID) return grid;
  // Round numbers were typed that way if they are few, or run along an axis.
  const isOnAxis = !lat && [x, y].some((column) => probed(column, (value) => value === column[0]));
  return x.length < FEW_POINTS || isOnAxis ? 0 : grid;
}

/**
 * A mapper puts points where the road turns, so their steps are uneven and their turns keep to one side. A logger puts
 * them evenly, unless it stands still, and its noise makes their turns alternate. Most loggers write times.
 */
export function looksDrawn(
  { regularity, persistence, spacing, reversals, clockAdvances, noise }: Survey,
  count: number,
): boolean {
  const isTimed = clockAdvances > 0;
  if (count < FEW_POINTS && !isTimed) return true;
  // A logger's steps can be uneven too, but no mapper's nodes lie so smoothly, or turn back so often.
  if (isTimed && count >= FEW_POINTS && (noise < HARMLESS_NOISE || reversals.length > count / 5)) return false;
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
  /** Its usual speed on the move, in metres a second. */
  speed?: number;
  /** Its long steps had points along them, which were dropped. */
  wasFilled?: boolean;
  /** What the user says of the noise. */
  accuracy?: number;
}

export function qualityOf(survey: Survey, evidence: Evidence): Quality {
  const { isDrawn, grid, count, averaged, accuracy } = evidence;
  const scatter = Math.min(evidence.scatter ?? survey.noise, count < FEW_POINTS ? PHONE_NOISE : Infinity);
  // Along a grid's line the points do not scatter at all, and then leap by a whole step.
  const rounding = grid / Math.sqrt(12 * averaged);
  const noise = accuracy ?? Math.max(scatter, rounding);
  const drift =
    isDrawn || (accuracy === undefined && scatter < 2 * rounding) ? 0 : Math.min(DRIFT.most, DRIFT.scatters * noise);
  // At a crawl, a receiver drifts as far in a few metres as a tight corner turns.
  const crawling = 1 - ramp(evidence.speed ?? Infinity, CRAWL.full, CRAWL.none);
  const stated = Math.max(TOLERATED_DEVIATIONS * noise, crawling * drift);
  return {
    isDrawn,
    spacing: survey.spacing,
    grid,
    noise,
    unevenness: survey.unevenness,
    drift,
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
export function judged(line: RecordedLine, evidence: Evidence): JudgedLine {
  const survey = surveyLine(line);
  return { line, count: line.x.length, survey, evidence, quality: qualityOf(survey, evidence) };
}

/** A line that wanders, as a driver's does, is off its road by this many metres, anew once in that many. */
const WANDER = { metres: 0.3, every: 10 };
/** In metres. Exact points have the least error, and scatter beyond the most is the road's shape. */
export const LEAST_LEEWAY = 0.005;
const LEEWAY = { ofFewPoints: 0.5, most: 5, mostDrawn: 0.8 };
/** Part of a drawn line's scatter is its road's shape. */
const DRAWN_SCATTER = 0.8;
/** In metres. However smooth its nodes, a drawn line's chords miss the road by this much. */
const SKETCHED = { least: 0.15, most: 0.2, perStep: 0.02 };

function unevennessOf({ x, y }: RecordedLine, stride: number): number {
  const every = (column: ArrayLike<number>): Float64Array =>
    new Float64Array(Math.ceil(column.length / stride)).map((_, i) => column[i * stride]);
  return x.length > stride ? surveyLine({ x: every(x), y: every(y) }).unevenness : 0;
}

/** From 0 to 1. Noise is the same at any distance between points; what grows with it is wandering. */
function wanderingOf(line: RecordedLine, { spacing, unevenness, isDrawn }: Quality): number {
  const density = WANDER.every / spacing;
  const isShown = ramp(unevenness, 1e-7, 1e-6) * (isDrawn ? ramp(density, 1, 2) : 1);
  if (isShown === 0) return 0;
  const stride = Math.max(3, Math.round(density));
  const far = unevennessOf(line, stride);
  // Among only a few such points, unevenness is the road's own shape.
  return isShown * ramp(line.x.length / stride, 6, 12) * ramp(far / unevenness, 2.2, 4.2) * ramp(far, 0.0005, 0.002);
}

/** The standard deviation, in metres, by which fixes may miss the straights and curves of their road. */
export function leewayOf(line: RecordedLine, evidence: Evidence): number {
  const { quality } = judged(line, evidence);
  const { noise, spacing, isDrawn } = quality;
  const sketched = Math.min(SKETCHED.most, Math.max(SKETCHED.least, SKETCHED.perStep * spacing));
  const scatter = Math.max(
    LEAST_LEEWAY,
    LEEWAY.ofFewPoints * (1 - ramp(line.x.length, 7, 12)),
    isDrawn ? Math.min(LEEWAY.mostDrawn, Math.max(DRAWN_SCATTER * noise, sketched)) : Math.min(LEEWAY.most, noise),
  );
  const wander = WANDER.metres * Math.sqrt(Math.max(1, WANDER.every / spacing));
  return wander > scatter ? scatter * (wander / scatter) ** wanderingOf(line, quality) : scatter;
}
