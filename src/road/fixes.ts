// A road's true fixes: the cleaned points from which it was sampled.

import { type Points, type RecordedLine, rowOf } from "../driveline/line.js";
import { clamp, countWhile, type Stretch } from "./stretch.js";

export interface Fixes {
  /** In driving order. A closed lap has some of its end before its start, and of its start after its end. */
  line: RecordedLine;
  /** The road runs between these. */
  first: number;
  last: number;
  /** Metres along the road of each. */
  along: Float64Array;
  /** Those that are followed by a gap. */
  gaps: readonly number[];
}

/** Metres along the road of a row of its recording. A row beyond either end gives that end. */
export function distanceOfRow({ line, first, last, along }: Fixes, row: number): number {
  const way = Math.sign(rowOf(line, last) - rowOf(line, first));
  const own = along.subarray(first, last);
  const i = first + Math.max(0, countWhile(own, (_, k) => way * rowOf(line, first + k) <= way * row) - 1);
  const share = (row - rowOf(line, i)) / (rowOf(line, i + 1) - rowOf(line, i));
  return along[i] + clamp(share, 0, 1) * (along[i + 1] - along[i]);
}

/** A plain loop, as lists from `map` change their kind once it is compiled, and V8 then compiles all their users again. */
function inOrder(runs: readonly Points[], distanceOf: (end: number) => number): Stretch[] {
  const stretches: Stretch[] = [];
  for (const run of runs) {
    const [from, to] = [distanceOf(run[0]), distanceOf(run[1])];
    stretches.push({ start: Math.min(from, to), end: Math.max(from, to) });
  }
  return stretches.length > 1 ? stretches.sort((a, b) => a.start - b.start) : stretches;
}

/** Runs of the recording's rows as stretches of the road, in driving order, without those of other laps. */
export function stretchesOfRows(fixes: Fixes, rows: readonly Points[], [from, to]: Readonly<Points>): Stretch[] {
  const own = rows.filter((ends) => Math.max(...ends) >= Math.min(from, to) && Math.min(...ends) <= Math.max(from, to));
  return inOrder(own, (row) => distanceOfRow(fixes, row));
}

/** The same for runs of fixes, which count from the road's first, or from its last if it `isReversed`. */
export function stretchesOfPoints(fixes: Fixes, points: readonly Points[], isReversed: boolean): Stretch[] {
  const { first, last, along } = fixes;
  return inOrder(points, (point) => along[isReversed ? last - point : first + point]);
}
