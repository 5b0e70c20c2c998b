// What there is to say along a course, and how far the co-driver has got in it.

import { spokenCall } from "../language/note-call.js";
import type { Notes } from "../notes/document.js";
import { countWhile, middleOf, overlap, type Stretch } from "../road/stretch.js";
import type { Course } from "./course.js";

/** A note that says something, at its place on the course. */
export interface Cue extends Stretch {
  id: number;
  text: string;
  words: number;
}

/** In metres. */
const SAME_PLACE = 0.01;
/** In metres: a note as long as this that is passed has been passed at any speed. */
const LONGEST_NOTE = 2000;

export const wordsIn = (text: string): number => text.split(" ").length;

const composed = new WeakMap<Notes, Cue[]>();

function cuesOf(notes: Notes): Cue[] {
  const cues =
    composed.get(notes) ??
    notes.list.flatMap(({ id, start, end }, i) => {
      const text = spokenCall(notes, i);
      return text ? { id, start, end, text, words: wordsIn(text) } : [];
    });
  composed.set(notes, cues);
  return cues;
}

export class Script {
  readonly #course: Course;
  readonly #notes: Notes;
  readonly #cues: readonly Cue[];
  /** How many of them come before a circuit's loop, and so only once. */
  readonly #once: number;
  /** Like distances, the cues' indices count on from lap to lap. */
  #next = 0;
  /** The calls that were made for notes which are not yet behind the car. */
  #made: Cue[] = [];
  /** Those at or after `#next` that need not be made again. */
  readonly #spent = new Set<number>();

  constructor(course: Course, notes: Notes) {
    this.#course = course;
    this.#notes = notes;
    this.#cues = cuesOf(notes);
    this.#once = countWhile(this.#cues, ({ start }) => start < (course.loop?.start ?? Infinity));
  }

  get made(): readonly Cue[] {
    return this.#made;
  }

  /** The cue that is `ahead` after the next to be called. */
  peek(ahead = 0): Cue | undefined {
    return this.#at(this.#next + ahead);
  }

  /** Counts the next cue as called. */
  take(cue: Cue): void {
    this.#made.push(cue);
    this.#advance();
  }

  /** Leaves out what is behind the car. */
  reach(distance: number): void {
    while ((this.peek()?.end ?? Infinity) < distance) this.#advance();
    if (this.#made.some(({ end }) => end < distance)) this.#made = this.#made.filter(({ end }) => end >= distance);
  }

  /** Goes on from a place, as if nothing had been called. */
  openAt(distance: number): void {
    const from = Math.max(0, distance - LONGEST_NOTE);
    const before = countWhile(this.#cues, ({ start }) => start < this.#course.onRoad(from));
    this.#next = before + this.#course.lapsAt(from) * (this.#cues.length - this.#once);
    this.#made = [];
    this.#spent.clear();
    if (distance > 0) this.reach(distance + SAME_PLACE);
  }

  /** For a car that turns up at a place. The call of a corner that it is leaving would be taken for the next one's. */
  skipTo(distance: number): void {
    for (let cue = this.peek(); cue && middleOf(cue) < distance; cue = this.peek()) this.#advance();
  }

  /** The same place in other notes. An edited call is made anew, and one that is only worded differently is not. */
  revised(notes: Notes, distance: number): Script {
    const script = new Script(this.#course, notes);
    const isReworded = notes.style !== this.#notes.style;
    const isMade = (cue: Cue): boolean =>
      this.#made.some((made) =>
        isReworded
          ? 2 * overlap(made, cue) >= Math.min(made.end - made.start, cue.end - cue.start)
          : made.id === cue.id && made.text === cue.text && overlap(made, cue) >= 0,
      );
    script.openAt(distance);
    const reached = Math.max(...this.#made.map(({ end }) => end));
    for (let i = script.#next, cue = script.#at(i); cue && cue.start <= reached; cue = script.#at(++i)) {
      if (!isMade(cue)) continue;
      script.#spent.add(i);
      script.#made.push(cue);
    }
    if (script.#spent.has(script.#next)) script.#advance();
    return script;
  }

  #advance(): void {
    do this.#next++;
    while (this.#spent.has(this.#next));
  }

  #at(index: number): Cue | undefined {
    const cues = this.#cues;
    const repeated = cues.length - this.#once;
    if (index < cues.length || repeated === 0) return cues[index];
    const laps = Math.floor((index - this.#once) / repeated);
    const cue = cues[index - laps * repeated];
    const shift = laps * this.#course.period;
    const runUp = cue.start <= this.#course.road.step ? this.#course.runUp : 0;
    return { ...cue, start: cue.start + shift - runUp, end: cue.end + shift };
  }
}
