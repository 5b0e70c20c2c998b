import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { openRerouted, openSources } from "../../src/beamng/stage/open.js";
import { prepareStage } from "../../src/beamng/stage/prepare.js";
import { auditNotebook, migrateNotebook, readNotebook, writeNotebook } from "../../src/beamng.js";
import { sourcesIn } from "../../src/formats/stage-files.js";
import { readTracks } from "../../src/formats.js";
import { loadStyle, setNote } from "../../src/index.js";
import { bookLines } from "../../src/language/book.js";
import { downloadOf } from "../../src/viewer/download.js";
import { embeddedSources, pageWith } from "../../src/viewer/embedded.js";
import { Editor } from "../../src/viewer/model/editor.js";
import { fixFor, offerFor } from "../../src/viewer/model/offers.js";
import { onPage } from "../../src/viewer/model/reading.js";
import { receivedStage, sentStage } from "../../src/viewer/sent.js";
import { cornerfitError } from "../support/errors.js";
import { EXAMPLE_MISSION } from "../support/notebooks.js";
import { dataPath, describeWithRealData } from "../support/real-data.js";

const options = { style: loadStyle() };
const sourcesOf = (folder, ...names) =>
  sourcesIn(
    names.map((name) => ({ name, bytes: readFileSync(join(folder, name)) })),
    options,
  );
const MISSION = sourcesOf(
  EXAMPLE_MISSION,
  "rally/finalDriveline.json",
  "rally/notebooks/primary.notebook.json",
  "race.race.json",
);
const [LINE] = MISSION.tracks.lines;
const NOTEBOOK = MISSION.notebook.content;

/** As it comes back from the worker. */
const crossed = (stage) => receivedStage(structuredClone(sentStage(stage)));
const editorOf = (sources) => new Editor(crossed(openSources(sources).stage));
const withNotebook = (content) => editorOf({ ...MISSION, notebook: { name: "own.notebook.json", content } });
const saved = ({ stage, notes }, format = "notebook") => downloadOf(crossed({ ...stage, ...notes }), format).content;
const reopened = (editor) => editorOf({ notebook: { name: "saved", content: readNotebook(saved(editor)) }, options });
const kindsIn = ({ findings }) => findings.map(({ kind }) => kind);
const callsIn = ({ rows }) => rows.flatMap(({ note, text }) => (note ? [[text, note.origin, note.circles]] : []));

function fix(editor, kind) {
  editor.accept(
    fixFor(
      editor.notes,
      editor.findings.find((finding) => finding.kind === kind),
    ),
  );
}

function changedNotes(before, after) {
  const texts = new Set(before.pacenotes.map((note) => writeNotebook(note)));
  return after.pacenotes.flatMap((note, i) => (texts.has(writeNotebook(note)) ? [] : i + 1));
}

function missionIn(editor) {
  const files = unzipSync(saved(editor, "rally"));
  const [spline, notebook] = ["rally/drivelineSpline.json", "rally/notebooks/structured.notebook.json"];
  expect(Object.keys(files)).toEqual([spline, notebook]);
  return {
    spline: strFromU8(files[spline]),
    line: readTracks(files[spline])[0],
    notebook: readNotebook(files[notebook]),
  };
}

