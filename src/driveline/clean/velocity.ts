// A receiver measures its velocity by Doppler shift, apart from its position and far more finely. At a fix a second,
// the steps that the velocities imply show a bend's shape better than the scattered fixes, which keep it in its place.

import { median } from "../../geometry/median.js";
import { RADIANS } from "../../geometry/points.js";
import type { RecordedLine } from "../line.js";
import { aspectAt } from "../line.js";
import type { Repairs } from "./repairs.js";

/** Seconds. A faster log has fixes enough to average, and over a longer step the velocity at its ends says little. */
const INTERVAL = { least: 0.4, most: 2.5 };
/** Below this many m/s a course is noise. */
const LEAST_SPEED = 2;
/** A step that misses its fixes by this many times the median miss is left to the fixes. */
const MOST_MISSES = 4;
/** The median miss, as a share of the median size of a miss. */
const MOST_BIAS = 0.7;
const LEAST_STEPS = 20;
/** With more, the errors of the steps would add up along a bend. */
const MOST_WEIGHT = 8;

/** One step as the velocities at its ends imply it, against the same step of the fixes. Metres and radians. */
interface Step {
  /** The point that it leaves. */
  from: number;
  bearing: number;
  /** By how much the fixes' step is longer, and ends further right. */
  along: number;
  across: number;
  /** What a second's delay in the course would add to `across`. */
  sweep: number;
  /** The sideways error that the unsteadiness of the courses around it would explain. */
  jitter: number;
}

/** The angle clockwise from the y axis to true north, which turns as a long line is rolled out. */
function northAt({ x, y, lat, lon }: RecordedLine, i: number): number {
  if (!lat || !lon) return 0;
  const bearing = Math.atan2((lon[i + 1] - lon[i]) * aspectAt(lat[i]), lat[i + 1] - lat[i]);
  return Math.atan2(x[i + 1] - x[i], y[i + 1] - y[i]) - bearing;
}

function stepsOf(line: Required<Pick<RecordedLine, "time" | "speed" | "course">> & RecordedLine): Step[] {
  const { x, y, time, speed, course } = line;
  const isUsable = (i: number): boolean =>
    time[i + 1] - time[i] >= INTERVAL.least &&
    time[i + 1] - time[i] <= INTERVAL.most &&
    Math.min(speed[i], speed[i + 1]) >= LEAST_SPEED &&
    !Number.isNaN(course[i] + course[i + 1]);
  const turnOf = (i: number): number => {
    const change = course[i + 1] - course[i];
    return (change - 360 * Math.round(change / 360)) * RADIANS;
  };
  const steps: Step[] = [];
  for (let i = 0; i < x.length - 1; i++) {
    if (!isUsable(i)) continue;
    const turn = turnOf(i);
    const [before, after] = isUsable(i - 1) && isUsable(i + 1) ? [turnOf(i - 1), turnOf(i + 1)] : [turn, turn];
    const meanSpeed = (speed[i] + speed[i + 1]) / 2;
    const chord = meanSpeed * (time[i + 1] - time[i]) * (Math.sin(turn / 2) / (turn / 2) || 1);
    // The mean of a cubic through four courses.
    const bearing = course[i] * RADIANS + turn / 2 - (after - before) / 24 + northAt(line, i);
    const [east, north, sine, cosine] = [x[i + 1] - x[i], y[i + 1] - y[i], Math.sin(bearing), Math.cos(bearing)];
    const jitter = (chord * Math.abs(before - 2 * turn + after)) / Math.sqrt(20);
    steps.push({
      from: i,
      bearing,
      along: east * sine + north * cosine - chord,
      across: east * cosine - north * sine,
      sweep: meanSpeed * turn,
      jitter,
    });
  }
  return steps;
}

/** Many receivers report a course that is a moment old, which would move every bend along the road. */
function removeDelay(steps: readonly Step[]): void {
  const sum = (term: (step: Step) => number): number => steps.reduce((total, step) => total + term(step), 0);
  const delay = sum(({ across, sweep }) => across * sweep) / sum(({ sweep }) => sweep * sweep + 1);
  for (const step of steps) step.across -= delay * step.sweep;
}

