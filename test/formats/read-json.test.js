import { describe, expect, it } from "vitest";
import { readPoints, readTracks } from "../../src/formats.js";
import { cornerfitError } from "../support/errors.js";
import { codesOf, columnsOf, lengthOf } from "../support/tracks.js";

const COLUMNS = { x: [0, 40, 80], y: [1, 2.5, 9], z: [10, 11, 12] };
const LISTS = COLUMNS.x.map((x, i) => [x, COLUMNS.y[i], COLUMNS.z[i]]);
const OBJECTS = LISTS.map(([x, y, z]) => ({ x, y, z }));
const RECCE = OBJECTS.map((pos, ts) => `${JSON.stringify({ steering: 0, pos, ts, quat: { x: 9, y: 9 } })}\n`).join("");
const read = (data, options) => readTracks(JSON.stringify(data, null, 2), options);

describe("BeamNG drivelines", () => {
  it.each([
    ["as the game writes it", RECCE],
    ["with comments and blank lines", `// recce\n\n${RECCE.replaceAll("\n", "\n\n// on\n")}`],
    ["saved on Windows", `\uFEFF${RECCE.replaceAll("\n", "\r\n").trimEnd()}`],
  ])("reads a recce %s", (_, text) => {
    expect(readTracks(text).map((line) => columnsOf(line))).toEqual([{ ...COLUMNS, time: [0, 1, 2] }]);
  });

  it.each([[{ points: LISTS }], [{ points: OBJECTS }], [LISTS], [OBJECTS], [COLUMNS]])("reads %j", (data) => {
    expect(columnsOf(read(data)[0])).toEqual(COLUMNS);
    expect(columnsOf(readTracks(JSON.stringify(data))[0])).toEqual(COLUMNS);
  });

  it.each([
    "levels/col/aipacenotes/recce/primary/driveline.json",
    "C:\\missions\\col\\rally\\finalDriveline.json",
    "col.jsonl",
  ])("names %s after its stage", (name) => expect(readTracks(RECCE, { name })[0].name).toBe("col"));
});

describe("drivelineSpline.json", () => {
  const NODES = [
    [0, 0, 0],
    [20, 0, 1],
    [55, 18, 3],
    [60, 40, 2],
    [30, 66, 2],
  ];
  const distance = (a, b) => Math.hypot(...a.map((value, c) => value - b[c]));

  /** Barry and Goldman's pyramid, a different route to the same curve. */
  function catmullRom(points, share) {
    const knots = [0];
    for (let i = 1; i < 4; i++) knots.push(knots[i - 1] + Math.sqrt(distance(points[i - 1], points[i])));
    const t = knots[1] + share * (knots[2] - knots[1]);
    const mix = (a, b, i, j) => a.map((from, c) => from + ((b[c] - from) * (t - knots[i])) / (knots[j] - knots[i]));
    const [a, b, c] = [0, 1, 2].map((i) => mix(points[i], points[i + 1], i, i + 1));
    return mix(mix(a, b, 0, 2), mix(b, c, 1, 3), 1, 2);
  }

  it("follows the centripetal Catmull-Rom curve through every node", () => {
    const [{ x, y, z }] = read({ nodes: NODES, isLoop: false });
    const points = Array.from(x, (_, i) => [x[i], y[i], z[i]]);
    const indices = NODES.map((node) => points.findIndex((point) => distance(point, node) < 1e-9));
    expect([indices[0], indices[4]]).toEqual([0, x.length - 1]);
    for (const span of [1, 2]) {
      const steps = indices[span + 1] - indices[span];
      expect(distance(NODES[span], NODES[span + 1]) / steps).toBeCloseTo(2, 0);
      for (let i = 0; i <= steps; i++) {
        expect(distance(points[indices[span] + i], catmullRom(NODES.slice(span - 1), i / steps))).toBeLessThan(1e-9);
      }
    }
  });

  it("closes a loop, and passes over repeated nodes", () => {
    const nodes = Array.from({ length: 16 }, (_, i) => [Math.cos((i * Math.PI) / 8), Math.sin((i * Math.PI) / 8)]).map(
      ([x, y]) => ({ x: 80 * x, y: 80 * y }),
    );
    const [lap] = read({ nodes, isLoop: true });
    expect(lengthOf(lap) / (160 * Math.PI)).toBeCloseTo(1, 2);
    expect([lap.x.at(-1), lap.y.at(-1), lap.z]).toEqual([80, 0, undefined]);
    expect(read({ nodes: [nodes[0], ...nodes, nodes[0]], isLoop: true })).toMatchObject([{ x: lap.x, y: lap.y }]);
  });
});

