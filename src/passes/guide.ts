// The guide is the line to which all passes are matched. It starts as one of them, and the others then lengthen it, fill
// its gaps and outvote its detours.

import type { Guide } from "../kernel/match.js";
import { clamp } from "../road/stretch.js";
import { type Pass, sharesAmong } from "./pass.js";
import { coverageOf, endsNear, type Matched, matchAll, NODE_STEP, type Run, tally, withoutStrays } from "./runs.js";

/** Fixes of a pass that take the place of the guide's nodes between `from` and `to`, which may be infinite. */
interface Splice extends Run {
  pass: Pass;
  from: number;
  to: number;
  /** Of two splices at one place, the one that is worth more is made. */
  worth: number;
}

interface GuidePoint {
  x: number;
  y: number;
  isGapAfter: boolean;
}

const MOST_ROUNDS = 8;
/** In metres. A smaller change to the guide is not worth a round. */
const LEAST_GAIN = 8;
/**
 * Another way at an end counts if it is this share of the distance between the two ends, within these metres. So a
 * lay-by does not cut a road short.
 */
const OTHER_END = { share: 0.25, least: 16, enough: 80 };

function pointsOf({ x, y, gaps }: Pass, { first, last }: Run): GuidePoint[] {
  return Array.from({ length: last + 1 - first }, (_, i) => ({
    x: x[first + i],
    y: y[first + i],
    isGapAfter: gaps[first + i] === 1,
  }));
}

function guideThrough(points: readonly GuidePoint[]): Guide {
  const [x, y, known]: number[][] = [[], [], []];
  let ahead = 0;
  for (let i = 1; i < points.length; i++) {
    const [a, b] = [points[i - 1], points[i]];
    const length = Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
    for (; ahead < length; ahead += NODE_STEP) {
      x.push(a.x + (ahead / length) * (b.x - a.x));
      y.push(a.y + (ahead / length) * (b.y - a.y));
      known.push(Number(!a.isGapAfter));
    }
    ahead -= length;
  }
  const end = points[points.length - 1];
  if (ahead < NODE_STEP / 2 || x.length < 2)
    for (const [column, value] of [
      [x, end.x],
      [y, end.y],
      [known, 1],
    ] as const)
      column.push(value);
  return { x: Float64Array.from(x), y: Float64Array.from(y), known: Float64Array.from(known) };
}

function spliced(guide: Guide, splices: readonly Splice[]): Guide {
  const { x, y, known } = guide;
  const points: GuidePoint[] = [];
  let next = 0;
  const keepUpTo = (end: number): void => {
    for (; next < Math.min(x.length, end); next++) {
      if (known[next]) points.push({ x: x[next], y: y[next], isGapAfter: known[next + 1] === 0 });
    }
  };
  for (const splice of splices.toSorted((a, b) => a.from - b.from)) {
    keepUpTo(splice.from - 1);
    for (const point of pointsOf(splice.pass, splice)) points.push(point);
    if (known[Math.ceil(splice.to)] === 0) points[points.length - 1].isGapAfter = true;
    next = Math.ceil(splice.to + 1);
  }
  keepUpTo(Infinity);
  return guideThrough(points);
}

const metresOf = ({ along }: Pass, { first, last }: Run): number => Math.abs(along[last] - along[first]);

/** Where a pass goes on beyond an end of the guide, or into one of its gaps, and does not come back to it. */
function extensionsBy(guide: Guide, { pass, nodes, runs }: Matched, isClosed: boolean): Splice[] {
  const size = guide.x.length;
  const splices: Splice[] = [];
  for (const way of [-1, 1]) {
    // On a road that is used twice, the longest run is the one that truly leaves the guide.
    let mayLengthen = !isClosed;
    for (const run of runs.toSorted((a, b) => metresOf(pass, b) - metresOf(pass, a))) {
      const end = way > 0 ? run.last : run.first;
      const step = pass.steps[Math.min(end, end + way)] ?? 0;
      if (!endsNear(guide, nodes[end], step, way)) continue;
      let edge = Math.round(nodes[end]);
      while (guide.known[edge]) edge += way;
      const isEnd = edge < 0 || edge >= size;
      if (isEnd && !mayLengthen) continue;
      mayLengthen &&= !isEnd;
      let far = end;
      const isLoose = (i: number): boolean => Number.isNaN(nodes[i]) && !pass.gaps[Math.min(i, i - way)];
      while (nodes[far + way] !== undefined && (isEnd || isLoose(far + way))) far += way;
      const fixes = { first: Math.min(end, far), last: Math.max(end, far) };
      const worth = metresOf(pass, fixes) - NODE_STEP * Math.abs(edge - nodes[end]);
      const isBridge = !isEnd && nodes[far + way] !== undefined && !pass.gaps[Math.min(far, far + way)];
      if (worth < LEAST_GAIN || isBridge) continue;
      const other = isEnd ? way * Infinity : edge;
      splices.push({ pass, ...fixes, from: Math.min(nodes[end], other), to: Math.max(nodes[end], other), worth });
    }
  }
  return splices;
}

