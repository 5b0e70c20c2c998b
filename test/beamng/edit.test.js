import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { notebookGeneration } from "../../src/beamng/notebook/check.js";
import {
  auditNotebook,
  auditNotes,
  fixFinding,
  fixNotebook,
  migrateNotebook,
  notebookWithEdits,
  notesOfNotebook,
  placeNotes,
  readNotebook,
  writeNotebook,
} from "../../src/beamng.js";
import {
  addNote,
  createRoad,
  deleteNote,
  mergeNotes,
  moveNote,
  noteText,
  retypeNote,
  setNote,
  toTrack,
} from "../../src/index.js";
import { loadStage } from "../../src/node.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { EXAMPLE_MISSION, left, notebookOf, reopened, right, stageOf, straight } from "../support/notebooks.js";
import { describeWithRealData, missionPath } from "../support/real-data.js";

const { line, span, note } = stageOf([
  ...[straight(100), left(45, 60), straight(150), right(25, 90), straight(150)],
  ...[left(45, 70), straight(10), right(45, 70), straight(150), left(25, 80), straight(100)],
]);
const road = createRoad(line);
const SPANS = [span(1), span(3), span(5, 7), span(9)];
const stretch = ([start, end]) => ({ start, end });

const written = (texts, rest = {}) =>
  notebookOf(
    texts.flatMap((text, i) => (text === null ? [] : note(SPANS[i], text, { oldId: i + 1, mine: [i] }))),
    { unknown: { a: 1 }, ...rest },
  );
const SOUND = ["Three left, keep right?", "2 right dont cut", "3 left into 3 right", "two left"];

const reshaped = (notebook, shape, rest) =>
  notebookOf(
    notebook.pacenotes.map((each) => ({ ...each, ...shape(each.notes.english.note) })),
    rest,
  );
const GENERATIONS = {
  2023: (notebook) => reshaped(notebook, (text) => ({ notes: { english: text, spanish: "algo" } })),
  2024: (notebook) => notebook,
  "early-2025": (notebook) =>
    reshaped(
      notebook,
      (freeform) => ({
        notes: { english: { before: "", note: { freeform, structured: {} }, after: "50" } },
        structured: { cornerChange: 0, modSquare: false },
      }),
      { version: "3" },
    ),
  flat: (notebook) => reopened(migrateNotebook(notebook, { to: "flat", driveline: road }).notebook),
  slots: (notebook) => reopened(migrateNotebook(notebook, { driveline: road }).notebook),
};

const changedIn = (before, after) =>
  after.pacenotes.flatMap((each, i) =>
    before.pacenotes.some((old) => JSON.stringify(old) === JSON.stringify(each)) ? [] : i + 1,
  );

