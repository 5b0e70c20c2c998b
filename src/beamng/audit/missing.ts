// Finds the slow corners of a road that no note calls.

import { cornerName } from "../../language/phrases.js";
import { say } from "../../messages/phrase.js";
import type { Note } from "../../notes/document.js";
import { isSlow } from "../../notes/ranks.js";
import type { Style } from "../../notes/style-schema.js";
import { countWhile, middleOf, overlap, type Stretch, touching } from "../../road/stretch.js";
import { callsOfCorners, cornerNotesOf } from "../place/match.js";
import type { PlacedNote } from "../place/place.js";
import { cornerFigures, type Diagnosis, finding } from "./findings.js";

/** A note that spans this share of a corner is that corner's note. */
const COVERING_SHARE = 0.5;

/** Words that call a bend without a direction. Fields cannot say them, whatever text they came from. */
const BENDS = /chicane|twisty|hairpin/i;

function covers(note: PlacedNote, corner: Note): boolean {
  const needed = COVERING_SHARE * (corner.end - corner.start);
  if (overlap(note, corner) < Math.min(needed, COVERING_SHARE * (note.end - note.start))) return false;
  if (note.unreadable || (note.source !== "fields" && BENDS.test(note.text))) return true;
  // Analysis may see two corners in one long call.
  const isCalled = note.calls.some(
    ({ structured }) => structured.cornerDirection === corner.structured.cornerDirection,
  );
  return isCalled && overlap(note, corner) >= needed;
}

export function missingFindings(
  found: readonly Note[],
  notes: readonly PlacedNote[],
  wrongWay: Set<number>,
  stage: Stretch,
  style: Style,
): Diagnosis[] {
  const corners = cornerNotesOf(found);
  const matched = callsOfCorners(corners, notes, wrongWay);
  const covered = new Set(notes.flatMap((note) => touching(corners, note).filter((corner) => covers(note, corner))));
  const inOrder = notes.toSorted((a, b) => a.start - b.start);
  return corners.flatMap((corner) => {
    const { structured, grading } = corner;
    const middle = middleOf(corner);
    if (!isSlow(structured)) return [];
    if (middle < stage.start || middle > stage.end) return [];
    if (matched.has(corner) || covered.has(corner)) return [];
    const before = inOrder[countWhile(inOrder, ({ start }) => start <= corner.start) - 1];
    const figures = grading ? say` ${cornerFigures(grading)}` : "";
    const place = before ? ` after note ${before.number}` : "";
    const message = say`No note calls the ${cornerName(structured, style)}${figures}${place}.`;
    const remedy = { kind: "corner", stretch: { start: corner.start, end: corner.end }, structured } as const;
    return { ...finding("missing-corner", null, corner.start, message), remedy };
  });
}
