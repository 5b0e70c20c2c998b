import { describe, expect, it } from "vitest";
import { analyzeDriveline, createRoad, mergeRoads } from "../../build/src/index.js";
import { passLine } from "../../build/src/passes/course.js";
import { mergePasses } from "../../build/src/passes/merge.js";
import { modelOf, Road } from "../../build/src/road/road.js";
import { circuit, LAP_METRES, STAGE, timed } from "../support/passes.js";
import {
  codesOf,
  cornersOf,
  directionsOf,
  drive,
  inDegrees,
  left,
  lineOf,
  right,
  straight,
  withPhoneError,
} from "../support/roads.js";

const stage = drive(STAGE);
const everyNth = (points, stride, from = 0) => points.filter((_, i) => i >= from && (i - from) % stride === 0);
const phone = (points, seed, stride = 6) => withPhoneError(everyNth(points, stride, seed % stride), seed);
const logger = (points, seed) => withPhoneError(everyNth(points, 2), seed, { drift: 0.3, jitter: 0.05 });
const steadily = (points) => timed(points, () => 20);
const textsOf = (line) => analyzeDriveline(line).pacenotes.map(({ text }) => text);

/** The road has the length and the corners of the true one, and never lies `within` metres from it. */
function expectRoad(road, truePoints, within = 6) {
  const truth = createRoad(truePoints);
  expect(Math.abs(road.length - truth.length)).toBeLessThan(30);
  for (let metres = 20; metres < road.length - 20; metres += 10) {
    expect(truth.locate(road.at(metres)).offset).toBeLessThan(within);
  }
  // Noise may part a long arc in two, so corners in a row that turn one way count once.
  const turnsOf = (line) =>
    directionsOf({
      pacenotes: cornersOf(analyzeDriveline(line)).filter(({ grading }) => grading.angleDegrees > 25),
    }).filter((direction, i, all) => direction !== all[i - 1]);
  expect(turnsOf(road)).toEqual(turnsOf(truth));
}

/** The long straight of the stage, from point 250, with a bulge of `metres` to its side. */
const withBulge = (metres) =>
  stage.map((point, i) => {
    const out = i > 250 && i < 400 ? metres * Math.sin((Math.PI * (i - 250)) / 150) ** 2 : 0;
    return { ...point, x: point.x + 0.17 * out, y: point.y + 0.98 * out };
  });

