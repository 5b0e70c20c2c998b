// How each column of notes is filled from a road's calls and the kernel's circles, with no object for a note.

import { ArcColumn, CornerColumn } from "../../assembly/layout.js";
import { wrapLongitude } from "../driveline/projection.js";
import { writeCallTexts } from "../language/call-texts.js";
import { callRoad, type RoadCalls } from "../notes/analyze.js";
import type { CallColumn } from "../notes/calls.js";
import type { AnalyzeOptions } from "../notes/options.js";
import { valueAt } from "../road/nearest.js";
import { indexAt, type Road, samplesOf } from "../road/road.js";
import { clamp } from "../road/stretch.js";

export interface CalledRoad extends RoadCalls {
  road: Road;
  /** For each note, where its ends lie among the road's samples. */
  samples: Record<"start" | "end", number[]>;
}

export function calledRoad(road: Road, options: AnalyzeOptions): CalledRoad {
  const { calls, rows, style, ends, warnings } = callRoad(road, options);
  const samples: CalledRoad["samples"] = { start: [], end: [] };
  for (const row of rows) {
    samples.start.push(indexAt(road, Math.min(calls.start[row], road.length)));
    samples.end.push(indexAt(road, Math.min(calls.end[row], road.length)));
  }
  return { road, calls, rows, style, ends, warnings, samples };
}

/** Numbers have NaN for no value, and flags are 0 or 1. */
export type Cells = Float64Array | Int32Array | Uint8Array | string[];

interface Filler<Column extends Cells> {
  make(length: number): Column;
  /** Writes a cell for each note, from index `at` on. */
  fill(cells: Column, at: number, called: CalledRoad): void;
}

type Fill = Filler<Exclude<Cells, string[]>>["fill"];

const numbers = (fill: Filler<Float64Array>["fill"]): Filler<Float64Array> => ({
  make: (length) => new Float64Array(length),
  fill,
});
const integers = (fill: Fill): Filler<Int32Array> => ({ make: (length) => new Int32Array(length), fill });
const flags = (fill: Fill): Filler<Uint8Array> => ({ make: (length) => new Uint8Array(length), fill });

const copied =
  (name: CallColumn): Fill =>
  (cells, at, { calls, rows }) => {
    const column = calls[name];
    for (let i = 0; i < rows.length; i++) cells[at + i] = column[rows[i]];
  };

/** Only a person can call these. */
const unset = flags((cells, at, { rows }) => {
  for (let i = 0; i < rows.length; i++) cells[at + i] = 0;
});

/** The kernel leaves NaN where there is no such circle, and a straight's radius and centre are infinite. */
function circle(which: number, column: ArcColumn): Filler<Float64Array> {
  const place = (which === 1 ? CornerColumn.FirstArc : CornerColumn.SecondArc) + column;
  return numbers((cells, at, { calls, rows }) => {
    const { table, count } = calls.corners.circles;
    for (let i = 0; i < rows.length; i++) {
      const figure = rows[i] < count ? table[place * count + rows[i]] : Number.NaN;
      cells[at + i] = Number.isFinite(figure) ? figure : Number.NaN;
    }
  });
}

const distance = (end: "start" | "end"): Filler<Float64Array> =>
  numbers((cells, at, { road, calls, rows }) => {
    const distances = calls[end];
    for (let i = 0; i < rows.length; i++) cells[at + i] = clamp(distances[rows[i]], 0, road.length);
  });

function station(end: "start" | "end", axis: "x" | "y" | "z" | "lat" | "lon"): Filler<Float64Array> {
  const absent = axis === "z" ? 0 : Number.NaN;
  const isLongitude = axis === "lon";
  return numbers((cells, at, { road, samples }) => {
    const column = samplesOf(road)[axis];
    const indices = samples[end];
    for (let i = 0; i < indices.length; i++) {
      const value = column ? valueAt(column, indices[i]) : absent;
      cells[at + i] = isLongitude && column ? wrapLongitude(value) : value;
    }
  });
}

const text: Filler<string[]> = { make: (length) => new Array(length).fill(""), fill: writeCallTexts };

/** Under the names of a note's row, and in their order. */
export const FILLERS = {
  note: integers((cells, at, { rows }) => {
    for (let i = 0; i < rows.length; i++) cells[at + i] = i + 1;
  }),
  startDistance: distance("start"),
  endDistance: distance("end"),
  text,
  uncertain: flags(copied("uncertain")),
  noData: flags(copied("noData")),
  tightestRadius: numbers(copied("tightestRadius")),
  angleDegrees: numbers(copied("angleDegrees")),
  effectiveDiameter: numbers(copied("effectiveDiameter")),
  cornerSeverity: numbers(copied("cornerSeverity")),
  cornerDirection: integers(copied("cornerDirection")),
  cornerLength: numbers(copied("cornerLength")),
  cornerRadiusChange: numbers(copied("cornerRadiusChange")),
  cornerSquare: flags(copied("cornerSquare")),
  caution: integers(copied("caution")),
  modDontCut: unset,
  modNarrows: unset,
  modWater: unset,
  modJump: flags(copied("modJump")),
  modCrest: flags(copied("modCrest")),
  modBumpy: unset,
  modBump: unset,
  finishLine: flags(copied("finishLine")),
  corner1Radius: circle(1, ArcColumn.Radius),
  corner1AngleDegrees: circle(1, ArcColumn.AngleDegrees),
  corner1ArcDistance: circle(1, ArcColumn.ArcDistance),
  corner1Rmse: circle(1, ArcColumn.Rmse),
  corner1FitQuality: circle(1, ArcColumn.FitQuality),
  corner1CenterX: circle(1, ArcColumn.CenterX),
  corner1CenterY: circle(1, ArcColumn.CenterY),
  corner2Radius: circle(2, ArcColumn.Radius),
  corner2AngleDegrees: circle(2, ArcColumn.AngleDegrees),
  corner2ArcDistance: circle(2, ArcColumn.ArcDistance),
  corner2Rmse: circle(2, ArcColumn.Rmse),
  corner2FitQuality: circle(2, ArcColumn.FitQuality),
  corner2CenterX: circle(2, ArcColumn.CenterX),
  corner2CenterY: circle(2, ArcColumn.CenterY),
  startX: station("start", "x"),
  startY: station("start", "y"),
  startZ: station("start", "z"),
  startLat: station("start", "lat"),
  startLon: station("start", "lon"),
  endX: station("end", "x"),
  endY: station("end", "y"),
  endZ: station("end", "z"),
  endLat: station("end", "lat"),
  endLon: station("end", "lon"),
};

export type FilledName = keyof typeof FILLERS;

export const fillerOf = (name: FilledName): Filler<Cells> => FILLERS[name];
