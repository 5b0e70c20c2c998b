// Which passages of a gate are crossings: those of the road and of its pit lane, and none of another part of the course.

import { IMPOSSIBLE_SPEED } from "../../driveline/clean/spikes.js";
import { median } from "../../geometry/median.js";
import { countWhile } from "../stretch.js";
import type { Gate, Passage } from "./gate.js";
import { accuracyOf, footOf, pointAlong, type Route, secondsOf } from "./route.js";

export interface Crossing extends Omit<Passage, "way"> {
  /** In a gap: the metres of road from its start to the gate, and on to its end, as another lap drove them. */
  hidden?: { before: number; after: number };
}

/** In metres: passages this near to the nearest are on the same road, and a car may be this far outside a line's end. */
const SURELY = { sameRoad: 5, beyondEnds: 2 };
/** In metres. Crossings that follow sooner are one: the car spun, or backed up. */
export const SHORTEST_LAP = 80;
/** Two laps are one course if most of some probes lie within so many metres, sought this far off their own distance. */
const SAME_COURSE = { probes: 5, most: 3, metres: 10, search: 80, shortest: 150, longest: 3000 };
/** A passage makes up for a missed crossing if it is this share of a lap from the others. */
const LEAST_SHARE = 0.7;
/** In metres. Before the first crossing and after the last, nothing shows that one was missed, so it must be this near. */
const NEAR = 15;
/** In metres: how near another lap passes to both ends of a gap that hides the gate, how many are asked, and how much slower they may be. */
const HIDING = { metres: 20, laps: 3, mostMetres: 3000, slower: 2 };

const nearestOf = (passages: readonly Passage[]): Passage =>
  passages.reduce((a, b) => (Math.abs(b.aside) < Math.abs(a.aside) ? b : a));

/** The passages, either way, that need no more proof. */
export function surePassages({ gaps }: Route, { passages, halfWidth }: Gate): Passage[] {
  const seen = passages.filter(({ step }) => !gaps.has(step));
  const nearest = nearestOf(seen.length > 0 ? seen : passages);
  const isSure = ({ aside }: Passage): boolean =>
    halfWidth === undefined
      ? Math.abs(aside - nearest.aside) <= SURELY.sameRoad
      : Math.abs(aside) <= halfWidth + SURELY.beyondEnds;
  return passages.filter((passage) => passage === nearest || isSure(passage));
}

/** Whether the route goes on from one passage as it does from another, or came to both the same way. */
function sharesCourse(route: Route, passages: readonly Passage[], own: number, other: number): boolean {
  return [1, -1].some((side) => {
    const roomOf = (i: number): number =>
      Math.abs((passages[i + side]?.metres ?? (side > 0 ? route.along[route.last] : 0)) - passages[i].metres);
    const room = Math.min(SAME_COURSE.longest, roomOf(own), roomOf(other));
    let near = 0;
    for (let probe = 1; probe <= SAME_COURSE.probes && room >= SAME_COURSE.shortest; probe++) {
      const ahead = (side * room * probe) / (SAME_COURSE.probes + 1);
      const [point, there] = [pointAlong(route, passages[own].metres + ahead), passages[other].metres + ahead];
      const { miss } = footOf(route, point, there - SAME_COURSE.search, there + SAME_COURSE.search);
      if (miss <= SAME_COURSE.metres) near++;
    }
    return near >= SAME_COURSE.most;
  });
}

/** The metres of a lap, going by the shorter ones, as a missed crossing makes one of two. NaN without a lap. */
function usualLap(crossings: readonly Crossing[]): number {
  const lengths = crossings.slice(1).map(({ metres }, i) => metres - crossings[i].metres);
  const laps = lengths.filter((length) => length >= SHORTEST_LAP).sort((a, b) => a - b);
  return laps[(laps.length - 1) >> 1] ?? Number.NaN;
}

/** Puts a crossing in its place, if the others leave room for it. */
function fillHole(crossings: Crossing[], crossing: Crossing, room: number, mayBeOutermost: boolean): void {
  const at = countWhile(crossings, ({ metres }) => metres < crossing.metres);
  const beside = [crossings[at - 1], crossings[at]].filter(Boolean);
  if (beside.length < 2 && !mayBeOutermost) return;
  if (beside.every(({ metres }) => Math.abs(metres - crossing.metres) >= room)) crossings.splice(at, 0, crossing);
}

