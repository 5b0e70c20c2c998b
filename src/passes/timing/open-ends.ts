// Where passes begin and end that have no gate there: where all of them drove, and without their waiting.

import { median } from "../../geometry/median.js";
import { indexIn, valueAt } from "../../road/nearest.js";
import { countWhile, type Stretch } from "../../road/stretch.js";
import { type Course, drivenBy, ownStretch, roadMetres } from "../course.js";
import { metresOfMark, type TimedLog } from "../log.js";
import type { Merged } from "../merge.js";
import { speedAt } from "../pace.js";
import type { Pass } from "../pass.js";
import { type Stand, standBetween } from "./standing.js";

/** A complete pass of an open road misses this many metres at either end at most, or this share of the road. */
const MOST_MISSED = { metres: 50, share: 0.05 };
/** A closed line without gates is a lap if it misses no more metres than this, and does not go round again. */
const ROUND = { metres: 25, mostLaps: 1.2 };
/** A car waits for the start, or after the finish, within this share of its pass and while under this share of its pace. */
const WAITING = { share: 0.25, pace: 0.6 };
/** In metres: cars that stand this near to each other are at one line, and one has arrived this far before it stands. */
const STAND = { same: 10, arrival: 3 };

export const logOf = ({ pass }: Course): TimedLog => pass.log as TimedLog;

/** The first and last fix of the clock between the pauses around a place. */
function fixesAround({ clock, pauses }: TimedLog, metres: number): [number, number] {
  const next = countWhile(pauses, (pause) => pause < metres);
  const [from, to] = [pauses[next - 1] ?? -Infinity, pauses[next] ?? Infinity];
  return [countWhile(clock.reached, (each) => each < from), countWhile(clock.reached, (each) => each < to) - 1];
}

/** As far as a pass goes in its clock's metres, and its fixes at either end. */
export function extentOf(course: Course): Stretch & { fixes: Record<"start" | "end", [number, number]> } {
  const log = logOf(course);
  const { lap, cut } = course.pass;
  const [from, to] = [lap.start, lap.end].map(log.clock.driven).sort((a, b) => a - b);
  const [first, last] = cut.points.map((point) => log.clock.driven(metresOfMark(log, { point, offset: 0 })));
  const fixes = { start: fixesAround(log, first), end: fixesAround(log, last) };
  // The fixes at the very end were merged into a mean, which lies a little short of the last.
  const [earliest, latest] = [log.clock.along[fixes.start[0]], log.clock.reached[fixes.end[1]]];
  return {
    start: !cut.began && from - earliest < STAND.same ? earliest : from,
    end: !cut.ended && latest - to < STAND.same ? latest : to,
    fixes,
  };
}

/** Where a car waits at one end of its pass: before it first gets up to pace, or after it last is. */
function waitOf(course: Course, { start, end }: Stretch, side: "start" | "end"): Stand | undefined {
  const { clock, pace } = logOf(course);
  const [from, way] = side === "start" ? [start, 1] : [end, -1];
  const speeds = Array.from({ length: 21 }, (_, i) => speedAt(pace, clock.driven(start + ((end - start) * i) / 20)));
  const racing = WAITING.pace * median(speeds.filter(Number.isFinite));
  let reach = 0;
  while (reach < WAITING.share * (end - start) && !(speedAt(pace, clock.driven(from + way * reach)) > racing))
    reach += 2;
  return standBetween(clock, from + way * (reach + STAND.arrival), from - way * STAND.same);
}

/** How far a pass without a gate at one end reaches there, in its clock's metres and in the merged road's. */
interface Limit {
  course: Course;
  metres: number;
  distance: number;
  stand?: Stand;
}

function limitsOf(courses: readonly Course[], side: "start" | "end"): Limit[] {
  const way = side === "start" ? 1 : -1;
  const limitAt = (course: Course, stand: Stand | undefined): Limit => {
    const metres = stand ? stand.metres - (way < 0 ? STAND.arrival : 0) : extentOf(course)[side];
    return { course, metres, distance: roadMetres(course, logOf(course).clock.driven(metres)), stand };
  };
  // Cars may drive to the start at some pace. It is still the start if each of them stands there.
  const late = courses.map((course) => {
    const extent = extentOf(course);
    const inner = extent[side] + way * WAITING.share * (extent.end - extent.start);
    return limitAt(course, standBetween(logOf(course).clock, inner, extent[side] - way * STAND.same));
  });
  const isShared = late.every(({ stand, distance }) => stand && Math.abs(distance - late[0].distance) < STAND.same);
  if (isShared && late.length > 1) return late;
  return courses.map((course) => limitAt(course, waitOf(course, extentOf(course), side)));
}

