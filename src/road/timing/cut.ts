// Cuts a line into laps or runs at its gates, wherever those come from.

import type { Driveline, TimingLine } from "../../driveline/driveline.js";
import { distance, type Points, type RecordedLine } from "../../driveline/line.js";
import type { JudgedLine } from "../../driveline/quality.js";
import { END_NAMES } from "../end-names.js";
import { isClosed } from "../seam.js";
import { type Crossing, crossingsOf, SHORTEST_LAP, usualWay, waysOfRuns } from "./crossings.js";
import { endsOf, type Gate, gateOf, metresApart, placeOn, timingLineOn } from "./gate.js";
import {
  gateOfChanges,
  gatesOfRuns,
  indexOfRow,
  isSameGate,
  type LapChange,
  lapChanges,
  numbersOf,
} from "./lap-column.js";
import { findRepeat, LEAST_SHARE } from "./repeats.js";
import { accuracyOf, endAfter, type Route, routeOf, secondsOf } from "./route.js";

/** A crossing, as so many metres on from a fix. */
export interface Mark extends Pick<Crossing, "aside" | "hidden"> {
  point: number;
  offset: number;
  /** The error that the logger reports there, in metres. */
  accuracy: number;
}

/** A lap or a run. An end without a mark lies at no gate. */
export interface Cut {
  number: number;
  points: Points;
  began?: Mark;
  ended?: Mark;
}

/** Where a gate comes from, the surest first. */
export const GATE_SOURCES = ["given", "lap column", "line"] as const;

export interface LaidGate {
  source: (typeof GATE_SOURCES)[number];
  /** As it was given or found, and as wide as it turned out to be. */
  line: TimingLine;
  ends: TimingLine;
}

export interface Cutting {
  /** A `line` has no gates, and is one cut. */
  kind: "laps" | "runs" | "line";
  start?: LaidGate;
  finish?: LaidGate;
  cuts: Cut[];
}

export type Timing = Pick<Driveline, "startLine" | "finishLine" | "pins" | "lap">;
type Found = Gate & Omit<LaidGate, "ends">;
type Piece = Omit<Cut, "number">;

/** Loggers export a lap with a little before and after it. Under this share of the longest, that is no lap or run. */
const LEAST_PART = 0.2;
/** A start line that is crossed once, within this share of an open line, begins a run. */
const RUN_START = 0.3;
/** In metres: a finish this near to the start is the start, and runs that begin this near to each other are of one road. */
const SAME = { gate: 8, start: 100, point: 0.01 };
const MOST_PINS = 20;
/** In metres. A gate that was one point is shown this far beyond its outermost crossing. */
const SHOWN_MARGIN = 8;
/** A step is a stop if it takes so many seconds at under this speed. */
const STOP = { seconds: 2, speed: 1.5 };

function markOf(route: Route, { step, metres, aside, hidden }: Crossing): Mark {
  const point = metres > route.along[step] ? step + 1 : step;
  return { point, offset: metres - route.along[point], aside, hidden, accuracy: accuracyOf(route, step) };
}

function laid(gate: Found, way: number, crossings: readonly Crossing[]): LaidGate {
  const widest = crossings.reduce((most, { aside }) => Math.max(most, Math.abs(aside)), 0);
  return { source: gate.source, line: gate.line, ends: endsOf(gate, way, gate.halfWidth ?? widest + SHOWN_MARGIN) };
}

const lengthOf = ({ along }: Route, { points: [first, last] }: Piece): number => along[last] - along[first];
const isWhole = ({ began, ended }: Piece): boolean => began !== undefined && ended !== undefined;

/** Without the scraps before and after the laps or runs, and with their numbers. */
function numbered(route: Route, pieces: readonly Piece[]): Cut[] {
  const least = LEAST_PART * pieces.reduce((longest, piece) => Math.max(longest, lengthOf(route, piece)), 0);
  const kept = pieces.filter((piece) => lengthOf(route, piece) > (isWhole(piece) ? 0 : least));
  const points = kept.map((piece) => piece.points);
  const numbers = numbersOf(route.line, points);
  return kept.map((piece, i) => ({ ...piece, number: numbers[i] }));
}

