// The staged countdown for a car that is known only by its fixes. They cannot place it within a metre of a line, so
// the line is wherever it stands.

import { wrappedToDay } from "./clock.js";
import { type CarSample, type CountdownEvent, StagedCountdown } from "./procedure.js";
import { StagedCountdownTest, timeOfDayAt } from "./schedule.js";

/** The car has moved once it is this far from where it stood, or reports this speed. It stands again after these seconds. */
const MOVED = { metres: 12, reportedSpeed: 2, seconds: 3 };
/** A car that drives along the road as fast as this, in m/s, needs its notes and no countdown. */
const UNDER_WAY = 8;
const SECONDS_TO_TALK = 2;

const STAGED: CarSample = { distance: 0.5, speed: 0 };
const OVER_THE_LINE: CarSample = { distance: -1, speed: 1 };
const AWAY: CarSample = { distance: 2, speed: 1 };

/** The car as it was last seen. Its distance is undefined where it is not on the road. */
interface Car {
  distance: number | undefined;
  speed: number;
  reportedSpeed: number;
}

export class Start {
  readonly #countdown: StagedCountdown;
  #standsAt: number | undefined;
  #movedAt = -Infinity;
  #isAbandoned = false;

  /** It is `seconds` after epoch 0, or else on a whole minute of the clock that shows `time` then. */
  constructor(time: number, seconds: number | undefined) {
    const schedule = new StagedCountdownTest({ timeOfDay: timeOfDayAt(wrappedToDay(time)) });
    if (seconds !== undefined) schedule.scheduledEventTime = seconds;
    this.#countdown = new StagedCountdown(schedule);
  }

  /** Undefined once it is over. */
  get secondsLeft(): number | undefined {
    const { state, schedule } = this.#countdown;
    const isOver = this.#isAbandoned || state === "launched" || state === "finished";
    return isOver ? undefined : schedule.scheduledEventTime - schedule.epoch;
  }

  /** Whether a line can still be said before the count begins. */
  get hasTimeToTalk(): boolean {
    return (this.secondsLeft ?? 0) - this.#countdown.settings.countFrom >= SECONDS_TO_TALK;
  }

  update(epoch: number, car: Car): CountdownEvent[] {
    const events = this.#countdown.update(epoch, this.#sampleOf(epoch, car));
    this.#isAbandoned ||= car.distance !== undefined && car.speed > UNDER_WAY && this.#movedAt === epoch;
    return events;
  }

  #sampleOf(epoch: number, { distance, reportedSpeed }: Car): CarSample {
    if (distance === undefined) return AWAY;
    this.#standsAt ??= distance;
    const ahead = distance - this.#standsAt;
    if (Math.abs(ahead) < MOVED.metres && reportedSpeed < MOVED.reportedSpeed) {
      return epoch - this.#movedAt >= MOVED.seconds ? STAGED : AWAY;
    }
    this.#standsAt = distance;
    this.#movedAt = epoch;
    return ahead >= 0 ? OVER_THE_LINE : AWAY;
  }
}
