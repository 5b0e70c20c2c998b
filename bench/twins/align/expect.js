// What is expected of a road, as weak residuals. They decide where the points are too few or too noisy to.
import * as T from "../../../build/assembly/align/tuning.js";

/** The line that ends the curve whose first arc is `entry`, and the reverse. */
export const exitOf = (pieces, entry) => (pieces[entry].curvature ? exitOf(pieces, entry + 1) : entry);
export const entryOf = (pieces, exit) => (pieces[exit - 1].curvature ? entryOf(pieces, exit - 1) : exit);

const curvesOf = (pieces) =>
  [...pieces.keys()].filter((j) => pieces[j].curvature && !pieces[j - 1].curvature).map((j) => [j, exitOf(pieces, j)]);

/** A residual's `slopes` are pairs of an unknown's number and the derivative by it. */
export function addResidual(matrix, { value, slopes }) {
  for (const [i, a] of slopes) {
    for (const [k, b] of slopes) matrix[i][k] += a * b;
    matrix[i][matrix.length - 1] -= a * value;
  }
}

/** Of a curve's two arcs, the tighter is so by about the usual ratio. */
export function expectedRatios(pieces, arcs) {
  const size = (j) => Math.abs(pieces[j].curvature);
  return curvesOf(pieces)
    .filter(([entry, exit]) => exit === entry + 2 && Math.min(size(entry), size(entry + 1)) > T.FLAT)
    .map(([entry]) => {
      const [tight, flat] = size(entry) < size(entry + 1) ? [entry + 1, entry] : [entry, entry + 1];
      const weight = 1 / (T.RATIO_SPREAD * size(tight));
      return {
        value: 0,
        slopes: [
          [2 + arcs.indexOf(tight), weight],
          [2 + arcs.indexOf(flat), -T.USUAL_RATIO * weight],
        ],
      };
    });
}

/** Curves and arcs are longer than a few steps. `linear` unknowns come before the starts. */
export function expectedLengths(pieces, spacing, linear) {
  const longer = (from, to, steps) => {
    const span = pieces[to].start - pieces[from].start;
    const value = ((steps * spacing) / span) ** 3;
    return {
      value,
      slopes: [
        [linear + from - 1, (3 * value) / span],
        [linear + to - 1, (-3 * value) / span],
      ],
    };
  };
  return curvesOf(pieces).flatMap(([entry, exit]) => [
    longer(entry, exit, T.SHORT_CURVE),
    ...Array.from({ length: exit > entry + 1 ? exit - entry : 0 }, (_, j) =>
      longer(entry + j, entry + j + 1, T.SHORT_ARC),
    ),
  ]);
}

/** Spirals `a` and `b`, the two unknowns before `last`, are alike and a usual share of the curve's `length`. */
export function expectedSpirals(a, b, length, last) {
  const [perSum, perDifference] = [0.5 / (T.SPIRAL_SPREAD * length), 1 / (T.SPIRAL_IMBALANCE * length)];
  return [
    {
      value: perSum * (a + b - 2 * T.SPIRAL_SHARE * length),
      slopes: [
        [last - 2, perSum],
        [last - 1, perSum],
      ],
    },
    {
      value: perDifference * (a - b),
      slopes: [
        [last - 2, perDifference],
        [last - 1, -perDifference],
      ],
    },
  ];
}
