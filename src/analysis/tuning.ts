// The numbers that were fitted to stage authors' notes, and the settings that follow from them for one recording.
// `npm run tune` fits them again. Lengths are in metres and angles in degrees.
import type { CornerSettings, CrestSettings } from "../kernel/features.js";
import type { ProfileSettings } from "../kernel/profile.js";
import type { Detail } from "./options.js";
import type { Quality } from "./types.js";

export const TUNING = {
  /** A corner is graded on the curvature that it keeps up over this length. */
  cornerWindow: 21.5,
  /** The heading must swing back this far before it counts as a turn the other way. */
  hysteresis: 10.3,
  /** One turn is two corners where its curvature dips under this share of the peaks on both sides... */
  dipShare: 0.72,
  /** ...and each side turns this far. */
  splitAngle: 13,
  /** A bend is called if it turns this far... */
  leastAngle: 3.4,
  /** ...and this share of the other turning around it as well. */
  contextShare: 0.09,

  /** A noisy line's heading is averaged over this length more. */
  noiseWindow: 11,
  /** How much further a noisy line must swing back, and must turn to be called. */
  noiseHysteresis: 5.7,
  noiseAngle: 1.6,
  noiseContext: 0.35,
  /** A noisy or sparse line hides some of a corner's tightness, so its radius is taken as this much smaller. */
  roughMargin: 0.12,
  roughAnglePower: 0.1,
  spacingBlur: 0.5,
  /** A planner has already dropped the slightest bends, so those left need only this share of the angles above. */
  drawnShare: 0.65,
  drawnDip: 1.08,
  drawnContext: 0.44,
  drawnMargin: 0.12,
  drawnAnglePower: 0.1,
  skew: 1.05,
  cut: 6.6,
  taper: 15,
  sureAngle: 28,
  edgeShare: 0.36,
  trimAngle: 5,

  /** The tightest radius up to which a corner gets each grade. */
  hairpinRadius: 12.7,
  oneRadius: 22.5,
  twoRadius: 35.2,
  threeRadius: 44.7,
  fourRadius: 74,
  fiveRadius: 148,
  sixRadius: 500,
  hairpinAngle: 135,
  squareRadius: 19,

  /** A crest is measured above the chord that reaches this far to either side... */
  crestReach: 35,
  /** ...and is called from this prominence. */
  crestProminence: 0.7,
  slowRadius: 50,
  approachReach: 50,
};

export type Tuning = typeof TUNING;

export const RADIANS = Math.PI / 180;

/** The sideways scatter of a phone's fixes, which the noise figures above were fitted at. */
const PHONE_NOISE = 0.6;
const SAMPLE_STEP = 2;

/** 0 for a clean line, 1 for one as rough as a phone's. */
export const roughnessOf = ({ noise }: Quality): number => Math.min(1, noise / PHONE_NOISE);

const noisinessOf = (quality: Quality): number => (quality.isDrawn ? 0 : roughnessOf(quality));

export function noiseWindowOf({ noise, isDrawn }: Quality, tuning: Tuning): number {
  return 1.5 * SAMPLE_STEP + (isDrawn ? 0 : tuning.noiseWindow * Math.min(3, noise / PHONE_NOISE));
}

export function profileSettings(quality: Quality, tuning: Tuning): ProfileSettings {
  const noiseWindow = noiseWindowOf(quality, tuning);
  // Blurs add as squares, and the spacing and the noise window have done part of the blurring already.
  const blurLeft = tuning.cornerWindow ** 2 - noiseWindow ** 2 - (tuning.spacingBlur * quality.spacing) ** 2;
  return {
    step: SAMPLE_STEP,
    skew: tuning.skew,
    cut: tuning.cut,
    noiseWindow,
    positionWindow: noiseWindow - 1.5 * SAMPLE_STEP,
    cornerWindow: Math.sqrt(Math.max(8 ** 2, blurLeft)),
    taper: tuning.taper,
    hysteresis: (tuning.hysteresis + tuning.noiseHysteresis * noisinessOf(quality)) * RADIANS,
  };
}

/** How many times the usual angle a bend needs at each level of detail. */
export const DETAIL_FACTORS: Record<Detail, number> = { fewer: 2.5, normal: 1, more: 0.4 };

export function cornerSettings(quality: Quality, detail: Detail, tuning: Tuning): CornerSettings {
  const noisiness = noisinessOf(quality);
  const share = quality.isDrawn ? tuning.drawnShare : 1;
  const context = quality.isDrawn ? tuning.drawnContext : 1 + (tuning.noiseContext - 1) * noisiness;
  return {
    straightRadius: 3000,
    dipShare: Math.min(0.95, tuning.dipShare * (quality.isDrawn ? tuning.drawnDip : 1)),
    splitAngle: share * tuning.splitAngle * RADIANS,
    leastAngle: (DETAIL_FACTORS[detail] * share * tuning.leastAngle + tuning.noiseAngle * noisiness) * RADIANS,
    sureAngle: tuning.sureAngle * RADIANS,
    contextShare: DETAIL_FACTORS[detail] * context * tuning.contextShare,
    contextReach: 75,
    edgeShare: tuning.edgeShare,
    trimAngle: tuning.trimAngle * RADIANS,
  };
}

export function crestSettings(tuning: Tuning): CrestSettings {
  return {
    chordReach: tuning.crestReach,
    lipReach: 8,
    approachReach: tuning.approachReach,
    surroundReach: 200,
    leastHeight: 0.3,
    slowRadius: tuning.slowRadius,
  };
}
