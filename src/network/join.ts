// A map cuts a road wherever a tag changes, often inside a curve. This puts the roads together again, in linear time.
import { pairEnds, UNPAIRED } from "./pair-ends.js";
import { directionOf, type Way } from "./way.js";

/** A way as a road takes it: 1 as drawn, -1 backwards. */
interface Leg {
  way: Way;
  sense: number;
}

/** The chain that holds way `index`, running as that way is drawn. A ring begins with it. */
function chainThrough(index: number, partners: Int32Array): number[] {
  let entry = 2 * index;
  while (partners[entry] !== UNPAIRED) {
    entry = partners[entry] ^ 1;
    if (entry === 2 * index) break;
  }
  const entries = [entry];
  for (let next = partners[entry ^ 1]; next !== UNPAIRED && next !== entry; next = partners[next ^ 1])
    entries.push(next);
  return entries;
}

/** Cuts a chain where one-way stretches oppose each other, and turns each part the way that it may be driven. */
function drivable(chain: readonly Leg[]): Leg[][] {
  const parts: { legs: Leg[]; direction: number }[] = [{ legs: [], direction: 0 }];
  for (const leg of chain) {
    const direction = leg.sense * directionOf(leg.way.properties);
    if (direction * parts[parts.length - 1].direction < 0) parts.push({ legs: [], direction });
    const part = parts[parts.length - 1];
    part.legs.push(leg);
    part.direction ||= direction;
  }
  return parts.map(({ legs, direction }) =>
    direction < 0 ? legs.reverse().map(({ way, sense }) => ({ way, sense: -sense })) : legs,
  );
}

function roadOf(legs: readonly Leg[]): Way {
  const ways: { id: string; first: number }[] = [];
  let last = 0;
  for (const { way } of legs) {
    if (way.id !== undefined) ways.push({ id: way.id, first: last });
    last += way.x.length - 1;
  }
  const [{ way: first, sense }] = legs;
  if (legs.length === 1 && sense > 0) return { ...first, ways };
  const column = (name: "x" | "y" | "z"): Float64Array => {
    const values = new Float64Array(last + 1);
    let at = 0;
    for (const { way, sense } of legs) {
      const end = way.x.length - 1;
      for (let i = 0; i <= end; i++) values[at + i] = way[name]?.[sense > 0 ? i : end - i] ?? Number.NaN;
      at += end;
    }
    return values;
  };
  const { id, properties, coordinates, axes } = first;
  const name = legs.find(({ way }) => way.name)?.way.name;
  const z = legs.some(({ way }) => way.z) ? column("z") : undefined;
  const warnings = legs.flatMap(({ way }) => way.warnings ?? []);
  return { name, id, properties, ways, coordinates, axes, warnings, x: column("x"), y: column("y"), z };
}

/** Roads in the order of their earliest ways. Each has the id and properties of the way that it starts with. */
export function joinWays(ways: readonly Way[]): Way[] {
  const partners = pairEnds(ways);
  const isTaken = new Uint8Array(ways.length);
  const roads: Way[] = [];
  for (let index = 0; index < ways.length; index++) {
    if (isTaken[index]) continue;
    const chain = chainThrough(index, partners).map((entry) => {
      isTaken[entry >> 1] = 1;
      return { way: ways[entry >> 1], sense: entry & 1 ? -1 : 1 };
    });
    for (const legs of drivable(chain)) roads.push(roadOf(legs));
  }
  return roads;
}

/** A way by itself, in the direction that it may be driven. */
export const asDriven = (way: Way): Way => roadOf([{ way, sense: directionOf(way.properties) || 1 }]);
