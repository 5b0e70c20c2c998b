// What analysis calls, as columns. A document's notes and a batch's rows are both read from here.

import { type CornerMeasurements, measurementsOf } from "../geometry/measurements.js";
import { circleCount } from "../road/circles.js";
import type { Corners } from "../road/corners.js";
import type { Stretch } from "../road/stretch.js";
import { blankNote, type Grading, type Note } from "./document.js";
import { defaultFields, LENGTH, RADIUS_CHANGE, type StructuredFields } from "./fields.js";
import type { OwnWords } from "./own-words.js";
import { gradeCircles, type Scale } from "./severity.js";

const { cornerSeverity, cornerLength, cornerRadiusChange } = defaultFields();

/** The columns, with what a call holds before it says anything. A flag is 0 or 1. */
const BLANK = {
  start: 0,
  end: 0,
  tightestRadius: Number.NaN,
  angleDegrees: Number.NaN,
  effectiveDiameter: Number.NaN,
  /** The index of the severity in its style. */
  grade: 0,
  cornerSeverity,
  cornerDirection: 0,
  cornerLength,
  cornerRadiusChange,
  cornerSquare: 0,
  caution: 0,
  modJump: 0,
  modCrest: 0,
  finishLine: 0,
  uncertain: 0,
  noData: 0,
};

export type CallColumn = keyof typeof BLANK;

/** Row `i` is corner `i`. Rows for crests and gaps follow, so a list of rows gives the driving order. */
export interface Calls extends Record<CallColumn, Float64Array> {
  count: number;
  corners: Corners;
  /** For the few rows that have a waypoint's words. */
  words: Map<number, OwnWords>;
}

const NAMES = Object.keys(BLANK) as CallColumn[];
const columnsFor = (rows: number) => Object.fromEntries(NAMES.map((name) => [name, new Float64Array(rows)]));
const shared = { count: 0, corners: undefined, words: new Map(), ...columnsFor(0) } as unknown as Calls;

export function addCall(calls: Calls, { start, end }: Stretch): number {
  calls.start[calls.count] = start;
  calls.end[calls.count] = end;
  return calls.count++;
}

/** Blank rows for some corners, and room for `more`. There is one table, so it holds only until the next is begun. */
export function beginCalls(corners: Corners, more: number): Calls {
  const rows = corners.count + more;
  if (rows > shared.start.length) Object.assign(shared, columnsFor(2 * rows));
  for (const name of NAMES) shared[name].fill(BLANK[name], 0, rows);
  shared.count = corners.count;
  shared.corners = corners;
  if (shared.words.size > 0) shared.words.clear();
  shared.start.set(corners.start);
  shared.end.set(corners.end);
  return shared;
}

/** Sets those of `fields` that analysis can call. */
export function readFields(calls: Calls, row: number, fields: StructuredFields): StructuredFields {
  // Whole numbers are stored as such, or every note would hold a boxed number for each.
  const severity = calls.cornerSeverity[row];
  fields.cornerSeverity = Number.isInteger(severity) ? severity | 0 : severity;
  fields.cornerDirection = calls.cornerDirection[row] | 0;
  fields.cornerLength = calls.cornerLength[row] | 0;
  fields.cornerRadiusChange = calls.cornerRadiusChange[row] | 0;
  fields.cornerSquare = calls.cornerSquare[row] === 1;
  fields.caution = calls.caution[row] | 0;
  fields.modJump = calls.modJump[row] === 1;
  fields.modCrest = calls.modCrest[row] === 1;
  fields.finishLine = calls.finishLine[row] === 1;
  return fields;
}

/** A whole number that two rows of one style share only if they have the same fields, and the same doubts. */
export function callKey(calls: Calls, row: number): number {
  let key = 3 * calls.grade[row] + calls.cornerDirection[row] + 1;
  // Analysis gives these two in steps of ten.
  key = 4 * key + (calls.cornerLength[row] - LENGTH.short) / 10;
  key = 4 * key + (calls.cornerRadiusChange[row] - RADIUS_CHANGE.opens) / 10;
  key = 4 * key + calls.caution[row];
  key = 8 * key + 4 * calls.cornerSquare[row] + 2 * calls.modJump[row] + calls.modCrest[row];
  return (8 * key + 4 * calls.finishLine[row] + 2 * calls.uncertain[row] + calls.noData[row]) | 0;
}

/** Null for a row that is no corner, or has no circle. */
export function measurementsAt({ corners }: Calls, row: number, scale: Scale): CornerMeasurements | null {
  const { count, circles, bends } = corners;
  if (row >= count || circleCount(circles, row) === 0) return null;
  return gradeCircles(measurementsOf(circles, row, bends.first[row], bends.last[row]), scale);
}

export function gradingAt(calls: Calls, row: number): Grading | null {
  if (row >= calls.corners.count) return null;
  return {
    tightestRadius: calls.tightestRadius[row],
    angleDegrees: calls.angleDegrees[row],
    effectiveDiameter: calls.effectiveDiameter[row],
  };
}

/** A row as a note of a document. */
export function noteAt(calls: Calls, row: number, scale: Scale): Note {
  const note = blankNote({ start: calls.start[row], end: calls.end[row] });
  readFields(calls, row, note.structured);
  note.uncertain = calls.uncertain[row] === 1;
  note.noData = calls.noData[row] === 1;
  note.measurements = measurementsAt(calls, row, scale);
  note.grading = gradingAt(calls, row);
  if (calls.words.has(row)) note.words = calls.words.get(row);
  return note;
}
