// One road from several passes of it, or from the laps of one log.

import { type Driveline, ROAD_OPTIONS, type RoadOptions } from "../driveline/driveline.js";
import { range } from "../driveline/line.js";
import { degreesFault } from "../driveline/projection.js";
import { invalidArgument, invalidOption } from "../errors.js";
import type { Guide } from "../kernel/match.js";
import { inWords, type Warning } from "../messages/warnings.js";
import { checkOptionNames, type OptionNames } from "../options.js";
import { checkRoadOptions, createRoad, type Line } from "../road/create.js";
import { valueAt } from "../road/nearest.js";
import { modelOf, Road } from "../road/road.js";
import { clamp } from "../road/stretch.js";
import type { StartLine } from "../road/timing-line.js";
import { type Course, courseOf } from "./course.js";
import { fitted, lineOf } from "./fit.js";
import { type Frame, frameOf } from "./frame.js";
import { gather, inOrderOf, leftOutWarnings } from "./gather.js";
import { type Log, openLog } from "./log.js";
import { isLapped, isOwnFix, passesOf } from "./pass.js";
import { checkDistinct } from "./recordings.js";
import { type Matched, NODE_STEP } from "./runs.js";
import { spreadsOf } from "./spread.js";

/** `lap`, `source` and `accuracy` describe each line, and `reverse` turns the merged road round. */
export interface MergeOptions extends RoadOptions {
  /** The two ends of the timing line at which laps begin, or one point of it twice. It wins over a file's own. */
  startLine?: StartLine;
}

const MERGE_OPTIONS: OptionNames<MergeOptions> = { ...ROAD_OPTIONS, startLine: true };

export interface Merged {
  road: Road;
  frame: Frame;
  /** In the order given. */
  courses: Course[];
  /** Whether the road is one time round a circuit. */
  isLap: boolean;
}

/** The merged road has gaps, laps and heights of its own, so these warnings of a pass no longer hold. */
const SUPERSEDED = ["repeated-laps", "signal-gap", "no-crests", "poor-accuracy"];
/** A lap's end is sought within this many metres of where its seed's was, and must come this near to its start. */
const SEAM = { search: 80, miss: 20 };

function checkStartLine(startLine: StartLine | undefined): void {
  if (startLine === undefined) return;
  const isPlace = (end: StartLine[0]): boolean =>
    typeof end === "object" &&
    end !== null &&
    ("x" in end
      ? [end.x, end.y].every(Number.isFinite)
      : [end.lat, end.lon].every(Number.isFinite) && !degreesFault(end.lat, end.lon));
  if (Array.isArray(startLine) && startLine.length === 2 && startLine.every(isPlace)) return;
  throw invalidOption("startLine", "two points, each with lat and lon or with x and y", startLine);
}

/** The first and last node of the lap itself, within a guide that overlaps its own ends. */
function lapNodes({ x, y }: Guide, { pass, nodes }: Matched): [number, number] {
  const own = nodes.filter((node, i) => node >= 0 && isOwnFix(pass, i));
  const [first, near] = [Math.round(own[0]), Math.round(own[own.length - 1])];
  if (!isLapped(pass.log) || !(near > first)) return [0, x.length - 1];
  const reach = SEAM.search / NODE_STEP;
  const miss = (k: number): number => Math.hypot(x[k] - x[first], y[k] - y[first]);
  const ends = range(Math.max((first + near) >> 1, near - reach), Math.min(x.length - 1, near + reach));
  const last = ends.reduce((a, b) => (miss(b) < miss(a) ? b : a));
  return [first, miss(last) < SEAM.miss ? last : near];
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

function warningsOf({ name, road }: Log, isAlone: boolean): Warning[] {
  const kept = road.warnings.filter(({ code }) => !SUPERSEDED.includes(code));
  return kept.map((each) => inWords({ ...each, ...(!isAlone && { pass: name }), places: [] }));
}

/** The merged road the way of the first pass, with every pass's course along it. */
export function mergePasses(lines: readonly Line[], options: MergeOptions): Merged {
  checkRoadOptions(options);
  checkStartLine(options.startLine);
  if (!Array.isArray(lines) || lines.length === 0) throw invalidArgument("a list of one or more lines", lines);
  const logs = lines.map((line, i) => openLog(line, i + 1, options, options.startLine));
  checkDistinct(logs.map(({ road }) => road));
  const [home] = logs.toSorted((a, b) => b.road.length - a.road.length);
  const frame = frameOf(
    logs.map(({ road }) => modelOf(road).recording),
    home.fixes,
  );
  const passes = logs.flatMap((log) => passesOf(log, frame, logs.length === 1));
  if (passes.length === 1) {
    const [pass] = passes;
    const { road } = pass.log;
    const sweep = {
      distances: Array.from(pass.along, (metres) => metres - pass.lap.start),
      along: [...pass.along],
      lost: [],
    };
    const courses = [{ pass, sweeps: [sweep], breaks: [] }];
    return {
      road: isLapped(pass.log) ? createRoad(road, { lap: 1 }) : road,
      frame,
      courses,
      isLap: isLapped(pass.log),
    };
  }

  const gathered = gather(passes);
  const { all, lap } = gathered;
  const guide = fitted(gathered);
  const [first, last] = lap ? lapNodes(guide, lap) : [0, guide.x.length - 1];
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
    ...logs.flatMap((log) => warningsOf(log, logs.length === 1)),
    ...given.flatMap((matched) => leftOutWarnings(matched, (node) => clamp(distanceOf(node), 0, model.length))),
  ];
  const road = new Road({
    ...model,
    recording: { ...model.recording, warnings },
    warnings: [...warnings, ...model.warnings],
    spreads: spreadsOf(new Road(model), courses),
  });
  return { road, frame, courses, isLap: lap !== undefined };
}

/** Makes one road of several passes of it, or of the laps of one log. It runs the way of the first. */
export function mergeRoads(lines: readonly Line[], options: MergeOptions = {}): Road {
  checkOptionNames(options, MERGE_OPTIONS);
  const { road } = mergePasses(lines, options);
  return options.reverse ? createRoad(road, { reverse: !road.reverse }) : road;
}