describe("an author's notebook", () => {
  it("is downloaded as it came, with its unknown keys and the spelling of its empty lists", () => {
    const file = JSON.parse(writeNotebook(NOTEBOOK));
    const text = writeNotebook({
      ...file,
      mine: [1],
      pacenotes: [...file.pacenotes, { odd: 1, pacenoteWaypoints: {} }],
    });
    const { cornerfitViewer, ...rest } = JSON.parse(saved(withNotebook(readNotebook(text))));
    expect(writeNotebook(rest)).toBe(text);
  });

  it("loses each finding with its fix or a retyped call, and has it again after undo", () => {
    const editor = editorOf(MISSION);
    expect(kindsIn(editor)).toEqual(["wrong-direction", "missing-corner", "wrong-grade"]);
    const [{ id }] = editor.findings;
    editor.retype(id, "five right past the barn");
    expect(kindsIn(editor)).toEqual(["missing-corner", "wrong-grade"]);
    fix(editor, "wrong-grade");
    fix(editor, "missing-corner");
    expect(editor.selected.note.origin).toBe("hand");
    expect(editor.findings).toEqual([]);
    const notebook = readNotebook(saved(editor));
    expect(changedNotes(NOTEBOOK, notebook)).toHaveLength(3);
    expect(auditNotebook(notebook, LINE)).toEqual([]);
    const mission = missionIn(editor);
    expect(auditNotebook(mission.notebook, mission.line).filter(({ level }) => level === "error")).toEqual([]);
    while (editor.canUndo) editor.undo();
    expect(kindsIn(editor)).toHaveLength(3);
  });

  it("offers the measured grade without losing a word, and the note of a corner that was deleted", () => {
    const editor = editorOf(MISSION);
    const accept = () => editor.accept(offerFor(editor.notes, editor.selected, editor.selected.suggestions[0]));
    const { id } = editor.findings[0];
    editor.select(editor.rows.find(({ note }) => note?.id === id));
    const [measured] = editor.selected.suggestions;
    const { cornerSeverity } = measured.structured;
    editor.retype(id, "right at the barn");
    accept();
    expect(editor.selected).toMatchObject({
      text: expect.stringMatching(/^\w+ right at the barn$/),
      note: { structured: { cornerSeverity } },
    });
    editor.remove();
    editor.select(editor.rows.find(({ suggestions }) => suggestions.includes(measured)));
    expect(editor.selected.note).toBeUndefined();
    accept();
    expect(editor.selected.note).toMatchObject({ start: measured.start, structured: measured.structured });
  });

  it("words a finding in the units of the calls", () => {
    const { findings, stage } = editorOf({ ...MISSION, options: { ...options, units: "yards" } });
    const { phrase, remedy } = findings.find(({ kind }) => kind === "missing-corner");
    const { grading } = stage.suggestions.find(({ start }) => start === remedy.stretch.start);
    expect(onPage(phrase, stage.style)).toContain(`radius ${Math.round(grading.tightestRadius / 0.9144)} yd`);
  });

  it("keeps every word through another style, and is read in it", () => {
    const editor = editorOf(MISSION);
    fix(editor, "wrong-direction");
    const before = callsIn(editor);
    const { input } = editor.stage;
    const stage = prepareStage({ ...input, options: { style: loadStyle("6-1") } });
    editor.restage(stage);
    expect(callsIn(editor)).toEqual(before);
    const grades = ({ list }) => list.map(({ structured }) => structured.cornerSeverity);
    expect(grades(editor.notes)).toEqual(grades(stage));
    expect(kindsIn(editor)).toContain("wrong-grade");
  });

  const action = fc.oneof(
    fc.constantFrom("add", "remove", "merge").map((name) => (e) => e[name]()),
    fc.constantFrom("caution 2 left", "four right long").map((text) => (e) => e.retype(e.selected?.note?.id, text)),
    fc
      .constantFrom({ circles: "two" }, { modJump: true })
      .map((fields) => (e) => e.edit((notes, id) => setNote(notes, id, fields))),
    fc.constant((e) => {
      e.dragEdge("end", (e.selected?.end ?? 0) + 12);
      e.endDrag();
    }),
  );

  it.each([undefined, "flat", "slots"])("opens again as it was left, also once migrated (%s)", (to) => {
    const { stage } = withNotebook(to ? migrateNotebook(NOTEBOOK, { to, driveline: LINE }).notebook : NOTEBOOK);
    const holds = (steps) => {
      const editor = new Editor(stage);
      for (const [distance, act] of steps) {
        editor.selectAt(distance, 100);
        act(editor);
      }
      const again = reopened(editor);
      expect([callsIn(again), kindsIn(again)]).toEqual([callsIn(editor), kindsIn(editor)]);
    };
    const steps = fc.array(fc.tuple(fc.nat(Math.floor(stage.road.length)), action), { minLength: 1, maxLength: 4 });
    fc.assert(fc.property(steps, holds), { seed: 1, numRuns: 3, endOnFailure: true });
  });

  it("is printed with all its words, and with no second distance", () => {
    const editor = editorOf(MISSION);
    const [first, second] = editor.notes.list;
    editor.retype(first.id, "at the barn, mind the dog");
    editor.retype(second.id, "three left, 70");
    const said = bookLines(editor.notes).flatMap(({ calls, distance }) => [
      ...calls.map((call) => call.map(({ text }) => text).join("")),
      ...(distance ? [distance] : []),
    ]);
    expect(said.join(", ")).toMatch(/^at the barn, mind the dog, (\d+, |and |into )?3 left, 70, (?!\d+,)/);
  });

  it("is set aside by choice, or on a track that it lies off, and comes back", () => {
    const far = { ...LINE, x: LINE.x.map((x) => x + 5000) };
    const { input } = openSources({ ...MISSION, tracks: { name: "log", lines: [LINE, far] } }).stage;
    const origins = ({ stage }) => [...new Set(stage.list.map(({ origin }) => origin))];
    const [afresh, other] = [{ isAfresh: true }, { track: 1 }].map((changes) => openRerouted(input, changes));
    expect([afresh, other].map(origins)).toEqual([["measured"], ["measured"]]);
    expect(other.remark).toContain("primary.notebook.json: its notes lie off this track");
    expect(() => openRerouted(other.stage.input, { isAfresh: false })).toThrow(
      cornerfitError("invalid-argument", /another road/),
    );
    expect(origins(openRerouted(other.stage.input, { track: 0 }))).toEqual(["author"]);
    expect(origins(openRerouted(afresh.stage.input, { isAfresh: false }))).toEqual(["author"]);
  });
});

