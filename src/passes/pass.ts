// A pass is one drive along the road: a whole log, or one of its laps or runs.

import { type Fixes, MOST_REACH } from "../kernel/match.js";
import type { Lap } from "../road/model.js";
import { modelOf } from "../road/road.js";
import { countWhile, overlap, touching } from "../road/stretch.js";
import type { Cut } from "../road/timing/cut.js";
import type { Frame } from "./frame.js";
import { type Log, metresOfMark } from "./log.js";

/** Its fixes are in the common frame. A lap's take in some of the laps around it, so that its seam is seen whole. */
export interface Pass extends Fixes {
  name: string;
  log: Log;
  /** The pass proper, in metres along its log's road. */
  lap: Lap;
  cut: Cut;
  /** Its share in a vote on the course, by the accuracy that its logger reports. */
  vote: number;
  /** Whether its fixes were turned round, to run the way of the merged road. */
  isTurned: boolean;
  /** For each fix: its index in the log, its metres along the log's road, and its scatter in metres. */
  rows: Float64Array;
  along: Float64Array;
  errors: Float64Array;
}

const CONTEXT_METRES = 100;
/** Two drives of one road differ by this many metres, however good their loggers. */
const LEAST_ERROR = 0.15;
/** A logger's reported accuracy is mostly drift; this share of it is scatter. */
const SCATTER_SHARE = 0.1;
/** The scatter that stands for a stretch in doubt. */
const DOUBTED_ERROR = 3;
/** A fix is on the road within this many metres, and within this many of its scatter more. */
const REACH = { metres: 17, errors: 6 };

/** In metres. A logger that reports less error than this, or none, has a full vote. */
const SURE_ACCURACY = 5;

/** Whether a log is cut into laps, so that a pass of it is one time round. */
export const isLapped = ({ cutting }: Log): boolean => cutting.kind === "laps";

/** What each pass counts against the surest of some. Those of much the same accuracy count alike, and eighths add up exactly. */
export function sharesAmong(passes: readonly Pass[]): (pass: Pass) => number {
  const surest = passes.reduce((most, { vote }) => Math.max(most, vote), 0);
  return ({ vote }) => (vote > 0.6 * surest ? 1 : Math.ceil((8 * vote) / surest) / 8 || 1 / 8);
}

export const lengthOf = ({ lap }: Pass): number => lap.end - lap.start;

export const isOwnFix = ({ along, lap }: Pass, i: number): boolean => along[i] >= lap.start && along[i] <= lap.end;

function lapOf(log: Log, { number, points, began, ended }: Cut): Lap {
  const ends = [began, ended].map((mark, i) => metresOfMark(log, mark ?? { point: points[i], offset: 0 }));
  return { number, start: Math.min(...ends), end: Math.max(...ends) };
}

/** The first fix of a pass, and the one after its last. What lies between runs belongs to none, so they get one fix of it. */
function fixesOf({ along, cutting, road }: Log, lap: Lap): [number, number] {
  const context = cutting.kind === "runs" ? 0 : CONTEXT_METRES;
  let from = countWhile(along, (metres) => metres < lap.start - context);
  let to = countWhile(along, (metres) => metres <= lap.end + context);
  const isRoad = (i: number): boolean =>
    i >= 0 &&
    i < along.length - 1 &&
    !touching(road.gaps, { start: along[i], end: along[i + 1] }).some(
      (gap) => gap.start <= along[i] && gap.end >= along[i + 1],
    );
  if (context === 0 && along[from] > lap.start && isRoad(from - 1)) from--;
  if (context === 0 && along[to - 1] < lap.end && isRoad(to - 1)) to++;
  return [from, to];
}

function voteOf({ fixes: { accuracy }, along }: Log, from: number, to: number): number {
  let squares = 0;
  for (let i = from + 1; i < to; i++)
    squares += (along[i] - along[i - 1]) * Math.max(SURE_ACCURACY, accuracy?.[i] || 0) ** 2;
  return accuracy ? (SURE_ACCURACY ** 2 * (along[to - 1] - along[from])) / squares : 1;
}

export function passesOf(log: Log, frame: Frame, isAlone: boolean): Pass[] {
  const { road, fixes, noise, cutting } = log;
  const plan = frame.onto(fixes);
  const { doubts } = modelOf(road);
  return (road.reverse ? cutting.cuts.toReversed() : cutting.cuts).map((cut) => {
    const lap = lapOf(log, cut);
    const [from, to] = fixesOf(log, lap);
    const [x, y, along] = [plan.x, plan.y, log.along].map((column) => column.subarray(from, to));
    const steps = x.map((_, i) => Math.sqrt((x[i + 1] - x[i]) ** 2 + (y[i + 1] - y[i]) ** 2) || 0);
    const gaps = along.map((start, i) => {
      if (road.gaps.length === 0 || i === along.length - 1) return 0;
      const step = { start, end: along[i + 1] };
      return Number(touching(road.gaps, step).some((gap) => overlap(gap, step) > (step.end - start) / 2));
    });
    const errors = along.map((metres, i) => {
      const isDoubted = touching(doubts, { start: metres, end: metres }).length > 0;
      const reported = SCATTER_SHARE * (fixes.accuracy?.[from + i] || 0);
      return Math.max(LEAST_ERROR, noise, reported, isDoubted ? DOUBTED_ERROR : 0);
    });
    const reach = errors.map((error) => Math.min(MOST_REACH, REACH.metres + REACH.errors * error));
    const own = `${cutting.kind === "runs" ? "run" : "lap"} ${lap.number}`;
    const name = cutting.cuts.length === 1 ? log.name : isAlone ? own : `${log.name} ${own}`;
    return {
      name,
      log,
      lap,
      cut,
      vote: voteOf(log, from, to),
      isTurned: false,
      x,
      y,
      steps,
      gaps,
      reach,
      rows: x.map((_, i) => from + i),
      along,
      errors,
    };
  });
}

export function turned(pass: Pass): Pass {
  const { x, y, reach, rows, along, errors } = pass;
  const [steps, gaps] = [pass.steps, pass.gaps].map((column) => column.map((_, i) => column[x.length - 2 - i] ?? 0));
  const columns = Object.entries({ x, y, reach, rows, along, errors }).map(([name, all]) => [name, all.toReversed()]);
  return { ...pass, ...Object.fromEntries(columns), steps, gaps, isTurned: !pass.isTurned };
}

/** Whether the car all but stands on its way to fix i. */
export function standsAt({ log, rows, steps, gaps }: Pass, i: number): boolean {
  const { time } = log.fixes;
  if (!time || i === 0 || gaps[i - 1]) return false;
  const seconds = Math.abs(time[rows[i]] - time[rows[i - 1]]);
  return seconds > 2 && steps[i - 1] < 2 * seconds;
}
