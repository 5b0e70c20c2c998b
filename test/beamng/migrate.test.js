import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { notebookGeneration } from "../../src/beamng/notebook/check.js";
import { notebookForGame } from "../../src/beamng/write/from-notes.js";
import { migrateNotebook, notebookFromNotes, placeNotes, writeNotebook } from "../../src/beamng.js";
import { analyzeDriveline, composeText, createNotes, Structured } from "../../src/index.js";
import { loadStage } from "../../src/node.js";
import { left, notebookOf, reopened, right, slots, stageOf, straight } from "../support/notebooks.js";
import { dataPath, describeWithRealData, missionPath, stageNames } from "../support/real-data.js";

// By the game's borders (diameters of 35, 65, 116, 190 and 260 m), the corners are a three, a five and two threes.
const { line, span, note } = stageOf([
  ...[straight(100), left(45, 60), straight(150), right(110, 40), straight(150)],
  ...[left(45, 70), straight(10), right(45, 70), straight(200)],
]);
const [THREE, FIVE, CHICANE] = [span(1), span(3), span(5, 7)];
const CORNER = { type: "corner" };

const migrated = (notes, options, rest) => migrateNotebook(notebookOf(notes, rest), options);
const first = (...args) => migrated(...args).notebook.pacenotes[0];
const checked = { driveline: line };
const flat = { to: "flat" };

