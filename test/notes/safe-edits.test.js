import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createNotes, mergeNotes, moveNote, noteText, resetNote, retypeNote, setNote } from "../../src/index.js";
import { loadTracks } from "../../src/node.js";
import { edgeRange } from "../../src/notes/edits.js";
import { FLAGS, plainCorner } from "../../src/notes/fields.js";
import { gradeRank } from "../../src/notes/ranks.js";
import { cornerfitError } from "../support/errors.js";
import { describeWithRealData } from "../support/real-data.js";

const notesIn = async (path) => createNotes((await loadTracks(join(import.meta.dirname, "../..", path)))[0]);
const EXAMPLE = await notesIn("examples/example-stage.csv");
const textOf = ({ list, style }, id) =>
  noteText(
    list.find((note) => note.id === id),
    style,
  );

describe("editing the example", () => {
  it("keeps a hairpin that was set by hand, however note 11 is shortened", () => {
    const set = setNote(EXAMPLE, 11, { cornerSeverity: 89 });
    const { start, end } = set.list[10];
    for (let metres = 2; metres < end - start; metres += 2) {
      for (const ends of [{ start: start + metres }, { end: end - metres }]) {
        expect(textOf(moveNote(set, 11, ends), 11)).toMatch(/(^|, )hairpin (left|right)/);
      }
    }
  });

  it("asks before a merge swallows a straight", () => {
    const { list } = EXAMPLE;
    const sameWay = (note, i) => note.structured.cornerDirection * list[i + 1]?.structured.cornerDirection >= 0;
    const { id } = list.find((note, i) => sameWay(note, i) && list[i + 1].start - note.end > 80);
    expect(() => mergeNotes(EXAMPLE, id)).toThrow(cornerfitError("invalid-argument", /straight/));
    expect(() => mergeNotes(EXAMPLE, id)).toThrow(expect.objectContaining({ option: "acrossStraight" }));
    expect(mergeNotes(EXAMPLE, id, { acrossStraight: true }).list).toHaveLength(list.length - 1);
  });

  const set =
    (changes) =>
    (notes, { id }) =>
      setNote(notes, id, changes);
  const merge = (notes, { id }) => {
    try {
      return mergeNotes(notes, id, { acrossStraight: true });
    } catch (error) {
      if (error.name !== "CornerfitError") throw error;
      return notes;
    }
  };
  const move =
    ([edge, percent]) =>
    (notes, note) => {
      const { start, end } = edgeRange(notes, note, edge);
      return moveNote(notes, note.id, { [edge]: Math.min(end, start + ((end - start) * percent) / 100) });
    };
  /** Each edit, and whether it asks for another grade or shape. A move does, for what was not set by hand. */
  const edit = fc.oneof(
    fc
      .constantFrom({ caution: 3 }, { modWater: true }, { modBump: true }, { after: "rocks" }, { tightensTo: 68 })
      .map((changes) => [set(changes)]),
    fc.constantFrom("one", "two", "auto").map((circles) => [set({ circles })]),
    fc.constant([merge]),
    fc.constant([(notes, { id }) => retypeNote(notes, id, `brake, ${textOf(notes, id)}`)]),
    fc.constantFrom(89, 57, 26).map((cornerSeverity) => [set({ cornerSeverity }), () => true]),
    fc.constant([(notes, { id }) => resetNote(notes, id, Object.keys(plainCorner(0))), () => true]),
    fc
      .tuple(fc.constantFrom("start", "end"), fc.nat(100))
      .map((to) => [move(to), ({ setByHand }, name) => !setByHand.includes(name)]),
  );

  function expectAsSafe(was, now, asks = () => false) {
    const [before, after] = [was.structured, now.structured];
    expect(after.caution).toBeGreaterThanOrEqual(before.caution);
    expect(FLAGS.filter((flag) => before[flag] && !after[flag])).toEqual([]);
    expect(noteText(now, EXAMPLE.style)).toContain(was.words?.after?.split(",")[0] ?? "");
    if (before.cornerDirection === 0) return;
    if (!asks(was, "cornerSeverity")) {
      expect(after.cornerDirection).toBe(before.cornerDirection);
      expect(gradeRank(after, EXAMPLE.style)).toBeLessThanOrEqual(gradeRank(before, EXAMPLE.style));
    }
    if (!asks(was, "cornerRadiusChange") && before.cornerRadiusChange === 60) expect(after.cornerRadiusChange).toBe(60);
  }

  it("never makes a call faster or drops a warning unasked", () => {
    const holds = (place, edits) => {
      let notes = EXAMPLE;
      for (const [change, asks] of edits) {
        const i = place % notes.list.length;
        const edited = change(notes, notes.list[i]);
        const parts = notes.list.slice(i, i + 1 + notes.list.length - edited.list.length);
        for (const part of parts) expectAsSafe(part, edited.list[i], asks);
        notes = edited;
      }
    };
    fc.assert(fc.property(fc.nat(99), fc.array(edit, { maxLength: 8 }), holds), { seed: 1, numRuns: 300 });
  });
});

describeWithRealData("merging at Spa", () => {
  it("keeps tightens and the slower grade", async () => {
    const notes = await notesIn("../shared/data/tracks/tumftm-spa.csv");
    const [first, second, merged] = [...notes.list.slice(0, 2), mergeNotes(notes, 1, { acrossStraight: true }).list[0]];
    const rank = ({ structured }) => gradeRank(structured, notes.style);
    expect(rank(merged)).toBeLessThanOrEqual(Math.min(rank(first), rank(second)));
    expect(noteText(merged, notes.style)).toContain("tightens");
  });
});
