// Invented stages and notebooks, whose truth is known from how they were built.
import { fileURLToPath } from "node:url";
import { syntheticRoad } from "../../bench/synthetic.js";
import { readNotebook, writeNotebook } from "../../src/beamng.js";

export const EXAMPLE_MISSION = fileURLToPath(new URL("../../examples/example-mission", import.meta.url));

export { left, right, straight } from "./roads.js";

/** A line with a point each metre. `span(i, j)` is the metres from the start of piece i to the end of piece j. */
export function stageOf(pieces) {
  const line = syntheticRoad(pieces, { spacing: 1 });
  const ends = [0];
  for (const { length, radius, degrees } of pieces) {
    ends.push(ends.at(-1) + (length ?? (radius * Math.abs(degrees) * Math.PI) / 180));
  }
  const at = (metres) => [line.x, line.y, line.z].map((column) => column[Math.round(metres)]);
  const span = (first, last = first) => [ends[first], ends[last + 1]];
  /** A 2024 note. */
  const note = ([from, to], text, rest = {}) => ({
    name: "Note",
    notes: { english: { before: "", note: text, after: "" } },
    pacenoteWaypoints: [
      { waypointType: "cornerEnd", pos: at(to) },
      { waypointType: "cornerStart", pos: at(from) },
    ],
    ...rest,
  });
  return { line, at, span, note };
}

export const notebookOf = (pacenotes, rest = {}) => readNotebook(JSON.stringify({ name: "Test", pacenotes, ...rest }));

export const reopened = (notebook) => readNotebook(writeNotebook(notebook));

export const slots = (items) => ({
  schemaVersion: 3,
  items: { 1: {}, 2: {}, 3: {}, 4: {}, 5: {}, 6: {}, ...items },
});
