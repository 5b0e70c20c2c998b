import { FIT_METHODS, fitCircle, fitCircles } from "cornerfit";
import { nistError, nistPairs } from "../nist.js";
import { hasRealData, NO_REAL_DATA } from "../real-data.js";
import { arcPoints, seededRandom } from "../synthetic.js";
import { rounded } from "../timing.js";

const POINTS = 32;
const TRIALS = 20_000;
/** Degrees of a unit circle, and the noise's standard deviation in x and in y. */
const CASES = [
  [20, 0.0002],
  [20, 0.002],
  [45, 0.001],
  [45, 0.01],
  [90, 0.005],
  [90, 0.05],
  [180, 0.01],
  [180, 0.1],
  [340, 0.01],
  [340, 0.1],
];

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function noisyCopies(arc, sigma, random) {
  const column = (axis) =>
    new Float64Array(TRIALS * POINTS).map((_, i) => arc[i % POINTS][axis] + sigma * random.normal());
  return { x: column("x"), y: column("y"), offsets: new Uint32Array(TRIALS + 1).map((_, i) => i * POINTS) };
}

/** The Cramér–Rao bound on the radius's standard error, for a unit arc that is symmetric about the x axis. */
function lowerBound(arc, sigma) {
  const [cosine, squared] = [mean(arc.map(({ x }) => x)), mean(arc.map(({ x }) => x * x))];
  return sigma * Math.sqrt(squared / (arc.length * (squared - cosine * cosine)));
}

function simulate([degrees, noise], seed) {
  const arc = arcPoints({ radius: 1, degrees, count: POINTS, startDegrees: -degrees / 2 });
  const batch = noisyCopies(arc, noise, seededRandom(seed));
  const bound = lowerBound(arc, noise);
  const bias = { degrees, "noise %": 100 * noise };
  const error = { ...bias, "bound %": rounded(100 * bound) };
  for (const method of FIT_METHODS) {
    const errors = fitCircles(batch, { method }).radius.map((radius) => radius - 1);
    bias[method] = Math.round(1e4 * mean(errors)) / 100 + 0;
    error[method] = rounded(Math.sqrt(mean(errors.map((value) => value * value))) / bound);
  }
  return { bias, error };
}

function nistTable() {
  const title = "The geometric fit against NIST's reference fits";
  if (!hasRealData) return { title, skipped: NO_REAL_DATA };
  const errors = nistPairs().map((pair) => nistError(fitCircle(pair.points), pair));
  return {
    title,
    rows: [{ pairs: errors.length, "largest difference": rounded(Math.max(...errors), 2), target: 1e-9 }],
  };
}

export default function accuracy() {
  const results = CASES.map(simulate);
  const setting = `${POINTS} points, ${TRIALS} trials`;
  return [
    { title: `Radius bias, % (${setting})`, rows: results.map(({ bias }) => bias) },
    {
      title: `Root mean square radius error over its lower bound (${setting})`,
      rows: results.map(({ error }) => error),
    },
    nistTable(),
  ];
}
