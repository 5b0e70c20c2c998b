import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { measureCurves } from "cornerfit";
import { curveRows } from "cornerfit/formats";
import { loadTracks, writeBatch } from "cornerfit/node";
import { expect, it } from "vitest";
import { writeExtract } from "../../bench/network-inputs.js";
import { readRows } from "../support/batch.js";
import { describeWithProgram } from "../support/browser.js";
import { scratchFile, scratchFolder } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";

const hasOsmium = spawnSync("osmium", ["--version"]).status === 0;
const at = (name) => join(scratchFolder(), name);

describeWithProgram(hasOsmium, "osmium is not installed", "an extract, as Osmium writes it", () => {
  const gist = ({ id, direction, radius, centerLat, speedDrop }) =>
    [id.replace(/\D+/, ""), direction, radius, centerLat, speedDrop].join();
  const curvesIn = async (path, join = "roads") =>
    (await loadTracks(path, { join })).flatMap((line) => curveRows(measureCurves(line))).map(gist);
  const converted = (name, command, ...flags) => {
    const path = at(name);
    execFileSync("osmium", [command, extract(), ...flags, "-o", path]);
    return path;
  };
  const batched = async (path, options) => {
    const output = at("rows.jsonl");
    await writeBatch(path, output, { rows: "curves", jobs: 1, ...options });
    return readRows(output);
  };
  // Uncompressed, so that it is large enough to be shared out.
  const extract = () => writeExtract(at("map.osm.pbf"), 200, { spareNodes: 30_000, compression: "none" });
  let expected;

  it.each([
    ["as it is", extract],
    ["sorted", () => converted("sorted.osm.pbf", "sort", "-f", "pbf,pbf_compression=none")],
    ["without dense nodes", () => converted("plain.osm.pbf", "cat", "-f", "pbf,pbf_dense_nodes=false")],
    ["with locations on its ways", () => converted("located.osm.pbf", "add-locations-to-ways")],
    ["twice over", () => converted("twice.osm.pbf", "cat", extract())],
    ["as XML", () => converted("map.osm", "cat")],
    ["as a GeoJSON sequence", () => converted("map.geojsonseq", "export", "-u", "type_id")],
  ])("gives the same curves %s, read whole or streamed", async (_, make) => {
    expected ??= await curvesIn(extract());
    expect(expected.length).toBeGreaterThan(150);
    const path = make();
    expect(await curvesIn(path)).toEqual(expected);
    expect((await batched(path)).map(gist)).toEqual(expected);
  });

  it("tells of each phase, and gives the same bytes on two jobs and after stops", async () => {
    const [input, whole, resumed, phases] = [
      writeExtract(at("map.osm.pbf"), 2100, { compression: "none" }),
      at("a.parquet"),
      at("b.parquet"),
      new Set(),
    ];
    await writeBatch(input, whole, { rows: "curves", jobs: 2, onPhase: ({ name }) => phases.add(name) });
    expect([...phases]).toEqual(["ways", "nodes", "joining", "writing"]);
    for (const hook of ["onProgress", "onPhase"]) {
      const stop = new AbortController();
      const options = { rows: "curves", jobs: 1, resume: true, signal: stop.signal, [hook]: () => stop.abort() };
      await expect(writeBatch(input, resumed, options)).rejects.toMatchObject({ name: "AbortError" });
    }
    await expect(writeBatch(input, resumed, { rows: "curves", resume: true, maxMemory: 1 })).rejects.toEqual(
      cornerfitError("limit-exceeded"),
    );
    await writeBatch(input, resumed, { rows: "curves", jobs: 1, resume: true });
    expect(readFileSync(resumed).equals(readFileSync(whole))).toBe(true);
  });

  it("gives its roads' curves again from the rows of its tracks", async () => {
    const [input, tracks] = [extract(), at("tracks.parquet")];
    await writeBatch(input, tracks, { rows: "tracks", jobs: 1 });
    const shapes = (rows) => rows.map(({ direction, radius, centerLat }) => [direction, radius, centerLat]);
    expect(shapes(await batched(tracks))).toEqual(shapes(await batched(input)));
  });

  it.each([
    ["is a history", () => converted("map.osh.pbf", "cat", "-f", "osh.pbf,pbf_compression=none"), /time-filter/],
    ["is cut off", () => scratchFile("cut.osm.pbf", readFileSync(extract()).subarray(0, -10)), /cut off/],
  ])("gives no rows if it %s", async (_, make, message) => {
    const failures = [];
    await expect(batched(make(), { onFailure: (failure) => failures.push(failure.message) })).rejects.toThrow(
      "No track",
    );
    expect(failures).toEqual([expect.stringMatching(message)]);
  });
});
