// How fast a curve is comfortable, and how much a driver must slow for it. Speeds are in km/h.
import type { Alignment } from "../analysis/measure-curves.js";
import { countWhile } from "../road/stretch.js";
import type { CommonTags } from "./tags.js";

/** The side friction at which drivers feel discomfort, by speed: AASHTO's Green Book (2018), table 3-7. */
const SIDE_FRICTION = [
  [15, 0.4],
  [20, 0.35],
  [30, 0.28],
  [40, 0.23],
  [50, 0.19],
  [60, 0.17],
  [70, 0.15],
  [80, 0.14],
  [90, 0.13],
  [100, 0.12],
  [110, 0.11],
  [120, 0.09],
  [130, 0.08],
];
/** A map does not say how a curve is banked. */
const SUPERELEVATION = 0.06;
/** Gravity, for km/h and metres. */
const GRAVITY = 127;
const RADII = SIDE_FRICTION.map(([speed, friction]) => speed ** 2 / (GRAVITY * (SUPERELEVATION + friction)));

/** The speed at which a radius is the Green Book's least, up to its highest speed. */
export function comfortSpeed(radius: number): number {
  const above = countWhile(RADII, (least) => least < radius);
  if (above === RADII.length) return SIDE_FRICTION[above - 1][0];
  const [speed, friction] = SIDE_FRICTION[above];
  const slope = above > 0 ? (friction - SIDE_FRICTION[above - 1][1]) / (speed - SIDE_FRICTION[above - 1][0]) : 0;
  // V² = 127 R (e + f), where f is linear in V between two rows of the table.
  const half = (GRAVITY * radius * slope) / 2;
  return half + Math.sqrt(half ** 2 + GRAVITY * radius * (SUPERELEVATION + friction - slope * speed));
}

/** What a metre adds to the square of the speed at 0.85 m/s², at which drivers gain and lose it (Lamm and others, 1988). */
const GAIN = 2 * 0.85 * 3.6 ** 2;

/** The same at 2.5 m/s², at which a driver stops for a junction. */
const STOPPING = 2 * 2.5 * 3.6 ** 2;

/** The top speed on a straight between two curves. Where it is too short to matter, that is the first curve's. */
export function approachSpeed(before: number, straight: number, comfort: number): number {
  const reached = Math.sqrt(
    Math.min((before ** 2 + comfort ** 2 + GAIN * straight) / 2, before ** 2 + GAIN * straight),
  );
  return Math.max(before, reached);
}

/** Where a way has no speed limit. */
const USUAL_SPEEDS: Record<string, number> = {
  motorway: 120,
  trunk: 100,
  primary: 90,
  secondary: 90,
  tertiary: 80,
  unclassified: 60,
  road: 60,
  residential: 40,
  service: 30,
  track: 30,
  living_street: 20,
};
const OPEN_ROAD = 100;
const SLIP_ROAD = 60;

function freeSpeed({ highway, maxspeed }: CommonTags): number {
  if (maxspeed !== null) return maxspeed;
  if (highway && Object.hasOwn(USUAL_SPEEDS, highway)) return USUAL_SPEEDS[highway];
  return highway?.endsWith("_link") ? SLIP_ROAD : OPEN_ROAD;
}

export interface CurveSpeeds {
  /** Metres to the neighbouring curve, or to the end of the road or of what was recorded. */
  straightBefore: number;
  straightAfter: number;
  comfortSpeed: number;
  /** From the approach speed down to `comfortSpeed`. Null where the curve may not be driven that way. */
  speedDropForward: number | null;
  speedDropBackward: number | null;
}

/** `tags[i]` are those of curve `i`. A car sets out from a standstill at each end of the road. */
export function speedsOf({ curves, length, gaps }: Alignment, tags: readonly CommonTags[]): CurveSpeeds[] {
  const first = curves[0]?.start.distance;
  const last = curves.at(-1);
  // A curve across a lap's seam is listed last, and ends before the first begins.
  const seam = last && last.end.distance <= last.start.distance ? last.end.distance : undefined;
  const speeds = curves.map(({ start, end, radius }, i): CurveSpeeds => {
    const from = Math.max(
      curves[i - 1]?.end.distance ?? seam ?? 0,
      gaps.findLast((gap) => gap.end <= start.distance)?.end ?? 0,
    );
    const next = curves[i + 1]?.start.distance ?? (seam === undefined ? length : first);
    const to = Math.min(next, gaps.find((gap) => gap.start >= end.distance)?.start ?? Infinity);
    return {
      straightBefore: Math.max(0, start.distance - from),
      straightAfter: Math.max(0, to - end.distance),
      comfortSpeed: comfortSpeed(radius),
      speedDropForward: null,
      speedDropBackward: null,
    };
  });
  for (const isForward of [true, false]) {
    for (let k = 0, speed = 0; k < curves.length; k++) {
      // A curve across the seam comes last either way round.
      const i = isForward ? k : (2 * curves.length - (seam === undefined ? 1 : 2) - k) % curves.length;
      const [own, free] = [speeds[i], freeSpeed(tags[i])];
      const straight = isForward ? own.straightBefore : own.straightAfter;
      // Where a map's road ends so soon that a driver slows more for that, the curve asks for nothing.
      const left = isForward ? length - curves[i].center.distance : curves[i].center.distance;
      const isAtEnd = curves[i].id !== undefined && seam === undefined && STOPPING * left < own.comfortSpeed ** 2;
      const drop = isAtEnd
        ? 0
        : Math.max(0, Math.min(free, approachSpeed(speed, straight, own.comfortSpeed)) - own.comfortSpeed);
      if (curves[i].traffic !== (isForward ? "backward" : "forward"))
        own[isForward ? "speedDropForward" : "speedDropBackward"] = drop;
      speed = Math.min(free, own.comfortSpeed, Math.sqrt(speed ** 2 + GAIN * (straight + curves[i].length)));
    }
  }
  return speeds;
}
