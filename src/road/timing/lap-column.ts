// What a logger's lap column tells: where its gates lie, and what it calls each lap. It never gives a time.

import type { TimingLine } from "../../driveline/driveline.js";
import { distance, type Points, type RecordedLine, rowOf } from "../../driveline/line.js";
import { median } from "../../geometry/median.js";
import { clamp, countWhile } from "../stretch.js";
import { timingLineOn } from "./gate.js";

export interface LapChange {
  /** Between two rows of the recording, and between two fixes. */
  row: number;
  index: number;
  from: number;
  to: number;
}

/** Some loggers leave the column empty outside their laps. */
const BLANK = -1;
/** A column that begins or ends blank for less than this share of its rows is only slower than the others. */
const LEAST_BLANK = 0.01;
/** In metres, besides a step. Changes this near to each other happen at one gate. */
const SAME_GATE = 50;
const MOST_COMPARED = 100;

export function indexOfRow(line: RecordedLine, row: number): number {
  const last = line.x.length - 1;
  const way = Math.sign(rowOf(line, last) - rowOf(line, 0));
  const i = clamp(countWhile(line.x, (_, k) => way * rowOf(line, k) <= way * row) - 1, 0, last - 1);
  return i + clamp((row - rowOf(line, i)) / (rowOf(line, i + 1) - rowOf(line, i)) || 0, 0, 1);
}

/** Where the recording's own `column` changes, among the fixes of `line`. */
export function lapChanges(line: RecordedLine, column: ArrayLike<number> = []): LapChange[] {
  const changes: LapChange[] = [];
  const add = (row: number, from: number, to: number) =>
    changes.push({ row: row - 0.5, index: indexOfRow(line, row - 0.5), from, to });
  let [current, latest] = [Number.NaN, 0];
  for (let row = 0; row < column.length; row++) {
    if (!Number.isFinite(column[row])) continue;
    const number = Math.round(column[row]);
    if (number !== current && (!Number.isNaN(current) || row > LEAST_BLANK * column.length + 1))
      add(row, Number.isNaN(current) ? BLANK : current, number);
    [current, latest] = [number, row];
  }
  if (!Number.isNaN(current) && latest < (1 - LEAST_BLANK) * column.length - 2) add(latest + 1, current, BLANK);
  if (rowOf(line, 0) < rowOf(line, line.x.length - 1)) return changes;
  return changes.map(({ from, to, ...place }) => ({ ...place, from: to, to: from })).reverse();
}

/** Whether two places of a line lie at one gate, given the steps that led to them. */
export function isSameGate(line: RecordedLine, one: number, other: number): boolean {
  const [a, b] = [Math.ceil(one), Math.ceil(other)];
  const stepTo = (i: number): number => distance(line, Math.max(0, i - 1), i);
  return distance(line, a, b) < SAME_GATE + Math.max(stepTo(a), stepTo(b));
}

/** The middlemost of the changes, if half of them happen there. A watch starts a lap after each kilometre instead. */
export function gateOfChanges(line: RecordedLine, changes: readonly LapChange[]): TimingLine | undefined {
  const indices = changes.slice(0, MOST_COMPARED).map(({ index }) => index);
  const spreadOf = (index: number): number =>
    median(indices.map((other) => distance(line, Math.round(index), Math.round(other))));
  const [middlemost] = indices.map((index) => ({ index, spread: spreadOf(index) })).sort((a, b) => a.spread - b.spread);
  if (!middlemost) return undefined;
  const there = indices.filter((index) => isSameGate(line, middlemost.index, index)).length;
  return 2 * there > indices.length || (2 * there === indices.length && there > 1)
    ? timingLineOn(line, middlemost.index)
    : undefined;
}

/** The gates of a column that rises for each run and falls back after it. */
export function gatesOfRuns(line: RecordedLine, changes: readonly LapChange[]): [TimingLine, TimingLine] | undefined {
  const idle = Math.min(changes[0]?.from, changes[0]?.to);
  const [rises, falls] = [changes.filter(({ from }) => from === idle), changes.filter(({ to }) => to === idle)];
  if (falls.length === 0 || rises.length + falls.length < changes.length) return undefined;
  const [start, finish] = [rises, falls].map((some) => gateOfChanges(line, some));
  return start && finish && [start, finish];
}

/** The logger's numbers for some laps or runs, if it gave each one of its own. Otherwise they count from 1. */
export function numbersOf({ lap }: RecordedLine, laps: readonly Points[]): number[] {
  const counted = laps.map((_, i) => i + 1);
  if (!lap) return counted;
  const at = (share: number): number[] =>
    laps.map(([first, last]) => Math.round(lap[Math.round(first + share * (last - first))]));
  const [early, numbers, late] = [at(0.25), at(0.5), at(0.75)];
  if (2 * early.filter((number, i) => Object.is(number, late[i])).length <= laps.length) return counted;
  // An out lap or an in lap may have no number, or the one that stands for none.
  const last = laps.length - 1;
  if (last > 0 && !(numbers[0] >= 0)) numbers[0] = numbers[1] - 1;
  if (last > 0 && !(numbers[last] > 0)) numbers[last] = numbers[last - 1] + 1;
  const isRising = numbers.every((number, i) => number > (numbers[i - 1] ?? -1));
  return isRising && numbers[last] > 0 ? numbers : counted;
}