describe("a measured stage", () => {
  it("keeps a typed call in its download", () => {
    const editor = editorOf({ tracks: MISSION.tracks, options });
    editor.retype(editor.notes.list[1].id, "four left tightens to two at the barn");
    expect(callsIn(reopened(editor))).toEqual(callsIn(editor));
    expect(editor.rows[1].text).toContain("four left, tightens to two, at the barn");
  });

  it("keeps its line's spline and start line in a page, a notebook and a mission", () => {
    const { spline, line } = missionIn(editorOf({ tracks: MISSION.tracks, options }));
    const startLine = [50, 50.0001].map((lat) => ({ lat, lon: 7 }));
    const tracks = { name: "line", lines: [{ ...line, startLine }] };
    const page = pageWith('<script type="application/json" id="stage">', { tracks, options });
    const editor = reopened(editorOf(embeddedSources(page.slice(page.indexOf("{")))));
    expect(editor.stage.input.lines[0]).toMatchObject({ startLine, spline: line.spline });
    expect(missionIn(editor).spline).toBe(spline);
  });
});

describeWithRealData("a real author's stage", () => {
  it("has its wrong-way note fixed, and no other changed", () => {
    const files = ["aipacenotes/recce/primary/driveline.json", "aipacenotes/notebooks/primary.notebook.json"];
    const sources = sourcesOf(dataPath("stages/pikes-peak"), ...files);
    const editor = editorOf(sources);
    const [row] = editor.rows.filter(({ number }) => number === 65);
    expect(row.suggestions).toMatchObject([{ structured: { cornerDirection: 1 } }]);
    for (const { findings, number } of editor.rows) for (const { note } of findings) expect(number ?? null).toBe(note);
    fix(editor, "wrong-direction");
    const notebook = readNotebook(saved(editor));
    expect([notebook.pacenotes.length, changedNotes(sources.notebook.content, notebook)]).toEqual([112, [65]]);
    expect(kindsIn(editor)).not.toContain("wrong-direction");
  });
});
