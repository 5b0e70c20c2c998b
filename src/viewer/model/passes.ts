// Which passes of a merged road the page plots, and in which colours.

import { type PassTrace, rankedSeconds } from "../../analysis/pass-traces.js";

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

/** The quickest few. */
export function firstChosen(passes: readonly PassTrace[]): ChosenPasses {
  return [...passes.keys()]
    .filter((i) => passes[i].timing)
    .sort((a, b) => rankedSeconds(passes[a]) - rankedSeconds(passes[b]) || 0)
    .slice(0, CHOSEN_AT_FIRST)
    .sort((a, b) => a - b)
    .reduce(toggled, new Map());
}
