import type { HeightFault } from "../../messages/line-warnings.js";
import { warning } from "../../messages/warnings.js";
import type { Repairs } from "./repairs.js";

/** In metres: a crest of half a metre shows only in a line that is better than all of these. */
const CREST_GRADE = { heightNoise: 0.025, terraceHeight: 0.06, accuracy: 1, noise: 0.25, spacing: 12 };
/** Crests are not looked for where more than this share of the heights had to be filled in. */
const MOST_FILLED = 0.1;

/** Fills missing heights in from their neighbours, and returns the share that was missing. */
export function fillHeights(repairs: Repairs): number {
  const { line, count } = repairs;
  if (!line.z || !repairs.survey.lacksHeights) return 0;
  const z = new Float64Array(line.z);
  let [known, missing] = [-1, 0];
  for (let i = 0; i < count; i++) {
    if (!Number.isFinite(z[i])) continue;
    for (let j = known + 1; j < i; j++)
      z[j] = known < 0 ? z[i] : z[known] + ((z[i] - z[known]) * (j - known)) / (i - known);
    missing += i - known - 1;
    known = i;
  }
  missing += count - 1 - known;
  repairs.replace({ ...line, z: known < 0 ? undefined : z.fill(z[known], known) });
  if (known >= 0) repairs.warn(warning("missing-heights", { points: missing }));
  return missing / count;
}

function isMostlyOver(values: ArrayLike<number>, limit: number): boolean {
  let over = 0;
  for (let i = 0; i < values.length; i++) if (values[i] > limit) over++;
  return over > values.length / 2;
}

/** Why the heights cannot show crests, if they cannot. */
export function heightFault({ survey, line, quality }: Repairs, filledShare: number): HeightFault | undefined {
  if (filledShare > MOST_FILLED) return "missing";
  if (survey.spacing > CREST_GRADE.spacing) return "sparse";
  if (survey.heightNoise > CREST_GRADE.heightNoise) return "noisy";
  if (survey.terraceHeight > CREST_GRADE.terraceHeight) return "rounded";
  // A receiver's height is always worse than its position, however smooth it looks.
  const isInexact = quality.noise > CREST_GRADE.noise || isMostlyOver(line.accuracy ?? [], CREST_GRADE.accuracy);
  return isInexact ? "inexact" : undefined;
}
