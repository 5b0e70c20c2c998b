import { fitCircles, fitCirclesInto, toBatch } from "cornerfit";
import { randomArc, seededRandom } from "../synthetic.js";
import { race, rounded } from "../timing.js";
import { fitCirclesTwin } from "../twins/fit-circles.js";
import { fitByLevenbergMarquardt, stepsToAgree } from "../twins/levenberg-marquardt.js";

const FITS = 5000;
const TUNED_FITS = 250;
const PLAIN_FITS = 10;

/** Medians swing with whatever else the machine is doing; the quickest calls repeat. */
const BEST_CASE = { isBestCase: true };

function arcs(count) {
  const random = seededRandom(32);
  return toBatch(Array.from({ length: count }, () => randomArc(random, 32)));
}

function row(method, against, ours, theirs, target) {
  const times = { "cornerfit ns": rounded(ours), "other ns": rounded(theirs) };
  return { method, against, ...times, speedup: rounded(theirs / ours), target };
}

/** With `columns`, both sides fill those and no others. */
function againstTwin(batch, method, target = null, work = "", columns = undefined) {
  const own = columns ? () => fitCirclesInto(batch, columns, { method }) : () => fitCircles(batch, { method });
  const times = race({ own, twin: () => fitCirclesTwin(batch, method, columns) }, BEST_CASE);
  return row(method + work, "its JavaScript twin", times.own / FITS, times.twin / FITS, target);
}

function againstLibrary(batch) {
  const [few, fewer] = [arcs(TUNED_FITS), arcs(PLAIN_FITS)];
  const iterations = stepsToAgree(few, fitCircles(few).radius);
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
  const columns = fitCircles(batch);
  const rows = [
    againstTwin(batch, "taubin", 2.4),
    againstTwin(batch, "taubin", 2.4, ", columns reused", columns),
    againstTwin(batch, "taubin", null, ", radius only", { radius: columns.radius }),
    againstTwin(batch, "geometric"),
    ...againstLibrary(batch),
  ];
  return [{ title: "fitCircles against JavaScript, per fit of 32 points, best case", rows }];
}
