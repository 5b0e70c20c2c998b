import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { syntheticRoad } from "../../bench/synthetic.js";
import { createNotes, toTrack } from "../../src/index.js";
import { bookLines, FEWEST_LINES, MOST_LINES, paginate } from "../../src/language/book.js";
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
