// Which leg carries on from which. Only places and tags decide, and never the order or direction of the file's ways.
import { type Arm, armOf, costOfJoining, type Degree, isCorner, isJunctionFor } from "./arms.js";
import { Fact } from "./blocks.js";
import { Legs, moves } from "./legs.js";
import { ABSENT, asPart, isPause, List, PairIndex, type Work } from "./lists.js";
import type { WayView } from "./ways.js";

export const UNPAIRED = -1;

/** The square of the cosine of 25°. A way that turns by less at a node turns no corner there. */
const GENTLE = 0.82;
/** No junction has more arms. Lines that fan out from one place would take quadratic time. */
const MOST_ARMS = 32;

export interface Pairing {
  isJoined(way: WayView): boolean;
  /** Whether a leg is there only to end the roads that meet it. */
  isLeftOut(way: WayView): boolean;
  /** Some roads were not chosen, so that any two ways may meet at a junction that does not show. */
  isPartial: boolean;
}

/** The nodes at which a leg ends or turns sharply. */
class Nodes extends PairIndex {
  /** Pairs of a leg and one of its inner points. */
  readonly sharpTurns = new List(Int32Array);
  all = new Uint8ClampedArray(0);
  major = new Uint8ClampedArray(0);
  isOnRoundabout = new Uint8Array(0);

  at({ xy }: WayView, point: number): number {
    return this.find(xy[2 * point], xy[2 * point + 1]);
  }

  degreeOf(node: number): Degree {
    return { all: this.all[node], major: this.major[node] };
  }
}

function addNodes(nodes: Nodes, way: WayView, leg: number, first: number, last: number): void {
  const { xy } = way;
  nodes.add(xy[2 * first], xy[2 * first + 1]);
  nodes.add(xy[2 * last], xy[2 * last + 1]);
  let [backX, backY, squeeze] = [0, 0, 1];
  if (last - first > 1) {
    // From the lower end, to be the same in either direction.
    const [east, north] = way.unitsAt(way.y(first) < way.y(last) ? first : last);
    squeeze = east / north;
  }
  for (let i = first; i < last; i++) {
    const aheadX = (xy[2 * i + 2] - xy[2 * i]) * squeeze;
    const aheadY = xy[2 * i + 3] - xy[2 * i + 1];
    if (aheadX === 0 && aheadY === 0) continue;
    const dot = backX * aheadX + backY * aheadY;
    if (dot * Math.abs(dot) < GENTLE * (backX * backX + backY * backY) * (aheadX * aheadX + aheadY * aheadY)) {
      nodes.add(xy[2 * i], xy[2 * i + 1]);
      nodes.sharpTurns.push(leg);
      nodes.sharpTurns.push(i);
    }
    backX = aheadX;
    backY = aheadY;
  }
}

function countArms(nodes: Nodes, way: WayView, first: number, last: number): void {
  const [isMajor, isRoundabout] = [1 - way.fact(Fact.isMinor), way.fact(Fact.isRoundabout)];
  for (let i = first; i <= last; i++) {
    const node = nodes.at(way, i);
    if (node === ABSENT) continue;
    // A point that is repeated adds no arm.
    const arms = Number(i > first && moves(way, i - 1, i)) + Number(i < last && moves(way, i, i + 1));
    nodes.all[node] += arms;
    nodes.major[node] += arms * isMajor;
    nodes.isOnRoundabout[node] |= isRoundabout;
  }
}

function* nodesOf(legs: Legs, { isJoined }: Pairing): Work<Nodes> {
  const nodes = new Nodes();
  for (const pass of [0, 1]) {
    for (let leg = 0; leg < legs.count; leg++) {
      if (isPause(leg)) yield (pass + leg / legs.count) / 2;
      const [way, first, last] = [legs.wayOf(leg), legs.pointAt(2 * leg), legs.pointAt(2 * leg + 1)];
      if (!isJoined(way)) continue;
      if (pass === 0) addNodes(nodes, way, leg, first, last);
      else countArms(nodes, way, first, last);
    }
    if (pass > 0) break;
    nodes.all = new Uint8ClampedArray(nodes.count);
    nodes.major = new Uint8ClampedArray(nodes.count);
    nodes.isOnRoundabout = new Uint8Array(nodes.count);
  }
  return nodes;
}

