// Where a logger lacks a fix or two, its long step is no straight. Left so, it would put a kink at each of its ends.

import { type BesideStep, distance, placedOn, pointAt, type RecordedLine, range, turnAt } from "../line.js";
import type { Repairs } from "./repairs.js";

/** A hole is at least this long, and from so many to so many times the steps beside it. */
const HOLE = { metres: 6, leastSteps: 1.6, mostSteps: 3.6 };

/** How much each of four points counts at `place` on the cubic through them, where they lie at `knots`. */
const cubicWeights = (knots: readonly number[], place: number): number[] =>
  knots.map((own) =>
    knots.reduce((weight, other) => (other === own ? weight : (weight * (place - other)) / (own - other)), 1),
  );

function isHole(line: RecordedLine, i: number, shortest: number): boolean {
  const step = distance(line, i, i + 1);
  if (step < shortest) return false;
  const before = distance(line, i - 1, i);
  if (step < before) return false;
  const after = distance(line, i + 1, i + 2);
  const steps = (2 * step) / (before + after);
  const isEven = 2 * Math.min(before, after) > Math.max(before, after);
  return (
    steps >= HOLE.leastSteps && steps <= HOLE.mostSteps && isEven && line.section?.[i - 1] === line.section?.[i + 2]
  );
}

function fillingsAfter(line: RecordedLine, i: number): BesideStep[] {
  const [before, step, after] = [i - 1, i, i + 1].map((from) => distance(line, from, from + 1));
  const parts = Math.round((2 * step) / (before + after));
  // Unrolled, the sum of heading times length, a road of gradually changing curvature is a cubic.
  const knots = [-before, 0, step, step + after];
  const unrolled = (part: number): number => {
    const weights = cubicWeights(knots, (step * part) / parts);
    return weights[0] * before * turnAt(line, i) + weights[3] * after * turnAt(line, i + 1);
  };
  let [along, left] = [0, 0];
  const path = range(1, parts).map((part) => {
    const heading = ((unrolled(part) - unrolled(part - 1)) * parts) / step;
    [along, left] = [along + Math.cos(heading), left + Math.sin(heading)];
    return { along, left };
  });
  // Turned and scaled so that it ends on the next point.
  const squared = along * along + left * left;
  return path.slice(0, -1).map((point) => ({
    from: i,
    along: (point.along * along + point.left * left) / squared,
    left: (point.left * along - point.along * left) / squared,
  }));
}

/** Fills the holes of a recording with points on the curve through their neighbours. */
export function bridgeHoles(repairs: Repairs): void {
  const { line, count, survey, quality } = repairs;
  if (quality.isDrawn || survey.longestStep < Math.max(HOLE.metres, HOLE.leastSteps * survey.shortestStep)) return;
  const shortest = HOLE.metres + 2 * quality.tolerance;
  const holes = new Set<number>();
  for (let i = 1; i < count - 2; i++) if (isHole(line, i, shortest)) holes.add(i);
  if (holes.size === 0) return;
  const places: BesideStep[] = [];
  for (let i = 0; i < count; i++) {
    places.push(pointAt(i));
    if (holes.has(i)) places.push(...fillingsAfter(line, i));
  }
  repairs.evidence.scatter = survey.noise;
  repairs.replace(placedOn(line, places));
}
