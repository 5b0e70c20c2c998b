// A pass against the merged road: which of its own metres lie where on that.

import type { Driveline } from "../driveline/driveline.js";
import { range } from "../driveline/line.js";
import { indexIn, valueAt } from "../road/nearest.js";
import { type Road, stationAt } from "../road/road.js";
import { clamp, countWhile, overlap, type Stretch, touching, united } from "../road/stretch.js";
import type { Frame } from "./frame.js";
import { isOwnFix, type Pass, standsAt } from "./pass.js";
import type { Matched } from "./runs.js";

/** Matched fixes that never go back along the road: their metres on the merged road, and on the pass's own. */
interface Sweep {
  distances: number[];
  along: number[];
  /** Where it is off the road for too long to say where it was. */
  lost: Stretch[];
}

/** Where a pass is away from the merged road: from where to where on that, and on its own. */
export interface Detour {
  road: Stretch;
  own: Stretch;
  /** The scatter of its fixes, in metres. */
  error: number;
  stands: boolean;
}

export interface Course {
  pass: Pass;
  sweeps: Sweep[];
  /** The stretches of the merged road between two of its runs. */
  breaks: Stretch[];
  detours: Detour[];
}

/** In metres: a pass is placed across a break up to the first, and starts a new sweep where it goes back by the second. */
const LONGEST_BRIDGED = 100;
const GOING_BACK = 50;

const shifted = ({ distances, along, lost }: Sweep, by: number): Sweep => ({
  distances: distances.map((metres) => metres + by),
  along,
  lost: lost.map(({ start, end }) => ({ start: start + by, end: end + by })),
});

/** A fix is away from the road beyond so many metres and scatters, and a detour reaches back to where it is this near. */
const AWAY = { metres: 8, errors: 10, near: 3 };

function detoursOf({ pass, nodes, offsets, runs }: Matched, distanceOf: (node: number) => number): Detour[] {
  const { along, errors, gaps } = pass;
  const isMatched = new Uint8Array(nodes.length);
  for (const { first, last } of runs) isMatched.fill(1, first, last + 1);
  const isOn = (i: number): boolean =>
    isMatched[i] === 1 && Math.abs(offsets[i]) <= AWAY.metres + AWAY.errors * errors[i];
  const ends = new Set(runs.map(({ last }) => last));
  const widened = (from: number, way: number): number => {
    let end = from;
    while (
      isMatched[end + way] &&
      Math.abs(offsets[end]) > AWAY.near &&
      Math.abs(offsets[end + way]) < Math.abs(offsets[end])
    )
      end += way;
    return end;
  };
  const on = range(0, nodes.length - 1).filter(isOn);
  return on.slice(1).flatMap((next, k) => {
    if (next === on[k] + 1 && !gaps[on[k]] && !ends.has(on[k])) return [];
    const [first, last] = [widened(on[k], -1), widened(next, 1)];
    return {
      road: { start: distanceOf(nodes[first]), end: distanceOf(nodes[last]) },
      own: { start: Math.min(along[first], along[last]), end: Math.max(along[first], along[last]) },
      error: Math.max(errors[first], errors[last]),
      stands: range(first + 1, last).some((i) => standsAt(pass, i)),
    };
  });
}

/** On a lap of `lapLength`, a sweep goes on over the seam, and is listed once for each time round. */
export function courseOf(matched: Matched, distanceOf: (node: number) => number, lapLength = 0): Course {
  const { pass, nodes, runs } = matched;
  const sweeps: Sweep[] = [];
  const breaks: Stretch[] = [];
  let rounds = 0;
  for (const { first, last } of runs) {
    const start = sweeps.at(-1)?.distances.at(-1) ?? Infinity;
    if (sweeps.length > 0 && rounds * lapLength + distanceOf(nodes[first]) < start - lapLength / 2) rounds++;
    const ahead = rounds * lapLength;
    const end = ahead + distanceOf(nodes[first]);
    if (end < start - GOING_BACK) sweeps.push({ distances: [], along: [], lost: [] });
    else breaks.push({ start: Math.min(start, end) - ahead, end: Math.max(start, end) - ahead });
    const { distances, along, lost } = sweeps[sweeps.length - 1];
    if (end - start > LONGEST_BRIDGED) lost.push({ start, end });
    for (let i = first; i <= last; i++) {
      distances.push(Math.max(distances.at(-1) ?? -Infinity, ahead + distanceOf(nodes[i])));
      along.push(pass.along[i]);
    }
  }
  const turns = lapLength > 0 ? range(0, rounds) : [0];
  return {
    pass,
    sweeps: turns.flatMap((turn) => sweeps.map((sweep) => shifted(sweep, -turn * lapLength))),
    breaks: united(breaks),
    detours: detoursOf(matched, distanceOf),
  };
}

