// The shapes that one curve may take between its neighbours, and the choice among them.
import * as T from "../../../build/assembly/align/tuning.js";
import { solve } from "./solve.js";

// In a window's pieces, the curve's arcs run from `window.lead` up to the line that `window.trail` counts from the end.
const exitOf = (window, pieces) => pieces.length - window.trail;
export const arcsOf = (window, pieces) => pieces.slice(window.lead, exitOf(window, pieces));
const roomOf = (window, pieces, j) =>
  (j + 1 < pieces.length ? pieces[j + 1].start - pieces[j + 1].spiral / 2 : window.to) -
  (j > 0 ? pieces[j].start + pieces[j].spiral / 2 : window.from);

/** One arc that turns as far as the curve does, with the same middle and spread. */
function asOneArc(window, pieces) {
  const [{ lead }, exit] = [window, exitOf(window, pieces)];
  let [angle, moment, square] = [0, 0, 0];
  for (let j = lead; j < exit; j++) {
    const length = pieces[j + 1].start - pieces[j].start;
    const [turn, middle] = [Math.abs(pieces[j].curvature) * length, pieces[j].start + length / 2 - pieces[lead].start];
    angle += turn;
    moment += turn * middle;
    square += turn * (middle * middle + (length * length) / 12);
  }
  const [middle, half] = [moment / angle, Math.sqrt(3 * Math.max(0, square / angle - (moment / angle) ** 2))];
  const start = pieces[lead].start + Math.max(0, middle - half);
  const end = Math.min(pieces[exit].start, pieces[lead].start + middle + half);
  const arc = { start, spiral: 0, curvature: pieces[lead].curvature };
  return [...pieces.slice(0, lead), arc, { start: end, spiral: 0, curvature: 0 }, ...pieces.slice(exit + 1)];
}

/** The curve with a spiral at each end, which takes its room from the arc where the line has none. */
function withSpirals(window, pieces) {
  const [{ lead }, exit] = [window, exitOf(window, pieces)];
  const result = pieces.map((piece) => ({ ...piece }));
  for (const [join, line, arc, inward] of [
    [lead, lead - 1, lead, 1],
    [exit, exit, exit - 1, -1],
  ]) {
    const spiral = T.SPIRAL_SHARE * roomOf(window, pieces, arc);
    result[join].spiral = spiral;
    result[join].start += inward * Math.max(spiral / 16, spiral / 2 - 0.9 * roomOf(window, pieces, line));
  }
  return result;
}

function withSplit(window, pieces, j) {
  const start = pieces[j].start + pieces[j].spiral / 2 + roomOf(window, pieces, j) / 2;
  return pieces.toSpliced(j + 1, 0, { start, spiral: 0, curvature: pieces[j].curvature });
}

/** The single arc as two in the usual ratio, of which the tighter is the shorter. */
function asCompound(window, pieces, isTightFirst) {
  const { start, curvature } = pieces[window.lead];
  const split = start + (isTightFirst ? 0.35 : 0.65) * roomOf(window, pieces, window.lead);
  const tight = curvature / (0.35 + 0.65 / T.USUAL_RATIO);
  const [a, b] = isTightFirst ? [tight, tight / T.USUAL_RATIO] : [tight / T.USUAL_RATIO, tight];
  return pieces.toSpliced(
    window.lead,
    1,
    { start, spiral: 0, curvature: a },
    { start: split, spiral: 0, curvature: b },
  );
}

function priceOf(window, pieces) {
  let price = 0;
  for (let j = window.lead; j < exitOf(window, pieces); j++) {
    const [curvature, before] = [pieces[j].curvature, pieces[j - 1].curvature];
    if (curvature === 0) continue;
    price += before && !pieces[j - 2].curvature ? T.COMPOUND_PRICE : T.CURVE_PRICE;
    if (before) price += T.RATIO_PRICE * Math.max(0, Math.abs(Math.log(curvature / before)) - Math.log(T.GREAT_RATIO));
  }
  return price;
}

