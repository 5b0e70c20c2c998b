// The marker of a rehearsal, as a function of the seconds since the start. Its pace is no advice on speed.

import type { StageNotes } from "../../beamng/stage/stage.js";
import { formatClock, SECONDS_PER_DAY } from "../../codriver/clock.js";
import { briskTimes } from "../../codriver/model-driver.js";
import { countdownSettings } from "../../codriver/settings.js";
import { indexIn, valueAt } from "../../road/nearest.js";
import { distanceOf, indexAt, type Road, sampleAt } from "../../road/road.js";

export class Playback {
  /** The countdown is before 0. */
  readonly begins = -countdownSettings({}).stagingCheckTime;
  readonly ends: number;
  readonly #road: Road;
  readonly #times: Float64Array;

  constructor({ road, driven }: StageNotes) {
    this.#road = road;
    this.#times = briskTimes(road, sampleAt(road, driven.start));
    this.ends = this.timeAt(driven.end);
  }

  timeAt(distance: number): number {
    return valueAt(this.#times, indexAt(this.#road, distance));
  }

  distanceAt(time: number): number {
    return distanceOf(this.#road, indexIn(this.#times, Math.max(0, time)));
  }

  /** The wall clock of a start at noon while the car waits at the line, and then the stage time. */
  clockAt(time: number): string {
    return time < 0 ? formatClock(SECONDS_PER_DAY / 2 + time) : formatClock(time, "tenths").replace(/^00:/, "");
  }
}
