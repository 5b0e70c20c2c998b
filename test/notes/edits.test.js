import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { notebookFromNotes, placeNotes } from "../../src/beamng.js";
import {
  addNote,
  analyzeDriveline,
  createNotes,
  deleteNote,
  mergeNotes,
  moveNote,
  resetNote,
  setNote,
  toTrack,
} from "../../src/index.js";
import { cornerfitError } from "../support/errors.js";
import { left, right, straight } from "../support/roads.js";

const LINE = syntheticRoad([
  ...[straight(100), left(40, 70), left(120, 25), straight(300), right(12, 90), straight(30), right(150, 30)],
  ...[straight(150), { length: 60, hump: 1.5 }, straight(150)],
]);
const NOTES = createNotes(LINE);
const [first, square, fast, crest] = NOTES.list;
const noteOf = ({ list }, { id }) => list.find((note) => note.id === id);
const textsOf = (notes) => toTrack(notes).pacenotes.map(({ text }) => text);

describe("a note document", () => {
  it("reads as the analysis does, and no edit changes it", () => {
    deleteNote(mergeNotes(setNote(NOTES, first.id, { caution: 2 }), square.id), crest.id);
    expect(toTrack(NOTES)).toEqual(analyzeDriveline(LINE));
  });

  it("holds a field that was set by hand through a move, even where it equalled the measurement", () => {
    const { cornerSeverity } = first.structured;
    const ends = { start: first.end - 40 };
    expect(noteOf(moveNote(NOTES, first.id, ends), first).structured.cornerSeverity).toBeLessThan(cornerSeverity);
    const moved = moveNote(setNote(NOTES, first.id, { cornerSeverity }), first.id, ends);
    expect(noteOf(moved, first)).toMatchObject({
      origin: "hand",
      setByHand: ["cornerSeverity", "cornerSquare"],
      structured: { cornerSeverity },
    });
  });

  it("resets only the fields that are named", () => {
    const set = setNote(NOTES, first.id, { cornerSeverity: 100, modWater: true });
    const { structured } = noteOf(resetNote(set, first.id, ["cornerSeverity"]), first);
    expect(structured).toEqual({ ...first.structured, modWater: true });
  });

  it("keeps a lone crest no corner when it is moved", () => {
    const moved = moveNote(deleteNote(NOTES, fast.id), crest.id, { start: fast.start });
    expect(textsOf(moved).at(-1)).toBe("and crest");
  });

  it("merges to the slower grade, and keeps what tightens", () => {
    const merged = mergeNotes(setNote(NOTES, fast.id, { cornerRadiusChange: 60, modBump: true }), square.id);
    expect(noteOf(merged, square)).toMatchObject({ start: square.start, end: fast.end });
    expect(textsOf(merged)[1]).toMatch(/(square|one) right.*tightens, over bump/);
    expect(() => mergeNotes(NOTES, first.id)).toThrow(cornerfitError("invalid-argument", /other way/));
  });

  it("measures an added note, and links its neighbours to it", () => {
    const added = addNote(deleteNote(NOTES, square.id), square, { caution: square.structured.caution });
    expect(textsOf(added)).toEqual(textsOf(NOTES));
    expect(added.list[1]).toMatchObject({ id: crest.id + 1, origin: "hand" });
  });

  it("refuses what would spoil it", () => {
    expect(() => moveNote(NOTES, square.id, { end: fast.end })).toThrow(cornerfitError("invalid-argument", /overlap/));
    expect(() => addNote(NOTES, { start: 50, end: 20 })).toThrow(cornerfitError("invalid-argument", /run forward/));
    expect(() => setNote(NOTES, first.id, { grade: 3 })).toThrow(cornerfitError("invalid-field", /"grade"/));
    expect(() => setNote(NOTES, first.id, { caution: 9 })).toThrow(cornerfitError("invalid-field", /caution/));
    expect(() => deleteNote(NOTES, 99)).toThrow(cornerfitError("invalid-argument", /99/));
  });

  it("goes into a notebook with its edits", () => {
    const edited = setNote(NOTES, first.id, { modDontCut: true });
    const placed = placeNotes(notebookFromNotes(edited), edited.road);
    expect(placed.map(({ text }) => text)).toEqual(textsOf(edited));
  });
});