/** A sweep speaks for this many metres beyond its ends, as the road's own ends lie between fixes. */
const OVERHANG = 6;

function ownMetres({ distances, along, lost }: Sweep, metres: number): number {
  const isOn = metres >= distances[0] - OVERHANG && metres <= distances[distances.length - 1] + OVERHANG;
  if (!isOn || touching(lost, { start: metres, end: metres }).length > 0) return Number.NaN;
  return valueAt(along, indexIn(distances, metres));
}

/** The stretch of the pass's own road on which it drove a stretch of the merged one. Undefined where it did not. */
export function ownStretch({ pass, sweeps }: Course, { start, end }: Stretch): Stretch | undefined {
  const outside = (own: Stretch): number => own.end - own.start - overlap(own, pass.lap);
  let best: Stretch | undefined;
  for (const sweep of sweeps) {
    const ends = [ownMetres(sweep, start), ownMetres(sweep, end)];
    const own = { start: Math.min(...ends), end: Math.max(...ends) };
    if (outside(own) <= (own.end - own.start) / 2 && !(best && outside(best) <= outside(own))) best = own;
  }
  return best;
}

/** The metres of the merged road at which a pass was so far along its own. NaN for a pass that is nowhere on it. */
export function roadMetres({ pass, sweeps }: Course, own: number): number {
  const way = pass.isTurned ? -1 : 1;
  let [found, least] = [Number.NaN, Infinity];
  for (const { distances, along } of sweeps) {
    const i = clamp(countWhile(along, (metres) => way * metres <= way * own) - 1, 0, along.length - 2);
    const index = i + clamp((own - along[i]) / (along[i + 1] - along[i]), 0, 1);
    const over = way * (own - valueAt(along, index));
    // A little beyond its matched fixes a pass is still on the road. Further off it has left.
    if (Math.abs(over) < least)
      [found, least] = [valueAt(distances, index) + clamp(over, -OVERHANG, OVERHANG), Math.abs(over)];
  }
  return found;
}

/** The stretches of the road that the pass itself drove, without the laps around it. */
export function drivenBy({ pass: { lap }, sweeps }: Course, length: number): Stretch[] {
  return sweeps.flatMap(({ distances, along }) => {
    const own = distances.filter((_, i) => along[i] >= lap.start && along[i] <= lap.end);
    const [start, end] = [Math.max(0, own[0]), Math.min(length, own[own.length - 1])];
    return end > start ? { start, end } : [];
  });
}

export const hasGapIn = ({ log }: Pass, own: Stretch): boolean =>
  touching(log.road.gaps, own).some((gap) => overlap(gap, own) > 0);

/** Each matched fix of the pass proper: its metres along the merged road, and along its own. */
function placesOf({ pass: { lap }, sweeps }: Course, road: Road): { distance: number; own: number }[] {
  return sweeps
    .flatMap(({ distances, along }) => distances.map((distance, i) => ({ distance, own: along[i] })))
    .filter(({ distance, own }) => own >= lap.start && own <= lap.end && distance >= 0 && distance <= road.length);
}

/** The pass's own fixes, also those that were left out, in the frame of the merged road's x and y. */
export function passLine(course: Course, road: Road, frame: Frame): Driveline {
  const { pass } = course;
  const own = [...pass.x.keys()].filter((i) => isOwnFix(pass, i));
  const places = placesOf(course, road).sort((a, b) => a.own - b.own);
  const along = places.map((place) => place.own);
  // A road in degrees is unrolled along itself, so each fix is laid off from the road's point beside it.
  const beside = own.map((i) => stationAt(road, places[Math.round(indexIn(along, pass.along[i]))]?.distance ?? 0));
  const column = (name: "x" | "y" | "lat" | "lon"): number[] => beside.map((station) => station[name] ?? 0);
  const onMap = frame.onto({ x: column("x"), y: column("y"), lat: column("lat"), lon: column("lon") });
  const [x, y] = (["x", "y"] as const).map((axis) =>
    Float64Array.from(own, (i, n) => beside[n][axis] + pass[axis][i] - onMap[axis][n]),
  );
  return { name: pass.name, x, y };
}
