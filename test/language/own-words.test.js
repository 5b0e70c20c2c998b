import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { notebookFromNotes, notesOfNotebook } from "../../src/beamng.js";
import { writeCsv, writeJson, writeSheet } from "../../src/formats.js";
import {
  composeTiles,
  createNotes,
  mergeNotes,
  moveNote,
  noteText,
  resetNote,
  retypeNote,
  setNote,
  toTrack,
} from "../../src/index.js";
import { printedCall, spokenCall, writtenCall } from "../../src/language/note-call.js";
import { cornerfitError } from "../support/errors.js";
import { left, right, straight } from "../support/roads.js";
import { faults } from "../support/schemas.js";

const LINE = syntheticRoad([
  straight(100),
  left(70, 50),
  straight(100),
  left(70, 50),
  straight(100),
  right(70, 50),
  straight(99),
]);
const NOTES = createNotes(LINE);
const typed = (text, notes = NOTES) => retypeNote(notes, 1, text);
const WORDS = { before: "brake", after: "rocks inside", tightensTo: 57 };
const WORDED = setNote(NOTES, 1, { cornerSeverity: 36, cornerLength: 50, modDontCut: true, ...WORDS });
const TEXT = "brake, four left, tightens to two, don't cut, rocks inside";

describe("a typed call", () => {
  it.each([
    ["brake 4 left tightens to 2 dont cut rocks inside", TEXT, WORDS],
    ["into Left 3 long, 100", "three left long", undefined],
    ["3 left, rocks on the crest", "three left, rocks on the crest", { after: "rocks on the crest" }],
    ["caution tree and wall 3 left", "caution, tree and wall, three left", { before: "tree and wall" }],
    ["over crest 3 left", "over crest, three left", { before: "over crest" }],
    ["3 left opens to 5", "three left, opens to 5", { after: "opens to 5" }],
    ["3 left into 2 right, 50", "three left, into 2 right, 50", { after: "into 2 right", distance: 50 }],
    ["5 left tightens square", "five left, tightens to square", { tightensTo: 63 }],
    ["3 left narrows jump crest bumpy", "three left, narrows, over jump, over crest, bumpy", { after: "bumpy" }],
    ["gate <b>open</b>", "gate <b>open</b>", { after: "gate <b>open</b>" }],
  ])("reads %j", (text, said, words) => {
    const [note] = typed(text).list;
    expect([noteText(note, NOTES.style), note.words]).toEqual([said, words]);
  });

  it("is printed as shorthand and spoken in whole words", () => {
    const notes = typed("!! L4>2 rocks, R5", createNotes(LINE, { style: "shorthand" }));
    expect(writtenCall(notes, 0)).toBe("!! L4 > 2, rocks, R5, 100");
    expect(spokenCall(notes, 0)).toBe("double caution, left four, tightens to two, rocks, right five, 100");
  });
});

describe("a crew's own words", () => {
  it("reach every output", () => {
    const track = toTrack(WORDED);
    expect(track.pacenotes[0]).toMatchObject({ text: `${TEXT}, 100`, words: WORDS });
    for (const write of [writeCsv, writeJson, writeSheet]) expect(write([track])).toContain(TEXT);
    expect(faults("analysis", JSON.parse(writeJson([track])))).toEqual([]);
    expect(composeTiles(WORDED.list[0].structured, { words: WORDS })).toMatchObject([
      { before: "brake", after: "rocks inside", mark: { label: "tightens to two" } },
    ]);
  });

  it("stay text in a spreadsheet and on a terminal", () => {
    const track = toTrack(setNote(NOTES, 1, { before: "=1+1\u001b[2J\n" }));
    expect(writeCsv([track])).toContain("'=1+1 [2J, ");
    expect(() => setNote(NOTES, 1, { after: 5 })).toThrow(cornerfitError("invalid-field", /after/));
  });

  it("are stressed for a book, as an author's are", () => {
    const expected = [
      { text: "caution", kind: "alert" },
      { text: ", left wall, ", kind: "plain" },
      { text: "4 left", kind: "corner" },
    ];
    const notes = setNote(typed("caution 4 left"), 1, { before: "left wall" });
    expect(printedCall(notes, 0)).toEqual({ phrases: expected, distance: "100" });
    const { phrases } = printedCall(typed("Care, 4 left", notesOfNotebook(notebookFromNotes(NOTES), LINE)), 0);
    expect(phrases.filter(({ kind }) => kind !== "plain").map(({ text }) => text)).toEqual(["Care", "4", "left"]);
  });

  it("give the game the tighter grade, and leave what it cannot say to do", () => {
    const [flat, slots] = ["flat", "slots"].map((form) => notebookFromNotes(WORDED, { form }).pacenotes[0]);
    expect(flat.structured).toMatchObject({ cornerSeverity: 57, cornerRadiusChange: 60, modDontCut: true });
    expect(JSON.stringify(slots.structured)).toContain('"brake"');
    expect(slots).toMatchObject({ todo: true, notes: { english: { note: { freeform: TEXT }, after: "100" } } });
    expect(slots.metadata.cornerfit.lostWords).toContain("rocks inside");
  });

  it.each([
    ["1-6", "cut only if dry"],
    ["1-6", "never, cut"],
    ["de", "cut, nie"],
  ])("never tell the game to cut by mistake in %s", (style, after) => {
    const [{ structured }] = notebookFromNotes(setNote(createNotes(LINE, { style }), 1, { after })).pacenotes;
    expect(JSON.stringify(structured)).not.toContain("cut");
  });

  it("outlive a move and a merge, and only a reset grade stops tightening to two", () => {
    const edited = mergeNotes(moveNote(setNote(WORDED, 2, { after: "gravel" }), 1, { start: 90 }), 1, {
      acrossStraight: true,
    });
    expect(edited.list[0].words).toEqual({ ...WORDS, after: "rocks inside, gravel" });
    expect(resetNote(WORDED, 1).list[0].words).toEqual({ before: "brake", after: "rocks inside" });
  });

  it("are added to an author's text", () => {
    const notes = setNote(typed("Left 4.", notesOfNotebook(notebookFromNotes(NOTES), LINE)), 1, WORDS);
    expect(writtenCall(notes, 0)).toBe("brake, Left 4 tightens to two, rocks inside, 100");
  });
});

describe("an empty note", () => {
  it("says nothing, and the distance before it reaches the next call", () => {
    const notes = retypeNote(NOTES, 2, "");
    const distance = String(Math.round((notes.list[2].start - notes.list[0].end) / 50) * 50);
    expect([writtenCall(notes, 1), spokenCall(notes, 1), printedCall(notes, 1)]).toEqual([
      "",
      "",
      { phrases: [], distance: null },
    ]);
    const ends = [toTrack(notes).pacenotes[0].text, spokenCall(notes, 0)].map((text) => text.split(", ").at(-1));
    expect([...ends, printedCall(notes, 0).distance]).toEqual([distance, distance, distance]);
  });
});
