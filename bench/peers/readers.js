// Programs that only read what a batch reads. Each is `{name, cpuSeconds()}`, or has the reason why it is `absent`.
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { duckdb } from "../duckdb.js";

/** On one thread, and without the time that DuckDB takes to load. Its count of rows shows that it read them all. */
export function duckdbReader(source, values, rows) {
  const sums = values.map((value) => `sum(${value})`).join();
  return {
    name: "DuckDB",
    async cpuSeconds() {
      const before = process.cpuUsage();
      const [{ count }] = await duckdb(`SET threads = 1; SELECT count(*) AS count, ${sums} FROM '${source}'`);
      const { user, system } = process.cpuUsage(before);
      if (Number(count) !== rows) throw new Error(`DuckDB found ${count} of ${rows} rows in ${source}.`);
      return (user + system) / 1e6;
    },
  };
}

export const absenceOf = (program) =>
  spawnSync(program, ["--help"]).error ? `${program} is not installed` : undefined;

function programReader(name, program, args) {
  return {
    name,
    absent: absenceOf(program),
    cpuSeconds() {
      // The shell's `times` ends with the user and system time of its children.
      const output = execFileSync("sh", ["-c", '"$@" >/dev/null && times', "sh", program, ...args], {
        encoding: "utf8",
      });
      const times = [...output.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
      return times.reduce((sum, [, minutes, seconds]) => sum + 60 * minutes + Number(seconds), 0);
    },
  };
}

export function gpsbabelReader(folder) {
  const files = readdirSync(folder).flatMap((name) => ["-f", join(folder, name)]);
  return programReader("GPSBabel", "gpsbabel", [
    "-i",
    "gpx",
    ...files,
    "-x",
    "nuketypes,tracks",
    "-o",
    "gpx",
    "-F",
    "-",
  ]);
}

/** It gives each way the places of its nodes, as a batch must. */
export const osmiumReader = (extract) =>
  programReader("Osmium", "osmium", ["add-locations-to-ways", extract, "-f", "pbf,pbf_compression=none"]);