describe("mergeRoads", () => {
  const hairpins = [1, 2, 3].flatMap(() => [straight(120), left(8, 180), straight(120), right(8, 180)]);
  const loop = [straight(100), left(40, 180), straight(300), left(40, 180), straight(200)];
  const ROADS = {
    "hairpins whose legs lie 16 m apart": [...hairpins, straight(100)],
    "a crossing": [straight(300), left(40, 270), straight(300), right(30, 90), straight(100)],
    "a road used twice": [
      straight(500),
      right(50, 90),
      straight(200),
      ...loop,
      straight(100),
      right(30, 90),
      straight(900),
    ],
  };
  it.each(Object.keys(ROADS).flatMap((name) => [1, 2, 3].map((seed) => [name, seed])))(
    "follows %s, seed %d",
    (name, seed) => {
      const points = drive(ROADS[name]);
      const road = mergeRoads([0, 1, 2].map((i) => phone(points, 10 * seed + i, 4)));
      expectRoad(road, points);
      expect(codesOf(road)).not.toContain("pass-left-out");
    },
  );

  it("joins passes that start elsewhere or run the other way, and runs the way of the first", () => {
    const parts = [stage.slice(0, 400), stage.slice(150, 650).reverse(), stage.slice(450)];
    const passes = parts.map((points, i) => logger(points, i + 1));
    expectRoad(mergeRoads(passes), stage, 1.5);
    expectRoad(mergeRoads([passes[1], passes[0], passes[2]]), createRoad(stage, { reverse: true }), 1.5);
    expectRoad(mergeRoads(passes, { reverse: true }), createRoad(stage, { reverse: true }), 1.5);
  });

  it("follows a good pass more than two poor ones, and knows a smaller error than theirs", () => {
    const poor = [1, 2].map((seed) => phone(stage, seed).map((point) => ({ ...point, y: point.y + 4 })));
    expectRoad(mergeRoads([...poor, stage]), stage, 1.5);
    const noiseOf = (road) => modelOf(road).quality.noise;
    expect(noiseOf(mergeRoads(poor))).toBeLessThan(0.75 * noiseOf(createRoad(poor[0])));
  });

  it("fills gaps, and leaves one only where every pass has one", () => {
    const without = (from, to) => stage.filter((_, i) => i < from || i > to);
    const filled = mergeRoads([without(80, 160), without(190, 260)]);
    expect(filled.gaps).toEqual([]);
    expect(textsOf(filled)).toEqual(textsOf(stage));
    const road = mergeRoads([without(180, 330), without(280, 480)]);
    for (const [each, start] of [
      [road, 558],
      [createRoad(road, { reverse: true }), road.length - 662],
      [createRoad(modelOf(road).recording), 558],
    ]) {
      expect(each.gaps).toHaveLength(1);
      expect(Math.abs(each.gaps[0].start - start)).toBeLessThan(8);
      expect(Math.abs(each.gaps[0].end - start - 104)).toBeLessThan(8);
    }
  });

  const spin = drive([...STAGE.slice(0, 4), straight(200), left(7, 360), straight(200), ...STAGE.slice(5)]);
  const FAULTS = {
    detour: steadily(withBulge(90)),
    "pit stop": timed(withBulge(12), (i) => (i === 325 ? 0.1 : 20)),
    spin,
  };
  it.each(Object.keys(FAULTS).flatMap((name) => [1, 2].map((others) => [name, others])))(
    "leaves out a %s beside %d sound passes",
    (name, others) => {
      const sound = [1, 2].slice(0, others).map((seed) => logger(stage, seed));
      const road = mergeRoads([{ ...lineOf(FAULTS[name]), name: "odd" }, ...sound]);
      expectRoad(road, stage, 2.5);
      const told = road.warnings.filter(({ code }) => code === "pass-left-out");
      expect(told.map(({ message }) => message.split(" ")[0])).toEqual(['"odd"']);
    },
  );

  const aside = (offsetAt) => stage.map((point, i) => ({ ...point, y: point.y + offsetAt(i) }));
  const bulge = (metres, from, count) => (i) =>
    i > from && i < from + count ? metres * Math.sin((Math.PI * (i - from)) / count) ** 2 : 0;
  it.each([
    ["a detour from the first metres", logger, bulge(40, 0, 40)],
    ["a long way round a short stretch", logger, bulge(100, 0, 20)],
    ["a start on a side road", logger, (i) => 80 * Math.max(0, 1 - i / 40) ** 2],
    ["a detour within a phone's reach", phone, bulge(25, 10, 40)],
  ])("lets two passes outvote %s, either way", (_, device, offsetAt) => {
    const lines = [stage, aside(offsetAt), stage];
    for (const each of [lines, lines.map((points) => points.toReversed())]) {
      const road = mergeRoads(each.map((points, i) => device(steadily(points), i + 1)));
      expectRoad(road, steadily(each[0]), device === phone ? 6 : 3);
    }
  });

  it("keeps the start of a road that two shorter passes join from a lay-by", () => {
    const joining = aside((i) => Math.max(0, 275 - i)).slice(250);
    expectRoad(mergeRoads([stage, joining, joining].map((points, i) => logger(points, i + 1))), stage, 4);
  });

  it("refuses a pass of another road by name, also the longest, and one that only begins alike", () => {
    const other = { ...lineOf(drive([straight(200), right(60, 120), straight(2500)])), name: "forest" };
    const [a, b] = [1, 2].map((seed) => phone(stage, seed));
    for (const lines of [
      [a, other],
      [other, a, b],
    ])
      expect(() => mergeRoads(lines)).toThrow(/^"forest" is not a pass/);
  });

  it("calls the slower where passes disagree by two grades, and says so, also in reverse", () => {
    const corner = (radius) => drive([straight(300 - radius), left(radius, 90), straight(400 - radius)]);
    const severityOf = (line) => cornersOf(analyzeDriveline(line))[0].structured.cornerSeverity;
    const road = mergeRoads([corner(45), corner(20.9), corner(45.2)]);
    for (const each of [road, createRoad(road, { reverse: true }), new Road(structuredClone(modelOf(road)))]) {
      const track = analyzeDriveline(each);
      expect(severityOf(each)).toBe(severityOf(corner(20.9)));
      expect(cornersOf(track)[0].uncertain).toBe(true);
      expect(codesOf(track)).toContain("passes-disagree");
    }
    expect(codesOf(analyzeDriveline(mergeRoads([corner(45), corner(42)])))).toEqual([]);
  });

  it("makes one closed lap of a log's laps, and of laps that start at different places", () => {
    for (const lines of [[phone(circuit(3.4, 100), 1)], [logger(circuit(1, 100), 1), logger(circuit(1, 600), 2)]]) {
      const road = mergeRoads(lines);
      expect(Math.abs(road.length - LAP_METRES)).toBeLessThan(10);
      expect(cornersOf(analyzeDriveline(road)).filter(({ grading }) => grading.angleDegrees > 60)).toHaveLength(4);
      expect(codesOf(road)).not.toContain("pass-left-out");
    }
  });

  it("keeps crests that its passes show, and invents none from rough heights", () => {
    const hilly = drive([straight(200), straight(100, { hump: 2 }), straight(200), left(40, 90), straight(100)]);
    const crestsOf = (line) => textsOf(line).filter((text) => /crest|jump/.test(text)).length;
    expect(crestsOf(mergeRoads([hilly, hilly.map((point) => ({ ...point, z: point.z + 30 })).slice(40)]))).toBe(1);
    const rough = (seed) => phone(stage, seed).map((point, i) => ({ ...point, z: 3 * Math.sin(i * i + seed) }));
    expect(crestsOf(mergeRoads([rough(1), rough(2)]))).toBe(0);
  });

  it("lays passes in degrees on one map, and gives each one's line beside the merged road", () => {
    const lines = [stage.slice(200), timed(stage, () => 10)]
      .map(lineOf)
      .map((line) => ({ ...inDegrees(line), time: line.time }));
    const { road, courses, frame } = mergePasses(lines, {});
    expect(textsOf(road)).toEqual(textsOf(lines[1]));
    const { x, y } = passLine(courses[0], road, frame);
    expect(Math.hypot(x[0] - stage[200].x, y[0] - stage[200].y)).toBeLessThan(0.5);
    expect(() => mergeRoads([lines[0], stage])).toThrow('"pass 1" is in degrees and "pass 2" in metres');
  });

  it.each([
    [[], {}, "one or more lines"],
    [[stage, [[0, 0]]], {}, "pass 2: A driveline needs"],
    [[stage], { startLine: [1, 2] }, "startLine must be"],
  ])("refuses bad input %#", (lines, options, message) => expect(() => mergeRoads(lines, options)).toThrow(message));
});
