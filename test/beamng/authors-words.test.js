import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openSources } from "../../src/beamng/stage/open.js";
import { savedFolder, savedNotebook } from "../../src/beamng/stage/save.js";
import { migrateNotebook, notebookWithEdits, notesOfNotebook, readNotebook } from "../../src/beamng.js";
import { readTracks } from "../../src/formats.js";
import {
  addNote,
  deleteNote,
  loadStyle,
  mergeNotes,
  moveNote,
  noteText,
  parseNote,
  retypeNote,
  setNote,
  toTrack,
} from "../../src/index.js";
import { withEditsOf } from "../../src/language/carry.js";
import { editableCall, spokenCall } from "../../src/language/note-call.js";
import { loadStage } from "../../src/node.js";
import { edgeRange, roomNear } from "../../src/notes/edits.js";
import { severityOf } from "../../src/notes/ranks.js";
import { EXAMPLE_MISSION, reopened } from "../support/notebooks.js";
import { describeWithRealData, missionPath, stageNames } from "../support/real-data.js";

const style = loadStyle();
const RUNS = 2;

function opened(content, lines, race) {
  const [notebook, tracks] = [content && { name: "notebook", content }, lines && { name: "line", lines }];
  return openSources({ notebook, tracks, race, options: { style } }).stage;
}

const again = (stage, notes) => opened(reopened(savedNotebook({ ...stage, ...notes }, false).notebook));

/** A mission in each form that the page can hold it in. */
const FORMS = {
  own: ({ notebook, driveline, race }) => opened(notebook, [driveline], race),
  flat: ({ notebook, driveline, race }) =>
    opened(reopened(migrateNotebook(notebook, { to: "flat", driveline }).notebook), [driveline], race),
  slots: (mission) => {
    const [spline, notebook] = Object.values(savedFolder(FORMS.own(mission)).files);
    return opened(readNotebook(notebook), readTracks(spline), mission.race);
  },
  measured: ({ driveline, race }) => opened(undefined, [driveline], race),
};

const sideOf = ({ structured }) => (structured.cornerDirection > 0 ? "right" : "left");
const TYPED = [
  ...["four %", "four % cut", "three % don't cut", "brake, one % long?", "five % opens and tightens to three"],
  ...["three % 120", "over crest, six % tightens", "caution, rocks inside", "two % into 4 %, bumpy", ""],
];
const retyped = (notes, note, text) => retypeNote(notes, note.id, text.replaceAll("%", sideOf(note)));

function merged(notes, { id }) {
  try {
    return mergeNotes(notes, id, { acrossStraight: true });
  } catch (error) {
    if (!/other way|last note|gap in the recording/.test(error.message)) throw error;
    return notes;
  }
}

const EDITS = {
  merge: merged,
  delete: (notes, { id }) => (notes.list.length > 1 ? deleteNote(notes, id) : notes),
  add: (notes, { end }) => (roomNear(notes, end) ? addNote(notes, roomNear(notes, end)) : notes),
  type: (notes, note, n) => retyped(notes, note, TYPED[n % TYPED.length]),
  grade: (notes, { id }, n) => setNote(notes, id, { cornerSeverity: [89, 68, 47, 26][n % 4] }),
  warn: (notes, { id }, n) => setNote(notes, id, [{ caution: 2 }, { modDontCut: true }, { cornerLength: 60 }][n % 3]),
  move: (notes, note, n) => {
    const edge = n % 2 ? "start" : "end";
    const { start, end } = edgeRange(notes, note, edge);
    const ends = { start: note.start, end: note.end, [edge]: start + ((end - start) * (1 + (n % 97))) / 99 };
    return ends.start < ends.end ? moveNote(notes, note.id, ends) : notes;
  },
};

/** Edits come in bursts on one note, so that they act on each other. */
const bursts = fc.array(
  fc.tuple(fc.nat(999), fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(999)), { maxLength: 4 })),
  { minLength: 8, maxLength: 16 },
);
const edited = (stage, steps) =>
  steps.reduce(
    (notes, [place, edits]) =>
      edits.reduce(
        (each, [name, n]) => EDITS[name](each, each.list[Math.min(place % stage.list.length, each.list.length - 1)], n),
        notes,
      ),
    stage,
  );

const shown = (notes) =>
  toTrack(notes).pacenotes.map(
    ({ start, end, text }) => `${start.distance.toFixed(1)} to ${end.distance.toFixed(1)}: ${text}`,
  );

function expectKept(stage, numRuns) {
  const holds = (first, second) => {
    const notes = edited(stage, first);
    const reopenedStage = again(stage, notes);
    expect(shown(reopenedStage)).toEqual(shown(notes));
    const later = edited(reopenedStage, second);
    expect(shown(again(reopenedStage, later))).toEqual(shown(later));
  };
  fc.assert(fc.property(bursts, bursts, holds), { seed: 24, numRuns, endOnFailure: true });
}