/** Fits the pieces and adds the price of their shape. A cost over `ceiling` need not be exact. */
export function priced(window, pieces, movesSpirals, ceiling) {
  const spirals = movesSpirals ? [window.lead, exitOf(window, pieces)] : [];
  const fit = solve(window, pieces, spirals, ceiling - priceOf(window, pieces));
  return { ...fit, cost: fit.cost + priceOf(window, fit.pieces) };
}

const freedomOf = (window, fit) => Math.max(1, window.nodes - fit.unknowns);

function isExplained(window, fit) {
  const freedom = freedomOf(window, fit);
  return fit.error < freedom + 2 * Math.sqrt(2 * freedom) + T.COMPOUND_PRICE / 2;
}

const tightestOf = (window, fit) =>
  arcsOf(window, fit.pieces).reduce((a, b) => (Math.abs(b.curvature) > Math.abs(a.curvature) ? b : a));

/** In metres, over the curve's nodes and the nearest on either side. */
function rmseOf(window, { pieces, residualOf }) {
  const [entry, exit] = [pieces[window.lead], pieces[exitOf(window, pieces)]];
  const nodes = window.points.filter(({ weight }) => weight === 1);
  const first = nodes.findLastIndex(({ s }) => s < entry.start - entry.spiral / 2);
  const last = nodes.findIndex(({ s }) => s >= exit.start + exit.spiral / 2);
  const own = nodes.slice(Math.max(0, first), last < 0 ? nodes.length : last + 1);
  return Math.sqrt(own.reduce((sum, point) => sum + residualOf(point) ** 2, 0) / Math.max(1, own.length));
}

/** The cheapest shape. Its arcs have the range of curvature that it and its rivals allow, as factors, and its RMSE. */
export function bestShape(window, pieces) {
  const fits = [];
  let best;
  const attempt = (shape) => {
    const fit = priced(window, shape, shape[window.lead].spiral > 0, (best?.cost ?? Infinity) + T.DEVIATIONS ** 2);
    fits.push(fit);
    if (!best || fit.cost < best.cost) best = fit;
    return fit;
  };
  const plain = attempt(asOneArc(window, pieces)).pieces;
  attempt(withSpirals(window, plain));
  attempt(asCompound(window, plain, true));
  attempt(asCompound(window, plain, false));
  if (!isExplained(window, best) && arcsOf(window, pieces).length <= T.MOST_ARCS) attempt(pieces);
  for (let base; base !== best && !isExplained(window, best); ) {
    base = best;
    const count = arcsOf(window, base.pieces).length;
    if (count > 1 && base.pieces[window.lead].spiral === 0) attempt(withSpirals(window, base.pieces));
    for (let j = 0; j < count && count < T.MOST_ARCS; j++) attempt(withSplit(window, base.pieces, window.lead + j));
  }

  const freedom = freedomOf(window, best);
  const excess = Math.max(1, best.error / (freedom + Math.sqrt(2 * freedom)));
  const own = Math.abs(tightestOf(window, best).curvature);
  let [least, most] = [1 / (1 + T.LEAST_DOUBT), 1 + T.LEAST_DOUBT];
  for (const fit of fits) {
    const allowance = T.DEVIATIONS ** 2 * excess - (fit.cost - best.cost);
    const tightest = tightestOf(window, fit);
    const curvature = Math.abs(tightest.curvature);
    if (!(allowance > 0) || curvature <= T.FLAT) continue;
    const factor = Math.exp(Math.min(3, Math.sqrt(allowance * Math.abs(tightest.variance)) / curvature));
    least = Math.min(least, curvature / factor / own);
    most = Math.max(most, (curvature * factor) / own);
  }
  const rmse = best.cost < Infinity ? rmseOf(window, best) : 0;
  for (const arc of arcsOf(window, best.pieces)) Object.assign(arc, { least, most, rmse });
  return best;
}
