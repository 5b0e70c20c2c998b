// Where the car is. It is sought near its last place, and on the whole road only when that fails or it goes backwards.

import type { RoadLocation } from "../road/road.js";
import type { Course } from "./course.js";
import { type Sighting, Trail } from "./trail.js";

/** Calls are made only `on-road`. It is `waiting` before the first fix, and `lost` when fixes stop. */
export type CodriverStatus = "waiting" | "on-road" | "off-road" | "wrong-way" | "lost" | "finished";

/** Seconds without a fix for which the car is taken to carry on. */
export const CARRIES_ON = 4;
/** So many fixes in a row put the car at another place, or, over so many seconds, off the road. */
const CONFIRMED = { fixes: 3, nearby: 2, offRoadSeconds: 1, crossingSeconds: 3 };
/** In m/s. Anything slower may be a standing car's noise. */
const MOVING = 2;
/** In m/s: how fast a standing receiver may seem to creep back. */
const DRIFT = 0.5;
const TOP_SPEED = 90;
/** In metres: a true move back is longer than this, plus so many times the usual offset. */
const MOVE_BACK = { metres: 15, offsets: 4 };
/**
 * A fast car goes on between slow fixes, so a reset leaves it only a little behind the last. Up to so many seconds of that
 * driving count towards a move back, if this share of it was seen. A car that then gains so many m/s had only stray fixes.
 */
const RESET = { seconds: 1, share: 1 / 3, gain: 6 };
/** In metres: passes whose offsets differ by less are the same road. */
const SAME_ROAD = 6;
/** In metres: a car is more likely this near to its last place than anywhere else. */
const NEARBY = 80;
const MOST_RIVALS = 8;

/** A car that may have been put back, and the speed that it keeps under if it was. */
interface Reset {
  trail: Trail;
  topSpeed: number;
}

const isNearby = (rival: Trail, held: Trail): boolean => Math.abs(rival.distance - held.distance) < NEARBY;

/** Where hairpins lie side by side, a far one must fit the fixes clearly better than any that is near. */
function likeliest(rivals: readonly Trail[], held: Trail): Trail[] {
  const least = Math.min(...rivals.filter((rival) => isNearby(rival, held)).map(({ offset }) => offset));
  return rivals.filter((rival) => isNearby(rival, held) || rival.offset < least - SAME_ROAD);
}

export class Tracker {
  status: CodriverStatus = "waiting";
  /** Counts the times that the car was found at a new place, or truly moved back. */
  moves = 0;
  /** Whether the last of those was a move back. */
  hasMovedBack = false;
  #trail: Trail | undefined;
  #rivals: Trail[] = [];
  /** The car as it would be after a short reset, until more fixes tell. */
  #reset: Reset | undefined;
  /** The furthest that it has come, or, going the wrong way, the least. */
  #extreme: number;
  #misses = 0;
  #lastFix = 0;
  #turnedAt = 0;

  constructor(
    readonly course: Course,
    start: number,
  ) {
    this.#extreme = start;
  }

  get speed(): number {
    return this.#trail?.speed ?? 0;
  }

  get speedVariance(): number {
    return this.#trail?.speedVariance ?? 0;
  }

  /** Whether the corners ahead of its place are the ones that the car is coming to. */
  get isSure(): boolean {
    return this.status === "on-road" && this.#misses === 0 && this.#trail?.knowsSpeed === true && this.speed > -MOVING;
  }

  /** Metres along the course; the last known, where it is off the road or lost. */
  distanceAt(time: number): number | undefined {
    const trail = this.#trail;
    if (!trail) return undefined;
    const isReckoned = this.status === "on-road" && this.#misses === 0 && trail.knowsSpeed;
    return Math.max(0, Math.min(this.course.length, isReckoned ? trail.expectedAt(time) : trail.distance));
  }

