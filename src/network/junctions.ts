// Where legs meet. A node is known by its place, as only OpenStreetMap gives it an id.
import { type Arm, armOf, type Degree } from "./arms.js";
import { Fact } from "./blocks.js";
import { type Legs, moves } from "./legs.js";
import { ABSENT, isPause, List, PairIndex, type Work } from "./lists.js";
import type { WayView } from "./ways.js";

/** The square of the cosine of 25°. A way that turns by less at a node turns no corner there. */
const GENTLE = 0.82;
/** No junction has more arms. Lines that fan out from one place would take quadratic time. */
const MOST_ARMS = 32;

/** The nodes at which a leg ends or turns sharply. */
export class Junctions extends PairIndex {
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

function addNodes(nodes: Junctions, way: WayView, leg: number, first: number, last: number): void {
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

function countArms(nodes: Junctions, way: WayView, first: number, last: number): void {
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

export function* junctionsOf(legs: Legs, isJoined: (way: WayView) => boolean): Work<Junctions> {
  const nodes = new Junctions();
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

/** An arm by which a leg ends. */
export interface EndArm extends Arm {
  end: number;
}

/** Calls `visit` for each node at which two or more of the legs that `counts` end. Their arms come by their headings. */
export function* eachMeeting(
  legs: Legs,
  nodes: Junctions,
  counts: (way: WayView, leg: number) => boolean,
  visit: (arms: EndArm[], node: number) => void,
): Work<void> {
  // The ends at each node, as a linked list.
  const latest = new Int32Array(nodes.count).fill(ABSENT);
  const earlier = new Int32Array(2 * legs.count);
  for (let leg = 0; leg < legs.count; leg++) {
    if (isPause(leg)) yield (0.2 * leg) / legs.count;
    const way = legs.wayOf(leg);
    if (!counts(way, leg) || !moves(way, legs.pointAt(2 * leg), legs.pointAt(2 * leg + 1))) continue;
    for (const end of [2 * leg, 2 * leg + 1]) {
      const node = nodes.at(way, legs.pointAt(end));
      if (node === ABSENT) continue;
      earlier[end] = latest[node];
      latest[node] = end;
    }
  }
  for (let node = 0; node < latest.length; node++) {
    if (isPause(node)) yield 0.2 + (0.8 * node) / latest.length;
    if (latest[node] === ABSENT || earlier[latest[node]] === ABSENT || nodes.all[node] > MOST_ARMS) continue;
    const arms: EndArm[] = [];
    for (let end = latest[node]; end !== ABSENT; end = earlier[end])
      arms.push(Object.assign(armOf(legs.wayOf(end >> 1), legs.pointAt(end), legs.pointAt(end ^ 1)), { end }));
    visit(
      arms.sort((a, b) => a.heading - b.heading || a.bend - b.bend),
      node,
    );
  }
}
