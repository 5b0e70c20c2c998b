import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { readNotebook } from "../../src/formats.js";
import { loadStyle, setNote, toTrack } from "../../src/index.js";
import { downloadOf } from "../../src/viewer/engine/download.js";
import { openSources } from "../../src/viewer/engine/open.js";
import { prepareStage } from "../../src/viewer/engine/prepare.js";
import { bookLines, FEWEST_LINES, MOST_LINES, paginate } from "../../src/viewer/model/book.js";
import { Editor } from "../../src/viewer/model/editor.js";
import { rerouted } from "../../src/viewer/model/stage.js";
import { fromStart, inUnits, unitsOf } from "../../src/viewer/model/units.js";
import { sizeOf, titleOf } from "../../src/viewer/model/wording.js";
import { cornerfitError } from "../support/errors.js";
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
    const { rows } = reopened({ pacenotes: [], cornerfitViewer });
    expect(rows.filter(({ note }) => note)).toMatchObject([
      { note: { origin: "hand", circles: "two" }, text: "six left, watersplash" },
    ]);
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
    expect(reopened({ pacenotes: [], cornerfitViewer }).stage.road.at(0)).toMatchObject({ x: x.at(-1), y: y.at(-1) });
  });

  it("keeps its calls where the analysis has changed since", () => {
    const stage = stageOf();
    const [first, , ...rest] = stage.list;
    const older = { ...first, structured: { ...first.structured, cornerSeverity: 47 } };
    const editor = new Editor({ ...stage, list: [older, ...rest] });
    const calls = (each) => notesIn(each).map(({ text, start }) => [text, start]);
    expect(calls(reopened(savedBy(editor)))).toEqual(calls(editor));
  });

  it("is an author's notebook once it was changed elsewhere, or comes with another recording", () => {
    const notebook = savedBy(editorAt("hairpin"), "flat");
    expect(reopened(notebook, { name: "same", lines: [LINE] }).notes.list[0].origin).toBe("measured");
    const moved = { ...LINE, x: LINE.x.map((x) => x + 1) };
    const other = reopened(notebook, { name: "other", lines: [moved] });
    expect([other.notes.list[0].origin, other.findings]).toEqual(["author", []]);
    notebook.pacenotes[0].structured.cornerDirection = 1;
    expect(reopened(notebook).findings).toMatchObject([{ kind: "wrong-direction", note: 1 }]);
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

  it("names the place where it is damaged", () => {
    const notebook = savedBy(editorAt("hairpin"));
    notebook.cornerfitViewer.notes[1].start = "far";
    expect(() => reopened(notebook)).toThrow(
      cornerfitError("invalid-notebook", /saved: cornerfitViewer.notes.1.start/),
    );
  });
});

describe("the book", () => {
  it("says every note in order, and puts only linked calls on one line", () => {
    const editor = new Editor(stageOf({ style: loadStyle("descriptive") }));
    const lines = bookLines(editor);
    const said = lines.flatMap(({ calls, distance }) => [
      ...calls.map((call) => call.map(({ text }) => text).join("")),
      ...(distance ? [distance] : []),
    ]);
    expect(said.join(", ")).toBe(editor.rows.map(({ text }) => text).join(", "));
    expect(bookLines(new Editor(stageOf())).some(({ calls }) => calls.length > 1)).toBe(true);
  });

  it("turns each page at the longest gap that leaves it well filled", () => {
    const holds = (gaps) => {
      const lines = gaps.map((gapAfter) => ({ gapAfter }));
      const pages = paginate(lines, []);
      expect(pages.flatMap((page) => page.lines)).toEqual(lines);
      let first = 0;
      for (const { lines: own } of pages.slice(0, -1)) {
        expect(own.length).toSatisfy((count) => count >= FEWEST_LINES && count <= MOST_LINES);
        expect(own.at(-1).gapAfter).toBe(Math.max(...gaps.slice(first + FEWEST_LINES - 1, first + MOST_LINES)));
        first += own.length;
      }
    };
    fc.assert(fc.property(fc.array(fc.nat(500), { maxLength: 60, size: "max" }), holds), { seed: 1 });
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
    expect(inUnits('"9 m" is 9.1 m off at 0, 914 m, at 20 m/s for 30 minutes', unitsOf(imperial))).toBe(
      '"9 m" is 10.0 yd off at 0, 1000 yd, at 20 m/s for 30 minutes',
    );
  });

  it("says that it is one lap or reversed, and hands neither on to another track", () => {
    const lap = [straight(200), left(40, 180), straight(200), left(40, 180)];
    const line = { ...syntheticRoad([...lap, ...lap, ...lap]), name: "oval" };
    const input = rerouted({ lines: [line, line], track: 0, options }, { lap: 2, reverse: true });
    expect(titleOf(prepareStage(input))).toBe("oval, lap 2, reversed");
    expect(titleOf(prepareStage(rerouted(input, { track: 1 })))).toBe("oval");
  });

  it("refuses the notebook of another road, and finds its own among a file's tracks", () => {
    const notebook = { name: "saved", content: savedBy(editorAt("hairpin")) };
    const [near, far] = [1, 5000].map((shift) => ({ ...LINE, x: LINE.x.map((x) => x + shift) }));
    const open = (...lines) => openSources({ notebook, tracks: { name: "log", lines }, options }).stage;
    expect(() => open(far)).toThrow(cornerfitError("invalid-argument", /saved: .*another road/));
    expect(open(far, near).input.track).toBe(1);
  });
});
