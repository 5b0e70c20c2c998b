import { describe, expect, it } from "vitest";
import { analyzeDriveline, comparePasses, createRoad, mergeRoads } from "../../build/src/index.js";
import { loadTracks } from "../../build/src/node.js";
import { paceOf, speedsOver } from "../../build/src/passes/pace.js";
import { runCommand, scratchFile } from "../support/command.js";
import { circuit, LAP_METRES, STAGE, timed } from "../support/passes.js";
import { dataPath, describeWithRealData } from "../support/real-data.js";
import { drive, lineOf } from "../support/roads.js";

// An out lap from 600 m, three laps over a timing line at 100 m, and an in lap. The second whole lap is the quickest.
const lapAt = (i) => Math.floor((500 + 2 * i) / LAP_METRES);
const SPEEDS = [15, 20, 25, 22, 15];
const points = timed(circuit(4, 600), (i) => SPEEDS[lapAt(i)]);
const numbered = { ...lineOf(points), lap: points.map((_, i) => lapAt(i)) };
const START_LINE = [-10, 10].map((y) => ({ x: 100, y }));
const sumOf = ({ corners, straights }) =>
  [...corners.map((each) => each.seconds), ...straights].reduce((a, b) => a + b);

describe("comparePasses", () => {
  it.each([
    ["a lap column", numbered],
    ["a start line", { ...lineOf(points), startLine: START_LINE }],
  ])("times the laps from %s, and a Road counts the same laps", (_, line) => {
    const { corners, passes } = comparePasses([line]);
    expect(corners.map(({ start }) => Math.round(start.distance / 50))).toEqual([3, 7, 13, 17]);
    expect(passes.map(({ complete }) => complete)).toEqual([false, true, true, true, false]);
    expect(createRoad(line).laps.map(({ number }) => `lap ${number}`)).toEqual(passes.map(({ name }) => name));
    expect(createRoad(line, { lap: 3 }).at(0).x).toBeCloseTo(100, -1);
    for (const lap of [1, 2, 3]) {
      expect(Math.abs(passes[lap].seconds - LAP_METRES / SPEEDS[lap])).toBeLessThan(0.12);
      expect(sumOf(passes[lap])).toBeCloseTo(passes[lap].seconds, 6);
      const { minimumSpeed, lateralG } = passes[lap].corners[0];
      expect(minimumSpeed).toBeCloseTo(SPEEDS[lap], 1);
      expect(lateralG).toBeCloseTo(SPEEDS[lap] ** 2 / 60 / 9.80665, 1);
    }
    expect(passes[0].corners.map(Boolean)).toEqual([false, false, true, true]);
  });

  it("takes no timing line from laps that a watch starts after each 300 m", () => {
    const stage = lineOf(drive(STAGE));
    expect(createRoad({ ...stage, lap: stage.x.map((_, i) => Math.floor(i / 150)) }).laps).toHaveLength(1);
  });

  it("prefers the logger's speed, has no data in a gap, and reads a pass that ran the other way in its own order", () => {
    const stage = drive(STAGE);
    const logged = { ...lineOf(stage), speed: stage.map(() => 19) };
    const back = timed(stage.toReversed(), (i) => 10 + i / 50);
    const { passes } = comparePasses([logged, stage.filter((_, i) => i < 90 || i > 140), back]);
    expect(passes[0].corners[0].minimumSpeed).toBe(19);
    expect(passes[1].corners.map(Boolean)).toEqual([false, true, true, true, true]);
    expect(passes[2].reversed).toBe(true);
    expect(passes[2].corners[0].exitSpeed).toBeGreaterThan(passes[2].corners[0].entrySpeed);
    for (const pass of [passes[0], passes[2]]) expect(sumOf(pass)).toBeCloseTo(pass.seconds, 6);
  });

  it("gives the speeds over a stretch of one line", () => {
    const pace = paceOf(createRoad(lineOf(timed(drive(STAGE), (i) => 10 + ((i - 120) / 20) ** 2 / 4))));
    const speeds = speedsOver(pace, { start: 160, end: 360 });
    expect(Object.values(speeds).map((speed) => Math.round(4 * speed) / 4)).toEqual([11, 10, 12.25]);
  });
});

