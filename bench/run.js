// npm run bench -- [SUITE...] [--json]
// A suite is a file in suites/ whose default export returns tables: [{ title, rows, chart? }] or [{ title, skipped }].
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { MACHINE, MACHINE_WORDS } from "./machine.js";

const { values, positionals } = parseArgs({ options: { json: { type: "boolean" } }, allowPositionals: true });
const suites = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.js$/, ""));
const unknown = positionals.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`No suite is named ${unknown}. Choose from: ${suites.join(", ")}.`);
  process.exit(2);
}

const tables = [];
if (!values.json) console.log(MACHINE_WORDS);
for (const suite of positionals.length > 0 ? positionals : suites) {
  const { default: run } = await import(`./suites/${suite}.js`);
  for (const { chart, ...table } of await run()) {
    tables.push({ suite, ...table });
    if (values.json) continue;
    console.log(`\n${table.title}`);
    if (table.skipped) console.log(`Skipped: ${table.skipped}`);
    else console.table(table.rows);
  }
}
if (values.json) console.log(JSON.stringify({ machine: MACHINE, tables }, null, 2));
