import { LONGEST_NOTE } from "../../language/parse-note.js";
import { spokenText } from "../../language/parse-wording.js";
import { expectObject, expectText, malformed } from "./expect.js";
import { isJsonObject, type JsonObject, type Notebook, type NotebookNote, type NoteText } from "./types.js";

/** The link word, the call and the distance, which later generations store apart. */
export interface TextParts {
  before: string;
  call: string;
  after: string;
}

export function textParts(text: NoteText | undefined, field = "notes"): TextParts {
  const saved = typeof text === "string" || text === undefined ? { note: text } : expectObject(field, text);
  const isSplit = typeof saved.note === "object" && saved.note !== null;
  const call = isSplit
    ? expectText(`${field}.note.freeform`, expectObject(`${field}.note`, saved.note).freeform)
    : expectText(`${field}.note`, saved.note);
  const after = typeof saved.after === "number" ? String(saved.after) : expectText(`${field}.after`, saved.after);
  const before = expectText(`${field}.before`, saved.before);
  if (before.length + call.length + after.length > LONGEST_NOTE) {
    throw malformed(field, `${LONGEST_NOTE} characters at most`, call);
  }
  return { before, call, after };
}

const textIn = ({ notes }: NotebookNote, language: string): NoteText | undefined =>
  notes && Object.hasOwn(notes, language) ? notes[language] : undefined;

/** A note's call exactly as it was typed, without the link word and distance that are stored apart. */
export const typedCall = (note: NotebookNote, language: string): string => textParts(textIn(note, language)).call;

/** A note with another call, stored as its last one was. */
export function withTypedCall(note: NotebookNote, language: string, call: string): NotebookNote {
  const saved = textIn(note, language) ?? { before: "", after: "" };
  const isSplit =
    typeof saved !== "string" && (isJsonObject(saved.note) || (saved.note === undefined && note.structured));
  const text =
    typeof saved === "string"
      ? call
      : { ...saved, note: isSplit ? { ...(saved.note as JsonObject), freeform: call } : call };
  return { ...note, notes: { ...note.notes, [language]: text } };
}

/**
 * A note with the texts of the `later` ones that were merged into it. The last one's distance ends it, and the
 * languages other than `edited` say all of their calls in order.
 */
export function withTextsOf(note: NotebookNote, later: readonly NotebookNote[], edited: string): NotebookNote {
  const all = [note, ...later];
  const languages = new Set(all.flatMap(({ notes }) => Object.keys(notes ?? {})));
  return [...languages].reduce((merged, language) => {
    const parts = all.map((each) => textParts(textIn(each, language)));
    const calls = parts.flatMap(({ before, call, after }, i) => [i > 0 && before, call, i < later.length && after]);
    const call = language === edited ? parts[0].call : spokenText(calls.filter(Boolean).join(" "));
    const joined = withTypedCall(merged, language, call);
    const text = textIn(joined, language);
    if (typeof text !== "object") return joined;
    return { ...joined, notes: { ...joined.notes, [language]: { ...text, after: parts[later.length].after } } };
  }, note);
}

/** All that a note's text says in one language, on one line. */
export function writtenText(note: NotebookNote, language: string): string {
  const parts = textParts(textIn(note, language));
  const [before, call, after] = [parts.before, parts.call, parts.after].map(spokenText);
  const pause = call && after && !/[.?!,;]$/.test(call) ? "," : "";
  return spokenText(`${before} ${call}${pause} ${after}`);
}

/** The languages in which some note has text, the first co-driver's and then English first. */
export function languagesOf({ pacenotes, codrivers }: Notebook): string[] {
  const used = new Set(
    pacenotes.flatMap((note) => Object.keys(note.notes ?? {}).filter((language) => writtenText(note, language) !== "")),
  );
  const preferred = [codrivers?.[0]?.language, "english"].filter((name): name is string => used.has(name as string));
  return [...new Set([...preferred, ...used])];
}
