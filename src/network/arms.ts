// An arm is a way as it leaves a node. Whether a road goes on from one arm into another is judged here, in degrees.
import { RADIANS } from "../geometry/points.js";
import { clamp } from "../road/stretch.js";
import { Fact } from "./blocks.js";
import type { WayView } from "./ways.js";

/** A shorter step, in metres, shows no direction. */
const LEAST_REACH = 3;
/** The most that the turn at an arm's next node excuses at this one: less where that lies far off, as a street's corner does. */
const MOST_BEND = { near: 45, far: 20, nearMetres: 30 };

/** The sharpest kink that is not a turn into another road. */
const SHARPEST = {
  atJunction: { oneRoad: 45, twoRoads: 20 },
  elsewhere: { oneRoad: 150, twoRoads: 50 },
  /** Beyond this turn, one carriageway comes back along the other. */
  betweenOneWays: 120,
};

/** What a difference between two ways weighs, against degrees of kink. */
const WEIGHTS = { ref: 12, name: 12, kind: 15, rank: 30 };

export interface Arm {
  way: WayView;
  heading: number;
  /** The point that `heading` is taken to, the metres to that, and the last point that it may reach. */
  next: number;
  metres: number;
  last: number;
  /** The turn to the left at its next node, going out, as far as that may be of the same curve. */
  bend: number;
  /** 1 where traffic only leaves by it, -1 where it only arrives, and else 0. */
  flow: number;
}

export const wrapped = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

/** The arm from point `from` of a way towards its point `to`. */
export function armOf(way: WayView, from: number, to: number): Arm {
  const step = Math.sign(to - from);
  const [east, north] = way.unitsAt(from);
  const reach = (start: number) => {
    for (let end = start + step; ; end += step) {
      const dx = way.across(start, end) * east;
      const dy = (way.y(end) - way.y(start)) * north;
      const metres = Math.sqrt(dx * dx + dy * dy);
      if (metres >= LEAST_REACH || end === to) return { end, metres, heading: Math.atan2(dy, dx) / RADIANS };
    }
  };
  const { end, metres, heading } = reach(from);
  const beyond = end === to ? undefined : reach(end);
  const most = metres <= MOST_BEND.nearMetres ? MOST_BEND.near : MOST_BEND.far;
  const bend = beyond?.metres ? clamp(wrapped(beyond.heading - heading), -most, most) : 0;
  return { way, heading, next: end, metres, last: to, bend, flow: step * way.fact(Fact.direction) };
}

/** The turn from one arm into another, what of it the curve round the node does not explain, and how ill it fits that. */
function jointOf(one: Arm, other: Arm): { turn: number; kink: number; misfit: number } {
  const left = wrapped(other.heading - one.heading - 180);
  const turn = Math.abs(left);
  const expected = (Math.sign(left) * (other.bend - one.bend)) / 2;
  const kink = Math.max(0, turn - Math.max(0, expected));
  return { turn, kink, misfit: (kink + Math.abs(turn - expected)) / 2 };
}

/** Whether a way that runs through a junction turns a corner there. */
export const isCorner = (back: Arm, ahead: Arm): boolean => jointOf(back, ahead).kink > SHARPEST.atJunction.oneRoad;

/** How many arms meet at a node, those of ways that run through it included. */
export interface Degree {
  all: number;
  major: number;
}

/** A driveway or a field track makes no junction for a public road, which bends there as it would anywhere. */
export const isJunctionFor = (way: WayView, { all, major }: Degree): boolean =>
  (way.fact(Fact.isMinor) ? all : major) > 2;

/** How unlike one road two arms are. It is Infinity if no road goes on from one into the other. */
export function costOfJoining(one: Arm, other: Arm, degree: Degree): number {
  const [way, next] = [one.way, other.way];
  const differs = (fact: number): boolean => way.fact(fact) !== next.fact(fact);
  if (one.flow * other.flow > 0 || differs(Fact.isRoundabout)) return Infinity;
  const { turn, kink, misfit } = jointOf(one, other);
  if (one.flow * other.flow < 0 && turn > SHARPEST.betweenOneWays) return Infinity;

  const [refs, nextRefs] = [way.refs, next.refs];
  const sharesRef = refs.some((ref) => nextRefs.includes(ref));
  const refsDiffer = !sharesRef && refs.length + nextRefs.length > 0;
  const isOneRoad =
    sharesRef || (!differs(Fact.name) && (way.fact(Fact.name) !== 0 || !(refsDiffer || differs(Fact.kind))));
  const isJunction = isOneRoad ? isJunctionFor(way, degree) || isJunctionFor(next, degree) : degree.all > 2;
  const sharpest = isJunction ? SHARPEST.atJunction : SHARPEST.elsewhere;
  if (kink > (isOneRoad ? sharpest.oneRoad : sharpest.twoRoads) || turn > SHARPEST.elsewhere.oneRoad) return Infinity;
  return (
    misfit +
    WEIGHTS.ref * Number(refsDiffer) +
    WEIGHTS.name * Number(differs(Fact.name)) +
    WEIGHTS.kind * Number(differs(Fact.kind)) +
    WEIGHTS.rank * Number(differs(Fact.isMinor))
  );
}
