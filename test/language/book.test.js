import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { createNotes, toTrack } from "../../src/index.js";
import { bookLines, paginate } from "../../src/language/book.js";
import { left, right, straight } from "../support/roads.js";

const LINE = syntheticRoad([
  ...[straight(400), left(9, 170), straight(60), left(90, 40), straight(10), right(50, 60), straight(100)],
  ...[{ length: 60, hump: 1.5 }, straight(100), right(400, 7), straight(150), right(30, 80), straight(100)],
]);

describe("the book", () => {
  it("says every note in order, and puts only linked calls on one line", () => {
    const notes = createNotes(LINE, { style: "descriptive" });
    const lines = bookLines(notes);
    const said = lines.flatMap(({ calls, distance }) => [
      ...calls.map((call) => call.map(({ text }) => text).join("")),
      ...(distance ? [distance] : []),
    ]);
    expect(said.join(", ")).toBe(
      toTrack(notes)
        .pacenotes.map(({ text }) => text)
        .join(", "),
    );
    expect(bookLines(createNotes(LINE)).some(({ calls }) => calls.length > 1)).toBe(true);
  });

  it("keeps every line in order on well-filled pages, and turns where the co-driver has most time", () => {
    const linesOf = (gaps) => gaps.map((gapAfter, number) => ({ number, gapAfter }));
    const holds = (gaps) => {
      const pages = paginate(linesOf(gaps), []).map(({ lines }) => lines);
      expect(pages.flat()).toEqual(linesOf(gaps));
      const counts = pages.slice(0, -1).map(({ length }) => length);
      expect(2 * Math.min(...counts)).toBeGreaterThan(Math.max(...counts));
    };
    fc.assert(fc.property(fc.array(fc.nat(500), { maxLength: 60, size: "max" }), holds), { seed: 1 });
    const straightAfterSix = linesOf(Array.from({ length: 30 }, (_, i) => (i % 6 === 5 ? 400 : 20)));
    expect(paginate(straightAfterSix, []).map(({ lines }) => lines.at(-1).gapAfter)).toEqual(Array(5).fill(400));
  });
});
