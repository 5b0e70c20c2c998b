import { MOST_POINTS } from "../driveline/limits.js";
import { within } from "../errors.js";
import { checkFilePoints, checkRowLength, LONGEST_ROW } from "./limits.js";

/** The number, from 1, of the line that holds character `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export function lastLine(text: string): number {
  return lineAt(text, text.trimEnd().length);
}

/** For text with a point on each line: refuses too many before any is parsed. */
export function checkLineCount(text: string, start = 0): void {
  if (text.length <= MOST_POINTS) return;
  let count = 0;
  for (let at = text.indexOf("\n", start); at >= 0; at = text.indexOf("\n", at + 1)) checkFilePoints(++count);
}

/** Refuses a row that is too long before it is split into cells. */
export function checkRowLengths(text: string): void {
  for (let start = 0; text.length - start > LONGEST_ROW; ) {
    const next = text.lastIndexOf("\n", start + LONGEST_ROW) + 1;
    if (next <= start) within(`line ${lineAt(text, start)}`, () => checkRowLength(text.length - start));
    start = next;
  }
}
