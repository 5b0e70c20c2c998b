import { fitCircles, toBatch } from "cornerfit";
import { randomArc, seededRandom } from "../synthetic.js";
import { race, rounded } from "../timing.js";
import { fitCirclesTwin } from "../twins/fit-circles.js";
import { fitByLevenbergMarquardt } from "../twins/levenberg-marquardt.js";

const FITS = 5000;
const TUNED_FITS = 250;
const PLAIN_FITS = 10;
/** Tuned, the library gets the fewest iterations that bring every radius this close to the minimum's. */
const AGREEMENT = 1e-6;

/** Medians swing with whatever else the machine is doing; the quickest calls repeat. */
const BEST_CASE = { isBestCase: true };

function arcs(count) {
  const random = seededRandom(32);
  return toBatch(Array.from({ length: count }, () => randomArc(random, 32)));
}

function row(method, against, ours, theirs, target) {
  const times = { "fitCircles ns": rounded(ours), "other ns": rounded(theirs) };
  return { method, against, ...times, speedup: rounded(theirs / ours), target };
}

function againstTwin(batch, method, target) {
  const { wasm, twin } = race(
    { wasm: () => fitCircles(batch, { method }), twin: () => fitCirclesTwin(batch, method) },
    BEST_CASE,
  );
  return row(method, "its JavaScript twin", wasm / FITS, twin / FITS, target);
}

function againstLibrary(batch) {
  const [few, fewer] = [arcs(TUNED_FITS), arcs(PLAIN_FITS)];
  const { radius } = fitCircles(few);
  const agrees = (radii) => radii.every((value, i) => Math.abs(value / radius[i] - 1) < AGREEMENT);
  const iterations = [1, 2, 3, 4, 5, 6, 8, 12, 20].find((count) => agrees(fitByLevenbergMarquardt(few, count)));
  if (!iterations) throw new Error("ml-levenberg-marquardt and fitCircles disagree.");
  const { wasm, tuned, plain } = race(
    {
      wasm: () => fitCircles(batch),
      tuned: () => fitByLevenbergMarquardt(few, iterations),
      plain: () => fitByLevenbergMarquardt(fewer),
    },
    BEST_CASE,
  );
  return [
    row("geometric", "ml-levenberg-marquardt, defaults", wasm / FITS, plain / PLAIN_FITS, 100),
    row("geometric", `ml-levenberg-marquardt, tuned, ${iterations} steps`, wasm / FITS, tuned / TUNED_FITS, 100),
  ];
}

export default function fit() {
  const batch = arcs(FITS);
  const rows = [againstTwin(batch, "taubin", 2), againstTwin(batch, "geometric", null), ...againstLibrary(batch)];
  return [{ title: "fitCircles against JavaScript, per fit of 32 points, best case", rows }];
}
