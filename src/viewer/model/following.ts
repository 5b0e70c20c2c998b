// The co-driver, calling to the device's own position.

import type { Position } from "../../codriver/codriver.js";
import type { CallTiming } from "../../codriver/options.js";
import { wordsIn } from "../../codriver/script.js";
import { secondsToSay } from "../../codriver/timing.js";
import { clamp } from "../../road/stretch.js";
import type { Editor } from "./editor.js";
import { Speaker, type Voice } from "./speaker.js";
import { figure, placeOn, unitsOf } from "./units.js";

/** Each line that is spoken moves the voice's known slowness by this share, within these bounds. */
const SLOWNESS = { share: 0.25, least: 0.6, most: 2.5 };
/** A line that has taken this many times too long, and a second, is cut off. */
const OVERDUE = 2.5;

export type Fix = Position & { lat: number; lon: number };

/** Why no position will come. */
export type Refusal = "refused" | "insecure" | "unsupported";

const REFUSALS: Record<Refusal, string> = {
  refused: "The position was refused. Allow this page to use your location in the browser's settings, and try again.",
  insecure: "The browser gives no position to a page that came by http. Open it by https, or as a file.",
  unsupported: "This browser gives no position.",
};

/** What the page says of the position. Only without `isTrouble` are there calls. */
export interface Sign {
  text: string;
  isTrouble: boolean;
}

export class Following {
  readonly speaker: Speaker;
  refusal: Refusal | undefined;
  readonly #editor: Editor;
  #fix: Fix | undefined;
  #now = Number.NaN;
  #begunAt = Number.NaN;
  /** How many times longer the voice takes than its rate says. */
  #slowness = 1;

  constructor(editor: Editor, voice: Voice, timing?: Required<CallTiming>) {
    this.#editor = editor;
    this.speaker = new Speaker(editor, voice, timing);
    this.speaker.onLine = ({ text }, hasEnded) => {
      if (hasEnded) this.#learn((this.#now - this.#begunAt) / this.#secondsFor(text) || this.#slowness);
      else this.#begunAt = this.#now;
    };
    this.restart(false);
  }

  get sign(): Sign {
    const { stage } = this.#editor;
    const { status, distance = 0 } = this.speaker.codriver;
    const { short, long } = unitsOf(stage);
    const fix = this.#fix;
    const trouble = (text: string): Sign => ({ text, isTrouble: true });
    if (this.refusal) return trouble(REFUSALS[this.refusal]);
    const accuracy = fix?.accuracy ? figure(fix.accuracy, short) : undefined;
    if (status === "waiting") {
      return trouble(accuracy ? `Waiting for a better position than ±${accuracy}` : "Waiting for a position");
    }
    if (status === "lost") return trouble("Position lost: no calls");
    if (status === "wrong-way") return trouble("Wrong way: no calls");
    if (status === "off-road" && fix) {
      const { offset } = stage.road.locate({ lat: fix.lat, lon: fix.lon });
      return trouble(`${offset < long.size ? figure(offset, short) : figure(offset, long, 1)} off the route: no calls`);
    }
    const place = status === "finished" ? "Finished" : `At ${placeOn(stage, distance)}`;
    return { text: accuracy ? `${place}, ±${accuracy}` : place, isTrouble: false };
  }

  /** Begins afresh, with a countdown to a whole minute or without. */
  restart(countdown: boolean): void {
    this.speaker.restart({ countdown, announce: true, start: this.#editor.stage.driven.start });
    this.#learn(this.#slowness);
    this.#fix = undefined;
  }

  /** Safari lets a page speak only once it has done so on a touch. It also shows the user that the sound is on. */
  greet(): void {
    const { speaker } = this;
    const { next } = speaker;
    if (next) speaker.speak([{ id: null, text: `${this.#editor.notes.style.system.intro} ${next.spoken}` }]);
  }

  take(fix: Fix): void {
    this.#fix = fix;
    this.refusal = undefined;
    this.#now = fix.time;
    this.speaker.speak(this.speaker.codriver.update(fix));
  }

  /** The car does not wait for a voice that hangs. */
  wait(time: number): void {
    const { speaker } = this;
    const [saying] = speaker.unsaid;
    this.#now = time;
    this.#begunAt ||= time;
    if (saying && time - this.#begunAt > 1 + OVERDUE * this.#secondsFor(saying.text)) speaker.hush(true);
    speaker.speak(speaker.codriver.wait(time));
  }

  #secondsFor(text: string): number {
    return secondsToSay(wordsIn(text), this.speaker.timing.rate);
  }

  /** Voices and languages differ, so calls are timed by how long this one really takes. */
  #learn(slowness: number): void {
    this.#slowness += SLOWNESS.share * (clamp(slowness, SLOWNESS.least, SLOWNESS.most) - this.#slowness);
    this.speaker.codriver.change({ rate: this.speaker.timing.rate / this.#slowness });
  }
}
