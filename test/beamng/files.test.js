import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { notebookGeneration } from "../../src/beamng/notebook/check.js";
import { missionFiles } from "../../src/beamng/place/mission-files.js";
import { readNotebook, writeNotebook } from "../../src/beamng.js";
import { isNotebook } from "../../src/formats/notebook.js";
import { cornerfitError } from "../support/errors.js";
import { notebookOf, slots } from "../support/notebooks.js";
import { dataPath, describeWithRealData, notebookPath, stageNames } from "../support/real-data.js";

const waypoint = { waypointType: "cornerStart", pos: [1, 2, 3] };
const noteWith = (rest) => ({ pacenoteWaypoints: [waypoint], ...rest });

describe("reading and writing notebooks", () => {
  it("keeps the game's spellings of empty lists and infinity, and raw UTF-8", () => {
    const text =
      '{"pacenotes":[{"pacenoteWaypoints":{},"z":-9e999,"__proto__":[]}],"codrivers":{},"name":"Sørland 🏁"}';
    const notebook = readNotebook(new TextEncoder().encode(`\uFEFF${text}`));
    expect(notebook.pacenotes[0].pacenoteWaypoints).toEqual([]);
    expect(writeNotebook(notebook)).toBe(
      '{\n  "codrivers":{},\n  "name":"Sørland 🏁",\n  "pacenotes":[\n    {\n      "__proto__":[],\n' +
        '      "pacenoteWaypoints":{},\n      "z":-9e999\n    }\n  ]\n}\n',
    );
  });

  it("keeps any value under an unknown key", () => {
    const property = fc.property(fc.jsonValue({ maxDepth: 4 }), (extra) => {
      const text = JSON.stringify({ extra, pacenotes: [noteWith({ extra })] });
      expect(JSON.parse(writeNotebook(readNotebook(text)))).toEqual(JSON.parse(text));
    });
    fc.assert(property, { seed: 5 });
  });

  it.each([
    ["2023", undefined, { notes: { english: "3 left" } }],
    ["2024", "2", { notes: { english: { note: "3 left" } } }],
    ["early-2025", "3", { structured: { cornerChange: 0 } }],
    ["flat", "3", { structured: { cornerRadiusChange: 50 } }],
    ["slots", "4", { structured: slots({}) }],
  ])("knows the generation %s", (generation, version, note) => {
    expect(notebookGeneration(notebookOf([noteWith(note)], { version }))).toBe(generation);
  });

  it.each([
    [null, /note 2: a pacenote must be an object/],
    [{}, /note 2: pacenoteWaypoints must be a list, but it is missing/],
    [{ pacenoteWaypoints: [waypoint, { ...waypoint, pos: [1, "x", 3] }] }, /note 2: pacenoteWaypoints\[1\]\.pos/],
    [{ pacenoteWaypoints: [{ ...waypoint, pos: [1, 2] }] }, /note 2: pacenoteWaypoints\[0\]\.pos/],
    [noteWith({ notes: { german: { note: 7 } } }), /note 2: notes\.german\.note must be text/],
    [noteWith({ structured: { cornerSeverity: "tight" } }), /note 2: structured: cornerSeverity/],
    [noteWith({ structured: slots({ 1: { type: "caution", level: 9 } }) }), /note 2: structured\.items\.1\.level/],
    [noteWith({ structured: slots({ 7: { type: "cut" } }) }), /note 2: structured\.items must be keyed 1 to 6/],
    [noteWith({ structured: { schemaVersion: 4, items: {} } }), /note 2: structured\.schemaVersion/],
    [noteWith({ intensityVariation: 150 }), /note 2: intensityVariation/],
    [noteWith({ metadata: "x" }), /note 2: metadata/],
  ])("names the note and field of fault %#", (note, message) => {
    expect(() => notebookOf([noteWith({}), note])).toThrow(cornerfitError("invalid-notebook", message));
  });

  it("refuses files that it could not write back as they are", () => {
    const read = (input) => () => readNotebook(input, { name: "a.json" });
    expect(read('{\n"pacenotes":[')).toThrow(/^a\.json: line 2: .*cut off/);
    expect(read(Buffer.from('{"pacenotes":[],"name":"é"}', "latin1"))).toThrow(/UTF-8/);
    expect(read('{"pacenotes":[],"version":"5"}')).toThrow(/version must be one of/);
    expect(read(`{"pacenotes":[],"x":${"[".repeat(100)}${"]".repeat(100)}}`)).toThrow(cornerfitError("limit-exceeded"));
    expect(read('{"pacenotes":{},"pathnodes":[]}')).toThrow(/race/);
    for (const other of ["", "x,y\n1,2", '{"ts":1}\n{"ts":2}']) expect(read(other)).toThrow(/not a notebook/);
  });

  it("tells notebooks from other JSON", () => {
    const others = ['{"pacenotes":{},"pathnodes":[]}', '{"tracks":[{"pacenotes":[]}]}', '{"points":[]}', "x,y\n1,2"];
    expect(others.filter((text) => isNotebook(text))).toEqual([]);
    expect(['{"pacenotes":{}}', '\uFEFF {"pacenotes": [{"na'].map((text) => isNotebook(text))).toEqual([true, true]);
  });
});

describeWithRealData("authors' notebooks", () => {
  const older = readdirSync(dataPath("notebooks")).map((name) => dataPath("notebooks", name));
  it.each([...older, ...stageNames.map(notebookPath)])("%s is written back whole", (path) => {
    const bytes = readFileSync(path);
    expect(isNotebook(bytes)).toBe(true);
    expect(JSON.parse(writeNotebook(readNotebook(bytes)))).toStrictEqual(JSON.parse(bytes.toString()));
  });
});

describe("a mission folder", () => {
  it("gives the files that the game prefers, and is refused if it holds no mission or two", () => {
    const best = [
      "m/aipacenotes/recce/primary/driveline.json",
      "m/rally/notebooks/b.notebook.json",
      "m/race.race.json",
    ];
    const rest = ["m/aipacenotes/notebooks/primary.notebook.json", "m/rally/notebooks/c.notebook.json", "m/info.json"];
    expect(missionFiles("m", [...rest, ...best])).toEqual(best);
    expect(missionFiles("rally", ["rally/finalDriveline.json", "rally/drivelineSpline.json"])).toEqual([
      "rally/drivelineSpline.json",
    ]);
    expect(() => missionFiles("m", ["m/info.json"])).toThrow(/m: not a mission folder/);
    expect(() => missionFiles("m", [...best, "m/n/rally/finalDriveline.json"])).toThrow(/one mission at a time/);
  });
});
