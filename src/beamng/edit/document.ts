// An author's notebook as a note document.

import { callText } from "../../language/compose-text.js";
import { fieldsOfText } from "../../language/note-text.js";
import { measureNote } from "../../notes/analyze.js";
import { blankNote, byHand, inDrivingOrder, type Note, type Notes, spokenFields } from "../../notes/document.js";
import type { StructuredFields } from "../../notes/fields.js";
import type { Style } from "../../notes/style-schema.js";
import { checkOptionNames } from "../../options.js";
import type { Line } from "../../road/create.js";
import { readingOf } from "../notebook/note-calls.js";
import { typedCall } from "../notebook/note-text.js";
import type { Notebook } from "../notebook/types.js";
import { notesAlong, PLACE_OPTIONS, type PlacedNote, type PlaceOptions, roadOf } from "../place/place.js";
import { oneCall } from "../write/split.js";

/** Slots hold "four left tightens to two" as a two, but an edit must find the words as they were typed. */
function fieldsOf({ source, calls }: PlacedNote, text: string, style: Style): StructuredFields {
  const isTyped =
    source === "text" ||
    (source === "slots" && oneCall(text, style).corner?.cornerSeverity === calls[0].structured.cornerSeverity);
  return isTyped ? fieldsOfText(text, style) : calls[0].structured;
}

/** Fields count for more than the text beside them, but where the two agree, the text may say more. */
function textOf({ source, text, calls }: PlacedNote, typed: string, style: Style): string {
  const said = (fields: StructuredFields): string => callText(fields, style, {});
  const agrees = source === "fields" && typed !== "" && said(fieldsOfText(typed, style)) === said(calls[0].structured);
  return source === "text" || agrees ? typed : text;
}

/** Each note keeps its own words, and has its number in the notebook as its `id`. */
export function notesOfNotebook(notebook: Notebook, line: Line, options: PlaceOptions = {}): Notes {
  checkOptionNames(options, PLACE_OPTIONS);
  const { style, language } = readingOf(notebook, options);
  const road = roadOf(line, options);
  let reached = 0;
  const list = notesAlong(notebook, road, options).map((placed, i): Note => {
    const { number, located, offLine, reversed } = placed;
    // A note that lacks a waypoint follows the one before it.
    const ends = located ? { start: placed.start, end: placed.end } : { start: reached, end: reached };
    reached = ends.end;
    const text = textOf(placed, typedCall(notebook.pacenotes[i], language), style);
    const fields = fieldsOf(placed, text, style);
    const measured = ends.start < ends.end ? measureNote(road, style, ends) : blankNote(ends);
    return {
      ...byHand(measured, spokenFields(fields)),
      id: number,
      origin: "author",
      texts: [text],
      source: { number, ends, isMisplaced: !located || offLine || reversed },
    };
  });
  return { road, style, list: inDrivingOrder(list), cleared: [], warnings: road.warnings };
}
