// Points that lie too close for their error would read as corners. They are merged into their means.

import { groupNearby } from "../../kernel/survey.js";
import { distance, merged, range, turnAt } from "../line.js";
import { type Loss, NO_LOSS, type Repairs, totalLoss } from "./repairs.js";

/** Points merge within this many metres, and in this many rounds within a radius that their error asks for. */
const THINNING = { metres: 0.75, rounds: 4 };
/** Rounded points follow their grid, so those within this many of its steps are merged. */
const GRID_STEPS = 2;
/** A jog is shorter than so many tolerances, and the steps beside it are so many times as long. */
const JOG = { tolerances: 4, neighbours: 2 };
/** Thinning met a stop where it merged this many times the usual number of points. */
const CROWDED = 5;

/** Merges points within `radius`, keeping both ends in place. Only crowded groups count as a loss. */
function thin(repairs: Repairs, radius: number): Loss {
  const { line, count } = repairs;
  const offsets = groupNearby(line.x, line.y, radius);
  const groups = offsets.length - 1;
  if (groups === count || groups < 2) return NO_LOSS;
  const thinned = merged(line, offsets);
  for (const axis of ["x", "y", "lat", "lon"] as const) {
    const [given, means] = [line[axis], thinned[axis] as Float64Array];
    if (given) [means[0], means[groups - 1]] = [given[0], given[count - 1]];
  }
  const sizes = offsets.subarray(1).map((end, group) => end - offsets[group]);
  const usual = sizes.toSorted()[groups >> 1];
  const loss: Loss = { points: 0, rows: [] };
  for (let group = 0; group < groups; group++) {
    if (sizes[group] < CROWDED * usual) continue;
    loss.points += sizes[group] - 1;
    loss.rows.push(repairs.rowsOf(offsets[group], offsets[group + 1] - 1));
  }
  repairs.replace(thinned);
  repairs.evidence.averaged *= usual;
  return loss;
}

/**
 * Scatter between points that are closer than the samples would not average out. Up to 2.5 m merging costs no detail,
 * so it is done freely; beyond that, only as far as headings need.
 */
function radiusFor(scatter: number): number {
  return Math.max(Math.min(1.5, 100 * scatter), Math.min(2.5, 8 * scatter), Math.min(8, 2.2 * scatter));
}

/** Where a drawn line steps aside by less than it can be off, as at a junction, the step's two ends become one. */
function straightenJogs(repairs: Repairs): void {
  const { line, count, quality } = repairs;
  const isJog = (i: number): boolean => {
    const step = distance(line, i, i + 1);
    if (step >= JOG.tolerances * quality.tolerance) return false;
    if (JOG.neighbours * step >= Math.min(distance(line, i - 1, i), distance(line, i + 1, i + 2))) return false;
    const [into, outOf] = [turnAt(line, i), turnAt(line, i + 1)];
    const aside = step * Math.sin(Math.min(Math.PI / 2, Math.abs(into), Math.abs(outOf)));
    return into * outOf < 0 && aside <= 2 * quality.tolerance;
  };
  const offsets = range(0, count).filter((i) => i < 2 || i > count - 2 || !isJog(i - 1));
  if (offsets.length <= count) repairs.replace(merged(line, offsets));
}

/** Returns what was lost at stops. */
export function thinOut(repairs: Repairs): Loss {
  const { isDrawn, grid } = repairs.quality;
  let lost = repairs.survey.shortestStep <= THINNING.metres ? thin(repairs, THINNING.metres) : NO_LOSS;
  if (isDrawn) straightenJogs(repairs);
  // Scatter that nears the spacing is underrated, so each round looks again.
  for (let round = 0, before = Infinity; !isDrawn && round < THINNING.rounds && repairs.count < before; round++) {
    before = repairs.count;
    const radius = Math.max(radiusFor(repairs.quality.noise), GRID_STEPS * grid);
    if (repairs.survey.shortestStep <= radius) lost = totalLoss(lost, thin(repairs, radius));
  }
  return lost;
}
