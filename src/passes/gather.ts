// Finds the road that the passes share, refuses those of another, and reports what each leaves out.

import { range } from "../driveline/line.js";
import { CornerfitError, shown } from "../errors.js";
import type { Guide } from "../kernel/match.js";
import { type Warning, warning } from "../messages/warnings.js";
import { modelOf } from "../road/road.js";
import { overlap, type Stretch, touching } from "../road/stretch.js";
import { growGuide } from "./guide.js";
import type { Log } from "./log.js";
import { isOwnFix, lengthOf, type Pass, sharesAmong, standsAt, turned } from "./pass.js";
import { coverageOf, type Matched, NODE_STEP } from "./runs.js";
import { timeAt } from "./timing/clock.js";

export interface Gathered {
  guide: Guide;
  /** The best first, so that no sum depends on the order given. */
  all: Matched[];
  /** The pass from which the guide grew, if that is one time round a circuit. */
  lap?: Matched;
}

/** A log is of the same road if this share of it, or of the road, is matched, and this much shared with another. */
const SAME_ROAD = { share: 0.5, metres: 100 };
/** A lap closes within this share of its length, and a usual one is within it of the usual length. */
const LAP_SLACK = 0.05;
/** Votes tie within this ratio. */
const TIE = 0.9;

function isRound(pass: Pass): boolean {
  const { cutting, road } = pass.log;
  if (cutting.kind !== "laps") return cutting.kind === "line" && modelOf(road).lapLength !== undefined;
  if (pass.cut.began && pass.cut.ended) return true;
  const { x, y } = pass;
  const [first, last] = [x.findIndex((_, i) => isOwnFix(pass, i)), x.findLastIndex((_, i) => isOwnFix(pass, i))];
  return Math.hypot(x[last] - x[first], y[last] - y[first]) < 30 + LAP_SLACK * lengthOf(pass);
}

/** The length that has most votes. In a tie it is the longer, as the other took a shortcut, unless it is two laps. */
function usualLength(passes: readonly Pass[]): number {
  const tallied = passes.map(lengthOf).map((length) => ({
    length,
    votes: passes.reduce((sum, pass) => sum + (Math.abs(lengthOf(pass) / length - 1) <= LAP_SLACK ? pass.vote : 0), 0),
  }));
  const most = Math.max(...tallied.map(({ votes }) => votes));
  const tied = tallied.flatMap(({ length, votes }) => (votes > TIE * most ? length : [])).sort((a, b) => a - b);
  const single = tied.filter((length) => length < 1.5 * tied[0]);
  return single[single.length >> 1];
}

/** The best to start from comes first, whatever the order given: a usual, sound and quick lap, or a long sound pass. */
function ranked(passes: readonly Pass[]): Pass[] {
  const rounds = new Set(passes.filter(isRound));
  const isWhole = ({ cut }: Pass): boolean => cut.began !== undefined && cut.ended !== undefined;
  const whole = passes.filter(isWhole);
  const usual = usualLength(whole.length > 0 ? whole : [...rounds]);
  const shareOf = sharesAmong(whole.length > 0 ? whole : passes);
  const keyOf = (pass: Pass): number[] => {
    const { lap, log, x, y } = pass;
    const length = lengthOf(pass);
    const doubted = touching(modelOf(log.road).doubts, lap).reduce((sum, doubt) => sum + overlap(doubt, lap), 0);
    // An open road may begin and end with a stop.
    const margin = rounds.has(pass) ? 0 : x.length / 20;
    const stands = Number(x.some((_, i) => Math.min(i, x.length - i) > margin && standsAt(pass, i)));
    if (!rounds.has(pass) && !isWhole(pass)) return [3, stands, doubted - length, x[0], y[0]];
    // The fixes around a lap count too, as a slow pit lane among them would become part of the guide.
    const [from, to] = [pass.along[0], pass.along[x.length - 1]];
    const slowness = log.clock && Math.abs((timeAt(log.clock, to) - timeAt(log.clock, from)) / (to - from));
    const oddness = Math.abs(length / usual - 1) > LAP_SLACK ? 2 : Number(whole.length > 0 && !isWhole(pass));
    return [oddness, -shareOf(pass), stands, doubted, slowness || length, x[0]];
  };
  return passes
    .map((pass) => ({ pass, key: keyOf(pass) }))
    .sort((a, b) => a.key.map((value, i) => value - b.key[i]).find((difference) => difference) ?? 0)
    .map(({ pass }) => pass);
}

