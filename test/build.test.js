// What the build promises of the files that users load.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { pageWith } from "../bench/suites/bundle.js";
import { cornerfit, EXAMPLE, scratchFile } from "./support/command.js";
import { circleOnEarth, gpxOf, gpxTrack } from "./support/tracks.js";

const asUrl = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const after = (source) => ({ env: { NODE_OPTIONS: `--import=${asUrl(source)}` } });

/** The text of each file that a command loads. */
function loadedBy(...args) {
  const hook = `import { writeSync } from "node:fs";
    export function load(url, context, next) { writeSync(2, url + "\\n"); return next(url, context); }`;
  const { status, stderr } = cornerfit(
    args,
    after(`import { register } from "node:module"; register(${JSON.stringify(asUrl(hook))});`),
  );
  expect(status).toBe(0);
  return stderr.split("\n").flatMap((line) => (line.startsWith("file:") ? readFileSync(new URL(line), "utf8") : []));
}

describe("the command", () => {
  it("analyses a table with a handful of files, and loads another parser only for its format", () => {
    const parsersIn = (files) => ["SaxesParser", "parquetMetadata"].filter((name) => files.join().includes(name));
    const forTable = loadedBy("analyze", EXAMPLE);
    expect(forTable.length).toBeLessThanOrEqual(10);
    expect(parsersIn(forTable)).toEqual([]);
    const gpx = scratchFile("ring.gpx", gpxOf(gpxTrack("Ring", circleOnEarth(46, 10, 100))));
    expect(parsersIn(loadedBy("analyze", gpx))).toEqual(["SaxesParser"]);
  });

  it("throws the library's own CornerfitError", () => {
    const library = pathToFileURL(createRequire(import.meta.url).resolve("cornerfit"));
    const reword = `import { CornerfitError } from "${library}";
      Object.defineProperty(CornerfitError.prototype, "phrase", { value: ["The library's class."] });`;
    expect(cornerfit(["analyze", "none-such.csv"], after(reword)).stderr).toContain("The library's class.");
  });
});

it("leaves a page that only fits circles under 35 kB, and working", () => {
  const script = pageWith("fitCircle", { format: "iife", globalName: "page" });
  expect(gzipSync(script).length).toBeLessThan(35_000);
  expect(
    runInNewContext(`${script}; page.fitCircle([[5, 0], [3, 4], [0, 5]]).radius`, { atob, TextDecoder }),
  ).toBeCloseTo(5, 9);
});

it("carries the licences of the libraries that it bundles", () => {
  const notices = readFileSync(join(import.meta.dirname, "../dist/LICENSES.txt"), "utf8");
  for (const name of ["commander", "zod", "papaparse", "flatbush", "saxes", "hyparquet"]) {
    expect(notices).toMatch(new RegExp(`^${name} \\d.*\\((?:MIT|ISC)\\)\\n\\n\\S`, "m"));
  }
});
