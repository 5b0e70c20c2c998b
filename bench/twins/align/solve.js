// Fits a few smoothly joined pieces to a window of points. A piece has one curvature, which a spiral of length
// `spiral` leads into, centred on `start`. Curvatures are solved exactly, and the joins moved by Gauss-Newton steps.
import * as T from "../../../build/assembly/align/tuning.js";
import { addResidual, expectedLengths, expectedRatios, expectedSpirals } from "./expect.js";

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** What a unit change of curvature adds to y at `u` metres past it, with the derivatives by place and by spiral. */
function rise(u, spiral) {
  const within = Math.max(0, Math.min(spiral, u + spiral / 2));
  const beyond = Math.max(0, u - spiral / 2);
  const share = spiral > 0 ? within / spiral : 0;
  return {
    y: (within * within * share) / 6 + (beyond * (spiral + beyond)) / 2,
    byStart: -((within * share) / 2 + beyond),
    bySpiral: within * share * (1 / 4 - share / 6),
  };
}

const turnedBy = (pieces, { s }) =>
  pieces
    .slice(1)
    .reduce(
      (sum, { start, spiral, curvature }, j) => sum + (curvature - pieces[j].curvature) * rise(s - start, spiral).y,
      0,
    );

/** A point's y less the window's chord, which keeps its square small. */
function heightOf({ points }, { s, y }) {
  const [head, tail] = [points[0], points.at(-1)];
  return y - head.y - ((tail.y - head.y) / (tail.s - head.s)) * (s - head.s);
}

/** Gauss-Jordan elimination of one unknown in place, which leaves solutions and covariances in its row. */
function sweep(matrix, pivot) {
  const row = matrix[pivot];
  const inverse = 1 / row[pivot];
  row[pivot] = 1;
  for (let j = 0; j < row.length; j++) row[j] *= inverse;
  for (const other of matrix) {
    if (other === row) continue;
    const factor = other[pivot];
    other[pivot] = 0;
    for (let j = 0; j < row.length; j++) other[j] -= factor * row[j];
  }
}

/** The unknowns are the offset, the heading, each arc's curvature, then each of `moves`; y comes last. */
function normalMatrix(window, pieces, arcs, moves) {
  const { points, from, noise } = window;
  const size = 3 + arcs.length + moves.length;
  const matrix = Array.from({ length: size }, () => new Array(size).fill(0));
  for (const { s, y, weight } of points) {
    const rises = pieces.map(({ start, spiral }) => rise(s - start, spiral));
    const row = [1, s - from];
    for (const j of arcs) row.push(rises[j].y - rises[j + 1].y);
    for (const { piece, field } of moves) row.push(field === "start" ? rises[piece].byStart : rises[piece].bySpiral);
    row.push(heightOf(window, { s, y }));
    const factor = (weight / noise) ** 2;
    for (let i = 0; i < size; i++) for (let j = i; j < size; j++) matrix[i][j] += factor * row[i] * row[j];
  }
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) matrix[i][j] = matrix[j][i];
  // An arc with no point in it still has a curvature.
  for (let i = 0; i < size - 1; i++) matrix[i][i] = matrix[i][i] * (1 + 1e-13) + (i < 2 + arcs.length && i > 1 ? 1 : 0);
  return matrix;
}

/** The lengths that must stay above zero: each piece between its spirals, and each spiral that may change. */
function limits({ from, to }, pieces, moves, spirals) {
  const plain = pieces.map(({ start, spiral }, j) => {
    const next = pieces[j + 1] ?? { start: to, spiral: 0 };
    const slopeOf = ({ piece, field }) =>
      piece !== j && piece !== j + 1 ? 0 : field === "spiral" ? -0.5 : piece === j ? -1 : 1;
    return { room: next.start - next.spiral / 2 - (j > 0 ? start + spiral / 2 : from), slopes: moves.map(slopeOf) };
  });
  const own = (j) => moves.map(({ piece, field }) => Number(piece === j && field === "spiral"));
  return [...plain, ...spirals.map((j) => ({ room: pieces[j].spiral, slopes: own(j) }))];
}

/** The best step that takes no more than nine tenths of any limit's room. */
function limited(step, covariance, bounds) {
  for (let round = 0; round < 2; round++) {
    for (const { room, slopes } of bounds) {
      const excess = -0.9 * room - dot(slopes, step);
      if (excess <= 1e-7) continue;
      const gain = covariance.map((row) => dot(row, slopes));
      const variance = dot(gain, slopes);
      if (variance <= 1e-12) continue;
      step = step.map((value, i) => value + (gain[i] * excess) / variance);
      covariance = covariance.map((row, i) => row.map((value, j) => value - (gain[i] * gain[j]) / variance));
    }
  }
  const shares = bounds.map(
    ({ room, slopes }) => (0.95 * Math.max(0, room) + 1e-6) / Math.max(1e-300, -dot(slopes, step)),
  );
  const share = Math.min(1, ...shares);
  return step.map((value) => value * share);
}

