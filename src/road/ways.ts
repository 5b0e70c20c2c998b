// Which ways of a map lie under a stretch of a road that was joined from them.
import { distanceOfRow } from "./fixes.js";
import { modelOf, type Road } from "./road.js";
import { countWhile } from "./stretch.js";

/** A curve that only touches a way, by less than this many metres or a quarter of its length, is not on it. */
const TOUCHING = 0.5;

/** A function that gives the ids of the ways between two distances, in driving order. */
export function idsAlong(road: Road): (start: number, end: number) => string[] {
  const { recording, rows, fixes } = modelOf(road);
  const { id, ways } = recording;
  if (!ways?.length) return () => (id === undefined ? [] : [id]);
  const ids = ways.map((way) => way.id);
  const joints = ways.slice(1).map(({ first }) => distanceOfRow(fixes, first));
  if (rows[0] > rows[1]) for (const list of [ids, joints]) list.reverse();
  const wayAt = (metres: number): number => countWhile(joints, (joint) => joint <= metres);
  const between = (start: number, end: number): string[] => {
    const margin = Math.min(TOUCHING, (end - start) / 4);
    return ids.slice(wayAt(start + margin), wayAt(end - margin) + 1);
  };
  return (start, end) => [
    ...new Set(start < end ? between(start, end) : [...between(start, road.length), ...between(0, end)]),
  ];
}
