// How much paper a call takes. The sizes here go with those in viewer/styles/book.css.

import type { TextRun } from "./compose-text.js";
import { joinedUp } from "./note-call.js";

/** A row holds this many characters of plain type; a stressed one counts for more. */
export const ROW_CHARACTERS = 42;
const STRESSED_WIDTH = 1.4;
/** Rows are counted as if they were this much shorter, as fonts differ. */
const SLACK = 0.88;

/** The height of a line, of a row of type, and what a corner's larger type adds to that. */
const MILLIMETRES = { line: 27, row: 8, corner: 3, padding: 3 };

/** Capitals and a few small letters are wide, and Chinese characters and pictures are twice as wide as a letter. */
function widthOfText(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return text.length + 0.4 * count(/[\p{Lu}mw@%]/gu) + 0.5 * count(/[MW]/g) + count(/[\u2190-\uffff]/g);
}

const widthOfRun = ({ text, kind }: TextRun): number => widthOfText(text) * (kind === "plain" ? 1 : STRESSED_WIDTH);

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function widthOf(calls: readonly TextRun[][], distance: string | null): number {
  return sum(calls.flat().map(widthOfRun)) + 2 * (calls.length - 1) + 2 * (distance?.length ?? 0);
}

const piecesOf = (runs: readonly TextRun[], border: RegExp): TextRun[] =>
  runs.flatMap(({ text, kind }) =>
    (kind === "plain" ? text.split(border) : [text]).map((piece) => ({ text: piece, kind })),
  );

/** A call breaks at its commas, and within a clause only where that is longer than a row. */
function rowCount(call: readonly TextRun[], distance: string | null): number {
  const room = SLACK * (ROW_CHARACTERS - 2 * (distance?.length ?? 0));
  let [rows, used] = [1, 0];
  const place = (width: number): void => {
    if (used > 0 && used + width > room) [rows, used] = [rows + 1, 0];
    rows += Math.max(0, Math.ceil(width / room) - 1);
    used += width > room ? width % room : width;
  };
  for (const clause of piecesOf(call, /(?<=, )/)) {
    if (widthOfRun(clause) <= room) place(widthOfRun(clause));
    else {
      // Such a clause stands on rows of its own.
      if (used > 0) used = room;
      for (const word of piecesOf([clause], /(?<= )/)) place(widthOfRun(word));
      used = room;
    }
  }
  return rows;
}

/** How many lines' room a call takes. */
export function linesTaken(call: readonly TextRun[], distance: string | null): number {
  const rows = rowCount(call, distance);
  const tallRows = Math.min(rows, call.filter(({ kind }) => kind === "corner").length);
  return Math.max(1, (MILLIMETRES.row * rows + MILLIMETRES.corner * tallRows + MILLIMETRES.padding) / MILLIMETRES.line);
}

/** A call in parts of at most so many rows, broken between words where it has any. */
export function inParts(call: readonly TextRun[], distance: string | null, mostRows: number): TextRun[][] {
  if (rowCount(call, distance) <= mostRows) return [[...call]];
  const parts: TextRun[][] = [[]];
  for (const word of piecesOf(call, /(?<= )|(?<=^(?:\S{40})+)|(?<= (?:\S{40})+)/u)) {
    const longer = joinedUp([...parts[parts.length - 1], word]);
    if (rowCount(longer, distance) <= mostRows) parts[parts.length - 1] = longer;
    else parts.push([word]);
  }
  return parts;
}
