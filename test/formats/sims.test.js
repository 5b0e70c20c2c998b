import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { openSources } from "../../src/beamng/stage/open.js";
import { savedNotebook } from "../../src/beamng/stage/save.js";
import { notesOfNotebook } from "../../src/beamng.js";
import { sourcesIn } from "../../src/formats/stage-files.js";
import { readTracks, writeRbrNotes } from "../../src/formats.js";
import { analyzeDriveline, createNotes, loadStyle, parseNote, retypeNote, setNote } from "../../src/index.js";
import { loadStage } from "../../src/node.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { reopened } from "../support/notebooks.js";
import { describeWithRealData, missionPath } from "../support/real-data.js";
import { left, right, straight } from "../support/roads.js";

const FLAT = syntheticRoad(
  [straight(200), left(45, 70), straight(200), right(12, 170), straight(200), right(110, 40), straight(300)],
  { spacing: 1 },
);
/** It climbs at 15%, so the game's metres are 1.1% more than the plan's. They begin at 50. */
const SLOPE = 0.15;
const LINE = { x: FLAT.x, y: FLAT.y, z: Array.from(FLAT.x, (_, i) => SLOPE * i) };
const gameMetres = (plan) => 50 + plan * Math.hypot(1, SLOPE);

function drivelineIni(
  { x, y, z },
  every,
  tangentAt = (at, i) => at(i + 1).map((value, c) => (value - at(i - 1)[c]) / 2),
) {
  const at = (i) => [x, y, z].map((column) => column[Math.max(0, Math.min(x.length - 1, i))]);
  const rows = [];
  for (let i = 0, metres = 50; i < x.length; i++) {
    metres += Math.hypot(...at(i).map((value, c) => value - at(i - 1)[c]));
    if (i % every === 0) rows.push(`K${rows.length}=${[...at(i), ...tangentAt(at, i), metres, 0].join(", ")}`);
  }
  return ["[DRIVELINE]", `count=${rows.length}`, ...rows, ""].join("\r\n");
}

const pacenotesIni = (...entries) =>
  `[PACENOTES]\ncount = ${entries.length}\n${entries.map(([type, distance], i) => `[P${i}]\ntype = ${type}\ndistance = ${distance}\nflag = 0\n`).join("")}`;

function fastLane({ x, y, z }) {
  const bytes = Buffer.alloc(16 + 20 * x.length + 100);
  [7, x.length].map((value, i) => bytes.writeInt32LE(value, 4 * i));
  for (let i = 0; i < x.length; i++) {
    [x[i], z[i], -y[i], gameMetres(i)].map((value, c) => bytes.writeFloatLE(value, 16 + 20 * i + 4 * c));
    bytes.writeInt32LE(i, 32 + 20 * i);
  }
  return bytes;
}

function entriesOf(text) {
  const found = [...text.matchAll(/\[P(\d+)\]\r\ntype=(\d+)\r\ndistance=(\S+)\r\nflag=(\d+)/g)].map((match) =>
    match.slice(1).map(Number),
  );
  expect(text).toMatch(new RegExp(`^\\[PACENOTES\\]\r\ncount=${found.length}\r\n`));
  expect(found.map(([index]) => index)).toEqual([...found.keys()]);
  return found.map(([, type, distance, flag]) => ({ type, distance, flag }));
}

const isControl = ({ type }) => type >= 21 && type <= 24;
const isCorner = ({ type }) => type <= 11 || type === 25 || type === 26;
const cornersOf = (line) =>
  analyzeDriveline(line).pacenotes.map(({ structured }) => [structured.cornerDirection, structured.cornerSeverity]);
const INI = drivelineIni(LINE, 10);
const NOTES = createNotes(readTracks(INI)[0]);

