import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fromGeographic } from "../../src/formats.js";
import { analyzeDriveline, measureCorner } from "../../src/index.js";
import { cornerfitError } from "../support/errors.js";
import { circleOnEarth, codesOf, LEFT_BEND, lengthOf, onEarth, WGS84 } from "../support/tracks.js";

const project = (points, rest) =>
  fromGeographic({ lat: points.map(([lat]) => lat), lon: points.map(([, lon]) => lon), ...rest });

/** The radius of the circle through three points of a line; negative where they turn right. */
function signedRadius({ x, y }, a, b, c) {
  const side = (i, j) => Math.hypot(x[i] - x[j], y[i] - y[j]);
  const cross = (x[b] - x[a]) * (y[c] - y[b]) - (y[b] - y[a]) * (x[c] - x[b]);
  return (side(a, b) * side(b, c) * side(a, c)) / (2 * cross);
}

function expectTrueCircle(lat, lon, radius) {
  const line = project(circleOnEarth(lat, lon, radius));
  expect(signedRadius(line, 0, 40, 80) / -radius).toBeCloseTo(1, 5);
  expect(lengthOf(line) / (240 * radius * Math.sin(Math.PI / 120))).toBeCloseTo(1, 5);
  expect(Math.hypot(line.x[120], line.y[120]) / radius).toBeLessThan(1e-5);
}

describe("fromGeographic", () => {
  it("gives WGS 84's own lengths", () => {
    const along = (count, pointAt) =>
      lengthOf(project(Array.from({ length: count + 1 }, (_, i) => pointAt(i / count))));
    for (const steps of [9, 18_000]) {
      expect(along(steps, (share) => [90 * share, 30])).toBeCloseTo(10_001_965.729, 1);
      expect(along(steps, (share) => [0, 30 + share])).toBeCloseTo((6_378_137 * Math.PI) / 180, 3);
    }
  });

  it("starts at 0, 0 with x east and y north", () => {
    const { x, y } = fromGeographic({ lat: [-33, -33, -32.999], lon: [151, 151.001, 151.001] });
    expect([...x, ...y].map(Math.round).map(Math.abs)).toEqual([0, 93, 93, 0, 0, 111]);
    expect([x[2], y[2]].map(Math.sign)).toEqual([1, 1]);
  });

  it("keeps a circle's radius, length and direction anywhere on Earth", () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    fc.assert(fc.property(between(-89.9, 89.9), between(3, 357), between(5, 2000), expectTrueCircle), { seed: 5 });
  });

  it.each([
    ["across the date line", -16.8, 180],
    ["across the equator", 0, 37],
    ["across the prime meridian", 51.48, 0],
    ["around the North Pole", 90, 0],
    ["beside the South Pole", -89.9994, 45],
    ["at 0,0 itself", 0, 0],
  ])("keeps a circle %s", (_, lat, lon) => expectTrueCircle(lat, lon, 50));

  it.each([
    [68, 20, 90],
    [-45, 178, 100],
    [10, -70, 0],
  ])("is as true after 400 km from %d, %d as at the start", (lat, lon, bearing) => {
    const road = WGS84.DirectLine(lat, lon, bearing, 400_000);
    const straight = Array.from({ length: 4001 }, (_, i) => road.Position(100 * i)).map((at) => [at.lat2, at.lon2]);
    const line = project([...straight, ...circleOnEarth(...straight[4000], 30)]);
    // A geodesic is a straight road, so its ends lie its whole length apart.
    expect(Math.hypot(line.x[4000], line.y[4000])).toBeCloseTo(400_000, 1);
    const corner = Array.from({ length: 41 }, (_, i) => [line.x[4001 + i], line.y[4001 + i]]);
    expect(measureCorner(corner).corner1.radius / 30).toBeCloseTo(1, 5);
  });

  it.each([
    [78.2, 15.6],
    [-16.8, 179.9998],
  ])("gives the same note at %d, %d as on a plane", (lat, lon) => {
    const [plane] = analyzeDriveline({ x: LEFT_BEND.map(([x]) => x), y: LEFT_BEND.map(([, y]) => y) }).pacenotes;
    const [earth] = analyzeDriveline(project(onEarth(LEFT_BEND, lat, lon))).pacenotes;
    expect(earth.text).toBe(plane.text);
    expect(earth.measurements.corner1.radius / plane.measurements.corner1.radius).toBeCloseTo(1, 4);
    const [[endLat, endLon]] = onEarth([[plane.end.x, plane.end.y]], lat, lon);
    expect(WGS84.Inverse(endLat, endLon, earth.end.lat, earth.end.lon).s12).toBeLessThan(0.01);
  });

  it("reads longitudes from 0 to 360", () => {
    const points = circleOnEarth(40, -105, 50);
    const line = project(points.map(([lat, lon]) => [lat, lon + 360]));
    expect(line.lon[0]).toBeCloseTo(-105, 9);
    expect(lengthOf(line)).toBeCloseTo(lengthOf(project(points)), 5);
  });

  it("drops fixes near 0,0 from every column, even where they are most of the log", () => {
    const fixes = circleOnEarth(60, 25, 50, { to: 12 });
    const points = [...Array(200).fill([0, 0]), ...fixes.slice(0, 2), [0.0003, -0.0001], ...fixes.slice(2)];
    const counts = points.map((_, i) => i);
    const line = project(points, { z: counts, time: counts, accuracy: counts });
    expect(line.x).toEqual(project(fixes).x);
    for (const name of ["z", "time", "accuracy"]) expect([...line[name]]).toEqual([200, 201, 203, 204, 205]);
    expect(codesOf(line)).toEqual(["zero-fixes"]);
    expect(line.warnings[0].message).toMatch(/201 fixes/);
  });

  it("leaves the caller's arrays alone", () => {
    const lon = Float64Array.of(200, 200.001, 0);
    fromGeographic({ lat: [5, 5, 0], lon });
    expect([...lon]).toEqual([200, 200.001, 0]);
  });

  it.each([
    [{ lat: [1, 91], lon: [5, 5] }, "invalid-argument", /Point 2: a latitude .* got 91/],
    [{ lat: [1, 2], lon: [5, Number.NaN] }, "non-finite", /Point 2/],
    [{ lat: [1, 2], lon: [5] }, "invalid-argument", /lon must have 2 values/],
    [{ x: [1], y: [2] }, "invalid-argument", /lat and lon/],
  ])("refuses %j", (line, code, message) => {
    expect(() => fromGeographic(line)).toThrow(cornerfitError(code, message));
  });
});
