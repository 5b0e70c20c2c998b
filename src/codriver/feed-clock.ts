// A feed's times may come out of order, or start again as a sim's do. The co-driver's own clock never goes back.

import { checkNumber } from "./clock.js";

/** In seconds: a time that is further behind belongs to a clock that was reset or paused. */
const MOST_LATE = 1;
const LONGEST_INTERVAL = 2;

export class FeedClock {
  /** Seconds since the first time that was given. */
  now = 0;
  /** Seconds from one time to the next, leaving out silences. */
  interval = 0;
  #zero = Number.NaN;

  get isRunning(): boolean {
    return !Number.isNaN(this.#zero);
  }

  /** Moves on to a time of the feed, and returns it on this clock, where it may be a little before now. */
  advanceTo(time: number): number {
    checkNumber("time", time, "a number of seconds");
    if (!(time - this.#zero > this.now - MOST_LATE)) this.#zero = time - this.now;
    const own = time - this.#zero;
    if (own > this.now && own - this.now <= LONGEST_INTERVAL) this.interval = own - this.now;
    this.now = Math.max(this.now, own);
    return own;
  }
}
