// How soon the car will come to a place. Many model drivers go along with it, and the most like it drives on ahead.

import type { Course } from "./course.js";
import { BRISK, speedAfter } from "./model-driver.js";

const SHARES = [0.4, 0.5, 0.6, 0.7, 0.78, 0.86, 0.93, 1, 1.07, 1.15, 1.25, 1.4, 1.7, 2.2, 4];
const TOPS = [4, 6, 8, 10, 12.5, 15, 18, 21, 24, 28, 32, 36, 41, 46, 53, 62, 75];
/** The drivers are compared with the car after so many metres, and remember their errors for so many seconds. */
const LESSON = { metres: 20, memory: 40, leastSpeed: 2, worstError: 0.25 };
/** Where the road has not yet told two drivers apart, the one who is nearer to the brisk one leads. */
const PREJUDICE = 0.01;
/** How far a car's speed usually is from that of the likest driver, squared. */
const DRIVER_VARIANCE = 3 ** 2;
const STRIDE = 4;

interface Driver {
  share: number;
  top: number;
  prejudice: number;
  speed: number;
  error: number;
}

/** A model car that can be driven on. */
export interface Forecast {
  distance: number;
  speed: number;
  seconds: number;
}

export class Pace {
  readonly #course: Course;
  readonly #drivers: Driver[] = SHARES.flatMap((share) =>
    TOPS.map((top) => {
      const prejudice = PREJUDICE * (Math.log(share) ** 2 + Math.log(top / BRISK.top) ** 2);
      return { share, top, prejudice, speed: 0, error: 0 };
    }),
  );
  #likest = { share: 1, top: BRISK.top, speed: 0 };
  #lesson = { distance: Number.NaN, time: 0 };
  /** Since the last stop or jump. */
  #lessons = 0;

  constructor(course: Course) {
    this.#course = course;
  }

  /** A stop or a jump says nothing of the driver. */
  restart(distance: number, time: number, speed: number): void {
    this.#lesson = { distance, time };
    this.#lessons = 0;
    for (const driver of this.#drivers) driver.speed = Math.max(0, speed);
  }

  learn(distance: number, time: number, speed: number): void {
    const metres = distance - this.#lesson.distance;
    const seconds = time - this.#lesson.time;
    if (!(metres > LESSON.leastSpeed * (seconds - 2) && metres < 10 * LESSON.metres))
      this.restart(distance, time, speed);
    else if (metres >= LESSON.metres && seconds > 0) {
      this.#compare(metres, seconds);
      this.#lessons++;
      this.#lesson = { distance, time };
    }
  }

  /** A speed that comes from sparse fixes lags, so it is drawn towards that of the likest driver. */
  forecastFrom(distance: number, speed: number, variance: number): Forecast {
    const { share, top, speed: earlier } = this.#likest;
    const metres = Math.max(0, distance - this.#lesson.distance);
    const likely = speedAfter(earlier, metres, this.#course.limitAt(distance), share, top);
    const isTaught = this.#lessons > 0 && speed > LESSON.leastSpeed;
    const drawn = isTaught ? ((likely - speed) * variance) / (variance + DRIVER_VARIANCE) : 0;
    return { distance, speed: Math.max(0, speed + drawn), seconds: 0 };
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
      const wanted = speedAfter(speed, metres, this.#course.limitAt(forecast.distance), share, top);
      forecast.speed = Math.max(wanted, Math.sqrt(Math.max(0, speed * speed - braking * metres)));
      forecast.seconds += (2 * metres) / (speed + forecast.speed);
    }
  }

  #compare(metres: number, seconds: number): void {
    const strides = Math.ceil(metres / (2 * STRIDE));
    const stride = metres / strides;
    const limits = Array.from({ length: strides }, (_, i) =>
      this.#course.limitAt(this.#lesson.distance + (i + 1) * stride),
    );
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
