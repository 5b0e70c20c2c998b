// An author's notebook as a note document.

import { callText } from "../../language/compose-text.js";
import { fieldsOfText } from "../../language/note-text.js";
import { oneCall } from "../../language/one-call.js";
import { fieldsOfWording } from "../../language/wording.js";
import { measureNote } from "../../notes/analyze.js";
import { blankNote, byHand, inDrivingOrder, type Note, type Notes, spokenFields } from "../../notes/document.js";
import type { StructuredFields } from "../../notes/fields.js";
import type { Style } from "../../notes/style-schema.js";
import { checkOptionNames } from "../../options.js";
import type { Line } from "../../road/create.js";
import { readingOf } from "../notebook/note-calls.js";
import { typedCall } from "../notebook/note-text.js";
import { withAuthorsEnds } from "../notebook/record.js";
import type { Notebook, NotebookNote } from "../notebook/types.js";
import { cornerEnds } from "../notebook/waypoints.js";
import { notesAlong, ownRoad, PLACE_OPTIONS, type PlacedNote, type PlaceOptions } from "../place/place.js";

/** Whether stored fields are those of a text's first call, or of the one call that they can hold of it. */
function agrees(text: string, fields: StructuredFields, style: Style): boolean {
  const said = (each: StructuredFields): string => callText(each, style, {});
  const readings = [fieldsOfText(text, style), fieldsOfWording(oneCall(text, style)).structured];
  return text !== "" && readings.map(said).includes(said(fields));
}

/** Fields and slots hold "four left tightens to two" as a two, but an edit must find the words as they were typed. */
function fieldsOf({ source, calls }: PlacedNote, text: string, style: Style): StructuredFields {
  const typed = fieldsOfText(text, style);
  if (source === "text") return typed;
  const [{ structured }] = calls;
  if (source === "fields" && callText(typed, style, {}) === callText(structured, style, {})) return structured;
  const isTyped =
    source === "slots"
      ? (oneCall(text, style).corner?.cornerSeverity ?? -1) === structured.cornerSeverity
      : agrees(text, structured, style);
  return isTyped ? typed : structured;
}

/** Fields count for more than the text beside them, but where the two agree, the text may say more. */
function textOf({ source, text, calls }: PlacedNote, typed: string, style: Style): string {
  return source === "text" || (source === "fields" && agrees(typed, calls[0].structured, style)) ? typed : text;
}

/** Each note keeps its author's words and ends, and has its number in the notebook as its `id`. */
export function notesOfNotebook(notebook: Notebook, line: Line, options: PlaceOptions = {}): Notes {
  checkOptionNames(options, PLACE_OPTIONS);
  const { style, language } = readingOf(notebook, options);
  const road = ownRoad(line, options);
  let reached = 0;
  const authorsEnds = (note: NotebookNote) => cornerEnds(withAuthorsEnds(note));
  const list = notesAlong(notebook, road, options, authorsEnds).map((placed, i): Note => {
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
      typed: text,
      source: { number, ends, isMisplaced: !located || offLine || reversed },
    };
  });
  return { road, style, list: inDrivingOrder(list), cleared: [], warnings: road.warnings };
}
