import type { Contest } from "../../analysis/pass-contest.js";
import type { Alignment, AlignmentElement } from "../../road/curves/types.js";
import type { ChosenPasses } from "./passes.js";

const SPIRAL_STEPS = 8;
const GAP_METRES = 0.01;

/** What the map and the profile show besides the road and its notes. */
export interface Overlays {
  /** The fitted alignment, while it is shown. */
  alignment?: Alignment;
  chosen: ChosenPasses;
  /** Those against the quickest of them. The map shows it unless it is hidden. */
  contest?: Contest;
  hidesContest?: boolean;
}

/** The fit's curvature in 1/m, as the corners of a line against metres along the road. Each gap begins a new line. */
export function fittedCurvature(elements: readonly AlignmentElement[]): [distance: number, curvature: number][][] {
  const lines: [number, number][][] = [];
  let reached = -Infinity;
  for (const { type, start, endDistance, startCurvature, endCurvature } of elements) {
    if (start.distance > reached + GAP_METRES) lines.push([]);
    // The profile's scale is not even, so a spiral is a curve on it.
    const steps = type === "spiral" ? SPIRAL_STEPS : 1;
    for (let i = 0; i <= steps; i++) {
      const share = i / steps;
      lines
        .at(-1)
        ?.push([
          start.distance + share * (endDistance - start.distance),
          startCurvature + share * (endCurvature - startCurvature),
        ]);
    }
    reached = endDistance;
  }
  return lines;
}
