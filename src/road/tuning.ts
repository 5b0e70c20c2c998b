// The numbers that were fitted to stage authors' notes, and the settings that follow from them for one recording.
// `npm run tune` fits them again. Lengths are in metres and angles in degrees.
import { HARMLESS_NOISE, PHONE_NOISE, type Quality } from "../driveline/quality.js";

import { DEFAULT_SETTINGS } from "../geometry/measure-options.js";
import { RADIANS } from "../geometry/points.js";
import type { CornerSettings } from "../kernel/bends.js";
import type { CrestSettings } from "../kernel/humps.js";
import type { MeasureSettings } from "../kernel/measure.js";
import type { ProfileSettings } from "../kernel/profile.js";

export const TUNING = {
  /** A corner is graded on the curvature that it keeps up over about this length. */
  cornerWindow: 20.3,
  /** The heading must swing back this far before it counts as a turn the other way. */
  hysteresis: 10.1,
  /** One turn is two corners where its curvature dips under this share of the peaks on both sides... */
  dipShare: 0.738,
  /** ...and each side turns this far. */
  splitAngle: 12.8,
  /** A bend is called if it turns this far... */
  leastAngle: 2.87,
  /** ...and by this share of the other turning around it as well. */
  contextShare: 0.0523,

  /** At a phone's noise, the heading is averaged over this length more... */
  noiseWindow: 6.13,
  /** ...and over this length where the road's radius stays above `calmRadius`. */
  calmWindow: 40.4,
  calmRadius: 48.8,
  /** At a phone's noise, `hysteresis` and `leastAngle` are larger by this share. */
  noiseAllowance: 0.745,
  /** A planner has dropped the slightest bends too, so a drawn line needs this share of the angles. */
  drawnShare: 0.669,
  /** A turn of one radian at a drawn node is taken to begin this far before it. */
  cut: 3.4,

  /** Averaging flattens a brief corner: under a right angle, the radius shrinks by this power of the angle... */
  anglePower: 0.166,
  /** ...and on a rough line by this power more. */
  roughAnglePower: 0.141,
  /** A corner is met faster on an open road: the radius shrinks by this power of how much more open than... */
  openPower: 0.138,
  /** ...this mean radius the road around it is. */
  twistyRadius: 63.3,

  /** The radius, so shrunk, up to which a corner gets each grade. */
  hairpinRadius: 16.4,
  oneRadius: 23.8,
  twoRadius: 34.1,
  threeRadius: 41,
  fourRadius: 57.6,
  fiveRadius: 98.3,

  /** A crest is measured above the chord that reaches this far to either side... */
  crestReach: 33.9,
  /** ...and is called from this prominence. */
  crestProminence: 0.806,
};

export type Tuning = typeof TUNING;

export const DETAILS = ["fewer", "normal", "more"] as const;
export type Detail = (typeof DETAILS)[number];

const SAMPLE_STEP = 2;
/** Even a clean line's heading is averaged over this length. */
const LEAST_WINDOW = 3;
/** Spreading each turn over its steps blurs a line like a window of this share of a step. */
const STEP_BLUR = 0.75;

/** 0 for a clean, dense line; 1 for one as rough as a phone's or a planner's. */
export const roughnessOf = ({ noise, isDrawn }: Quality): number =>
  isDrawn ? 1 : noise < HARMLESS_NOISE ? 0 : Math.min(1, noise / PHONE_NOISE);

/** 0 for a clean or drawn line, and 1 at a phone's noise. */
function noisinessOf({ noise, isDrawn }: Quality): number {
  return isDrawn || noise < HARMLESS_NOISE ? 0 : Math.min(3, Math.sqrt(noise / PHONE_NOISE));
}

export const noiseWindowOf = (quality: Quality, tuning: Tuning): number =>
  LEAST_WINDOW + tuning.noiseWindow * noisinessOf(quality);

export function profileSettings(quality: Quality, tuning: Tuning): ProfileSettings {
  const noisiness = Math.min(1, noisinessOf(quality));
  const noiseWindow = noiseWindowOf(quality, tuning);
  // Blurs add as squares, and the noise window and the spacing have done part of the blurring already.
  const blurLeft = tuning.cornerWindow ** 2 - noiseWindow ** 2 - (STEP_BLUR * quality.spacing) ** 2;
  return {
    step: SAMPLE_STEP,
    // A logger's points fall anywhere, so a turn at one of them was made over the whole of its steps.
    cut: quality.isDrawn ? tuning.cut : Infinity,
    noiseWindow,
    calmWindow: tuning.calmWindow,
    calmCurvature: noisiness / tuning.calmRadius,
    positionWindow: noiseWindow - LEAST_WINDOW,
    cornerWindow: Math.sqrt(Math.max((4 * SAMPLE_STEP) ** 2, blurLeft)),
    taper: tuning.cornerWindow,
    hysteresis: tuning.hysteresis * (1 + tuning.noiseAllowance * noisiness) * RADIANS,
  };
}

/** How many times the usual angle a bend needs at each level of detail. */
export const DETAIL_FACTORS: Record<Detail, number> = { fewer: 3, normal: 1, more: 0.4 };

export function cornerSettings(quality: Quality, detail: Detail, tuning: Tuning): CornerSettings {
  const noisiness = Math.min(1, noisinessOf(quality));
  const share = quality.isDrawn ? tuning.drawnShare : 1;
  const needed = share * DETAIL_FACTORS[detail];
  return {
    straightRadius: 3000,
    dipShare: Math.min(1, tuning.dipShare ** share),
    splitAngle: share * tuning.splitAngle * RADIANS,
    leastAngle: tuning.leastAngle * (needed + tuning.noiseAllowance * noisiness) * RADIANS,
    // Between two hairpins, the context could outweigh a bend that is slow enough to matter.
    sureAngle: (detail === "fewer" ? 20 : 15) * RADIANS,
    contextShare: needed * tuning.contextShare,
    contextReach: 75,
    edgeShare: 0.16 + 0.08 * noisiness,
    trimAngle: 8 * (1 + noisiness) * RADIANS,
  };
}

/** Two circles always fit noise better than one, so a noisy corner must fit one worse before it is split. */
export function cornerMeasuring(quality: Quality): MeasureSettings {
  return { ...DEFAULT_SETTINGS, fitThreshold: DEFAULT_SETTINGS.fitThreshold * (1 + 4 * noisinessOf(quality)) };
}

export function crestSettings({ crestReach }: Tuning): CrestSettings {
  return {
    chordReach: crestReach,
    lipReach: 8,
    approachReach: 60,
    surroundReach: 200,
    leastHeight: 0.3,
    slowRadius: 60,
  };
}
