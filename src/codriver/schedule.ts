import { invalidArgument } from "../errors.js";
import { checkOptionNames } from "../options.js";
import { checkNumber, roundedUpToMinute, SAME_TIME, SECONDS_PER_MINUTE, wrappedToDay } from "./clock.js";

const SHORTEST_WAIT = 15;

export interface Rescheduling {
  /** False when no reschedule was left, and nothing moved. */
  ok: boolean;
  scheduledEventTime: number;
}

/** The `timeOfDay` at which the wall clock shows this many seconds since midnight. */
export function timeOfDayAt(wallClockSeconds: number): number {
  return ((wallClockSeconds / 3600 + 12) % 24) / 24;
}

/** A simulated rally clock with one scheduled start. It reads no real clock: the caller advances `epoch`. */
export class StagedCountdownTest {
  /** Seconds since the simulation began. */
  epoch = 0;
  /** The wall clock at epoch 0, in seconds since midnight. */
  environmentStartTimeSecs = 0;
  /** The start, in epoch seconds. */
  scheduledEventTime = 0;

  /** `timeOfDay` runs from 0 to 1, and 0 is noon. Without one the clock begins at midnight. */
  constructor(options: { timeOfDay?: number | null } = {}) {
    checkOptionNames(options, { timeOfDay: true });
    const { timeOfDay } = options;
    if (timeOfDay !== undefined && timeOfDay !== null) {
      checkNumber("timeOfDay", timeOfDay, "from 0 to 1", (value) => value >= 0 && value <= 1);
      this.environmentStartTimeSecs = ((timeOfDay * 24 + 12) % 24) * 3600;
    }
    this.calculateScheduledEventTime();
  }

  /** Seconds since midnight, now or at another `epoch`. */
  getWallClockTime(epoch = this.epoch): number {
    return wrappedToDay(this.environmentStartTimeSecs + epoch);
  }

  /** Schedules the start for the first whole minute that is at least 15 s away, and returns it. */
  calculateScheduledEventTime(): number {
    checkNumber("epoch", this.epoch, "a number of seconds");
    this.scheduledEventTime = this.#wholeMinuteFrom(this.epoch + SHORTEST_WAIT);
    return this.scheduledEventTime;
  }

  /** Moves the start by one slot, and adds the warnings that are then already past to `warningsTriggered`: a set, or a table of flags. */
  reschedule(
    slotSizeMinutes: number,
    rescheduleCount: number,
    maxReschedules: number,
    warningTimes: Iterable<number> = [],
    warningsTriggered: Set<number> | Record<number, boolean> = new Set(),
  ): Rescheduling {
    checkNumber("slotSizeMinutes", slotSizeMinutes, "more than 0", (value) => value > 0);
    checkNumber("rescheduleCount", rescheduleCount, "0 or more", (value) => value >= 0);
    checkNumber("maxReschedules", maxReschedules, "0 or more", (value) => value >= 0);
    if (typeof warningTimes?.[Symbol.iterator] !== "function")
      throw invalidArgument("a list of warning times", warningTimes);
    if (typeof warningsTriggered !== "object" || warningsTriggered === null)
      throw invalidArgument("a set or a table of the warnings given", warningsTriggered);
    const ok = rescheduleCount < maxReschedules;
    if (ok) {
      this.scheduledEventTime = this.#wholeMinuteFrom(this.scheduledEventTime) + slotSizeMinutes * SECONDS_PER_MINUTE;
      for (const time of pastTimes(this, warningTimes)) {
        if (warningsTriggered instanceof Set) warningsTriggered.add(time);
        else warningsTriggered[time] = true;
      }
    }
    return { ok, scheduledEventTime: this.scheduledEventTime };
  }

  #wholeMinuteFrom(epoch: number): number {
    return roundedUpToMinute(this.environmentStartTimeSecs + epoch) - this.environmentStartTimeSecs;
  }
}

/** Those of `secondsBeforeStart` that are more than the time now left. */
export function pastTimes(schedule: StagedCountdownTest, secondsBeforeStart: Iterable<number>): number[] {
  const left = schedule.scheduledEventTime - schedule.epoch;
  return [...secondsBeforeStart].filter((seconds) => seconds > left + SAME_TIME);
}
