import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/synthetic.js";
import { migrateNotebook, rallyFolder, writeNotebook } from "../../src/beamng.js";
import { readTracks } from "../../src/formats.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { gameCalls, judged, nodesOf } from "../support/game.js";
import { EXAMPLE_MISSION, left, notebookOf, reopened, right, slots, stageOf, straight } from "../support/notebooks.js";
import { describeWithRealData, missionPath, stageNames } from "../support/real-data.js";

const [SPLINE, NOTEBOOK] = ["rally/drivelineSpline.json", "rally/notebooks/structured.notebook.json"];
const UNSAFE = ["too-fast", "direction", "unchecked"];
const GRADES = ["one", "two", "three", "four", "five", "six"];

const pointsOf = ({ x, y, z }) => Array.from(x, (_, i) => [x[i], y[i], z[i]]);
const listedIn = (changes) => changes.flatMap(({ kind, note }) => (UNSAFE.includes(kind) ? note : []));
const sorted = (numbers) => numbers.toSorted((a, b) => a - b);
const callsIn = ({ files }) => gameCalls(JSON.parse(files[SPLINE]), JSON.parse(files[NOTEBOOK]));
const filesIn = (folder) => [SPLINE, NOTEBOOK].map((path) => readFileSync(join(folder, path), "utf8"));

/** Corners of known grades, whose waypoints were put by eye: too far out, and beside the line. */
function sloppyStage(seed) {
  const random = seededRandom(seed);
  const spread = (size) => Math.max(-2, Math.min(2, random.normal())) * size;
  const corners = Array.from({ length: 18 }, (_, i) => ({
    grade: (i + seed) % 6,
    side: spread(1) < 0 ? "left" : "right",
  }));
  const { line, span, note } = stageOf([
    ...corners.flatMap(({ grade, side }) => [
      straight(90),
      { left, right }[side]([13, 25, 45, 76, 112, 170][grade], [90, 70, 55, 35, 25, 15][grade]),
    ]),
    straight(90),
  ]);
  const notes = corners.map(({ grade, side }, i) => {
    const [from, to] = span(2 * i + 1);
    const written = note([from - Math.abs(spread(15)), to + Math.abs(spread(15))], `${GRADES[grade]} ${side}`);
    for (const { pos } of written.pacenoteWaypoints) pos.splice(0, 2, pos[0] + spread(1.5), pos[1] + spread(1.5));
    return written;
  });
  return { line, corners, notebook: notebookOf(notes) };
}

describe.each([1, 2])("invented stage %i, as the game will call it", (seed) => {
  const { line, corners, notebook } = sloppyStage(seed);

  it("has every difference listed by a plain migration", () => {
    const { notebook: migrated, changes } = migrateNotebook(notebook, { driveline: line });
    const spline = { nodes: nodesOf(pointsOf(line)) };
    expect(sorted(listedIn(changes))).toEqual(judged(spline, migrated).unsafe);
    expect(gameCalls(spline, migrated).map(({ length }) => length)).toEqual(corners.map(() => ""));
  });

  it("is what the author wrote, in a rally folder", () => {
    const folder = rallyFolder(notebook, line);
    expect(callsIn(folder)).toEqual(
      corners.map(({ grade, side }) => ({ side, grade: grade + 1, length: "", offset: expect.closeTo(0, 4) })),
    );
    expect(folder.changes).toEqual([]);
    expect(folder.notebook.pacenotes.filter(({ structured }) => structured.items[4].riskIntensity)).toEqual([]);
    expect(folder.notebook.pacenotes.map(({ metadata }) => metadata.cornerfit.originalWaypoints)).toEqual(
      notebook.pacenotes.map(({ pacenoteWaypoints }) => pacenoteWaypoints.toReversed()),
    );
    const [spline] = readTracks(folder.files[SPLINE]);
    expect(rallyFolder(reopened(folder.notebook), spline).files).toEqual(folder.files);
  });
});

describe("a rally folder", () => {
  const { line, span, note } = stageOf([straight(100), left(76, 20), straight(150), right(45, 90), straight(100)]);

  it("mends the call of a waypoint that lies beside the line", () => {
    const beside = note(span(1), "four left");
    for (const { pos } of beside.pacenoteWaypoints) pos[1] -= 2;
    const notebook = notebookOf([beside]);
    expect(migrateNotebook(notebook, { driveline: line }).changes).toMatchObject([{ kind: "direction" }]);
    expect(callsIn(rallyFolder(notebook, line))).toMatchObject([{ side: "left", grade: 4 }]);
  });

  it("turns reversed waypoints round, says half long, and lists a note that the road contradicts", () => {
    const folder = rallyFolder(
      notebookOf([note(span(1), "four right"), note(span(3).toReversed(), "three right half long")]),
      line,
    );
    expect(callsIn(folder)).toMatchObject([{ side: "left" }, { side: "right", grade: 3, length: "half long" }]);
    expect(folder.changes).toMatchObject([{ kind: "direction", note: 1 }]);
  });

  it("leaves slots that were written in the game as they are, on the line that the game would make", () => {
    const notebook = notebookOf([
      note(span(3), "", { structured: slots({ 4: { type: "corner", descriptor: "bare" } }) }),
    ]);
    const folder = rallyFolder(notebook, line);
    expect(folder.notebook.pacenotes).toMatchObject(notebook.pacenotes);
    expect(JSON.parse(folder.files[SPLINE]).nodes).toEqual(nodesOf(pointsOf(line)));
    const flat = migrateNotebook(notebook, { to: "flat", driveline: line }).notebook;
    expect(flat.pacenotes[0].structured).toMatchObject({ cornerDirection: 1, cornerSeverity: -1, cornerLength: 50 });
  });
});

