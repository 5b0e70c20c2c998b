import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { savedStageIn } from "../../src/beamng/saved/saved-stage.js";
import { openRerouted, openSources } from "../../src/beamng/stage/open.js";
import { prepareStage } from "../../src/beamng/stage/prepare.js";
import { savedNotebook } from "../../src/beamng/stage/save.js";
import { auditNotebook, readNotebook, writeNotebook } from "../../src/beamng.js";
import { createRoad, loadStyle, toTrack } from "../../src/index.js";
import { cornerfitError } from "../support/errors.js";
import { left, right, straight } from "../support/notebooks.js";

const LINE = syntheticRoad([
  ...[straight(400), left(9, 170), straight(60), left(90, 40), straight(10), right(50, 60), straight(100)],
  ...[{ length: 60, hump: 1.5 }, straight(100), right(400, 7), straight(150), right(30, 80), straight(100)],
]);
const options = { style: loadStyle() };
const STAGE = prepareStage({ lines: [LINE], track: 0, options });
const savedBy = (stage, isFlat = false) => readNotebook(writeNotebook(savedNotebook(stage, isFlat).notebook));
const reopened = (content, tracks) => openSources({ notebook: { name: "saved", content }, tracks, options }).stage;
const callsOf = (stage) => toTrack(stage).pacenotes.map(({ text, start, end }) => [text, start, end]);
const shifted = (by) => ({ ...LINE, x: LINE.x.map((x) => x + by) });

describe("a downloaded notebook", () => {
  it("opens from version 1", () => {
    const fields = { cornerDirection: -1, cornerSeverity: 68, modWater: true };
    const cornerfitViewer = {
      schemaVersion: 1,
      line: { name: "old", x: LINE.x.join(" "), y: LINE.y.join(" ") },
      options: { style: loadStyle("6-1"), detail: "fewer" },
      notes: [{ start: 400, end: 428, fields, hand: { circles: "two", set: ["cornerSeverity", "modWater"] } }],
      cleared: [{ start: 398, end: 430 }],
    };
    const stage = reopened({ pacenotes: [], cornerfitViewer });
    expect(stage.list).toMatchObject([{ origin: "hand", circles: "two" }]);
    expect(toTrack(stage).pacenotes[0].text).toBe("six left, watersplash");
  });

  it("opens a reversed lap of version 1 on the road that its notes were made for", () => {
    const lap = [straight(200), left(40, 180), straight(200), left(40, 180)];
    const { x, y } = syntheticRoad([...lap, ...lap, straight(100)]);
    const line = { x: x.join(" "), y: y.join(" ") };
    const cornerfitViewer = {
      schemaVersion: 1,
      line,
      options: { ...options, lap: 1, reverse: true },
      notes: [],
      cleared: [],
    };
    expect(reopened({ pacenotes: [], cornerfitViewer }).road.at(0)).toMatchObject({ x: x.at(-1), y: y.at(-1) });
  });

  it("keeps its calls where the analysis has changed since", () => {
    const [first, , ...rest] = STAGE.list;
    const older = { ...STAGE, list: [{ ...first, structured: { ...first.structured, cornerSeverity: 47 } }, ...rest] };
    expect(callsOf(reopened(savedBy(older)))).toEqual(callsOf(older));
  });

  it("is an author's notebook once it was changed elsewhere, or comes with another recording", () => {
    const notebook = savedBy(STAGE, true);
    const originWith = (tracks) => reopened(notebook, tracks).list[0].origin;
    expect(originWith({ name: "same", lines: [LINE] })).toBe("measured");
    expect(originWith({ name: "other", lines: [shifted(1)] })).toBe("author");
    expect(auditNotebook(notebook, shifted(1))).toEqual([]);
    notebook.pacenotes[0].structured.cornerDirection = 1;
    expect(reopened(notebook).list[0]).toMatchObject({ origin: "author", structured: { cornerDirection: 1 } });
  });

  it("names the place where it is damaged", () => {
    const notebook = savedBy(STAGE);
    notebook.cornerfitViewer.notes[1].start = "far";
    expect(() => reopened(notebook)).toThrow(
      cornerfitError("invalid-notebook", /saved: cornerfitViewer.notes.1.start/),
    );
  });

  it.each([1, Infinity])("is refused on another road, and finds its own among a file's tracks (%d notes)", (most) => {
    const notebook = savedBy({ ...STAGE, list: STAGE.list.slice(0, most) });
    const open = (...lines) => reopened(notebook, { name: "log", lines });
    expect(() => open(shifted(5000))).toThrow(cornerfitError("invalid-argument", /saved: .*another road/));
    expect(open(shifted(5000), shifted(1)).input.track).toBe(1);
  });
});

describe("a download of merged passes", () => {
  const pass = (name, by, speed) => ({ ...shifted(by), name, time: LINE.x.map((_, i) => (2 * i) / speed) });
  const input = { lines: [pass("slow", -0.5, 10), pass("quick", 0.5, 20)], track: 0, merge: "tracks", options };

  it.each([{}, { reverse: true, accuracy: 1 }])("opens on the same road with its passes, with %o", (changes) => {
    const before = openRerouted(input, changes).stage;
    const notebook = savedBy(before);
    for (const tracks of [undefined, { name: "logs", lines: input.lines }]) {
      const after = reopened(notebook, tracks);
      expect([toTrack(after), after.passes]).toEqual([toTrack(before), before.passes]);
    }
    const { line, options: made } = savedStageIn(notebook);
    const { reverse, source, accuracy } = made;
    expect(createRoad(line, { reverse, source, accuracy }).at(700)).toEqual(before.road.at(700));
  });

  /** As if another release had merged them a little or a lot otherwise. */
  it.each([
    [0.3, [10, 20]],
    [50, []],
  ])("keeps its notes in place and its passes where a merge today lies %d m off", (by, speeds) => {
    const before = prepareStage(input);
    const notebook = savedBy(before);
    const { passes } = notebook.cornerfitViewer;
    for (const line of passes.lines) line.x = line.x.replace(/\S+/g, (x) => Number(x) + by);
    const after = reopened(notebook);
    expect(callsOf(after)).toEqual(callsOf(before));
    expect(after.passes.map(({ timing }) => Math.round(timing.corners[1].figures.entrySpeed))).toEqual(speeds);
    expect(savedBy(after).cornerfitViewer.passes).toEqual(passes);
    const again = openRerouted(after.input, { merge: "tracks" }).stage;
    expect([again.passes.length, again.road.at(0).x - before.road.at(0).x]).toEqual([2, expect.closeTo(by, 1)]);
  });
});
