import { join } from "node:path";
import { analyzeDriveline, measureCurves } from "cornerfit";
import { noteRows, writeCsv, writeGeoJson } from "cornerfit/formats";
import { loadTracks, writeBatch } from "cornerfit/node";
import { describe, expect, it } from "vitest";
import { recceText } from "../../bench/batch-inputs.js";
import { duckdb } from "../../bench/duckdb.js";
import { waysOf, writeWays } from "../../bench/network-inputs.js";
import { readRows, stagesOf } from "../support/batch.js";
import { runCommand, scratchFile, scratchFolder } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { way } from "../support/maps.js";

const at = (name) => join(scratchFolder(), name);

async function written(input, name, options) {
  const path = at(name);
  await writeBatch(input, path, { jobs: 1, ...options });
  return path;
}

/** Near the equator: a road of two ways that meet inside a left curve of 100 m, and a way of two points. */
function smallMap() {
  const degrees = ([x, y]) => [x / 111_319.5, y / 110_574.3];
  const arc = Array.from({ length: 31 }, (_, i) => [100 * Math.sin(i * 0.05), 100 - 100 * Math.cos(i * 0.05)]);
  const before = Array.from({ length: 20 }, (_, i) => [5 * i - 100, 0]);
  const after = Array.from({ length: 20 }, (_, i) =>
    [0, 1].map((c) => arc[30][c] + 5 * (i + 1) * [Math.cos, Math.sin][c](1.5)),
  );
  const road = [...before, ...arc, ...after];
  const stub = [0, 50].map((x) => [x, -500]);
  const features = [road.slice(0, 36), road.slice(35), stub].map((points, i) => ({
    type: "Feature",
    id: "abc"[i],
    properties: { name: i < 2 ? "High Road" : "Stub", lanes: 2 },
    geometry: { type: "LineString", coordinates: points.map(degrees) },
  }));
  return scratchFile("map.geojson", JSON.stringify({ type: "FeatureCollection", features }));
}

describe("the rows of a map", () => {
  it("give a curve its radius, ways, properties, centre and line, alike in every format", async () => {
    const [map, options] = [smallMap(), { rows: "curves", join: true }];
    const [{ type, geometry, properties: row }, ...others] = readRows(await written(map, "c.geojsonl", options));
    expect([type, others]).toEqual(["Feature", []]);
    expect(row).toMatchObject({ road: "a", ids: ["a", "b"], direction: "left", properties: { lanes: 2 } });
    expect(row.radius).toBeCloseTo(100, -0.5);
    expect(row.centerLon * 111_319.5).toBeCloseTo(100 * Math.sin(0.75), -0.8);
    for (const [lon, lat] of geometry.coordinates)
      expect(Math.hypot(lon * 111_319.5, lat * 110_574.3 - 100)).toBeCloseTo(100, 0);
    expect(readRows(await written(map, "c.jsonl", options))).toEqual([{ ...row, geometry }]);

    const [parquet, csv] = [await written(map, "c.parquet", options), await written(map, "c.csv", options)];
    const [found] = await duckdb(`SELECT p.ids, p.radius, p.properties->>'name' AS name, typeof(p.geometry) AS type,
      ST_AsText(p.geometry) AS line, c.geometry AS text, c.ids AS spaced FROM '${parquet}' p, '${csv}' c`);
    expect(found).toMatchObject({ ids: ["a", "b"], radius: row.radius, name: "High Road", spaced: "a b" });
    expect(found.type).toMatch(/^GEOMETRY/);
    const numbersIn = (text) => text.match(/-?\d[\d.e-]*/g).map((number) => Number(number) + 0);
    for (const text of [found.line, found.text]) expect(numbersIn(text)).toEqual(geometry.coordinates.flat());
  });

  it("give each road a row, or each way, of which one of two points is a straight", async () => {
    const [map, output] = [smallMap(), at("t.jsonl")];
    const { status, stderr } = await runCommand(["batch", map, "-o", output, "--rows", "tracks", "--no-join"]);
    expect([status, stderr]).toEqual([0, expect.stringContaining("3 tracks, 0.4 km, 2 curves")]);
    expect(readRows(output).map(({ ids, curves }) => [ids, curves])).toEqual([
      [["a"], 1],
      [["b"], 1],
      [["c"], 0],
    ]);
    const [road] = readRows(await written(map, "t.jsonl", { rows: "tracks", join: true }));
    expect(road.ids).toEqual(["a", "b"]);
    expect(road.curviness).toBeCloseTo((1.5 * 180) / Math.PI / 0.35, -1);
  });

  it("carry ids and properties to every output of notes", async () => {
    const map = smallMap();
    const carried = { id: "a", ids: ["a", "b"], properties: { name: "High Road", lanes: 2 } };
    expect(readRows(await written(map, "n.jsonl", { join: true }))).toMatchObject([carried]);
    const [line] = await loadTracks(map, { join: true });
    const track = analyzeDriveline(line);
    expect(JSON.parse(writeGeoJson([track], [line])).features).toMatchObject([{ properties: carried }]);
    expect(JSON.parse(noteRows(track)[0].properties)).toEqual(carried.properties);
    expect(writeCsv([track])).toContain(',a,a b,"{""name"":""High Road"",""lanes"":2}"\n');
  });

  it("have no geometry for a line in metres", async () => {
    const [line] = stagesOf(300);
    const path = await written(scratchFile("s.jsonl", recceText(line)), "c.parquet", { rows: "curves" });
    expect(await duckdb(`SELECT radius, geometry, centerLat FROM '${path}'`)).toEqual(
      measureCurves(line).curves.map(({ radius }) => ({ radius, geometry: null, centerLat: null })),
    );
  });

  it.each([{ rows: "corners" }, { rows: "curves", from: 10 }, { speeds: "no" }])("are refused with %o", (options) =>
    expect(written(smallMap(), "c.csv", options)).rejects.toEqual(cornerfitError("invalid-option")),
  );
});

