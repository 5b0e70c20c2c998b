// npm run bench:docs -- [SUITE...]
// Measures again what docs/benchmarks.md holds between its comments, such as <!-- peers 2 --> for the second table of
// the suite `peers`. It also redraws those suites' plots, and puts the README's two figures right.
import { readFileSync, writeFileSync } from "node:fs";
import { writeCharts } from "../build/src/formats/svg-chart.js";
import { MACHINE_WORDS } from "./machine.js";
import { shownFigure } from "./timing.js";

const fileAt = (path) => new URL(`../${path}`, import.meta.url);
const PAGE = fileAt("docs/benchmarks.md");
const TABLE = /(<!-- ([\w-]+) (\d+) -->\n).*?(<!-- end -->)/gs;
/** What a figure should be is for whoever changes the code. */
const TARGETS = ["target", "at most", "under"];

function rewrite(file, pattern, replacement) {
  const text = readFileSync(file, "utf8");
  if (text.search(pattern) < 0) throw new Error(`${file} has no place for ${pattern}.`);
  writeFileSync(file, text.replace(pattern, replacement));
}

function markdownOf(rows) {
  const keys = Object.keys(rows[0]).filter((key) => !TARGETS.includes(key));
  const cellOf = (value) => (typeof value !== "number" ? value : shownFigure(value, Number.isInteger(value) ? 9 : 2));
  const lines = [keys, ...rows.map((row) => keys.map((key) => cellOf(row[key])))];
  const widths = keys.map((_, i) => Math.max(3, ...lines.map((cells) => cells[i].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return lines.map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |\n`).join("");
}

const HEADLINES = {
  jobs: (rows) => [/(?<=analyses )[\d, to]+(?= km per CPU second)/, rows[0]["km per CPU second"]],
  peers: (rows) => [/(?<=32 points takes )[\d, to]+(?= ns)/, rows.find(({ fit }) => fit === "cornerfit taubin").ns],
};

const all = new Set(Array.from(readFileSync(PAGE, "utf8").matchAll(TABLE), (found) => found[2]));
for (const suite of process.argv.length > 2 ? process.argv.slice(2) : all) {
  const start = performance.now();
  const tables = await (await import(`./suites/${suite}.js`)).default();
  for (const { title, skipped } of tables) if (skipped) console.error(`${title} is left out: ${skipped}.`);
  rewrite(PAGE, TABLE, (old, opening, name, number, closing) => {
    const rows = name === suite && tables[number - 1].rows;
    return rows ? `${opening}\n${markdownOf(rows)}\n${closing}` : old;
  });
  const [{ rows, chart }] = tables;
  if (chart) writeFileSync(fileAt(`docs/${suite}.svg`), writeCharts([chart]));
  if (HEADLINES[suite]) rewrite(fileAt("README.md"), ...HEADLINES[suite](rows));
  console.log(`${suite}: ${Math.round((performance.now() - start) / 1000)} s`);
}
rewrite(PAGE, /(?<=^The machine: ).*(?=\.$)/m, MACHINE_WORDS);
