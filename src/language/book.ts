// The printed book, as pages of lines of calls. The sizes here go with those in viewer/styles/book.css.

import type { Note, Notes } from "../notes/document.js";
import { inParts, linesTaken, ROW_CHARACTERS, widthOf } from "./book-rows.js";
import type { TextRun } from "./compose-text.js";
import { printedCall } from "./note-call.js";

const MOST_LINES = 8;
const FEWEST_LINES = 5;
const MOST_CALLS = 3;
/** A longer call goes on in another line, so that a page can turn within it. */
const MOST_ROWS = 8;
/** Warnings are in small type: this many rows of this many characters take the place of one line. */
const WARNING_ROWS = 5;
const WARNING_CHARACTERS = 90;

export interface BookLine {
  /** The first note's number, and the metres at which it starts. */
  number: number;
  start: number;
  calls: TextRun[][];
  /** The distance call that ends the line. */
  distance: string | null;
  /** Metres to the next line's first note. */
  gapAfter: number;
  /** How many lines' room it takes. The default is one. */
  size?: number;
}

export interface BookPage {
  warnings: string[];
  lines: BookLine[];
}

/** Linked calls share a line while they fit; a distance call always ends one. The notes count in the order of `numbered`. */
export function bookLines(notes: Notes, numbered: readonly Note[] = notes.list): BookLine[] {
  const numbers = new Map(numbered.map(({ id }, i) => [id, i + 1]));
  const printed = notes.list
    .map(({ id, start, end }, i) => ({ id, start, end, ...printedCall(notes, i) }))
    .filter(({ phrases }) => phrases.length > 0);
  const lines: BookLine[] = [];
  printed.forEach(({ id, start, end, phrases, distance }, i) => {
    const ending = { distance, gapAfter: (printed[i + 1]?.start ?? Infinity) - end };
    const line = lines.at(-1);
    const calls = [...(line?.calls ?? []), phrases];
    const fits = calls.length <= MOST_CALLS && widthOf(calls, distance) <= ROW_CHARACTERS;
    if (line && !line.distance && fits) Object.assign(line, { calls }, ending);
    else {
      const parts = inParts(phrases, distance, MOST_ROWS).map((part) => {
        const size = linesTaken(part, distance);
        return { number: numbers.get(id) ?? 0, start, calls: [part], distance: null, gapAfter: -Infinity, size };
      });
      lines.push(...parts.slice(0, -1), { ...parts[parts.length - 1], ...ending });
    }
  });
  return lines;
}

const roomFor = (warnings: readonly string[]): number =>
  Math.ceil(warnings.reduce((rows, { length }) => rows + Math.ceil(length / WARNING_CHARACTERS), 0) / WARNING_ROWS);

function warningPages(warnings: readonly string[]): BookPage[] {
  const pages: BookPage[] = [{ warnings: [], lines: [] }];
  for (const warning of warnings) {
    const page = pages[pages.length - 1];
    if (roomFor([...page.warnings, warning]) <= MOST_LINES) page.warnings.push(warning);
    else pages.push({ warnings: [warning], lines: [] });
  }
  return pages;
}

/** How many of the lines go on a page that has this room: it turns where the co-driver has the most time. */
function linesBeforeTurn(lines: readonly BookLine[], room: number): number {
  const taken = [0];
  for (const { size = 1 } of lines.slice(0, room)) taken.push(taken[taken.length - 1] + size);
  const most = taken.findLastIndex((size) => size <= room);
  if (lines.length === most) return most;
  let best = most;
  for (let count = most - 1; count >= 1 && taken[count] >= room - (MOST_LINES - FEWEST_LINES); count--) {
    if (lines[count - 1].gapAfter > lines[best - 1].gapAfter) best = count;
  }
  return best;
}

/** The warnings come first, and the calls follow on the same page. */
export function paginate(lines: readonly BookLine[], warnings: readonly string[]): BookPage[] {
  const pages = warningPages(warnings);
  const rest = [...lines];
  const take = (room: number): BookLine[] => rest.splice(0, linesBeforeTurn(rest, room));
  const first = pages[pages.length - 1];
  first.lines = take(Math.max(0, MOST_LINES - roomFor(first.warnings)));
  while (rest.length > 0) pages.push({ warnings: [], lines: take(MOST_LINES) });
  return pages;
}