describe("migrating to slots", () => {
  it("converts text directly, so that words without a flag survive", () => {
    const { structured, todo } = first([note(THREE, "care, brake 3 left tightens, cut, keep in?")], checked);
    const modifiers = { 2: { type: "brake" }, 5: { type: "cut" }, 6: { type: "keepIn" } };
    const corner = { ...CORNER, shape: "tightens" };
    expect(structured).toEqual(slots({ 1: { type: "caution", level: 1 }, 4: corner, ...modifiers }));
    expect(todo).toBe(false);
  });

  it("writes the keys that the game needs", () => {
    const { notebook } = migrated([note(THREE, "3 left"), note(CHICANE, "3 left into 3 right")], checked);
    expect(notebook).toMatchObject({ version: "4", audioMode: 4 });
    expect(notebook.pacenotes.map(({ triggerType }) => triggerType)).toEqual([15, 1, 1]);
    expect(notebook.pacenotes[2]).toMatchObject({ audioMode: 1, includeLinkWord: true, slowCornerReleaseType: 30 });
    expect(new Set(notebook.pacenotes.map(({ pk }) => pk).filter((pk) => /^[0-9a-f]{8}$/.test(pk))).size).toBe(3);
    const ids = notebook.pacenotes.flatMap((each) => [each, ...each.pacenoteWaypoints]).map(({ oldId }) => oldId);
    expect(new Set(ids.filter(Number.isInteger)).size).toBe(9);
  });

  it.each([
    ["3 left", {}, []],
    ["2 left", { riskIntensity: 1 }, []],
    ["4 left", { riskIntensity: -1 }, []],
    ["6 left", { riskIntensity: -1 }, ["too-slow"]],
    ["1 left", { riskIntensity: 1 }, ["too-fast"]],
    ["3 right", {}, ["direction"]],
    ["left", { descriptor: "bare" }, []],
    ["tricky left", {}, ["grade-added", "lost-words"]],
    ["square left", { descriptor: "square" }, []],
    ["open hairpin left", { descriptor: "openHairpin" }, []],
    ["3 left half long", { lengthMode: "longer" }, []],
    ["3 left long", { lengthMode: "longer" }, ["lost-words"]],
    ["hairpin left short", { descriptor: "hairpin" }, ["lost-words"]],
    ["4 right", {}, ["direction"]],
    ["5 left tightens to 3", { shape: "tightens" }, ["lost-words"]],
    ["6 left, late tightens to one", { shape: "tightens", riskIntensity: 1 }, ["too-fast", "lost-words"]],
    ["3 left short", { lengthMode: "shorter" }, []],
    ["3 left extra long", { lengthMode: "longer" }, ["lost-words"]],
  ])("aims the game's call of a three at %j", (text, item, kinds) => {
    const { notebook, changes } = migrated([note(THREE, text)], checked);
    expect(notebook.pacenotes[0].structured.items[4]).toEqual({ ...CORNER, ...item });
    expect(changes.map(({ kind }) => kind)).toEqual(kinds);
  });

  it("lists the too-fast notes first, and warns instead where there is no driveline", () => {
    const notes = [note(THREE, "6 left, moose"), note(FIVE, "2 right")];
    const { changes, warnings } = migrated(notes, checked);
    expect(changes.map(({ kind, note }) => `${kind} ${note}`)).toEqual(["too-fast 2", "too-slow 1", "lost-words 1"]);
    expect([warnings, migrated(notes).warnings]).toMatchObject([[], [{ code: "not-checked" }]]);
  });

  it("warns of text in a language that it did not convert", () => {
    const notes = { english: "three left", spanish: "tres izquierda" };
    const { notebook, warnings } = migrated([note(THREE, "", { notes })], checked);
    expect(warnings).toMatchObject([{ code: "other-languages", figures: { others: ["spanish"] } }]);
    expect(notebook.pacenotes[0].metadata.cornerfit.original.notes).toEqual(notes);
  });

  it("never weakens a caution without saying so", () => {
    const notes = [1, 2, 3].map((caution) => note(THREE, "", { structured: { caution } }));
    const { pacenotes } = migrated(notes).notebook;
    expect(pacenotes.map(({ structured, todo }) => [structured.items[1].level, todo])).toEqual([
      [2, false],
      [3, false],
      [3, true],
    ]);
  });

  it("keeps the finish and the hazards where the slots run out", () => {
    const { notebook, changes } = migrated([note(THREE, "3 left keep in, late, dont cut, over jump, over finish")]);
    const types = Object.values(notebook.pacenotes[0].structured.items).map(({ type }) => type);
    expect(types).toEqual([undefined, "keepIn", "dontCut", "corner", "overJump", "finish"]);
    expect(changes).toMatchObject([{ message: expect.stringMatching(/loses "late"/) }, { kind: "moved-words" }]);
  });

  it.each([
    "can't cut",
    "cannot cut",
    "avoid cut",
    "don't ever cut",
    "mustn't cut",
    "no big cut",
    "don't, cut",
    "unwise cut",
    "don't brake or cut",
    "cut not advised",
  ])("never takes %j for permission", (words) => {
    const types = Object.values(first([note(THREE, `3 left ${words}`)]).structured.items).map(({ type }) => type ?? "");
    expect(types.filter((type) => /cut/i.test(type) && type !== "dontCut")).toEqual([]);
  });

  it("keeps the game's rarer words, and a cut after a grade's plus", () => {
    const { items } = first([note(THREE, "3 left plus cut past junction bad drop")]).structured;
    expect([items[2], items[5], items[6]].map(({ type }) => type)).toEqual(["cut", "pastJunction", "badDrop"]);
  });

  it("keeps a recorded co-driver, and lets a converted note speak its slots", () => {
    const { notebook } = migrated([note(THREE, "3 left", { audioMode: 2 })], {}, { audioMode: 5 });
    expect([notebook.audioMode, notebook.pacenotes[0].audioMode]).toEqual([5, 1]);
  });

  it("keeps the corners of a chicane, as a word in slots and as notes in the flat form", () => {
    const { line, span, note } = stageOf([
      straight(100),
      left(45, 60),
      straight(150),
      left(25, 50),
      straight(10),
      right(25, 50),
      straight(100),
    ]);
    const checked = { driveline: line };
    const notes = [note(span(1), "3 left"), note(span(3, 5), "keep right chicane")];
    expect(migrated(notes, checked).notebook.pacenotes[1].structured.items[6]).toEqual({ type: "chicaneLeftEntry" });
    const { notebook, changes } = migrated(notes, { ...checked, ...flat });
    expect(notebook.pacenotes.map(({ structured }) => structured.cornerDirection).filter(Boolean)).toEqual([-1, -1, 1]);
    expect(changes.filter(({ kind }) => kind === "corner-added")).toHaveLength(2);
  });

  it("brings older slots up to date", () => {
    const [caution, brake, cut] = [{ type: "caution", level: 2 }, { type: "brake" }, { type: "cut", own: 1 }];
    const corner = { ...CORNER, riskIntensity: 1 };
    for (const structured of [
      { schemaVersion: 1, items: [caution, brake, corner, cut] },
      { schemaVersion: 2, items: { 1: caution, 2: brake, 3: corner, 4: cut } },
    ]) {
      expect(first([note(THREE, "", { structured })]).structured).toEqual(
        slots({ 1: caution, 2: brake, 4: corner, 5: cut }),
      );
    }
  });
});

