// From a corner's shape to its structured fields.
import type { Span } from "../kernel/features.js";
import { LENGTH, RADIUS_CHANGE, type StructuredFields } from "../pacenote/fields.js";
import type { CornerMeasurements } from "../pacenote/measurements.js";
import { gradeIndex, type Scale } from "../pacenote/severity.js";
import type { Severity } from "../pacenote/style-schema.js";
import { RADIANS, roughnessOf, type Tuning } from "./tuning.js";
import type { Grading, Quality } from "./types.js";

/** The borders between the built-in styles' grades, from open hairpin to flat. */
const BORDER_DIAMETERS = [28, 35, 65, 116, 190, 260, 441];
/** A square turns within this many degrees of a right angle. */
const SQUARE_WITHIN = 12;
/** A corner opens or tightens when one circle is this many times the other; more, on a rough line. */
const CHANGE = { ratio: 1.6, roughRatio: 2.2, leastDegrees: 30, leastMetres: 24 };

export interface Grader {
  scale: Scale;
  quality: Quality;
  tuning: Tuning;
  /** The tightest radii that stand for `BORDER_DIAMETERS`. */
  borderRadii: readonly number[];
}

export function graderOf(scale: Scale, quality: Quality, tuning: Tuning): Grader {
  const { hairpinRadius, oneRadius, twoRadius, threeRadius, fourRadius, fiveRadius, sixRadius } = tuning;
  const borderRadii = [hairpinRadius, oneRadius, twoRadius, threeRadius, fourRadius, fiveRadius, sixRadius];
  return { scale, quality, tuning, borderRadii };
}

/** Straight lines between the borders, and in proportion beyond them. */
function diameterFor(radius: number, radii: readonly number[]): number {
  let upper = 0;
  while (upper < radii.length - 1 && radius > radii[upper]) upper++;
  if (upper === 0 || radius > radii[upper]) return (radius * BORDER_DIAMETERS[upper]) / radii[upper];
  const share = (radius - radii[upper - 1]) / (radii[upper] - radii[upper - 1]);
  return BORDER_DIAMETERS[upper - 1] + share * (BORDER_DIAMETERS[upper] - BORDER_DIAMETERS[upper - 1]);
}

export function gradingOf({ angle, peak }: Span, { quality, tuning, borderRadii }: Grader): Grading {
  const angleDegrees = Math.abs(angle) / RADIANS;
  const rough = roughnessOf(quality);
  const [m, p] = quality.isDrawn
    ? [tuning.drawnMargin, tuning.drawnAnglePower]
    : [tuning.roughMargin, tuning.roughAnglePower];
  const margin = Math.min(1, (1 - m * rough) * (angleDegrees / 45) ** (-p * rough));
  return { tightestRadius: 1 / peak, angleDegrees, effectiveDiameter: diameterFor(margin / peak, borderRadii) };
}

function lengthValue(metres: number, { length }: Severity): number {
  if (!length) return LENGTH.normal;
  if (metres < length.shortBelow) return LENGTH.short;
  return metres < length.longFrom ? LENGTH.normal : metres < length.extraLongFrom ? LENGTH.long : LENGTH.extraLong;
}

function radiusChangeValue({ corner1, corner2, totalPointsLength }: CornerMeasurements, quality: Quality): number {
  if (!corner2 || totalPointsLength < CHANGE.leastMetres) return RADIUS_CHANGE.steady;
  if (corner1.angleDegrees + corner2.angleDegrees < CHANGE.leastDegrees) return RADIUS_CHANGE.steady;
  const ratio = CHANGE.ratio + (CHANGE.roughRatio - CHANGE.ratio) * roughnessOf(quality);
  if (corner1.radius > ratio * corner2.radius) return RADIUS_CHANGE.tightens;
  return corner2.radius > ratio * corner1.radius ? RADIUS_CHANGE.opens : RADIUS_CHANGE.steady;
}

/** Sets the severity, square, length and radius change of a corner that is `metres` long. */
export function gradeInto(
  fields: StructuredFields,
  grading: Grading,
  measurements: CornerMeasurements | null,
  metres: number,
  { scale, quality, tuning }: Grader,
): void {
  const { tightestRadius, angleDegrees, effectiveDiameter } = grading;
  const index = gradeIndex(scale, effectiveDiameter, angleDegrees >= tuning.hairpinAngle);
  fields.cornerSeverity = scale.values[index];
  fields.cornerSquare = tightestRadius < tuning.squareRadius && Math.abs(angleDegrees - 90) <= SQUARE_WITHIN;
  if (fields.cornerSquare) return;
  fields.cornerLength = lengthValue(metres, scale.entries[index]);
  if (measurements) fields.cornerRadiusChange = radiusChangeValue(measurements, quality);
}
