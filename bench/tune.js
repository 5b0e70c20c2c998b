// npm run tune [-- --held-out]  [-- --rounds N]
// Fits the numbers of src/road/tuning.ts to the stage authors' notes, and prints them with their scores.
// With --held-out it fits them once without each road, and scores each road with the fit that never saw it:
// as it is, and with each term switched off. A term that does not help there has no place.
import { parseArgs } from "node:util";
import { TUNING } from "../build/src/road/tuning.js";
import { hasRealData, NO_REAL_DATA } from "./real-data.js";
import { seededRandom } from "./synthetic.js";
import { SWITCHED_OFF } from "./terms.js";
import { rounded } from "./timing.js";

if (!hasRealData) {
  console.error(`Nothing to fit to: ${NO_REAL_DATA}.`);
  process.exit(2);
}
const { INPUTS, ROADS, figuresOf, runsOf } = await import("./scoring.js");

const { values: flags } = parseArgs({
  options: { "held-out": { type: "boolean" }, rounds: { type: "string", default: "14" } },
});
const CANDIDATES = 36;
const KEPT = 6;
/** The first round's candidates differ from the start by about this share. */
const SPREAD = 0.05;

const NAMES = Object.keys(TUNING);

/** An unsafe call costs most. */
const WEIGHTS = { f1: 4, sameGrade: 1, withinOne: 2, unsafe: -4, crestF1: 0.1 };

const meritOf = (figures) =>
  Object.entries(WEIGHTS).reduce((sum, [name, weight]) => sum + weight * (figures[name] || 0), 0);

/** Over all three inputs, with each road called by its own tuning. */
const merit = (fits) =>
  mean(INPUTS.map((input) => meritOf(figuresOf(fits.flatMap(([road, tuning]) => runsOf(input, [road], tuning))))));

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The cross-entropy method, on logarithms. It ends on the best mean of good candidates, not on one lucky one. */
function fitted(start, roads) {
  const random = seededRandom(1);
  let centre = NAMES.map((name) => Math.log(start[name]));
  let spread = NAMES.map(() => SPREAD);
  const tuningAt = (logs) => ({
    ...start,
    ...Object.fromEntries(NAMES.map((name, i) => [name, rounded(Math.exp(logs[i]))])),
  });
  const scored = (logs) => ({ logs, merit: merit(roads.map((road) => [road, tuningAt(logs)])) });
  let result = scored(centre);
  for (let round = 0; round < Number(flags.rounds); round++) {
    const best = Array.from({ length: CANDIDATES }, () => centre.map((value, i) => value + spread[i] * random.normal()))
      .map(scored)
      .sort((a, b) => b.merit - a.merit)
      .slice(0, KEPT);
    spread = spread.map(
      (old, i) => 0.7 * old + 0.3 * Math.sqrt(mean(best.map(({ logs }) => (logs[i] - centre[i]) ** 2))),
    );
    centre = centre.map((_, i) => mean(best.map(({ logs }) => logs[i])));
    result = [result, scored(centre)].sort((a, b) => b.merit - a.merit)[0];
  }
  return tuningAt(result.logs);
}

function printScores(title, fits) {
  const runs = (input) => fits.flatMap(([road, tuning]) => runsOf(input, [road], tuning, { exact: true }));
  console.log(title);
  console.table(Object.fromEntries(INPUTS.map((input) => [input, figuresOf(runs(input), 3)])));
}

if (flags["held-out"]) {
  // Starting from one significant digit keeps out most of what the shipped numbers know of the road.
  const start = Object.fromEntries(Object.entries(TUNING).map(([name, value]) => [name, rounded(value, 1)]));
  const fits = ROADS.map((road) => [
    road,
    fitted(
      start,
      ROADS.filter((other) => other !== road),
    ),
  ]);
  for (const pair of fits) printScores(`${pair[0]}, left out`, [pair]);
  printScores("All roads, each left out", fits);
  const without = ([name, value]) => merit(fits.map(([road, tuning]) => [road, { ...tuning, [name]: value }]));
  console.table(
    Object.entries(SWITCHED_OFF).map((term) => ({
      term: term[0],
      "merit it adds": rounded(merit(fits) - without(term), 2),
    })),
  );
} else {
  const tuning = fitted(TUNING, ROADS);
  console.log(tuning);
  printScores(
    "All roads",
    ROADS.map((road) => [road, tuning]),
  );
}
