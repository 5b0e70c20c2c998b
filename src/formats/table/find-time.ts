// A column of times under a heading that we do not know. Without it, a log with its newest row first is called backwards.

import type { Warning } from "../../messages/warnings.js";
import { warning } from "../../messages/warnings.js";
import type { ReadSettings } from "../read-options.js";
import { epochSeconds, parseDecimal, parseTime } from "../values.js";
import { DURATIONS, parseHeading } from "./column-names.js";
import type { Column, Columns } from "./columns.js";

/** Unix seconds from 2001 to 2065. */
const EPOCH = { from: 1e9, to: 3e9 };
/** Fixes are at most this many seconds apart, as a rule. */
const LONGEST_INTERVAL = 600;
/** The share of steps that go one way. Times may start again with each track. */
const STEADY = 0.75;
const TIME_WORD = /time|stamp|clock|epoch|utc|zeit|temps|tiempo|tempo|aika/;
const ID_WORD = /(?:id|ids|ref|node|key|index)$/;

export const isEpochCount = (count: number): boolean =>
  epochSeconds(count) > EPOCH.from && epochSeconds(count) < EPOCH.to;

const numberIn = (cell: string): number => parseDecimal(cell) || parseDecimal(cell, "comma");

function isSteady(seconds: readonly number[], longest: number): boolean {
  const steps = seconds
    .slice(1)
    .map((value, i) => value - seconds[i])
    .filter(Boolean);
  const count = (sign: number): number => steps.filter((step) => sign * step > 0 && sign * step <= longest).length;
  return steps.length > 1 && Math.max(count(1), count(-1)) >= STEADY * steps.length;
}

/** Whether the cells are steadily rising or falling dates, clock readings or Unix times. */
function holdsTimestamps(cells: readonly string[], name: string): boolean {
  if (cells.every((cell) => /:.*:/.test(cell)))
    return isSteady(
      cells.map((cell) => parseTime(cell)),
      LONGEST_INTERVAL,
    );
  if (ID_WORD.test(name) || !cells.every((cell) => isEpochCount(numberIn(cell)))) return false;
  return isSteady(
    cells.map((cell) => epochSeconds(numberIn(cell))),
    LONGEST_INTERVAL,
  );
}

/** The indices of the columns that may hold the times, which are none where that is settled. */
export function timeCandidates(headings: readonly string[], columns: Columns, options: ReadSettings): number[] {
  if (columns.time || columns.order || options.columns?.time === "none") return [];
  const taken = Object.values(columns).map((column?: Column) => column?.index);
  return [...headings.keys()].filter((index) => !taken.includes(index));
}

/** Gives `columns` a time if a candidate plainly holds one. A mere count, which may be a time left to run, is only named. */
export function findTime(
  headings: readonly string[],
  candidates: readonly number[],
  cellsAt: (index: number) => readonly string[],
  columns: Pick<Columns, "time">,
  isTable = true,
): Warning[] {
  let doubtful: Warning | undefined;
  for (const index of candidates) {
    const cells = cellsAt(index).filter((cell) => cell.trim() !== "");
    const heading = headings[index].trim();
    const { name, unit = "" } = parseHeading(heading);
    const figures = { column: heading || index + 1, isTable };
    if (holdsTimestamps(cells, name)) {
      columns.time = { index, heading: heading || `column ${index + 1}`, isGuessed: true };
      return [warning("assumed-time", figures)];
    }
    if (doubtful || !(TIME_WORD.test(name) || DURATIONS.has(unit))) continue;
    const counts = cells.map((cell) => parseTime(cell) || numberIn(cell));
    if (isSteady(counts, Infinity)) doubtful = warning("unused-time", figures);
  }
  return doubtful ? [doubtful] : [];
}