describe.each(Object.keys(GENERATIONS))("a %s notebook as a document", (generation) => {
  const notebook = GENERATIONS[generation](written([...SOUND.slice(0, 3), null]));
  const notes = notesOfNotebook(notebook, road);
  const saved = (edited) => reopened(notebookWithEdits(notebook, edited).notebook);
  const callOf = (edited, i) => placeNotes(saved(edited), road)[i].calls[0].structured;

  it("is written back as it was", () => {
    expect(notes.list.map(({ origin }) => origin)).toEqual(notebook.pacenotes.map(() => "author"));
    expect(writeNotebook(saved(notes))).toBe(writeNotebook(notebook));
  });

  it("changes only the note that was edited, added or deleted", () => {
    const before = reopened(notebook);
    const edits = [
      [setNote(notes, 2, { caution: 2, modCrest: true, cornerLength: 60 }), [2]],
      [retypeNote(notes, 2, "one right tightens"), [2]],
      [moveNote(notes, 1, { start: 90 }), [1]],
      [addNote(notes, stretch(SPANS[3])), [notebook.pacenotes.length + 1]],
      [deleteNote(notes, 1), []],
    ];
    for (const [edited, numbers] of edits) {
      const after = saved(edited);
      expect([changedIn(before, after), after.pacenotes.length, notebookGeneration(after)]).toEqual([
        numbers,
        edited.list.length,
        generation,
      ]);
      expect({ ...after, pacenotes: [] }).toEqual({ ...notebook, pacenotes: [] });
    }
    expect(callOf(edits[0][0], 1)).toMatchObject({
      cornerDirection: 1,
      caution: 2,
      modCrest: true,
      modDontCut: true,
      cornerLength: 60,
    });
    expect(callOf(edits[1][0], 1)).toMatchObject({ cornerSeverity: 68, cornerRadiusChange: 60, modDontCut: false });
    expect(callOf(edits[3][0], notebook.pacenotes.length)).toMatchObject({
      cornerDirection: -1,
      cornerSeverity: edits[3][0].list.at(-1).structured.cornerSeverity,
    });
    const [moved] = placeNotes(saved(edits[2][0]), road);
    expect([moved.start, moved.calls[0].structured]).toEqual([
      expect.closeTo(90, 3),
      placeNotes(notebook, road)[0].calls[0].structured,
    ]);
  });

  it("has a fix for each fault, after which the audit is clean", () => {
    const faulty = written(["three right", "six right", "3 left into 3 right", null]);
    const shaped = GENERATIONS[generation](faulty);
    const [a, b] = shaped.pacenotes.at(-1).pacenoteWaypoints.slice(-2);
    [a.pos, b.pos] = [b.pos, a.pos];
    let edited = notesOfNotebook(shaped, road);
    const mended = new Set();
    for (let round = 0; round < 6; round++) {
      const [finding] = auditNotes(shaped, edited);
      if (!finding) break;
      mended.add(finding.kind);
      edited = fixFinding(edited, finding);
    }
    expect([...mended]).toEqual(expect.arrayContaining(["missing-corner", "wrong-direction"]));
    expect(auditNotebook(reopened(notebookWithEdits(shaped, edited).notebook), road)).toEqual([]);
  });
});

describe("an author's words", () => {
  const saidAfter = (text, edit) => {
    const edited = edit(notesOfNotebook(written([text, "over crest", null, null]), road));
    return noteText(edited.list[0], edited.style);
  };

  it.each([
    ["Left 4, keep left?", { cornerDirection: 1, cornerSeverity: 47 }, "Right 3, keep left?"],
    [
      "care, five left long tightens to two, moose!",
      { cornerLength: 50, cornerRadiusChange: 40 },
      "care, five left opens, moose!",
    ],
    [
      "into 3 left dont cut 100",
      { modDontCut: false, modJump: true, caution: 1 },
      "into caution, 3 left, over jump 100",
    ],
    ["left", { cornerSquare: true }, "square left"],
    ["3 left long over crest", { cornerDirection: 0 }, "over crest"],
    ["over crest.", { cornerDirection: -1, cornerSeverity: 36 }, "over crest, four left."],
  ])("in %j stay around a change of %j", (text, fields, expected) => {
    expect(saidAfter(text, (notes) => setNote(notes, 1, fields))).toBe(expected);
  });

  it("outlive a move and a merge, and are what a sheet shows", () => {
    expect(saidAfter("3 left  , moose?", (notes) => moveNote(notes, 1, { end: 170 }))).toBe("3 left  , moose?");
    expect(saidAfter("1 left long, moose?", (notes) => mergeNotes(notes, 1, { acrossStraight: true }))).toMatch(
      /^1 left long.*moose.*over crest$/,
    );
    const notes = notesOfNotebook(
      notebookOf([note([100, 120], "4 left cut."), note([122, 147], "2 left, rocks")]),
      road,
    );
    expect(toTrack(mergeNotes(notes, 1)).pacenotes.map(({ text }) => text)).toEqual(["4 left cut. 2 left, rocks"]);
  });

  it("keep the early mod's numbers in its own keys", () => {
    const structured = {
      cornerDirection: -1,
      cornerSeverity: 47,
      cornerLength: 30,
      cornerChange: 20,
      modCaution2: true,
    };
    const notebook = notebookOf([note(SPANS[0], "3 left long cut", { structured })]);
    const edited = setNote(notesOfNotebook(notebook, road), 1, {
      caution: 0,
      cornerLength: 40,
      cornerRadiusChange: 50,
    });
    expect(notebookWithEdits(notebook, edited).notebook.pacenotes[0]).toMatchObject({
      structured: { cornerLength: 10, cornerChange: 0, modCaution2: false },
      notes: { english: { note: "3 left short cut" } },
    });
  });
});

