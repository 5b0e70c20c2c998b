// One road from several passes of it, or from the laps of one log.

import { type Driveline, ROAD_OPTIONS, type RoadOptions, type TimingLine } from "../driveline/driveline.js";
import { range } from "../driveline/line.js";
import { invalidArgument } from "../errors.js";
import { median } from "../geometry/median.js";
import type { Guide } from "../kernel/match.js";
import { inWords, type Warning } from "../messages/warnings.js";
import { checkOptionNames, type OptionNames } from "../options.js";
import { checkRoadOptions, createRoad, type Line } from "../road/create.js";
import { missingLap } from "../road/laps.js";
import { indexIn, valueAt } from "../road/nearest.js";
import { modelOf, Road } from "../road/road.js";
import { clamp, overlap, type Stretch, united } from "../road/stretch.js";
import type { Cutting } from "../road/timing/cut.js";
import { type Course, courseOf, roadMetres } from "./course.js";
import { fitted, lineOf } from "./fit.js";
import { type Frame, frameOf } from "./frame.js";
import { checkGates, withGates } from "./gates.js";
import { gather, inOrderOf, leftOutWarnings } from "./gather.js";
import { type Log, leaderOf, metresOfMark, openLogs } from "./log.js";
import { isLapped, isOwnFix, type Pass, passesOf } from "./pass.js";
import { checkDistinct } from "./recordings.js";
import { type Matched, NODE_STEP } from "./runs.js";
import { spreadsOf } from "./spread.js";

/** `lap`, `source` and `accuracy` describe each line, and `reverse` turns the merged road round. */
export interface MergeOptions extends RoadOptions {
  /** The two ends of the line at which laps or runs begin, or one point of it twice. It wins over a file's own. */
  startLine?: TimingLine;
  /** The same for the line at which runs end. */
  finishLine?: TimingLine;
}

const MERGE_OPTIONS: OptionNames<MergeOptions> = { ...ROAD_OPTIONS, startLine: true, finishLine: true };

export interface Merged {
  road: Road;
  frame: Frame;
  gates: Pick<Cutting, "start" | "finish">;
  /** In the order given. */
  courses: Course[];
  /** Whether the road is one time round a circuit. */
  isLap: boolean;
}

/** The merged road has gaps, laps and heights of its own, so these warnings of a pass no longer hold. */
const SUPERSEDED = ["repeated-laps", "signal-gap", "no-crests", "poor-accuracy"];
/** A lap's end is sought within this many metres of where its seed's was, and must come this near to its start. */
const SEAM = { search: 80, miss: 20 };

/** The node at which a pass was so far along its own road, if it was on the guide there. */
function nodeAt({ pass: { along, isTurned }, nodes }: Matched, metres: number): number {
  const way = isTurned ? -1 : 1;
  return Math.round(
    valueAt(
      nodes,
      indexIn(
        along.map((each) => way * each),
        way * metres,
      ),
    ),
  );
}

/** The first and last node of the lap itself, within a guide that overlaps its own ends. */
function lapNodes({ x, y }: Guide, matched: Matched): [number, number] {
  const { pass, nodes } = matched;
  const own = nodes.filter((node, i) => node >= 0 && isOwnFix(pass, i));
  const atGate = nodeAt(matched, pass.isTurned ? pass.lap.end : pass.lap.start);
  const [first, near] = [atGate >= 0 ? atGate : Math.round(own[0]), Math.round(own[own.length - 1])];
  if (!isLapped(pass.log) || !(near > first)) return [0, x.length - 1];
  const reach = SEAM.search / NODE_STEP;
  const miss = (k: number): number => Math.hypot(x[k] - x[first], y[k] - y[first]);
  const ends = range(Math.max((first + near) >> 1, near - reach), Math.min(x.length - 1, near + reach));
  const last = ends.reduce((a, b) => (miss(b) < miss(a) ? b : a));
  return [first, miss(last) < SEAM.miss ? last : near];
}

/** The nodes at the gates of an open road, which a run that was given up may go on beyond. */
function runNodes({ x }: Guide, all: readonly Matched[]): [number, number] {
  const [first = 0, last = x.length - 1] = (["start", "end"] as const).map((side) => {
    const gated = all.filter(({ pass: { log, cut, isTurned } }) => {
      return (
        log.cutting.kind === "runs" && !isTurned && ((side === "start") !== log.road.reverse ? cut.began : cut.ended)
      );
    });
    return median(gated.map((each) => nodeAt(each, each.pass.lap[side])).filter(Number.isFinite));
  });
  return last > first ? [first, last] : [0, x.length - 1];
}

/** Metres along `line`, which runs through the nodes `kept`, of every node. Beyond its ends they go on evenly. */
function distancesOf(size: number, kept: readonly number[], { x, y }: Driveline): Float64Array {
  const distances = new Float64Array(size).map((_, k) => NODE_STEP * (k - kept[0]));
  for (let i = 1; i < kept.length; i++) {
    const step = Math.hypot(x[i] - x[i - 1], y[i] - y[i - 1]) / (kept[i] - kept[i - 1]);
    for (let k = kept[i - 1] + 1; k <= kept[i]; k++) distances[k] = distances[k - 1] + step;
  }
  for (let k = kept[kept.length - 1] + 1; k < size; k++) distances[k] = distances[k - 1] + NODE_STEP;
  return distances;
}

