import { measureCurves } from "cornerfit";
import { readPoints, readTracks } from "cornerfit/formats";
import { describe, expect, it } from "vitest";
import { randomStage } from "../../bench/batch-inputs.js";
import { collect } from "../support/batch.js";
import { scratchFile } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { circleOnEarth, codesOf, csvOf } from "../support/tracks.js";

const ARC = circleOnEarth(60.123, 25.456, 200, { to: 45, step: 1.5 });
const only = (text) => readTracks(text)[0];
const tableOf = (heading, cellsOf) => csvOf(heading, ARC.map(cellsOf)).trimEnd();

describe("a table that ends inside its last cell", () => {
  it.each([
    ["fixed decimals", "x", 0.1, tableOf("lat,lon", (place) => place.map((each) => each.toFixed(7)))],
    ["shortest decimals", "x", 0.1, tableOf("lat,lon", (place) => place)],
    [
      "decimal commas",
      "x",
      0.1,
      tableOf("lat;lon", (place) => place.map((each) => each.toFixed(7)).join(";")).replaceAll(".", ","),
    ],
    ["heights", "z", 0.01, tableOf("lat,lon,altitude", (place, i) => [...place, (1534.56 + 0.31 * i).toFixed(2)])],
    ["whole times", "time", 0, tableOf("lat,lon,time", (place, i) => [...place, 1_700_000_017 + i])],
  ])("of %s never gives a false last point", (_, column, within, text) => {
    const whole = only(text)[column];
    const cell = /[\d.]+$/.exec(text.includes(";") ? text.replaceAll(",", ".") : text)[0];
    for (let lost = 1; lost < cell.length; lost++) {
      const line = only(text.slice(0, -lost));
      const isDropped = line.x.length < ARC.length;
      expect(codesOf(line)).toEqual(isDropped ? ["cut-off"] : []);
      expect(Math.abs(line[column].at(-1) - whole[line.x.length - 1])).toBeLessThanOrEqual(within);
      expect(measureCurves(line).curves).toMatchObject([{ direction: "right", radius: expect.closeTo(200, -1) }]);
    }
  });

  const cut = tableOf("id,lat,lon", (place) => ["a", ...place.map((each) => each.toFixed(7))]).slice(0, -5);

  it("gives the same in a batch", async () => {
    const { tracks } = await collect(scratchFile("cut.csv", cut));
    const { tracks: shorter } = await collect(scratchFile("cut.csv", cut.replace(/.*$/, "")));
    expect([codesOf(tracks[0]), tracks[0].length]).toEqual([["cut-off"], shorter[0].length]);
  });

  it("is refused for a fit, which gives no warnings", () => {
    expect(() => readPoints(cut)).toThrow(cornerfitError("invalid-file", /line 32: .*cut off/));
  });
});

describe("a whole table without a last line end", () => {
  it("keeps its last row, also where that has fewer digits by chance", () => {
    const { x, y } = randomStage(7, 1500);
    const rows = x.map((_, i) => [x[i], y[i]].map((value) => Number(value.toFixed(2))));
    for (let end = 12; end <= rows.length; end++) {
      expect(only(csvOf("x,y", rows.slice(end - 12, end)).trimEnd()).x).toHaveLength(12);
    }
  });

  it("keeps a whole number that falls below a hundred", () => {
    const rows = [100, 100, 100, 100, 100, 99].map((speed, i) => [10 * i, 0, speed]);
    expect(only(csvOf("x,y,speed", rows).trimEnd()).x).toHaveLength(6);
  });

  it("keeps a round point that was typed after computed ones", () => {
    const rows = [1, 2, 3, 4, 5, 6].map((i) => [10.25 * i, 100.25 + i]);
    for (const last of ["300,50", "300,200"]) expect(only(csvOf("x,y", rows) + last).x).toHaveLength(7);
  });
});
