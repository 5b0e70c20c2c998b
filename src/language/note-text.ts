// What one note of a document says: its author's text where it has one, and else its fields.

import { invalidArgument } from "../errors.js";
import type { Note } from "../notes/document.js";
import type { StructuredFields } from "../notes/fields.js";
import type { Style } from "../notes/style-schema.js";
import { callText } from "./compose-text.js";
import { oneCall } from "./one-call.js";
import { parseWording } from "./parse-wording.js";
import { ownDistance } from "./phrases.js";
import { reworded, withFinalGrade } from "./reword.js";
import { fieldsOfWording, silentWording } from "./wording.js";

/** The fields of a text's first call. */
export const fieldsOfText = (text: string, style: Style): StructuredFields =>
  fieldsOfWording(parseWording(text, style)[0] ?? silentWording()).structured;

/** What a note says without the link word and distance that the road gives it. An author's text is kept in step with its fields. */
export function noteText(note: Note, style: Style): string {
  if (!note?.structured) throw invalidArgument("a note of a document", note);
  if (!style?.words) throw invalidArgument("the document's style", style);
  const { typed, structured, origin, noData, uncertain, words } = note;
  if (typed === undefined) return callText(structured, style, { noData, uncertain, words });
  if (origin === "author") return typed;
  const text = reworded(typed, structured, style);
  if (!words) return text;
  const call = words.tightensTo ? withFinalGrade(text, structured, words.tightensTo, style) : text;
  const ending = [words.after, ownDistance(words, style)].filter(Boolean);
  return [words.before, ending.length > 0 ? call.replace(/[ ,.?]+$/, "") : call, ...ending].filter(Boolean).join(", ");
}

/** The fields that stand for a whole note. Where it calls several corners, they have the warnings and the grade of all. */
export function wholeFields(note: Note, style: Style): StructuredFields {
  const text = note.typed === undefined ? "" : noteText(note, style);
  return text && parseWording(text, style).length > 1
    ? fieldsOfWording(oneCall(text, style)).structured
    : note.structured;
}
