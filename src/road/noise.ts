// Noise makes slight bends of its own. Among real corners a doubtful bend is called all the same, as the road is
// known to wind there; on a straight it is not.

import { HARMLESS_NOISE, type Quality } from "../driveline/quality.js";
import { type Bends, bendsAt, indicesOf } from "../kernel/bends.js";
import type { Profile } from "../kernel/profile.js";
import { noiseWindowOf, type Tuning } from "./tuning.js";

/** Scatter beyond this many metres may well be the road's own shape, so it excuses no more. */
const MOST_NOISE = 2.5;
/** A bend is sure if it turns by this many standard deviations of the heading's noise... */
const SURE_DEVIATIONS = 9;
/** ...or if the chords of this many metres before and after it part by more than scatter and drift explain. */
const LASTING = { metres: 50, scatters: 8 };
const WINDING_METRES = 250;

export function withoutNoise(bends: Bends, profile: Profile, quality: Quality, tuning: Tuning): Bends {
  const { spacing, isDrawn, drift } = quality;
  const noise = Math.min(MOST_NOISE, quality.noise);
  if (isDrawn || noise < HARMLESS_NOISE) return bends;
  const { x, y } = profile;
  const reach = Math.round(LASTING.metres / profile.step);
  const sureAngle = (SURE_DEVIATIONS * Math.SQRT2 * noise) / Math.max(spacing, noiseWindowOf(quality, tuning));
  const sureParting = LASTING.scatters * noise + drift;
  const isSure = (i: number): boolean => {
    const angle = bends.angle[i];
    if (Math.abs(angle) >= sureAngle) return true;
    const first = bends.first[i];
    const last = bends.last[i];
    const from = first - reach;
    const to = last + reach;
    if (from < 0 || to >= profile.count) return false;
    const [inX, inY, outX, outY] = [x[first] - x[from], y[first] - y[from], x[to] - x[last], y[to] - y[last]];
    return (Math.sign(angle) * (inX * outY - inY * outX)) / LASTING.metres >= sureParting;
  };
  const sure = indicesOf(bends, isSure);
  const winding = WINDING_METRES / profile.step;
  let next = 0;
  const isAmongSure = (i: number): boolean => {
    while (next < sure.length && bends.last[sure[next]] < bends.first[i] - winding) next++;
    return next < sure.length && bends.first[sure[next]] <= bends.last[i] + winding;
  };
  return bendsAt(bends, indicesOf(bends, isAmongSure));
}