/** A log's own warnings, at the places of the merged road where its passes met them. */
function warningsOf(log: Log, courses: readonly Course[], length: number): Warning[] {
  const own = courses.filter(({ pass }) => pass.log === log);
  const placed = (place: Stretch): Stretch[] =>
    own.flatMap((course) => {
      const { lap } = course.pass;
      if (overlap(place, lap) < 0) return [];
      const ends = [place.start, place.end].map((metres) => roadMetres(course, clamp(metres, lap.start, lap.end)));
      const [start, end] = [Math.min(...ends), Math.max(...ends)].map((metres) => clamp(metres, 0, length));
      return Number.isNaN(start) ? [] : { start, end };
    });
  return log.road.warnings
    .filter(({ code }) => !SUPERSEDED.includes(code))
    .map((each) => {
      const places = united(each.places?.flatMap(placed) ?? []);
      return inWords({ ...each, ...(own.length < courses.length && { pass: log.name }), places });
    });
}

/** One pass is its own road. */
function alone(pass: Pass): Pick<Merged, "road" | "courses" | "isLap"> {
  const { road: whole, cutting } = pass.log;
  const { recording, options, cutting: own } = modelOf(whole);
  const [start, end] = pass.cut.points
    .map((point) => metresOfMark(pass.log, { point, offset: 0 }))
    .sort((a, b) => a - b);
  const line = cutting === own ? whole : withGates(recording, { startLine: cutting.start?.line });
  const road = end - start < whole.length ? createRoad(line, { ...options, lap: pass.cut.number }) : whole;
  const sweep = { distances: Array.from(pass.along, (metres) => metres - start), along: [...pass.along], lost: [] };
  const isLap = cutting.kind === "line" ? modelOf(road).lapLength !== undefined : cutting.kind === "laps";
  return { road, courses: [{ pass, sweeps: [sweep], breaks: [], detours: [] }], isLap };
}

/** The merged road the way of the first pass, with every pass's course along it. */
export function mergePasses(lines: readonly Line[], options: MergeOptions): Merged {
  checkRoadOptions(options);
  checkGates(options);
  if (!Array.isArray(lines) || lines.length === 0) throw invalidArgument("a list of one or more lines", lines);
  const logs = openLogs(lines, options);
  checkDistinct(logs.map(({ road }) => road));
  const [home] = logs.toSorted((a, b) => b.road.length - a.road.length);
  const frame = frameOf(
    logs.map(({ road }) => modelOf(road).recording),
    home.fixes,
  );
  const passes = logs.flatMap((log) => passesOf(log, frame, logs.length === 1));
  const { start, finish } = leaderOf(logs)?.cutting ?? {};
  const gates = { start, finish };
  if (passes.length === 1) return { ...alone(passes[0]), frame, gates };

  const gathered = gather(passes);
  const { all, lap } = gathered;
  const guide = fitted(gathered);
  const [first, last] = lap ? lapNodes(guide, lap) : runNodes(guide, all);
  const kept = range(first, last).filter((k) => guide.known[k]);
  const { line, noise } = lineOf(guide, all, kept, frame);
  const name = logs.length > 3 ? `${logs[0].name} + ${logs.length - 1} more` : logs.map((log) => log.name).join(" + ");
  const pins = logs.flatMap(({ road }) => modelOf(road).recording.pins ?? []);
  const model = modelOf(createRoad({ ...line, name, pins }, { source: "recorded", accuracy: noise }));

  const distances = distancesOf(guide.x.length, kept, line);
  const scale = model.length / distances[kept[kept.length - 1]];
  const distanceOf = (node: number): number => scale * valueAt(distances, node);
  const given = inOrderOf(passes, all);
  const courses = given.map((matched) => courseOf(matched, distanceOf, lap && model.lapLength));
  const warnings = [
    ...logs.flatMap((log) => warningsOf(log, courses, model.length)),
    ...given.flatMap((matched) => leftOutWarnings(matched, (node) => clamp(distanceOf(node), 0, model.length))),
  ];
  const road = new Road({
    ...model,
    recording: { ...model.recording, warnings },
    warnings: [...warnings, ...model.warnings],
    spreads: spreadsOf(new Road(model), courses),
  });
  return { road, frame, gates, courses, isLap: lap !== undefined };
}

/** Throws unless some pass has each of the numbers. */
export function checkLaps({ courses }: Merged, numbers: readonly number[] = []): void {
  const missing = numbers.find((number) => !courses.some(({ pass }) => pass.lap.number === number));
  if (missing !== undefined) throw missingLap(missing, courses[0].pass.log.cutting);
}

/** Makes one road of several passes of it, or of the laps of one log. It runs the way of the first. */
export function mergeRoads(lines: readonly Line[], options: MergeOptions = {}): Road {
  checkOptionNames(options, MERGE_OPTIONS);
  const { road } = mergePasses(lines, options);
  return options.reverse ? createRoad(road, { reverse: !road.reverse }) : road;
}
