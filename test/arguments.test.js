import { describe, expect, it } from "vitest";
import * as beamng from "../src/beamng.js";
import * as formats from "../src/formats.js";
import * as core from "../src/index.js";
import * as node from "../src/node.js";
import { EXAMPLE } from "./support/command.js";
import { cornerfitError } from "./support/errors.js";
import { EXAMPLE_MISSION } from "./support/notebooks.js";
import { drive, inDegrees, left, lineOf, straight } from "./support/roads.js";

const points = drive([straight(50), left(30, 90), straight(50)]);
const line = formats.fromGeographic(inDegrees(lineOf(points)));
const notes = core.createNotes(line);
const track = core.toTrack(notes);
const notebook = beamng.notebookFromNotes(notes);
const [note] = track.pacenotes;

/** Sound arguments for each function. */
const CALLS = {
  analyzeDriveline: [line, {}],
  createRoad: [line, {}],
  createNotes: [line, {}],
  toTrack: [notes],
  addNote: [notes, { start: 0, end: 10 }, {}],
  moveNote: [notes, 1, { start: 10 }],
  setNote: [notes, 1, {}],
  resetNote: [notes, 1, []],
  mergeNotes: [notes, 1, {}],
  retypeNote: [notes, 1, "3 left, rocks"],
  deleteNote: [notes, 1],
  fitCircle: [points, {}],
  fitCircles: [core.toBatch([points]), {}],
  fitCirclesInto: [core.toBatch([points]), {}, {}],
  fitCircle3d: [points, {}],
  measureCornersInto: [core.toBatch([points]), {}, {}],
  compareFits: [points, { methods: ["kasa"] }],
  toBatch: [[points]],
  measureCorner: [points, {}],
  measureCorners: [core.toBatch([points]), {}],
  measurePartition: [structuredClone(notebook.pacenotes[0]), points, {}],
  drawCorner: [note.measurements],
  composeText: [note.structured, {}],
  composeTiles: [note.structured, {}],
  parseNote: ["two left", {}],
  loadStyle: ["1-6"],
  formatClock: [0, "tenths"],
  countdownLine: [{ type: "count", value: 1 }, {}],
  auditNotebook: [notebook, line, {}],
  measureNotebook: [notebook, line, {}],
  placeNotes: [notebook, line, {}],
  migrateNotebook: [notebook, {}],
  notebookFromNotes: [track.pacenotes, {}],
  notebookGeneration: [notebook],
  calibrateStyle: [[{ notebook, driveline: line }], {}],
  readNotebook: [beamng.writeNotebook(notebook), {}],
  writeNotebook: [notebook],
  isNotebook: ["{}"],
  fromGeographic: [line],
  noteColumns: [line, {}],
  noteRows: [track],
  readTracks: ["x,y\n0,0\n5,0\n9,2", {}],
  readPoints: ["x,y\n0,0\n5,0\n9,2", {}],
  writeCsv: [[track]],
  writeJson: [[track]],
  writeSheet: [[track], {}],
  writeGeoJson: [[track], [line], {}],
  loadTracks: [EXAMPLE, {}],
  loadPoints: [EXAMPLE, {}],
  loadNotebook: [EXAMPLE_MISSION],
  loadStage: [EXAMPLE_MISSION, {}],
  findMission: [EXAMPLE_MISSION],
  readStyle: ["1-6"],
};
const library = { ...core, ...formats, ...beamng, ...node };
const WRONG = [null, undefined, 7, 7n, "none such", {}, [], [null], [{}]];

describe("a wrong argument", () => {
  it.each(Object.entries(CALLS))("to %s never gives a bare error", async (name, sound) => {
    for (const index of sound.keys()) {
      for (const wrong of WRONG) {
        const outcome = await (async () => library[name](...sound.with(index, wrong)))().catch((error) => error);
        if (outcome instanceof Error)
          expect(outcome.name, `argument ${index + 1}: ${outcome.stack}`).toBe("CornerfitError");
      }
    }
  });

  it("is named where a column holds BigInts", () => {
    const time = BigInt64Array.from(points, (_, i) => BigInt(i));
    expect(() => core.analyzeDriveline({ ...line, time })).toThrow(cornerfitError("invalid-argument", /time.*BigInt/));
    expect(() => core.createRoad({ lat: line.lat, lon: line.lon, time })).toThrow(
      cornerfitError("invalid-argument", /time.*BigInt/),
    );
    expect(() => core.fitCircle({ x: time, y: line.y })).toThrow(cornerfitError("invalid-argument", /x.*BigInt/));
  });

  it("carries the option's name", () => {
    expect(() => core.createRoad(line, { lap: 2 })).toThrow(expect.objectContaining({ option: "lap" }));
  });

  it("is not `meters`", () => {
    expect(formats.writeSheet([core.analyzeDriveline(line, { units: "meters" })], { units: "meters" })).toBe(
      formats.writeSheet([track]),
    );
    expect(core.loadStyle({ ...core.loadStyle(), units: "meters" }).units).toBe("metres");
  });
});
