// What the game finds between a note's waypoints when it loads a notebook.

import type { Vector3 } from "../../geometry/points.js";
import { metres as inMetres, type Phrase, say } from "../../messages/phrase.js";
import { clamp } from "../../road/stretch.js";
import type { CornerItem } from "../notebook/slots.js";
import type { NotebookNote } from "../notebook/types.js";
import { cornerEnds } from "../notebook/waypoints.js";
import { OFF_LINE_METRES } from "../place/own-points.js";
import { type GameFoot, type GameLine, gameFoot, indexAt, metresApart, nearestOf, pointAt } from "./line.js";

const PARTS = new Map([
  ["split2", 2],
  ["split3", 3],
]);

export const partsOf = (item: CornerItem | undefined): number => PARTS.get(item?.measurementType ?? "") ?? 1;

export interface GameMeasure {
  /** The game knows no straight: it calls one a left. */
  direction: number;
  diameter: number;
  metres: number;
}

function circleThrough(a: Vector3, b: Vector3, c: Vector3): Omit<GameMeasure, "metres"> {
  const cross = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
  const side = (from: Vector3, to: Vector3): number => Math.hypot(to.x - from.x, to.y - from.y);
  const diameter = (side(a, b) * side(b, c) * side(a, c)) / Math.abs(cross) || Infinity;
  return { direction: cross >= 0 ? -1 : 1, diameter };
}

/** Undefined for a span of fewer than three points of the line, which the game does not call. */
export function measureBetween(line: GameLine, start: GameFoot, end: GameFoot, parts = 1): GameMeasure | undefined {
  const [first, last] = start.metres <= end.metres ? [start.step, end.step + 1] : [end.step + 1, start.step];
  if (last - first < 2) return undefined;
  const nearest = ({ position, step }: GameFoot): number =>
    nearestOf(line, [clamp(step, first, last), clamp(step + 1, first, last)], position);
  const [from, to] = [nearest(start), nearest(end)].sort((a, b) => a - b);
  const leads = metresApart(start.position, pointAt(line, from)) + metresApart(pointAt(line, to), end.position);
  const metres = leads + line.metres[to] - line.metres[from];
  // The path runs from the start, through the points `from` to `to`, to the end. Its parts go by count, not length.
  const steps = to - from + 2;
  if (parts === 1 || steps <= parts) {
    const half = pointAt(line, indexAt(line, (start.metres + end.metres) / 2));
    return { ...circleThrough(start.position, half, end.position), metres };
  }
  const split = Math.max(2, Math.min(steps - 1, Math.round(steps / parts)));
  const [middle, partEnd] = [split >> 1, split].map((i) => pointAt(line, from + i - 1));
  return { ...circleThrough(start.position, middle, partEnd), metres };
}

/** A note's measure, or why there is none. */
export function measureOfNote(note: NotebookNote, line: GameLine, item?: CornerItem): GameMeasure | Phrase {
  const [start, end] = cornerEnds(note)?.map((position) => gameFoot(line, position)) ?? [];
  if (!start) return say`it lacks a cornerStart or cornerEnd waypoint with a position`;
  const offset = Math.max(start.offset, end.offset);
  if (offset > OFF_LINE_METRES) return say`a waypoint lies ${inMetres(offset)} off the line`;
  return measureBetween(line, start, end, partsOf(item)) ?? say`it spans fewer than three points of the game's line`;
}

export function gameMeasure(
  note: NotebookNote,
  line: GameLine | undefined,
  item?: CornerItem,
): GameMeasure | undefined {
  const measure = line && measureOfNote(note, line, item);
  return measure && "diameter" in measure ? measure : undefined;
}
