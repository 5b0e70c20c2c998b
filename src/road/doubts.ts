// Where a recording is too poor for what is found on it to be trusted.

import { type Points, turnAt } from "../driveline/line.js";
import { FEW_POINTS, HARMLESS_NOISE, type JudgedLine } from "../driveline/quality.js";
import { type Warning, warning } from "../messages/warnings.js";
import type { Stretch } from "./stretch.js";

/** In metres: the logger's own estimate of its error, the median step, and the sideways scatter after averaging and before. */
const POOR = { accuracy: 15, spacing: 60, noise: 2.5, givenNoise: 3.5 };
/** Past this turn at one point, in radians, left cannot be told from right. */
const CUSP = (170 * Math.PI) / 180;

const ZIGZAG_FIXES = 3;

function stretchesOver(values: ArrayLike<number> = [], limit = 0): Points[] {
  const stretches: Points[] = [];
  for (let i = 0; i < values.length; i++) {
    if (!(values[i] > limit)) continue;
    const next = Math.min(values.length - 1, i + 1);
    const stretch = stretches.at(-1);
    if (stretch && stretch[1] >= i - 1) stretch[1] = next;
    else stretches.push([Math.max(0, i - 1), next]);
  }
  return stretches;
}

/** A car cannot turn back twice within a few fixes, so what is left of that is not the road. */
function zigzagsOf({ survey: { reversals }, quality }: JudgedLine): Points[] {
  if (quality.isDrawn || quality.noise < HARMLESS_NOISE) return [];
  return reversals.flatMap((first, i): Points[] =>
    reversals[i + 1] - first <= ZIGZAG_FIXES ? [[first, reversals[i + 1]]] : [],
  );
}

function wholeLineDoubt({ count, quality, evidence }: JudgedLine, whole: Stretch[]): Warning | undefined {
  const { spacing, noise, isDrawn } = quality;
  // A few straights that came point by point are a road of straights, not a rough sketch of one.
  if (spacing > POOR.spacing && !(evidence.wasFilled && count < FEW_POINTS))
    return warning("coarse-input", { spacing }, whole);
  // Averaging helps less than it seems to where points scatter as far as they lie apart.
  const given = noise * Math.sqrt(evidence.averaged);
  const isNoisy = !isDrawn && (noise > POOR.noise || given > POOR.givenNoise);
  return isNoisy ? warning("noisy-input", { noise: given }, whole) : undefined;
}

/** A warning for each kind of doubt, with the stretches that it touches. */
export function findDoubts(fixes: JudgedLine, placed: (points: readonly Points[]) => Stretch[]): Warning[] {
  const { line, count, survey } = fixes;
  const poor = stretchesOver(line.accuracy, POOR.accuracy);
  const repaired = [...stretchesOver(line.doubt), ...zigzagsOf(fixes)];
  const cusps: Points[] = [];
  for (const i of survey.reversals) if (Math.abs(turnAt(line, i)) > CUSP) cusps.push([i, i]);
  const warnings: Warning[] = [];
  if (poor.length > 0)
    warnings.push(warning("poor-accuracy", { limit: POOR.accuracy, count: poor.length }, placed(poor)));
  if (repaired.length > 0) warnings.push(warning("doubtful-stop", { count: repaired.length }, placed(repaired)));
  if (cusps.length > 0) warnings.push(warning("doubles-back", { count: cusps.length }, placed(cusps)));
  const whole = wholeLineDoubt(fixes, placed([[0, count - 1]]));
  return whole ? [...warnings, whole] : warnings;
}
