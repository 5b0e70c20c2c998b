// A map cuts a road wherever a tag changes, often inside a curve. This puts the roads together again, in linear time.
import { armOf, wrapped } from "./arms.js";
import { Fact } from "./blocks.js";
import { Role } from "./choose.js";
import { type Legs, legsOf } from "./legs.js";
import { asPart, hashOfText, isPause, List, type Work } from "./lists.js";
import { type Paired, pairEnds, UNPAIRED } from "./pair-ends.js";
import { dropRepeats } from "./repeats.js";
import type { Ways, WayView } from "./ways.js";

export interface Joining {
  /** `roads` joins only what has a map's tags. Unless this is given, lines without those stay as the file has them. */
  join?: boolean | "roads";
  /** The user's choice of ways, if there is one. */
  tags?: readonly string[];
}

/** Road `i` enters its legs, in driving order, by the ends from `entries[starts[i]]` up to `entries[starts[i + 1]]`. */
export interface Roads extends Joining {
  legs: Legs;
  entries: Int32Array;
  starts: Int32Array;
}

export const roadCount = ({ starts }: Roads): number => starts.length - 1;

/** In metres. Overture marks no roundabouts, but a one-way ring this short is one. */
const LONGEST_ROUNDABOUT = 250;
/** A one-way lane from one road to another that is shorter than this, and turns by more, is a turn at a junction. */
const TURNING_LANE = { metres: 60, degrees: 45 };
const RACEWAY = hashOfText("raceway");

const turned = (chain: readonly number[]): number[] => chain.map((entry) => entry ^ 1).reverse();

/** The chain that holds a leg, running as that is drawn. */
function chainThrough(leg: number, partners: Int32Array): number[] {
  let entry = 2 * leg;
  while (partners[entry] !== UNPAIRED) {
    entry = partners[entry] ^ 1;
    if (entry === 2 * leg) break;
  }
  const entries = [entry];
  for (let next = partners[entry ^ 1]; next !== UNPAIRED && next !== entry; next = partners[next ^ 1])
    entries.push(next);
  return entries;
}

/** Orders two ends by their places, and then by the places next to them. */
function compareEnds(legs: Legs, one: number, other: number): number {
  const [a, b] = [one, other].map((end) => {
    const [way, point] = [legs.wayOf(end >> 1), legs.pointAt(end)];
    const next = point + (end & 1 ? -1 : 1);
    return [way.x(point), way.y(point), way.x(next), way.y(next)];
  });
  return a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || a[3] - b[3];
}

/** The chain from its westernmost end, or a ring from its westernmost joint, whichever leg it was found from. */
function fromWest(legs: Legs, chain: number[], isRing: boolean): number[] {
  const ends = isRing ? chain.flatMap((entry) => [entry, entry ^ 1]) : [chain[0], chain[chain.length - 1] ^ 1];
  const first = ends.reduce((best, end) => (compareEnds(legs, end, best) < 0 ? end : best));
  const running = chain.includes(first) ? chain : turned(chain);
  const at = running.indexOf(first);
  return [...running.slice(at), ...running.slice(0, at)];
}

/** 1 where a leg may be driven only from this end, -1 only towards it, and else 0. */
export const flowFrom = (legs: Legs, entry: number): number =>
  (entry & 1 ? -1 : 1) * legs.wayOf(entry >> 1).fact(Fact.direction);

/** Cuts a chain where one-way stretches oppose each other. Each part runs as it may be driven, or else as most is drawn. */
function drivable(legs: Legs, chain: readonly number[]): number[][] {
  const parts = [{ entries: [] as number[], flow: 0, drawn: 0 }];
  for (const entry of chain) {
    const flow = flowFrom(legs, entry);
    if (flow * parts[parts.length - 1].flow < 0) parts.push({ entries: [], flow, drawn: 0 });
    const part = parts[parts.length - 1];
    part.entries.push(entry);
    part.flow ||= flow;
    part.drawn += (entry & 1 ? -1 : 1) * legs.stepsOf(entry >> 1);
  }
  return parts.map(({ entries, flow, drawn }) => ((flow || drawn) < 0 ? turned(entries) : entries));
}

