// One input of a merge: its road, and the cleaned fixes from which its passes are cut.

import type { Driveline, RoadOptions } from "../driveline/driveline.js";
import { asDriveline } from "../driveline/forms.js";
import { picked, type RecordedLine, range } from "../driveline/line.js";
import { judged } from "../driveline/quality.js";
import { placed, within } from "../errors.js";
import { createRoad, type Line, roadOf } from "../road/create.js";
import type { Fixes } from "../road/fixes.js";
import { modelOf, Road, samplesOf } from "../road/road.js";
import { type Cutting, cutLine, GATE_SOURCES, type Mark } from "../road/timing/cut.js";
import { gateOf, timingLineOn } from "../road/timing/gate.js";
import { footOf, pointAlong, routeOf } from "../road/timing/route.js";
import { type Gates, neverCrosses, withGates } from "./gates.js";
import { type Pace, paceOf } from "./pace.js";
import { type Clock, clockOf } from "./timing/clock.js";
import { standBetween } from "./timing/standing.js";

export interface Log {
  name: string;
  road: Road;
  fixes: RecordedLine;
  /** Metres along `road` of each fix. */
  along: Float64Array;
  /** The scatter of the fixes, in metres. */
  noise: number;
  showsCrests: boolean;
  /** Its road's own, or that by the gates of another log. */
  cutting: Cutting;
  /** The middle of each pause of the logger, in the clock's metres. */
  pauses: number[];
  pace?: Pace;
  clock?: Clock;
}

export type TimedLog = Log & Required<Pick<Log, "pace" | "clock">>;

export const isTimed = (log: Log): log is TimedLog => log.pace !== undefined && log.clock !== undefined;

/** A drawn line has points only where it turns, so every so many samples of its road stand in for fixes. */
const DRAWN = { stride: 3, noise: 0.6 };

/** The ends of a lap overlap if each lies within so many metres of the other's share of the line. */
const OVERLAP = { miss: 12, share: 0.25 };

function sampledFixes(road: Road): Pick<Log, "fixes" | "along"> {
  const { count, x, y, z, lat, lon } = samplesOf(road);
  const kept = range(0, count - 1).filter((i) => i % DRAWN.stride === 0 || i === count - 1);
  const along = Float64Array.from(kept, (i) => (i === count - 1 ? road.length : i * road.step));
  return { fixes: picked({ x, y, z, lat, lon }, kept), along };
}

const ownFixes = ({ line, first, last, along }: Fixes): Pick<Log, "fixes" | "along"> => ({
  fixes: picked(line, range(first, last)),
  along: along.subarray(first, last + 1),
});

/** The fixes that a road's cuts count: its own, in the order recorded. */
function fixesAsRecorded(road: Road): RecordedLine {
  const { line, first, last } = modelOf(road).fixes;
  const own = range(first, last);
  return picked(line, road.reverse ? own.reverse() : own);
}

/** Metres along the log's road. */
export function metresOfMark({ road }: Pick<Log, "road">, { point, offset }: Pick<Mark, "point" | "offset">): number {
  const { along, first, last } = modelOf(road).fixes;
  return road.reverse ? along[last - point] - offset : along[first + point] + offset;
}

/** A `Road` is taken as it is, unless other options or other gates are given. */
function roadOfPass(line: Line, name: string, { lap, source, accuracy, ...gates }: RoadOptions & Gates): Road {
  const isGated = gates.startLine ?? gates.finishLine;
  if (line instanceof Road && !isGated) return roadOf(line, { lap, source, accuracy });
  const { recording, options: own } =
    line instanceof Road ? modelOf(line) : { recording: line as Driveline, options: {} };
  const given = Object.entries({ lap, source, accuracy }).filter(([, value]) => value !== undefined);
  return createRoad({ ...withGates(recording, gates), name }, { ...own, ...Object.fromEntries(given) });
}

