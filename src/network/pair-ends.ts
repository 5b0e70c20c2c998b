// Which way carries on from which. End `2 * i` is the start of way `i`, and `2 * i + 1` its finish.
import { RADIANS } from "../geometry/points.js";
import { directionOf, isRoundabout, refsOf, roadName, type Way } from "./way.js";

/** Beyond these degrees, a joint is a turn into another street, or from one carriageway back along the other. */
const SHARPEST = { betweenRoads: 50, betweenOneWays: 120 };
export const UNPAIRED = -1;

interface Junction {
  x: number;
  y: number;
  ends: number[];
  /** The ways that run through it. */
  through?: number[];
  /** Another junction with the same key. */
  next?: Junction;
}

function junctionsOf(ways: readonly Way[]): Junction[] {
  const byKey = new Map<number, Junction>();
  const keyOf = (x: number, y: number): number => x + Math.PI * y;
  const find = (x: number, y: number): Junction | undefined => {
    let junction = byKey.get(keyOf(x, y));
    while (junction && (junction.x !== x || junction.y !== y)) junction = junction.next;
    return junction;
  };
  const junctions: Junction[] = [];
  for (let end = 0; end < 2 * ways.length; end++) {
    const way = ways[end >> 1];
    const point = end & 1 ? way.x.length - 1 : 0;
    const [x, y] = [way.x[point], way.y[point]];
    const known = find(x, y);
    if (known) known.ends.push(end);
    else {
      junctions.push({ x, y, ends: [end], next: byKey.get(keyOf(x, y)) });
      byKey.set(keyOf(x, y), junctions[junctions.length - 1]);
    }
  }
  for (const [index, { x, y }] of ways.entries()) {
    const isAt = (i: number, j: number): boolean => x[i] === x[j] && y[i] === y[j];
    for (let i = 1; i < x.length - 1; i++) {
      const junction = find(x[i], y[i]);
      if (!junction || isAt(i, 0) || isAt(i, x.length - 1)) continue;
      junction.through ??= [];
      junction.through.push(index);
    }
  }
  return junctions;
}

/** The direction in which a way leaves one of its ends. */
function bearingFrom({ x, y, coordinates }: Way, side: number): number {
  const [from, step] = side ? [x.length - 1, -1] : [0, 1];
  let to = from + step;
  while (x[to] === x[from] && y[to] === y[from]) to += step;
  return Math.atan2(y[to] - y[from], (x[to] - x[from]) * (coordinates === "degrees" ? Math.cos(y[from] * RADIANS) : 1));
}

/** By their names, or else their route numbers, or else their kinds. */
function areDifferentRoads({ properties: one }: Way, { properties: other }: Way): boolean {
  const [name, otherName, refs, otherRefs] = [roadName(one), roadName(other), refsOf(one), refsOf(other)];
  if (name && otherName) return name !== otherName;
  if (refs.some((ref) => otherRefs.includes(ref))) return false;
  const isLabelled = Boolean(name ?? otherName ?? refs[0] ?? otherRefs[0]);
  return isLabelled || (one?.highway ?? one?.class) !== (other?.highway ?? other?.class);
}

function mayJoin(ways: readonly Way[], end: number, otherEnd: number): boolean {
  const [one, other] = [ways[end >> 1], ways[otherEnd >> 1]];
  if (one === other || isRoundabout(one.properties) !== isRoundabout(other.properties)) return false;
  const turn = Math.acos(-Math.cos(bearingFrom(one, end & 1) - bearingFrom(other, otherEnd & 1))) / RADIANS;
  if (turn > SHARPEST.betweenOneWays && directionOf(one.properties) && directionOf(other.properties)) return false;
  return !(turn > SHARPEST.betweenRoads && areDifferentRoads(one, other));
}

/** What may show two ways at a junction to be one road, the surest first. */
const LABELS: ((way: Way) => (string | undefined)[])[] = [
  ({ properties }) => (isRoundabout(properties) ? ["roundabout"] : []),
  ({ properties }) => refsOf(properties),
  ({ properties }) => [roadName(properties)],
];

/** For each end, the end that it joins, or `UNPAIRED`. */
export function pairEnds(ways: readonly Way[]): Int32Array {
  const partners = new Int32Array(2 * ways.length).fill(UNPAIRED);
  const pair = ([end, other]: readonly number[]): void => {
    if (partners[end] !== UNPAIRED || partners[other] !== UNPAIRED || !mayJoin(ways, end, other)) return;
    [partners[end], partners[other]] = [other, end];
  };
  for (const { ends, through = [] } of junctionsOf(ways)) {
    if (ends.length === 2 && through.length === 0) pair(ends);
    else if (ends.length > 1) {
      for (const labelsOf of LABELS) {
        const sharers = new Map<string | undefined, number[]>();
        for (const end of ends) {
          for (const label of labelsOf(ways[end >> 1])) sharers.get(label)?.push(end) ?? sharers.set(label, [end]);
        }
        sharers.delete(undefined);
        for (const index of through) for (const label of labelsOf(ways[index])) sharers.delete(label);
        for (const sharing of sharers.values()) if (sharing.length === 2) pair(sharing);
      }
    }
  }
  return partners;
}
