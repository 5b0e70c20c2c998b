import { counted } from "../../errors.js";
import type { Warning } from "../../messages/warnings.js";
import { checkLength, type Driveline, type RoadOptions } from "../driveline.js";
import { looksDrawn, type Quality } from "../quality.js";
import { checkedLine, checkPositions, warnOfDegrees } from "./check.js";
import { findDoubts, type Points } from "./doubts.js";
import { gapsOf, markGaps } from "./gaps.js";
import { fillHeights, heightFault } from "./height.js";
import { bridgeHoles } from "./holes.js";
import { chooseLap, type LapPoints } from "./laps.js";
import { Repairs, range, reversed } from "./line.js";
import { dropRepeats, putOldestFirst, reportClock } from "./order.js";
import { type Wrapped, wrapAround } from "./seam.js";
import { dropSpikes } from "./spikes.js";
import { mergeClearStops, mergeKnots, WIDEST_WANDER } from "./stops.js";
import { thinOut } from "./thin.js";
import { fuseVelocity } from "./velocity.js";

/** A line fit to resample, with what was learnt of its quality. */
export interface CleanLine extends Wrapped, Quality {
  /** The points that are followed by a gap. */
  gaps: number[];
  doubts: Points[];
  laps: LapPoints[];
  /** The indices, as given, of the points at which the line starts and ends. */
  rows: Points;
  showsCrests: boolean;
  warnings: Warning[];
}

export function cleanLine(driveline: Driveline, options: RoadOptions): CleanLine {
  const { reverse, lap, source } = options;
  const given = checkedLine(driveline);
  if (lap !== undefined) given.row = range(0, given.x.length - 1);
  const repairs = new Repairs(given, driveline.warnings ?? [], options);
  if (!Number.isFinite(repairs.survey.length)) checkPositions(driveline);
  const isTurned = putOldestFirst(repairs);
  dropRepeats(repairs);
  warnOfDegrees(repairs);
  const farSpikes = dropSpikes(repairs, WIDEST_WANDER);
  repairs.evidence.count = repairs.count;
  repairs.evidence.isDrawn = source ? source === "drawn" : looksDrawn(repairs.survey, repairs.count);
  checkLength(repairs.survey.length);
  reportClock(repairs);
  const filledShare = fillHeights(repairs);
  const unfitForCrests = repairs.line.z && heightFault(repairs, filledShare);
  if (unfitForCrests) repairs.warn("no-crests", `No crests are called, because ${unfitForCrests}.`);
  markGaps(repairs);
  // Wandering at a stop looks like spikes, and a spike like a short stop, so the clearest of each goes first.
  const stood = mergeClearStops(repairs);
  const spikes = farSpikes + dropSpikes(repairs);
  if (spikes > 0) repairs.warn("spikes", `Dropped ${counted(spikes, "point")} that lay far off the line.`);
  fuseVelocity(repairs);
  const crowded = stood + thinOut(repairs) + mergeKnots(repairs);
  if (crowded > 0)
    repairs.warn("stops", `Merged ${counted(crowded, "point")} that wandered at a stop or doubled back.`);
  // The repairs themselves can bring two equal points together.
  dropRepeats(repairs);
  bridgeHoles(repairs);
  let laps = chooseLap(repairs, lap, driveline.startLine);
  const end = repairs.count - 1;
  const { row } = repairs.line;
  const rows: Points = row ? [Math.round(row[0]), Math.round(row[end])] : [0, given.x.length - 1];
  if (Boolean(reverse) !== (isTurned && !row)) rows.reverse();
  if (reverse) {
    repairs.replace(reversed(repairs.line));
    laps = laps.map(({ number, first, last }) => ({ number, first: end - last, last: end - first })).reverse();
  }
  const { line, first, last, closing } = wrapAround(repairs);
  return {
    line,
    first,
    last,
    closing,
    gaps: gapsOf(line),
    doubts: Array.from(findDoubts(repairs), ([from, to]) => [first + from, first + to]),
    laps: Array.from(laps, (each) => ({ number: each.number, first: first + each.first, last: first + each.last })),
    rows,
    ...repairs.quality,
    showsCrests: !unfitForCrests,
    warnings: repairs.warnings,
  };
}
