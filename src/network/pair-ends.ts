// Which leg carries on from which. Only places and tags decide, and never the order or direction of the file's ways.
import { armOf, costOfJoining, type Degree, isCorner, isJunctionFor } from "./arms.js";
import { Fact } from "./blocks.js";
import { type EndArm, eachMeeting, type Junctions, junctionsOf } from "./junctions.js";
import { Legs, moves } from "./legs.js";
import { asPart, isPause, type Work } from "./lists.js";
import { taperOf } from "./tapers.js";
import type { WayView } from "./ways.js";

export const UNPAIRED = -1;

export interface Pairing {
  isJoined(way: WayView): boolean;
  /** Whether a leg is there only to end the roads that meet it. */
  isLeftOut(way: WayView): boolean;
  /** Some roads were not chosen, so that any two ways may meet at a junction that does not show. */
  isPartial: boolean;
}

export interface Paired {
  /** Those that are measured. */
  legs: Legs;
  /** For each end, the end that it joins, or `UNPAIRED`. */
  partners: Int32Array;
  nodes: Junctions;
}

/** For each end at which a carriageway is drawn in to meet its twin, the point from which it is. */
function* tapersOf(legs: Legs, nodes: Junctions, { isJoined }: Pairing): Work<Map<number, number>> {
  const tapers = new Map<number, number>();
  const isCarriageway = (way: WayView): boolean =>
    isJoined(way) && way.fact(Fact.direction) !== 0 && !way.fact(Fact.isRoundabout);
  yield* eachMeeting(legs, nodes, isCarriageway, (arms, node) => {
    if (nodes.all[node] < 3) return;
    for (const arm of arms) {
      const [point] = arms.flatMap((twin) => taperOf(arm, twin) ?? []);
      if (point !== undefined) tapers.set(arm.end, point);
    }
  });
  return tapers;
}

/** Cuts off each taper, and cuts a way where it turns from one street into another. A taper's steps join nothing. */
function* cutLegs(whole: Legs, nodes: Junctions, tapers: Map<number, number>, { isLeftOut }: Pairing) {
  const legs = new Legs(whole.ways);
  const apart = new Set<number>();
  const { values: turns, length } = nodes.sharpTurns;
  for (let leg = 0, turn = 0; leg < whole.count; leg++) {
    if (isPause(leg)) yield leg / whole.count;
    const [way, first, last] = [whole.wayOf(leg), whole.pointAt(2 * leg), whole.pointAt(2 * leg + 1)];
    const [head = first, tail = last] = [tapers.get(2 * leg), tapers.get(2 * leg + 1)];
    const cuts = [last];
    for (let point = first + 1; point <= head; point++) cuts.push(point);
    for (let point = tail; point < last; point++) cuts.push(point);
    for (; turn < length && turns[turn] === leg; turn += 2) {
      const point = turns[turn + 1];
      if (way.fact(Fact.isRoundabout) || !isJunctionFor(way, nodes.degreeOf(nodes.at(way, point)))) continue;
      if (isCorner(armOf(way, point, first), armOf(way, point, last))) cuts.push(point);
    }
    if (isLeftOut(way)) continue;
    if (!moves(way, first, last)) legs.add(whole.numberOfWay(leg), first, last);
    let from = first;
    for (const to of cuts.sort((a, b) => a - b)) {
      if (!moves(way, from, to)) continue;
      if (to <= head || from >= tail) apart.add(legs.count);
      legs.add(whole.numberOfWay(leg), from, to);
      from = to;
    }
  }
  return { legs, apart };
}

/** Pairs the ends that meet at one node, the likeliest first. */
function pairAt(arms: EndArm[], degree: Degree, partners: Int32Array): void {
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

export function* pairEnds(whole: Legs, pairing: Pairing): Work<Paired> {
  const nodes = yield* asPart(0, 0.5, junctionsOf(whole, pairing.isJoined));
  const tapers = yield* asPart(0.5, 0.6, tapersOf(whole, nodes, pairing));
  const { legs, apart } = yield* asPart(0.6, 0.7, cutLegs(whole, nodes, tapers, pairing));
  const partners = new Int32Array(2 * legs.count).fill(UNPAIRED);
  const counts = (way: WayView, leg: number): boolean => pairing.isJoined(way) && !apart.has(leg);
  const pair = (arms: EndArm[], node: number): void => {
    const degree = nodes.degreeOf(node);
    if (pairing.isPartial) degree.major++;
    pairAt(nodes.isOnRoundabout[node] ? arms.filter(({ way }) => way.fact(Fact.isRoundabout)) : arms, degree, partners);
  };
  yield* asPart(0.7, 1, eachMeeting(legs, nodes, counts, pair));
  return { legs, partners, nodes };
}
