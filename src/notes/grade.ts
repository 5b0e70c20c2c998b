// From a corner's shape to its structured fields.

import { ArcColumn } from "../../assembly/layout.js";
import type { Quality } from "../driveline/quality.js";
import type { MeasuredParts } from "../geometry/measurements.js";
import { RADIANS } from "../geometry/points.js";
import { bothCircles, circleCount, circleFigure } from "../road/circles.js";
import { degreesTurned, directionOf } from "../road/corners.js";
import { modelOf, type Road } from "../road/road.js";
import { clamp, type Stretch, widened } from "../road/stretch.js";
import { roughnessOf, type Tuning } from "../road/tuning.js";
import type { Calls } from "./calls.js";
import type { Grading } from "./document.js";
import { LENGTH, RADIUS_CHANGE } from "./fields.js";
import { gradeIndex, type Scale, scaleOf } from "./severity.js";
import type { Severity, Style } from "./style-schema.js";

/** The borders between the built-in styles' grades, from open hairpin to flat. */
const BORDER_DIAMETERS = [28, 35, 65, 116, 190, 260, 441];
/** In metres. A bend is flat from the first, and no road counts as more open than the second. */
const FLAT_RADIUS = 280;
const OPEN_ROAD_RADIUS = 500;
/**
 * A measured hairpin needs 162°. A note leaves out the slack ends, so its turn counts from this many metres more. On a
 * drawn line they are gathered in nodes further off, so less will do.
 */
const HAIRPIN = { degrees: 150, slackMetres: 10, leastOwnDegrees: 130, drawnDegrees: 140 };
/** At a phone's noise, a corner may be tighter than it measures by this share. */
const NOISY_RADIUS_DOUBT = 0.2;
/** A square is tighter than this many metres, and turns within this many degrees of a right angle. */
const SQUARE = { radius: 19, within: 12 };
/** A corner opens or tightens when one circle is this many times the other; more, on a rough line. */
const CHANGE = { ratio: { clean: 1.6, rough: 2.2 }, leastDegrees: 30, leastMetres: 24 };

export interface Grader {
  road: Road;
  scale: Scale;
  quality: Quality;
  tuning: Tuning;
  /** The tightest radii that stand for `BORDER_DIAMETERS`. */
  borderRadii: readonly number[];
}

export function graderOf(road: Road, style: Style): Grader {
  const { quality, tuning } = modelOf(road);
  const { hairpinRadius, oneRadius, twoRadius, threeRadius, fourRadius, fiveRadius } = tuning;
  const borderRadii = [hairpinRadius, oneRadius, twoRadius, threeRadius, fourRadius, fiveRadius, FLAT_RADIUS];
  return { road, scale: scaleOf(style), quality, tuning, borderRadii };
}

/** Straight lines between the borders, and in proportion beyond them. */
function diameterFor(radius: number, radii: readonly number[]): number {
  let upper = 0;
  while (upper < radii.length - 1 && radius > radii[upper]) upper++;
  if (upper === 0 || radius > radii[upper]) return (radius * BORDER_DIAMETERS[upper]) / radii[upper];
  const share = (radius - radii[upper - 1]) / (radii[upper] - radii[upper - 1]);
  return BORDER_DIAMETERS[upper - 1] + share * (BORDER_DIAMETERS[upper] - BORDER_DIAMETERS[upper - 1]);
}

/** At most one grade faster than a radius that is smaller by the share `doubt`. */
function withinOneGrade(radius: number, doubt: number, radii: readonly number[]): number {
  let slowest = 0;
  while (radii[slowest] < (1 - doubt) * radius) slowest++;
  return slowest + 1 < radii.length ? Math.min(radius, 0.999 * radii[slowest + 1]) : radius;
}