function agreeing(steps: readonly Step[]): Step[] {
  const most = MOST_MISSES * median(steps.map(({ along, across }) => Math.hypot(along, across)));
  return steps.filter(({ along, across }) => Math.hypot(along, across) <= most);
}

/** Scatter misses to both sides. A magnetic course, or a wheel's speed, misses to one. */
function isBiased(steps: readonly Step[]): boolean {
  return (["along", "across"] as const).some(
    (side) =>
      Math.abs(median(steps.map((step) => step[side]))) > MOST_BIAS * median(steps.map((step) => Math.abs(step[side]))),
  );
}

/**
 * A step's weight against a fix's. It grows as the misses exceed what the courses' own unsteadiness explains, and is not
 * positive where the fixes are the better of the two, or where the courses were worked out from them.
 */
function stepWeight(steps: readonly Step[]): number {
  const miss = median(steps.map(({ across }) => Math.abs(across)));
  const jitter = median(steps.map((step) => step.jitter));
  return Math.min(MOST_WEIGHT, 2 * (miss / jitter) ** 2 - 1);
}

/** The moves that minimise their own squares plus `weights` times the squares of the misses left: a tridiagonal system. */
function movesFor(misses: Float64Array, weights: Float64Array): Float64Array {
  const [moves, carried] = [0, 1].map(() => new Float64Array(misses.length + 1));
  for (let i = 0; i < moves.length; i++) {
    const [before, after] = [i > 0 ? weights[i - 1] : 0, i < misses.length ? weights[i] : 0];
    const pull = (after && after * misses[i]) + (before && before * (moves[i - 1] - misses[i - 1]));
    const pivot = 1 + after + (before && before * (1 - carried[i - 1]));
    [moves[i], carried[i]] = [pull / pivot, after / pivot];
  }
  for (let i = misses.length - 1; i >= 0; i--) moves[i] += carried[i] * moves[i + 1];
  return moves;
}

const METRES_PER_DEGREE = 111_200;

/** Moves each fix towards where the logger's own speed and course put it, wherever the two agree. */
export function fuseVelocity(repairs: Repairs): void {
  const { line, survey } = repairs;
  const { time, speed, course, lat, lon } = line;
  if (!time || !speed || !course || survey.longestInterval < INTERVAL.least) return;
  const all = stepsOf({ ...line, time, speed, course });
  if (all.length < LEAST_STEPS) return;
  removeDelay(all);
  const steps = agreeing(all);
  const weight = stepWeight(steps);
  if (!(weight > 0) || isBiased(steps)) return;
  const [weights, east, north] = [0, 1, 2].map(() => new Float64Array(repairs.count - 1));
  for (const { from, bearing, along, across } of steps) {
    const [sine, cosine] = [Math.sin(bearing), Math.cos(bearing)];
    [weights[from], east[from], north[from]] = [weight, along * sine + across * cosine, along * cosine - across * sine];
  }
  const [alongX, alongY] = [movesFor(east, weights), movesFor(north, weights)];
  const fused = { ...line, x: alongX.map((move, i) => line.x[i] + move), y: alongY.map((move, i) => line.y[i] + move) };
  if (lat && lon) {
    const [lats, lons] = [new Float64Array(lat), new Float64Array(lon)];
    for (let i = 0; i < lats.length; i++) {
      const north = northAt(line, Math.min(i, lats.length - 2));
      const [sine, cosine] = [Math.sin(north), Math.cos(north)];
      lats[i] += (alongX[i] * sine + alongY[i] * cosine) / METRES_PER_DEGREE;
      lons[i] += (alongX[i] * cosine - alongY[i] * sine) / (METRES_PER_DEGREE * aspectAt(lat[i]));
    }
    Object.assign(fused, { lat: lats, lon: lons });
  }
  repairs.replace(fused);
}
