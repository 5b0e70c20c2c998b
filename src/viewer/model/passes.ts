// The passes of a merged road, as the page draws and compares them.

import type { Speeds } from "../../passes/pace.js";
import type { CornerFigures, PassFigures } from "../../passes/timing.js";
import { type Road, sampleAt } from "../../road/road.js";
import type { Stretch } from "../../road/stretch.js";

/** What is merged: every track that is open, or the laps of the one that is shown. */
export type Merge = "tracks" | "laps";

export interface PassTiming extends Pick<PassFigures, "complete" | "seconds"> {
  /** It was driven against the stage as that is shown. */
  isOtherWay: boolean;
  /** Metres a second at each sample of the road, and NaN where the pass has no data. */
  speeds: Float32Array;
  corners: (Stretch & { figures: CornerFigures | null })[];
}

export interface ViewedPass {
  name: string;
  /** Its own fixes, in the road's frame. NaN stands for a gap. */
  x: Float64Array;
  y: Float64Array;
  /** Missing for a line without times. */
  timing?: PassTiming;
}

/** The colour of each pass that is plotted, by its index. */
export type ChosenPasses = ReadonlyMap<number, string>;

/** They tell apart on a light ground and on a dark one. */
const COLORS = ["#2f7ff0", "#e8650f", "#14a085", "#e0409a", "#6f9e12", "#1aa7cf", "#a8734a", "#8672f0"];
const CHOSEN_AT_FIRST = 3;

/** With a pass chosen, or no longer chosen. The others keep their colours. */
export function toggled(chosen: ChosenPasses, index: number): ChosenPasses {
  const next = new Map(chosen);
  const taken = new Set(chosen.values());
  if (!next.delete(index))
    next.set(index, COLORS.find((each) => !taken.has(each)) ?? COLORS[next.size % COLORS.length]);
  return next;
}

/** The seconds by which a pass ranks. One of a part of the road, or of the other way, does not. */
export const rankedSeconds = ({ timing }: ViewedPass): number =>
  timing?.complete && !timing.isOtherWay ? timing.seconds : Infinity;

/** The quickest few. */
export function firstChosen(passes: readonly ViewedPass[]): ChosenPasses {
  return [...passes.keys()]
    .filter((i) => passes[i].timing)
    .sort((a, b) => rankedSeconds(passes[a]) - rankedSeconds(passes[b]) || 0)
    .slice(0, CHOSEN_AT_FIRST)
    .sort((a, b) => a - b)
    .reduce(toggled, new Map());
}

/** A measured corner has all its figures, and any other stretch its speeds. Undefined where the pass has no data. */
export function figuresOver(
  { corners, speeds, isOtherWay }: PassTiming,
  road: Road,
  { start, end }: Stretch,
): (Speeds & Partial<CornerFigures>) | undefined {
  const measured = corners.find((corner) => corner.start === start && corner.end === end);
  if (measured) return measured.figures ?? undefined;
  const along = speeds.subarray(sampleAt(road, start), sampleAt(road, end) + 1);
  const own = isOtherWay ? along.toReversed() : along;
  const minimumSpeed = own.reduce((least, speed) => Math.min(least, speed));
  return Number.isNaN(minimumSpeed) ? undefined : { entrySpeed: own[0], minimumSpeed, exitSpeed: own[own.length - 1] };
}
