import { within } from "../errors.js";
import { checkRowLength, LONGEST_ROW } from "./limits.js";

/** The number, from 1, of the line that holds character `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export function lastLine(text: string): number {
  return lineAt(text, text.trimEnd().length);
}

/** Refuses a row that is too long before it is split into cells. */
export function checkRowLengths(text: string): void {
  for (let start = 0; text.length - start > LONGEST_ROW; ) {
    const next = text.lastIndexOf("\n", start + LONGEST_ROW) + 1;
    if (next <= start) within(`line ${lineAt(text, start)}`, () => checkRowLength(text.length - start));
    start = next;
  }
}
