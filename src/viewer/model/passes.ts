// Which passes of a merged road the page plots, and in which colours.

import { type PassTrace, rankedSeconds } from "../../analysis/pass-traces.js";
import { clamp } from "../../road/stretch.js";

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

/** The quickest few, or those of the numbers given. */
export function firstChosen(passes: readonly PassTrace[], numbers?: readonly number[]): ChosenPasses {
  return [...passes.keys()]
    .filter((i) => passes[i].timing && (numbers?.includes(passes[i].number) ?? true))
    .sort((a, b) => rankedSeconds(passes[a]) - rankedSeconds(passes[b]) || 0)
    .slice(0, numbers ? COLORS.length : CHOSEN_AT_FIRST)
    .sort((a, b) => a - b)
    .reduce(toggled, new Map());
}

/** From gaining time to losing it. The two ends differ for every kind of colour vision. */
export const GAIN_COLORS = ["#0b7a75", "#4fb3a5", "#a9d6cd", "#c9ccd1", "#f0b3a3", "#e5705a", "#bf1f2e"];
/** The rate is taken over so many metres to either side. The strongest colours are for at least so many seconds a metre. */
const GAIN = { reach: 15, least: 0.001, strongShare: 0.9 };

const shadesOf = new WeakMap<Float32Array, Int8Array>();

/** For each sample of a road, the index of its colour by how fast the delta changes there, or -1 without data. */
export function gainShades(delta: Float32Array, step: number): Int8Array {
  const known = shadesOf.get(delta);
  if (known) return known;
  const reach = Math.ceil(GAIN.reach / step);
  const rates = delta.map((_, i) => {
    const [from, to] = [Math.max(0, i - reach), Math.min(delta.length - 1, i + reach)];
    return (delta[to] - delta[from]) / ((to - from) * step);
  });
  const sizes = rates.filter(Number.isFinite).map(Math.abs).sort();
  const strong = Math.max(GAIN.least, sizes[Math.floor(GAIN.strongShare * sizes.length)] ?? 0);
  const even = GAIN_COLORS.length >> 1;
  const shades = Int8Array.from(rates, (rate) =>
    Number.isNaN(rate) ? -1 : even + Math.round(even * clamp(rate / strong, -1, 1)),
  );
  shadesOf.set(delta, shades);
  return shades;
}
