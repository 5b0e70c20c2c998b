import { join } from "node:path";
import { measureCurves } from "cornerfit";
import { curveRows, noteRows, readTracks, writeCurveGeoJson } from "cornerfit/formats";
import { writeBatch } from "cornerfit/node";
import { describe, expect, it } from "vitest";
import { approachSpeed, comfortSpeed } from "../../build/src/network/speeds.js";
import { readRows } from "../support/batch.js";
import { runCommand, scratchFile, scratchFolder } from "../support/command.js";
import { collection, nodesOf, osmOf, way } from "../support/maps.js";
import { faults } from "../support/schemas.js";

/** A left of 50 m after a long straight, a right as tight soon after it, and a gentle left. */
const NODES = nodesOf([
  [1000, 0],
  [80, 1 / 50],
  [60, 0],
  [80, -1 / 50],
  [100, 0],
  [200, 1 / 400],
  [100, 0],
]);
const MAIN = { highway: "primary", name: "High Road", ref: "A1", maxspeed: "50 mph", surface: "asphalt" };
const MINOR = { highway: "tertiary", name: "Low Road", maxspeed: "none" };
/** The first curve begins on way 1, but most of it is on way 2. */
const waysOf = (last = MINOR) => [
  way(1, NODES.slice(0, 103), MAIN),
  way(2, NODES.slice(102, 112), MAIN),
  way(3, NODES.slice(111), last),
];
const rowsOf = (features, options) =>
  readTracks(osmOf(features)).flatMap((line) => curveRows(measureCurves(line, options)));

describe("a curve of a map", () => {
  it("has the id and tags of the way under its centre", async () => {
    const common = {
      highway: "primary",
      name: "High Road",
      ref: "A1",
      maxspeed: 80.5,
      surface: "asphalt",
      oneway: false,
    };
    expect(rowsOf(waysOf())).toMatchObject([
      {
        track: "High Road",
        id: "way/2",
        ids: ["way/1", "way/2"],
        road: "way/1",
        properties: JSON.stringify(MAIN),
        ...common,
      },
      { track: "Low Road", id: "way/3", highway: "tertiary", ref: null, maxspeed: null },
      { id: "way/3" },
    ]);
    const { stdout } = await runCommand(["curves", scratchFile("map.osm", osmOf(waysOf())), "--format", "json"]);
    expect(faults("curves", JSON.parse(stdout))).toEqual([]);
    expect(JSON.parse(stdout).tracks[0].curves[1]).toMatchObject({ id: "way/3", properties: MINOR });
  });

  it("is the same curve when its own feature is read again, however slight", () => {
    const slight = way(
      4,
      nodesOf(
        [
          [100, 0],
          [40, 1 / 200],
          [100, 0],
        ],
        900,
      ),
      MINOR,
    );
    const tracks = readTracks(osmOf([...waysOf(), slight])).map((line) => measureCurves(line));
    const again = readTracks(writeCurveGeoJson(tracks), { join: "roads" }).flatMap(
      (line) => measureCurves(line).curves,
    );
    const alike = ({ direction, radius }) => ({
      direction,
      radius: expect.toSatisfy((own) => Math.abs(own / radius - 1) < 0.03),
    });
    expect(again).toHaveLength(4);
    expect(again).toMatchObject(tracks.flatMap(({ curves }) => curves.map(alike)));
  });

  it("has Overture's tags in the same words, unless they change along the way", () => {
    const limit = (value, between) => ({ max_speed: { value, unit: "mph" }, between });
    const tags = {
      subtype: "road",
      class: "trunk",
      names: { primary: "Canyon" },
      routes: [{ ref: "7" }, { ref: "119" }],
    };
    const rowWith = (speed_limits) => {
      const feature = way("a", NODES, { ...tags, speed_limits, road_surface: [{ value: "paved" }] });
      return curveRows(measureCurves(readTracks(collection([feature]))[0]))[0];
    };
    expect(rowWith([limit(25)])).toMatchObject({
      highway: "trunk",
      name: "Canyon",
      ref: "7;119",
      maxspeed: 40.2,
      surface: "paved",
    });
    expect(rowWith([limit(25, [0, 0.5]), limit(35, [0.5, 1])]).maxspeed).toBeNull();
  });

  it("loses most speed where it is sharp after a long straight", () => {
    const [first, second, gentle] = rowsOf(waysOf());
    expect([first.straightBefore, first.straightAfter, second.straightBefore]).toEqual(
      [1000, 60, 60].map((metres) => expect.closeTo(metres, -1)),
    );
    expect(first.speedDropForward).toBeCloseTo(80.5 - first.comfortSpeed, 9);
    // Between two like curves a car gains for half the straight, at 0.85 m/s².
    const peak = 3.6 * Math.sqrt((first.comfortSpeed / 3.6) ** 2 + 2 * 0.85 * 30);
    expect([second.speedDropForward, first.speedDropBackward]).toEqual(
      [0, 1].map(() => expect.closeTo(peak - first.comfortSpeed, -0.3)),
    );
    expect([first.speedDrop > second.speedDrop, gentle.speedDrop]).toEqual([true, 0]);
  });

  it("asks for no drop where its road ends at once", () => {
    const stub = nodesOf([
      [1000, 0],
      [21, 1 / 30],
    ]);
    expect(rowsOf([way(1, stub, MAIN)])).toMatchObject([{ speedDropForward: 0, roadLength: expect.closeTo(1020, -1) }]);
  });

  it("has no drop against a one-way, and no speeds on a railway", () => {
    const oneWay = waysOf({ ...MINOR, oneway: "yes" });
    expect(rowsOf(oneWay).map((row) => [row.oneway, row.speedDropBackward === null])).toEqual([
      [false, false],
      [true, true],
      [true, true],
    ]);
    expect(rowsOf(oneWay, { reverse: true })[1]).toMatchObject({
      speedDropForward: null,
      speedDropBackward: expect.any(Number),
    });
    const [rail] = readTracks(collection([way("a", NODES, { railway: "rail" })]));
    expect(curveRows(measureCurves(rail))[0]).toMatchObject({ comfortSpeed: null, speedDrop: null });
  });
});

