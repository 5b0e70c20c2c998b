import { join } from "node:path";
import { measureCurves } from "cornerfit";
import { curveRows, readTracks } from "cornerfit/formats";
import { writeBatch } from "cornerfit/node";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readRows } from "../support/batch.js";
import { scratchFile, scratchFolder } from "../support/command.js";
import { osmOf, way } from "../support/maps.js";

const ROAD = { highway: "secondary", name: "Pass Road" };
const placed = ([east, north]) => [1.5 + east / 82_000, 42.5 + north / 111_000].map((each) => Number(each.toFixed(7)));
const rowsOf = (features) => readTracks(osmOf(features)).flatMap((line) => curveRows(measureCurves(line)));

/** Uneven nodes round a hill, some with another added halfway to the next, which make half a ring or a whole one. */
const hillRoad = fc
  .tuple(fc.array(fc.tuple(fc.nat(40), fc.nat(9), fc.boolean()), { minLength: 12, maxLength: 40 }), fc.boolean())
  .map(([nodes, isRing]) => {
    const points = nodes.map(([out, late], i) => {
      const angle = ((isRing ? 2 : 1) * Math.PI * (i + late / 15)) / nodes.length;
      return [(200 + out) * Math.cos(angle), (200 + out) * Math.sin(angle)];
    });
    if (isRing) points.push(points[0]);
    const halfway = (i) => points[i].map((value, axis) => (value + points[i + 1][axis]) / 2);
    return points.flatMap((point, i) => (points[i + 1] && nodes[i][2] ? [point, halfway(i)] : [point])).map(placed);
  });

const figuresOf = (rows, close = (value) => value) =>
  rows
    .toSorted((a, b) => a.centerLon - b.centerLon)
    .map(({ id, radius, radiusLow, angleDegrees, length, centerLat, centerLon, speedDrop }) => [
      id,
      ...[radius, radiusLow, angleDegrees, length, centerLat, centerLon, speedDrop / 1e5].map(close),
    ]);

it("gives the same curves whichever way a road's ways are drawn, and in whatever order", () => {
  const property = fc.property(hillRoad, fc.integer({ min: 1, max: 7 }), (nodes, flips) => {
    const parts = [nodes.slice(0, 4), nodes.slice(3, 8), nodes.slice(7)];
    const given = parts.map((part, i) => way(i + 1, part, ROAD));
    const other = parts.map((part, i) => way(i + 1, (flips >> i) & 1 ? part.toReversed() : part, ROAD)).reverse();
    const rows = rowsOf(given);
    expect(rows.length).toBeGreaterThan(0);
    expect(figuresOf(rowsOf(other))).toEqual(figuresOf(rows, (value) => expect.closeTo(value, 7)));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it("finds no curve between the ends of a road that only lie near each other", () => {
  const corners = "5,0 50,0 50,60 -50,60 -50,0 -4,3".split(" ").map((point) => placed(point.split(",").map(Number)));
  const rows = rowsOf([way(1, corners, ROAD)]);
  expect(rows.map(({ direction }) => direction)).toEqual(["left", "left", "left", "left"]);
  const [line] = readTracks(osmOf([way(1, corners, ROAD)]));
  const { elements, end } = measureCurves(line);
  const { type, start, heading, length } = elements.at(-1);
  expect(type).toBe("line");
  const miss = Math.hypot(start.x + length * Math.cos(heading) - end.x, start.y + length * Math.sin(heading) - end.y);
  expect(miss).toBeLessThan(1);
});

it.each(["csv", "parquet", "geojsonl"])("does not join again the roads that it wrote as %s", async (extension) => {
  const parts = [way(1, [placed([0, 0]), placed([100, 0])], ROAD), way(2, [placed([100, 0]), placed([200, 40])], ROAD)];
  const [roads, again] = [`roads.${extension}`, "again.jsonl"].map((name) => join(scratchFolder(), name));
  await writeBatch(scratchFile("map.osm", osmOf(parts)), roads, { rows: "tracks", join: false, jobs: 1 });
  await writeBatch(roads, again, { rows: "tracks", join: "roads", jobs: 1 });
  expect(await readRows(again)).toMatchObject([{ curves: 0 }, { curves: 0 }]);
});
