// The driveline's own points between a note's waypoints. They are measured as recorded, not as a cleaned road.

import { range } from "../../driveline/line.js";
import type { Vector3 } from "../../geometry/points.js";
import type { PointColumns } from "../../kernel/line.js";
import { locateInOrder } from "../../road/locate.js";
import { modelOf, type Road } from "../../road/road.js";
import type { NotebookNote } from "../notebook/types.js";
import { cornerEnds } from "../notebook/waypoints.js";

/** A waypoint further than this from the line, in metres, is not on its road. */
export const OFF_LINE_METRES = 10;
/** One further than this may have been meant for another road. */
export const STRAY_METRES = 30;

const ownLines = new WeakMap<Road, PointColumns>();

/** The points of a road's recording, in the order in which it passes them. */
export function ownLine(road: Road): PointColumns {
  let line = ownLines.get(road);
  if (line) return line;
  const { recording, rows } = modelOf(road);
  const kept = range(Math.min(...rows), Math.max(...rows));
  if (rows[0] > rows[1]) kept.reverse();
  const { x, y, z } = recording;
  const column = (values: ArrayLike<number>): Float64Array => Float64Array.from(kept, (i) => values[i]);
  line = { x: column(x), y: column(y), z: z && kept.every((i) => Number.isFinite(z[i])) ? column(z) : undefined };
  ownLines.set(road, line);
  return line;
}

/** The points between a note's waypoints, or why there are none. */
export type NotePoints = { points: Vector3[]; problem?: undefined } | { points?: undefined; problem: string };

export function pointsOfNotes(notes: readonly NotebookNote[], road: Road): NotePoints[] {
  const line = ownLine(road);
  return locateInOrder(line, notes.map(cornerEnds)).map((places) => {
    if (!places) return { problem: "it lacks a cornerStart or cornerEnd waypoint with a position" };
    const offset = Math.max(places[0].offset, places[1].offset);
    if (offset > OFF_LINE_METRES) return { problem: `a waypoint lies ${offset.toFixed(0)} m off the line` };
    const [first, last] = places.map(({ index }) => Math.round(index));
    if (last < first) return { problem: "it ends before it starts" };
    if (last - first < 2)
      return { problem: `it spans only ${last === first ? "one point" : "two points"} of the line` };
    const pointAt = (i: number): Vector3 => ({ x: line.x[i], y: line.y[i], z: line.z?.[i] ?? 0 });
    return { points: Array.from({ length: last - first + 1 }, (_, i) => pointAt(first + i)) };
  });
}
