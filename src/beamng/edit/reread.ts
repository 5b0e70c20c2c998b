// Edits to an author's notes outlive another reading of their notebook.

import { withEditsOf } from "../../language/carry.js";
import { fieldsOfText, noteText } from "../../language/note-text.js";
import { byHand, type Note, type Notes, spokenFields } from "../../notes/document.js";
import { callsOf, type NotebookOptions, readingOf } from "../notebook/note-calls.js";
import type { Notebook } from "../notebook/types.js";

/**
 * The `fresh` document of a notebook, in any style, with the edits that were made to `edited`. As with the untouched
 * notes, an edit keeps its words where the notebook stores words, and its grade where it stores grades.
 */
export function rereadWithEdits(notebook: Notebook, edited: Notes, fresh: Notes, options: NotebookOptions): Notes {
  const reading = readingOf(notebook, options);
  const storesWords = notebook.pacenotes.some((note) => callsOf(note, reading).source === "text");
  const [untouched, before] = [fresh, edited].map(({ list }) => new Map(list.map((note) => [note.id, note])));
  const reread = (note: Note): Note => {
    if (note.origin === "author") return untouched.get(note.id) ?? note;
    if (note.typed === undefined || !storesWords) return note;
    const text = noteText(before.get(note.id) ?? note, edited.style);
    return byHand({ ...note, typed: text }, spokenFields(fieldsOfText(text, fresh.style)));
  };
  const carried = withEditsOf(edited, { ...fresh, list: [] });
  return { ...carried, list: carried.list.map(reread) };
}
