import { fitCircle, measureCurves } from "cornerfit";
import { readPoints, readTracks } from "cornerfit/formats";
import { describe, expect, it } from "vitest";
import { collect, parquetOf } from "../support/batch.js";
import { runCommand, scratchFile } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { circleOnEarth, codesOf, csvOf, LEFT_BEND, onEarth } from "../support/tracks.js";

/** EPSG's method 1024. */
const toMercator = ([lat, lon]) =>
  [(lon * Math.PI) / 180, Math.log(Math.tan(Math.PI / 4 + (lat * Math.PI) / 360))].map((each) => 6378137 * each);
const bendAt = (lat, lon) => onEarth(LEFT_BEND, lat, lon).map(toMercator);
const BEND = bendAt(60, 25);
const wktOf = (points) => `LINESTRING(${points.map((point) => point.join(" "))})`;
const ASKED = cornerfitError("ambiguous-input", /Web Mercator.*`coordinates: web-mercator`.*`coordinates: metres`/);

function expectBend(line, radius = 40) {
  const { curves } = measureCurves(line);
  expect(curves.map((curve) => [curve.direction, curve.radius / radius])).toEqual([["left", expect.closeTo(1, 1.5)]]);
}

describe("undeclared Web Mercator", () => {
  it.each([
    ["a table", csvOf("x,y", BEND)],
    ["a table that gives a unit", csvOf("Easting (m),Northing (m)", BEND)],
    ["a table without a header", BEND.join("\n")],
    ["JSON", JSON.stringify(BEND)],
    ["JSON Lines", BEND.map(([x, y]) => JSON.stringify({ x, y })).join("\n")],
    ["JSON columns", JSON.stringify({ x: BEND.map(([x]) => x), y: BEND.map(([, y]) => y) })],
    ["WKT", `id,wkt\n1,"${wktOf(BEND)}"\n`],
  ])("is asked about in %s, and read as either answer says", (_, text) => {
    expect(() => readTracks(text)).toThrow(ASKED);
    const [line] = readTracks(text, { coordinates: "web-mercator" });
    expectBend(line);
    expect([line.lat[100], line.lon[100]]).toEqual([expect.closeTo(60, 9), expect.closeTo(25, 9)]);
    expectBend(readTracks(text, { coordinates: "metres" })[0], 80);
  });

  it("is one of the answers that GeoJSON out of range is offered", () => {
    const text = JSON.stringify({ type: "LineString", coordinates: BEND });
    expect(() => readTracks(text)).toThrow(cornerfitError("invalid-file", /`coordinates: web-mercator`/));
    expectBend(readTracks(text, { coordinates: "web-mercator" })[0]);
  });

  it.each([
    [51.5, -0.1, /51\.50° N, 0\.10° W.* 1\.61 times/],
    [-45, 169, /45\.00° S, 169\.00° E.* 1\.41 times/],
    [-19, 4, /19\.00° S.* 1\.06 times/],
  ])("is placed on the earth by the question at %d, %d", (lat, lon, message) => {
    expect(() => readTracks(csvOf("x,y", bendAt(lat, lon)))).toThrow(cornerfitError("ambiguous-input", message));
  });

  it.each([
    ["a sim's frame", -30_000, 45_000],
    ["UTM", 170_000, 5_200_000],
    ["UTM in the south", 830_000, 9_900_000],
    ["UTM behind its zone's number", 32_500_000, 5_200_000],
    ["Britain's grid", 30_000, 900_000],
    ["Switzerland's grid", 2_600_000, 1_200_000],
    ["a place where the stretch is under 5%", 11_000_000, 1_900_000],
  ])("is not suspected of %s", (_, east, north) => {
    const [line] = readTracks(
      csvOf(
        "x,y",
        LEFT_BEND.map(([x, y]) => [x + east, y + north]),
      ),
    );
    expectBend(line);
    expect(codesOf(line)).toEqual([]);
  });

  it("is answered with a flag", async () => {
    const path = scratchFile("road.csv", csvOf("x,y", BEND));
    expect((await runCommand(["curves", path])).stderr).toMatch(/--coordinates web-mercator/);
    expect((await runCommand(["curves", path, "--coordinates", "web-mercator"])).stdout).toMatch(/left +40 /);
  });

  it("is asked about and answered in a batch", async () => {
    const rows = BEND.map(([x, y], i) => ["a", x, y, 0, i / 10]);
    const inputs = [scratchFile("a.csv", csvOf("track_id,x,y,z,time", rows)), await parquetOf(rows)];
    expect((await collect(inputs)).failures.map(({ code }) => code)).toEqual(["ambiguous-input", "ambiguous-input"]);
    const { tracks } = await collect(inputs, { coordinates: "web-mercator" });
    expect(tracks.map(({ length }) => length)).toEqual(Array(2).fill(expect.closeTo(400 + 20 * Math.PI, -0.5)));
  });

  it("is undone for a circle fit", () => {
    const text = csvOf("x,y", circleOnEarth(60, 25, 50).map(toMercator));
    expect(fitCircle(readPoints(text, { coordinates: "web-mercator" })).radius).toBeCloseTo(50, 3);
  });
});

describe("a declared system", () => {
  const cell = `SRID=3857;${wktOf(BEND)}`;
  const crs = { type: "name", properties: { name: "EPSG:3857" } };

  it.each([
    ["CSV", `id,wkt\n1,"${cell}"\n`],
    ["CSV with semicolons", `id;wkt\n1;"${cell}"\n`],
    ["TSV", `id\twkt\n1\t${cell}\n`],
    ["a bare line of EWKT", cell],
    [
      "a GeoJSON geometry",
      JSON.stringify({ type: "Feature", geometry: { type: "LineString", crs, coordinates: BEND } }),
    ],
  ])("is honoured in %s, also beside an answer for another file", (_, text) => {
    for (const coordinates of [undefined, "metres"]) expectBend(readTracks(text, { coordinates })[0]);
  });

  it("is not taken for Web Mercator if it is a grid", () => {
    const text = `SRID=2193;${wktOf(LEFT_BEND.map(([x, y]) => [x + 1_500_000, y + 5_200_000]))}`;
    for (const coordinates of [undefined, "web-mercator"]) expectBend(readTracks(text, { coordinates })[0]);
  });

  it("is never lost to a semicolon that parts cells", () => {
    expect(() => readTracks(`id;wkt\n1;${cell}\n`)).toThrow(cornerfitError("invalid-file", /needs quotes/));
  });
});
