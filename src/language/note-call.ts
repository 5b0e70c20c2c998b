// A note of a document in its context: as it is written, as it is spoken, and in phrases for a book.

import type { Note, Notes } from "../notes/document.js";
import type { Style } from "../notes/style-schema.js";
import { callBody, callText, type NoteContext, type TextRun } from "./compose-text.js";
import { contextAt } from "./context.js";
import { lexiconOf } from "./lexicon.js";
import { noteText } from "./note-text.js";
import { callTermsOf, parseWording, spokenText } from "./parse-wording.js";
import { distanceCall, endingCall, linkWord } from "./phrases.js";
import { printedStyle, shortGrade, spokenStyle } from "./style-forms.js";
import { termsOf } from "./terms.js";
import { MARKERS } from "./tokens.js";

type Document = Pick<Notes, "list" | "style">;

/**
 * An author's text as it is said, with the link word and the distance around it unless it has its own. The game's
 * `{dl}` and `{dt}` put those two within the text.
 */
function inContext(typed: string, { gapBefore, gapAfter }: NoteContext, style: Style) {
  const [link, distance] = [linkWord(gapBefore, style), distanceCall(gapAfter, style)];
  const filled = typed.replaceAll("{dl}", link).replaceAll("{dt}", distance);
  const text = typed.search(MARKERS) < 0 ? typed : spokenText(filled).replace(/ (?=[,.?!])/g, "");
  const calls = parseWording(text, style);
  return {
    link: calls[0]?.link || typed.includes("{dl}") ? "" : link,
    text,
    distance: calls.at(-1)?.distance || typed.includes("{dt}") ? "" : distance,
  };
}

/** Note `i` as a person edits it: without the link word and distance around it, and with any within it filled in. */
export function editableCall({ list, style }: Document, i: number): string {
  const { gapBefore, gapAfter } = contextAt(list, i, style);
  return noteText(list[i], style)
    .replaceAll("{dl}", linkWord(gapBefore, style))
    .replaceAll("{dt}", distanceCall(gapAfter, style));
}

/** An edit of `editableCall`, in which a link word or distance that was left alone still follows the road. */
export function withVariables({ list, style }: Document, i: number, edited: string): string {
  const { gapBefore, gapAfter } = contextAt(list, i, style);
  const values = { "{dl}": linkWord(gapBefore, style), "{dt}": distanceCall(gapAfter, style) };
  return Object.entries(values).reduce((text, [variable, value]) => {
    const parts = text.split(value);
    // Where the same words stand twice, or within a longer word, there is no telling which was the variable.
    const isClear = parts.length === 2 && !/[\p{L}\d]/u.test(parts[0].slice(-1) + parts[1].slice(0, 1));
    return value && isClear && list[i].typed?.includes(variable) ? parts.join(variable) : text;
  }, edited);
}

/** An edit that is worded just as its fields would be is said like them, as it was before it was saved as text. */
function isSaidAsTyped(note: Note, style: Style): boolean {
  if (note.typed === undefined) return false;
  const { origin, structured, noData, uncertain, words } = note;
  return origin !== "hand" || noteText(note, style) !== callText(structured, style, { noData, uncertain, words });
}

/** Note `i` as the sheet, JSON and a notebook hold it. */
export function writtenCall({ list, style }: Document, i: number): string {
  const context = contextAt(list, i, style);
  if (!isSaidAsTyped(list[i], style)) return callText(list[i].structured, style, context);
  const { link, text, distance } = inContext(noteText(list[i], style), context, style);
  return [link, distance && !/[.?!,;]\s*$/.test(text) ? `${text},` : text, distance].filter(Boolean).join(" ");
}

/** Typed text with the style's shorthand spelt out. */
function aloud(text: string, style: Style): string {
  const { spoken } = lexiconOf(style);
  let [said, reached] = ["", 0];
  for (const { key, from, to } of termsOf(text, style).filter(({ key }) => spoken.has(key))) {
    said += `${text.slice(reached, from)} ${spoken.get(key)} `;
    reached = to;
  }
  return (said + text.slice(reached)).replace(/ +(?=[ ,.;])/g, "").trim();
}

/** Note `i` as the voice says it. */
export function spokenCall(notes: Document, i: number): string {
  const { list, style } = notes;
  if (isSaidAsTyped(list[i], style)) return aloud(spokenText(writtenCall(notes, i)), style);
  const { words, ...context } = contextAt(list, i, style);
  const said = words && { ...words, before: aloud(words.before ?? "", style), after: aloud(words.after ?? "", style) };
  return callText(list[i].structured, spokenStyle(style), { ...context, words: said });
}

function typedPhrases(text: string, style: Style): TextRun[] {
  const phrases: TextRun[] = [];
  let reached = 0;
  for (const { terms, corner } of callTermsOf(text, style)) {
    terms.forEach(({ kind, from, to }, at) => {
      const isCorner = at === corner?.direction || at === corner?.grade;
      if (!isCorner && kind !== "caution" && kind !== "noData" && kind !== "uncertain") return;
      phrases.push({ text: text.slice(reached, from), kind: "plain" });
      const word = text.slice(from, to);
      phrases.push({ text: at === corner?.grade ? shortGrade(word) : word, kind: isCorner ? "corner" : "alert" });
      reached = to;
    });
  }
  return [...phrases, { text: text.slice(reached), kind: "plain" }];
}

export function joinedUp(pieces: readonly TextRun[]): TextRun[] {
  const phrases: TextRun[] = [];
  for (const piece of pieces.filter(({ text }) => text)) {
    const last = phrases.at(-1);
    if (last?.kind === piece.kind) last.text += piece.text;
    else phrases.push({ ...piece });
  }
  return phrases;
}

/** Note `i` as a book prints it, with numbered grades as digits and its distance apart. A silent note has no phrases. */
export function printedCall({ list, style }: Document, i: number): { phrases: TextRun[]; distance: string | null } {
  const context = contextAt(list, i, style);
  const isTyped = isSaidAsTyped(list[i], style);
  const { link, text, distance } = inContext(isTyped ? noteText(list[i], style) : "", context, style);
  // A closing "?" or "." is for the intonation of a voice.
  const pieces = typedPhrases(spokenText(text).replace(/[ ,.?]+$/, ""), style);
  if (!isTyped) callBody(list[i].structured, printedStyle(style), context, pieces);
  const phrases = joinedUp([{ text: link && `${link} `, kind: "plain" }, ...pieces]);
  return { phrases, distance: (isTyped ? distance : endingCall(context, style)) || null };
}