describe("a network that is shared out", () => {
  const ways = [...waysOf(640)];
  const table = (rows = ways) => writeWays(at("ways.parquet"), rows, 600);

  it.each([false, true])(
    "gives the rows of its tracks in order, however often it is resumed (join: %s)",
    async (join) => {
      const [input, output, options] = [table(), at("n.jsonl"), { join, jobs: 1, resume: true }];
      let runs = 0;
      for (let summary; !summary; runs++) {
        const controller = new AbortController();
        const stopping = { ...options, signal: controller.signal, onProgress: () => controller.abort() };
        summary = await writeBatch(input, output, stopping).catch(
          (error) => expect(error).toBe(controller.signal.reason) && undefined,
        );
      }
      expect(runs).toBeGreaterThan(join ? 1 : 2);
      const rows = (await loadTracks(input, { join })).flatMap((line) => noteRows(analyzeDriveline(line)));
      const gist = ({ track, id, ids, text, startLon }) => [track, id, ids, text, startLon];
      expect(readRows(output).map(gist)).toEqual(rows.map(gist));
    },
  );

  it("loses only the way whose geometry is damaged", async () => {
    const input = table(ways.with(610, { ...ways[610], geometry: ways[610].geometry.slice(0, 30) }));
    const failures = [];
    const options = { tags: ["name=Road 7"], onFailure: ({ message }) => failures.push(message) };
    expect(await writeBatch(input, at("n.csv"), options)).toMatchObject({ tracks: 4, failures: 1 });
    expect(failures).toEqual([expect.stringContaining("row 611")]);
  });

  it("says so when the tags match nothing", async () => {
    const { status, stderr } = await runCommand(["batch", table(), "-o", at("n.csv"), "--tags", "railway"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("matches none")]);
  });

  it("is refused before it is joined if it needs more memory than there is", async () => {
    const { status, stderr } = await runCommand(["batch", table(), "-o", at("n.csv"), "--max-memory", "200"]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/first 600 ways .* there are 200; .*osmium extract/)]);
  });

  it("is written as compressed GeoParquet that names its geometry's type", async () => {
    const path = await written(table(), "c.parquet", { rows: "curves" });
    const [{ geo }] = await duckdb(`SELECT decode(value) AS geo FROM parquet_kv_metadata('${path}') WHERE key = 'geo'`);
    expect(JSON.parse(geo).columns.geometry.geometry_types).toEqual(["LineString"]);
    const [{ share }] = await duckdb(`SELECT sum(total_compressed_size) / sum(total_uncompressed_size) AS share
      FROM parquet_metadata('${path}') WHERE path_in_schema = 'properties' AND compression = 'SNAPPY'`);
    expect(share).toBeLessThan(0.6);
  });

  it.each(["\n", "\x1e"])("streams a sequence that is parted by %j, and names a bad line", async (separator) => {
    // Long enough for two pieces.
    const properties = { remark: "-".repeat(9000) };
    const lines = Array.from({ length: 500 }, (_, i) =>
      JSON.stringify(way(undefined, `1,${i / 100} 1.001,${i / 100}`, properties)),
    );
    const text = (all) => all.map((line) => `${separator.trim()}${line}\n`).join("");
    const failures = [];
    const options = { rows: "tracks", join: true, onFailure: ({ message }) => failures.push(message) };
    const rows = readRows(await written(scratchFile("s.geojsonseq", text(lines.with(489, "{"))), "t.jsonl", options));
    expect(rows.map(({ id }) => Number(id))).toEqual(lines.map((_, i) => i + 1).toSpliced(489, 1));
    expect(failures).toEqual([expect.stringContaining("line 490: not valid JSON")]);
  });
});