describe("cornerfit laps and analyze --merge", () => {
  const table = (keys) => [keys, ...points.map((point) => keys.map((key) => point[key].toFixed(3)))].join("\n");

  it("writes the sheet with the largest loss first, CSV and JSON", async () => {
    const args = ["laps", scratchFile("kart.csv", table(["x", "y", "time"])), "--start-line", "100,0"];
    const { stdout } = await runCommand(args);
    expect(stdout).toMatch(/lap 1 .* incomplete\nlap 2 +0:50\.3\d +\+10\.0\d\nlap 3 +0:40\.2\d +best\n/);
    const losses = [...stdout.matchAll(/^lap 2 +\+(\S+)/gm)].map((match) => Number(match[1]));
    expect(losses).toHaveLength(5);
    expect(losses).toEqual(losses.toSorted((a, b) => b - a));
    expect((await runCommand([...args, "--format", "csv"])).stdout.trim().split("\n")).toHaveLength(1 + 5 * 4);
    expect(JSON.parse((await runCommand([...args, "--format", "json"])).stdout).passes).toHaveLength(5);
    expect((await runCommand(["analyze", args[1], "--merge"])).stdout).toMatch(/^kart: 1\.01 km, 4 notes/);
  });

  it("names the cause of each refusal", async () => {
    const [plain, kart] = [
      scratchFile("plain.csv", table(["x", "y"])),
      scratchFile("kart.csv", table(["x", "y", "time"])),
    ];
    for (const [args, message] of [
      [["laps", plain], '"plain" has no times'],
      [["laps", kart, "--start-line", "900,900"], "never crosses --start-line"],
      [["laps", kart, kart], "is given twice"],
      [["laps", plain, kart, "-o", kart, "--force"], "cannot be an input too"],
      [["analyze", plain, kart], "need --merge"],
    ]) {
      expect(await runCommand(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    }
  });
});

describeWithRealData("real passes", () => {
  const load = async (paths) => (await Promise.all(paths.map((path) => loadTracks(dataPath(path))))).flat();

  it("merge two rally cars into the same notes in either order", async () => {
    const cars = await load(["passes/finland-car-1.csv", "passes/finland-car-2.csv"]);
    const [road, other] = [cars, cars.toReversed()].map((lines) => mergeRoads(lines));
    expect(analyzeDriveline(road).pacenotes).toEqual(analyzeDriveline(other).pacenotes);
    for (const car of cars.map((line) => createRoad(line))) {
      for (const { start, end } of road.gaps) {
        const { distance } = car.locate(road.at((start + end) / 2));
        expect(car.gaps.some((gap) => gap.start < distance && distance < gap.end)).toBe(true);
      }
    }
  });

  it.each([[{}], [{ startLine: [0, 1].map(() => ({ lat: 51.99907, lon: 13.6883 })) }]])(
    "follow a phone's one accurate lap, and blame its fixes for the others, given %j",
    async (options) => {
      const { passes, length } = comparePasses(await load(["tracks/trackaddict-android-spreewaldring.csv"]), options);
      expect(Math.abs(length - 2490)).toBeLessThan(30);
      expect(passes.map(({ excluded }) => excluded)).toEqual([null, "poor fixes", "poor fixes", "incomplete"]);
      for (const pass of passes) {
        expect(pass.seconds).toBeLessThan(130);
        expect(Math.max(...pass.straights)).toBeLessThan(pass.seconds / 2);
      }
    },
  );

  it("give a circuit's lap times, and minimum speeds from positions whose median is within 3% of the logger's", async () => {
    const laps = await load(["tracks/racechrono-v3-tianma.csv", "passes/racechrono-v3-tianma-lap13.csv"]);
    expect(laps.every(({ speed }) => speed)).toBe(true);
    const [logged, derived] = [laps, laps.map((lap) => ({ ...lap, speed: undefined }))].map(
      (lines) => comparePasses(lines).passes,
    );
    // The logger adds a row at each crossing, and these are the times between those.
    expect(derived.map(({ seconds }) => seconds)).toEqual([76.329, 75.934].map((time) => expect.closeTo(time, 2)));
    derived.forEach((pass, p) => {
      expect(sumOf(pass)).toBeCloseTo(pass.seconds, 6);
      const ratios = pass.corners.map(({ minimumSpeed }, i) => minimumSpeed / logged[p].corners[i].minimumSpeed);
      // In a few corners this logger's own positions and speeds disagree by more.
      const misses = ratios.map((ratio) => Math.abs(ratio - 1)).sort((a, b) => a - b);
      expect(misses[misses.length >> 1]).toBeLessThan(0.03);
    });
  });
});

describe("comparePasses on awkward clocks and starts", () => {
  it("adds up a lap that starts elsewhere than the road", () => {
    const { passes } = comparePasses([circuit(1, 100), circuit(1, 600)]);
    for (const pass of passes) expect(sumOf(pass)).toBeCloseTo(LAP_METRES / 20, 0);
  });

  it("times a pass in which some fixes have no time", () => {
    const stage = drive(STAGE);
    const holed = stage.map((point, i) => (i % 50 === 25 ? { ...point, time: Number.NaN } : point));
    const [sound, mended] = comparePasses([stage, holed]).passes;
    expect(sumOf(mended)).toBeCloseTo(sound.seconds, 2);
  });

  it("leaves a pit stop at the seam out of the road, and counts its time", () => {
    const aside = (i) => (i > 970 && i < 1070 ? 25 * Math.sin((Math.PI * (i - 970)) / 100) ** 2 : 0);
    const laps = circuit(4, 100).map((point, i) => ({ ...point, y: point.y - aside(i) }));
    const { corners, passes, warnings } = comparePasses([timed(laps, (i) => (i === 1020 ? 0.1 : 20))]);
    expect(corners).toHaveLength(4);
    expect(passes[1].seconds - passes[0].seconds).toBeCloseTo(20, -1);
    expect(warnings.map(({ code }) => code)).toContain("pass-left-out");
  });

  it("counts neither a false first time nor a clock that jumps back", () => {
    const stage = drive(STAGE);
    const odd = stage.map((point, i) => ({ ...point, time: i === 0 ? -1e8 : point.time - (i > 500 ? 30 : 0) }));
    const [sound, mended] = comparePasses([stage, odd]).passes;
    expect(Math.abs(mended.seconds - sound.seconds)).toBeLessThan(1.5);
  });
});
