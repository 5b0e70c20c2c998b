import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as core from "cornerfit";
import * as beamng from "cornerfit/beamng";
import * as formats from "cornerfit/formats";
import * as node from "cornerfit/node";
import { afterAll, describe, expect, it } from "vitest";
import { EXAMPLE } from "./support/command.js";
import { cornerfitError } from "./support/errors.js";
import { EXAMPLE_MISSION } from "./support/notebooks.js";
import { drive, inDegrees, left, lineOf, straight } from "./support/roads.js";

const points = drive([straight(50), left(30, 90), straight(50)]);
const line = formats.fromGeographic(inDegrees(lineOf(points)));
const notes = core.createNotes(line);
const track = core.toTrack(notes);
const curves = core.measureCurves(line);
const fitted = core.fitPolyline(line, { tolerance: 0.1 });
const notebook = beamng.notebookFromNotes(notes);
const authored = beamng.notesOfNotebook(notebook, line);
const [note] = track.pacenotes;
const batch = core.toBatch([points]);
const passes = [line, core.createRoad(line)];
const TABLE = "x,y\n0,0\n5,0\n9,2";
const FOLDER = mkdtempSync(join(tmpdir(), "cornerfit-"));
afterAll(() => rmSync(FOLDER, { recursive: true }));

/** Marks a function's options, with the name of one that it knows. */
const KNOWN = Symbol("known");
const options = (known, given = {}) => Object.defineProperty(given, KNOWN, { value: known });

/** Sound arguments for each function and class. */
const CALLS = {
  analyzeDriveline: [line, options("reverse")],
  createRoad: [line, options("reverse")],
  createNotes: [line, options("detail")],
  noteColumns: [line, options("detail")],
  measureCurves: [line, options("accuracy")],
  mergeRoads: [passes, options("startLine")],
  comparePasses: [passes, options("startLine")],
  toTrack: [notes],
  addNote: [notes, { start: 0, end: 10 }, {}],
  moveNote: [notes, 1, options("start", { start: 10 })],
  setNote: [notes, 1, {}],
  resetNote: [notes, 1, []],
  mergeNotes: [core.addNote(notes, { start: 120, end: 135 }), 1, options("acrossStraight")],
  retypeNote: [notes, 1, "3 left, rocks"],
  deleteNote: [notes, 1],
  noteText: [notes.list[0], notes.style],
  fitAlignment: [points, options("tolerance", { tolerance: 0.1 })],
  fitPolyline: [line, options("tolerance", { tolerance: 0.1 })],
  fitCircle: [points, options("method")],
  fitCircle3d: [points, options("weights")],
  fitCircles: [batch, options("tolerance")],
  fitCirclesInto: [batch, {}, options("method")],
  compareFits: [points, options("methods", { methods: ["kasa"] })],
  benchmarkFits: [options("trials", { methods: ["kasa"], degrees: 90, trials: 2 })],
  toBatch: [[points]],
  measureCorner: [points, options("halfpoint")],
  measureCorners: [batch, options("fitThreshold")],
  measureCornersInto: [batch, {}, options("search")],
  measurePartition: [structuredClone(notebook.pacenotes[0]), points, options("style")],
  drawCorner: [note.measurements],
  Structured: [],
  composeText: [note.structured, options("gapAfter")],
  composeTiles: [note.structured, options("noData")],
  parseNote: ["two left", options("style")],
  loadStyle: ["1-6"],
  formatClock: [0, "tenths"],
  createCodriver: [notes, options("lead")],
  countdownLine: [{ type: "count", value: 1 }, options("style")],
  StagedCountdownTest: [options("timeOfDay")],
  StagedCountdown: [new core.StagedCountdownTest(), options("countFrom")],
  auditNotebook: [notebook, line, options("language")],
  measureNotebook: [notebook, line, options("style")],
  placeNotes: [notebook, line, options("style")],
  migrateNotebook: [notebook, options("driveline")],
  notebookFromNotes: [track.pacenotes, options("driveline")],
  calibrateStyle: [[{ notebook, driveline: line }], options("style")],
  readNotebook: [beamng.writeNotebook(notebook), options("name")],
  writeNotebook: [notebook],
  notesOfNotebook: [notebook, line, options("style")],
  notebookWithEdits: [notebook, authored, options("language")],
  auditNotes: [notebook, authored, options("language")],
  fixFinding: [authored, { id: 1, remedy: null }],
  fixNotebook: [notebook, line, options("style")],
  rallyFolder: [notebook, line, options("style")],
  fromGeographic: [line],
  readTracks: [TABLE, options("columns")],
  readPoints: [TABLE, options("decimal")],
  noteRows: [track],
  writeCsv: [[track]],
  writeJson: [[track]],
  writeSheet: [[track], options("units")],
  writeGeoJson: [[track], [line], options("reverse")],
  writeGpx: [[track], [line], options("reverse")],
  writeKml: [[track], [line], options("reverse")],
  writeRbrNotes: [notes],
  curveRows: [curves],
  trackRow: [curves],
  writeCurveCsv: [[curves]],
  writeCurveJson: [[curves]],
  writeCurveSheet: [[curves], options("units")],
  writeCurveGeoJson: [[curves]],
  writeLandXml: [[curves], options("lines", { lines: [line] })],
  writeOpenDrive: [[fitted], options("laneWidth", { lines: [line] })],
  writeDxf: [[curves], options("projection")],
  writeSvg: [[curves], options("projection")],
  writeElementSheet: [[fitted]],
  writeElementJson: [[fitted]],
  writeElementCsv: [[fitted]],
  writeElementGeoJson: [[fitted]],
  readPolylines: [TABLE, options("columns")],
  loadPolylines: [EXAMPLE, options("track")],
  loadTracks: [EXAMPLE, options("track")],
  loadPoints: [EXAMPLE, options("columns")],
  loadNotebook: [EXAMPLE_MISSION],
  loadStage: [EXAMPLE_MISSION, options("driveline")],
  findMission: [EXAMPLE_MISSION],
  readStyle: ["1-6"],
  analyzeBatch: [EXAMPLE, options("jobs", { jobs: 1 })],
};
/** These write files, so they are not tried with wrong paths. */
const WRITING = {
  saveNotebook: [join(FOLDER, "a.notebook.json"), notebook, options("force")],
  saveRallyFolder: [FOLDER, beamng.rallyFolder(notebook, line).files, options("force")],
  writeBatch: [EXAMPLE, join(FOLDER, "notes.csv"), options("resume")],
};
const library = { ...core, ...formats, ...beamng, ...node };
const WRONG = [null, undefined, 7, 7n, "none such", {}, [], [null], [{}]];

