// A recording becomes its true fixes here, once, and every later step trusts them.

import { warning } from "../../messages/warnings.js";
import { checkLength, type Driveline, type RoadOptions } from "../driveline.js";
import { isMappedBackwards, type Points, type RecordedLine, reversed } from "../line.js";
import type { JudgedLine } from "../quality.js";
import { checkedLine, checkPositions, warnOfDegrees } from "./check.js";
import { dropAddedPoints } from "./chords.js";
import { markGaps } from "./gaps.js";
import { joinHalfUpdates } from "./half-updates.js";
import { fillHeights, heightFault } from "./height.js";
import { bridgeHoles } from "./holes.js";
import { dropRepeats, putOldestFirst, reportClock, usualSpeed } from "./order.js";
import { NO_LOSS, type Remark, Repairs, totalLoss } from "./repairs.js";
import { dropSpikes } from "./spikes.js";
import { mergeClearStops, mergeKnots, WIDEST_WANDER } from "./stops.js";
import { thinOut } from "./thin.js";
import { spreadTicks } from "./ticks.js";
import { fuseVelocity } from "./velocity.js";

/** The fixes as they were measured, before any were merged or moved. Only these can time a start. */
export interface Measured {
  line: RecordedLine;
  /** The rows among them that are spikes. */
  spikes: readonly Points[];
}

export interface CleanLine extends JudgedLine {
  measured: Measured;
  showsCrests: boolean;
  remarks: readonly Remark[];
}

export function cleanLine(driveline: Driveline, options: Pick<RoadOptions, "source" | "accuracy">): CleanLine {
  const isTurned = isMappedBackwards(driveline);
  const turned = (line: RecordedLine): RecordedLine => (isTurned ? reversed(line) : line);
  const repairs = new Repairs(turned(checkedLine(driveline)), {
    ...options,
    source: options.source ?? (driveline.ways && "drawn"),
  });
  if (!Number.isFinite(repairs.survey.length)) checkPositions(driveline);
  putOldestFirst(repairs);
  spreadTicks(repairs);
  joinHalfUpdates(repairs);
  dropRepeats(repairs);
  warnOfDegrees(repairs);
  dropAddedPoints(repairs);
  const farSpikes = dropSpikes(repairs, WIDEST_WANDER);
  repairs.evidence.count = repairs.count;
  repairs.evidence.isDrawn = repairs.isDrawn;
  repairs.evidence.speed = usualSpeed(repairs);
  checkLength(repairs.survey.length);
  reportClock(repairs);
  const filledShare = fillHeights(repairs);
  const cause = repairs.line.z && heightFault(repairs, filledShare);
  if (cause) repairs.warn(warning("no-crests", { cause }));
  markGaps(repairs);
  const unmerged = repairs.line;
  // Wandering at a stop looks like spikes, and a spike like a short stop, so the clearest of each goes first.
  const stood = mergeClearStops(repairs);
  const spikes = totalLoss(farSpikes, dropSpikes(repairs));
  if (spikes.points > 0) repairs.warn(warning("spikes", { points: spikes.points }), spikes.rows);
  fuseVelocity(repairs);
  // A spline comes to rest at its end nodes, so its points crowd there although no car stood.
  const thinned = thinOut(repairs);
  const stops = totalLoss(stood, driveline.spline ? NO_LOSS : thinned, mergeKnots(repairs));
  if (stops.points > 0) repairs.warn(warning("stops", { points: stops.points }), stops.rows);
  // The repairs themselves can bring two equal points together.
  dropRepeats(repairs);
  bridgeHoles(repairs);
  const { quality, line: cleaned } = repairs;
  if (isTurned) repairs.replace(reversed(cleaned));
  const { line, count, survey, evidence, remarks } = repairs;
  return {
    line,
    count,
    survey,
    evidence,
    quality,
    measured: { line: unmerged === cleaned ? line : turned(unmerged), spikes: spikes.rows },
    showsCrests: !cause,
    remarks,
  };
}