/** Each corner of a text with the words that are its own, and then every word in order. */
const callsIn = (text) => parseNote(text).calls.filter(({ structured }) => structured.cornerDirection !== 0);
const wordsIn = (text) => text.toLowerCase().match(/[\p{L}\d']+/gu) ?? [];

function expectSafeMerge(notes, i) {
  const after = merged(notes, notes.list[i]);
  if (after === notes) return;
  const note = after.list.find(({ id }) => id === notes.list[i].id);
  const [first, second, both] = [notes.list[i], notes.list[i + 1], note].map((each) => noteText(each, style));
  const message = `"${first}" and "${second}" became "${both}"`;
  const parts = [first, second].flatMap(callsIn);
  const { structured } = toTrack(after).pacenotes[after.list.indexOf(note)];
  for (const { structured: part } of parts.filter(
    (each) => each.structured.cornerDirection === structured.cornerDirection,
  )) {
    expect(severityOf(structured), message).toBeGreaterThanOrEqual(severityOf(part));
  }
  if (note.typed === undefined) {
    // One measured corner stands for both: its grade and shape are its own, and no other word may go.
    const isKept = (word) =>
      !/^(one|two|three|four|five|six|flat|square|tight|open|hairpin|short|opens|to|double|crest)$/.test(word);
    expect(wordsIn(both), message).toEqual(expect.arrayContaining(wordsIn(`${first} ${second}`).filter(isKept)));
    return expect(both, message).not.toMatch(/(?<!don't )cut/);
  }
  const isBare = (text) => wordsIn(text).length <= 2 && [first, second].includes(both);
  if (isBare(first) || isBare(second)) {
    return expect(new Set(callsIn(both).map((call) => severityOf(call.structured))), message).toEqual(
      new Set(parts.map((call) => severityOf(call.structured))),
    );
  }
  const before = wordsIn(first).join(" ").replace(/\bdt$/, "\\d+");
  expect(wordsIn(both).join(" "), message).toMatch(
    new RegExp(`^${before} ?(into |and )?${wordsIn(second).join(" ")}$`),
  );
  if (callsIn(first).length > 0 && callsIn(second).length > 0) {
    const meaningOf = ({ structured, extraWords }) => [structured, wordsIn(extraWords.join(" ").replace(/\d\d+/, ""))];
    expect(callsIn(both).map(meaningOf), message).toEqual(parts.map(meaningOf));
  }
}

function expectSafeMerges(stage, numRuns) {
  const holds = (place, texts) => {
    const i = place % (stage.list.length - 1);
    const typed = texts.reduce(
      (notes, text, k) => (text === null ? notes : retyped(notes, notes.list[i + k], text)),
      stage,
    );
    expectSafeMerge(typed, i);
  };
  const text = fc.option(fc.constantFrom(...TYPED), { freq: 3 });
  fc.assert(fc.property(fc.nat(999), fc.tuple(text, text), holds), { seed: 24, numRuns });
}

const EXAMPLE = await loadStage(EXAMPLE_MISSION);

describe("an author's notes", () => {
  it.each(Object.keys(FORMS))("open again as they were edited (%s)", (form) =>
    expectKept(FORMS[form](EXAMPLE), 3 * RUNS),
  );

  it.each(["own", "measured"])("lose no word in a merge (%s)", (form) => expectSafeMerges(FORMS[form](EXAMPLE), 150));

  it("can be moved anywhere in an end's range, also where one lies within another", () => {
    const stage = FORMS.own(EXAMPLE);
    const places = [
      [100, 300],
      [150, 200],
      [220, 260],
      [350, 400],
    ];
    const notes = { ...stage, list: places.map(([start, end], i) => ({ ...stage.list[i], start, end })) };
    expect(edgeRange(notes, notes.list[3], "start").start).toBe(300);
    for (const note of notes.list) {
      for (const edge of ["start", "end"]) {
        for (const to of Object.values(edgeRange(notes, note, edge))) {
          expect(moveNote(notes, note.id, { [edge]: to }).list.find(({ id }) => id === note.id)[edge]).toBe(to);
        }
      }
    }
  });

  it("show the game's distance variable as its distance, and keep it through an edit", () => {
    const stage = FORMS.own(EXAMPLE);
    const list = [
      [100, 150],
      [250, 300],
    ].map(([start, end], i) => ({ ...stage.list[i], start, end, typed: "five left opens over {dt}." }));
    const notes = { ...stage, list };
    const typedAfter = (text) => retypeNote(notes, list[0].id, text).list[0].typed;
    expect(editableCall(notes, 0)).toBe("five left opens over 100.");
    expect(retypeNote(notes, list[0].id, editableCall(notes, 0))).toBe(notes);
    expect(typedAfter("four left opens over 100.")).toBe("four left opens over {dt}.");
    expect(typedAfter("four left opens over 1000.")).toBe("four left opens over 1000.");
  });

  it("keep their ends when a new grade draws the waypoints in for the game", () => {
    const stage = FORMS.slots(EXAMPLE);
    const [{ id, start, end }] = stage.list;
    const originalsOf = ({ input }) => input.notebook.content.pacenotes[0].metadata.cornerfit.originalWaypoints;
    const three = again(stage, setNote(stage, id, { cornerSeverity: 47 }));
    const five = again(three, setNote(three, id, { cornerSeverity: 26 }));
    expect([start, end].map(Math.round)).toEqual([120, 187]);
    expect(toTrack(three).pacenotes[0]).toMatchObject({
      text: "three left?",
      start: { distance: start },
      end: { distance: end },
    });
    expect(shown(five)).toEqual(shown(stage));
    expect([originalsOf(three), originalsOf(five)]).toEqual([originalsOf(stage), originalsOf(stage)]);
  });

  it("give the game no cut, and the tighter grade, where two calls share a note", () => {
    const stage = FORMS.slots(EXAMPLE);
    const i = stage.list.findIndex((note, k) => sideOf(note) === sideOf(stage.list[k + 1]));
    const typed = retyped(retyped(stage, stage.list[i], "five % cut"), stage.list[i + 1], "two % don't cut");
    const { notebook, changes } = savedNotebook({ ...stage, ...merged(typed, stage.list[i]) }, false);
    const { structured, metadata } = notebook.pacenotes[i];
    expect(Object.values(structured.items).flatMap(({ type }) => type ?? [])).toEqual(["corner", "dontCut"]);
    expect(metadata.cornerfit.call.fields.cornerSeverity).toBe(57);
    expect(changes).toContainEqual(expect.objectContaining({ kind: "lost-words", note: i + 1 }));
  });

  it("keep both notes' other languages, and the second's distance, in the file", () => {
    const notebook = structuredClone(EXAMPLE.notebook);
    const notes = notesOfNotebook(notebook, EXAMPLE.driveline);
    const i = notes.list.findIndex((note, k) => sideOf(note) === sideOf(notes.list[k + 1]));
    notebook.pacenotes[i].notes.german = { before: "", note: "links 5", after: "50" };
    notebook.pacenotes[i + 1].notes.german = { before: "", note: "links 2", after: "200" };
    const { pacenotes } = notebookWithEdits(notebook, merged(notes, notes.list[i])).notebook;
    expect(pacenotes[i].notes.german).toEqual({ before: "", note: "links 5 50 links 2", after: "200" });
  });
});

describe("measured notes", () => {
  const stage = FORMS.measured(EXAMPLE);

  it("keep a typed distance, in other units too, until it is typed away", () => {
    const typed = retypeNote(stage, 1, "three right 120");
    expect([toTrack(typed).pacenotes[0].text, spokenCall(typed, 0)]).toEqual(Array(2).fill("three right, 120"));
    expect(noteText(typed.list[0], { ...style, units: "yards" })).toBe("three right, 130");
    expect(retypeNote(typed, 1, "three right").list[0].words).toBeUndefined();
  });

  it("say both calls of a merged note in another style's words", () => {
    const i = stage.list.findIndex((note, k) => sideOf(note) === sideOf(stage.list[k + 1]));
    const typed = retyped(
      retyped(stage, stage.list[i], "five % cut"),
      stage.list[i + 1],
      "brake, three % tightens to two",
    );
    const other = { ...stage, style: loadStyle("6-1") };
    const text = noteText(withEditsOf(merged(typed, stage.list[i]), other).list[i], other.style);
    expect(text).toMatch(/^two \w+, cut; (into |and )?brake, four \w+, tightens to five$/);
  });
});

describeWithRealData("real authors' notes", () => {
  it.each(stageNames.flatMap((name) => Object.keys(FORMS).map((form) => [name, form])))(
    "of %s open again as they were edited (%s)",
    async (name, form) => expectKept(FORMS[form](await loadStage(missionPath(name))), RUNS / 2),
  );

  it.each(stageNames)("of %s lose no word in any merge", async (name) => {
    const stage = FORMS.own(await loadStage(missionPath(name)));
    for (const i of stage.list.keys()) expectSafeMerge(stage, i);
    expectSafeMerges(stage, 20);
  });

  it("of Pikes Peak keep their grades and their order, and show no placeholder", async () => {
    const stage = FORMS.own(await loadStage(missionPath("pikes-peak")));
    const textOf = (notes, id) =>
      noteText(
        merged(notes, { id }).list.find((note) => note.id === id),
        style,
      );
    expect(textOf(retypeNote(stage, 33, "four left"), 33)).toBe("four left opens and tightens to three?");
    expect(textOf(stage, 82)).toMatch(/^six left\? (into |and )?brake, one left long\?$/);
    expect(toTrack(stage).pacenotes[24].text).toMatch(/opens over \d+\.$/);
  });
});
