// What a downloaded notebook keeps under `cornerfitViewer`, so that it opens again as it was left.

import * as z from "zod/mini";
import { noteText } from "../../language/note-text.js";
import { measureNote } from "../../notes/analyze.js";
import { isClaimed, type Note, type Notes } from "../../notes/document.js";
import { setNote } from "../../notes/edits.js";
import { checkedFields, FIELD_NAMES, type StructuredFields } from "../../notes/fields.js";
import { checkedWords, type OwnWords, withWords } from "../../notes/own-words.js";
import { withGates } from "../../passes/gates.js";
import type { StageEnds } from "../../road/landmarks.js";
import { overlap, type Stretch, touching } from "../../road/stretch.js";
import { notesOfNotebook } from "../edit/document.js";
import { currentRecord } from "../notebook/record.js";
import type { Notebook } from "../notebook/types.js";
import type { StageInput, StageNotes } from "../stage/stage.js";
import { packLines } from "./packed-line.js";
import { savedPasses, withSavedPasses } from "./saved-passes.js";
import { type PackedStage, SAVED_KEY, SAVED_VERSION, savedPart, savedStageIn } from "./saved-stage.js";

const stretch = { start: z.number().check(z.minimum(0)), end: z.number().check(z.minimum(0)) };
const circles = z.enum(["auto", "one", "two"]);
const measuredSchema = z.object({
  notes: z.array(
    z.object({
      ...stretch,
      fields: z.record(z.string(), z.unknown()),
      typed: z.optional(z.string()),
      words: z.optional(z.unknown()),
      uncertain: z.optional(z.boolean()),
      noData: z.optional(z.boolean()),
      /** On a note that was edited: its circles, and the names of the fields that were set. */
      hand: z.optional(z.object({ circles, set: z.array(z.enum(FIELD_NAMES)) })),
    }),
  ),
  cleared: z.array(z.object(stretch)),
});

/** An author's notes are in the notebook itself, which lacks only the marks of those that were edited. */
const authorSchema = z.object({
  author: z.optional(
    z.object({
      language: z.optional(z.string()),
      edited: z.array(z.object({ number: z.number(), text: z.string(), circles })),
    }),
  ),
});

type MeasuredData = z.infer<typeof measuredSchema>;
type AuthorData = NonNullable<z.infer<typeof authorSchema>["author"]>;

interface SavedNotes {
  list: (MeasuredData["notes"][number] & { fields: StructuredFields; words?: OwnWords })[];
  cleared: readonly Stretch[];
}

export interface Saved {
  input: StageInput;
  /** Missing where the notebook's own notes count: they are an author's, or were changed after the download. */
  notes?: SavedNotes;
  author?: AuthorData;
}

function withStage(
  notebook: Notebook,
  { input, ends }: StageNotes,
  data: MeasuredData | { author: AuthorData },
): Notebook {
  const { lines, track, race } = input;
  const inMetres = (end: keyof StageEnds) => (input.options[end] === undefined ? undefined : ends?.[end]);
  const options = { ...input.options, start: inMetres("start"), finish: inMetres("finish") };
  const stage: PackedStage = {
    schemaVersion: SAVED_VERSION,
    line: packLines([withGates(lines[track], input.gates)])[0],
    race,
    options,
  };
  if (options.lap !== undefined) stage.isLapNumbered = true;
  return { ...notebook, [SAVED_KEY]: { ...stage, ...savedPasses({ ...input, options }), ...data } };
}

export function withSavedNotes(notebook: Notebook, stage: StageNotes): Notebook {
  const { list, cleared } = stage;
  const notes = list.map(({ start, end, structured, typed, words, uncertain, noData, origin, circles, setByHand }) => ({
    start,
    end,
    fields: structured,
    typed,
    words,
    uncertain,
    noData,
    hand: origin === "hand" ? { circles, set: [...setByHand] } : undefined,
  }));
  return withStage(notebook, stage, { notes, cleared: [...cleared] });
}

