import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { fromGeographic, noteRows, writeCsv, writeGeoJson, writeJson, writeSheet } from "../../src/formats.js";
import { analyzeDriveline, loadStyle } from "../../src/index.js";
import { cornerfitError } from "../support/errors.js";
import { LEFT_BEND, onEarth, WGS84 } from "../support/tracks.js";

const PLANAR = { name: "Col", x: LEFT_BEND.map(([x]) => x), y: LEFT_BEND.map(([, y]) => y) };

function bendAt(lat, lon, rest) {
  const points = onEarth(LEFT_BEND, lat, lon);
  return fromGeographic({ name: "Col", lat: points.map((at) => at[0]), lon: points.map((at) => at[1]), ...rest });
}

const arc = (radius, fitQuality, fitRating) => ({ radius, fitQuality, fitRating, rmse: 0.6, angleDegrees: 47 });
const note = (from, to, text, measurements = null, angleDegrees = undefined) => ({
  start: { distance: from },
  end: { distance: to },
  text,
  measurements,
  grading: measurements && { angleDegrees, tightestRadius: 32 },
});
const WRITTEN = {
  name: "Col",
  length: 3218.7,
  pacenotes: [
    note(
      91.44,
      137.16,
      "three left, tightens",
      { corner1: arc(64, 0.01, "excellent"), corner2: arc(32, 0.06, "good") },
      95.2,
    ),
    note(1828.8, 1838, "crest"),
  ],
};
const rowsOf = (csv) => Papa.parse(csv, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
const geoJsonOf = (line, options) => JSON.parse(writeGeoJson([analyzeDriveline(line, options)], [line], options));

describe("the sheet", () => {
  it("aligns each track's notes under its name", () => {
    expect(writeSheet([WRITTEN, { name: "Runway", length: 500, pacenotes: [] }]).split("\n")).toEqual([
      "Col: 3.22 km, 2 notes",
      "",
      "#  Distance (m)  Call                  Radius (m)  Angle  Length (m)  Fit",
      "1            91  three left, tightens          32    95°          46  0.060 good",
      "2          1829  crest                                             9",
      "",
      "Runway: 0.50 km, 0 notes",
      "",
    ]);
  });

  it("is in yards where the options or the style say so", () => {
    const style = { ...loadStyle(), units: "yards" };
    const sheet = writeSheet([WRITTEN], { units: "yards" });
    expect(sheet).toMatch(/2\.00 miles[\s\S]*Distance \(yd\)[\s\S]* 100 .* 35 +95° +50 [\s\S]* 2000 /);
    expect(writeSheet([WRITTEN], { style })).toBe(sheet);
    expect(writeSheet([WRITTEN], { style, units: "metres" })).toBe(writeSheet([WRITTEN]));
  });
});

describe("CSV", () => {
  it("holds each note's numbers in full", () => {
    const track = analyzeDriveline(PLANAR);
    const [{ start, end, text, measurements }] = track.pacenotes;
    const rows = rowsOf(writeCsv([track, { ...track, name: 'The "long", way' }]));
    expect(rows[0]).toEqual(noteRows(track)[0]);
    expect(rows).toMatchObject([
      { track: "Col", note: 1, text, cornerDirection: -1, startX: start.x, endDistance: end.distance, startLat: null },
      { track: 'The "long", way', note: 1, corner1Radius: measurements.corner1.radius },
    ]);
  });

  it("has its header even without notes", () => {
    expect(writeCsv([])).toMatch(/^track,note,startDistance,endDistance,text,uncertain,noData,.*\n$/);
  });

  it.each(["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", " =1", "a;=1+1"])("keeps %j from being run", (name) => {
    const track = analyzeDriveline({ ...PLANAR, name });
    track.pacenotes[0].text = name;
    const [row] = rowsOf(writeCsv([track]));
    for (const cell of [row.track, row.text]) expect(cell).toMatch(/^(?:a;)?' ?[=+\-@]/);
  });
});

describe("GeoJSON", () => {
  it.each([false, true])("draws a note along its corner (reverse: %s)", (reverse) => {
    const { type, features } = geoJsonOf(bendAt(46.5, 10.4), { reverse });
    expect([type, features.length]).toEqual(["FeatureCollection", 1]);
    const [{ geometry, properties }] = features;
    expect(properties.cornerDirection).toBe(reverse ? 1 : -1);
    expect(geometry.coordinates[0][0]).toBeCloseTo(properties.startLon, 6);
    expect(geometry.coordinates.at(-1)[1]).toBeCloseTo(properties.endLat, 6);
    const [centre] = onEarth([[0, 40]], 46.5, 10.4);
    const [lon, lat] = geometry.coordinates[geometry.coordinates.length >> 1];
    expect(WGS84.Inverse(...centre, lat, lon).s12).toBeCloseTo(40, 0);
  });

  it("cuts a line at the date line", () => {
    const [{ geometry }] = geoJsonOf(bendAt(-16.8, 179.9998)).features;
    expect(geometry.type).toBe("MultiLineString");
    const [west, east] = geometry.coordinates;
    expect(west.every(([lon]) => lon > 179.99 && lon <= 180)).toBe(true);
    expect(east.every(([lon]) => lon < -179.99 && lon >= -180)).toBe(true);
    expect(east[0]).toEqual([-180, west.at(-1)[1]]);
  });

  it("needs the GPS line that the notes came from", () => {
    const track = analyzeDriveline(PLANAR);
    expect(() => writeGeoJson([track], [PLANAR])).toThrow(cornerfitError("invalid-option", /"Col" is in metres/));
    expect(() => writeGeoJson([track], [])).toThrow(cornerfitError("invalid-argument"));
    const other = () => writeGeoJson([{ ...track, length: 90 }], [bendAt(5, 5)]);
    expect(other).toThrow(cornerfitError("invalid-argument", /another line/));
  });
});

describe("every output", () => {
  const WRITERS = Object.entries({ writeSheet, writeCsv, writeJson, writeGeoJson });
  const written = (write, line) => write([analyzeDriveline(line)], write === writeGeoJson ? [line] : undefined);
  const name = "Côte\x1b[2J\x07\x9b31m\r\n\u202eend";

  it.each(WRITERS)("%s keeps control codes off a terminal", (_, write) => {
    const text = written(write, bendAt(46.5, 10.4, { name }));
    expect(text).toContain("Côte");
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  });

  it("JSON gives the name back as it was", () => {
    expect(JSON.parse(written(writeJson, { ...PLANAR, name }))).toMatchObject({ schemaVersion: 1, tracks: [{ name }] });
  });

  it.each(WRITERS)("%s marks the notes of an inaccurate recording", (_, write) => {
    const withError = (metres) => written(write, bendAt(46.5, 10.4, { accuracy: LEFT_BEND.map(() => metres) }));
    expect(withError(50)).toMatch(/left.*, uncertain\b/);
    expect(withError(2)).not.toMatch(/, uncertain\b/);
  });
});