describe("GeoJSON", () => {
  const northFrom = (lat) => [0, 1, 2].map((i) => [10.4, lat + i / 10_000, 900 + i]);
  const feature = (type, coordinates, properties = null) => ({
    type: "Feature",
    properties,
    geometry: { type, coordinates },
  });
  const collection = (...features) => ({ type: "FeatureCollection", features });
  const summary = (data) => read(data).map(({ name, lat }) => `${name}: ${lat.length} from ${lat[0]}`);

  it("reads longitude, latitude, height and times", () => {
    const coordTimes = [0, 1, 3].map((second) => `1970-01-01T00:00:0${second}Z`);
    const [line] = read(feature("LineString", northFrom(46), { coordTimes }));
    const expected = { lon: [10.4, 10.4, 10.4], z: [900, 901, 902], time: [0, 1, 3] };
    expect(columnsOf(line, ["lon", "z", "time"])).toEqual(expected);
    expect(line.y[2]).toBeCloseTo(22.23, 2);
  });

  it("makes a track of each line, and leaves out the rest", () => {
    const data = collection(
      feature("Point", [10, 45]),
      feature("LineString", northFrom(46), { name: "SS1" }),
      { type: "Feature", geometry: null },
      feature("Polygon", [northFrom(48)]),
      feature("LineString", northFrom(46.0002), { Name: 2 }),
    );
    expect(summary(data)).toEqual(["SS1: 3 from 46", "2: 3 from 46.0002"]);
  });

  it("joins the parts of a MultiLineString only where they meet", () => {
    const data = feature("MultiLineString", [northFrom(46), northFrom(46.0002), northFrom(47)], { name: "SS1" });
    expect(summary(data)).toEqual(["SS1 (part 1): 6 from 46", "SS1 (part 2): 3 from 47"]);
    expect(codesOf(read(data)[1])).toEqual(["track-split"]);
  });

  it("reads bare geometries, and an outline as a lap", () => {
    const polygon = { type: "Polygon", coordinates: [northFrom(46), northFrom(47)] };
    expect(summary({ type: "GeometryCollection", geometries: [polygon] })).toEqual(["track: 3 from 46"]);
  });

  it("reads projected metres when told to", () => {
    const data = feature(
      "LineString",
      LISTS.map(([x, y]) => [x + 6e5, y + 5e6]),
    );
    expect(() => read(data)).toThrow(cornerfitError("invalid-file", /point 1: .*`coordinates: metres`/));
    expect(read(data, { coordinates: "metres" })[0].x[1]).toBe(600_040);
  });

  it("gives loose points to a circle fit, but never drives them", () => {
    const data = feature("MultiPoint", northFrom(46));
    expect(readPoints(JSON.stringify(data)).x).toHaveLength(3);
    expect(() => read(data)).toThrow(cornerfitError("invalid-file", /only points/));
  });

  it("names the feature and the point at fault", () => {
    const data = collection(
      feature("LineString", northFrom(46)),
      feature("LineString", [
        [10, 46],
        [10, null],
      ]),
    );
    expect(() => read(data)).toThrow(cornerfitError("invalid-file", /^feature 2: point 2: the latitude .* got null/));
  });
});

describe("JSON that cannot be read", () => {
  it.each([
    [RECCE.slice(0, -20), "invalid-file", /^line 3: the JSON is cut off/],
    [`\n${RECCE.replace('"x":40', '"x":NaN')}`, "invalid-file", /^line 3: not valid JSON at "NaN/],
    [RECCE.replace('"x":40', '"x":9e999'), "non-finite", /^line 2: x must be a finite number/],
    [RECCE.replace('"x":40', '"x":null'), "invalid-file", /^line 2: x .* got null/],
    [RECCE.replace('"y":9,"z"', '"z"'), "invalid-file", /^line 3: y is missing/],
    [RECCE.split("\n")[0], "too-few-points", /^line 1: .* got 1/],
    ['{"points": [\n[0, 0],\n[1, 1],\n]}', "invalid-file", /^line 3: not valid JSON at ","/],
    ['{"points": [\n[0, 0],\n[1, ', "invalid-file", /^line 3: the JSON is cut off/],
    ['{"points": {}}', "too-few-points", /got 0/],
    ['{"nodes": [[0, 0], 5]}', "invalid-file", /^node 2: /],
    ['{"x": [0, 5, 9], "y": [0, 5]}', "invalid-file", /"y" must have 3 values/],
    ['[{"trackId": 1, "x": 0, "y": 0}, {"trackId": 2}]', "ambiguous-input", /^point 2: a second track, "2"/],
    ['{"pacenotes": []}', "invalid-file", /a notebook, not a track/],
    ['{"schemaVersion": 1, "tracks": []}', "invalid-file", /result of an analysis/],
    ['{"name": "col"}', "invalid-file", /holds no track/],
  ])("case %#", (text, code, message) => expect(() => readTracks(text)).toThrow(cornerfitError(code, message)));
});
