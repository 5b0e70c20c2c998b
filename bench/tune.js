// npm run tune [-- --held-out] [-- --only NAME,NAME]
// Fits the numbers of src/analysis/tuning.ts to the stage authors' notes, and prints them with their scores.
// With --held-out it fits them once without each road, and scores each road with the fit that never saw it.
import { parseArgs } from "node:util";
import { TUNING } from "../dist/src/analysis/tuning.js";
import { hasRealData, NO_REAL_DATA } from "./real-data.js";
import { seededRandom } from "./synthetic.js";
import { rounded } from "./timing.js";

if (!hasRealData) {
  console.error(`Nothing to fit to: ${NO_REAL_DATA}.`);
  process.exit(2);
}
const { INPUTS, ROADS, figuresOf, runsOf } = await import("./scoring.js");

const { values: flags } = parseArgs({
  options: { "held-out": { type: "boolean" }, only: { type: "string" }, rounds: { type: "string", default: "30" } },
});
const CANDIDATES = 40;
const KEPT = 8;
/** The first round's candidates differ from the start by about this share. */
const SPREAD = 0.15;

/** An unsafe call costs most; the crests are fitted for their own figure. */
function merit(tuning, roads) {
  const each = INPUTS.map((input) => {
    const { f1, sameGrade, withinOne, unsafe, crestF1, extent } = figuresOf(runsOf(input, roads, tuning));
    return 3 * f1 + sameGrade + 1.5 * withinOne - 2 * unsafe + 0.5 * (crestF1 || 0) + 0.3 * extent;
  });
  return each.reduce((sum, value) => sum + value);
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The cross-entropy method, on logarithms. It ends on the mean of good candidates, not on one lucky one. */
function fitted(start, names, roads) {
  const random = seededRandom(1);
  let centre = names.map((name) => Math.log(start[name]));
  let spread = names.map(() => SPREAD);
  const tuningAt = (logs) => ({
    ...start,
    ...Object.fromEntries(names.map((name, i) => [name, rounded(Math.exp(logs[i]))])),
  });
  for (let round = 0; round < Number(flags.rounds); round++) {
    const best = Array.from({ length: CANDIDATES }, () => centre.map((value, i) => value + spread[i] * random.normal()))
      .map((logs) => ({ logs, merit: merit(tuningAt(logs), roads) }))
      .sort((a, b) => b.merit - a.merit)
      .slice(0, KEPT);
    spread = spread.map(
      (old, i) => 0.7 * old + 0.3 * Math.sqrt(mean(best.map(({ logs }) => (logs[i] - centre[i]) ** 2))),
    );
    centre = centre.map((_, i) => mean(best.map(({ logs }) => logs[i])));
  }
  return tuningAt(centre);
}

const names = flags.only?.split(",") ?? Object.keys(TUNING);
const table = (runs) => console.table(Object.fromEntries(INPUTS.map((input) => [input, figuresOf(runs(input), 3)])));

if (flags["held-out"]) {
  // Starting from one significant digit keeps the shipped numbers' knowledge of the road out, as far as can be.
  const start = Object.fromEntries(Object.entries(TUNING).map(([name, value]) => [name, rounded(value, 1)]));
  const fits = ROADS.map((road) => [
    road,
    fitted(
      start,
      names,
      ROADS.filter((other) => other !== road),
    ),
  ]);
  for (const [road, tuning] of fits) {
    console.log(`${road}, left out`);
    table((input) => runsOf(input, [road], tuning, { exact: true }));
  }
  console.log("All roads, each left out");
  table((input) => fits.flatMap(([road, tuning]) => runsOf(input, [road], tuning, { exact: true })));
} else {
  const tuning = fitted(TUNING, names, ROADS);
  console.log(tuning);
  table((input) => runsOf(input, ROADS, tuning, { exact: true }));
}