describe("a note of a map", () => {
  it("has the tags of the way under its middle", async () => {
    const file = scratchFile("map.osm", osmOf(waysOf()));
    const path = join(scratchFolder(), "notes.jsonl");
    await writeBatch(file, path, { jobs: 1 });
    const analysis = JSON.parse((await runCommand(["analyze", file, "--format", "json"])).stdout);
    expect(faults("analysis", analysis)).toEqual([]);
    const inMemory = noteRows(analysis.tracks[0]).map((row) => ({ ...row, properties: JSON.parse(row.properties) }));
    for (const rows of [await readRows(path), inMemory]) {
      expect(rows.filter(({ cornerDirection }) => cornerDirection !== 0).slice(0, 2)).toMatchObject([
        { id: "way/1", properties: MAIN },
        { id: "way/1", properties: MINOR },
      ]);
    }
  });
});

describe("the model of speeds", () => {
  it("gives the least radii of the Green Book's table 3-7 at 6% superelevation", () => {
    const metric = {
      20: 7.7,
      30: 20.8,
      40: 43.4,
      50: 78.7,
      60: 123.2,
      70: 183.7,
      80: 252,
      90: 335.7,
      100: 437.4,
      110: 560.4,
      120: 755.9,
      130: 950.5,
    };
    for (const [speed, radius] of Object.entries(metric)) expect(comfortSpeed(radius)).toBeCloseTo(Number(speed), 1);
    // Its rows in miles an hour and feet lie between those, and round their friction anew.
    for (const [mph, feet] of Object.entries({ 15: 39.5, 25: 143.7, 35: 340.3, 45: 642.9, 55: 1061.4, 65: 1656.9 }))
      expect(Math.abs(comfortSpeed(feet * 0.3048) - mph * 1.609344)).toBeLessThan(1.5);
  });

  it("reaches on a straight what a car does that gains and loses 0.85 m/s²", () => {
    for (const [before, metres, after] of [
      [40, 300, 60],
      [70, 500, 30],
      [0, 40, 90],
    ]) {
      const speedAt = (at) =>
        Math.min(
          Math.hypot(before / 3.6, Math.sqrt(1.7 * at)),
          Math.hypot(after / 3.6, Math.sqrt(1.7 * (metres - at))),
        );
      const peak = Math.max(...Array.from({ length: 1001 }, (_, i) => speedAt((metres * i) / 1000)));
      expect(approachSpeed(before, metres, after)).toBeCloseTo(3.6 * peak, 0.5);
    }
    expect(approachSpeed(80, 10, 30)).toBe(80);
  });
});

describe("routes", () => {
  const bend = (north) =>
    nodesOf(
      [
        [100, 0],
        [100, 1 / 50],
        [100, 0],
      ],
      north,
    );
  const written = async (input) => {
    const path = join(scratchFolder(), "routes.jsonl");
    await writeBatch(input, path, { rows: "routes", jobs: 1 });
    return readRows(path);
  };

  it("total the ways that share a ref or else a name, and lie near each other", async () => {
    const features = [
      ...waysOf(),
      way(4, bend(-200), { highway: "primary", ref: "A1;E5", oneway: "yes" }),
      way(5, bend(5000), { highway: "primary", ref: "A1" }),
      way(6, bend(9000), { highway: "track" }),
    ];
    const rows = await written(scratchFile("map.osm", osmOf(features)));
    const near = (value) => expect.closeTo(value, -1.4);
    expect(rows).toMatchObject([
      {
        route: "A1",
        name: "High Road",
        ids: ["way/1", "way/2", "way/4"],
        length: near(1400),
        oneWayLength: near(290),
        curves: 2,
        lengthF: near(180),
        lengthB: 0,
      },
      { route: "Low Road", ref: null, highway: "tertiary", length: near(500), lengthF: near(80), lengthB: near(200) },
      {
        route: "E5",
        ids: ["way/4"],
        curviness: near((2 * 180) / Math.PI / 0.29),
        smallestRadius: expect.closeTo(50, -0.5),
      },
      { route: "A1", ids: ["way/5"] },
    ]);
  });

  it("are refused where no way has a label", async () => {
    const map = scratchFile("map.osm", osmOf([way(1, NODES, { highway: "track" })]));
    const { status, stderr } = await runCommand([
      "batch",
      map,
      "--rows",
      "routes",
      "-o",
      join(scratchFolder(), "r.csv"),
    ]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("no route")]);
  });
});