function strangersAmong({ guide, all }: Gathered, seed: Pass): Log[] {
  const coverage = coverageOf(guide, all);
  const fitting = all.filter(({ pass, nodes, runs }) => {
    let [matched, shared] = [0, 0];
    for (const { first, last } of runs) {
      for (let i = first; i < last; i++) {
        matched += pass.steps[i];
        if (coverage[Math.round(nodes[i])] > 1) shared += pass.steps[i];
      }
    }
    const known = pass.steps.reduce((sum, step, i) => (pass.gaps[i] ? sum : sum + step), 0);
    const least = SAME_ROAD.share * Math.min(known, NODE_STEP * guide.x.length);
    return matched >= least && (pass.log === seed.log || shared >= Math.min(least, SAME_ROAD.metres));
  });
  const friends = new Set(fitting.map(({ pass }) => pass.log));
  return [...new Set(all.map(({ pass }) => pass.log))].filter((log) => !friends.has(log));
}

function gatheredFrom(seed: Pass, order: readonly Pass[]): Gathered {
  const isClosed = isRound(seed);
  const { guide, all } = growGuide(seed, order, isClosed);
  return { guide, all, lap: isClosed ? all.find(({ pass }) => pass.lap === seed.lap) : undefined };
}

export function inOrderOf(passes: readonly Pass[], all: readonly Matched[]): Matched[] {
  const matched = new Map(all.map((each) => [each.pass.lap, each]));
  return passes.flatMap(({ lap }) => matched.get(lap) ?? []);
}

/** The road runs the way of the first pass that is on it. */
export function gather(passes: readonly Pass[]): Gathered {
  const order = ranked(passes);
  const gathered = gatheredFrom(order[0], order);
  const strangers = strangersAmong(gathered, order[0]);
  if (strangers.length === 0) {
    // A log's best pass speaks for it, as a poor one may be matched the wrong way.
    const matched = gathered.all.filter(({ runs }) => runs.length > 0);
    const first = inOrderOf(passes, matched)[0]?.pass.log;
    const isBackwards = matched.find(({ pass }) => pass.log === first)?.pass.isTurned;
    return isBackwards ? gatheredFrom(turned(order[0]), order) : gathered;
  }
  // The seed may itself be the stranger. The road is that of the larger party, or else of the first pass.
  const rival = order.find(({ log }) => strangers.includes(log)) as Pass;
  const others = strangersAmong(gatheredFrom(rival, order), rival);
  const isRivalRight = (others.length - strangers.length || (strangers.includes(passes[0].log) ? -1 : 1)) < 0;
  const refused = isRivalRight && others.length > 0 ? others : strangers;
  const home = passes.find(({ log }) => !refused.includes(log)) ?? order[0];
  const names = refused.map(({ name }) => shown(name)).join(" and ");
  const fault = `${refused.length > 1 ? "are not passes" : "is not a pass"} of the same road as ${shown(home.log.name)}`;
  throw new CornerfitError("invalid-argument", `${names} ${fault}.`);
}

/** A stretch is reported if it is this many metres long. One fix off the road makes two steps of it. */
const LEAST_REPORTED = 15;
const BRIEF_METRES = 60;

/** `distanceOf` gives the metres along the merged road of a place between nodes. */
export function leftOutWarnings({ pass, nodes, runs }: Matched, distanceOf: (node: number) => number): Warning[] {
  let length = 0;
  const places: Stretch[] = [];
  for (let i = 0; i <= runs.length; i++) {
    const [first, last] = [runs[i - 1]?.last ?? 0, runs[i]?.first ?? nodes.length - 1];
    let metres = 0;
    for (let j = first; j < last; j++) {
      if (!pass.gaps[j] && isOwnFix(pass, j) && isOwnFix(pass, j + 1)) metres += pass.steps[j];
    }
    const isAtEnd = i === 0 || i === runs.length;
    // At the seam of a lap, the next run starts again from the beginning.
    const isSeam = metres < BRIEF_METRES && NODE_STEP * (nodes[first] - nodes[last]) > 2 * BRIEF_METRES;
    // In a tight hairpin, drift alone can make a pass skip a few fixes.
    const keepsUp =
      metres < BRIEF_METRES && Math.abs(metres - NODE_STEP * (nodes[last] - nodes[first])) < LEAST_REPORTED;
    const isSlip = keepsUp && !range(first, Math.max(first, last)).some((j) => standsAt(pass, j));
    if (metres < LEAST_REPORTED || isSeam || isSlip || (isAtEnd && last - first < 2)) continue;
    length += metres;
    const ends = [nodes[i === 0 ? last : first], nodes[i === runs.length ? first : last]].map(distanceOf);
    if (runs.length > 0) places.push({ start: ends[0], end: Math.max(...ends) });
  }
  return length > 0 ? [warning("pass-left-out", { name: pass.name, length }, places)] : [];
}
