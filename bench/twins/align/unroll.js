// A line as y(s), the sum of heading times length. A straight is linear in s, an arc quadratic and a spiral cubic.
import * as T from "../../../build/assembly/align/tuning.js";

/** Of two values of one sign the smaller, else 0. */
const agreed = (a, b) => (a * b <= 0 ? 0 : Math.abs(a) < Math.abs(b) ? a : b);

/** Points { s, y, weight }, and the usual bulge of the road from a chord. */
export function unroll(x, y, isDrawn, withChords) {
  const chords = Array.from({ length: x.length - 1 }, (_, i) => [x[i + 1] - x[i], y[i + 1] - y[i]]);
  const steps = chords.map(([dx, dy]) => Math.sqrt(dx * dx + dy * dy));
  const turns = chords.map(([dx, dy], i) => {
    const [inX, inY] = chords[Math.max(0, i - 1)];
    return Math.atan2(inX * dy - inY * dx, inX * dx + inY * dy);
  });
  const curvatureAt = (node) => {
    const i = Math.max(1, Math.min(steps.length - 1, node));
    return (2 * turns[i]) / (steps[i - 1] + steps[i]);
  };
  const bends = steps.map((step, i) => step * agreed(curvatureAt(i), curvatureAt(i + 1)));
  // The geometric mean, since long straights between bends that turn alike would swamp a plain one.
  const bulges = bends.map((bend, i) => Math.abs(bend * steps[i]) / 8).filter((bulge) => bulge > T.LEAST_NOISE);
  const bulge = Math.exp(bulges.reduce((sum, each) => sum + Math.log(each), 0) / bulges.length) || 0;

  const points = [{ s: 0, y: 0, weight: 1 }];
  let heading = 0;
  steps.forEach((step, i) => {
    const from = points.at(-1);
    const most = isDrawn ? Math.min(1.5, (8 * T.MOST_BULGE * bulge) / step) : 1.5;
    const bend = Math.max(-most, Math.min(most, bends[i]));
    const length = step * (1 + (bend * bend) / 24);
    heading += turns[i];
    // The road stays near a drawn chord, so points along it count too.
    const isLong = step > 2 * Math.min(steps[i - 1] ?? step, steps[i + 1] ?? step);
    const parts = withChords ? (isLong ? 4 : 2) : 1;
    for (let part = 1; part <= parts; part++) {
      const share = part / parts;
      points.push({
        s: from.s + share * length,
        y: from.y + share * length * (heading - ((1 - share) * bend) / 2),
        weight: part === parts ? 1 : T.CHORD_WEIGHT,
      });
    }
  });
  return { points, bulge };
}

/** The noise that third differences show, of nodes `stride` apart. They are zero on straights and arcs alike. */
function scatterOf(nodes, stride) {
  const sizes = [];
  for (let i = 0; i + 3 * stride < nodes.length; i += 1 + (nodes.length >> 9)) {
    const four = [0, 1, 2, 3].map((j) => nodes[i + j * stride]);
    const factors = four.map((a) => 1 / four.reduce((product, b) => (a === b ? product : product * (a.s - b.s)), 1));
    const difference = four.reduce((sum, { y }, j) => sum + factors[j] * (y - four[0].y), 0);
    sizes.push(Math.abs(difference) / Math.hypot(...factors));
  }
  // Large ones lie where elements meet. Of a normal's sizes, those under 2 deviations have a mean of 0.723.
  let noise = Infinity;
  for (let round = 0; round < 12 && sizes.length > 0; round++) {
    const small = sizes.filter((size) => size <= 2 * noise);
    noise = small.reduce((sum, size) => sum + size, 0) / small.length / 0.723;
  }
  return sizes.length > 0 ? noise : 0;
}

export const stepsPer = (nodes, metres) => (metres * (nodes.length - 1)) / nodes.at(-1).s;

/** Noise is the same at any distance between points. What grows with it is a driver's wandering, or a filter's drift. */
function isWandering(nodes, scatter, stride) {
  if (scatterOf(nodes, 3) > Math.max(3.5 * scatter, T.LEAST_NOISE / 10)) return true;
  return stride > 3 && scatterOf(nodes, stride) > Math.max(3 * scatter, T.WANDER / 10);
}

export function judgedNoise(nodes, bulge, isDrawn) {
  if (nodes.length < T.FEW_NODES) return T.UNKNOWN_NOISE;
  const scatter = scatterOf(nodes, 1);
  const steps = stepsPer(nodes, T.WANDER_METRES);
  const wanders = steps > (isDrawn ? 1.5 : 0) && isWandering(nodes, scatter, Math.round(steps));
  const least = wanders ? T.WANDER * Math.sqrt(Math.max(1, steps)) : T.LEAST_NOISE;
  return Math.max(
    least,
    isDrawn ? Math.min(T.MOST_DRAWN_NOISE, Math.max(scatter, bulge)) : Math.min(T.MOST_NOISE, scatter),
  );
}
