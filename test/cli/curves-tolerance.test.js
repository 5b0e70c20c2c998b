import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { furthest, placesOf } from "../support/chains.js";
import { EXAMPLE, runCommand, scratchFile, scratchFolder } from "../support/command.js";
import { faults } from "../support/schemas.js";
import { csvOf, gpxOf, gpxTrack, LEFT_BEND, onEarth, WGS84 } from "../support/tracks.js";

const curves = (text, ...flags) => runCommand(["curves", scratchFile("shape.txt", text), ...flags.map(String)]);
const json = async (...given) => JSON.parse((await curves(...given, "--format", "json")).stdout);
const typesOf = ({ elements }) => elements.map(({ type }) => type).join(" ");
const BEND = csvOf("x,y", LEFT_BEND);
const DEGREES = onEarth(LEFT_BEND, 60, 25);
const GPX = gpxOf(gpxTrack("=Bend", DEGREES));

it.each([1e-6, 1e-3, 1, 1e5])("fits bare numbers at a scale of %d, with no question or warning", async (scale) => {
  const places = LEFT_BEND.map((place) => place.map((value) => value * scale));
  const { stdout, stderr } = await curves(csvOf("x,y", places), "--tolerance", 0.05 * scale, "--format", "json");
  const result = JSON.parse(stdout);
  const [track] = result.tracks;
  expect([stderr, faults("polylines", result), typesOf(track)]).toEqual(["", [], "line arc line"]);
  expect(track.elements[1].startCurvature * scale * 40).toBeCloseTo(1, 2);
  expect(track.elements.map(({ start }) => Math.round(start.distance / scale))).toEqual([0, 200, 263]);
  expect(furthest(placesOf(track.elements, scale), places)).toBeLessThanOrEqual(track.maxError);
});

it("prints a sheet with the error, and keeps a spike as corners unless told otherwise", async () => {
  const spike = "x,y\n0,0\n10,0\n11,5\n12,0\n20,0\n";
  const { stdout } = await curves(spike, "--tolerance", 0.1);
  expect(stdout).toMatch(
    /^shape: 4 lines, maximum error \S+ of 0.1\n[\s\S]*3 +line +11.00 +5.00 +157.4° right +5.10\n/,
  );
  expect((await curves(spike, "--tolerance", 0.1, "--corner-angle", 180)).stdout).not.toMatch(/° (?:left|right)/);
  expect(typesOf((await json("0,0\n3,4\n", "--tolerance", 1)).tracks[0])).toBe("line");
});

it("works in the unit of a table's headings, and follows --reverse", async () => {
  const [track] = (await json(csvOf("x (in),y (in)", LEFT_BEND), "--tolerance", 0.05, "--reverse")).tracks;
  expect(track.grid).toEqual({ unit: "inch" });
  expect([track.elements[0].start.y, 1 / track.elements[1].endCurvature]).toEqual([
    expect.closeTo(240),
    expect.closeTo(-40, 0),
  ]);
});

it("warns where bare numbers look like degrees", async () => {
  const table = csvOf(
    "x,y",
    DEGREES.map((place) => place.toReversed()),
  );
  expect((await curves(table, "--tolerance", 0.05)).stderr).toContain("--coordinates degrees");
});

it("takes each ring and part of GeoJSON as a line, and declares its grid again", async () => {
  const square = (low, high) =>
    [
      [low, low],
      [high, low],
      [high, high],
      [low, high],
      [low, low],
    ].map(([x, y]) => [500_000 + x, y]);
  const geometries = [
    { type: "Polygon", coordinates: [square(0, 9), square(3, 6)] },
    { type: "MultiLineString", coordinates: [square(0, 1).slice(0, 2), square(2, 3).slice(0, 3)] },
  ];
  const text = JSON.stringify({ type: "GeometryCollection", crs: { properties: { name: "EPSG:25832" } }, geometries });
  expect((await json(text, "--tolerance", 0.01)).tracks.map(({ length }) => length)).toEqual([36, 12, 1, 2]);
  expect((await curves(text, "--tolerance", 0.01, "--format", "landxml")).stdout).toContain('epsgCode="25832"');
});

it("writes a row and a feature for each element of a line in degrees", async () => {
  const [header, ...rows] = (await curves(GPX, "--tolerance", 0.05, "--format", "csv")).stdout.trim().split("\n");
  const { features, tracks } = JSON.parse((await curves(GPX, "--tolerance", 0.05, "--format", "geojson")).stdout);
  expect([Object.keys(features[1].properties).join(), rows.length, rows[0].slice(0, 6)]).toEqual([header, 3, "'=Bend"]);
  expect(features[1].properties).toMatchObject({ circleX: expect.closeTo(200, 0), maxError: tracks[0].maxError });
  const [centre] = onEarth([[0, 40]], 60, 25);
  for (const [lon, lat] of features[1].geometry.coordinates)
    expect(WGS84.Inverse(...centre, lat, lon).s12).toBeCloseTo(40, 1);
});

it.each([
  ["xml", /<LandXML/],
  ["xodr", /<OpenDRIVE/],
  ["dxf", /^999\nCoordinates/],
  ["svg", /<svg/],
])("chooses a CAD format by the ending .%s, with a tolerance or without", async (ending, start) => {
  for (const flags of [[], ["--tolerance", 0.05, "--spirals"]]) {
    const path = join(scratchFolder(), `a.${ending}`);
    const { status, stderr } = await curves(GPX, "-o", path, ...flags);
    const text = readFileSync(path, "utf8");
    expect([status, stderr.includes("EPSG:32635"), /Maximum error/.test(text)]).toEqual([
      0,
      ending === "dxf",
      flags.length > 0,
    ]);
    expect(text).toMatch(start);
  }
});

it.each([
  [["--tolerance", 0], /--tolerance must be a length above 0/],
  [["--tolerance", "NaN"], /must be a number/],
  [["--tolerance", 1, "--corner-angle", 200], /--corner-angle must be/],
  [["--tolerance", 1, "--lap", 1], /cannot be used with/],
  [["--tolerance", 1, "--format", "geojson"], /latitude and longitude/],
  [["--spirals"], /--spirals needs --tolerance/],
  [["--format", "dxf", "--lane-width", 3], /is for OpenDRIVE/],
  [["--format", "opendrive", "--lane-width", 0], /--lane-width must be/],
  [["--projection", "utm"], /is for LandXML/],
])("refuses %j", async (flags, message) => {
  const run = await runCommand(["curves", EXAMPLE, ...flags.map(String)]);
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

it("refuses a single point, and leaves one out beside other lines", async () => {
  expect(await curves("x,y\n1,1\n", "--tolerance", 1)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("2 points"),
  });
  const table = BEND.replace("x,y", "track_id,x,y").replace(/\n(?=.)/g, "\na,");
  expect(await curves(`${table}b,1,1\n`, "--tolerance", 1)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("left out"),
  });
});
