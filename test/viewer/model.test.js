import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { openSources } from "../../src/beamng/stage/open.js";
import { prepareStage } from "../../src/beamng/stage/prepare.js";
import { rerouted } from "../../src/beamng/stage/stage.js";
import { readNotebook } from "../../src/beamng.js";
import { loadStyle, setNote, toTrack } from "../../src/index.js";
import { warning } from "../../src/messages/warnings.js";
import { downloadOf } from "../../src/viewer/download.js";
import { Editor } from "../../src/viewer/model/editor.js";
import { fromStart } from "../../src/viewer/model/units.js";
import { sizeOf, titleOf, warningsOf } from "../../src/viewer/model/wording.js";
import { left, right, straight } from "../support/notebooks.js";

const LINE = syntheticRoad([
  ...[straight(400), left(9, 170), straight(60), left(90, 40), straight(10), right(50, 60), straight(100)],
  ...[{ length: 60, hump: 1.5 }, straight(100), right(400, 7), straight(150), right(30, 80), straight(100)],
]);
const options = { style: loadStyle() };
const stageOf = (changes) => prepareStage({ lines: [LINE], track: 0, options: { ...options, ...changes } });
const notesIn = ({ notes }) => toTrack(notes).pacenotes;
const set = (editor, fields) => editor.edit((notes, id) => setNote(notes, id, fields));
const savedBy = ({ stage, notes }, form = "notebook") => readNotebook(downloadOf({ ...stage, ...notes }, form).content);

function editorAt(text) {
  const editor = new Editor(stageOf());
  editor.select(editor.rows.find((row) => row.text.includes(text)));
  return editor;
}

function reopened(content, tracks) {
  const { stage } = openSources({ notebook: { name: "saved", content }, tracks, options });
  return new Editor(stage);
}

function drag(editor, edge, metres) {
  editor.dragEdge(edge, (editor.selected?.[edge] ?? 0) + metres);
  editor.endDrag();
}

describe("editing", () => {
  it("keeps a corner's caution when it is measured again", () => {
    const editor = editorAt("hairpin");
    expect(editor.selected.text).toContain("caution");
    drag(editor, "start", -10);
    expect(editor.selected.text).toMatch(/caution.*hairpin left/);
    expect(editor.selected.note.measured.caution).toBe(editor.selected.note.structured.caution);
  });

  it("resets a grade, and leaves cautions and modifiers alone", () => {
    const editor = editorAt("hairpin");
    const { measured } = editor.selected.note;
    set(editor, { cornerSeverity: 20, caution: 3, modDontCut: true });
    editor.resetGrade();
    expect(editor.selected.note.structured).toEqual({ ...measured, caution: 3, modDontCut: true });
  });

  it("stops an edge at the next note, so that no corner is swallowed", () => {
    const editor = editorAt("hairpin");
    const before = editor.notes.list;
    drag(editor, "end", 500);
    expect(editor.notes.list.map(({ start }) => start)).toEqual(before.map(({ start }) => start));
    expect(editor.selected.end).toBe(before[1].start);
  });

  it("never calls a merged note faster than its tighter part, and refuses a left with a right", () => {
    const editor = editorAt("hairpin");
    const [hairpin, next] = notesIn(editor);
    expect(editor.merge()).toBeUndefined();
    const { structured, end } = editor.selected.note;
    expect(structured.cornerSeverity).toBeGreaterThanOrEqual(hairpin.structured.cornerSeverity);
    expect(end).toBe(next.end.distance);
    expect(editor.merge()).toContain("other way");
  });

  it("keeps an edited note that another detail does not have, and a deleted one away", () => {
    const editor = new Editor(stageOf({ detail: "more" }));
    editor.selectAt(880, 40);
    const { start } = editor.selected;
    set(editor, { modWater: true });
    editor.step(Infinity);
    editor.remove();
    editor.restage(stageOf({ detail: "fewer" }));
    expect(editor.stage.list.some((note) => Math.abs(note.start - start) < 40)).toBe(false);
    expect(editor.rows.at(-1)).toMatchObject({
      start,
      text: expect.stringMatching(/right.*watersplash/),
    });
  });

  it.each(["notebook", "flat"])("gives the same JSON and CSV again (%s)", (form) => {
    const editor = editorAt("hairpin");
    set(editor, { circles: "two", cornerSeverity: 68, modDontCut: true });
    editor.restage(stageOf({ style: loadStyle("6-1"), detail: "more" }));
    const written = ({ stage, notes }) => ["json", "csv"].map((as) => downloadOf({ ...stage, ...notes }, as).content);
    const [json, csv] = written(editor);
    expect(JSON.parse(json).tracks[0].pacenotes.map(({ text }) => text)).toEqual(editor.rows.map(({ text }) => text));
    expect(csv).toContain(editor.selected.text);
    expect(written(reopened(savedBy(editor, form)))).toEqual([json, csv]);
  });

  const action = fc.oneof(
    fc.tuple(fc.constantFrom("start", "end"), fc.integer({ min: -80, max: 80 })).map((move) => (e) => drag(e, ...move)),
    fc.constantFrom("add", "remove", "merge").map((name) => (e) => e[name]()),
    fc.constantFrom("auto", "one", "two").map((circles) => (e) => set(e, { circles })),
    fc
      .constantFrom(
        { caution: 3 },
        { cornerDirection: 0 },
        { cornerDirection: 1 },
        { cornerSeverity: 68 },
        { modJump: true },
      )
      .map((fields) => (e) => set(e, fields)),
  );

  it("undoes any edits, keeps notes apart, and opens their notebook with the same notes", () => {
    const stage = stageOf();
    const steps = fc.array(fc.tuple(fc.nat(1100), action), { maxLength: 10 });
    const holds = (chosen, form) => {
      const editor = new Editor(stage);
      for (const [distance, act] of chosen) {
        editor.selectAt(distance, 60);
        act(editor);
      }
      editor.notes.list.slice(1).forEach(({ start }, i) => {
        expect(start).toBeGreaterThanOrEqual(editor.notes.list[i].end);
      });
      expect(notesIn(reopened(savedBy(editor, form)))).toEqual(notesIn(editor));
      while (editor.canUndo) editor.undo();
      expect(notesIn(editor)).toEqual(toTrack(stage).pacenotes);
    };
    fc.assert(fc.property(steps, fc.constantFrom("notebook", "flat"), holds), { seed: 1, numRuns: 60 });
  });
});

