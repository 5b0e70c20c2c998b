import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { analyzeBatch, loadTracks, writeBatch } from "cornerfit/node";
import { describe, expect, it, vi } from "vitest";
import { recceText } from "../../bench/batch-inputs.js";
import { duckdb } from "../../bench/duckdb.js";
import { analyzed, collect, csvOf, readRows, rowsOf, stagesOf, wideCsvOf } from "../support/batch.js";
import { cornerfit, runCommand, scratchFolder } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { dataPath, describeWithRealData, missionPath, stageNames } from "../support/real-data.js";

/** A folder whose `in/` holds a recce file for each line. `run` starts the command there, `write` calls the library. */
function project(lines = stagesOf(300, 200, 250)) {
  const cwd = scratchFolder();
  const at = (...parts) => join(cwd, ...parts);
  mkdirSync(at("in"));
  for (const line of lines) writeFileSync(at("in", `${line.name}.jsonl`), recceText(line));
  const run = (args, env) => cornerfit(["batch", "-j", "1", ...args.split(" ")], { cwd, env });
  return { at, lines, run, write: (input, output, options) => writeBatch(at(input), at(output), options) };
}

describe("the inputs of a batch", () => {
  it("are files, folders and globs, each taken once and in order", async () => {
    const { at, lines } = project();
    writeFileSync(at("in/readme.txt"), "no track");
    const { tracks, failures } = await collect([at("in/s2.jsonl"), at("in/s[01].*"), at("in")]);
    expect(failures).toEqual([]);
    expect(tracks).toEqual(analyzed([lines[2], lines[0], lines[1]]));
  });

  it("are analysed with the options given", async () => {
    const { at, lines } = project();
    const options = { reverse: true, units: "yards", detail: "more" };
    expect((await collect(at("in"), options)).tracks).toEqual(analyzed(lines, options));
  });

  it("may be left unfinished by the caller, or by a signal", async () => {
    const { at } = project();
    for await (const _ of analyzeBatch(at("in"))) break;
    const controller = new AbortController();
    const results = analyzeBatch(at("in"), { signal: controller.signal });
    await results.next();
    controller.abort(new Error("enough"));
    await expect(results.next()).rejects.toThrow("enough");
  });

  it.each([{ jobs: 0 }, { jobs: 1.5 }, { coordinates: "feet" }])("are not opened with %o", async (options) => {
    const { at } = project([]);
    await expect(writeBatch(at("in"), at("out.csv"), options)).rejects.toThrow(cornerfitError("invalid-option"));
    expect(readdirSync(at())).toEqual(["in"]);
  });
});

