// node bench/plot-peers.js: measures the fits and their peers, and draws the README's plot.
import { writeFileSync } from "node:fs";
import { writeCharts } from "../build/src/formats/svg-chart.js";
import { compareWithPeers, SETTING_WORDS } from "./peers/compare.js";
import { rounded } from "./timing.js";

const { fits, skipped } = compareWithPeers();
for (const { title, skipped: reason } of skipped) console.error(`${title} is left out: ${reason}.`);
const OURS = 0;
const THEIRS = 1;
// Equal methods are equally accurate, so names in a legend would leave a row of dots to be told apart by colour.
const series = fits
  .toSorted((a, b) => a.nanoseconds - b.nanoseconds)
  .map(({ name, nanoseconds, errorOverBound }, i) => ({
    name: `${i + 1}  ${name}: ${rounded(nanoseconds / 1000, 2)} µs`,
    tag: String(i + 1),
    color: name.startsWith("cornerfit") ? OURS : THEIRS,
    dots: [[nanoseconds / 1000, errorOverBound]],
  }));
const chart = {
  title: `Circle fits of ${SETTING_WORDS}: lower left is better`,
  x: { label: "microseconds for each fit of a batch, best case", isLog: true },
  y: { label: "error of the radius over the Cramér–Rao bound" },
  series,
};
writeFileSync(new URL("../docs/peers.svg", import.meta.url), writeCharts([chart]));