describe("audit --fix", () => {
  it("mirrors corners both ways, and moves a waypoint back only from near the line", () => {
    const notebook = written([...SOUND.slice(0, 2), "3 right into 3 left, keep left", "two left"]);
    notebook.pacenotes[0].pacenoteWaypoints[1].pos[1] -= 15;
    notebook.pacenotes[1].pacenoteWaypoints[1].pos[1] += 500;
    const { fixes, findings } = fixNotebook(notebook, road);
    expect(fixes.filter(({ kind }) => kind !== "missing-corner")).toMatchObject([
      { kind: "off-line", note: 1 },
      { kind: "wrong-direction", text: "3 left into 3 right, keep left" },
    ]);
    expect(findings.map(({ kind }) => kind)).toContain("off-line");
  });

  it("mends the example, lists each fix and marks it todo", async () => {
    const output = join(scratchFolder(), "fixed.notebook.json");
    const { status, stdout } = await runCommand(["audit", EXAMPLE_MISSION, "--fix", "-o", output]);
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/Fixed note 7, now "five right\?".*\nFixed note 10, now ".* left.*missing-corner/),
    ]);
    const [{ notebook }, fixed] = [await loadStage(EXAMPLE_MISSION), readNotebook(readFileSync(output))];
    expect(changedIn(reopened(notebook), fixed)).toEqual([7, 10]);
    expect(fixed.pacenotes.flatMap(({ todo }, i) => (todo ? i + 1 : []))).toEqual([7, 10]);
    expect((await runCommand(["audit", EXAMPLE_MISSION, "--fix"])).stderr).toMatch(/--fix needs -o/);
    expect(
      (await runCommand(["audit", EXAMPLE_MISSION, "--fix", "--reverse", "--force", "-o", output])).stderr,
    ).toMatch(/Nothing was fixed/);
  });
});

describe("a page's download", () => {
  it.each(["viewer-1", "viewer-1-reversed", "viewer-2"])(
    "%s is measured and audited on the line that it holds",
    async (name) => {
      const path = fileURLToPath(new URL(`../stored/files/${name}.notebook.json`, import.meta.url));
      const { notes } = JSON.parse((await runCommand(["measure", path, "--format", "json"])).stdout);
      const starts = JSON.parse(readFileSync(path, "utf8")).cornerfitViewer.notes.map(({ start }) => start);
      expect(notes.filter(({ distance }, i) => Math.abs(distance - starts[i]) < 3).length).toBeGreaterThan(
        0.8 * starts.length,
      );
      const { findings } = JSON.parse((await runCommand(["audit", path, "--format", "json"])).stdout);
      expect(findings.filter(({ kind }) => ["reversed", "off-line", "out-of-order"].includes(kind))).toEqual([]);
    },
  );
});

describeWithRealData("authors' notebooks", () => {
  it.each(["pikes-peak", "ms3-alt"])("%s changes only where it is fixed", async (name) => {
    const { notebook, driveline, race } = await loadStage(missionPath(name));
    const { notebook: fixed, fixes, findings } = fixNotebook(notebook, driveline, { race });
    const kept = new Set(notebook.pacenotes);
    expect(new Set(fixed.pacenotes.flatMap((each, i) => (kept.has(each) ? [] : i + 1)))).toEqual(
      new Set(fixes.map(({ note }) => note)),
    );
    expect(findings.filter(({ kind }) => ["wrong-direction", "reversed"].includes(kind))).toEqual([]);
  });
});
