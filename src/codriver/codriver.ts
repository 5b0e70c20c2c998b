// A co-driver: positions go in one at a time, and calls come out when they are due.

import { CornerfitError, invalidArgument } from "../errors.js";
import { checkNotes, type Notes } from "../notes/document.js";
import { pickOptions } from "../options.js";
import { Course } from "./course.js";
import { FeedClock } from "./feed-clock.js";
import { HeldFixes } from "./held-fixes.js";
import {
  type CallTiming,
  type CodriverOptions,
  checkCodriverOptions,
  DEFAULT_TIMING,
  TIMING_OPTIONS,
} from "./options.js";
import { Pace } from "./pace.js";
import { Script, wordsIn } from "./script.js";
import { countdownLine, statusLine } from "./spoken.js";
import { Start } from "./start.js";
import { secondsToSay, secondsUntilDue } from "./timing.js";
import { type CodriverStatus, Tracker } from "./tracker.js";

/** Where the car is: in the road's own frame or, on a road from GPS, in degrees. */
export type Position = ({ x: number; y: number } | { lat: number; lon: number }) & {
  /** Seconds on any clock. */
  time: number;
  /** Metres a second, and the error that the receiver reports in metres, where they are known. */
  speed?: number | null;
  accuracy?: number | null;
};

/** Something to say. Where several come at once, they are said in turn. */
export interface Call {
  /** The note's, or null for a line of the countdown or an announcement. */
  id: number | null;
  /** As it is spoken, in the language of the notes' style. */
  text: string;
}

/** In metres: a fix is on the road within `reach` of the line, or its own accuracy, and useless beyond `worstAccuracy`. */
const FIX = { reach: 25, worstAccuracy: 50 };
/** Seconds that a call may wait for an update after the voice falls silent. With slower updates it is given early. */
const SHORT_PAUSE = 0.11;
/** A call that falls due within this share of the wait for the next update is made now, as early is safer than late. */
const EARLY_SHARE = 0.8;

/** Devices give null, NaN or -1 for a figure that they do not know. */
const known = (value: unknown): number | undefined =>
  Number.isFinite(value) && (value as number) >= 0 ? (value as number) : undefined;

/** Follows a car along a road and makes its calls. `createCodriver` makes one. */
export class Codriver {
  #notes: Notes;
  #timing: Required<CallTiming>;
  #script: Script;
  #start: Start | undefined;
  #finish = Infinity;
  readonly #options: CodriverOptions;
  readonly #course: Course;
  readonly #tracker: Tracker;
  readonly #pace: Pace;
  readonly #held = new HeldFixes();
  readonly #clock = new FeedClock();
  #silentAt = 0;
  #seen = { moves: 0, status: "waiting" as CodriverStatus, hasFinished: false, reportedSpeed: 0 };

  constructor(notes: Notes, options: CodriverOptions) {
    const { start = 0, circuit = !notes.list.some(({ structured }) => structured.finishLine) } = options;
    this.#notes = notes;
    this.#options = { ...options };
    this.#timing = { ...DEFAULT_TIMING, ...pickOptions(options, TIMING_OPTIONS) };
    this.#course = new Course(notes.road, circuit);
    this.#tracker = new Tracker(this.#course, Math.min(start, notes.road.length));
    this.#pace = new Pace(this.#course);
    this.#script = new Script(this.#course, notes);
    this.#script.openAt(start);
    this.#findFinish();
  }

  get status(): CodriverStatus {
    return this.#tracker.status;
  }

  /** Metres along the road: the last known where the car is not on it, and undefined until it has been. */
  get distance(): number | undefined {
    const distance = this.#tracker.distanceAt(this.#clock.now);
    return distance === undefined ? undefined : this.#course.onRoad(distance);
  }

  /** Metres a second along the road, which are negative going the wrong way. */
  get speed(): number {
    return this.#tracker.speed;
  }

  /** The ids of the notes that were called and are not yet behind the car. */
  get called(): number[] {
    return this.#script.made.map(({ id }) => id);
  }

  /** The id of the note that will be called next. */
  get next(): number | undefined {
    return this.#script.peek()?.id;
  }

  /** Seconds until the start, while a countdown runs. */
  get startsIn(): number | undefined {
    return this.#start?.secondsLeft;
  }

