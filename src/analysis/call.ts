import { CornerColumn } from "../../assembly/layout.js";
import { measureSettings, type VariationOptions } from "../geometry/measure-options.js";
import { Status } from "../geometry/points.js";
import { measureLine } from "../kernel/measure.js";
import { textOf } from "../pacenote/compose-text.js";
import { defaultFields } from "../pacenote/fields.js";
import { measurementsOf } from "../pacenote/measurements.js";
import { gradeIndex, scaleOf } from "../pacenote/severity.js";
import { loadStyle } from "../pacenote/style.js";
import type { CallOptions } from "./options.js";
import { sampleAt, stationOf } from "./road.js";
import type { Pacenote, Road } from "./types.js";

/** A stretch that bends one way only. */
export interface Turn {
  start: number;
  end: number;
  /** -1 left, 1 right. */
  direction: number;
  angleDegrees: number;
}

/** The stretch from `start` to `end` metres, cut wherever its curvature changes sign. */
export function turnsBetween(road: Road, start: number, end: number): Turn[] {
  const turns: Turn[] = [];
  for (let i = sampleAt(road, start); i <= sampleAt(road, end); i++) {
    const direction = road.curvature[i] > 0 ? -1 : 1;
    if (turns.at(-1)?.direction !== direction) turns.push({ start: i * road.step, end: 0, direction, angleDegrees: 0 });
    const turn = turns[turns.length - 1];
    turn.end = i * road.step;
    turn.angleDegrees += (Math.abs(road.curvature[i]) * road.step * 180) / Math.PI;
  }
  return turns;
}

/**
 * The note that analysis would write for the stretch from `start` to `end` metres, without link word or distance.
 * Where the stretch bends both ways, its largest turn is measured and called.
 */
export function callSpan(
  road: Road,
  start: number,
  end: number,
  options: CallOptions & VariationOptions = {},
): Pacenote {
  const style = loadStyle(options.style);
  const scale = scaleOf(style);
  const structured = defaultFields();
  const note: Pacenote = {
    start: stationOf(road, sampleAt(road, start)),
    end: stationOf(road, sampleAt(road, end)),
    text: "",
    structured,
    measurements: null,
    grading: null,
    uncertain: false,
    noData: false,
  };
  const [turn] = turnsBetween(road, start, end).sort((a, b) => b.angleDegrees - a.angleDegrees);
  if (!turn || turn.angleDegrees < 1) return note;
  const [first, last] = [sampleAt(road, turn.start), sampleAt(road, turn.end)];
  const part = (column: Float64Array): Float64Array => column.subarray(first, last + 1);
  const table = measureLine({ x: part(road.x), y: part(road.y), z: road.z && part(road.z) }, measureSettings(options));
  if (table[CornerColumn.Status] >= Status.degenerate) return note;
  const pointAt = (i: number) => ({ x: road.x[i], y: road.y[i], z: road.z?.[i] ?? 0 });
  note.measurements = measurementsOf({ table, count: 1, pointAt }, 0, first, last, scale);
  const tightestRadius = 1 / part(road.curvature).reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const effectiveDiameter = 1.6 * tightestRadius * (turn.angleDegrees / 60) ** -0.2;
  note.grading = { tightestRadius, angleDegrees: turn.angleDegrees, effectiveDiameter };
  structured.cornerDirection = turn.direction;
  structured.cornerSeverity = scale.values[gradeIndex(scale, effectiveDiameter, turn.angleDegrees > 150)];
  note.text = textOf(structured, style, {});
  return note;
}

/** Writes each note's `text` from its fields and its gaps to its neighbours. */
export function linkNotes(notes: readonly Pacenote[], options: CallOptions = {}): void {
  const style = loadStyle(options.style);
  notes.forEach((note, i) => {
    const gapBefore = i > 0 ? note.start.distance - notes[i - 1].end.distance : undefined;
    const gapAfter = i + 1 < notes.length ? notes[i + 1].start.distance - note.end.distance : undefined;
    note.text = textOf(note.structured, style, { gapBefore, gapAfter, noData: note.noData, uncertain: note.uncertain });
  });
}
