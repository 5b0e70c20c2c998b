// Which ways of a map lie under a stretch of a road that was joined from them.
import type { Driveline } from "../driveline/driveline.js";
import { distanceOfRow } from "./fixes.js";
import { modelOf, type Road } from "./road.js";
import { countWhile, type Stretch } from "./stretch.js";

/** A curve that only touches a way, by less than this many metres or a quarter of its length, is not on it. */
const TOUCHING = 0.5;

type Way = NonNullable<Driveline["ways"]>[number];

/** A road's ways in driving order, each with its stretch and its place in the line's own list. */
export function waysAlong(road: Road): (Stretch & { way: Way; index: number })[] {
  const { recording, rows, fixes } = modelOf(road);
  const { ways = [] } = recording;
  const joints = ways.slice(1).map(({ first }) => distanceOfRow(fixes, first));
  const isTurned = rows[0] > rows[1];
  if (isTurned) joints.reverse();
  return ways.map((_, i) => {
    const index = isTurned ? ways.length - 1 - i : i;
    return { way: ways[index], index, start: joints[i - 1] ?? 0, end: joints[i] ?? road.length };
  });
}

const indexAt = (ways: readonly Stretch[], metres: number): number =>
  Math.max(
    1,
    countWhile(ways, ({ start }) => start <= metres),
  ) - 1;

/** A function that gives the ids of the ways between two distances, in driving order. */
export function idsAlong(road: Road): (start: number, end: number) => string[] {
  const { id } = modelOf(road).recording;
  const ways = waysAlong(road);
  if (ways.length === 0) return () => (id === undefined ? [] : [id]);
  const ids = ways.map(({ way }) => way.id);
  const between = (start: number, end: number): string[] => {
    const margin = Math.min(TOUCHING, (end - start) / 4);
    return ids.slice(indexAt(ways, start + margin), indexAt(ways, end - margin) + 1);
  };
  return (start, end) => {
    const found = start < end ? between(start, end) : [...between(start, road.length), ...between(0, end)];
    return found.length > 1 ? [...new Set(found)] : found;
  };
}

/** A function that gives the properties of the way under the middle of a stretch, which may run across a lap's seam. */
export function propertiesAlong(road: Road): (start: number, end: number) => Driveline["properties"] {
  const { properties } = modelOf(road).recording;
  const ways = waysAlong(road);
  if (ways.length < 2) return () => properties;
  return (start, end) => {
    const middle = ((start + end + (end < start ? road.length : 0)) / 2) % road.length;
    return ways[indexAt(ways, middle)].way.properties;
  };
}

/** What a curve on a map's road takes from the way under its centre. */
export interface OwnWay {
  id?: string;
  properties?: Driveline["properties"];
  /** The only direction in which it may be driven, where it is one-way. Forward is as the distances grow. */
  traffic?: "forward" | "backward";
}

/** Gives each curve of a map's road its own way's id and properties. */
export function addOwnWays(road: Road, curves: readonly (OwnWay & { center: { distance: number } })[]): void {
  const ways = curves.length > 0 ? waysAlong(road) : [];
  for (const curve of ways.length > 0 ? curves : []) {
    const { id, properties, isOneWay } = ways[indexAt(ways, curve.center.distance)].way;
    curve.id = id;
    if (properties) curve.properties = properties;
    if (isOneWay) curve.traffic = road.reverse ? "backward" : "forward";
  }
}
