// Cuts a matched pass into the runs in which it follows the guide.

import { type Guide, matchPasses } from "../kernel/match.js";
import { type Pass, standsAt, turned } from "./pass.js";

/** Metres between the nodes of a guide. */
export const NODE_STEP = 2;

/** The first and last of some fixes in a row. */
export interface Run {
  first: number;
  last: number;
}

export interface Matched {
  /** It runs the way of the guide. */
  pass: Pass;
  /** Each fix's place between two nodes, or NaN. */
  nodes: Float64Array;
  /** Its metres beside the guide. */
  offsets: Float64Array;
  runs: Run[];
}

/** A run breaks where the guide advances by this much more or less than the pass: metres, scatters and a share of the step. */
const SLIP = { metres: 10, errors: 16, share: 0.6 };
/** A pass is leaving the road while it lies this many metres from its usual side, and a margin before that. */
const LEAVING = { offset: 3, margin: 12 };
/** So many metres from its usual side, a pass is still within reach of the guide, but votes against it. */
const STRAY_OFFSET = 8;
/** A stop this many metres beside the road is a pit stop. */
const PIT_OFFSET = 6;
/** A shorter run beside a break is chance. */
const SHORTEST_RUN = 20;

/** Whether the guide ends, or has a gap, within a step of `metres` from a node. `way` is 1 ahead and -1 behind. */
export function endsNear({ known }: Guide, node: number, metres: number, way: number): boolean {
  for (let k = 0; k <= metres / NODE_STEP + 2; k++) if (!known[Math.round(node) + way * k]) return true;
  return false;
}

const usualOffset = (offsets: Float64Array, { first, last }: Run): number =>
  offsets.slice(first, last + 1).sort()[(last - first) >> 1];

function runsOf(guide: Guide, pass: Pass, nodes: Float64Array, offsets: Float64Array): Run[] {
  const { steps, gaps, along } = pass;
  const goesOn = (i: number): boolean => {
    const advance = nodes[i + 1] - nodes[i];
    const slip = SLIP.metres + SLIP.errors * pass.errors[i] + SLIP.share * steps[i];
    if (gaps[i] || !(Math.abs(NODE_STEP * advance - steps[i]) < slip)) return false;
    for (let k = Math.ceil(nodes[i]); k < nodes[i + 1]; k++) if (!guide.known[k]) return false;
    return !(Math.abs(offsets[i + 1]) > PIT_OFFSET + 4 * pass.errors[i] && standsAt(pass, i + 1));
  };
  const metres = (a: number, b: number): number => Math.abs(along[a] - along[b]);
  const runs: Run[] = [];
  for (let first = 0, last = 0; first < nodes.length; first = ++last) {
    if (Number.isNaN(nodes[first])) continue;
    while (goesOn(last)) last++;
    const usual = usualOffset(offsets, { first, last });
    const trimmed = (end: number, way: number): number => {
      const step = Math.min(end, end + way);
      if (nodes[end + way] === undefined || gaps[step] || endsNear(guide, nodes[end], steps[step], way)) return end;
      let at = end;
      while (at >= first && at <= last && Math.abs(offsets[at] - usual) > LEAVING.offset + 4 * pass.errors[at])
        at -= way;
      for (const from = at; at >= first && at <= last && metres(at - way, from) < LEAVING.margin; ) at -= way;
      return at;
    };
    const run = { first: trimmed(first, -1), last: trimmed(last, 1) };
    const isWhole = run.first === first && run.last === last;
    if (run.last > run.first && (isWhole || metres(run.first, run.last) >= SHORTEST_RUN)) runs.push(run);
  }
  return runs;
}

/** The same pass with its runs cut where it lies well to the side, as it does beside a small detour of the guide. */
export function withoutStrays(matched: Matched): Matched {
  const { pass, offsets } = matched;
  const runs = matched.runs.flatMap((run) => {
    const usual = usualOffset(offsets, run);
    const isBeyond = (i: number, metres: number): boolean => Math.abs(offsets[i] - usual) > metres + 4 * pass.errors[i];
    const parts: Run[] = [];
    let { first } = run;
    for (let i = first; i <= run.last; i++) {
      if (!isBeyond(i, STRAY_OFFSET)) continue;
      let last = i;
      while (last >= first && isBeyond(last, LEAVING.offset)) last--;
      if (last >= first) parts.push({ first, last });
      while (i <= run.last && isBeyond(i, LEAVING.offset)) i++;
      first = i;
    }
    return first <= run.last ? [...parts, { first, last: run.last }] : parts;
  });
  return { ...matched, runs };
}

export function matchAll(guide: Guide, passes: readonly Pass[]): Matched[] {
  return matchPasses(guide, NODE_STEP, passes).map(({ way, nodes, offsets }, i) => {
    if (way < 0) for (const column of [nodes, offsets]) column.reverse();
    const pass = way < 0 ? turned(passes[i]) : passes[i];
    return { pass, nodes, offsets, runs: runsOf(guide, pass, nodes, offsets) };
  });
}

/** For each node, the votes of the stretches that hold it. Each runs from one place between nodes to another. */
export function tally(
  size: number,
  stretches: Iterable<readonly [from: number, to: number, vote: number]>,
): Float64Array {
  const votes = new Float64Array(size + 1);
  for (const [from, to, vote] of stretches) {
    if (to < from) continue;
    votes[Math.max(0, Math.ceil(from))] += vote;
    votes[Math.min(size, Math.floor(to) + 1)] -= vote;
  }
  for (let k = 1; k < size; k++) votes[k] += votes[k - 1];
  return votes.subarray(0, size);
}

/** How many runs hold each node, or their votes. */
export const coverageOf = (guide: Guide, all: readonly Matched[], voteOf = (_: Pass): number => 1): Float64Array =>
  tally(
    guide.x.length,
    all.flatMap(({ pass, nodes, runs }) =>
      runs.map(({ first, last }) => [nodes[first], nodes[last], voteOf(pass)] as const),
    ),
  );
