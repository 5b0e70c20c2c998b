// How soon the car will come to a place. Many model drivers go along with it, and the most like it drives on ahead.

import { type Road, samplesOf } from "../road/road.js";
import { clamp } from "../road/stretch.js";
import type { Course } from "./course.js";

/** A brisk driver, in m/s² and m/s. Every other has a share of his speed in corners, and a top speed of his own. */
const BRISK = { cornering: 7, braking: 6.5, accelerating: 3.7, slowest: 5, top: 36 };
const FASTEST = 150;
const SHARES = [0.4, 0.5, 0.6, 0.7, 0.78, 0.86, 0.93, 1, 1.07, 1.15, 1.25, 1.4, 1.7, 2.2, 4];
const TOPS = [4, 6, 8, 10, 12.5, 15, 18, 21, 24, 28, 32, 36, 41, 46, 53, 62, 75];
/** The drivers are compared with the car after so many metres, and remember their errors for so many seconds. */
const LESSON = { metres: 20, memory: 40, leastSpeed: 2, worstError: 0.25 };
/** Where the road has not yet told two drivers apart, the one who is nearer to the brisk one leads. */
const PREJUDICE = 0.01;
const STRIDE = 4;

interface Driver {
  share: number;
  top: number;
  prejudice: number;
  speed: number;
  error: number;
}

const limits = new WeakMap<Road, Float32Array>();

/** The brisk driver's greatest speed at each sample, for the corner there and the braking for the next. */
function limitsOf(road: Road): Float32Array {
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
function speedAfter(speed: number, metres: number, limit: number, share: number, top: number): number {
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

/** A model car that can be driven on. */
export interface Forecast {
  distance: number;
  speed: number;
  seconds: number;
}

export class Pace {
  readonly #course: Course;
  readonly #limits: Float32Array;
  readonly #drivers: Driver[] = SHARES.flatMap((share) =>
    TOPS.map((top) => {
      const prejudice = PREJUDICE * (Math.log(share) ** 2 + Math.log(top / BRISK.top) ** 2);
      return { share, top, prejudice, speed: 0, error: 0 };
    }),
  );
  #likest = { share: 1, top: BRISK.top };
  #lesson = { distance: Number.NaN, time: 0 };

  constructor(course: Course) {
    this.#course = course;
    this.#limits = limitsOf(course.road);
  }

  /** A stop or a jump says nothing of the driver. */
  restart(distance: number, time: number, speed: number): void {
    this.#lesson = { distance, time };
    for (const driver of this.#drivers) driver.speed = Math.max(0, speed);
  }

  learn(distance: number, time: number, speed: number): void {
    const metres = distance - this.#lesson.distance;
    const seconds = time - this.#lesson.time;
    if (!(metres > LESSON.leastSpeed * (seconds - 2) && metres < 10 * LESSON.metres))
      this.restart(distance, time, speed);
    else if (metres >= LESSON.metres && seconds > 0) {
      this.#compare(metres, seconds);
      this.#lesson = { distance, time };
    }
  }

  /** Drives a forecast on to a place, or until it has taken `mostSeconds`. */
  driveOn(forecast: Forecast, distance: number, mostSeconds: number): void {
    const { share } = this.#likest;
    const top = Math.max(this.#likest.top, forecast.speed);
    const braking = 2 * BRISK.braking * Math.max(1, share * share);
    while (forecast.distance < distance && forecast.seconds < mostSeconds) {
      const { speed } = forecast;
      const metres = Math.min(STRIDE, distance - forecast.distance);
      forecast.distance = Math.min(distance, forecast.distance + STRIDE);
      const wanted = speedAfter(speed, metres, this.#limitAt(forecast.distance), share, top);
      forecast.speed = Math.max(wanted, Math.sqrt(Math.max(0, speed * speed - braking * metres)));
      forecast.seconds += (2 * metres) / (speed + forecast.speed);
    }
  }

  #limitAt(distance: number): number {
    const index = Math.round(this.#course.onRoad(distance) / this.#course.road.step);
    return this.#limits[Math.min(index, this.#limits.length - 1)];
  }

  #compare(metres: number, seconds: number): void {
    const strides = Math.ceil(metres / (2 * STRIDE));
    const stride = metres / strides;
    const limits = Array.from({ length: strides }, (_, i) => this.#limitAt(this.#lesson.distance + (i + 1) * stride));
    const kept = Math.exp(-seconds / LESSON.memory);
    let least = Infinity;
    for (const driver of this.#drivers) {
      let taken = 0;
      for (const limit of limits) {
        const next = speedAfter(driver.speed, stride, limit, driver.share, driver.top);
        taken += (2 * stride) / (driver.speed + next);
        driver.speed = next;
      }
      const miss = (2 * (taken - seconds)) / (taken + seconds);
      driver.error = kept * driver.error + seconds * Math.min(miss * miss, LESSON.worstError);
      if (driver.error + driver.prejudice >= least) continue;
      least = driver.error + driver.prejudice;
      this.#likest = driver;
    }
  }
}