describe("migrating to flat", () => {
  it("marks and lists a note that loses a word, and keeps its original", () => {
    const notes = { english: "3 left cut", spanish: "tres izquierda" };
    const { notebook, changes } = migrated([note(THREE, "", { notes, metadata: { mine: 1 }, own: 2 })], flat);
    expect(notebook).toMatchObject({ version: "3", audioMode: 4, codrivers: [{ language: "english" }] });
    expect(notebook.pacenotes[0]).toMatchObject({
      todo: true,
      own: 2,
      structured: { cornerSeverity: 47, cornerDirection: -1, modDontCut: false },
      notes: { spanish: { note: { freeform: "tres izquierda" } } },
      metadata: { mine: 1, cornerfit: { original: { notes }, lostWords: ["cut"] } },
    });
    expect(changes).toMatchObject([{ kind: "lost-words", note: 1 }]);
    const [again] = migrateNotebook(reopened(notebook)).notebook.pacenotes;
    expect([again.structured.items[5], again.metadata.cornerfit.original.notes]).toEqual([{ type: "cut" }, notes]);
  });

  it("converts the early mod's numbers, and lists what only its spoken text said", () => {
    const structured = {
      cornerSeverity: 47,
      cornerDirection: -1,
      cornerLength: 30,
      cornerChange: 20,
      modCaution2: true,
    };
    const { notebook, changes } = migrated([note(THREE, "3 left cut", { structured })], flat);
    expect(composeText(notebook.pacenotes[0].structured)).toBe("double caution, three left long, tightens");
    expect(changes).toMatchObject([{ message: expect.stringMatching(/loses "cut"/) }]);
  });

  it("takes a slots corner from the road, and marks it where there is none", () => {
    const notes = [1, 2, 3].map((level) => {
      return note(THREE, "", {
        structured: slots({ 1: { type: "caution", level }, 4: { ...CORNER, riskIntensity: 1 } }),
      });
    });
    const texts = migrated(notes, { ...flat, ...checked }).notebook.pacenotes.map((each) =>
      composeText(each.structured),
    );
    expect(texts).toEqual(["caution, two left", "caution, two left", "double caution, two left"]);
    expect(first(notes, flat).todo).toBe(true);
  });

  it("follows an edit that was made in the game", () => {
    const { notebook } = migrated([note(THREE, "1 left")], checked);
    const said = () =>
      composeText(migrateNotebook(reopened(notebook), { ...flat, ...checked }).notebook.pacenotes[0].structured);
    expect(said()).toBe("one left");
    notebook.pacenotes[0].structured.items[4].riskIntensity = -1;
    expect(said()).toBe("four left");
  });
});