describe("a sim's line", () => {
  it.each([
    ["unit tangents", INI],
    ["long tangents", drivelineIni(LINE, 10, (at, i) => at(i + 1).map((value, c) => 5 * (value - at(i - 1)[c])))],
    ["the way to the next point", drivelineIni(LINE, 6, (at, i) => at(i + 6).map((value, c) => value - at(i)[c]))],
    ["no tangents", drivelineIni(LINE, 6, () => [0, 0, 0])],
    ["comments and small letters", `\uFEFF; by hand\n\n${INI.toLowerCase().replaceAll("=", " = ")}`],
    ["Assetto Corsa's bytes", fastLane(LINE)],
  ])("gives the road's own corners from %s", (_, content) => {
    expect(cornersOf(readTracks(content)[0])).toEqual(cornersOf(LINE));
  });

  it("follows a circle between points that lie 30° apart", () => {
    const angles = Array.from({ length: 300 }, (_, i) => (i * Math.PI) / 180);
    const circle = {
      x: angles.map((a) => 40 * Math.cos(a)),
      y: angles.map((a) => 40 * Math.sin(a)),
      z: angles.map(() => 0),
    };
    const [{ x, y }] = readTracks(drivelineIni(circle, 30, (at, i) => [-at(i)[1], at(i)[0], 0]));
    expect(x.length).toBeGreaterThan(80);
    expect(Math.max(...x.map((_, i) => Math.abs(Math.hypot(x[i], y[i]) - 40)))).toBeLessThan(0.001);
  });

  it.each([
    [INI.slice(0, INI.indexOf("K40=")), /K40 of \d+ points is missing/],
    [INI.replaceAll(".", ","), /line 3: a point must be .* decimal points/],
    [pacenotesIni([21, 5]), /give its driveline.ini/],
    [fastLane(LINE).subarray(0, 1000), /cut off after 49 of its/],
  ])("is refused where it is damaged or is no line (%#)", (content, message) => {
    expect(() => readTracks(content)).toThrow(cornerfitError("invalid-file", message));
  });
});

