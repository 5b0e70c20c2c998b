import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { readPoints, readTracks } from "cornerfit/formats";
import { analyzeBatch, findMission, loadPoints, loadTracks, readStyle, writeBatch } from "cornerfit/node";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { recceText } from "../../bench/batch-inputs.js";
import { splitPattern } from "../../build/src/batch/input/find.js";
import { analyzed, collect, csvOf, parquetOf, readRows, rowsOf, stagesOf, wideCsvOf } from "../support/batch.js";
import { EXAMPLE, scratchFile, scratchFolder } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";

const SHORT = stagesOf(100, 120, 140);
const named = (ids) => rowsOf(ids.map((name, i) => ({ ...SHORT[i], name })));
const names = (tracks) => tracks.map(({ name }) => name);

describe("batches that start together", () => {
  const LOCK = new URL("../../build/src/batch/output/lock.js", import.meta.url).href;

  it("never both get the lock, with or without a killed batch's in the way", async () => {
    const root = scratchFolder();
    const folders = Array.from({ length: 200 }, (_, i) => join(root, String(i)));
    for (const [i, folder] of folders.entries()) {
      mkdirSync(folder);
      if (i % 2) writeFileSync(join(folder, "lock-0"), `${process.pid} an earlier process`);
    }
    const program = `import { takeLock } from "${LOCK}";
      const attempt = (folder) => { try { return takeLock(folder) && "won"; } catch (error) { return error.message; } };
      process.on("message", (folders) => process.send(folders.map(attempt))).send("ready");`;
    const stdio = ["ignore", "ignore", "inherit", "ipc"];
    const rivals = [0, 1].map(() => spawn(process.execPath, ["--input-type=module", "-e", program], { stdio }));
    const answers = () => Promise.all(rivals.map(async (rival) => (await once(rival, "message"))[0]));
    await answers();
    for (const rival of rivals) rival.send(folders);
    const [first, second] = await answers();
    for (const rival of rivals) rival.kill();
    const pairs = first.map((answer, i) => [answer, second[i]].sort());
    expect(pairs).toEqual(folders.map(() => [expect.stringMatching(/is still writing here/), "won"]));
  });
});

describe("an input that changes during the run", () => {
  const long = wideCsvOf(rowsOf(stagesOf(...Array(40).fill(200))));

  it.each([
    ["is cut", (path) => truncateSync(path, long.indexOf("\ns36,") + 1)],
    ["grows", (path) => appendFileSync(path, "more,0,0,0,0\n")],
  ])("fails, and its rows are taken back, if a table %s", async (_, change) => {
    const [table, output, failures] = [scratchFile("table.csv", long), join(scratchFolder(), "out.jsonl"), []];
    const before = Array.from({ length: 6 }, (_, i) =>
      scratchFile(`${i}.csv`, long.slice(0, 40_000).replace(/.*$/, "")),
    );
    const onProgress = vi.fn().mockImplementationOnce(() => change(table));
    await writeBatch([...before, table], output, { jobs: 1, onProgress, onFailure: (one) => failures.push(one) });
    expect(failures).toMatchObject([{ source: table, code: "input-changed" }]);
    expect(new Set(readRows(output).map(({ source }) => source))).toEqual(new Set(before));
  });

  it("fails if it is a file that is read whole", async () => {
    const path = scratchFile("a.jsonl", recceText(SHORT[0]));
    // `jobs` is asked for after the inputs have been measured, and before any is read.
    const options = {
      get jobs() {
        appendFileSync(path, "\n");
        return 1;
      },
    };
    const results = [];
    for await (const result of analyzeBatch(path, options)) results.push(result);
    expect(results).toMatchObject([{ failure: { code: "input-changed" } }]);
  });
});

describe("distinct ids", () => {
  it.each([
    ["track_id", ["# 7", "8", "# 9"]],
    ["car", ["//a", "# b", "#c"]],
  ])("stay when they look like comments, under %s", async (heading, ids) => {
    const text = csvOf(["# by hand, on a Monday", ...named(ids)], `${heading},x,y,z,time`);
    const options = heading === "car" ? { columns: { id: heading } } : {};
    expect(names(readTracks(text, options))).toEqual(ids);
    expect(names((await collect(scratchFile("table.csv", text), options)).tracks)).toEqual(ids);
  });

  it("are refused by name of the encoding when they are not UTF-8", async () => {
    const bytes = Buffer.from(csvOf(named(["Mö", "plain", "Mü"])), "latin1");
    expect(() => readTracks(bytes)).toThrow(cornerfitError("invalid-file", /line 2: .*UTF-8/));
    const { tracks, failures } = await collect(scratchFile("table.csv", bytes));
    expect(names(tracks)).toEqual(["plain"]);
    expect(failures.map(({ message }) => /UTF-8/.test(message))).toEqual([true, true]);
  });

  it.each([
    ["DECIMAL(38, 0)", ["9007199254740993001", "9007199254740993002", "-9007199254740993000"]],
    ["DECIMAL(18, 2)", ["9007199254740993.01", "9007199254740993.02", "-0.5"]],
    ["UBIGINT", ["18446744073709551613", "18446744073709551614", "0"]],
  ])("keep every digit as Parquet's %s", async (type, ids) => {
    const query = `SELECT * REPLACE (track_id[2:]::${type} AS track_id) FROM points`;
    const path = await parquetOf(named(ids.map((id) => `n${id}`)), { query });
    expect(names((await collect(path)).tracks)).toEqual(ids);
  });
});