describe("notes of several corners", () => {
  const text = "3 left cut into caution 3 right, dont cut";

  it("are split where the road changes hands, a link's gap apart", () => {
    const { notebook, changes } = migrated([note(CHICANE, text)], checked);
    const [a, b] = placeNotes(reopened(notebook), line);
    expect([a, b].map(({ calls }) => composeText(calls[0].structured))).toEqual([
      "three left",
      "caution, three right, don't cut",
    ]);
    expect(Math.abs(a.start - CHICANE[0]) + Math.abs(b.end - CHICANE[1])).toBeLessThan(2);
    expect(b.start - a.end).toSatisfy((gap) => gap >= 5 && gap < 20);
    expect(changes).toEqual([]);
  });

  it("are split where the author marked only the second", () => {
    const { notebook, changes } = migrated([note(span(7), text)], checked);
    expect(notebook.pacenotes).toHaveLength(2);
    expect(changes.filter(({ kind }) => kind === "direction")).toEqual([]);
  });

  it("otherwise keep the first corner and every warning, and are listed", () => {
    const { notebook, changes } = migrated([note(CHICANE, "3 left into caution 3 right cut, over finish")]);
    const items = { 1: { type: "caution", level: 2 }, 4: CORNER, 5: { type: "finish" } };
    expect(notebook.pacenotes.map(({ structured, todo }) => [structured, todo])).toEqual([[slots(items), true]]);
    expect(changes[0].message).toMatch(/loses ".*3 right cut/);
  });
});

describe.each(["slots", "flat"])("a new %s notebook", (form) => {
  it("gives back exact fields, spans, settings and marks", () => {
    const { pacenotes } = analyzeDriveline(line);
    const structured = {
      ...new Structured().fields,
      cornerSeverity: 91.5,
      cornerDirection: 1,
      cornerLength: 63,
      caution: 3,
    };
    const edited = { structured, intensityVariation: 30, intensityVariationAuto: false, metadata: { edited: true } };
    const marks = [edited, { uncertain: true }, { noData: true, structured: new Structured().fields }];
    const notes = pacenotes.map((each, i) => ({ ...each, ...marks[i] }));
    for (const each of notes)
      each.text = composeText(each.structured, {
        noData: each.noData,
        uncertain: each.uncertain,
        gapBefore: 10,
        gapAfter: 100,
      });
    const notebook = reopened(notebookFromNotes(notes, { form, driveline: line }));
    const placed = placeNotes(notebook, line);
    expect(notebookGeneration(notebook)).toBe(form);
    expect(placed.map(({ start, end, text, calls }) => [start, end, text, calls[0].structured])).toEqual(
      notes.map(({ start, end, text, structured }) => [
        expect.closeTo(start.distance, 9),
        expect.closeTo(end.distance, 9),
        text,
        structured,
      ]),
    );
    expect(placed.slice(0, 3)).toMatchObject([
      { variation: { intensityVariation: 30, intensityVariationAuto: false } },
      { uncertain: true },
      { noData: true },
    ]);
    expect(notebook.pacenotes.slice(0, 3)).toMatchObject([
      { metadata: { edited: true } },
      { todo: true },
      { todo: true },
    ]);
    expect(writeNotebook(migrateNotebook(notebook, { to: form }).notebook)).toBe(writeNotebook(notebook));
  });
});

describe("a slots notebook for an analysed track", () => {
  it("draws in the waypoints of a corner that the game would call too fast, and no others", () => {
    const { line } = stageOf([straight(100), left(15, 60), left(90, 70), straight(150), right(45, 60), straight(100)]);
    const track = analyzeDriveline(line);
    const plain = notebookFromNotes(track.pacenotes, { driveline: line });
    expect(migrateNotebook(plain, { driveline: line }).changes).toMatchObject([{ kind: "too-fast", note: 1 }]);
    const { notebook, changes } = notebookForGame(createNotes(line));
    expect(changes.filter(({ kind }) => kind !== "lost-words")).toEqual([]);
    const [before, after] = [plain, notebook].map(({ pacenotes }) => pacenotes.map((note) => note.pacenoteWaypoints));
    expect(after[0][0].pos[0]).toBeCloseTo(before[0][0].pos[0], 1);
    expect(after[1]).toEqual(before[1]);
  });
});

describeWithRealData("migrating authors' notebooks", () => {
  const older = readdirSync(dataPath("notebooks")).map((name) => dataPath("notebooks", name));
  it.each([...older, ...stageNames.map(missionPath)])(
    "%s keeps its originals and then stays as it is",
    async (path) => {
      const { notebook: old, driveline } = await loadStage(path);
      const before = writeNotebook(old);
      for (const to of ["slots", "flat"]) {
        const { notebook, changes } = migrateNotebook(old, { to, driveline });
        const records = notebook.pacenotes.map(({ metadata }) => metadata.cornerfit).filter(({ isAdded }) => !isAdded);
        const originals = records.filter(({ part }) => (part?.number ?? 1) === 1).map(({ original }) => original.notes);
        expect(originals).toEqual(old.pacenotes.map(({ notes }) => notes));
        const listed = changes
          .filter(({ kind }) => ["lost-words", "corner-added"].includes(kind))
          .map(({ note }) => note);
        expect(listed.sort((a, b) => a - b)).toEqual(notebook.pacenotes.flatMap(({ todo }, i) => (todo ? i + 1 : [])));
        for (const options of [{ to }, { to, driveline }]) {
          expect(writeNotebook(migrateNotebook(reopened(notebook), options).notebook)).toBe(writeNotebook(notebook));
        }
      }
      expect(writeNotebook(old)).toBe(before);
    },
  );
});
