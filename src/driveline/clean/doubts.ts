// Where a recording is too poor for its notes to be trusted.

import { counted } from "../../errors.js";
import { HARMLESS_NOISE, type Quality } from "../quality.js";
import { type Repairs, turnAt } from "./line.js";

/** In metres: the logger's own estimate of its error, the median step, and the sideways scatter. */
const POOR = { accuracy: 15, spacing: 60, noise: 2.5 };
/** Past this turn at one point, in radians, left cannot be told from right. */
const CUSP = (170 * Math.PI) / 180;

const ZIGZAG_FIXES = 3;

/** The first and last point of a stretch. */
export type Points = [first: number, last: number];

function stretchesOver(values: ArrayLike<number>, limit: number): Points[] {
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
function zigzagsOf({ survey: { reversals }, quality }: Repairs): Points[] {
  if (quality.isDrawn || quality.noise < HARMLESS_NOISE) return [];
  return reversals.flatMap((first, i): Points[] =>
    reversals[i + 1] - first <= ZIGZAG_FIXES ? [[first, reversals[i + 1]]] : [],
  );
}

function wholeLineFault({ spacing, noise, isDrawn }: Quality): [code: string, fault: string] | undefined {
  if (spacing > POOR.spacing)
    return ["coarse-input", `The points lie about ${Math.round(spacing)} m apart, too coarse`];
  if (!isDrawn && noise > POOR.noise)
    return ["noisy-input", `The points scatter by about ${Math.round(noise)} m, too noisy`];
  return undefined;
}

/** Warns of each kind of doubt, and returns the stretches that it touches. */
export function findDoubts(repairs: Repairs): Points[] {
  const { line, survey } = repairs;
  const doubts = line.accuracy ? stretchesOver(line.accuracy, POOR.accuracy) : [];
  if (doubts.length > 0) {
    const where = `in ${counted(doubts.length, "stretch", "stretches")}, whose notes are marked uncertain`;
    repairs.warn("poor-accuracy", `The logger reports errors of over ${POOR.accuracy} m ${where}.`);
  }
  const repaired = [...(line.doubt ? stretchesOver(line.doubt, 0) : []), ...zigzagsOf(repairs)];
  if (repaired.length > 0) {
    const where = `in ${counted(repaired.length, "place")}, whose notes are marked uncertain`;
    repairs.warn("doubtful-stop", `A stop cannot be told from the road around it ${where}.`);
  }
  const cusps = survey.reversals.filter((i) => Math.abs(turnAt(line, i)) > CUSP);
  if (cusps.length > 0) {
    const where = `in ${counted(cusps.length, "place")}, where left cannot be told from right`;
    repairs.warn("doubles-back", `The line doubles straight back ${where}; those notes are marked uncertain.`);
  }
  const fault = wholeLineFault(repairs.quality);
  for (const cusp of cusps) repaired.push([cusp, cusp]);
  if (!fault) return doubts.concat(repaired);
  repairs.warn(fault[0], `${fault[1]} for trustworthy notes; all are marked uncertain.`);
  return [[0, line.x.length - 1]];
}
