// The edits that a row offers at one press: its findings' fixes, and its suggestions.

import { fixFinding, type NoteFinding } from "../../beamng/edit/fix.js";
import { withSuggestion } from "../../beamng/edit/suggestions.js";
import { noteText } from "../../language/note-text.js";
import type { Note, Notes } from "../../notes/document.js";
import type { Row } from "./rows.js";

export interface Offer {
  label: string;
  /** The document once it is accepted, and the note that it changes or adds. */
  notes: Notes;
  id: number;
}

function offerOf(before: Notes, notes: Notes | undefined, otherwise?: string): Offer | undefined {
  const known = new Set(before.list);
  const note = notes?.list.find((each) => !known.has(each));
  if (!notes || !note) return undefined;
  const old = before.list.find(({ id }) => id === note.id);
  const text = noteText(note, notes.style);
  const isSame = old && noteText(old, notes.style) === text;
  const label = isSame ? otherwise : `${old ? "Change to" : "Add"} “${text}”`;
  return label === undefined ? undefined : { label, notes, id: note.id };
}

export const fixFor = (notes: Notes, finding: NoteFinding): Offer | undefined =>
  offerOf(notes, fixFinding(notes, finding), "Put its waypoints on the road");

export const offerFor = (notes: Notes, row: Row, suggestion: Note): Offer | undefined =>
  offerOf(notes, withSuggestion(notes, row, suggestion));