/** `ids` are the document's, for each note of an author's notebook. */
export function withSavedMarks(notebook: Notebook, stage: StageNotes, ids: number[]): Notebook {
  const { input, list, road, style } = stage;
  const { language } = input.notebook ?? {};
  const byHand = new Map(list.flatMap((note) => (note.origin === "hand" ? [[note.id, note]] : [])));
  const edited = notesOfNotebook(notebook, road, { style, language }).list.flatMap((note) => {
    const own = byHand.get(ids[note.id - 1]);
    return own ? { number: note.id, text: noteText(note, style), circles: own.circles } : [];
  });
  return withStage(notebook, stage, { author: { language, edited } });
}

export function savedIn(notebook: Notebook): Saved | undefined {
  const stage = savedStageIn(notebook);
  if (!stage) return undefined;
  const { line, race, options } = stage;
  const input = withSavedPasses({ lines: [line], track: 0, race, options }, notebook);
  const { author } = savedPart(notebook, authorSchema);
  if (author) return { input, author };
  const { notes, cleared } = savedPart(notebook, measuredSchema);
  const list = notes.map((note) => ({
    ...note,
    fields: checkedFields(note.fields),
    words: checkedWords(note.words ?? {}),
  }));
  const records = notebook.pacenotes.map(currentRecord);
  const isChanged = records.length !== notes.length || records.some((record) => !record || record.isEdited);
  return isChanged && records.length > 0 ? { input } : { input, notes: { list, cleared } };
}

/** An author's notes, with those marked as edited that still say what they were edited to. */
export function restoredMarks(edited: AuthorData["edited"], fresh: Notes): Notes {
  return edited.reduce((notes, { number, text, circles }) => {
    const note = notes.list.find(({ id }) => id === number);
    return note && noteText(note, notes.style) === text ? setNote(notes, number, { circles }) : notes;
  }, fresh);
}

/** The saved notes, each with its call and its ends as they were. One that is measured otherwise today is an edit. */
export function restoredNotes(saved: SavedNotes, fresh: Notes): Notes {
  const unsaved = new Set(fresh.list);
  const list = saved.list.map(({ start, end, fields, typed, words, hand, ...marks }, i): Note => {
    const { circles = "auto", set = [] } = hand ?? {};
    const under = touching(fresh.list, { start, end }).filter(
      (note) => overlap(note, { start, end }) > 0 || note.start === start,
    );
    const same = under.find(
      (note) => Math.max(Math.abs(note.start - start), Math.abs(note.end - end)) <= (hand ? 0 : 2 * fresh.road.step),
    );
    const isReused = same && circles === "auto" && (same.grading || fields.cornerDirection === 0);
    const base = isReused ? same : measureNote(fresh.road, fresh.style, { start, end }, circles);
    const isDoubted = (mark: "uncertain" | "noData"): boolean =>
      marks[mark] ?? [base, ...under].some((note) => note[mark]);
    const note = {
      ...withWords(base, words),
      id: i + 1,
      start,
      end,
      structured: fields,
      ...(typed !== undefined && { typed }),
      uncertain: isDoubted("uncertain"),
      noData: isDoubted("noData"),
    };
    const differing = FIELD_NAMES.filter((name) => fields[name] !== base.measured[name]);
    if (same && !hand && differing.length === 0) {
      unsaved.delete(same);
      return note;
    }
    // What differs without having been set, such as a caution that came along with a move, counts as measured.
    const setByHand = hand ? set : differing;
    const measured = { ...fields, ...Object.fromEntries(setByHand.map((name) => [name, base.measured[name]])) };
    return { ...note, origin: "hand", measured, setByHand };
  });
  const surplus = [...unsaved]
    .filter((note) => !isClaimed(note, saved.cleared))
    .map(({ start, end }) => ({ start, end }));
  return { ...fresh, list, cleared: [...saved.cleared, ...surplus] };
}
