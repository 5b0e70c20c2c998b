import { invalidFile } from "../../errors.js";
import { toVector, type Vector3 } from "../../geometry/points.js";
import { blankNote, inDrivingOrder, type Notes, nextId } from "../../notes/document.js";
import { POINT_NOTE_METRES } from "../../notes/landmarks.js";
import type { StageEnds } from "../../road/landmarks.js";
import { passesOf } from "../../road/nearest.js";
import { distanceOf, type Road, samplesOf, snapped } from "../../road/road.js";
import { isJsonObject } from "../notebook/types.js";

/** Where a stage is timed from and to. */
export interface Race {
  start: Vector3;
  finish: Vector3;
}

function positionOf(pathnodes: readonly unknown[], index: number): Vector3 {
  const node = pathnodes[index];
  const pos = isJsonObject(node) ? node.pos : undefined;
  const [x, y, z = 0] = isJsonObject(pos) ? [pos.x, pos.y, pos.z] : Array.isArray(pos) ? pos : [];
  if ([x, y, z].every(Number.isFinite)) return { x, y, z };
  throw invalidFile(`pathnode ${index + 1}: pos must be three finite numbers.`);
}

/** The first and last pathnodes in the JSON of a race, where it has at least two. */
export function raceIn(json: unknown): Race | undefined {
  const pathnodes = isJsonObject(json) && Array.isArray(json.pathnodes) ? json.pathnodes : [];
  if (pathnodes.length < 2) return undefined;
  return { start: positionOf(pathnodes, 0), finish: positionOf(pathnodes, pathnodes.length - 1) };
}

/** A race's gate is wider than the road. */
const GATE_METRES = 25;

/** Metres along the road of a race's ends. One that the road does not pass, or passes too late, is left out. */
export function raceDistances(road: Road, race: Race | undefined): StageEnds {
  if (!race) return {};
  const [starts, finishes] = [race.start, race.finish].map((gate) =>
    passesOf(samplesOf(road), toVector(gate, "A race's start and finish")).flatMap(({ index, offset }) =>
      offset <= GATE_METRES ? distanceOf(road, index) : [],
    ),
  );
  // On a closed course both gates are passed twice.
  const start = starts.length > 0 ? Math.min(...starts) : undefined;
  const finish = finishes.length > 0 ? Math.max(...finishes) : undefined;
  return start !== undefined && finish !== undefined && finish <= start ? {} : { start, finish };
}

/** The notes with `finishLine` on the one that spans `distance`, or else on a new one there. */
export function withFinish(notes: Notes, distance: number): Notes {
  const { start, end } = snapped(notes.road, { start: distance, end: distance + POINT_NOTE_METRES });
  const next = notes.list.find((note) => note.end >= start);
  const isSpanned = next && next.start <= start;
  const finish = isSpanned
    ? next
    : { ...blankNote({ start, end: Math.min(end, next?.start ?? end) }), id: nextId(notes) };
  const list = inDrivingOrder(isSpanned ? notes.list : [...notes.list, finish]).map((note) => {
    const finishLine = note === finish;
    return { ...note, structured: { ...note.structured, finishLine }, measured: { ...note.measured, finishLine } };
  });
  return { ...notes, list };
}
