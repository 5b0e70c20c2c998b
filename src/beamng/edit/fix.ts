// A finding's fix, as an edit of the note document.

import { invalidArgument } from "../../errors.js";
import { noteText } from "../../language/note-text.js";
import { retypeNote } from "../../language/retype.js";
import { mirrored, reworded } from "../../language/reword.js";
import type { Note, Notes } from "../../notes/document.js";
import { addNote, noteOf, replaced, setNote } from "../../notes/edits.js";
import { cornerOf } from "../../notes/fields.js";
import { checkOptionNames, pickOptions } from "../../options.js";
import type { Line } from "../../road/create.js";
import { overlap, type Stretch } from "../../road/stretch.js";
import { AUDIT_OPTIONS, type AuditOptions, auditNotebook, diagnose } from "../audit/audit.js";
import { type Diagnosis, type Finding, plainFinding, type Remedy } from "../audit/findings.js";
import type { Notebook } from "../notebook/types.js";
import { checkLine } from "../place/mismatch.js";
import { notesAlong, PLACE_OPTIONS } from "../place/place.js";
import { notesOfNotebook } from "./document.js";
import { type EditedNotebook, notebookWithEdits } from "./write-back.js";

/** A finding of a document. It is plain data, and `fixFinding` takes it. */
export interface NoteFinding extends Diagnosis {
  /** Of its note in the document; null for a missing corner. */
  id: number | null;
}

/** A corner's note needs this many metres of free road. */
const LEAST_ROOM = 4;

/** The findings of `notebook` as it would be with the edits that were made to its document. */
export function auditNotes(notebook: Notebook, notes: Notes, options: AuditOptions = {}): NoteFinding[] {
  checkOptionNames(options, AUDIT_OPTIONS);
  const { notebook: edited, ids } = notebookWithEdits(notebook, notes, { language: options.language });
  const found = diagnose(edited, notes.road, { ...options, style: notes.style });
  return found.map((finding) => ({ ...finding, id: finding.note === null ? null : ids[finding.note - 1] }));
}

/** The longest part of a stretch that no note spans. */
function freePart({ list }: Notes, stretch: Stretch): Stretch {
  let [best, from] = [{ start: stretch.start, end: stretch.start }, stretch.start];
  for (const { start, end } of [...list.filter((note) => overlap(note, stretch) > 0), { start: stretch.end, end: 0 }]) {
    if (start - from > best.end - best.start) best = { start: from, end: start };
    from = Math.max(from, end);
  }
  return best;
}

/** The document with a measured call added, or undefined where other notes leave it no room. */
export function withCorner(
  notes: Notes,
  { stretch, structured }: Omit<Remedy & { kind: "corner" }, "kind">,
): Notes | undefined {
  const room = freePart(notes, stretch);
  if (room.end - room.start >= Math.max(LEAST_ROOM, (stretch.end - stretch.start) / 2))
    return addNote(notes, room, structured);
  // A note such as "over crest" may lie on the corner.
  const host =
    cornerOf(structured) &&
    notes.list.find((note) => !cornerOf(note.structured) && overlap(note, stretch) > (stretch.end - stretch.start) / 2);
  if (host) return setNote(notes, host.id, { ...cornerOf(structured) });
  return room.end - room.start >= LEAST_ROOM ? addNote(notes, room, structured) : undefined;
}

/** Without the ends that it came with, a note has both its waypoints put on the road again. */
const putOnRoad = (notes: Notes, note: Note): Notes =>
  replaced(notes, [note], [{ ...note, origin: "hand", source: note.source && { number: note.source.number } }]);

/** The document with a finding mended, or undefined where the road shows no one way to mend it. */
export function fixFinding(notes: Notes, finding: NoteFinding): Notes | undefined {
  if (!finding) throw invalidArgument("a finding of auditNotes", finding);
  const { id, remedy } = finding;
  if (remedy?.kind === "corner") return withCorner(notes, remedy);
  if (!remedy || id === null) return undefined;
  const note = noteOf(notes, id);
  const text = noteText(note, notes.style);
  if (remedy.kind === "grade") return retypeNote(notes, id, reworded(text, remedy.corner, notes.style, remedy.call));
  // Where the words are right already, it is the waypoints that mislead the game.
  const isMiscalled = remedy.kind === "direction" && note.structured.cornerDirection !== remedy.direction;
  if (!isMiscalled) return putOnRoad(notes, note);
  const turned = retypeNote(notes, id, mirrored(text, notes.style));
  return note.source?.isMisplaced ? putOnRoad(turned, noteOf(turned, id)) : turned;
}

export interface Fix extends Finding {
  /** What the note calls now. `note` is its number in the mended notebook. */
  text: string;
}

export interface FixedNotebook extends Omit<EditedNotebook, "ids"> {
  fixes: Fix[];
  /** Those of the mended notebook. */
  findings: Finding[];
}

/** The waypoints come first, as the other findings depend on them. A grade is a matter of taste, and is left. */
const ROUNDS: readonly Remedy["kind"][] = ["waypoints", "direction", "corner"];

/** Mends what the road leaves in no doubt, and marks each mended note todo. */
export function fixNotebook(notebook: Notebook, line: Line, options: AuditOptions = {}): FixedNotebook {
  checkOptionNames(options, AUDIT_OPTIONS);
  let notes = notesOfNotebook(notebook, line, pickOptions(options, PLACE_OPTIONS));
  checkLine(notesAlong(notebook, notes.road, options), "Nothing was fixed.");
  const made: [finding: Finding, id: number][] = [];
  for (const kind of ROUNDS) {
    for (const found of auditNotes(notebook, notes, options).filter(({ remedy }) => remedy?.kind === kind)) {
      const before = new Set(notes.list);
      const fixed = fixFinding(notes, found);
      const note = fixed?.list.find((each) => !before.has(each));
      if (!fixed || !note) continue;
      notes = replaced(fixed, [note], [{ ...note, todo: true }]);
      const { id, ...diagnosis } = found;
      made.push([plainFinding(diagnosis), note.id]);
    }
  }
  const { ids, ...edited } = notebookWithEdits(notebook, notes, { language: options.language });
  const fixes = made.map(([finding, id]) => ({
    ...finding,
    note: ids.indexOf(id) + 1,
    text: noteText(noteOf(notes, id), notes.style),
  }));
  return { ...edited, fixes, findings: auditNotebook(edited.notebook, notes.road, options) };
}
