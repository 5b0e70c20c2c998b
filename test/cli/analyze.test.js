import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { COMMAND, cornerfit, runCommand, scratchFile, scratchFolder } from "../support/command.js";
import { csvOf, gpxOf, gpxTrack, LEFT_BEND, onEarth } from "../support/tracks.js";

const TABLE = csvOf("x,y", LEFT_BEND);
const GPS = onEarth(LEFT_BEND, 46.5, 10.4);
const TWO_WAYS = gpxOf(gpxTrack("Up", GPS), gpxTrack("Down", GPS.toReversed()));

const analyze = (input, ...flags) => runCommand(["analyze", "-", ...flags], { input });
const directionsOf = ({ stdout }) =>
  JSON.parse(stdout).tracks.map(({ name, pacenotes }) => [name, ...pacenotes.map((n) => n.structured.cornerDirection)]);

function expectRefusal({ status, stdout, stderr }, message) {
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr.trimEnd().split("\n")).toHaveLength(1);
}

describe("cornerfit analyze", () => {
  it("prints a sheet", async () => {
    const { status, stdout, stderr } = await runCommand(["analyze", scratchFile("col.csv", TABLE)]);
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(/^col: 0\.46 km, 1 note\n\n# +Distance \(m\) +Call .*\n1 +\d+ +.*left.*\n$/);
    expect((await analyze(TABLE, "--units", "yards")).stdout).toMatch(/0\.29 miles[\s\S]*Distance \(yd\)/);
  });

  it("reads gzip from standard input, and keeps tracks apart", async () => {
    const both = [
      ["Up", -1],
      ["Down", 1],
    ];
    expect(directionsOf(cornerfit(["analyze", "-", "--format", "json"], { input: gzipSync(TWO_WAYS) }))).toEqual(both);
    expect(directionsOf(await analyze(TWO_WAYS, "--format", "json", "--track", "down"))).toEqual([both[1]]);
  });

  it("takes the flags that settle a table", async () => {
    const text = csvOf(
      "Breite;Länge",
      GPS.map((at) => at.join(";").replaceAll(".", ",")),
    );
    expectRefusal(await analyze(text), /^cornerfit: standard input: line 1: .*--lat-column and --lon-column/);
    const settled = await analyze(text, "--lat-column", "Breite", "--lon-column", "2", "--format", "json");
    expect(directionsOf(settled)).toEqual([["track", -1]]);
  });

  it("reads a mission folder, and prefers its spline as the game does", async () => {
    const home = join(scratchFolder(), "col", "rally");
    mkdirSync(home, { recursive: true });
    const directions = async () => directionsOf(await runCommand(["analyze", dirname(home), "--format", "json"]));
    writeFileSync(join(home, "finalDriveline.json"), JSON.stringify({ points: LEFT_BEND }));
    expect(await directions()).toEqual([["col", -1]]);
    const nodes = LEFT_BEND.filter((_, i) => i % 10 === 0).reverse();
    writeFileSync(join(home, "drivelineSpline.json"), JSON.stringify({ nodes }));
    expect(await directions()).toEqual([["col", 1]]);
  });

  it("goes on past a track that is too short, and warns on standard error without control codes", async () => {
    const text = csvOf("track_id,x,y", ["stub,0,0", ...LEFT_BEND.map((point) => `\x1b[2Jcol,${point}`)]);
    const { status, stdout, stderr } = await analyze(text, "--format", "csv");
    expect([status, stdout.trimEnd().split("\n").length]).toEqual([0, 2]);
    expect(stderr).toMatch(/^warning: .*col: The track "stub" was left out/);
    expect(stdout + stderr).not.toContain("\x1b");
  });

  it.each([
    ["notes.txt", /^Up: /],
    ["notes.CSV", /^track,note,/],
    ["notes.json", /^\{\n {2}"schemaVersion": 1/],
    ["notes.geojson", /^\{"type":"FeatureCollection"/],
    ["up.notebook.json", /"pacenoteWaypoints"/],
  ])("writes %s in the format of its extension", async (name, content) => {
    const folder = scratchFolder();
    expect(await analyze(TWO_WAYS, "--track", "1", "-o", join(folder, name))).toMatchObject({ status: 0, stdout: "" });
    expect(readdirSync(folder)).toEqual([name]);
    expect(readFileSync(join(folder, name), "utf8")).toMatch(content);
  });

  it("replaces a file only with --force, and only with a result", async () => {
    const path = scratchFile("notes.json", "mine");
    expectRefusal(await analyze(TABLE, "-o", path), /notes\.json: already exists; --force/);
    expectRefusal(await analyze("x,y\n", "-o", path, "--force"), /at least 3 points/);
    expect(readFileSync(path, "utf8")).toBe("mine");
    expect((await analyze(TABLE, "-o", path, "--force")).status).toBe(0);
    expect(readFileSync(path, "utf8")).toMatch(/"schemaVersion"/);
  });

  it.each([
    ["an empty input", "", [], /standard input: line 1: the file is empty/],
    ["NaN", TABLE.replace("-196,0", "NaN,0"), [], /line 4: x must be a finite number, got "NaN"/],
    ["a line 1e12 m long", "x,y\n0,0\n1e12,0\n1e12,1e12\n", [], /standard input: .* km long at most/],
    ["GeoJSON for metres", TABLE, ["--format", "geojson"], /needs latitude and longitude/],
    ["an unknown format", TABLE, ["--format", "pdf"], /text, json, csv, geojson, gpx, kml, rbr, notebook/],
    ["--form without a notebook", TABLE, ["--form", "flat"], /--format notebook/],
  ])("refuses %s in one line", async (_, input, flags, message) =>
    expectRefusal(await analyze(input, ...flags), message),
  );

  it("names a path that it cannot use", async () => {
    const folder = scratchFolder();
    expectRefusal(cornerfit(["analyze", join(folder, "none.gpx")]), /none\.gpx: no such file/);
    expectRefusal(await runCommand(["analyze", folder]), /not a mission folder/);
    expectRefusal(await analyze(TABLE, "-o", folder), /not a regular file/);
  });

  it("ends quietly when its reader has closed the pipe", async () => {
    const child = spawn(process.execPath, [COMMAND, "analyze", "-"]);
    child.stdout.destroy();
    child.stdin.end(TABLE);
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect([status, stderr]).toEqual([0, []]);
  });
});
