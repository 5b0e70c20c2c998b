// Planners, GIS tools and loggers add points along the chords between real nodes or fixes. Those say nothing new, and
// would make a line look exact, with a sharp turn at each real node.

import { type Chord, findChords } from "../../kernel/chords.js";
import { surveyLine } from "../../kernel/survey.js";
import { warning } from "../../messages/warnings.js";
import { type BesideStep, picked, placedOn, pointAt, range } from "../line.js";
import { FEW_POINTS } from "../quality.js";
import { type Beat, beatOf, changesOfPace, rowsOnBeat, type TimedLine } from "./beat.js";
import { gapsOf, markGaps } from "./gaps.js";
import { type Joint, jointsOf, kinksAmong, showsAddedPoints } from "./joints.js";
import type { Repairs } from "./repairs.js";

/** A line is searched only if this share of its points lie between their neighbours. */
const LEAST_FLAT = 0.05;
/** In metres. No tool adds points further apart, and a few that are were typed to show a straight. */
const WIDEST = { added: 55, typed: 15 };
/** In metres. A step that is straight on one map bends by about this on another. */
const PROJECTED = 0.005;
/** Where fixes scatter by so many tolerances, so many of them in line at an even pace are the bridge over a gap. */
const BRIDGE = { scatter: 4, fixes: 3.5 };
/** Any map has a few nodes in line, so less than this share of the points is dropped without a word. */
const WORTH_A_WORD = 0.3;

function fixesOnBeat(line: TimedLine, chords: readonly Chord[], beat: Beat, tolerance: number): BesideStep[] {
  const rows = rowsOnBeat(line, beat);
  if (surveyLine(picked(line, rows)).noise < BRIDGE.scatter * tolerance) return rows.map(pointAt);
  const isBridge = ({ first, last }: Chord): boolean =>
    line.time[last] - line.time[first] >= BRIDGE.fixes * beat.interval &&
    changesOfPace(line, first, last, tolerance).length === 0;
  const made = new Set(chords.filter(isBridge).flatMap(({ first, last }) => range(first + 2, last - 2)));
  return rows.filter((row) => !made.has(row)).map(pointAt);
}

/** The joints of a polygon, with its ends and those of its gaps. Undefined for any other line. */
function nodesOf({ line, count, survey }: Repairs, chords: readonly Chord[], all: readonly Joint[], tolerance: number) {
  const gapEnds = new Set(gapsOf(line).flatMap((point) => [point, point + 1]));
  const joints = gapEnds.size === 0 ? all : all.filter(({ place }) => !gapEnds.has(place.from));
  if (!showsAddedPoints(line, joints, tolerance)) return undefined;
  const { time } = line;
  // Rows at a steady rate were not added to a route: a car drove the polygon, and they hold its pace.
  const isSteady = time && survey.longestInterval * (count - 1) < 1.1 * (time[count - 1] - time[0]);
  const paced = isSteady
    ? chords.flatMap(({ first, last }) => changesOfPace({ ...line, time }, first, last, tolerance))
    : [];
  const rows = [...new Set([0, ...gapEnds, ...paced, count - 1])];
  return [...rows.map(pointAt), ...joints.map(({ place }) => place)].sort(
    (a, b) => a.from - b.from || a.along - b.along,
  );
}

/** Keeps only the real nodes or fixes of a line to which points were added. */
export function dropAddedPoints(repairs: Repairs): void {
  const { count, survey } = repairs;
  if (survey.flatPoints < LEAST_FLAT * count || survey.spacing > (count < FEW_POINTS ? WIDEST.typed : WIDEST.added))
    return;
  // Without times, a gap shows only while the steps around it are even.
  if (survey.clockAdvances === 0) markGaps(repairs);
  const { line } = repairs;
  const tolerance = Math.max(repairs.straightness, line.lat ? PROJECTED : 0);
  const chords = findChords(line, tolerance);
  const timed = survey.clockAdvances === count - 1 ? (line as TimedLine) : undefined;
  const joints = jointsOf(line, chords, tolerance);
  const beat = timed && beatOf(timed, kinksAmong(joints));
  const kept =
    timed && beat ? fixesOnBeat(timed, chords, beat, tolerance) : nodesOf(repairs, chords, joints, tolerance);
  if (!kept || kept.length === count) return;
  repairs.restart(placedOn(line, kept));
  if (kept.length < (1 - WORTH_A_WORD) * count) repairs.warn(warning("added-points", { points: count - kept.length }));
}
