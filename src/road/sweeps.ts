// On a rough line the curvature of a long, gentle bend rises and falls with the error of its points, not with the road.

import { isExact, type Quality } from "../driveline/quality.js";
import { type Bends, bendsAt, setBend } from "../kernel/bends.js";
import type { Profile } from "../kernel/profile.js";
import { clamp } from "./stretch.js";

/** A sweep is nowhere tighter than this radius and is this long, in metres. Its parts are alike within this factor. */
const SWEEP = { radius: 200, metres: 300, ratio: 2.5 };

/** Whether bend `i` is gentle, and so near a like one before it that the points could not show the road curving between. */
function carriesOn({ first, last, angle, peak }: Bends, i: number, step: number, tolerance: number): boolean {
  const gentler = Math.min(peak[i - 1], peak[i]);
  const tighter = Math.max(peak[i - 1], peak[i]);
  const bulge = (gentler * ((first[i] - last[i - 1]) * step) ** 2) / 8;
  return (
    angle[i - 1] * angle[i] > 0 && tighter * SWEEP.radius < 1 && tighter < SWEEP.ratio * gentler && bulge <= tolerance
  );
}

/** Joins the parts of each sweep, and gives it the curvature that it keeps up beyond the noise. It spoils `bends`. */
export function withWholeSweeps(bends: Bends, profile: Profile, quality: Quality): Bends {
  if (isExact(quality)) return bends;
  const { first, last, angle, peak } = bends;
  const { step } = profile;
  // Points that are off by the tolerance make this much curvature over the shortest stretch that shows a sweep.
  const noise = quality.isDrawn ? 0 : (8 * quality.tolerance) / (SWEEP.metres / 4) ** 2;
  const kept: number[] = [];
  for (let from = 0, to = 1; from < first.length; from = to++) {
    while (to < first.length && carriesOn(bends, to, step, quality.tolerance)) to++;
    if ((last[to - 1] - first[from]) * step < SWEEP.metres || peak[from] * SWEEP.radius >= 1) {
      for (let i = from; i < to; i++) kept.push(i);
      continue;
    }
    setBend(bends, from, profile, first[from], last[to - 1]);
    const mean = Math.abs(angle[from]) / ((last[from] + 1 - first[from]) * step);
    peak[from] = clamp(mean, peak[from] - noise, peak[from]);
    kept.push(from);
  }
  return kept.length < first.length ? bendsAt(bends, kept) : bends;
}