/** A way may itself turn from one street into another. */
function* cutAtCorners(whole: Legs, nodes: Nodes, { isLeftOut }: Pairing): Work<Legs> {
  const legs = new Legs(whole.ways);
  const { values: turns, length } = nodes.sharpTurns;
  for (let leg = 0, turn = 0; leg < whole.count; leg++) {
    if (isPause(leg)) yield leg / whole.count;
    const [way, first, last] = [whole.wayOf(leg), whole.pointAt(2 * leg), whole.pointAt(2 * leg + 1)];
    const isKept = !isLeftOut(way);
    let from = first;
    for (; turn < length && turns[turn] === leg; turn += 2) {
      const point = turns[turn + 1];
      if (!isKept || way.fact(Fact.isRoundabout) || !isJunctionFor(way, nodes.degreeOf(nodes.at(way, point)))) continue;
      if (!isCorner(armOf(way, point, first), armOf(way, point, last))) continue;
      legs.add(whole.numberOfWay(leg), from, point);
      from = point;
    }
    if (isKept) legs.add(whole.numberOfWay(leg), from, last);
  }
  return legs;
}

/** Pairs the ends that meet at one node, the likeliest first. */
function pairAt(arms: (Arm & { end: number })[], degree: Degree, partners: Int32Array): void {
  arms.sort((a, b) => a.heading - b.heading || a.bend - b.bend);
  const pairs: { cost: number; one: number; other: number }[] = [];
  for (let i = 0; i < arms.length; i++) {
    for (let j = i + 1; j < arms.length; j++) {
      const cost = costOfJoining(arms[i], arms[j], degree);
      if (cost < Infinity) pairs.push({ cost, one: arms[i].end, other: arms[j].end });
    }
  }
  for (const { one, other } of pairs.sort((a, b) => a.cost - b.cost)) {
    if (partners[one] === UNPAIRED && partners[other] === UNPAIRED) [partners[one], partners[other]] = [other, one];
  }
}

function* partnersOf(legs: Legs, nodes: Nodes, { isJoined, isPartial }: Pairing): Work<Int32Array> {
  // The ends at each node, as a linked list.
  const latest = new Int32Array(nodes.count).fill(UNPAIRED);
  const earlier = new Int32Array(2 * legs.count);
  for (let end = 0; end < earlier.length; end++) {
    if (isPause(end)) yield (0.2 * end) / earlier.length;
    const way = legs.wayOf(end >> 1);
    if (!isJoined(way) || !moves(way, legs.pointAt(end & ~1), legs.pointAt(end | 1))) continue;
    const node = nodes.at(way, legs.pointAt(end));
    if (nodes.isOnRoundabout[node] && !way.fact(Fact.isRoundabout)) continue;
    earlier[end] = latest[node];
    latest[node] = end;
  }
  const partners = new Int32Array(2 * legs.count).fill(UNPAIRED);
  for (let node = 0; node < latest.length; node++) {
    if (isPause(node)) yield 0.2 + (0.8 * node) / latest.length;
    if (latest[node] === UNPAIRED || earlier[latest[node]] === UNPAIRED || nodes.all[node] > MOST_ARMS) continue;
    const arms = [];
    for (let end = latest[node]; end !== UNPAIRED; end = earlier[end])
      arms.push(Object.assign(armOf(legs.wayOf(end >> 1), legs.pointAt(end), legs.pointAt(end ^ 1)), { end }));
    const degree = nodes.degreeOf(node);
    if (isPartial) degree.major++;
    pairAt(arms, degree, partners);
  }
  return partners;
}

/** The legs that are measured, and for each end the end that it joins, or `UNPAIRED`. */
export function* pairEnds(whole: Legs, pairing: Pairing): Work<{ legs: Legs; partners: Int32Array }> {
  const nodes = yield* asPart(0, 0.6, nodesOf(whole, pairing));
  const legs = yield* asPart(0.6, 0.7, cutAtCorners(whole, nodes, pairing));
  return { legs, partners: yield* asPart(0.7, 1, partnersOf(legs, nodes, pairing)) };
}
