// Many feeds send a receiver's last fix over and over until the next one comes. That is no standing car.

import type { Vector3 } from "../geometry/points.js";

/** In seconds: no receiver is slower. */
const LONGEST_HOLD = 1.5;
/** In m/s. */
const MOVING = 2;

export class HeldFixes {
  #x = Number.NaN;
  #y = Number.NaN;
  #changedAt = 0;
  #isRepeated = false;
  #holds = false;

  /** A converter that knows no speed writes 0, so that is believed only of a position that has not changed. */
  speedAt({ x, y }: Vector3, reported: number | undefined): number | undefined {
    return reported === 0 && (x !== this.#x || y !== this.#y) ? undefined : reported;
  }

  /** Whether a position says nothing new. */
  isStale({ x, y }: Vector3, time: number, speed: number | undefined): boolean {
    const isBrief = time - this.#changedAt < LONGEST_HOLD;
    if (x === this.#x && y === this.#y) {
      this.#isRepeated = true;
      return speed === undefined ? this.#holds && isBrief : speed > MOVING;
    }
    this.#holds = this.#isRepeated && (isBrief || this.#holds);
    this.#x = x;
    this.#y = y;
    this.#changedAt = time;
    this.#isRepeated = false;
    return false;
  }
}