describe("notes for Richard Burns Rally", () => {
  it.each([
    ["its own line", INI, 0],
    ["Assetto Corsa's", fastLane(LINE), 0],
    ["a line without distances", JSON.stringify({ x: [...LINE.x], y: [...LINE.y], z: LINE.z }), 50],
  ])("lie at the game's distances on %s", (_, content, less) => {
    const notes = createNotes(readTracks(content)[0]);
    const corners = entriesOf(writeRbrNotes(notes).text).filter(isCorner);
    expect(corners.map(({ type }) => type)).toEqual([2, 11, 7]);
    for (const [i, { distance }] of corners.entries()) {
      expect(Math.abs(distance - (gameMetres(notes.list[i].start) - less))).toBeLessThan(0.5);
    }
  });

  it("never make a grade faster", () => {
    // As the game's types are spoken by a co-driver who calls numbers.
    const names = { 0: "one", 1: "square", 2: "three", 3: "four", 4: "five", 5: "six", 26: "flat" };
    for (let cornerSeverity = 5; cornerSeverity <= 68; cornerSeverity++) {
      const [{ type }] = entriesOf(writeRbrNotes(setNote(NOTES, 1, { cornerSeverity })).text).filter(isCorner);
      const { structured } = parseNote(`${names[type]} left`).calls[0];
      expect(structured.cornerSquare ? 63 : structured.cornerSeverity).toBeGreaterThanOrEqual(cornerSeverity);
    }
  });

  it.each([
    [
      "double caution, three left long, don't cut, over crest",
      [
        [32, 0],
        [32, 0],
        [2, 1056],
        [16, 0],
      ],
      [],
    ],
    ["five left tightens to two, narrows", [[1, 5]], []],
    ["brake, four left short opens, moose", [[3, 0]], ["short", "opens", "brake", "moose"]],
    [
      "six left cut into two left, big jump",
      [
        [5, 64],
        [1, 0],
        [20, 0],
      ],
      ["big"],
    ],
    [
      "keep left, watersplash",
      [
        [30, 0],
        [17, 0],
      ],
      [],
    ],
  ])("say %j, and list the words without a code", (text, codes, unsaid) => {
    const notes = retypeNote(NOTES, 1, text);
    const { text: ini, warnings } = writeRbrNotes({ ...notes, list: notes.list.slice(0, 1) });
    expect(entriesOf(ini).flatMap((entry) => (isControl(entry) ? [] : [[entry.type, entry.flag]]))).toEqual(codes);
    expect(warnings.flatMap(({ figures }) => figures.words ?? [])).toEqual(unsaid);
  });

  const CONTROLS = [
    [21, 80.25],
    [23, 400],
    [22, 850.5],
    [24, 950],
  ];
  const controlsIn = (text) =>
    entriesOf(text)
      .filter(isControl)
      .map(({ type, distance }) => [type, distance]);

  it("keep the start, splits and finish of the pacenotes.ini beside the line, and never replace it", async () => {
    const folder = join(scratchFolder(), "Forest");
    mkdirSync(folder);
    const [line, old] = [join(folder, "driveline.ini"), join(folder, "pacenotes.ini")];
    writeFileSync(line, INI);
    expect((await runCommand(["analyze", line, "--format", "rbr"])).stderr).toMatch(
      /No pacenotes.ini came with the line/,
    );
    writeFileSync(old, pacenotesIni([3, 100], ...CONTROLS));
    const { stdout, stderr } = await runCommand(["analyze", line, "--format", "rbr"]);
    expect([controlsIn(stdout), entriesOf(stdout).filter(isCorner).length]).toEqual([CONTROLS, 3]);
    expect(stderr).not.toMatch(/pacenotes.ini/);
    expect((await runCommand(["analyze", line])).stdout).toMatch(/^Forest: .*over finish/s);
    const shorter = await runCommand(["analyze", line, "--format", "rbr", "--finish", "300"]);
    expect(controlsIn(shorter.stdout)).toEqual([CONTROLS[0], [22, expect.closeTo(gameMetres(300), 0)], CONTROLS[3]]);
    expect((await runCommand(["analyze", line, "-o", old, "--force"])).status).toBe(2);
    expect((await runCommand(["analyze", line, "--format", "rbr", "--reverse"])).stderr).toMatch(/one way.*--reverse/);
  });

  it("keep them on the page, and in its download", () => {
    const options = { style: loadStyle() };
    const files = Object.entries({ "driveline.ini": INI, "pacenotes.ini": pacenotesIni(...CONTROLS) });
    const { stage } = openSources(
      sourcesIn(
        files.map(([name, text]) => ({ name, bytes: Buffer.from(text) })),
        options,
      ),
    );
    const content = reopened(savedNotebook(stage, false).notebook);
    const again = openSources({ notebook: { name: "saved", content }, options }).stage;
    expect(controlsIn(writeRbrNotes(stage).text)).toEqual(CONTROLS);
    expect(writeRbrNotes(again)).toEqual(writeRbrNotes(stage));
  });
});

describeWithRealData("Pikes Peak as a Richard Burns Rally stage", () => {
  it("has a code for each corner of its author's, the same way, along a line 68 m longer than its plan", async () => {
    const { notebook, driveline } = await loadStage(missionPath("pikes-peak"));
    const notes = notesOfNotebook(notebook, driveline);
    const entries = entriesOf(writeRbrNotes(notes).text);
    const directions = notes.list.flatMap(({ typed }) =>
      parseNote(typed).calls.flatMap(({ structured }) => structured.cornerDirection || []),
    );
    expect(entries.filter(isCorner).map(({ type }) => (type <= 5 || type === 26 ? -1 : 1))).toEqual(directions);
    expect(Math.abs(entries.find(({ type }) => type === 22).distance - notes.road.length - 68)).toBeLessThan(2);
  });
});