  /** Takes the car's position, and its speed in m/s if that is known. Returns the calls to begin now. */
  update(position: Position, speed: number | null | undefined = position?.speed): Call[] {
    if (typeof position !== "object" || position === null) throw invalidArgument("a position", position);
    const search = this.#course.search(position);
    const accuracy = known(position.accuracy) ?? 0;
    const time = this.#advanceTo(position.time);
    const reach = Math.max(FIX.reach, accuracy);
    const sighting = { search, time, reach, speed: this.#held.speedAt(search.target, known(speed)) };
    const isUseless = accuracy > FIX.worstAccuracy || this.#held.isStale(search.target, time, sighting.speed);
    if (isUseless) this.#tracker.wait(this.#clock.now);
    else {
      this.#tracker.update(sighting);
      this.#seen.reportedSpeed = sighting.speed ?? 0;
    }
    return this.#calls();
  }

  /** Lets time pass without a position, so that calls and the countdown can fall between fixes and a loss is noticed. */
  wait(time: number): Call[] {
    this.#advanceTo(time);
    this.#tracker.wait(this.#clock.now);
    return this.#calls();
  }

  /** Goes on with other notes of the same road, or another lead or rate. Only a call that was edited is made again. */
  change(changes: CallTiming & { notes?: Notes }): void {
    checkCodriverOptions(changes, { ...TIMING_OPTIONS, notes: true });
    const { notes = this.#notes } = changes;
    checkNotes(notes);
    if (notes.road !== this.#notes.road) throw new CornerfitError("invalid-argument", "The notes are of another road.");
    this.#timing = { ...this.#timing, ...pickOptions(changes, TIMING_OPTIONS) };
    if (notes === this.#notes) return;
    this.#script = this.#script.revised(notes, this.#tracker.distanceAt(this.#clock.now) ?? this.#options.start ?? 0);
    this.#notes = notes;
    this.#findFinish();
  }

  #findFinish(): void {
    const { list, road } = this.#notes;
    const note = list.findLast(({ structured }) => structured.finishLine);
    this.#finish = this.#course.loop ? Infinity : Math.min(note?.end ?? Infinity, road.length - road.step);
  }

  #advanceTo(time: number): number {
    const { countdown = false } = this.#options;
    const isFirst = !this.#clock.isRunning;
    const own = this.#clock.advanceTo(time);
    if (isFirst && countdown !== false) this.#start = new Start(time, countdown === true ? undefined : countdown);
    return own;
  }

  #calls(): Call[] {
    const calls: Call[] = [];
    const distance = this.#tracker.distanceAt(this.#clock.now);
    if (distance !== undefined) this.#keepUp(distance);
    if (this.#start) this.#countDown(this.#start, distance, calls);
    if (!this.#start && distance !== undefined && this.#tracker.isSure) this.#callNotes(distance, calls);
    if (this.#options.announce) this.#announce(distance ?? 0, calls);
    return calls;
  }

  #isAtStart(distance: number): boolean {
    return Math.abs(distance - (this.#options.start ?? 0)) < FIX.reach;
  }

  #keepUp(distance: number): void {
    const { moves, hasMovedBack, isSure, speed } = this.#tracker;
    if (moves !== this.#seen.moves) {
      if (hasMovedBack) this.#script.openAt(distance);
      if (!this.#isAtStart(distance)) this.#script.skipTo(distance);
      this.#pace.restart(Number.NaN, this.#clock.now, speed);
      this.#seen.moves = moves;
      if (hasMovedBack) this.#seen.hasFinished = false;
    }
    if (!isSure) return;
    // Noise must not carry a standing car past a note that it has yet to hear.
    if (this.#silentAt > 0 || !this.#isAtStart(distance)) this.#script.reach(distance);
    this.#pace.learn(distance, this.#clock.now, speed);
  }

  #say(id: number | null, text: string, calls: Call[]): void {
    if (text === "") return;
    calls.push({ id, text });
    this.#silentAt = Math.max(this.#clock.now, this.#silentAt) + secondsToSay(wordsIn(text), this.#timing.rate);
  }

  #dueIn(distance: number, horizon: number): number {
    const car = this.#pace.forecastFrom(distance, this.#tracker.speed, this.#tracker.speedVariance);
    return secondsUntilDue(this.#script, this.#pace, car, this.#timing, horizon);
  }

  #callNotes(distance: number, calls: Call[]): void {
    const { isSpeaking } = this.#options;
    for (let cue = this.#script.peek(); cue; cue = this.#script.peek()) {
      const busy = isSpeaking ? 0 : Math.max(0, this.#silentAt - this.#clock.now);
      if (isSpeaking ? calls.length > 0 || isSpeaking() : busy > Math.max(0, this.#clock.interval - SHORT_PAUSE))
        return;
      const horizon = Math.max(busy, EARLY_SHARE * this.#clock.interval);
      if (this.#dueIn(distance, horizon) > horizon) return;
      this.#script.take(cue);
      this.#say(cue.id, cue.text, calls);
    }
  }

  #countDown(start: Start, distance: number | undefined, calls: Call[]): void {
    const { style } = this.#notes;
    const { status, speed } = this.#tracker;
    const car = {
      distance: status === "off-road" ? undefined : distance,
      speed,
      reportedSpeed: this.#seen.reportedSpeed,
    };
    const events = start.update(this.#clock.now, car);
    for (const event of events) this.#say(null, countdownLine(event, { style }), calls);
    if (events.some(({ type }) => type === "armed") && start.hasTimeToTalk) this.#introduce(distance ?? 0, calls);
    if (start.secondsLeft === undefined) this.#start = undefined;
  }

  #introduce(distance: number, calls: Call[]): void {
    const first = this.#script.peek();
    if (!first) return;
    this.#say(null, `${this.#notes.style.system.intro} ${first.text}`, calls);
    // A note that comes straight after the start has no time to be said again.
    if (this.#dueIn(distance, 0) <= 0) this.#script.take(first);
  }

  #announce(distance: number, calls: Call[]): void {
    const { status } = this.#tracker;
    const { style } = this.#notes;
    const seen = this.#seen;
    if (distance >= this.#finish && !seen.hasFinished) {
      seen.hasFinished = true;
      if (seen.status === "on-road") this.#say(null, style.system.finish, calls);
    }
    // On the way to the stage and after it, the car is rightly off the road.
    const isNews = status !== seen.status && seen.moves > 0 && !seen.hasFinished && !this.#start;
    if (isNews) this.#say(null, statusLine(status, style), calls);
    seen.status = status;
  }
}

/** A co-driver for measured, edited or authors' notes. It reads no clock, and keeps no position but the last. */
export function createCodriver(notes: Notes, options: CodriverOptions = {}): Codriver {
  checkNotes(notes);
  checkCodriverOptions(options);
  return new Codriver(notes, options);
}