/** Solves for the curvatures. An arc may not change sides: it is taken out again, and left all but straight. */
function solveCurvatures(matrix, pieces, arcs) {
  for (let i = 0; i < 2 + arcs.length; i++) sweep(matrix, i);
  const held = new Set();
  const wrongArc = () => arcs.findIndex((j, i) => !held.has(j) && !(matrix[2 + i].at(-1) * pieces[j].curvature > 0));
  for (let i = wrongArc(); i >= 0; i = wrongArc()) {
    sweep(matrix, 2 + i);
    held.add(arcs[i]);
  }
  for (const [i, j] of arcs.entries())
    pieces[j].curvature = held.has(j) ? Math.sign(pieces[j].curvature) * T.FLAT : matrix[2 + i].at(-1);
}

/**
 * Fits `pieces`, of which `spirals` names the two whose spirals may change, or none. Gives the pieces, each arc with
 * the `variance` of its curvature, the squared `error` in units of the noise, and the `cost` with what was expected.
 * It gives up once the cost cannot hope to get below `ceiling`.
 */
export function solve(window, pieces, spirals, ceiling) {
  const arcs = [...pieces.keys()].filter((j) => pieces[j].curvature !== 0);
  const moves = [
    ...[...pieces.keys()].slice(1).map((piece) => ({ piece, field: "start" })),
    ...spirals.map((piece) => ({ piece, field: "spiral" })),
  ];
  const [linear, last] = [2 + arcs.length, 2 + arcs.length + moves.length];
  const length = spirals.length > 0 ? pieces[spirals[1]].start - pieces[spirals[0]].start : 0;
  const spanOf = (j) => pieces[j + 1].start - pieces[j].start;
  const trusts = moves.map(({ piece }) => T.TRUST * spanOf(pieces[piece].curvature ? piece : piece - 1));
  const ratios = expectedRatios(pieces, arcs);
  let best = { pieces, error: Infinity, cost: Infinity, unknowns: last };
  let step = moves.map(() => 0);
  for (let round = 0, misses = 0; round < T.MOST_STEPS && misses < 3; round++) {
    const trial = best.pieces.map((piece) => ({ ...piece }));
    for (const [i, { piece, field }] of moves.entries()) trial[piece][field] += step[i];
    const matrix = normalMatrix(window, trial, arcs, moves);
    for (const residual of ratios) addResidual(matrix, residual);
    solveCurvatures(matrix, trial, arcs);
    const expected = expectedLengths(trial, window.spacing, linear);
    if (length) expected.push(...expectedSpirals(trial[spirals[0]].spiral, trial[spirals[1]].spiral, length, last));
    const error = Math.max(0, matrix[last][last]);
    const cost = expected.reduce((sum, { value }) => sum + value * value, error);
    if (!(cost < best.cost)) {
      step = step.map((value) => 0.3 * value);
      misses++;
      continue;
    }
    const [offset, heading] = [matrix[0][last], matrix[1][last]];
    const residualOf = (point) =>
      heightOf(window, point) - offset - heading * (point.s - window.from) - turnedBy(trial, point);
    best = { pieces: trial, error, cost, unknowns: last, residualOf };

    // The joins' columns were for a unit change of curvature.
    moves.forEach(({ piece }, move) => {
      const [i, change] = [linear + move, trial[piece].curvature - trial[piece - 1].curvature];
      for (let j = 0; j <= last; j++) matrix[i][j] *= change;
      for (let j = 0; j <= last; j++) matrix[j][i] *= change;
      matrix[i][i] = Math.max(0, matrix[i][i]) + 1 / trusts[move] ** 2;
    });
    for (const residual of expected) addResidual(matrix, residual);
    const rows = matrix.slice(linear, last);
    const gradient = rows.map((row) => row[last]);
    for (let i = linear; i < last; i++) sweep(matrix, i);
    for (const [i, j] of arcs.entries()) trial[j].variance = matrix[2 + i][2 + i];
    const [free, covariance] = [rows.map((row) => row[last]), rows.map((row) => row.slice(linear, last))];
    step = limited(free, covariance, limits(window, trial, moves, spirals));
    const gain = dot(step, gradient);
    if (!(gain > T.SETTLED + 1e-3 * cost) || cost - T.HOPE * gain > ceiling) break;
  }
  return best;
}
