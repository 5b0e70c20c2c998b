// A logger that loses power, or a download that stops, may end a file inside its last number, which still reads as one.
import type { DecimalMark } from "./read-options.js";
import { parseDecimal } from "./values.js";

const ROWS = { least: 6, most: 10 };
/** A cut number falls short by several times its column's roughness, and by enough of a step to matter. */
const SHORTFALL = { roughnesses: 3, steps: 0.01 };

/** The last few rows of a text that may be cut off. One that ends in a line end is whole, and gives none. */
export function lastRowsOf(text: string): string[] {
  if (!/\S/.test(text.slice(-1))) return [];
  let start = text.length;
  for (let rows = 0; rows < ROWS.most && start > 0; rows++) start = text.lastIndexOf("\n", start - 1);
  return text
    .slice(start + 1)
    .split("\n")
    .filter((row) => row.trim() !== "");
}

export const withoutLastRow = (text: string): string => text.slice(0, text.lastIndexOf("\n") + 1);

const decimalsOf = (cell: string): number => /[.,](\d*)$/.exec(cell)?.[1].length ?? 0;
const differences = (values: readonly number[]): number[] => values.slice(1).map((value, i) => value - values[i]);
const largestButLast = (values: readonly number[]): number => Math.max(...values.slice(0, -1).map(Math.abs));

/**
 * Whether the last of a column's cells is the beginning of a longer number: it has fewer digits than any above it, it
 * falls short of their trend, and the missing digits could make that up.
 */
export function isCutNumber(column: readonly string[], mark?: DecimalMark): boolean {
  const cells = column.map((cell) => cell.trim());
  const values = cells.map((cell) => Math.abs(parseDecimal(cell, mark)));
  if (cells.length < ROWS.least || values.some(Number.isNaN)) return false;
  const [cell, value] = [cells.pop() as string, values[values.length - 1]];
  const isWhole = !/[.,]/.test(cell);
  const isLonger = (other: string): boolean =>
    decimalsOf(other) > decimalsOf(cell) || (isWhole && other.length > cell.length);
  if (!cells.every(isLonger)) return false;

  const step = largestButLast(differences(values));
  const offStraight = differences(differences(values));
  // By how much each value misses the straight trend of those before it, or else their curved one.
  return [offStraight, differences(offStraight)].some((misses) => {
    const expected = value - misses[misses.length - 1];
    const lostPlaces = isWhole ? Math.max(0, Math.floor(Math.log10(expected / Math.max(value, 1)))) : 0;
    const most = (value + 10 ** -decimalsOf(cell)) * 10 ** lostPlaces;
    const isShort = expected - value > SHORTFALL.roughnesses * largestButLast(misses) + SHORTFALL.steps * step;
    return isShort && expected < most + step;
  });
}
