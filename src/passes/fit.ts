// From matched passes to one line, with its heights, its clock and its error.

import type { Driveline } from "../driveline/driveline.js";
import { fitLine, type Guide, type LineFitSettings } from "../kernel/match.js";
import { modelOf } from "../road/road.js";
import { touching } from "../road/stretch.js";
import type { Frame } from "./frame.js";
import type { Gathered } from "./gather.js";
import { type Pass, sharesAmong } from "./pass.js";
import { coverageOf, type Matched, NODE_STEP, withoutStrays } from "./runs.js";

/** Chosen on simulated phone logs of real stages. */
const FIT: LineFitSettings = { stiffness: 1e5, suppleTurn: NODE_STEP / 1000, fading: 0.9, driftPull: 0.02, rounds: 12 };
/** A drift's change from fix to fix has this share of the variance of their scatter. */
const DRIFT_SHARE = 0.5;
/** The fit leaves this share of the scatter that a plain mean of the passes would have. */
const SCATTER_LEFT = 0.25;
/** In metres. Fixes closer than the first share their errors, and a drift takes the second to change. */
const INDEPENDENT_METRES = 5;
const DRIFT_METRES = 15;

function weightOf({ errors, steps }: Pass, i: number): number {
  return Math.min(1, Math.max(steps[i], steps[i - 1] ?? 0) / INDEPENDENT_METRES) / errors[i] ** 2;
}

/** A fix that lies well aside of where two passes agree keeps this share of its weight, which is enough to place it. */
const OUTVOTED_SHARE = 0.01;

/** Moves the guide onto the line that fits all runs, and the places of their fixes with it. */
export function fitted({ guide, all }: Gathered): Guide {
  const voters = all.map(withoutStrays);
  const agreeing = coverageOf(guide, voters);
  const runs = all.flatMap((matched, i) => matched.runs.map((run) => ({ ...matched, ...run, close: voters[i].runs })));
  const count = runs.reduce((sum, { first, last }) => sum + last + 1 - first, 0);
  const [x, y, nodes, weights, links] = Array.from({ length: 5 }, () => new Float64Array(count));
  const shareOf = sharesAmong(all.map(({ pass }) => pass));
  let at = 0;
  for (const { pass, first, last, nodes: places, close } of runs) {
    const stiffness =
      Math.max(1, (DRIFT_METRES * (last - first)) / Math.abs(pass.along[last] - pass.along[first])) ** 2 / DRIFT_SHARE;
    // A poor pass is off for long stretches, which the scatter of its fixes does not show.
    const share = shareOf(pass) ** 2;
    const isOutvoted = (i: number): boolean =>
      agreeing[Math.round(places[i])] > 1 && !close.some((run) => run.first <= i && i <= run.last);
    const weightAt = (i: number): number => share * weightOf(pass, i) * (isOutvoted(i) ? OUTVOTED_SHARE : 1);
    for (let i = first; i <= last; i++, at++) {
      x[at] = pass.x[i];
      y[at] = pass.y[i];
      nodes[at] = places[i];
      weights[at] = weightAt(i);
      links[at] = i < last ? stiffness * Math.min(weights[at], weightAt(i + 1)) : 0;
    }
  }
  const line = fitLine(guide, { x, y, nodes, weights, links }, FIT);
  at = 0;
  for (const { first, last, nodes: places } of runs) for (let i = first; i <= last; i++) places[i] = line.nodes[at++];
  return line;
}

/** At each node, the sums over the passes of a value and of its weight. `of` gives both for the step from fix i. */
function summed(size: number, all: readonly Matched[], of: (matched: Matched, i: number) => number) {
  const [sums, weights] = [new Float64Array(size), new Float64Array(size)];
  for (const matched of all) {
    const { pass, nodes, runs } = matched;
    for (const { first, last } of runs) {
      for (let i = first; i < last; i++) {
        const value = of(matched, i);
        if (!Number.isFinite(value)) continue;
        const weight = 1 / pass.errors[i] ** 2;
        for (let k = Math.floor(nodes[i]); k < nodes[i + 1]; k++) {
          const share = weight * (Math.min(k + 1, nodes[i + 1]) - Math.max(k, nodes[i]));
          if (share <= 0) continue;
          sums[k] += share * value;
          weights[k] += share;
        }
      }
    }
  }
  return { means: sums.map((sum, k) => sum / weights[k]), weights };
}