/** The metres of a pass's own road at which it is abreast of another pass, from a guess within a few. */
function abreast(pass: Pass, guess: number, other: Pass, there: number): number {
  const frameOf = ({ x, y, along }: Pass, metres: number) => {
    const rising = along[0] < along[along.length - 1];
    const index = rising ? indexIn(along, metres) : along.length - 1 - indexIn(along.toReversed(), metres);
    const i = Math.min(along.length - 2, Math.floor(index));
    const [east, north] = [x, y].map((column) => (column[i + 1] - column[i]) / (along[i + 1] - along[i]));
    const over = metres - valueAt(along, index);
    return { x: valueAt(x, index) + over * east, y: valueAt(y, index) + over * north, east, north };
  };
  const [own, goal] = [frameOf(pass, guess), frameOf(other, there)];
  const shift = (goal.x - own.x) * own.east + (goal.y - own.y) * own.north;
  return Math.abs(shift) < STAND.same ? guess + shift : guess;
}

/** The passes that reach one end of an open road, and where each meets the gate that the shortest of them sets. */
function commonEnd(limits: readonly Limit[], side: "start" | "end", length: number): Map<Course, Limit> {
  const way = side === "start" ? 1 : -1;
  const known = limits
    .filter(({ distance }) => Number.isFinite(distance))
    .sort((a, b) => way * (a.distance - b.distance));
  const standing = known.filter(({ stand }) => stand);
  const voters = 2 * standing.length >= known.length ? standing : known;
  const usual = voters[(voters.length - 1) >> 1]?.distance;
  const reaching = known.filter(({ course: { pass }, distance }) => {
    const twoSteps = (2 * pass.log.road.length) / pass.log.along.length;
    return way * (distance - usual) <= twoSteps + Math.max(MOST_MISSED.metres, MOST_MISSED.share * length);
  });
  const shortest = reaching[reaching.length - 1];
  const met = reaching.map((limit) => {
    const { course } = limit;
    const { driven } = logOf(course).clock;
    if (limit.stand && way > 0 && shortest.distance - limit.distance < STAND.same) return { ...limit, slack: Infinity };
    const guess =
      ownStretch(course, { start: shortest.distance, end: shortest.distance })?.start ??
      driven(limit.metres + shortest.distance - limit.distance);
    const metres = driven(
      abreast(course.pass, guess, shortest.course.pass, logOf(shortest.course).clock.driven(shortest.metres)),
    );
    return { ...limit, metres, stand: undefined, slack: way * (metres - limit.metres) };
  });
  const short = Math.min(0, ...met.map(({ slack }) => slack));
  return new Map(met.map((each) => [each.course, each.stand ? each : { ...each, metres: each.metres - way * short }]));
}

function isRound(course: Course, length: number): boolean {
  const { steps } = course.pass;
  const unseen = steps[0] + steps[steps.length - 2];
  const metres = drivenBy(course, length).reduce((sum, { start, end }) => sum + end - start + unseen, 0);
  return metres >= length - ROUND.metres && metres < ROUND.mostLaps * length;
}

export const isWith = (course: Course): boolean => course.pass.isTurned === course.pass.log.road.reverse;

/** For one end of each pass that has no mark there but reaches it, where it does. */
export function openEnds(
  { courses, isLap, road }: Merged,
  side: "start" | "end",
): Map<Course, Omit<Limit, "distance">> {
  const mark = side === "start" ? "began" : "ended";
  const open = courses.filter(({ pass }) => !pass.cut[mark] && pass.log.cutting.kind !== "laps");
  if (isLap) {
    const round = open.filter((course) => isRound(course, road.length));
    return new Map(round.map((course) => [course, limitsOf([course], side)[0]]));
  }
  // Where others were timed at a gate, a run that did not reach it is unfinished.
  if (courses.some(({ pass }) => pass.cut[mark])) return new Map();
  const ends = commonEnd(limitsOf(open.filter(isWith), side), side, road.length);
  // A pass that ran the other way is timed as far as it goes.
  for (const course of open.filter((each) => !isWith(each))) {
    const [limit] = limitsOf([course], side);
    const missed = side === "start" ? road.length - limit.distance : limit.distance;
    if (missed <= Math.max(MOST_MISSED.metres, MOST_MISSED.share * road.length)) ends.set(course, limit);
  }
  return ends;
}
