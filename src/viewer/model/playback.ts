import type { StageNotes } from "../../beamng/stage/stage.js";
import { formatClock } from "../../codriver/clock.js";
import { StagedCountdown } from "../../codriver/procedure.js";
import { StagedCountdownTest } from "../../codriver/schedule.js";
import { simulateStart } from "../../codriver/simulate.js";
import { countdownLine } from "../../codriver/spoken.js";
import { languageOf } from "../../language/style-forms.js";
import type { Road } from "../../road/road.js";
import type { Stretch } from "../../road/stretch.js";
import { type Cue, cuesOf, distanceAt, passingTimes, timeAtDistance } from "./drive.js";
import type { Row } from "./rows.js";

const MOST_SHOWN = 3;
/** Seconds: how long a word of the countdown and the first note's preview stay true. */
const LASTS = { count: 1, intro: 5 };
/** The marker waits this many seconds short of a note whose call is not over. */
const WAITS_SHORT = 0.5;
const JUST_BEFORE = 1e-3;

/** Something to say. Its seconds count from the start. */
export interface Line {
  /** Of lines with one key, only the first is said. */
  key: string;
  text: string;
  time: number;
  /** The clock waits here until the line has been said. */
  dueAt: number;
  /** After a jump to here or beyond, it is left out. */
  lapsesAt: number;
}

function announcement(text: string, time: number, lasts = LASTS.count): Line {
  return { key: `${time} ${text}`, text, time, dueAt: time + lasts - JUST_BEFORE, lapsesAt: time + lasts };
}

function callOf({ row: { key, spoken }, calledAt, enteredAt, passedAt }: Cue): Line {
  const [time, dueAt] = [calledAt, enteredAt - WAITS_SHORT].map((second) => Math.max(0, second));
  return { key: `${key} ${spoken}`, text: spoken, time, dueAt, lapsesAt: passedAt };
}

/** What the playback shows at one moment. */
export interface Moment {
  distance: number;
  /** The wall clock while the car waits at the line, and then the stage time. */
  clock: string;
  /** The notes that were called and are not yet behind the car, or else the next one. */
  cues: Cue[];
}

/** A whole run, as a function of the seconds since the start: the countdown is before 0. */
export class Playback {
  readonly begins: number;
  readonly ends: number;
  /** In the order in which they are said. */
  readonly lines: readonly Line[];
  /** The tag of the language that they are in. */
  readonly language: string;
  readonly #road: Road;
  readonly #times: Float64Array;
  readonly #cues: Cue[];
  readonly #schedule = new StagedCountdownTest({ timeOfDay: 0 });

  constructor({ road, style, driven }: StageNotes, rows: readonly Row[]) {
    const countdown = new StagedCountdown(this.#schedule);
    const start = this.#schedule.scheduledEventTime;
    this.language = languageOf(style);
    this.#road = road;
    this.#times = passingTimes(road, driven.start);
    this.#cues = cuesOf(rows, road, this.#times);
    this.begins = -countdown.settings.stagingCheckTime;
    this.ends = timeAtDistance(road, this.#times, driven.end);

    const events = simulateStart(countdown, { stageAt: 0 });
    const finish = this.#cues.findLast(({ row }) => row.note?.structured.finishLine);
    const calls = this.#cues.map(callOf);
    const intro = calls.slice(0, 1).map(({ key, text, time }) => ({
      ...announcement(`${style.system.intro} ${text}`, this.begins, LASTS.intro),
      // A note that comes straight after the start has no time to be said again.
      ...(time === 0 && { key }),
    }));
    this.lines = [
      ...events.map((event) => announcement(countdownLine(event, { style }), event.epoch - start)),
      ...intro,
      ...calls,
      announcement(style.system.finish, Math.min(this.ends, finish?.passedAt ?? Infinity)),
    ]
      .filter(({ time, text }) => time >= this.begins && text !== "")
      .sort((a, b) => a.time - b.time);
  }

  /** The first moment at which the note that ends `span` is the next one, and no earlier than its call. */
  timeAt(span: Stretch): number {
    const index = this.#cues.findIndex(({ row }) => row.end >= span.end);
    if (index < 0) return this.ends;
    return Math.max(0, this.#cues[index].calledAt, this.#cues[index - 1]?.passedAt ?? 0);
  }

  momentAt(time: number): Moment {
    const ahead = this.#cues.filter(({ passedAt }) => passedAt > time).slice(0, MOST_SHOWN);
    const wallClock = this.#schedule.getWallClockTime(this.#schedule.scheduledEventTime + time);
    return {
      distance: distanceAt(this.#road, this.#times, time),
      clock: time < 0 ? formatClock(wallClock) : formatClock(time, "tenths").replace(/^00:/, ""),
      cues: ahead.filter(({ calledAt }, i) => i === 0 || calledAt <= time),
    };
  }
}