const apart = (crossings: readonly Crossing[]): Crossing[] =>
  crossings.filter(({ metres }, i) => !(metres - crossings[i - 1]?.metres < SHORTEST_LAP));

/** A run that reaches no finish ends at a pause, or where the next begins. One that does may have lost its signal for long. */
function runsBetween(route: Route, starts: readonly Crossing[], finishes: readonly Crossing[]): Piece[] {
  let next = 0;
  const runs = starts.map((start, i): Piece => {
    const began = markOf(route, start);
    const end = endAfter(route, began.point);
    while (finishes[next]?.metres <= start.metres) next++;
    const ended = finishes[next] && markOf(route, finishes[next]);
    if (ended && !(starts[i + 1]?.metres < finishes[next].metres))
      return { points: [began.point, ended.point], began, ended };
    return { points: [began.point, Math.min(end, starts[i + 1]?.step ?? end)], began };
  });
  // A car that was timed gets near to the finish. Rolling over the start line on the way to the queue is no run.
  const isLast = (run: Piece): boolean => run.points[1] === endAfter(route, run.points[0]);
  return runs.filter((run) => isWhole(run) || isLast(run) || lengthOf(route, run) >= SHORTEST_LAP);
}

function cutRuns(route: Route, start: Found, finish: Found): Cutting {
  const ways = waysOfRuns(route, start, finish);
  const [starts, finishes] = [start, finish].map((gate, i) => crossingsOf(route, gate, ways[i]));
  const cuts = numbered(route, runsBetween(route, starts, finishes));
  return { kind: "runs", start: laid(start, ways[0], starts), finish: laid(finish, ways[1], finishes), cuts };
}

/** A lap's road begins where its logger says, if that is a fix or two from the gate. */
function asLogged(point: number, logged: readonly number[]): number {
  return Math.ceil(logged.find((index) => Math.abs(index - point) <= 2) ?? point);
}

function cutAtStart(route: Route, fixes: JudgedLine, gate: Found, changes: readonly LapChange[]): Cutting {
  const way = usualWay(route, gate);
  const crossings = apart(crossingsOf(route, gate, way));
  const start = laid(gate, way, crossings);
  const marks = crossings.map((crossing) => markOf(route, crossing));
  const comesRound = marks.some(({ point }, i) => marks[i + 1]?.point <= endAfter(route, point));
  const isRun = (): boolean =>
    marks.length > 1 ||
    (crossings[0].metres < RUN_START * route.along[route.last] && !isClosed(route.line, fixes) && !findRepeat(fixes));
  if (!comesRound && isRun()) return { kind: "runs", start, cuts: numbered(route, runsBetween(route, crossings, [])) };

  const logged = gate.source === "lap column" ? changes.map(({ row }) => indexOfRow(route.line, row)) : [];
  const points = marks.map(({ point }) => asLogged(point, logged));
  const pieces = [undefined, ...marks].map(
    (began, i): Piece => ({ points: [points[i - 1] ?? 0, points[i] ?? route.last], began, ended: marks[i] }),
  );
  if (gate.source === "line") {
    // Nobody chose this gate, so what lies before it is no out lap, and a little after it is the end of the last lap.
    pieces.shift();
    const [before, last] = pieces.slice(-2);
    if (last && lengthOf(route, last) < LEAST_SHARE * lengthOf(route, pieces[0])) before.points[1] = route.last;
  }
  return { kind: "laps", start, cuts: numbered(route, pieces) };
}

/** The parts between a logger's pauses, if most of them begin at one place and none comes round to it. */
function cutAtPauses(route: Route): Cutting | undefined {
  const { line, pauses, last } = route;
  const parts = [-1, ...pauses].map((pause, i): Piece => ({ points: [pause + 1, pauses[i] ?? last] }));
  const cuts = numbered(route, parts);
  const again = cuts.filter(({ points }, i) => i > 0 && distance(line, cuts[i - 1].points[0], points[0]) < SAME.start);
  if (again.length === 0 || 2 * again.length < cuts.length) return undefined;
  const isOpen = ({ points: [first, end] }: Cut): boolean => {
    const gate = gateOf(route, timingLineOn(line, (first + end) >> 1));
    return !gate || apart(crossingsOf(route, gate, 1).filter(({ step }) => step >= first && step < end)).length < 2;
  };
  return isOpen(cuts[0]) ? { kind: "runs", cuts } : undefined;
}

