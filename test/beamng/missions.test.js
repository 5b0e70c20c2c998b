import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { isAnotherRace } from "../../src/beamng/place/race.js";
import { openSources, readAgain } from "../../src/beamng/stage/open.js";
import { createRoad, loadStyle } from "../../src/index.js";
import { loadStage } from "../../src/node.js";
import { runCommand, scratchFile, scratchFolder } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { EXAMPLE_MISSION } from "../support/notebooks.js";
import { describeWithRealData, missionPath, stageNames } from "../support/real-data.js";
import { csvOf, gpxOf, gpxTrack, LEFT_BEND, onEarth } from "../support/tracks.js";

const options = { style: loadStyle() };
const EXAMPLE = await loadStage(EXAMPLE_MISSION);
const tracksOf = ({ driveline }) => ({ name: "recce", lines: [driveline] });
const SPLINE = "rally/drivelineSpline.json";

function copyOfExample() {
  const folder = join(scratchFolder(), "mission");
  cpSync(EXAMPLE_MISSION, folder, { recursive: true });
  return folder;
}

describe("writing a mission", () => {
  const warningsOf = async (input, folder) =>
    (await runCommand(["analyze", input, "--mission", folder, "--force"])).stderr;

  it("says what would hide the notebook, and that the race is missing", async () => {
    const folder = copyOfExample();
    expect(await warningsOf(EXAMPLE_MISSION, folder)).not.toMatch(/enthusiast|race|heights|frame/);
    writeFileSync(join(folder, "rally/notebooks/enthusiast.notebook.json"), "{}");
    rmSync(join(folder, "race.race.json"));
    const { stderr } = await runCommand(["migrate", EXAMPLE_MISSION, "--mission", folder, "--force"]);
    expect(stderr).toMatch(/loads \S+enthusiast.notebook.json in place of.*\n.*has no race.race.json/);
  });

  it("says that a line has no heights, or is not in the level's frame", async () => {
    const gps = scratchFile("log.gpx", gpxOf(gpxTrack("log", onEarth(LEFT_BEND, 46, 10))));
    expect(await warningsOf(gps, scratchFolder())).toMatch(/not in a level's frame.*\n.*no heights/);
    expect((await runCommand(["analyze", gps, "--format", "notebook"])).stderr).toMatch(/not in a level's frame/);
    const elsewhere = scratchFile(
      "line.csv",
      csvOf(
        "x,y,z",
        LEFT_BEND.map(([x, y]) => `${x},${y - 900},5`),
      ),
    );
    expect(await warningsOf(elsewhere, copyOfExample())).toMatch(
      /another stage's, or the line is not in the level's frame/,
    );
  });

  it("keeps the properties of the spline that it replaces", async () => {
    const folder = copyOfExample();
    const properties = { speedLimitKph: 80, useRaycast: false };
    writeFileSync(
      join(folder, SPLINE),
      JSON.stringify({
        nodes: [
          [0, 900, 0],
          [50, 900, 0],
          [99, 950, 0],
        ],
        properties,
      }),
    );
    await warningsOf(EXAMPLE_MISSION, folder);
    const spline = JSON.parse(readFileSync(join(folder, SPLINE), "utf8"));
    expect([spline.nodes.length > 20, spline.properties]).toEqual([true, properties]);
  });

  it("gives a spline in which no stop is found", async () => {
    const folder = scratchFolder();
    await runCommand(["migrate", EXAMPLE_MISSION, "--mission", folder]);
    expect((await runCommand(["audit", folder])).stderr).toBe("");
  });
});

describe("opening a stage", () => {
  it("refuses the race of another, and warns of one that runs the other way", () => {
    const { start, finish } = EXAMPLE.race;
    const open = (race) => openSources({ tracks: tracksOf(EXAMPLE), race, options });
    const astray = { start, via: [{ x: 0, y: -900, z: 0 }], finish };
    for (const attempt of [() => open(astray), () => openSources({ race: astray, options }, open().stage.input)]) {
      expect(attempt).toThrow(cornerfitError("invalid-argument", /race of another stage/));
    }
    expect(open({ start: finish, finish: start }).stage.warnings).toMatchObject([{ code: "race-reversed" }]);
  });

  it("takes its own race with a recce that stops early", () => {
    const [x, y] = ["x", "y"].map((axis) => EXAMPLE.driveline[axis].slice(0, 800));
    const { stage } = openSources({ tracks: { name: "part", lines: [{ x, y }] }, race: EXAMPLE.race, options });
    expect(stage.timed).toEqual({ start: expect.closeTo(20, 0), end: stage.road.length });
  });

  it("keeps its direction when its file is read again", () => {
    const { input } = openSources({ tracks: tracksOf(EXAMPLE), options: { ...options, reverse: true } }).stage;
    expect(openSources(readAgain({ tracks: tracksOf(EXAMPLE), options }, input)).stage.road.reverse).toBe(true);
  });

  it("says that a style alone needs a stage", () => {
    expect(() => openSources({ options })).toThrow(cornerfitError("invalid-argument", /^A style needs a stage/));
  });
});

describeWithRealData("the real races", () => {
  it("belong to their own road, also to a recce that stops early, and to no other", async () => {
    const missions = await Promise.all(stageNames.map((name) => loadStage(missionPath(name))));
    const roadName = (i) => stageNames[i].replace(/rev$/, "");
    const refused = [];
    missions.forEach(({ driveline, race }, i) => {
      const road = createRoad(driveline);
      expect(missions.map((other) => isAnotherRace(road, other.race))).toEqual(
        missions.map((_, k) => roadName(k) !== roadName(i)),
      );
      for (const share of [0.3, 0.5, 0.6, 0.7, 0.8, 0.9]) {
        const [x, y] = [driveline.x, driveline.y].map((column) => column.slice(0, share * column.length));
        if (isAnotherRace(createRoad({ x, y }), race)) refused.push(`${share} of ${stageNames[i]}`);
      }
    });
    // This one is cut where its road leads away from the next gate, just as another stage's would.
    expect(refused).toEqual(["0.8 of ms1-mainrev"]);
  });
});
