// What one note of a document says: its author's text where it has one, and else its fields.

import { invalidArgument } from "../errors.js";
import type { Note } from "../notes/document.js";
import type { StructuredFields } from "../notes/fields.js";
import type { Style } from "../notes/style-schema.js";
import { callText } from "./compose-text.js";
import { parseWording } from "./parse-wording.js";
import { reworded, withFinalGrade } from "./reword.js";
import { fieldsOfWording, silentWording } from "./wording.js";

/** The fields of a text's first call. */
export const fieldsOfText = (text: string, style: Style): StructuredFields =>
  fieldsOfWording(parseWording(text, style)[0] ?? silentWording()).structured;

/** The words of two merged notes. Where each calls one corner, the first stands for both. */
function mergedText(first: string, second: string, style: Style): string {
  const [own, other] = [parseWording(first, style), parseWording(second, style)];
  const isOneCorner = [own, other].every((calls) => calls.length === 1 && calls[0].corner);
  const said = new Set(own.flatMap(({ remarks }) => remarks.map(({ type, words }) => type ?? words)));
  const added = isOneCorner
    ? other[0].remarks.flatMap(({ type, words }) => (said.has(type ?? words) ? [] : words))
    : [second];
  const [, words, ending] = /^(.*?)([ .?!]*)$/s.exec(first) ?? [];
  return [words, ...added].filter(Boolean).join(", ") + (isOneCorner ? ending : "");
}

/** What a note says without its link word and distance. An author's text is kept in step with its fields. */
export function noteText(note: Note, style: Style): string {
  if (!note?.structured) throw invalidArgument("a note of a document", note);
  if (!style?.words) throw invalidArgument("the document's style", style);
  const { texts, structured, origin, noData, uncertain, words } = note;
  if (!texts) return callText(structured, style, { noData, uncertain, words });
  const typed = texts.reduce((first, second) => mergedText(first, second, style));
  if (origin === "author") return typed;
  const text = reworded(typed, structured, style);
  if (!words) return text;
  const call = words.tightensTo ? withFinalGrade(text, structured, words.tightensTo, style) : text;
  return [words.before, words.after ? call.replace(/[ ,.?]+$/, "") : call, words.after].filter(Boolean).join(", ");
}
