// Gives a co-driver's calls to a voice, and keeps it up with the editor.

import { type Call, type Codriver, createCodriver } from "../../codriver/codriver.js";
import { type CallTiming, type CodriverOptions, DEFAULT_TIMING } from "../../codriver/options.js";
import { languageOf } from "../../language/style-forms.js";
import type { Notes } from "../../notes/document.js";
import { closest } from "../../road/stretch.js";
import type { Editor } from "./editor.js";
import type { Row } from "./rows.js";

const MOST_SHOWN = 3;

export interface Voice {
  /** In words for the user; undefined where it can speak. */
  whySilent(language: string): string | undefined;
  /** `speed` is 1 for the usual one. `onEnd` is called when the text has been said or has failed, and never after `hush`. */
  say(text: string, language: string, speed: number, onEnd: () => void): void;
  hush(): void;
}

/** Something to say, and its row if it is a note's call. */
export interface Line {
  text: string;
  row?: Row;
}

export class Speaker {
  codriver: Codriver;
  timing: Required<CallTiming>;
  /** How many times faster than real time the co-driver's clock runs. */
  pace = 1;
  isMuted = false;
  /** The line that was begun last. */
  last: Line | undefined;
  /** Told of each line as it begins and ends. */
  onLine = (_line: Line, _hasEnded: boolean): void => {};
  readonly #editor: Editor;
  readonly #voice: Voice;
  #notes: Notes;
  #rows = new Map<number | undefined, Row>();
  #saying: Line | undefined;
  #waiting: Line[] = [];

  constructor(editor: Editor, voice: Voice, timing = DEFAULT_TIMING) {
    this.#editor = editor;
    this.#voice = voice;
    this.#notes = editor.notes;
    this.timing = timing;
    this.codriver = this.restart({});
    this.catchUp();
  }

  get language(): string {
    return languageOf(this.#notes.style);
  }

  get whySilent(): string | undefined {
    return this.#voice.whySilent(this.language);
  }

  /** The lines that have yet to be said to their end, in turn. */
  get unsaid(): Line[] {
    return this.#saying ? [this.#saying, ...this.#waiting] : this.#waiting;
  }

  /** The notes that were called and are not yet behind the car: the nearest few, and the last. */
  get called(): Row[] {
    const shown = this.codriver.called.filter((_, i, { length }) => i < MOST_SHOWN - 1 || i === length - 1);
    return shown.flatMap((id) => this.#rows.get(id) ?? []);
  }

  get next(): Row | undefined {
    return this.#rows.get(this.codriver.next ?? Number.NaN);
  }

  /** Forgets all that was said, and begins with a new co-driver. */
  restart(options: CodriverOptions): Codriver {
    this.hush();
    this.#waiting = [];
    this.last = undefined;
    const isSpeaking = (): boolean => this.unsaid.length > 0;
    this.codriver = createCodriver(this.#notes, { ...this.timing, ...options, isSpeaking });
    return this.codriver;
  }

  retime(timing: Required<CallTiming>): void {
    this.timing = timing;
    this.codriver.change(timing);
  }

  /** A line that waits is put into the new style. One whose note was edited goes, as the co-driver calls that anew. */
  catchUp(): void {
    const { notes, rows } = this.#editor;
    const isReworded = notes.style !== this.#notes.style;
    this.#notes = notes;
    this.codriver.change({ notes });
    const spoken = rows.filter((row) => row.spoken);
    this.#rows = new Map(spoken.map((row) => [row.note?.id, row]));
    this.#waiting = this.#waiting.flatMap((line) => {
      if (!line.row) return line;
      const row = isReworded ? closest(spoken, line.row, 0) : this.#rows.get(line.row.note?.id);
      return row && (isReworded || row.spoken === line.text) ? { text: row.spoken, row } : [];
    });
  }

  /** Takes some calls, and begins the next line if the voice is free. */
  speak(calls: readonly Call[] = []): void {
    this.#waiting.push(...calls.map(({ id, text }) => ({ text, row: id === null ? undefined : this.#rows.get(id) })));
    while (!this.#saying && this.#waiting.length > 0) {
      const [line] = this.#waiting.splice(0, 1);
      this.last = line;
      if (this.isMuted || this.whySilent) continue;
      this.#saying = line;
      this.onLine(line, false);
      const speed = (Math.sqrt(this.pace) * this.timing.rate) / DEFAULT_TIMING.rate;
      this.#voice.say(line.text, this.language, speed, () => {
        this.#saying = undefined;
        this.onLine(line, true);
      });
    }
  }

  /** A line that is cut short is said again, unless it is dropped. */
  hush(isDropped = false): void {
    if (!this.#saying) return;
    this.#voice.hush();
    if (!isDropped) this.#waiting.unshift(this.#saying);
    this.#saying = undefined;
  }
}