/** The grade is never faster than the tightest radius alone would make it. */
function gradeRadius(calls: Calls, row: number, metres: number, { quality, tuning, borderRadii }: Grader): void {
  const { bends } = calls.corners;
  const angle = bends.angle[row];
  const peak = bends.peak[row];
  const surround = bends.surround[row];
  const angleDegrees = Math.abs(angle) / RADIANS;
  const rough = roughnessOf(quality);
  const forBrevity = (tuning.anglePower + tuning.roughAnglePower * rough) * Math.log(clamp(angleDegrees / 90, 0.05, 1));
  const forOpenRoad = tuning.openPower * Math.log(Math.min(1, (surround + 1 / OPEN_ROAD_RADIUS) * tuning.twistyRadius));
  // Noise is smoothed away with some of the corner, so a recorded one is graded as tight as its error allows.
  const allowed = quality.isDrawn ? 1 / peak : Math.max(1 / peak - quality.tolerance, 0.75 / peak);
  const doubt = quality.isDrawn ? 0 : NOISY_RADIUS_DOUBT * rough;
  const radius = withinOneGrade(Math.exp(forBrevity + forOpenRoad) * allowed, doubt, borderRadii);
  // Averaging flattens a brief corner, whose tightest radius cannot really be above its mean one.
  calls.tightestRadius[row] = Math.min(1 / peak, metres / Math.abs(angle));
  calls.angleDegrees[row] = angleDegrees;
  calls.effectiveDiameter[row] = diameterFor(radius, borderRadii);
}

function byRoughness({ clean, rough }: { clean: number; rough: number }, quality: Quality): number {
  return clean + (rough - clean) * roughnessOf(quality);
}

export const turnsLikeHairpin = (road: Road, { start, end }: Stretch, { angleDegrees }: Grading): boolean =>
  isHairpinTurn(road, start, end, angleDegrees);

function isHairpinTurn(road: Road, start: number, end: number, angleDegrees: number): boolean {
  if (angleDegrees < HAIRPIN.leastOwnDegrees) return false;
  if (angleDegrees >= HAIRPIN.drawnDegrees && modelOf(road).quality.isDrawn) return true;
  return Math.max(angleDegrees, degreesTurned(road, widened({ start, end }, HAIRPIN.slackMetres))) >= HAIRPIN.degrees;
}

function lengthValue(metres: number, { length }: Severity): number {
  if (!length) return LENGTH.normal;
  if (metres < length.shortBelow) return LENGTH.short;
  return metres < length.longFrom ? LENGTH.normal : metres < length.extraLongFrom ? LENGTH.long : LENGTH.extraLong;
}

function radiusChangeValue(circles: MeasuredParts, part: number, quality: Quality): number {
  if (circleCount(circles, part) < 2) return RADIUS_CHANGE.steady;
  if (bothCircles(circles, part, ArcColumn.PointsLength) < CHANGE.leastMetres) return RADIUS_CHANGE.steady;
  if (bothCircles(circles, part, ArcColumn.AngleDegrees) < CHANGE.leastDegrees) return RADIUS_CHANGE.steady;
  const ratio = byRoughness(CHANGE.ratio, quality);
  const first = circleFigure(circles, part, 1, ArcColumn.Radius);
  const second = circleFigure(circles, part, 2, ArcColumn.Radius);
  if (first > ratio * second) return RADIUS_CHANGE.tightens;
  return second > ratio * first ? RADIUS_CHANGE.opens : RADIUS_CHANGE.steady;
}

/** Fills in the row of a corner: its grading, direction, severity, square, length and radius change. */
export function gradeCorner(calls: Calls, row: number, grader: Grader): void {
  const { road, scale, quality } = grader;
  const { bends, circles, start, end } = calls.corners;
  const direction = directionOf(calls.corners, row);
  const metres = (bends.last[row] - bends.first[row]) * road.step;
  gradeRadius(calls, row, metres, grader);
  const angleDegrees = calls.angleDegrees[row];
  const isHairpin = isHairpinTurn(road, start[row], end[row], angleDegrees);
  const index = gradeIndex(scale, calls.effectiveDiameter[row], isHairpin);
  // The heading decides the direction. A circle that fails, or turns the other way, puts it in doubt.
  const isUnconfirmed =
    circleCount(circles, row) === 0 || circleFigure(circles, row, 1, ArcColumn.Direction) === -direction;
  const isSquare = bends.peak[row] * SQUARE.radius > 1 && Math.abs(angleDegrees - 90) <= SQUARE.within;
  calls.uncertain[row] = bends.isDoubtful[row] || isUnconfirmed ? 1 : 0;
  calls.cornerDirection[row] = direction;
  calls.grade[row] = index;
  calls.cornerSeverity[row] = scale.values[index];
  calls.cornerSquare[row] = isSquare ? 1 : 0;
  calls.cornerLength[row] = isSquare ? LENGTH.normal : lengthValue(metres, scale.entries[index]);
  calls.cornerRadiusChange[row] = isSquare ? RADIUS_CHANGE.steady : radiusChangeValue(circles, row, quality);
}