  wait(time: number): void {
    if (time - this.#lastFix > CARRIES_ON && this.status !== "waiting" && this.status !== "finished")
      this.status = "lost";
  }

  update(sighting: Sighting): void {
    if (sighting.time < this.#lastFix) return;
    if (this.#provesReset(sighting)) return;
    const trail = this.#trail;
    const isFresh = trail !== undefined && sighting.time - trail.time <= CARRIES_ON;
    const isFollowed = isFresh
      ? trail.follows(this.course, sighting, this.status === "wrong-way")
      : this.#resumes(sighting);
    this.#misses = isFollowed ? 0 : this.#misses + 1;
    if (isFresh && this.#misses === 1) this.#reset ??= this.#suspectedReset(trail, sighting);
    if (this.status === "on-road") this.#extreme -= DRIFT * Math.min(CARRIES_ON, sighting.time - this.#lastFix);
    this.#lastFix = sighting.time;
    if (isFollowed && this.speed > -MOVING) this.#rivals.length = 0;
    else this.#seek(sighting);
    if (this.#trail && this.#misses === 0) this.#judge(this.#trail);
    else if (this.#isOffRoad(sighting.time)) this.status = "off-road";
  }

  #suspectedReset(held: Trail, sighting: Sighting): Reset | undefined {
    const [pass] = this.#passes(sighting);
    // A car that stray fixes carried ahead only seems to be put back.
    if (!pass || !held.isSteady || pass.offset > held.scatter + 2 * SAME_ROAD) return undefined;
    const [behind, slack] = [held.distance - pass.distance, this.#slack(held)];
    const unseen = held.speed * Math.min(RESET.seconds, sighting.time - held.time);
    const isBack = behind > RESET.share * slack && behind + unseen > slack && behind < NEARBY;
    return isBack ? { trail: new Trail(pass, sighting), topSpeed: held.speed + RESET.gain } : undefined;
  }

  /** Goes over to the place of a suspected reset once enough fixes have followed on from it. */
  #provesReset(sighting: Sighting): boolean {
    if (!this.#reset) return false;
    const { trail, topSpeed } = this.#reset;
    const goesOn = sighting.time - trail.time <= CARRIES_ON && trail.follows(this.course, sighting);
    if (!goesOn || trail.speed > topSpeed) this.#reset = undefined;
    if (!this.#reset || trail.fixes < CONFIRMED.fixes) return false;
    this.#lastFix = sighting.time;
    this.#goOver(trail, true);
    return true;
  }

  #isOffRoad(time: number): boolean {
    if (!this.#trail) return true;
    if (this.status === "finished" || this.#rivals.length > 0) return false;
    return this.#misses >= CONFIRMED.fixes && time - this.#trail.time >= CONFIRMED.offRoadSeconds;
  }

  /** The passes of a fix: those of the nearest road first, and of those, the nearest to where the car should be. */
  #passes({ search, reach, time }: Sighting): RoadLocation[] {
    const trail = this.#trail;
    const expected = trail?.expectedAt(this.#misses === 0 ? time : trail.time) ?? this.#extreme;
    const passes = this.course.passes(search, reach, expected);
    const beside = ({ offset }: RoadLocation): number => Math.max(0, offset - passes[0].offset - SAME_ROAD);
    const along = ({ distance }: RoadLocation): number => Math.abs(distance - expected);
    return passes.toSorted((a, b) => beside(a) - beside(b) || along(a) - along(b));
  }

  /** After a silence, one fix is enough where the car can have got to it. */
  #resumes(sighting: Sighting): boolean {
    const trail = this.#trail;
    const pass = trail && this.#misses === 0 && this.#passes(sighting).at(0);
    if (!pass || !this.#canReach(trail, { ...pass, time: sighting.time })) return false;
    trail.take(pass, sighting);
    this.#moved(false);
    return true;
  }

  /** Follows every other place that the car may be at, and goes over to one that proves itself. */
  #seek(sighting: Sighting): void {
    const held = this.#trail;
    const rivals = this.#rivals.filter(
      (rival) => sighting.time - rival.time <= CARRIES_ON && rival.follows(this.course, sighting),
    );
    const taken = held && this.#misses === 0 ? [held, ...rivals] : [...rivals];
    for (const pass of this.#passes(sighting)) {
      const isNew = taken.every(({ distance }) => Math.abs(distance - pass.distance) > 2 * SAME_ROAD);
      if (isNew && rivals.length < MOST_RIVALS) rivals.push(new Trail(pass, sighting));
    }
    this.#rivals = rivals;
    const winner = held ? likeliest(rivals, held).find((rival) => this.#beats(rival, held)) : rivals.at(0);
    if (winner) this.#goOver(winner, winner.distance < this.#extreme - this.#slack(winner));
  }

  #goOver(trail: Trail, isBack: boolean): void {
    this.#trail = trail;
    this.#rivals = [];
    this.#misses = 0;
    this.#moved(isBack);
    this.#extreme = isBack ? trail.distance : Math.max(this.#extreme, trail.distance);
    this.status = "on-road";
  }

  #beats(rival: Trail, held: Trail): boolean {
    if (rival.fixes < (isNearby(rival, held) ? CONFIRMED.nearby : CONFIRMED.fixes)) return false;
    if (this.#misses > 0) {
      // A car that has left the road may cross another part of it.
      const isCrossing = this.status === "off-road" && !isNearby(rival, held) && !this.#canReach(held, rival);
      return !isCrossing || rival.time - rival.since >= CONFIRMED.crossingSeconds;
    }
    // It goes backwards on one pass and forwards on another: a hairpin's other leg, or a road that is driven both ways.
    if (!rival.knowsSpeed || rival.speed < MOVING) return false;
    const isUnproven = this.#extreme - held.origin < MOVE_BACK.metres;
    const isTurning =
      this.status === "wrong-way"
        ? held.time - this.#turnedAt < CARRIES_ON
        : isUnproven || this.#extreme - held.distance > this.#slack(held);
    return rival.offset < held.offset + (isTurning ? SAME_ROAD / 2 : -SAME_ROAD);
  }

  #canReach(trail: Trail, { distance, time }: { distance: number; time: number }): boolean {
    const ahead = distance - trail.distance;
    return ahead >= -this.#slack(trail) && ahead <= TOP_SPEED * (time - trail.time);
  }

  #slack({ scatter }: Trail): number {
    return MOVE_BACK.metres + MOVE_BACK.offsets * scatter;
  }

  #moved(isBack: boolean): void {
    this.moves++;
    this.hasMovedBack = isBack;
    if (isBack) this.#reset = undefined;
  }

  #judge(trail: Trail): void {
    const { distance, speed } = trail;
    if (this.status === "wrong-way") {
      this.#extreme = Math.min(this.#extreme, distance);
      if (distance - this.#extreme < this.#slack(trail) / 4) return;
      this.#moved(true);
    } else if (this.#extreme - distance > this.#slack(trail)) {
      this.#extreme = distance;
      this.#moved(true);
      if (speed < 0) {
        this.status = "wrong-way";
        this.#turnedAt = trail.time;
        return;
      }
    }
    this.#extreme = Math.max(this.#extreme, distance);
    this.status = this.#extreme >= this.course.length - this.course.road.step ? "finished" : "on-road";
  }
}
