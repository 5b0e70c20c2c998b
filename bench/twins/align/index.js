// The fit of assembly/align in plain JavaScript: the readable reference, the test oracle and the speed baseline.
import * as T from "../../../build/assembly/align/tuning.js";
import { entryOf, exitOf } from "./expect.js";
import { firstChain, partition } from "./partition.js";
import { arcsOf, bestShape, priced } from "./shapes.js";
import { judgedNoise, stepsPer, unroll } from "./unroll.js";

/** The first point at or after `s`. */
function pointAt(points, s) {
  let [low, high] = [0, points.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (points[middle].s < s) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The points around the arcs from `entry` up to the line `exit`. Past a short line, the next curve is in view too. */
function windowOf({ points, noise, isDrawn }, chain, entry, exit) {
  const begin = (j) => chain[j].start + chain[j].spiral / 2;
  const end = (j) => (j + 1 < chain.length ? chain[j + 1].start - chain[j + 1].spiral / 2 : points.at(-1).s);
  const isShort = (j) => pointAt(points, end(j)) - pointAt(points, begin(j)) < (isDrawn ? T.LONG_CHORD : T.LONG_LINE);
  const first = entry > 1 && isShort(entry - 1) ? entryOf(chain, entry - 1) - 1 : entry - 1;
  const last = exit + 1 < chain.length && isShort(exit) ? exitOf(chain, exit + 1) : exit;
  // The far end of a line is in doubt, unless it is the end of the road.
  const margin = (j) => (j === 0 || j === chain.length - 1 ? 0 : 0.15 * (end(j) - begin(j)));
  const farthest = (index) => points[Math.max(0, Math.min(points.length - 1, index))].s;
  const from = Math.max(
    begin(first) + margin(first),
    farthest(pointAt(points, end(first)) - (first < entry - 1 ? T.FAR_CONTEXT : T.CONTEXT)),
  );
  const to = Math.min(
    end(last) - margin(last),
    farthest(pointAt(points, begin(last)) + (last > exit ? T.FAR_CONTEXT : T.CONTEXT)),
  );
  const low = Math.max(0, Math.min(points.length - 3, pointAt(points, from - 1e-3)));
  const inside = points.slice(low, Math.max(low + 3, pointAt(points, to + 1e-3)));
  const density = inside.reduce((sum, { s }, i) => (i > 0 ? sum + 1 / (s - inside[i - 1].s) : 0), 0);
  return {
    points: inside,
    noise,
    from,
    to,
    first,
    last,
    lead: entry - first,
    trail: last + 1 - exit,
    spacing: (inside.length - 1) / density,
    nodes: inside.filter(({ weight }) => weight === 1).length,
  };
}

/** Puts a fit in place of the window's pieces, unless it failed. */
const adopt = (chain, { first, last }, fit) =>
  fit.cost < Infinity && chain.splice(first, last + 1 - first, ...fit.pieces);

/** The flattest arc that lies between two tighter ones, or -1. */
function dipOf(window, pieces) {
  const sizes = arcsOf(window, pieces).map(({ curvature }) => Math.abs(curvature));
  const dips = sizes.filter((size, j) => size < sizes[j - 1] && size < sizes[j + 1]);
  return dips.length > 0 ? window.lead + sizes.indexOf(Math.min(...dips), 1) : -1;
}

/** Whether a curve with no neighbour in view turns by so much more than noise could that it is not tried without. */
function isClear({ lead, trail, noise }, pieces) {
  const length = pieces.at(-1).start - pieces[1].start;
  return lead === 1 && trail === 1 && Math.abs(pieces[1].curvature) * length * length > 100 * noise;
}

/** Gives the curve at `entry` its best shape, or else removes it or cuts it in two and returns false. */
function reshape(line, chain, entry, mayCut) {
  const exit = exitOf(chain, entry);
  const window = windowOf(line, chain, entry, exit);
  const pieces = chain.slice(window.first, window.last + 1);
  const best = bestShape(window, pieces);
  if (!isClear(window, best.pieces)) {
    const without = priced(window, pieces.toSpliced(window.lead, exit + 1 - entry), false, best.cost);
    if (without.cost <= best.cost && adopt(chain, window, without)) return false;
  }
  const dip = mayCut ? dipOf(window, best.pieces) : -1;
  if (dip >= 0) {
    const cut = priced(window, best.pieces.with(dip, { ...best.pieces[dip], curvature: 0 }), false, best.cost);
    if (cut.cost < best.cost && adopt(chain, window, cut)) return false;
  }
  adopt(chain, window, best);
  return true;
}

/** Makes one curve of that at `entry` and the one before, if that is cheaper. */
function merge(line, chain, entry) {
  if (chain[entry - 2].curvature * chain[entry].curvature < 0) return false;
  const [start, exit] = [entryOf(chain, entry - 1), exitOf(chain, entry)];
  const gap = chain[entry].start - chain[entry - 1].start;
  if (2 * gap > chain[exit].start - chain[start].start) return false;
  const window = windowOf(line, chain, start, exit);
  if (window.points.length > T.MOST_MERGED) return false;
  const pieces = chain.slice(window.first, window.last + 1);
  const middle = { ...chain[entry], start: chain[entry].start - gap / 2, spiral: 0 };
  const joined = pieces.toSpliced(entry - 1 - window.first, 2, middle);
  for (const j of [window.lead, joined.length - window.trail]) joined[j] = { ...joined[j], spiral: 0 };
  const best = bestShape(window, joined);
  return best.cost < priced(window, pieces, false, best.cost).cost && adopt(chain, window, best);
}

function walk(line, chain, isFirst) {
  const isSettled = (entry) => chain[entry + 1].curvature === 0 && chain[entry].rmse < T.REVISIT * line.noise;
  for (let entry = 1, cuts = 8 * line.points.length; entry < chain.length; ) {
    const isDue = isFirst || !isSettled(entry);
    if (isDue && !reshape(line, chain, entry, cuts-- > 0)) continue;
    while (isDue && entry > 1) {
      const start = entryOf(chain, entry - 1);
      if (!merge(line, chain, entry)) break;
      entry = start;
    }
    entry = exitOf(chain, entry) + 1;
  }
}

/** The line as pieces { start, spiral, curvature }, whose arcs have `least`, `most` and `rmse` too, and its noise. */
export function alignPoints({ x, y }, { isDrawn, accuracy }) {
  const { points: nodes, bulge } = unroll(x, y, isDrawn, false);
  const noise = accuracy === undefined ? judgedNoise(nodes, bulge, isDrawn) : Math.max(T.LEAST_NOISE, accuracy);
  const guessNoise = Math.max(noise, T.GUESS_NOISE * Math.sqrt(stepsPer(nodes, T.WANDER_METRES)));
  const points = isDrawn ? unroll(x, y, true, true).points : nodes;
  const pieces = firstChain(points, partition(points, guessNoise), guessNoise);
  // The first walk sees each curve's next neighbour only as it was guessed.
  for (const isFirst of [true, false]) walk({ points, noise, isDrawn }, pieces, isFirst);
  return { pieces, noise };
}
