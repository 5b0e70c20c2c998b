// A rehearsal: the co-driver calls to a marker, which enters no note until that has been called in full.
import type { CallTiming } from "../../codriver/options.js";
import { clamp, countWhile } from "../../road/stretch.js";
import type { Editor } from "./editor.js";
import { Playback } from "./playback.js";
import type { Row } from "./rows.js";
import { Speaker, type Voice } from "./speaker.js";

/** In seconds. A longer pause between frames, as in a hidden tab, does not move the marker further. */
const LONGEST_FRAME = 0.25;
/** The co-driver gets a position at least this often, whatever the pace. */
const LONGEST_STEP = 0.1;
/** The marker waits this many seconds short of a note while the voice is busy. */
const WAITS_SHORT = 0.5;
/** A chosen note is played from this many seconds before it, and the lead. */
const RUN_UP = 1;

/** Calls `onFrame` once, with the seconds that it waited, unless the returned function is called first. */
export type Clock = (onFrame: (seconds: number) => void) => () => void;

/** Told where the marker is at every frame, and undefined when it goes. */
type Follower = (distance: number | undefined) => void;

/** Runs a playback and speaks it. It never changes the selection, so an edit goes to the note that the user chose. */
export class Player {
  readonly speaker: Speaker;
  playback: Playback;
  /** The marker's seconds since the start. */
  time = 0;
  readonly #editor: Editor;
  readonly #clock: Clock;
  readonly #followers = new Set<Follower>();
  /** The co-driver's seconds, which go on while the marker waits. */
  #elapsed = 0;
  #isWaiting = false;
  #isFinishDue = false;
  /** The rows that have a call. */
  #spoken: Row[] = [];
  /** The row that the marker was at when a note was last chosen. */
  #rowAtChoice: Row | undefined;
  #seen: Pick<Editor, "stage" | "choices">;
  #cancelFrame: (() => void) | undefined;

  /** It starts at the selected note, or else with the countdown. */
  constructor(editor: Editor, clock: Clock, voice: Voice, timing?: Required<CallTiming>) {
    this.#editor = editor;
    this.#clock = clock;
    this.#seen = { stage: editor.stage, choices: -1 };
    this.speaker = new Speaker(editor, voice, timing);
    this.playback = new Playback(editor.stage);
    this.seek(-Infinity);
    this.catchUp();
    this.#awaitFrame();
  }

  get isPlaying(): boolean {
    return this.#cancelFrame !== undefined;
  }

  /** Metres along the road of the marker. */
  get distance(): number {
    return this.playback.distanceAt(this.time);
  }

  /** The note that the marker is in, or comes to next. */
  get row(): Row | undefined {
    const { distance } = this;
    return this.#spoken.find(({ end }) => end > distance + 1e-6);
  }

  follow(follower: Follower): () => void {
    this.#followers.add(follower);
    follower(this.distance);
    return () => {
      this.#followers.delete(follower);
      follower(undefined);
    };
  }

  /** Takes up what changed in the editor: a changed call is said anew, and the marker goes to a chosen note. */
  catchUp(): void {
    const { stage, rows, selected, choices } = this.#editor;
    if (stage !== this.#seen.stage) this.playback = new Playback(stage);
    this.#spoken = rows.filter(({ spoken }) => spoken);
    this.speaker.catchUp();
    if (selected && choices !== this.#seen.choices) {
      this.seek(this.#timeBefore(selected));
      this.#rowAtChoice = this.row;
    }
    this.#seen = { stage, choices };
    this.#show();
  }

  /** Selects the call that is this many on or back from the marker. */
  step(count: number): void {
    const { selected, rows } = this.#editor;
    const spoken = this.#spoken;
    // Where notes overlap, the marker may be in another than the one that was chosen.
    const origin = selected?.spoken && this.row?.key === this.#rowAtChoice?.key ? selected : this.row;
    const from = origin ? spoken.indexOf(origin) : spoken.length;
    this.#editor.select(spoken[clamp(from + count, 0, spoken.length - 1)] ?? rows[0]);
  }

  toggle(): void {
    if (this.isPlaying) this.pause();
    else {
      if (this.time >= this.playback.ends) this.seek(-Infinity);
      this.#awaitFrame();
    }
    this.#show();
  }

  pause(): void {
    this.#cancelFrame?.();
    this.#cancelFrame = undefined;
    this.speaker.hush();
  }

  seek(time: number): void {
    this.time = clamp(time, this.playback.begins, this.playback.ends);
    this.#elapsed = 0;
    this.#isWaiting = false;
    this.#isFinishDue = this.time <= this.#finishTime();
    this.speaker.restart({ start: this.distance, circuit: false, countdown: this.time < 0 && -this.time });
    this.#show();
  }

  adjust(changes: Partial<Pick<Speaker, "pace" | "isMuted">>): void {
    Object.assign(this.speaker, changes);
    if (this.speaker.isMuted) this.speaker.hush();
    this.#show();
  }

  /** A moment at which a row's call is the next, or the one after it if it has none. */
  #timeBefore(chosen: Row): number {
    const { playback, speaker } = this;
    const index = chosen.spoken
      ? this.#spoken.indexOf(chosen)
      : countWhile(this.#spoken, ({ start }) => start < chosen.start);
    const [before, row] = [this.#spoken[index - 1], this.#spoken[index]];
    if (!row) return playback.timeAt(chosen.start);
    const cleared = playback.timeAt(Math.min(before?.end ?? 0, row.start));
    return Math.max(cleared, playback.timeAt(row.start) - speaker.timing.lead - RUN_UP);
  }

  #finishTime(): number {
    const finish = this.#spoken.findLast(({ note }) => note?.structured.finishLine);
    return Math.min(this.playback.ends, this.playback.timeAt(finish?.end ?? Infinity));
  }

  /** The time beyond which the marker may not go yet. */
  #limit(): number {
    const { playback, speaker } = this;
    const { unsaid, next, codriver } = speaker;
    const rows = [...unsaid.flatMap(({ row }) => row ?? []), ...(next && codriver.status !== "finished" ? [next] : [])];
    const short = unsaid.length > 0 ? WAITS_SHORT : 0;
    return Math.min(playback.ends, ...rows.map(({ start }) => Math.max(0, playback.timeAt(start) - short)));
  }

  #advance(seconds: number): void {
    const { speaker } = this;
    const { road, style } = this.#editor.notes;
    const { x, y } = road.at(this.distance);
    speaker.speak(speaker.codriver.update({ time: this.#elapsed, x, y }, this.#isWaiting ? 0 : undefined));
    if (this.#isFinishDue && this.time >= this.#finishTime()) {
      this.#isFinishDue = false;
      speaker.speak([{ id: null, text: style.system.finish }]);
    }
    // The count waits for a slow voice.
    if (this.time < 0 && speaker.unsaid.length > 1) return;
    this.#elapsed += seconds;
    const time = Math.max(this.time, Math.min(this.#limit(), this.time + seconds));
    this.#isWaiting = time === this.time;
    this.time = time;
  }

  #awaitFrame(): void {
    this.#cancelFrame = this.#clock((seconds) => {
      const { speaker } = this;
      const passed = speaker.pace * clamp(seconds, 0, LONGEST_FRAME);
      const steps = Math.ceil(passed / LONGEST_STEP);
      for (let i = 0; i < steps; i++) this.#advance(passed / steps);
      this.#cancelFrame = undefined;
      if (this.time < this.playback.ends || this.#isFinishDue || speaker.unsaid.length > 0) this.#awaitFrame();
      this.#show();
    });
  }

  #show(): void {
    for (const follower of this.#followers) follower(this.distance);
  }
}
