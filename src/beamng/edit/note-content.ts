// Puts an edited call into its notebook note, in the form that the note has.

import { fieldsOfText, noteText, wholeFields } from "../../language/note-text.js";
import { oneCall } from "../../language/one-call.js";
import { withOwnWords } from "../../language/own-wording.js";
import { reworded } from "../../language/reword.js";
import type { Wording } from "../../language/wording.js";
import type { Note } from "../../notes/document.js";
import { FIELD_NAMES, LENGTH, RADIUS_CHANGE, type StructuredFields } from "../../notes/fields.js";
import { severityOf } from "../../notes/ranks.js";
import { isEarlyBlock, loadFields } from "../../notes/structured.js";
import type { Style } from "../../notes/style-schema.js";
import { aimedItem } from "../game/call.js";
import type { GameLine } from "../game/line.js";
import { gameMeasure } from "../game/measure.js";
import { callsOf, type Reading } from "../notebook/note-calls.js";
import { typedCall, withTypedCall } from "../notebook/note-text.js";
import { savedRecord } from "../notebook/record.js";
import { cornerItemOf, isSlotted, itemsOf, withCornerItem } from "../notebook/slots.js";
import type { JsonObject, NotebookNote } from "../notebook/types.js";
import { contentOf, lostLength, withContent } from "../write/write-note.js";

const EARLY_LENGTHS: Record<number, number> = { [LENGTH.short]: 10, [LENGTH.long]: 30, [LENGTH.extraLong]: 40 };
const EARLY_CHANGES: Record<number, number> = { [RADIUS_CHANGE.opens]: 10, [RADIUS_CHANGE.tightens]: 20 };

/** The keys of the early 2025 mod that stand for a field, where they differ from today's. */
function earlyKeys(fields: StructuredFields): Partial<Record<keyof StructuredFields, JsonObject>> {
  const { caution, cornerLength, cornerRadiusChange } = fields;
  return {
    cornerSquare: { modSquare: fields.cornerSquare },
    cornerLength: { cornerLength: EARLY_LENGTHS[cornerLength] ?? 0 },
    cornerRadiusChange: { cornerChange: EARLY_CHANGES[cornerRadiusChange] ?? 0 },
    caution: { modCaution1: caution === 1, modCaution2: caution === 2, modCaution3: caution === 3 },
    modBumpy: { modBumps: fields.modBumpy },
  };
}

function withFields(saved: JsonObject, fields: StructuredFields): JsonObject {
  const [was, early] = [loadFields(saved), earlyKeys(fields)];
  const block = { ...saved };
  for (const name of FIELD_NAMES.filter((each) => was[each] !== fields[each])) {
    // An old key that stayed set would bring the old value back.
    const keys: JsonObject = { [name]: fields[name], ...(name === "caution" && { modCaution: false }), ...early[name] };
    if (name === "cornerLength") keys.cornerLength = fields.cornerLength;
    for (const key of Object.keys(keys)) if (key in saved) block[key] = keys[key];
    Object.assign(block, (isEarlyBlock(saved) && early[name]) || { [name]: fields[name] });
  }
  return block;
}

const beyondCorner = ({ caution, remarks }: Wording): string =>
  JSON.stringify([caution, remarks.map(({ type, words }) => type ?? words).sort()]);

function withSlots(note: NotebookNote, text: string, before: string, reading: Reading, line: GameLine): NotebookNote {
  const call = { wording: oneCall(text, reading.style), line };
  const { corner } = call.wording;
  const saved = note.structured ?? {};
  const item = isSlotted(saved) ? cornerItemOf(itemsOf(saved)) : undefined;
  const content = contentOf(call, note, "slots", reading.style);
  const { call: _, written, lostWords, movedWords, originalWaypoints, ...history } = savedRecord(note) ?? {};
  if (!corner || !item || beyondCorner(call.wording) !== beyondCorner(oneCall(before, reading.style))) {
    const structured = { ...saved, ...content.structured };
    return withContent(note, call, { ...content, structured }, { ...history, isEdited: true });
  }
  // Only the corner changed, so the other slots stay, with any that cornerfit has no words for.
  const [meant, measure] = [{ ...call.wording, corner }, gameMeasure(note, line, item)];
  const aimed = aimedItem(meant, measure, item);
  const kept = {
    structured: withCornerItem(saved, aimed),
    lostWords: lostLength(meant, aimed, measure),
    movedWords: [],
  };
  return withContent(note, call, kept, { ...history, isEdited: true });
}

/** The fields that a note's words come to, which hold its tightest grade. */
function flatFields(note: Note, style: Style): StructuredFields {
  const { fields } = withOwnWords(wholeFields(note, style), note.words, style);
  const { corner } = oneCall(noteText(note, style), style);
  if (
    !corner ||
    note.typed === undefined ||
    severityOf(corner) <= severityOf(fieldsOfText(noteText(note, style), style))
  )
    return fields;
  return { ...fields, cornerSeverity: corner.cornerSeverity, cornerSquare: corner.cornerSquare };
}

export interface Writing extends Reading {
  /** Set for a slots notebook. */
  line?: GameLine;
}

/** `note` calling what `edited` does. `unedited` is how the document first had it. */
export function withCall(note: NotebookNote, edited: Note, unedited: Note | undefined, writing: Writing): NotebookNote {
  const { style, language, line } = writing;
  const [text, before] = [noteText(edited, style), unedited ? noteText(unedited, style) : ""];
  const { source } = callsOf(note, writing);
  if (source === "text") return text === before ? note : withTypedCall(note, language, text);
  // Where fields or slots count, a text beside them follows them.
  const beside = typedCall(note, language);
  const isRetyped = edited.typed !== unedited?.typed || !unedited || edited.words;
  const followed = isRetyped ? text : reworded(beside, edited.structured, style);
  const hasFields = !line && Object.keys(note.structured ?? {}).length > 0;
  const needsText = beside !== "" || (!line && (isRetyped || !hasFields));
  const worded = needsText && text !== before ? withTypedCall(note, language, followed) : note;
  if (line) return withSlots(worded, text, before, writing, line);
  // A note that said nothing may have blank fields. They stay blank, as the text can hold more.
  const isBlank = before === "" && (unedited !== undefined || !hasFields);
  if (isBlank && worded !== note) return worded;
  return { ...worded, structured: withFields(note.structured ?? {}, flatFields(edited, style)) };
}
