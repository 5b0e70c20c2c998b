import { checkPointCount, MOST_POINTS } from "../driveline/limits.js";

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
  if (text.length < 2 * MOST_POINTS) return;
  const filledLine = /^[^\n#/]/gm;
  filledLine.lastIndex = start;
  for (let count = 1; filledLine.test(text); count++) checkPointCount(count);
}