const changeOf =
  (name: "z" | "time") =>
  ({ pass: { log, rows }, nodes }: Matched, i: number): number => {
    const column = log.fixes[name];
    return column ? (column[rows[i + 1]] - column[rows[i]]) / Math.max(0.25, nodes[i + 1] - nodes[i]) : Number.NaN;
  };

/** Slopes are averaged, since loggers disagree on the level. Passes that show crests are preferred. */
function heightsOf(size: number, all: readonly Matched[]): Float64Array | undefined {
  const withHeights = all.filter(({ pass, runs }) => pass.log.fixes.z && runs.length > 0);
  if (withHeights.length === 0) return undefined;
  const good = withHeights.filter(({ pass }) => pass.log.showsCrests);
  const [best, any] = [good, withHeights].map((some) => summed(size, some, changeOf("z")).means);
  const z = new Float64Array(size);
  for (let k = 1; k < size; k++) z[k] = z[k - 1] + ((Number.isNaN(best[k - 1]) ? any[k - 1] : best[k - 1]) || 0);
  const misses = (good.length > 0 ? good : withHeights).flatMap(({ pass: { log, rows }, nodes, runs }) =>
    runs
      .map(({ first, last }) => (first + last) >> 1)
      .map((i) => (log.fixes.z?.[rows[i]] ?? 0) - z[Math.round(nodes[i])]),
  );
  const level = misses.reduce((sum, miss) => sum + miss, 0) / misses.length;
  return z.map((height) => height + level);
}

/** In metres a second. The clock never shows a stop, and a gap takes long enough to be read as one. */
const CLOCK = { slowest: 3, unknown: 20, gapSteps: 8 };

/** Seconds at the passes' mean pace. */
function clockOf({ known }: Guide, all: readonly Matched[]): Float64Array | undefined {
  if (!all.some(({ pass }) => pass.log.pace)) return undefined;
  const { means } = summed(known.length, all, (matched, i) => Math.abs(changeOf("time")(matched, i)));
  const longest = NODE_STEP / CLOCK.slowest;
  const time = new Float64Array(known.length);
  for (let k = 1; k < time.length; k++) {
    time[k] = time[k - 1] + Math.min(longest, means[k - 1] || NODE_STEP / CLOCK.unknown);
    if (known[k] && !known[k - 1]) time[k] += CLOCK.gapSteps * longest;
  }
  return time;
}

/** The accuracies, in metres, that tell a reader of the line that it is in doubt, and that it shows no crests. */
const STATED = { doubted: 20, noCrests: 1.5 };

function accuraciesOf(size: number, all: readonly Matched[]): Float64Array {
  const isSound = ({ pass: { log, along } }: Matched, i: number): number =>
    Number(touching(modelOf(log.road).doubts, { start: along[i], end: along[i] }).length === 0);
  const { means: sound, weights } = summed(size, all, isSound);
  const showsCrests = all.some(({ pass }) => pass.log.fixes.z && pass.log.showsCrests);
  const least = showsCrests || all.every(({ pass }) => !pass.log.fixes.z) ? 0 : STATED.noCrests;
  return sound.map((share, k) => (share === 0 ? STATED.doubted : Math.max(least, (weights[k] || Number.NaN) ** -0.5)));
}

/** The line through the known nodes among `kept`, and the standard deviation of its scatter. */
export function lineOf(guide: Guide, all: readonly Matched[], kept: number[], frame: Frame) {
  const size = guide.x.length;
  const pick = (column: Float64Array): Float64Array => Float64Array.from(kept, (k) => column[k]);
  const [z, time] = [heightsOf(size, all), clockOf(guide, all)];
  const line: Driveline = {
    ...frame.back({ x: pick(guide.x), y: pick(guide.y) }),
    ...(z && { z: pick(z) }),
    ...(time && { time: pick(time) }),
    accuracy: pick(accuraciesOf(size, all)),
  };
  const { means, weights } = summed(size, all, ({ pass }, i) => (pass.log.noise / pass.errors[i]) ** 2);
  const scatters = pick(means.map((share, k) => Math.sqrt(share / weights[k])))
    .filter(Number.isFinite)
    .sort();
  return { line, noise: SCATTER_LEFT * (scatters[scatters.length >> 1] ?? 0) };
}