it("reads NULL alike in a batch and alone", async () => {
  const rows = named(["a", "b"]);
  [rows[9][1], rows[20][2], rows[30][1]] = ["NULL", "\\N", "NaN"];
  const path = scratchFile("table.csv", csvOf(rows));
  const { tracks } = await collect(path);
  expect(tracks).toEqual(analyzed(await loadTracks(path)));
  expect(tracks[0].warnings).toMatchObject([{ code: "missing-positions", figures: { count: 3 } }]);
});

describe("on Windows", () => {
  it.each([
    ["logs\\*.gpx", "logs/", "*.gpx"],
    ["D:\\Games (x86)\\logs\\**\\*.gpx", "D:/Games (x86)/logs/", "**/*.gpx"],
    ["\\\\server\\share\\day?.csv", "//server/share/", "day?.csv"],
    ["*.gpx", ".", "*.gpx"],
  ])("%s is a pattern", (pattern, folder, glob) => expect(splitPattern(pattern, true)).toEqual({ folder, glob }));

  it("a batch is stopped and resumed without truncating what it appends to", async () => {
    const { open } = fs;
    const refusing = { truncate: () => Promise.reject(new Error("EPERM")) };
    fs.open = async (path, flags = "r") => Object.assign(await open(path, flags), flags.includes("a") && refusing);
    syncBuiltinESMExports();
    onTestFinished(() => {
      fs.open = open;
      syncBuiltinESMExports();
    });
    const [folder, controller] = [scratchFolder(), new AbortController()];
    const [output, stop] = [
      join(folder, "out.csv"),
      { signal: controller.signal, onProgress: () => controller.abort() },
    ];
    const inputs = [
      EXAMPLE,
      scratchFile("padded.csv", csvOf([...named(["a"]), `# ${"-".repeat(99)}\n`.repeat(10_000)])),
    ];
    await expect(writeBatch(inputs, output, stop)).rejects.toThrow(/abort/);
    appendFileSync(`${output}.partial/rows`, "half a ro");
    expect(await writeBatch(inputs, output, { resume: true })).toMatchObject({ tracks: 2, failures: 0 });
    expect([readdirSync(folder), readFileSync(output, "utf8").includes("half a ro")]).toEqual([["out.csv"], false]);
  });
});

describe("a wrong argument", () => {
  const WRONG = [null, 7, [], { columns: null }, { track: Symbol("s") }];
  const output = () => join(scratchFolder(), "out.csv");
  const text = "x,y\n0,0\n9,0\n20,1\n";

  it.each([
    ...Object.entries({ readTracks, readPoints }).map(([name, read]) => [name, read, text]),
    ...Object.entries({ loadTracks, loadPoints }).map(([name, load]) => [name, load, EXAMPLE]),
    ["analyzeBatch", (inputs, options) => analyzeBatch(inputs, options).next(), EXAMPLE],
    ["writeBatch", (inputs, options) => writeBatch(inputs, output(), options), EXAMPLE],
  ])("to %s is named", async (_, call, input) => {
    for (const options of WRONG)
      await expect(async () => call(input, options)).rejects.toThrow(cornerfitError("invalid-option"));
    for (const wrong of [null, 7, {}])
      await expect(async () => call(wrong)).rejects.toThrow(cornerfitError("invalid-argument"));
  });

  it.each([readStyle, findMission, (path) => writeBatch(EXAMPLE, path)])(
    "in place of a path is named (%#)",
    async (call) => {
      for (const path of [undefined, null, 7])
        await expect(async () => call(path)).rejects.toThrow(cornerfitError("invalid-argument"));
    },
  );

  it.each([{ signal: {} }, { onProgress: 1 }, { lap: 1n }])("among a batch's options is named (%#)", (options) =>
    expect(writeBatch(EXAMPLE, output(), options)).rejects.toThrow(cornerfitError("invalid-option")),
  );

  it("is not the spelling meters", () => {
    const tiny = "x,y\n8.0001,50\n8.0002,50\n8.0003,50\n";
    expect([...readTracks(tiny, { coordinates: "meters" })[0].x]).toEqual([8.0001, 8.0002, 8.0003]);
  });
});
