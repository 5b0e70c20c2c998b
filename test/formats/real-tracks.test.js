import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { readPoints, readTracks } from "../../src/formats.js";
import { analyzeDriveline } from "../../src/index.js";
import { loadTracks } from "../../src/node.js";
import { cornerfitError } from "../support/errors.js";
import { dataPath, describeWithRealData, drivelinePath, missionPath, stageNames } from "../support/real-data.js";
import { codesOf, lengthOf, WGS84 } from "../support/tracks.js";

const bytesOf = (name) => readFileSync(dataPath("tracks", name));
const lineOf = (name) => readTracks(bytesOf(name))[0];
const notesOf = (name) => analyzeDriveline(lineOf(name));
const OPTIONAL_COLUMNS = ["lat", "z", "time", "accuracy"];

describeWithRealData("real tracks", () => {
  it.each([
    ["racechrono-v3-tianma.csv", 2.29, "lat z time accuracy"],
    ["trackaddict-android-spreewaldring.csv", 8.4, "lat z time accuracy"],
    ["stelvio-planned.gpx", 3.57, "lat z"],
    ["swiss-passes-planned.gpx", 420, "lat z"],
    ["graphhopper-route-and-track.gpx", 9.55, "lat time"],
    ["gpxpy-route-only.gpx", 6.68, "lat"],
    ["togeojson-course.tcx", 1.66, "lat z time"],
    ["tumftm-spa.csv", 7, ""],
    ["tumftm-suzuka.csv", 5.8, ""],
    ["f1-spa.geojson", 6.98, "lat"],
  ])("%s is one track of %d km, plain or gzipped", (name, kilometres, columns) => {
    const lines = readTracks(bytesOf(name));
    expect(lines).toHaveLength(1);
    expect(OPTIONAL_COLUMNS.filter((column) => lines[0][column]).join(" ")).toBe(columns);
    expect(Math.abs(analyzeDriveline(lines[0]).length / (1000 * kilometres) - 1)).toBeLessThan(0.01);
    expect(readTracks(gzipSync(bytesOf(name)))[0].x).toEqual(lines[0].x);
  });

  it("refuses a GPX file with only a waypoint", () => {
    expect(() => lineOf("gpxpy-bom-waypoint-only.gpx")).toThrow(cornerfitError("invalid-file", /only 1 waypoint/));
  });

  it("keeps every step of a 420 km route at its geodesic length", () => {
    const { x, y, lat, lon } = lineOf("swiss-passes-planned.gpx");
    const errors = Array.from(x.subarray(1), (_, i) => {
      const { s12 } = WGS84.Inverse(lat[i], lon[i], lat[i + 1], lon[i + 1]);
      return Math.abs(Math.hypot(x[i + 1] - x[i], y[i + 1] - y[i]) - s12) / (s12 || 1);
    });
    expect(Math.max(...errors)).toBeLessThan(1e-6);
  });

  it("agrees with RaceChrono's own odometer", () => {
    const { x: travelled } = readPoints(bytesOf("racechrono-v3-tianma.csv"), {
      columns: { x: "distance_traveled", y: "elapsed_time" },
    });
    expect(lengthOf(lineOf("racechrono-v3-tianma.csv")) / (travelled.at(-1) - travelled[0])).toBeCloseTo(1, 2);
  });

  it("takes the track of a trip that is also a route", () => {
    const name = "graphhopper-route-and-track.gpx";
    expect(lineOf(name).x).toHaveLength(String(bytesOf(name)).split("<trkpt").length - 1);
    expect(codesOf(lineOf(name))).toEqual(["routes-ignored"]);
  });

  it("warns that a route with 93 m steps is coarse", () => {
    expect(
      notesOf("gpxpy-route-only.gpx")
        .warnings.map(({ message }) => message)
        .join(),
    ).toMatch(/coarse/);
  });

  it("finds a phone's two gaps, and doubts what it measured badly", () => {
    const { pacenotes } = notesOf("trackaddict-android-spreewaldring.csv");
    const gaps = pacenotes.filter(({ noData }) => noData).map(({ start, end }) => end.distance - start.distance);
    expect(gaps).toEqual([expect.closeTo(72, -1), expect.closeTo(259, -1)]);
    const later = pacenotes.filter(({ start, noData }) => start.distance > 3000 && !noData);
    expect(later.filter(({ uncertain }) => uncertain).length).toBeGreaterThan(0.8 * later.length);
    expect(pacenotes[0].uncertain).toBe(false);
  });

  it("finds the Stelvio's hairpins, left and right in turn", () => {
    const { pacenotes } = notesOf("stelvio-planned.gpx");
    const hairpins = pacenotes.filter(({ start, grading }) => start.distance > 1900 && grading?.angleDegrees > 150);
    expect(hairpins.map(({ structured }) => structured.cornerDirection)).toEqual([1, -1, 1, -1, 1, -1, 1, -1]);
  });

  it("finds Spa's slow corners in 153 nodes as in the dense line", () => {
    const [dense, sparse] = ["tumftm-spa.csv", "f1-spa.geojson"].map((name) =>
      notesOf(name).pacenotes.filter(({ grading }) => grading?.tightestRadius < 30 && grading.angleDegrees > 60),
    );
    // La Source, and the two halves of the Bus Stop.
    for (const notes of [dense, sparse]) {
      expect(notes.map(({ structured }) => structured.cornerDirection)).toEqual([1, 1, -1]);
    }
    sparse.forEach(({ start, grading }, i) => {
      expect(Math.abs(grading.angleDegrees - dense[i].grading.angleDegrees)).toBeLessThan(15);
      const fromFirst = start.distance - sparse[0].start.distance;
      expect(Math.abs(fromFirst - (dense[i].start.distance - dense[0].start.distance))).toBeLessThan(50);
    });
  });

  it.each(stageNames)("reads every line of the recce of %s from its folder", async (stage) => {
    const records = readFileSync(drivelinePath(stage), "utf8")
      .match(/^\{.*/gm)
      .map((line) => JSON.parse(line));
    const [{ name, x, z, time, warnings }] = await loadTracks(missionPath(stage));
    expect([name, warnings]).toEqual([stage, []]);
    expect(Array.from(x, (_, i) => [x[i], z[i], time[i]])).toEqual(records.map(({ pos, ts }) => [pos.x, pos.z, ts]));
  });
});
