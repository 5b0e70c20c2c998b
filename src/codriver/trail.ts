// One belief about where the car is, kept up from fix to fix by a Kalman filter of distance and speed.

import type { Search } from "../road/nearest.js";
import type { RoadLocation } from "../road/road.js";
import type { Course } from "./course.js";

/** The variances of a fix along the road, of a reported speed, and of the change of speed in a second. */
const VARIANCE = { fix: 2 ** 2, speed: 0.7 ** 2, driving: 4 ** 2, unknownSpeed: 30 ** 2, knownSpeed: 4 ** 2 };
/** The next fix is sought within this many metres of where it should be, and further where the speed is in doubt. */
const WINDOW = { metres: 18, deviations: 3 };
/** The other leg is sought when a fix falls so many metres behind a car that is not yet reversing, in m/s. */
const HAIRPIN = { behind: 3, leastSpeed: -5, reach: 30 };
/** Few take corners faster than this many times the brisk driver. */
const MOST_OF_LIMIT = 1.15;
/** A trail is steady when so many fixes in a row lay no more than so many metres ahead of where they were expected. */
const STEADY = { fixes: 3, metres: 14 };
/** Seconds over which offsets are averaged. */
const MEMORY = { offset: 3, scatter: 60 };

/** A fix, ready to be sought on the road. */
export interface Sighting {
  search: Search;
  time: number;
  /** Metres from the line within which it is on the road. */
  reach: number;
  speed?: number;
}

function nearestBetween(
  course: Course,
  { search, reach }: Sighting,
  start: number,
  end: number,
  expected: number,
): RoadLocation | undefined {
  const found = course.within(search, { start, end }, expected);
  // At an edge, the true nearest point lies beyond it.
  const isInside = Math.min(found.distance - start, end - found.distance) > course.road.step / 2;
  return isInside && found.offset <= reach ? found : undefined;
}

export class Trail {
  /** Metres along the course, and metres a second along it, which are negative going the wrong way. */
  distance: number;
  speed = 0;
  speedVariance = VARIANCE.unknownSpeed;
  /** The usual metres from the line: of late, and over a longer time. */
  offset: number;
  scatter: number;
  /** Of its last fix. */
  time: number;
  fixes = 1;
  /** The place and time of its first fix. */
  readonly origin: number;
  readonly since: number;
  #distanceVariance = VARIANCE.fix;
  #covariance = 0;
  #steadyFixes = 0;

  constructor({ distance, offset }: RoadLocation, { time, speed }: Sighting) {
    this.distance = this.origin = distance;
    this.offset = this.scatter = offset;
    this.time = this.since = time;
    if (speed !== undefined) this.#takeSpeed(speed);
  }

  get knowsSpeed(): boolean {
    return this.speedVariance < VARIANCE.knownSpeed;
  }

  get isSteady(): boolean {
    return this.#steadyFixes >= STEADY.fixes;
  }

  expectedAt(time: number): number {
    return this.distance + this.speed * (time - this.time);
  }

  /** Takes a fix that follows on from the last. Any other changes nothing. */
  follows(course: Course, sighting: Sighting, isReversing = false): boolean {
    const seconds = sighting.time - this.time;
    const expected = this.expectedAt(sighting.time);
    const doubt = seconds * Math.sqrt(this.speedVariance + VARIANCE.driving * seconds);
    const half = WINDOW.metres + WINDOW.deviations * doubt;
    // Carried on at its speed, a car that brakes for a hairpin would be expected on the way out of it.
    const allowed = MOST_OF_LIMIT * course.limitAt((this.distance + expected) / 2);
    const likely = Math.min(expected, this.distance + seconds * allowed);
    const found = nearestBetween(course, sighting, likely - half, expected + half, likely);
    if (found) this.take((!isReversing && this.#otherLeg(course, sighting, found)) || found, sighting);
    return found !== undefined;
  }

  /** Out of a hairpin, a fix may lie nearer to the leg that led in. A car more likely went on than backed up. */
  #otherLeg(course: Course, sighting: Sighting, found: RoadLocation): RoadLocation | undefined {
    const behind = this.distance - found.distance;
    if (behind < HAIRPIN.behind || this.speed < HAIRPIN.leastSpeed) return undefined;
    const mirrored = this.distance + behind;
    const other = nearestBetween(
      course,
      sighting,
      this.distance + HAIRPIN.behind / 2,
      mirrored + HAIRPIN.reach,
      mirrored,
    );
    return other && other.offset < found.offset + behind + this.offset ? other : undefined;
  }

  take({ distance, offset }: RoadLocation, { time, speed }: Sighting): void {
    const seconds = time - this.time;
    const drift = VARIANCE.driving * seconds;
    const spread = this.#covariance + seconds * this.speedVariance;
    const own = this.#distanceVariance + seconds * (this.#covariance + spread) + (drift * seconds * seconds) / 3;
    const shared = spread + (drift * seconds) / 2;
    const total = own + VARIANCE.fix;
    const surprise = distance - this.expectedAt(time);
    this.distance = distance - (surprise * VARIANCE.fix) / total;
    this.speed += (surprise * shared) / total;
    this.#distanceVariance = (own * VARIANCE.fix) / total;
    this.#covariance = (shared * VARIANCE.fix) / total;
    this.speedVariance += drift - (shared * shared) / total;
    this.fixes++;
    this.#steadyFixes = surprise > STEADY.metres ? 0 : this.#steadyFixes + 1;
    const weight = (memory: number): number => Math.min(1, Math.max(1 / this.fixes, seconds / memory));
    this.offset += (offset - this.offset) * weight(MEMORY.offset);
    this.scatter += (offset - this.scatter) * weight(MEMORY.scatter);
    this.time = time;
    if (speed !== undefined) this.#takeSpeed(speed);
  }

  /** A reported speed has no direction, and may be a spinning wheel's, so it counts only where the fixes bear it out. */
  #takeSpeed(reported: number): void {
    const surprise = (this.speed < 0 ? -reported : reported) - this.speed;
    const total = this.speedVariance + VARIANCE.speed;
    if (this.knowsSpeed ? surprise * surprise > 9 * total : reported > 1) return;
    this.speed += (surprise * this.speedVariance) / total;
    this.#covariance *= VARIANCE.speed / total;
    this.speedVariance *= VARIANCE.speed / total;
  }
}
