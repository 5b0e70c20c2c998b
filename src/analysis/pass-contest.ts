// Some passes of a merged road against the quickest of them.

import type { Stretch } from "../road/stretch.js";
import { type PassTrace, rankedSeconds } from "./pass-traces.js";

/** Passes are named by their indices. */
export interface Contest {
  reference: number;
  /** For each other pass, in the order chosen: its seconds less the reference's at each sample of the road, or NaN. */
  deltas: Map<number, Float32Array>;
  /** In driving order. `seconds` is NaN for a pass without data there. */
  corners: (Stretch & { seconds: Map<number, number>; fastest?: number })[];
}

/** The least of some passes' seconds in a corner. A shortcut, or a clock that jumped, wins nothing. */
export function fastestOf(passes: readonly PassTrace[], seconds: ReadonlyMap<number, number>): number | undefined {
  const counts = ([index, own]: [number, number]): boolean => {
    const { excluded, isOtherWay } = passes[index].timing ?? {};
    return own >= 0 && !isOtherWay && (!excluded || excluded === "incomplete");
  };
  return [...seconds].filter(counts).sort((a, b) => a[1] - b[1])[0]?.[0];
}

/** Undefined unless two or more of the `chosen` were timed from the start. */
export function contestOf(passes: readonly PassTrace[], chosen: Iterable<number>): Contest | undefined {
  const timed = [...chosen].flatMap((index) => {
    const { timing } = passes[index];
    return timing?.elapsed.some((seconds) => seconds > 0) ? { index, ...timing } : [];
  });
  const [reference] = timed.toSorted(
    (a, b) =>
      rankedSeconds(passes[a.index]) - rankedSeconds(passes[b.index]) || Number(b.complete) - Number(a.complete),
  );
  if (timed.length < 2) return undefined;
  const others = timed.filter((each) => each !== reference);
  const corners = reference.corners.map(({ start, end }, i) => {
    const seconds = new Map(timed.map(({ index, corners }) => [index, corners[i].figures?.seconds ?? Number.NaN]));
    return { start, end, seconds, fastest: fastestOf(passes, seconds) };
  });
  return {
    reference: reference.index,
    deltas: new Map(others.map(({ index, elapsed }) => [index, elapsed.map((own, i) => own - reference.elapsed[i])])),
    corners: corners.sort((a, b) => a.start - b.start),
  };
}