/** Where a pass takes another way than the guide between two of its runs, or before or after them all. */
function bypassesBy({ x, y }: Guide, { pass, nodes, runs }: Matched, isClosed: boolean): Splice[] {
  const ends = isClosed || runs.length === 0 ? runs : [undefined, ...runs, undefined];
  return ends.slice(1).flatMap((after, i) => {
    const before = ends[i];
    const fixes = { first: before?.last ?? 0, last: after?.first ?? nodes.length - 1 };
    const [from, to] = [before ? nodes[fixes.first] : -Infinity, after ? nodes[fixes.last] : Infinity];
    if (to <= from || pass.gaps.subarray(fixes.first, fixes.last).includes(1)) return [];
    const metres = metresOf(pass, fixes);
    if (before && after) return { pass, ...fixes, from, to, worth: NODE_STEP * (to - from) - metres };
    const [fix, node] = before ? [fixes.last, x.length - 1] : [0, 0];
    const apart = Math.hypot(pass.x[fix] - x[node], pass.y[fix] - y[node]);
    const least = clamp(OTHER_END.share * apart, OTHER_END.least, OTHER_END.enough);
    return metres > least ? { pass, ...fixes, from, to, worth: 0 } : [];
  });
}

/** A bypass wins if more passes take one than keep to the guide, weighed by their accuracy. In a tie on an open road, the shorter way wins. */
function improvements(guide: Guide, all: readonly Matched[], isClosed: boolean): Splice[] {
  const size = guide.x.length;
  const voters = all.map(withoutStrays);
  const bypasses = voters.flatMap((matched) => bypassesBy(guide, matched, isClosed));
  const voteOf = sharesAmong(all.map(({ pass }) => pass));
  const keeping = coverageOf(guide, voters, voteOf);
  const leaving = tally(
    size,
    bypasses.map(({ from, to, pass }) => [from + 1, to - 1, voteOf(pass)]),
  );
  const inside = ({ from, to }: Splice): [number, number] => [
    Math.max(0, Math.floor(from)),
    Math.min(size, Math.ceil(to) + 1),
  ];
  const winners = bypasses.filter((splice) => {
    const [from, to] = inside(splice);
    if (guide.known.subarray(from, to).includes(0)) return Number.isFinite(splice.to - splice.from);
    const tie = !isClosed && splice.worth > LEAST_GAIN ? 1 : 0;
    let lost = 0;
    for (let k = from; k < to; k++) if (leaving[k] + tie > Math.max(1, keeping[k])) lost += NODE_STEP;
    return lost > Math.max(LEAST_GAIN, (NODE_STEP * (to - from)) / 4);
  });
  const taken = new Uint8Array(size);
  const extensions = all.flatMap((matched) => extensionsBy(guide, matched, isClosed));
  const byWorth = (splices: Splice[]): Splice[] => splices.sort((a, b) => b.worth - a.worth);
  return [...byWorth(winners), ...byWorth(extensions)].filter((splice) => {
    const nodes = taken.subarray(...inside(splice));
    return !nodes.includes(1) && nodes.fill(1);
  });
}

/** The guide that grows from `seed`, and each pass matched to it. A closed one, which is a lap, gets no longer. */
export function growGuide(seed: Pass, passes: readonly Pass[], isClosed: boolean): { guide: Guide; all: Matched[] } {
  let guide = guideThrough(pointsOf(seed, { first: 0, last: seed.x.length - 1 }));
  for (let round = 1; ; round++) {
    const all = matchAll(guide, passes);
    const splices = round < MOST_ROUNDS ? improvements(guide, all, isClosed) : [];
    if (splices.length === 0) return { guide, all };
    guide = spliced(guide, splices);
  }
}
