// A route is all the legs that share a number, or else a name, and touch or nearly touch.
import Flatbush from "flatbush";
import { Fact } from "./blocks.js";
import { type Roads, roadCount } from "./join.js";
import type { Legs } from "./legs.js";
import { isPause, List, PairIndex, type Work } from "./lists.js";

/** In metres: enough to cross a large roundabout, or a bridge that lacks the route's number. */
const NEAR = 250;

/** Route `i` has the `members` from `starts[i]` up to `starts[i + 1]`. Each is a place in the roads' `entries`. */
export interface Routes {
  members: Int32Array;
  starts: Int32Array;
  /** The hash of each route's number, or 0 if it goes by its name. */
  refs: Int32Array;
  /** The road that each of the roads' `entries` belongs to. */
  roadOf: Int32Array;
}

/** The items of each group, in their order, and where each group starts. */
function grouped(groups: Int32Array, count: number): { items: Int32Array; starts: Int32Array } {
  const [items, starts] = [new Int32Array(groups.length), new Int32Array(count + 1)];
  for (const group of groups) starts[group]++;
  for (let i = 1; i <= count; i++) starts[i] += starts[i - 1];
  for (let item = groups.length - 1; item >= 0; item--) items[--starts[groups[item]]] = item;
  return { items, starts };
}

function comesNear(legs: Legs, leg: number, [x, y]: number[], [east, north]: number[]): boolean {
  const way = legs.wayOf(leg);
  for (let i = legs.pointAt(2 * leg); i < legs.pointAt(2 * leg + 1); i++) {
    const [fromX, fromY] = [(way.x(i) - x) * east, (way.y(i) - y) * north];
    const [dx, dy] = [way.across(i, i + 1) * east, (way.y(i + 1) - way.y(i)) * north];
    const share = Math.min(1, Math.max(0, -(fromX * dx + fromY * dy) / (dx * dx + dy * dy) || 0));
    if (Math.hypot(fromX + share * dx, fromY + share * dy) <= NEAR) return true;
  }
  return false;
}

/** For each of some legs, the first of those that it is connected with, end by end. */
function connected(legs: Legs, group: readonly number[]): number[] {
  if (group.length === 1) return [0];
  const boxes = new Flatbush(group.length);
  for (const leg of group) {
    const way = legs.wayOf(leg);
    let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let i = legs.pointAt(2 * leg); i <= legs.pointAt(2 * leg + 1); i++) {
      west = Math.min(west, way.x(i));
      east = Math.max(east, way.x(i));
      south = Math.min(south, way.y(i));
      north = Math.max(north, way.y(i));
    }
    boxes.add(west, south, east, north);
  }
  boxes.finish();
  const parents = group.map((_, i) => i);
  const rootOf = (item: number): number => {
    let root = item;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  };
  for (let end = 0; end < 2 * group.length; end++) {
    const [way, point] = [legs.wayOf(group[end >> 1]), legs.pointAt(2 * group[end >> 1] + (end & 1))];
    const [x, y, units] = [way.x(point), way.y(point), way.unitsAt(point)];
    const [across, up] = units.map((metres) => NEAR / metres);
    for (const other of boxes.search(x - across, y - up, x + across, y + up)) {
      const [a, b] = [rootOf(end >> 1), rootOf(other)];
      if (a !== b && comesNear(legs, group[other], [x, y], units)) parents[Math.max(a, b)] = Math.min(a, b);
    }
  }
  return parents.map((_, i) => rootOf(i));
}

/** The routes in the order of their first roads. A leg with two numbers is in two routes. */
export function* findRoutes(roads: Roads): Work<Routes> {
  const { legs, entries } = roads;
  const roadOf = new Int32Array(entries.length);
  for (let road = 0; road < roadCount(roads); road++) roadOf.fill(road, roads.starts[road], roads.starts[road + 1]);

  // A claim is a leg with one of its labels.
  const labels = new PairIndex();
  const [places, refs, labelOf] = [new List(Int32Array), new List(Int32Array), new List(Int32Array)];
  for (let place = 0; place < entries.length; place++) {
    if (isPause(place)) yield (0.1 * place) / entries.length;
    const way = legs.wayOf(entries[place] >> 1);
    const name = way.fact(Fact.name);
    for (const ref of way.refs.length > 0 || name === 0 ? way.refs : [0]) {
      places.push(place);
      refs.push(ref);
      labelOf.push(labels.add(ref, ref === 0 ? name : 0));
    }
  }

  const byLabel = grouped(labelOf.toArray(), labels.count);
  const firstClaim = new Int32Array(places.length);
  for (let label = 0; label < labels.count; label++) {
    const claims = [...byLabel.items.subarray(byLabel.starts[label], byLabel.starts[label + 1])];
    const group = claims.map((claim) => entries[places.values[claim]] >> 1);
    for (const [i, first] of connected(legs, group).entries()) firstClaim[claims[i]] = claims[first];
    yield 0.1 + (0.9 * byLabel.starts[label + 1]) / places.length;
  }

  const routeOf = new Int32Array(places.length);
  const routeRefs = new List(Int32Array);
  for (const [claim, first] of firstClaim.entries())
    routeOf[claim] = first === claim ? routeRefs.push(refs.values[claim]) : routeOf[first];
  const { items, starts } = grouped(routeOf, routeRefs.length);
  return { members: items.map((claim) => places.values[claim]), starts, refs: routeRefs.toArray(), roadOf };
}
