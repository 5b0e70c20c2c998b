import { expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { createNotes, moveNote, noteText } from "../../src/index.js";
import { left, straight } from "../support/roads.js";

it.each([100, 80])("keeps a hairpin that a lap begins %d° before the end of, when its note is moved", (degrees) => {
  const lap = [left(12, degrees), straight(300), left(12, 180), straight(300), left(12, 180 - degrees)];
  const notes = createNotes(syntheticRoad(lap, { spacing: 1 }));
  const { id, start, end } = notes.list.find((note) => Math.abs(note.start - 320) > 100);
  const moved = moveNote(notes, id, start === 0 ? { end: end + 2 } : { start: start - 2 });
  expect(moved.list.map((note) => noteText(note, notes.style))).toEqual(
    Array(2).fill(expect.stringContaining("hairpin left")),
  );
});
