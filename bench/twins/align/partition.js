// A first guess: the cheapest cut of y(s) into linear and quadratic parts, which need not join.
import * as T from "../../../build/assembly/align/tuning.js";

function addPoint(start, point, noise) {
  const u = point.s - start.s;
  const v = point.y - start.y - start.slope * u;
  const weight = (point.weight / noise) ** 2;
  for (let power = 0, term = weight; power < 5; power++, term *= u) {
    start.powers[power] += term;
    if (power < 3) start.products[power] += term * v;
  }
  start.squares += weight * v * v;
}

/** The line and the parabola through a start's points, from their running moments. */
function fitted({ powers: [s0, s1, s2, s3, s4], products: [t0, t1, t2], squares, slope }) {
  const [uu, uq, qq] = [s2 - (s1 * s1) / s0, s3 - (s1 * s2) / s0, s4 - (s2 * s2) / s0];
  const [uv, qv] = [t1 - (s1 * t0) / s0, t2 - (s2 * t0) / s0];
  const lineError = squares - (t0 * t0) / s0 - (uv * uv) / uu;
  const rest = qv - (uq * uv) / uu;
  const bend = rest / (qq - (uq * uq) / uu + 1e-9 * qq);
  const isArc = bend * rest > T.ARC_PRICE - T.LINE_PRICE;
  return isArc
    ? {
        error: lineError - bend * rest,
        price: T.ARC_PRICE,
        heading: slope + (uv - bend * uq) / uu,
        curvature: 2 * bend,
      }
    : { error: lineError, price: T.LINE_PRICE, heading: slope + uv / uu, curvature: 0 };
}

/** Parts { first, last, heading, curvature }. Neighbours share a point. */
export function partition(points, noise) {
  const starts = [];
  const best = [{ cost: 0 }];
  for (let last = 1; last < points.length; last++) {
    const first = last - 1;
    const { s, y } = points[first];
    const slope = (points[last].y - y) / (points[last].s - s);
    const start = { first, s, y, slope, powers: [0, 0, 0, 0, 0], products: [0, 0, 0], squares: 0, cost: 0 };
    addPoint(start, points[first], noise);
    // A fixed number of starts keeps the time linear. The dearest gives way, once it has had points enough to tell.
    if (starts.length < T.STARTS) starts.push(start);
    else {
      const costs = starts.map((each) => (last - each.first > T.YOUNG ? each.cost : -Infinity));
      starts[costs.indexOf(Math.max(...costs))] = start;
    }
    for (const each of starts) {
      addPoint(each, points[last], noise);
      const { error, price, heading, curvature } = fitted(each);
      each.cost = best[each.first].cost + error + price;
      if (!(each.cost >= best[last]?.cost))
        best[last] = { cost: each.cost, first: each.first, last, heading, curvature };
    }
  }
  const parts = [];
  for (let last = points.length - 1; last > 0; last = best[last].first) parts.push(best[last]);
  return parts.reverse();
}

/** The parts as pieces { start, spiral, curvature }, with a short arc at each kink. */
function withKinks(points, parts, noise) {
  const lengthOf = ({ first, last }) => points[last].s - points[first].s;
  const doubtOf = (part) => (part.curvature ? 192 : 12) / (part.last - part.first + 4) / lengthOf(part) ** 2;
  return parts.flatMap((part, i) => {
    const piece = { start: points[part.first].s, spiral: 0, curvature: part.curvature };
    if (i === 0) return piece;
    const before = parts[i - 1];
    const kink = part.heading - before.heading - before.curvature * lengthOf(before);
    const isClear = kink * kink > T.KINK_PRICE * noise * noise * (doubtOf(before) + doubtOf(part));
    if (!isClear && (before.curvature || part.curvature)) return piece;
    const step = (points[part.first + 1].s - points[part.first - 1].s) / 2;
    const reach = Math.min(step, 0.4 * lengthOf(before), 0.4 * lengthOf(part));
    const curvature = kink / (2 * reach) + (before.curvature + part.curvature) / 2;
    return [
      { start: piece.start - reach, spiral: 0, curvature: curvature || T.FLAT },
      { ...piece, start: piece.start + reach },
    ];
  });
}

/** Pieces in which every curve has a line before and after it, however short. */
export function firstChain(points, parts, noise) {
  const pieces = withKinks(points, parts, noise);
  const end = points.at(-1).s;
  const chain = [{ start: 0, spiral: 0, curvature: 0 }];
  let arcs = 0;
  pieces.forEach(({ start, curvature }, i) => {
    const before = chain.at(-1);
    const after = pieces[i + 1] ?? { start: end };
    if (curvature === 0) {
      if (arcs > 0) chain.push({ start, spiral: 0, curvature: 0 });
      arcs = 0;
      return;
    }
    const needsLine = before.curvature * curvature < 0 || arcs === T.MOST_ARCS;
    const room = needsLine || i === 0 ? 0.1 * Math.min(after.start - start, start - before.start || Infinity) : 0;
    if (needsLine) chain.push({ start: start - room, spiral: 0, curvature: 0 });
    chain.push({ start: start + room, spiral: 0, curvature });
    arcs = needsLine ? 1 : arcs + 1;
  });
  if (arcs > 0) chain.push({ start: end - 0.1 * (end - chain.at(-1).start), spiral: 0, curvature: 0 });
  return chain;
}
