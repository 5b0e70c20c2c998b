import { CornerfitError, shown } from "../errors.js";
import { checkNumber, SAME_TIME } from "./clock.js";
import { pastTimes, StagedCountdownTest } from "./schedule.js";
import { type CountdownSettings, countdownSettings } from "./settings.js";

/** `launched` and `finished` (without a start) are final. */
export type CountdownState = "waiting" | "armed" | "running" | "launched" | "finished";

export interface CountdownEvent {
  type: "warning" | "armed" | "running" | "count" | "launched" | "falseStart" | "rescheduled" | "finished";
  epoch: number;
  /** Seconds left for `warning` and `count`, the penalty for `falseStart`, the new start for `rescheduled`. */
  value?: number;
}

export interface CarSample {
  /** Metres to the start line: positive before it, negative past it. */
  distance: number;
  /** Metres a second. */
  speed: number;
}

/** Something that happens at a set time unless the car does something first. */
interface Step {
  epoch: number;
  take(): CountdownEvent;
}

/** The start procedure of a stage, as a state machine over a schedule's clock. */
export class StagedCountdown {
  readonly schedule: StagedCountdownTest;
  readonly settings: Readonly<CountdownSettings>;
  state: CountdownState = "waiting";
  rescheduleCount = 0;
  /** Seconds to add to the stage time. */
  penalty = 0;

  #now: number;
  #car: CarSample | undefined;
  #warned: Set<number>;
  #nextCount = 0;

  constructor(schedule: StagedCountdownTest, settings: Partial<CountdownSettings> = {}) {
    if (!(schedule instanceof StagedCountdownTest)) {
      throw new CornerfitError("invalid-argument", `schedule must be a StagedCountdownTest, got ${shown(schedule)}.`);
    }
    this.schedule = schedule;
    this.settings = countdownSettings(settings);
    this.#now = schedule.epoch;
    this.#warned = new Set(pastTimes(schedule, this.settings.warningTimes));
  }

  /**
   * Advances the clock to `epoch`, where the car is as `car` says, and returns the events since the last update.
   * A sample holds until the next one, and the first also stands for the time before it.
   */
  update(epoch: number, car: CarSample): CountdownEvent[] {
    checkNumber("epoch", epoch, `a number of seconds from ${this.#now}`, (value) => value >= this.#now - SAME_TIME);
    checkNumber("distance", car?.distance, "a number of metres");
    checkNumber("speed", car.speed, "a number of metres a second");
    const sample = { distance: car.distance, speed: car.speed };
    const events = this.#runUntil(epoch - SAME_TIME, this.#car ?? sample);
    this.#car = sample;
    this.#advanceTo(epoch);
    const reaction = this.#reactTo(sample);
    if (reaction) events.push(reaction);
    events.push(...this.#runUntil(epoch + SAME_TIME, sample));
    this.schedule.epoch = epoch;
    return events;
  }

  #advanceTo(epoch: number): void {
    this.#now = Math.max(this.#now, epoch);
    this.schedule.epoch = this.#now;
  }

  #runUntil(epoch: number, car: CarSample): CountdownEvent[] {
    const events: CountdownEvent[] = [];
    for (let step = this.#nextStep(car); step && step.epoch <= epoch; step = this.#nextStep(car)) {
      this.#advanceTo(step.epoch);
      events.push(step.take());
    }
    return events;
  }

  /** The earliest step; at equal times a change of state goes before a warning. */
  #nextStep(car: CarSample): Step | undefined {
    const step = this.#nextInProcedure(car);
    const seconds = this.settings.warningTimes.find((time) => !this.#warned.has(time));
    if (!step || seconds === undefined) return step;
    const warning = this.#stepAt(seconds, (epoch) => {
      this.#warned.add(seconds);
      return { type: "warning", epoch, value: seconds };
    });
    return warning.epoch < step.epoch ? warning : step;
  }

  #nextInProcedure(car: CarSample): Step | undefined {
    switch (this.state) {
      case "waiting":
        return this.#stepAt(this.settings.stagingCheckTime, (epoch) =>
          this.#isStaged(car) ? this.#enter("armed", epoch) : this.#reschedule(epoch),
        );
      case "armed":
        return this.#stepAt(this.settings.countFrom, (epoch) => {
          this.#nextCount = Math.min(this.settings.countFrom, Math.floor(this.#secondsLeft() + SAME_TIME));
          return this.#enter("running", epoch);
        });
      case "running":
        if (this.#nextCount <= 0) return this.#stepAt(0, (epoch) => this.#enter("launched", epoch));
        return this.#stepAt(this.#nextCount, (epoch) => ({ type: "count", epoch, value: this.#nextCount-- }));
      default:
        return undefined;
    }
  }

  /** A step keeps its own exact time, whatever the frame rate; one that is overdue happens now. */
  #stepAt(secondsBeforeStart: number, take: (epoch: number) => CountdownEvent): Step {
    const due = this.schedule.scheduledEventTime - secondsBeforeStart;
    const epoch = due < this.#now - SAME_TIME ? this.#now : due;
    return { epoch, take: () => take(epoch) };
  }

  #reactTo({ distance }: CarSample): CountdownEvent | undefined {
    // On the stroke of the start the car is free to move.
    const isHeld = (this.state === "armed" || this.state === "running") && this.#secondsLeft() > SAME_TIME;
    if (!isHeld) return undefined;
    if (distance > this.settings.stagingDistance) return this.#reschedule(this.#now);
    if (distance >= 0) return undefined;
    this.state = "launched";
    this.penalty = this.settings.falseStartPenalty;
    return { type: "falseStart", epoch: this.#now, value: this.penalty };
  }

  #reschedule(epoch: number): CountdownEvent {
    const { slotSizeMinutes, maxReschedules, warningTimes } = this.settings;
    this.#warned.clear();
    const moved = this.schedule.reschedule(
      slotSizeMinutes,
      this.rescheduleCount,
      maxReschedules,
      warningTimes,
      this.#warned,
    );
    if (!moved.ok) return this.#enter("finished", epoch);
    this.rescheduleCount++;
    this.state = "waiting";
    return { type: "rescheduled", epoch, value: moved.scheduledEventTime };
  }

  #enter(state: Exclude<CountdownState, "waiting">, epoch: number): CountdownEvent {
    this.state = state;
    return { type: state, epoch };
  }

  #isStaged({ distance, speed }: CarSample): boolean {
    const { stagingDistance, stagingSpeed } = this.settings;
    return distance >= 0 && distance <= stagingDistance && Math.abs(speed) < stagingSpeed;
  }

  #secondsLeft(): number {
    return this.schedule.scheduledEventTime - this.#now;
  }
}