/** Whether a chain is no road, but a part of a junction that its tags do not mark. */
function isOfJunction({ legs, nodes }: Paired, chain: readonly number[], isRing: boolean): boolean {
  const isOneWayRoad = (way: WayView): boolean =>
    way.role === Role.road && way.fact(Fact.direction) !== 0 && way.fact(Fact.kind) !== RACEWAY;
  if (!chain.every((entry) => isOneWayRoad(legs.wayOf(entry >> 1)))) return false;
  const metres = chain.reduce((sum, entry) => sum + legs.metresOf(entry >> 1), 0);
  if (isRing) return metres < LONGEST_ROUNDABOUT;
  if (metres >= TURNING_LANE.metres) return false;
  const [start, finish] = [chain[0], chain[chain.length - 1] ^ 1].map((end) => {
    const [way, point] = [legs.wayOf(end >> 1), legs.pointAt(end)];
    return { heading: armOf(way, point, legs.pointAt(end ^ 1)).heading, arms: nodes.all[nodes.at(way, point)] };
  });
  return (
    start.arms > 2 && finish.arms > 2 && Math.abs(wrapped(finish.heading - start.heading - 180)) > TURNING_LANE.degrees
  );
}

/** The roads of a map, in the order of their earliest ways. */
export function* joinWays(ways: Ways, { join, tags }: Joining): Work<Roads> {
  yield* asPart(0, 0.15, dropRepeats(ways));
  const hasBetter = tags !== undefined || ways.countOf(Role.road) > 0;
  // A file with roads and rivers is a whole map, in which a line without their tags is the outline of a shop or the like.
  const isWholeMap = tags === undefined && hasBetter && ways.countOf(Role.other) > 0;
  const isLeftOut = ({ role }: WayView): boolean =>
    (role === Role.other && hasBetter) || (role === Role.line && isWholeMap);
  const isJoined = ({ role }: WayView): boolean =>
    role === Role.line ? join === true : Boolean(join) && (role === Role.road || role === Role.other);
  const isWanted = (way: WayView): boolean =>
    way.role !== Role.none && (!isLeftOut(way) || way.fact(Fact.isRoundabout) === 1);
  const whole = yield* asPart(0.15, 0.2, legsOf(ways, isWanted));
  const isPartial = tags?.some((choice) => /^(?:highway|class)\s*=/.test(choice)) ?? false;
  const paired = yield* asPart(0.2, 0.9, pairEnds(whole, { isJoined, isLeftOut, isPartial }));

  const { legs, partners } = paired;
  const wantsJunctions = !hasBetter || tags?.some((choice) => choice.startsWith("junction"));
  const isTaken = new Uint8Array(legs.count);
  const [entries, starts] = [new List(Int32Array), new List(Int32Array)];
  for (let leg = 0; leg < legs.count; leg++) {
    if (isPause(leg)) yield 0.9 + (0.1 * leg) / legs.count;
    if (isTaken[leg]) continue;
    const chain = chainThrough(leg, partners);
    const isRing = partners[chain[0]] !== UNPAIRED;
    for (const entry of chain) isTaken[entry >> 1] = 1;
    if (join && !wantsJunctions && isOfJunction(paired, chain, isRing)) continue;
    const isAsItStands = legs.wayOf(leg).role === Role.recording;
    for (const road of isAsItStands
      ? [chain]
      : drivable(legs, chain.length > 1 ? fromWest(legs, chain, isRing) : chain)) {
      starts.push(entries.length);
      for (const entry of road) entries.push(entry);
    }
  }
  starts.push(entries.length);
  return { legs, entries: entries.toArray(), starts: starts.toArray(), join, tags };
}
