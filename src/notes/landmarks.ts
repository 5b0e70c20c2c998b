// A stage's ends and its waypoints, in its calls.

import type { Landmarks } from "../road/landmarks.js";
import { type Road, snapped } from "../road/road.js";
import { countWhile, middleOf } from "../road/stretch.js";
import { addCall, type Calls } from "./calls.js";
import { LONGEST_WORDS } from "./own-words.js";

/** The length of a note that stands for one place. */
export const POINT_NOTE_METRES = 6;
/** A waypoint this near to a note is called with it. */
const PIN_REACH = 10;
/** A car needs the road beyond the finish to slow down, as far as the stop control. */
const RUN_OFF_METRES = 200;

/** The row within `reach` of a distance, or else a new one there, which takes its place among `rows`. */
function rowAt(calls: Calls, rows: number[], road: Road, distance: number, reach: number): number {
  const at = countWhile(rows, (row) => calls.end[row] < distance);
  const from = at > 0 ? calls.end[rows[at - 1]] : -Infinity;
  const to = at < rows.length ? calls.start[rows[at]] : Infinity;
  if (to - distance <= reach) return rows[at];
  if (distance - from <= reach) return rows[at - 1];
  const first = Math.min(distance, road.length - road.step);
  const { start, end } = snapped(road, { start: first, end: first + POINT_NOTE_METRES });
  rows.splice(at, 0, addCall(calls, { start: Math.max(from, start), end: Math.min(to, end) }));
  return rows[at];
}

function addWords(calls: Calls, row: number, { distance, name }: Landmarks["pins"][number]): void {
  const words = calls.words.get(row) ?? {};
  const isEarly = distance < middleOf({ start: calls.start[row], end: calls.end[row] });
  const part = calls.cornerDirection[row] !== 0 && isEarly ? "before" : "after";
  // Each pass of a merge may bring the same waypoint.
  if ([words.before, words.after].some((text) => `, ${text}, `.includes(`, ${name}, `))) return;
  const text = words[part] ? `${words[part]}, ${name}` : name;
  calls.words.set(row, { ...words, [part]: text.slice(0, LONGEST_WORDS) });
}

/** The rows of the stage alone, with its waypoints' words and its finish. `calls` needs room for a row for each. */
export function withLandmarks(calls: Calls, rows: number[], road: Road, { ends, pins }: Landmarks): number[] {
  for (const pin of pins) addWords(calls, rowAt(calls, rows, road, pin.distance, PIN_REACH), pin);
  if (ends.start === undefined && ends.finish === undefined) return rows;
  if (ends.finish !== undefined) calls.finishLine[rowAt(calls, rows, road, ends.finish, 0)] = 1;
  const { start = 0, finish = Infinity } = ends;
  return rows.filter((row) => calls.end[row] > start && calls.start[row] <= finish + RUN_OFF_METRES);
}
