// Where a notebook that cornerfit wrote will not say what its notes were meant to.

import { cornerName } from "../../language/phrases.js";
import { type Phrase, say, worded } from "../../messages/phrase.js";
import { cornerOf } from "../../notes/fields.js";
import { gradeRank } from "../../notes/ranks.js";
import type { Style } from "../../notes/style-schema.js";
import { gameCall, gameStyle, gradesTooFast } from "../game/call.js";
import type { GameLine } from "../game/line.js";
import { measureOfNote } from "../game/measure.js";
import { currentRecord, type NoteRecord } from "../notebook/record.js";
import { cornerItemOf, isSlotted, itemsOf } from "../notebook/slots.js";
import type { NotebookNote } from "../notebook/types.js";

/** The most serious first. */
const KINDS = [
  "too-fast",
  "direction",
  "too-slow",
  "grade-added",
  "unchecked",
  "corner-added",
  "lost-words",
  "moved-words",
] as const;

export interface Change {
  kind: (typeof KINDS)[number];
  /** In the new notebook, counting from 1. */
  note: number;
  /** In the notebook that was first migrated, where there was one. Splitting notes makes the two differ. */
  originalNote?: number;
  message: string;
  /** The message as data, for an interface that has its own units. */
  phrase: Phrase;
}

interface Deviation extends Pick<Change, "kind"> {
  message: string | Phrase;
  grades?: number;
}

const quoted = (words: readonly string[]): string => words.map((word) => `"${word}"`).join(", ");

function regrading(note: NotebookNote, { call }: NoteRecord, line: GameLine, style: Style): Deviation[] {
  const meant = cornerOf(call.fields);
  const item = isSlotted(note.structured) ? cornerItemOf(itemsOf(note.structured)) : undefined;
  if (!meant || !item) return [];
  const measure = measureOfNote(note, line, item);
  if (!("diameter" in measure)) {
    return [{ kind: "unchecked", message: say`may be called wrongly by the game, or not at all, as ${measure}` }];
  }
  const { corner } = gameCall(item, measure);
  const message = `is ${cornerName(corner, style)} as the game measures it`;
  if (corner.cornerDirection !== meant.cornerDirection) return [{ kind: "direction", message }];
  const [written, called] = [meant, corner].map((each) => gradeRank(each, gameStyle()));
  if (written === undefined && called !== undefined) return [{ kind: "grade-added", message }];
  const grades = gradesTooFast(corner, meant);
  return grades === 0 ? [] : [{ kind: grades > 0 ? "too-fast" : "too-slow", message, grades: Math.abs(grades) }];
}

function rewording({ lostWords, movedWords, isAdded }: NoteRecord): Deviation[] {
  return [
    ...(isAdded
      ? [{ kind: "corner-added", message: "is measured from the road, as no converted note calls it" } as const]
      : []),
    ...(lostWords ? [{ kind: "lost-words", message: `loses ${quoted(lostWords)}` } as const] : []),
    ...(movedWords
      ? [{ kind: "moved-words", message: `says ${quoted(movedWords)} on the other side of its corner` } as const]
      : []),
  ];
}

/**
 * The changes to notes that cornerfit wrote and nobody has edited since. With a line, they include what the game
 * makes of slots corners: those of `notes`, or of `slotted`, the same notes before they were made flat.
 */
export function changesOf(
  notes: readonly NotebookNote[],
  line: GameLine | undefined,
  style: Style,
  slotted: readonly NotebookNote[] = notes,
): Change[] {
  const changes = notes.flatMap((note, i) => {
    const record = currentRecord(note);
    if (!record) return [];
    const remarks = [...(line ? regrading(slotted[i], record, line, style) : []), ...rewording(record)];
    return remarks.map(({ kind, message, grades = 0 }) => {
      const original = record.original && { originalNote: record.original.number };
      const phrase = say`"${record.call.text}" ${message}.`;
      return { grades, change: { kind, note: i + 1, ...original, message: worded(phrase), phrase } };
    });
  });
  changes.sort((a, b) => KINDS.indexOf(a.change.kind) - KINDS.indexOf(b.change.kind) || b.grades - a.grades);
  return changes.map(({ change }) => change);
}
