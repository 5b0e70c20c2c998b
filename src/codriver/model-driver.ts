// How fast a road can be driven. It times calls and moves a rehearsal's marker, and is no advice on speed.

import { type Road, samplesOf } from "../road/road.js";
import { clamp } from "../road/stretch.js";

/** A brisk driver, in m/s² and m/s. Every other has a share of this speed in corners, and another top speed. */
export const BRISK = { cornering: 7, braking: 6.5, accelerating: 3.7, slowest: 5, top: 36 };
const FASTEST = 150;

const limits = new WeakMap<Road, Float32Array>();

/** The brisk driver's greatest speed at each sample, for the corner there and the braking for the next. */
export function limitsOf(road: Road): Float32Array {
  let limit = limits.get(road);
  if (limit) return limit;
  const { curvature, step } = samplesOf(road);
  limit = new Float32Array(curvature.length);
  for (let i = limit.length - 1, next = FASTEST; i >= 0; i--) {
    const inCorner = clamp(Math.sqrt(BRISK.cornering / Math.abs(curvature[i])) || 0, BRISK.slowest, FASTEST);
    limit[i] = next = Math.min(inCorner, Math.sqrt(next * next + 2 * BRISK.braking * step));
  }
  limits.set(road, limit);
  return limit;
}

/** A driver's speed some metres on, where the brisk one's limit is `limit`. */
export function speedAfter(speed: number, metres: number, limit: number, share: number, top: number): number {
  return Math.min(top, share * limit, Math.sqrt(speed * speed + 2 * BRISK.accelerating * share * share * metres));
}

/** The second at which the brisk driver, setting off from sample `first`, passes each sample. */
export function briskTimes(road: Road, first: number): Float64Array {
  const limit = limitsOf(road);
  const times = new Float64Array(limit.length);
  for (let i = first + 1, speed = 0; i < times.length; i++) {
    const next = speedAfter(speed, road.step, limit[i], 1, BRISK.top);
    times[i] = times[i - 1] + (2 * road.step) / (speed + next);
    speed = next;
  }
  return times;
}