describe("the speeds of a note", () => {
  const [stage] = stagesOf(400);
  // Points lie 2 m apart, and the car gains 0.5 m/s each second from 10 m/s.
  const speedAt = (metres) => Math.sqrt(100 + metres);
  const input = () => scratchFile("s.jsonl", recceText({ ...stage, time: stage.x.map((_, i) => 2 * speedAt(2 * i)) }));

  it("are the car's at its ends, and the least between", async () => {
    const rows = readRows(await written(input(), "n.jsonl"));
    expect(rows.length).toBeGreaterThan(3);
    for (const { startDistance, endDistance, entrySpeed, minimumSpeed, exitSpeed } of rows) {
      expect(entrySpeed).toBeCloseTo(speedAt(startDistance), 0.5);
      expect(minimumSpeed).toBeCloseTo(speedAt(startDistance), 0.5);
      expect(exitSpeed).toBeCloseTo(speedAt(endDistance), 0.5);
    }
  });

  it("do not reach across a gap in the recording, and the gap has none", async () => {
    const [long] = stagesOf(1500);
    // The car drives 10 m/s before the gap and 20 m/s after it.
    const timed = { ...long, time: long.x.map((_, i) => (i < 800 ? i / 5 : 100 + i / 10)) };
    const cut = Object.fromEntries(["x", "y", "z", "time"].map((name) => [name, timed[name].toSpliced(700, 200)]));
    const rows = readRows(await written(scratchFile("s.jsonl", recceText(cut)), "n.jsonl"));
    const gap = rows.findIndex(({ noData }) => noData);
    const speeds = rows.map((row) =>
      [row.entrySpeed, row.minimumSpeed, row.exitSpeed].map((each) => each && Math.round(each)),
    );
    expect([gap > 0, gap < rows.length - 1]).toEqual([true, true]);
    expect(speeds).toEqual(rows.map((_, i) => Array(3).fill(i === gap ? null : i < gap ? 10 : 20)));
  });

  it("are empty without times, or when they are not wanted", async () => {
    for (const path of [await written(smallMap(), "n.jsonl"), await written(input(), "n.jsonl", { speeds: false })])
      expect(readRows(path)[0]).toMatchObject({ entrySpeed: null, minimumSpeed: null, exitSpeed: null });
  });
});