/** What a function returns or throws. A batch does nothing until it is asked for a result. */
async function outcomeOf(name, args) {
  try {
    const result = await (/^[A-Z]/.test(name) ? new library[name](...args) : library[name](...args));
    if (result?.[Symbol.asyncIterator]) for await (const first of result) return first;
    return result;
  } catch (error) {
    return error;
  }
}

describe("every export", () => {
  const calls = { ...CALLS, ...WRITING };
  const functions = Object.keys(library).filter(
    (name) => typeof library[name] === "function" && name !== "CornerfitError",
  );

  it("is tried here, with its options if it takes any", () => {
    expect(Object.keys(calls).sort()).toEqual(functions.toSorted());
    const takesOptions = (name) => /^[^{]*\b(?:options|settings|given) = \{\}/.test(library[name]);
    expect(functions.filter((name) => takesOptions(name) && !calls[name].at(-1)[KNOWN])).toEqual([]);
  });

  it("is named in the docs, and comes from one entry point", () => {
    const folder = join(import.meta.dirname, "../docs");
    const pages = readdirSync(folder).filter((name) => name.endsWith(".md"));
    const words = new Set(pages.flatMap((name) => readFileSync(join(folder, name), "utf8").split(/\W+/)));
    expect([core, formats, beamng, node].flatMap(Object.keys).filter((name) => !words.delete(name))).toEqual([]);
  });

  it.each(Object.entries(calls).filter(([, args]) => args.at(-1)?.[KNOWN]))(
    "%s refuses a misspelt option, and names the right one",
    async (name, args) => {
      const known = args.at(-1)[KNOWN];
      const outcome = await outcomeOf(name, args.with(-1, { ...args.at(-1), [`${known}d`]: true }));
      expect(outcome).toEqual(cornerfitError("invalid-option", new RegExp(`"${known}d".*"${known}"`)));
    },
  );
});

describe("a wrong argument", () => {
  it.each(Object.entries(CALLS))("to %s never gives a bare error", async (name, sound) => {
    for (const index of sound.keys()) {
      for (const wrong of WRONG) {
        // With sound options of its own, the benchmark would run in full.
        if (name === "benchmarkFits" && (wrong === undefined || wrong?.constructor === Object)) continue;
        const outcome = await outcomeOf(name, sound.with(index, wrong));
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
