// What a note of any generation says.

import { CornerfitError, shown } from "../../errors.js";
import type { VariationOptions } from "../../geometry/measure-options.js";
import { callText } from "../../language/compose-text.js";
import { parseWording } from "../../language/parse-wording.js";
import { fieldsOfWording, HALF_LONG, type Wording, wordingOfFields } from "../../language/wording.js";
import { cornerOf, type StructuredFields } from "../../notes/fields.js";
import { loadFields } from "../../notes/structured.js";
import { loadStyle, type StyleChoice } from "../../notes/style.js";
import type { Style } from "../../notes/style-schema.js";
import type { OptionNames } from "../../options.js";
import { gameCall } from "../game/call.js";
import type { GameLine } from "../game/line.js";
import { gameMeasure, partsOf } from "../game/measure.js";
import { checkIsNotebook } from "./expect.js";
import { languagesOf, writtenText } from "./note-text.js";
import { currentRecord } from "./record.js";
import { cornerItemOf, isSlotted, itemsOf, wordingOfItems } from "./slots.js";
import type { Notebook, NotebookNote } from "./types.js";

export interface NotebookOptions {
  /** The system that the notes are written in. Default `1-6`. */
  style?: StyleChoice;
  /** The language whose text is read. Default: the first co-driver's, else English, else the first. */
  language?: string;
}

export const NOTEBOOK_OPTIONS: OptionNames<NotebookOptions> = { style: true, language: true };

export interface Reading {
  style: Style;
  language: string;
}

export function readingOf(notebook: Notebook, options: NotebookOptions): Reading {
  checkIsNotebook(notebook);
  const { style, language } = options;
  const languages = languagesOf(notebook);
  if (language !== undefined && languages.length > 0 && !languages.includes(language)) {
    const message = `The notes are in ${languages.join(", ")}; got ${shown(language)}.`;
    throw new CornerfitError("invalid-option", message, { option: "language" });
  }
  return { style: loadStyle(style), language: language ?? languages[0] ?? "english" };
}

export interface NoteCalls {
  source: "text" | "fields" | "slots";
  text: string;
  wordings: Wording[];
  /** The exact fields of the one call, where the note stores them. */
  fields?: StructuredFields;
}

const saysSomething = ({ corner, caution, remarks }: Wording): boolean =>
  corner !== null || caution > 0 || remarks.length > 0;

/** A wording in the order of the 14 fields, followed by the words that they cannot hold. */
export function wordingText(wording: Wording, style: Style): string {
  const { structured, extraWords } = fieldsOfWording({ ...wording, isHalfLong: false });
  const words = wording.isHalfLong ? { ...style.words, long: HALF_LONG } : style.words;
  const unknownCorner = wording.corner?.cornerDirection === 0 ? "corner" : "";
  return [callText(structured, { ...style, words }, wording), unknownCorner, ...extraWords].filter(Boolean).join(", ");
}

/** A slots note as the game calls it on its `line`. */
export function gameWording(note: NotebookNote, line: GameLine | undefined): Wording {
  const items = itemsOf(note.structured ?? {});
  const wording = wordingOfItems(items);
  const item = cornerItemOf(items);
  return item ? { ...wording, ...gameCall(item, gameMeasure(note, line, item)) } : wording;
}

/**
 * The calls of a note as its author meant them: from structured data, or where that is empty, from the text.
 * A slots corner that cornerfit did not write, or that was edited since, is called as the game would on `line`.
 */
export function callsOf(note: NotebookNote, { style, language }: Reading, line?: GameLine): NoteCalls {
  const written = writtenText(note, language);
  const source = isSlotted(note.structured) ? "slots" : "fields";
  const record = currentRecord(note)?.call;
  const fields = record?.fields ?? (source === "fields" ? loadFields(note.structured) : undefined);
  const wording = fields && source === "fields" ? wordingOfFields(fields) : gameWording(note, line);
  const meant = record && source === "slots" && cornerOf(record.fields);
  if (meant) Object.assign(wording, { corner: meant, isHalfLong: record.isHalfLong });
  if (!record && !saysSomething(wording) && written !== "") {
    return { source: "text", text: written, wordings: parseWording(written, style) };
  }
  wording.noData = record?.noData ?? false;
  wording.uncertain = record?.uncertain ?? false;
  wording.text = record?.text ?? wordingText(wording, style);
  return { source, text: wording.text, wordings: [wording], fields };
}

/** How a note asks to be measured. */
export function variationSettings(note: NotebookNote): VariationOptions {
  const { structured, intensityVariationAuto } = note;
  const parts = isSlotted(structured) ? partsOf(cornerItemOf(itemsOf(structured))) : 1;
  const split = parts > 1 ? 100 / parts : undefined;
  const intensityVariation = note.intensityVariation === undefined ? split : note.intensityVariation;
  return {
    ...(intensityVariation !== undefined && { intensityVariation }),
    ...(typeof intensityVariationAuto === "boolean" && { intensityVariationAuto }),
  };
}
