// A pass is one drive along the road: a whole log, or one of its laps.

import { type Fixes, MOST_REACH } from "../kernel/match.js";
import type { Lap } from "../road/model.js";
import { modelOf } from "../road/road.js";
import { countWhile, overlap, touching } from "../road/stretch.js";
import type { Frame } from "./frame.js";
import type { Log } from "./log.js";

/** Its fixes are in the common frame. A lap's take in some of the laps around it, so that its seam is seen whole. */
export interface Pass extends Fixes {
  name: string;
  log: Log;
  /** The pass proper, in metres along its log's road. */
  lap: Lap;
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

/** Whether a log is cut into laps, so that a pass of it is one time round. */
export const isLapped = ({ road }: Log): boolean => road.laps[0].end - road.laps[0].start < road.length;

export const lengthOf = ({ lap }: Pass): number => lap.end - lap.start;

export const isOwnFix = ({ along, lap }: Pass, i: number): boolean => along[i] >= lap.start && along[i] <= lap.end;

export function passesOf(log: Log, frame: Frame, isAlone: boolean): Pass[] {
  const { road, fixes, noise } = log;
  const plan = frame.onto(fixes);
  const { doubts } = modelOf(road);
  return road.laps.map((lap) => {
    const from = countWhile(log.along, (metres) => metres < lap.start - CONTEXT_METRES);
    const to = countWhile(log.along, (metres) => metres <= lap.end + CONTEXT_METRES);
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
    const name = road.laps.length === 1 ? log.name : `${isAlone ? "" : `${log.name} `}lap ${lap.number}`;
    return {
      name,
      log,
      lap,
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