describe("cornerfit batch", () => {
  it("writes a row for each note, and sums up", () => {
    const { at, lines, run } = project();
    const { status, stdout, stderr } = run("in -o out.jsonl");
    const tracks = analyzed(lines);
    const expected = tracks.flatMap(({ name, pacenotes }) =>
      pacenotes.map(({ text, start }, i) => ({
        source: `in/${name}.jsonl`,
        track: name,
        note: i + 1,
        text,
        startX: start.x,
      })),
    );
    expect(readRows(at("out.jsonl"))).toMatchObject(expected);
    expect(stderr).toMatch(new RegExp(`3 tracks, 1.5 km, ${expected.length} notes, 0 warnings, 0 failures in .* s\n$`));
    expect([status, stdout, readdirSync(at())]).toEqual([0, "", ["in", "out.jsonl"]]);
  });

  it("writes the same values in all three formats, as DuckDB reads them", async () => {
    const { at, write } = project();
    for (const extension of ["jsonl", "csv", "parquet"]) await write("in", `out.${extension}`);
    const rows = readRows(at("out.jsonl"));
    expect(await duckdb(`FROM '${at("out.parquet")}'`)).toEqual(rows);
    const typed = `CREATE TABLE notes AS FROM '${at("out.parquet")}' LIMIT 0; COPY notes FROM '${at("out.csv")}' (HEADER)`;
    expect(await duckdb(`${typed}; FROM notes`)).toEqual(rows);
  });

  it("writes Parquet of several row groups that DuckDB can filter", async () => {
    const { at, write } = project([]);
    const [{ x, y }] = stagesOf(300);
    const points = x.flatMap((_, i) => (i % 4 === 0 ? `${x[i].toFixed(2)},${y[i].toFixed(2)}` : []));
    const tracks = Array.from({ length: 4000 }, (_, id) => points.map((point) => `${id},${point}`).join("\n"));
    writeFileSync(at("table.csv"), csvOf(tracks, "track_id,x,y"));
    const { notes } = await write("table.csv", "out.parquet");
    await write("table.csv", "one.jsonl", { track: "3999" });
    const [{ groups }] = await duckdb(
      `SELECT num_row_groups::INT AS groups FROM parquet_file_metadata('${at("out.parquet")}')`,
    );
    expect(groups).toBeGreaterThan(1);
    const rows = readRows(at("one.jsonl"));
    const wanted = ["1", "3999"].map((id) => ({ ...rows[1], track: id, id }));
    expect(notes).toBe(4000 * rows.length);
    expect(await duckdb(`FROM '${at("out.parquet")}' WHERE note = 2 AND track IN ('1', '3999')`)).toEqual(wanted);
    expect(await duckdb(`SELECT count(*)::INT AS count FROM '${at("out.parquet")}'`)).toEqual([{ count: notes }]);
  });

  it("writes a table without rows for a straight road", async () => {
    const { at, write } = project([]);
    writeFileSync(at("in/straight.csv"), "x,y\n0,0\n50,0\n100,0\n");
    expect(await write("in", "out.parquet")).toMatchObject({ tracks: 1, failures: 0 });
    expect(await duckdb(`SELECT track FROM '${at("out.parquet")}'`)).toEqual([]);
  });

  it("writes the same bytes for any number of jobs", async () => {
    const { at, write } = project(stagesOf(3000, ...Array(70).fill(60)));
    writeFileSync(at("in/s5-table.csv"), wideCsvOf(rowsOf(stagesOf(...Array(40).fill(200)))));
    const { stderr } = cornerfit(["batch", at("in"), "--jobs", "2", "-o", at("several.parquet")]);
    expect(stderr).toContain("111 tracks");
    await write("in", "several.jsonl", { jobs: 3 });
    for (const extension of ["jsonl", "parquet"]) {
      await write("in", `one.${extension}`, { jobs: 1 });
      expect(readFileSync(at(`one.${extension}`)).equals(readFileSync(at(`several.${extension}`)))).toBe(true);
    }
  });

  it("reports each bad input with its cause, carries on and exits with 1", async () => {
    const { at } = project();
    writeFileSync(at("in/s1.jsonl"), `${readFileSync(at("in/s1.jsonl"), "utf8")}{"pos":\n`);
    const { status, stderr } = await runCommand(["batch", "absent.gpx", at("in"), "-o", at("out.jsonl")]);
    expect(stderr).toMatch(
      /^failed: absent.gpx: no such file.*\nfailed: .*s1.jsonl: line 201.*\n(.*\n)*2 tracks.*2 failures/,
    );
    expect([status, new Set(readRows(at("out.jsonl")).map(({ track }) => track))]).toEqual([1, new Set(["s0", "s2"])]);
  });

  /** Runs a batch whose workers meet `death` as they parse the file s1.jsonl. */
  function runWithPoison(death) {
    const { at, run } = project();
    const hook = `const { isMainThread, threadId } = require("node:worker_threads");
      const parse = JSON.parse;
      if (!isMainThread) JSON.parse = (text) => {
        if (text.includes("poison")) ${death};
        return parse(text);
      };`;
    writeFileSync(at("hook.cjs"), hook);
    writeFileSync(at("in/s1.jsonl"), readFileSync(at("in/s1.jsonl"), "utf8").replace("steering", "poison"));
    // Loading the code that unpacks the next file makes the worker wait, so a death that was put off comes in mid-task.
    writeFileSync(at("in/s2.jsonl"), gzipSync(readFileSync(at("in/s2.jsonl"))));
    return run("in -o out.csv", { NODE_OPTIONS: "--require ./hook.cjs --max-old-space-size=48" });
  }

  it("fails only the file that kills its worker, and says how", () => {
    const { status, stderr } = runWithPoison("for (const kept = []; ; ) kept.push(new Array(1000).fill(0))");
    expect(stderr).toMatch(/failed: in\/s1.jsonl: A worker failed: .*memory.*\n(.*\n)*2 tracks.*1 failure /);
    expect(status).toBe(1);
  });

  it("does the work again of a worker that dies by chance", () => {
    const death = `threadId === 1 && process.nextTick(() => { require("node:fs").writeSync(2, "dying"); process.exit(7); })`;
    expect(runWithPoison(death)).toMatchObject({ status: 0, stderr: expect.stringMatching(/dying.*3 tracks/s) });
  });

  it("takes back the rows of a table that proves unsorted", async () => {
    const { at, write } = project();
    const rows = rowsOf(stagesOf(...Array(40).fill(200)));
    writeFileSync(at("in/s1-table.csv"), wideCsvOf([...rows, rows[0]]));
    const onFailure = vi.fn();
    expect(await write("in", "out.jsonl", { onFailure })).toMatchObject({ tracks: 3, failures: 1 });
    expect(onFailure.mock.calls[0][0].message).toContain("Sort the table");
    expect(new Set(readRows(at("out.jsonl")).map(({ source }) => source))).toEqual(
      new Set([0, 1, 2].map((i) => at(`in/s${i}.jsonl`))),
    );
    await expect(write("in/s1-table.csv", "alone.csv")).rejects.toThrow(/No track could be analysed/);
    expect(readdirSync(at())).toEqual(["in", "out.jsonl"]);
  });

  it("keeps names as text in a spreadsheet and on a terminal", async () => {
    const { at, run, write } = project([]);
    const [line] = stagesOf(300);
    const rows = [
      ...rowsOf([
        { ...line, name: "=1+1" },
        { ...line, name: "a\u001b[2J\u009bb" },
      ]),
      ["bad\u001b[2J", 0, 0, 0, 0],
    ];
    writeFileSync(at("@table.csv"), csvOf(rows));
    const { stderr } = run("@table.csv -o out.csv");
    await write("@table.csv", "out.jsonl");
    const [csv, json] = ["out.csv", "out.jsonl"].map((name) => readFileSync(at(name), "utf8"));
    expect(csv).toContain("\n'@table.csv,'=1+1,1,");
    expect(stderr).toContain("track bad [2J");
    expect((csv + json + stderr).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    expect(readRows(at("out.jsonl")).at(-1).track).toBe("a\u001b[2J\u009bb");
  });

  it("shows only the first warnings of a kind, and keeps them all in the output", async () => {
    const { at } = project([]);
    const rows = stagesOf(...Array(30).fill(200)).flatMap((line) => [...rowsOf([line]), [line.name, "", "", "", ""]]);
    writeFileSync(at("table.csv"), csvOf(rows));
    const { stderr } = await runCommand(["batch", at("table.csv"), "-o", at("out.jsonl")]);
    expect(stderr.match(/without a position/g)).toHaveLength(20);
    expect(stderr).toMatch(/further missing-positions warnings(.*\n)+30 tracks.*30 warnings/);
    expect(readRows(at("out.jsonl")).at(-1)).toMatchObject({ track: "s29", warnings: "missing-positions" });
  });

  it("replaces an output only with --force, and never reads it as an input", async () => {
    const { at, write } = project();
    writeFileSync(at("in/out.csv"), "precious");
    expect(await runCommand(["batch", at("in"), "-o", at("in/out.csv")])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--force"),
    });
    await expect(write("in/out.csv", "in/out.csv", { force: true })).rejects.toThrow("cannot be an input too");
    await expect(write("in", "in/out.csv", { force: true })).rejects.toThrow("cannot be an input too");
    expect(readFileSync(at("in/out.csv"), "utf8")).toBe("precious");
    rmSync(at("in/out.csv"));
    await write("in", "in/out.csv");
    expect(await write("in", "in/out.csv", { force: true })).toMatchObject({ tracks: 3, failures: 0 });
  });

  it.each([
    ["in", "out.txt", /must end in .jsonl, .csv or .parquet/],
    ["in", "absent/out.csv", /absent\/out.csv: no such file/],
    ["*.kml", "out.csv", /No track could be analysed/],
  ])("refuses %s to %s", async (input, output, message) => {
    const { at, write } = project();
    await expect(write(input, output)).rejects.toThrow(cornerfitError(expect.any(String), message));
    expect(existsSync(at("out.csv.partial"))).toBe(false);
  });
});

describeWithRealData("a batch of real files", () => {
  it("agrees with reading and analysing them one by one", async () => {
    const files = readdirSync(dataPath("tracks")).filter(
      (name) => /\.(gpx|csv|tcx|geojson|fit)$/.test(name) && !/waypoint/.test(name),
    );
    const paths = [...stageNames.map(missionPath), ...files.map((name) => dataPath("tracks", name))];
    const lines = (await Promise.all(paths.map((path) => loadTracks(path)))).flat();
    const { tracks, failures } = await collect([dataPath("stages"), dataPath("tracks")]);
    const calls = ({ name, length, pacenotes }) => [name, length, pacenotes.map(({ text }) => text)];
    expect(tracks.map(calls)).toEqual(analyzed(lines).map(calls));
    expect(failures.map(({ source }) => source)).toEqual([dataPath("tracks/gpxpy-bom-waypoint-only.gpx")]);
  });
});
