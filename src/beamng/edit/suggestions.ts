// Measured notes beside an author's: which of theirs each stands for, and when taking it is safe.

import { noteText } from "../../language/note-text.js";
import { parseWording } from "../../language/parse-wording.js";
import type { Note, Notes } from "../../notes/document.js";
import { setNote } from "../../notes/edits.js";
import { cornerOf, type StructuredFields } from "../../notes/fields.js";
import { gradeRank } from "../../notes/ranks.js";
import { closest, overlap } from "../../road/stretch.js";
import { type NoteFinding, withCorner } from "./fix.js";

/** A measured note stands beside an author's that it overlaps, or misses by this many metres at most. */
const MATCH_REACH = 10;

/** The notes that cover half of a suggestion or lie half in it, or else the nearest that calls its direction. */
export function hostsOf(written: readonly Note[], suggestion: Note): Note[] {
  const { start, end, structured } = suggestion;
  const near = written.filter((note) => overlap(note, suggestion) >= -MATCH_REACH);
  const sharing = near.filter((note) => 2 * overlap(note, suggestion) >= Math.min(note.end - note.start, end - start));
  if (sharing.length > 0) return sharing;
  const alike = near.filter((note) => [0, note.structured.cornerDirection].includes(structured.cornerDirection));
  return [closest(alike, suggestion) ?? []].flat();
}

/** A place on the road, with its author's note if it has one, and all that is measured and found there. */
export interface ReviewedPlace {
  note?: Note;
  suggestions: readonly Note[];
  findings: readonly NoteFinding[];
}

/**
 * A note takes the measured grade and direction and keeps its other words. Where there is none, one is added.
 * Undefined where that could make a call too fast, or where a finding has a fix of its own.
 */
export function withSuggestion(notes: Notes, place: ReviewedPlace, suggestion: Note): Notes | undefined {
  const { note, suggestions, findings } = place;
  const { start, end, structured } = suggestion;
  const { style } = notes;
  if (findings.some(({ remedy }) => remedy && remedy.kind !== "waypoints")) return undefined;
  if (!note) return withCorner(notes, { stretch: { start, end }, structured });
  // With several corners in the words or under the note, one grade could be too fast for another.
  const corners = suggestions.filter((each) => cornerOf(each.structured));
  if (corners.length !== 1 || corners[0] !== suggestion) return undefined;
  const rank = (fields: StructuredFields): number => gradeRank(fields, style) ?? Infinity;
  if (parseWording(noteText(note, style), style).length > 1 || rank(structured) > rank(note.measured)) return undefined;
  const { cornerDirection, cornerSeverity, cornerSquare } = structured;
  return setNote(notes, note.id, { cornerDirection, cornerSeverity, cornerSquare });
}
