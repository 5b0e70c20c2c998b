import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { describeWithBrowser, launchChromium } from "../support/browser.js";
import { installInto, ROOT, run, snapshotRepository } from "./project.js";

const STAGE = "node_modules/cornerfit/examples/example-stage.csv";
const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const tool = (name) => join(ROOT, "node_modules/.bin", name);
const scratch = mkdtempSync(join(tmpdir(), "cornerfit-package-"));
const projects = {};

/** Packs a checkout that has a leftover of an older build in dist/. */
function pack(checkout) {
  symlinkSync(join(ROOT, "node_modules"), join(checkout, "node_modules"));
  mkdirSync(join(checkout, "dist/library"), { recursive: true });
  writeFileSync(join(checkout, "dist/library/stale.js"), "");
  run(checkout, "npm", "pack", "--pack-destination", scratch);
  return join(scratch, `cornerfit-${manifest.version}.tgz`);
}

beforeAll(() => {
  const checkout = snapshotRepository(join(scratch, "checkout"));
  projects.git = installInto(join(scratch, "from-git"), `git+${pathToFileURL(checkout)}`);
  projects.packed = installInto(join(scratch, "from-pack"), "--ignore-scripts", pack(checkout));
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

describe.each(["packed", "git"])("the %s form in an empty project", (form) => {
  const command = (...args) => run(projects[form], "node_modules/.bin/cornerfit", ...args);
  const evaluate = (code) => JSON.parse(run(projects[form], "node", "--input-type=module", "--eval", code));
  const calls = () =>
    JSON.parse(command("analyze", STAGE, "--format", "json")).tracks[0].pacenotes.map(({ text }) => text);

  it("has the command", () => {
    expect(command("--version").trim()).toBe(manifest.version);
    expect(calls().join()).toMatch(/hairpin/);
  });

  it("has entry points, which agree with the command", () => {
    const { tracks } = evaluate(`
      import { analyzeDriveline } from "cornerfit";
      import { writeJson } from "cornerfit/formats";
      import { loadTracks } from "cornerfit/node";
      console.log(writeJson((await loadTracks("${STAGE}")).map((line) => analyzeDriveline(line))));`);
    expect(tracks[0].pacenotes.map(({ text }) => text)).toEqual(calls());
  });

  it("runs a batch on worker threads, from the command and from the library", () => {
    command("batch", STAGE, "-o", "notes.parquet");
    const texts = evaluate(`
      import { asyncBufferFromFile, parquetReadObjects } from "${pathToFileURL(join(ROOT, "node_modules/hyparquet/src/node.js"))}";
      import { analyzeBatch } from "cornerfit/node";
      const notes = [await parquetReadObjects({ file: await asyncBufferFromFile("notes.parquet") })];
      for await (const { track } of analyzeBatch("${STAGE}")) notes.push(track.pacenotes);
      console.log(JSON.stringify(notes.map((list) => list.map(({ text }) => text))));`);
    expect(texts).toEqual([calls(), calls()]);
  });

  it("writes the viewer page", () => {
    command("view", STAGE, "-o", "stage.html");
    expect(readFileSync(join(projects[form], "stage.html"), "utf8")).toMatch(/^<!doctype html>.*<script/is);
  });

  it.each(["nodenext", "preserve"])("has types that compile with --module %s", (module) => {
    copyFileSync(join(import.meta.dirname, "consumer.ts"), join(projects[form], "consumer.ts"));
    const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", module];
    expect(run(projects[form], tool("tsc"), ...flags, "consumer.ts")).toBe("");
  });

  it.each(["structured", "style", "analysis", "curves", "polylines"])("exports the %s schema", (name) => {
    const schema = evaluate(`
      import { createRequire } from "node:module";
      console.log(JSON.stringify(createRequire(import.meta.url)("cornerfit/schemas/${name}.json")));`);
    expect(schema).toMatchObject({ $schema: expect.stringContaining("draft-07"), type: "object" });
  });

  it("holds no tests, benchmarks, sources or leftovers", () => {
    const files = readdirSync(join(projects[form], "node_modules/cornerfit"), { recursive: true });
    const own = files.filter((file) => !file.startsWith("node_modules"));
    const shipped = /^(dist|docs|examples|LICENSE|(README|CHANGELOG)\.md|package\.json)(\/|$)/;
    expect(own.filter((file) => !shipped.test(file))).toEqual([]);
    expect(own.filter((file) => /(^|\/)(test|bench)\/|\.test\.|stale|(?<!\.d)\.ts$/.test(file))).toEqual([]);
  });

  it("takes under 12 MB with all that it brings", () => {
    const entries = readdirSync(join(projects[form], "node_modules"), { recursive: true, withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile());
    const bytes = files.reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0);
    expect(bytes).toBeLessThan(12e6);
  });

  it("brings no compiler or other development dependency", () => {
    const installed = (name) => existsSync(join(projects[form], "node_modules", name));
    expect(Object.keys(manifest.devDependencies).filter(installed)).toEqual([]);
  });
});

describeWithBrowser("an esbuild bundle of the packed form", () => {
  let browser;
  let script;
  beforeAll(async () => {
    copyFileSync(join(import.meta.dirname, "browser-program.js"), join(projects.packed, "program.js"));
    script = run(projects.packed, tool("esbuild"), "program.js", "--bundle");
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  /** A page that loads the bundle under a Content-Security-Policy. */
  async function open(scriptPolicy) {
    const server = createServer(({ url }, response) => {
      const isScript = url === "/program.js";
      response.setHeader("Content-Type", isScript ? "text/javascript" : "text/html");
      response.setHeader("Content-Security-Policy", `script-src ${scriptPolicy}`);
      response.end(isScript ? script : '<!doctype html><script src="program.js"></script>');
    }).listen(0, "127.0.0.1");
    onTestFinished(() => server.close().closeAllConnections());
    await once(server, "listening");
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", ({ message }) => errors.push(message));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return { page, errors };
  }

  function expectQuarterCircle(json) {
    const { pacenotes } = JSON.parse(json).tracks[0];
    expect(pacenotes.map(({ structured }) => structured.cornerDirection)).toEqual([-1]);
    expect(Math.abs(pacenotes[0].grading.tightestRadius - 40)).toBeLessThan(2);
  }

  it("runs in a page and in a Web Worker", async () => {
    const { page, errors } = await open("'self' 'wasm-unsafe-eval'");
    expect(errors).toEqual([]);
    expectQuarterCircle(await page.evaluate(() => globalThis.analysis));
    const fromWorker = () =>
      new Promise((resolve, reject) => {
        const worker = new Worker("program.js");
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      });
    expectQuarterCircle(await page.evaluate(fromWorker));
  });

  it("is stopped by a policy without wasm-unsafe-eval, as the docs say", async () => {
    const { errors } = await open("'self'");
    expect(errors).toEqual([expect.stringMatching(/unsafe-eval/)]);
  });
});