describe("a stage", () => {
  it("counts its places and length from the start line, in the units of its calls", () => {
    const gate = (metres) => ({ x: LINE.x[metres / 2], y: LINE.y[metres / 2], z: LINE.z[metres / 2] });
    const input = { lines: [LINE], track: 0, race: { start: gate(80), finish: gate(1080) } };
    const [metric, imperial] = ["metres", "yards"].map((units) =>
      prepareStage({ ...input, options: { ...options, units } }),
    );
    expect([79, 400].map((distance) => fromStart(metric, distance))).toEqual(["0.00", "0.32"]);
    expect(sizeOf(new Editor(metric))).toMatch(/^1.00 km/);
    expect(sizeOf(new Editor(imperial))).toMatch(/^0.62 mi/);
  });

  it("warns in its units and by its controls, also after a download, and leaves a name as it is", () => {
    const lap = [straight(200), left(40, 180), straight(200), left(40, 180)];
    const warnings = [
      warning("track-split", { jump: 914.4 }),
      warning("unused-time", { column: "`lap` 9 m", isTable: true }),
    ];
    const lines = [{ ...syntheticRoad([...lap, ...lap]), warnings }];
    const editor = new Editor(prepareStage({ lines, track: 0, options: { ...options, units: "yards" } }));
    const said = [
      /resumes 1000 yd from/,
      /"`lap` 9 m" .* “Time column” names it/,
      /start at 0, 71\d yd; “Lap” picks one/,
    ];
    const notebook = savedBy(editor);
    for (const { stage } of [editor, reopened(notebook)]) {
      expect(warningsOf(stage)).toEqual(said.map((words) => expect.stringMatching(words)));
    }
    notebook.cornerfitViewer.line.warnings[0].figures = { jump: null };
    expect(warningsOf(reopened(notebook).stage)[0]).toContain("resumes 914 m from");
  });

  it("says that it is one lap or reversed, and hands neither on to another track", () => {
    const lap = [straight(200), left(40, 180), straight(200), left(40, 180)];
    const line = { ...syntheticRoad([...lap, ...lap, ...lap]), name: "oval" };
    const input = rerouted({ lines: [line, line], track: 0, options }, { lap: 2, reverse: true });
    expect(titleOf(prepareStage(input))).toBe("oval, lap 2, reversed");
    expect(titleOf(prepareStage(rerouted(input, { track: 1 })))).toBe("oval");
  });
});