describe("--mission", () => {
  it.each(["migrate", "analyze"])("of %s writes both files, and replaces none without --force", async (command) => {
    const folder = scratchFolder();
    const run = (...flags) => runCommand([command, EXAMPLE_MISSION, "--mission", folder, ...flags]);
    mkdirSync(join(folder, "rally/notebooks"), { recursive: true });
    writeFileSync(join(folder, NOTEBOOK), "mine");
    expect(await run()).toMatchObject({ status: 2, stderr: expect.stringMatching(/already exists; --force/) });
    expect([existsSync(join(folder, SPLINE)), readFileSync(join(folder, NOTEBOOK), "utf8")]).toEqual([false, "mine"]);
    const { status, stdout, stderr } = await run("--force");
    expect([status, stdout, readdirSync(join(folder, "rally"))]).toEqual([
      0,
      "",
      ["drivelineSpline.json", "notebooks"],
    ]);
    const { unsafe, corners } = judged(...filesIn(folder).map((text) => JSON.parse(text)));
    expect(corners).toBeGreaterThan(12);
    expect(unsafe).toEqual(sorted(listedBy(stderr)));
  });

  it("keeps a mission's own spline to the byte, without --force", async () => {
    const folder = scratchFolder();
    const { points } = JSON.parse(readFileSync(join(EXAMPLE_MISSION, "rally/finalDriveline.json"), "utf8"));
    const own = JSON.stringify(
      { nodes: points.filter((_, i) => i % 4 === 0), properties: { speedLimitKph: 80 } },
      null,
      1,
    );
    mkdirSync(join(folder, "rally"));
    writeFileSync(join(folder, SPLINE), own);
    const { status, stderr } = await runCommand(["migrate", EXAMPLE_MISSION, "--mission", join(folder, "rally")]);
    expect([status, filesIn(folder)[0]]).toEqual([0, own]);
    expect(judged(...filesIn(folder).map((text) => JSON.parse(text))).unsafe).toEqual(sorted(listedBy(stderr)));
  });

  it("is advised where the game would be silent, and refuses the flat form", async () => {
    const { line, span, note } = stageOf([straight(100), left(45, 60), straight(100)]);
    const folder = scratchFolder();
    for (const inner of ["notebooks", "recce/primary"])
      mkdirSync(join(folder, "aipacenotes", inner), { recursive: true });
    writeFileSync(
      join(folder, "aipacenotes/notebooks/primary.notebook.json"),
      writeNotebook(notebookOf([note(span(1), "3 left")])),
    );
    writeFileSync(
      join(folder, "aipacenotes/recce/primary/driveline.json"),
      pointsOf(line)
        .map(([x, y, z]) => JSON.stringify({ pos: { x, y, z } }))
        .join("\n"),
    );
    const said = async (...args) => (await runCommand(args)).stderr;
    expect(await said("migrate", folder)).toMatch(/will call no corner; --mission/);
    expect(await said("analyze", folder, "--format", "notebook")).toMatch(/will call no corner; --mission/);
    expect(await said("migrate", folder, "--to", "flat")).toMatch(/loads a flat notebook with empty notes/);
    expect(await said("migrate", folder, "--to", "flat", "--mission", folder)).toMatch(/cannot take --to flat/);
    await said("migrate", folder, "--mission", folder);
    expect(await said("migrate", folder)).not.toMatch(/warning/);
  });
});

function listedBy(stderr) {
  return [...stderr.matchAll(/note (\d+)(?: \(was \d+\))?: (?:too-fast|direction|unchecked):/g)].map(([, number]) =>
    Number(number),
  );
}

describeWithRealData("the real missions, as the game will call them", () => {
  it.each(["migrate", "analyze"])(
    "%s lists every unsafe corner, and at most 1.5 in 100",
    { timeout: 60_000 },
    async (command) => {
      const total = { listed: 0, corners: 0 };
      for (const name of stageNames) {
        const folder = scratchFolder();
        const listed = listedBy((await runCommand([command, missionPath(name), "--mission", folder])).stderr);
        const [spline, notebook] = filesIn(folder);
        const { unsafe, corners } = judged(JSON.parse(spline), JSON.parse(notebook));
        expect(
          unsafe.filter((number) => !listed.includes(number)),
          name,
        ).toEqual([]);
        total.listed += listed.length;
        total.corners += corners;
      }
      expect(total.corners).toBeGreaterThan(700);
      expect(total.listed / total.corners).toBeLessThanOrEqual(0.015);
    },
  );
});