/** Where the car last stood before it first finished, or else where the recording begins. */
function startBefore(route: Route, finish: Gate): TimingLine {
  const { line, along } = route;
  const isStop = (step: number): boolean =>
    secondsOf(line, step) >= Math.max(STOP.seconds, (along[step + 1] - along[step]) / STOP.speed);
  let point = finish.passages[0].step;
  while (point > 0 && !(isStop(point) && finish.passages[0].metres - along[point] > SHORTEST_LAP)) point--;
  return timingLineOn(line, point);
}

/** The gate of a lap column. One change may be anything, so the line must bear it out. */
function gateOfLaps(fixes: JudgedLine, line: RecordedLine, changes: readonly LapChange[]): TimingLine | undefined {
  if (changes.length !== 1) return gateOfChanges(line, changes);
  const isAtEnd = [0, line.x.length - 1].some((end) => isSameGate(line, changes[0].index, end));
  const visits = findRepeat(fixes)?.visits ?? 1;
  return visits === 2 || (isAtEnd && visits === 1) ? gateOfChanges(line, changes) : undefined;
}

/** A timing line, and then the waypoints named for it. Many apps put those at a recording's own ends, which says nothing. */
function linesFor(end: "start" | "finish", timing: Timing, line: RecordedLine): TimingLine[] {
  const own = placeOn(line, end === "start" ? 0 : line.x.length - 1);
  const pins = (timing.pins ?? []).filter((pin) => END_NAMES[end].test(pin.name) && metresApart(pin, own) > SAME.point);
  const given = timing[`${end}Line`];
  return [
    ...(given ? [given] : []),
    ...pins.slice(0, MOST_PINS).map(({ name: _, ...place }): TimingLine => [place, place]),
  ];
}

function cutAtGates(fixes: JudgedLine, timing: Timing, measured: RecordedLine): Cutting | undefined {
  const route = routeOf(fixes.line);
  const found = (line: TimingLine | undefined, source: Found["source"]): Found | undefined => {
    const gate = line && gateOf(route, line);
    return gate && { ...gate, line, source };
  };
  const changes = lapChanges(measured, timing.lap);
  let [start, finish] = (["start", "finish"] as const).map((end) =>
    linesFor(end, timing, measured).reduce<Found | undefined>((gate, line) => gate ?? found(line, "given"), undefined),
  );
  const [rise, fall] = gatesOfRuns(measured, changes)?.map((line) => found(line, "lap column")) ?? [];
  if (rise && fall && !isSameGate(measured, changes[0].index, changes[1].index)) {
    // A logger that knows only one line ends its runs there.
    if (start && !finish && metresApart(start.middle, fall.middle) < metresApart(start.middle, rise.middle))
      [start, finish] = [undefined, start];
    [start, finish] = [start ?? rise, finish ?? fall];
  }
  if (finish) start ??= found(startBefore(route, finish), "line");
  if (start && finish && metresApart(start.middle, finish.middle) > SAME.gate) return cutRuns(route, start, finish);
  start ??= found(gateOfLaps(fixes, measured, changes), "lap column");
  const paused = start || route.pauses.length === 0 ? undefined : cutAtPauses(route);
  const repeat = start || paused ? undefined : findRepeat(fixes);
  start ??= repeat && found(timingLineOn(fixes.line, repeat.point), "line");
  return start ? cutAtStart(route, fixes, start, changes) : paused;
}

/**
 * Gates are those given, or else where the lap column changes, or else where the line comes back to itself.
 * A change is placed among the fixes as they were `measured`, since it may come as the car leaves a stop.
 */
export function cutLine(fixes: JudgedLine, timing: Timing, measured = fixes.line): Cutting {
  const { line, count } = fixes;
  const mayHaveGates =
    timing.startLine || timing.finishLine || timing.pins || timing.lap || line.section || findRepeat(fixes);
  const cutting = mayHaveGates ? cutAtGates(fixes, timing, measured) : undefined;
  if (cutting?.cuts.length) return cutting;
  const points: Points = [0, count - 1];
  return { kind: "line", cuts: [{ number: line.lap ? numbersOf(line, [points])[0] : 1, points }] };
}
