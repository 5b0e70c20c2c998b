import { expect, it } from "vitest";
import { analyzeDriveline } from "../../src/index.js";
import { loadTracks } from "../../src/node.js";
import { dataPath, describeWithRealData, drivelinePath, stageNames } from "../support/real-data.js";
import { codesOf, cornersOf, expectSound } from "../support/roads.js";

const analysed = async (path, options) => analyzeDriveline((await loadTracks(path))[0], options);
const track = (name, options) => analysed(dataPath("tracks", name), options);

describeWithRealData("notes for real stages", () => {
  it.each(stageNames)("%s has sound notes whose circles turn the way that is called", async (stage) => {
    const found = await analysed(drivelinePath(stage));
    expectSound(found);
    const sure = cornersOf(found).filter(({ uncertain }) => !uncertain);
    expect(sure.length).toBeGreaterThanOrEqual(cornersOf(found).length - 1);
    for (const { structured, measurements } of sure) {
      expect(measurements.corner1.direction).toBe(structured.cornerDirection < 0 ? "left" : "right");
    }
  });

  // A little under the figures of docs/accuracy.md, so that a change for the worse shows.
  it.each([
    ["recce", { f1: 0.9, sameGrade: 0.57, withinOne: 0.935, crestF1: 0.55 }, 0.035],
    ["phone", { f1: 0.89, sameGrade: 0.48, withinOne: 0.92, crestF1: 0 }, 0.07],
    ["planned", { f1: 0.9, sameGrade: 0.56, withinOne: 0.93, crestF1: 0 }, 0.05],
  ])("agree with their authors from a %s", { timeout: 60_000 }, async (input, least, mostUnsafe) => {
    const { ROADS, figuresOf, runsOf } = await import("../../bench/scoring.js");
    const figures = figuresOf(runsOf(input, ROADS, undefined, { exact: true }));
    for (const [name, value] of Object.entries(least)) expect(figures[name], name).toBeGreaterThanOrEqual(value);
    expect(figures.unsafe).toBeLessThanOrEqual(mostUnsafe);
  });
});

describeWithRealData("notes for real tracks", () => {
  it("finds the phone's laps, and trusts its first lap most", async () => {
    const name = "trackaddict-android-spreewaldring.csv";
    const whole = await track(name);
    expectSound(whole);
    expect(codesOf(whole)).toEqual(
      expect.arrayContaining(["repeated-points", "repeated-laps", "poor-accuracy", "signal-gap"]),
    );
    expect(whole.warnings.find(({ code }) => code === "repeated-laps").message).toMatch(/ 4 laps/);
    const first = await track(name, { lap: 1 });
    expect(first.length).toBeCloseTo(2600, -2.5);
    expect(first.pacenotes.filter(({ uncertain, end }) => uncertain && end.distance < 1200)).toEqual([]);
    expect(cornersOf(await track(name, { lap: 3 })).filter(({ uncertain }) => !uncertain).length).toBeLessThan(3);
  });

  it.each(["racechrono-v3-tianma.csv", "trackaddict-android-spreewaldring.csv"])(
    "calls no crest from %s",
    async (name) => {
      expect(
        (await track(name)).pacenotes.filter(({ structured }) => structured.modCrest || structured.modJump),
      ).toEqual([]);
    },
  );

  it("sees no gap in a route whose times were made up", async () => {
    expect(codesOf(await track("graphhopper-route-and-track.gpx"))).not.toContain("signal-gap");
  });

  it("calls a coarse route's corners, all as uncertain", async () => {
    const coarse = await track("gpxpy-route-only.gpx");
    expect(codesOf(coarse)).toContain("coarse-input");
    expect(coarse.pacenotes.length).toBeGreaterThan(40);
    expect(coarse.pacenotes.filter(({ uncertain }) => !uncertain)).toEqual([]);
  });

  it("does not take Suzuka's crossing for a lap", async () => {
    expect(codesOf(await track("tumftm-suzuka.csv"))).toEqual([]);
  });
});