/** `number` names a line that has no name. */
function openLog(given: Line, number: number, options: RoadOptions & Gates): Log {
  const line = given instanceof Road ? given : within(`pass ${number}`, () => asDriveline(given));
  const name = line.name || `pass ${number}`;
  return within(name, () => {
    const road = roadOfPass(line, name, options);
    const { fixes, quality, showsCrests, cutting } = modelOf(road);
    const route = routeOf(fixesAsRecorded(road));
    if (options.startLine && !gateOf(route, options.startLine)) throw neverCrosses("startLine");
    const { isDrawn, noise } = quality;
    const clock = clockOf(road);
    const middleOf = (pause: number): number =>
      (metresOfMark({ road }, { point: pause, offset: 0 }) + metresOfMark({ road }, { point: pause + 1, offset: 0 })) /
      2;
    return {
      name,
      road,
      ...(isDrawn ? sampledFixes(road) : ownFixes(fixes)),
      noise: isDrawn ? DRAWN.noise : noise,
      showsCrests,
      cutting,
      pauses: clock ? route.pauses.map(middleOf).map(clock.driven) : [],
      pace: paceOf(road),
      clock,
    };
  });
}

const hasWhole = ({ cuts }: Cutting): boolean => cuts.some(({ began, ended }) => began && ended);

/** The log whose gates are surest. Of those that are found on the line, the longest log's do not depend on the order given. */
export function leaderOf(logs: readonly Log[]): Log | undefined {
  const rankOf = ({ cutting, road }: Log): number[] => {
    const source = GATE_SOURCES.indexOf((cutting.finish ?? cutting.start)?.source ?? "line");
    return [Number(!hasWhole(cutting)), source, source === GATE_SOURCES.indexOf("line") ? -road.length : 0];
  };
  const gated = logs.filter(({ cutting }) => cutting.start).map((log) => ({ log, rank: rankOf(log) }));
  return gated.sort((a, b) => a.rank.map((value, i) => value - b.rank[i]).find(Boolean) ?? 0)[0]?.log;
}

/** Times are only alike from the same gates, so a log takes the leader's wherever they give it a lap or a run. */
function withGatesOf({ start, finish, kind }: Cutting, log: Log): Log {
  const { road, cutting: own } = log;
  if (road.lap !== undefined || (own.start?.line === start?.line && own.finish?.line === finish?.line)) return log;
  const { evidence } = modelOf(road);
  const shared = cutLine(judged(fixesAsRecorded(road), evidence), {
    startLine: start?.line,
    finishLine: finish?.line,
  });
  const fits = shared.start?.line === start?.line && shared.kind === kind && (kind === "runs" || hasWhole(shared));
  if (!fits || !shared.start || !start) return log;
  return { ...log, cutting: { ...shared, start: { ...shared.start, source: start.source } } };
}

/** One lap with a little before and after it is too short to repeat. Its gate lies in the middle of the road driven twice. */
function withOverlapCut(log: Log): Log {
  const { road, cutting, clock } = log;
  const { evidence, lapLength } = modelOf(road);
  if (cutting.kind !== "line" || lapLength !== undefined || !clock || road.lap !== undefined) return log;
  const route = routeOf(fixesAsRecorded(road));
  const length = route.along[route.last];
  const { metres, miss } = footOf(route, route.last, 0, OVERLAP.share * length);
  // A run that ends beside its start begins from rest.
  if (!(miss < OVERLAP.miss && metres > 0) || standBetween(clock, metres, -OVERLAP.miss)) return log;
  if (!(footOf(route, 0, (1 - OVERLAP.share) * length, length).miss < OVERLAP.miss)) return log;
  const startLine = timingLineOn(route.line, pointAlong(route, metres / 2));
  const lap = cutLine(judged(route.line, evidence), { startLine });
  return lap.start && hasWhole(lap) ? { ...log, cutting: { ...lap, start: { ...lap.start, source: "line" } } } : log;
}

export function openLogs(lines: readonly Line[], options: RoadOptions & Gates): Log[] {
  const logs = lines.map((line, i) => withOverlapCut(openLog(line, i + 1, options)));
  const leader = leaderOf(logs);
  const isFinished = leader && hasWhole(leader.cutting) && (leader.cutting.finish ?? leader.cutting.kind === "laps");
  if (options.finishLine && !(isFinished && gateOf(routeOf(leader.fixes), options.finishLine))) {
    const isPassed = logs.some(({ fixes }) => options.finishLine && gateOf(routeOf(fixes), options.finishLine));
    throw placed(logs[0].name, neverCrosses("finishLine", isPassed ? " after the start" : ""));
  }
  return leader ? logs.map((log) => withGatesOf(leader.cutting, log)) : logs;
}
