// From a road's corners, crests and gaps to graded notes.

import { CornerfitError } from "../errors.js";
import { bareOption, metres, say } from "../messages/phrase.js";
import type { Warning } from "../messages/warnings.js";
import { checkOptionNames } from "../options.js";
import { type Corners, cornerIn, findCorners } from "../road/corners.js";
import { createRoad, type Line, roadOptionsOf } from "../road/create.js";
import { findCrests } from "../road/crests.js";
import { landmarksOf, type StageEnds } from "../road/landmarks.js";
import type { Road } from "../road/road.js";
import { overlap, type Stretch, touching } from "../road/stretch.js";
import { addCall, beginCalls, type Calls, noteAt, readFields } from "./calls.js";
import { settleDisputes } from "./disputes.js";
import { CIRCLES, type Circles, type Note, type Notes } from "./document.js";
import { defaultFields } from "./fields.js";
import { gradeCorner, graderOf } from "./grade.js";
import { addCautions, markCrest, markNoData, markUncertain, withCrests, withGaps } from "./hazards.js";
import { withLandmarks } from "./landmarks.js";
import { ANALYZE_OPTIONS, type AnalyzeOptions, checkOptions, styleOf } from "./options.js";
import { scaleOf } from "./severity.js";
import type { Style } from "./style-schema.js";

/** A road's calls, which hold until the next analysis, and those of their rows that were asked for, in driving order. */
export interface RoadCalls {
  calls: Calls;
  rows: number[];
  style: Style;
  ends: StageEnds;
  warnings: Warning[];
}

/** A row for each corner, with room for `more`, and the warnings of any disputes. */
function graded(road: Road, style: Style, corners: Corners, more: number): { calls: Calls; warnings: Warning[] } {
  const grader = graderOf(road, style);
  const calls = beginCalls(corners, more);
  const warnings = settleDisputes(road, corners, style, (row) => {
    gradeCorner(calls, row, grader);
    return readFields(calls, row, defaultFields());
  });
  for (let row = 0; row < corners.count; row++) gradeCorner(calls, row, grader);
  return { calls, warnings };
}

export function callRoad(road: Road, options: AnalyzeOptions): RoadCalls {
  const { detail = "normal", from = 0, to = Infinity } = options;
  if (from > road.length) {
    const message = say`${bareOption("from")} is ${metres(from)}, but the line is ${metres(road.length)} long.`;
    throw new CornerfitError("invalid-option", message);
  }
  const style = styleOf(options);
  const found = findCorners(road, detail);
  const crests = findCrests(road, detail);
  const landmarks = landmarksOf(road, options);
  const more = crests.length + road.gaps.length + landmarks.pins.length + 1;
  const { calls, warnings } = graded(road, style, found.corners, more);
  addCautions(calls, crests);
  const called = withCrests(calls, crests, road);
  markUncertain(calls, road);
  const staged = withLandmarks(calls, withGaps(calls, called, road), road, landmarks);
  const rows = staged.filter((row) => calls.end[row] >= from && calls.start[row] <= to);
  const all = [...road.warnings, ...found.warnings, ...warnings, ...landmarks.warnings];
  return { calls, rows, style, ends: landmarks.ends, warnings: all };
}

/** `createNotes` for a road and checked options. */
export function analyzeRoad(road: Road, options: AnalyzeOptions): Notes {
  const { calls, rows, style, ends, warnings } = callRoad(road, options);
  const scale = scaleOf(style);
  const list = rows.map((row) => noteAt(calls, row, scale));
  for (let i = 0; i < list.length; i++) list[i].id = i + 1;
  return { road, style, list, ends, cleared: [], warnings };
}

/** Finds, measures and grades every corner of a line, as notes that can be edited. */
export function createNotes(line: Line, options: AnalyzeOptions = {}): Notes {
  checkOptionNames(options, ANALYZE_OPTIONS);
  checkOptions(options);
  return analyzeRoad(createRoad(line, roadOptionsOf(options)), options);
}

/**
 * The note that analysis would write for a stretch that someone else chose, without a caution. Where the stretch
 * bends both ways, its largest turn is measured and called.
 */
export function measureNote(road: Road, style: Style, stretch: Stretch, circles: Circles = "auto"): Note {
  const { start, end } = stretch;
  const { calls } = graded(road, style, cornerIn(road, stretch, CIRCLES[circles]), 1);
  // The one row spans the stretch, whatever part of it the corner takes.
  calls.count = 0;
  const row = addCall(calls, stretch);
  for (const crest of findCrests(road, "normal", start, end)) markCrest(calls, row, crest);
  markUncertain(calls, road);
  if (touching(road.gaps, stretch).some((gap) => overlap(gap, stretch) > (end - start) / 2)) markNoData(calls, row);
  return { ...noteAt(calls, row, scaleOf(style)), circles };
}