/** The crossing that a gap hides, if one of the `seen` came from the gap's start and went on to its end. */
function hiddenIn(route: Route, gap: number, seen: readonly Crossing[], lap: number): Crossing | undefined {
  const { line, along } = route;
  const chord = along[gap + 1] - along[gap];
  const span = Math.min(HIDING.mostMetres, lap || Infinity, IMPOSSIBLE_SPEED * secondsOf(line, gap) || 3 * chord);
  for (const { metres, aside } of seen) {
    const [from, to] = [footOf(route, gap, metres - span, metres), footOf(route, gap + 1, metres, metres + span)];
    const [before, after] = [metres - from.metres, to.metres - metres];
    const isNear = Math.max(from.miss, to.miss) <= HIDING.metres + accuracyOf(route, gap);
    const [left, came] = [from, to].map((foot) => line.time?.[pointAlong(route, foot.metres)] ?? Number.NaN);
    if (came - left > HIDING.slower * secondsOf(line, gap)) continue;
    const isOwn = from.metres <= along[gap + 1] && to.metres >= along[gap];
    if (isNear && !isOwn && before > 0 && after > 0 && before + after < span * (span === lap ? LEAST_SHARE : 1))
      return { step: gap, metres: along[gap] + (chord * before) / (before + after), aside, hidden: { before, after } };
  }
  return undefined;
}

/** The crossings of a gate one `way`, in driving order. Some may follow each other too soon to make a lap. */
export function crossingsOf(route: Route, gate: Gate, way: number): Crossing[] {
  const passages = gate.passages.filter((passage) => passage.way === way);
  const sure = new Set(surePassages(route, gate).filter((passage) => passage.way === way));
  if (sure.size === 0) return [];
  const models = [...passages.keys()].filter((i) => sure.has(passages[i])).slice(0, HIDING.laps);
  const crossings: Crossing[] = passages.filter(
    (passage, i) => sure.has(passage) || models.some((model) => sharesCourse(route, passages, i, model)),
  );
  const lap = usualLap(crossings);
  const seen = crossings.filter(({ step }) => !route.gaps.has(step)).slice(0, HIDING.laps);
  const pauses = new Set(route.pauses);
  for (const gap of route.gaps) {
    const hidden = pauses.has(gap) ? undefined : hiddenIn(route, gap, seen, lap);
    if (!hidden) continue;
    const same = crossings.findIndex(({ step }) => step === gap);
    if (same >= 0) crossings[same] = hidden;
    else fillHole(crossings, hidden, SHORTEST_LAP, true);
  }
  const middle = median([...sure].map(({ aside }) => aside));
  const off = ({ aside }: Passage): number => Math.abs(aside - middle);
  const shortest = Math.min(lap, usualLap(crossings));
  for (const passage of passages.toSorted((a, b) => off(a) - off(b))) {
    fillHole(crossings, passage, LEAST_SHARE * shortest, off(passage) <= NEAR + accuracyOf(route, passage.step));
  }
  return crossings;
}

/** The way that most passages go, or in a tie that after which the car drives further. */
export function usualWay(route: Route, gate: Gate): number {
  const sure = surePassages(route, gate);
  let [votes, lead] = [0, 0];
  for (const [i, { way, metres }] of sure.entries()) {
    votes += way;
    lead += way * ((sure[i + 1]?.metres ?? route.along[route.last]) - metres);
  }
  return Math.sign(votes) || Math.sign(lead) || 1;
}

/** The ways of a start and a finish: those in which one is followed by the other. A return road goes the other way. */
export function waysOfRuns(route: Route, start: Gate, finish: Gate): [number, number] {
  const all = [start, finish]
    .flatMap((gate) => surePassages(route, gate).map((passage) => ({ ...passage, gate })))
    .sort((a, b) => a.metres - b.metres);
  let [starting, finishing] = [0, 0];
  for (let i = 1; i < all.length; i++) {
    if (all[i - 1].gate !== start || all[i].gate !== finish) continue;
    starting += all[i - 1].way;
    finishing += all[i].way;
  }
  return [Math.sign(starting) || usualWay(route, start), Math.sign(finishing) || usualWay(route, finish)];
}
