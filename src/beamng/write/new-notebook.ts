import type { Pacenote } from "../../analysis/track.js";
import { oneCall } from "../../language/one-call.js";
import { withOwnWords } from "../../language/own-wording.js";
import { parseWording } from "../../language/parse-wording.js";
import { checkedWords } from "../../notes/own-words.js";
import { loadFields } from "../../notes/structured.js";
import { loadStyle } from "../../notes/style.js";
import type { Line } from "../../road/create.js";
import type { Station } from "../../road/model.js";
import { type Road, stationAt } from "../../road/road.js";
import { type GameLine, gameLineOf } from "../game/line.js";
import { checkedForm, completed } from "../notebook/complete.js";
import type { Reading } from "../notebook/note-calls.js";
import type { JsonObject, Notebook, NotebookForm, NotebookNote, Waypoint } from "../notebook/types.js";
import { type EndType, newWaypoint } from "../notebook/waypoints.js";
import type { PlaceOptions } from "../place/place.js";
import { contentOf, textEntry, withContent } from "./write-note.js";

/** A note of an analysis, with what else its notebook note should hold. */
export interface NewNote extends Pick<Pacenote, "start" | "end" | "text" | "structured" | "words"> {
  noData?: boolean;
  uncertain?: boolean;
  metadata?: JsonObject;
  intensityVariation?: number | null;
  intensityVariationAuto?: boolean;
}

export interface NewNotebookOptions extends Omit<PlaceOptions, "language"> {
  /** Default `slots`. */
  form?: NotebookForm;
  name?: string;
  /** The line that the notes came from. With it, slots corners are aimed at the notes' grades and lengths. */
  driveline?: Line;
  /** Unix seconds. Default: now. */
  createdAt?: number;
}

const LANGUAGE = "english";

/** A waypoint at a station, facing along the road. */
export function waypointAt(type: EndType, station: Station, road: Road): Waypoint {
  const [behind, ahead] = [-1, 1].map((side) => stationAt(road, station.distance + side * road.step));
  return newWaypoint(type, station, behind, ahead);
}

function bareNote(note: NewNote, road: Road | undefined): NotebookNote {
  const { start, end, metadata, intensityVariation, intensityVariationAuto } = note;
  const waypoint = (type: EndType, station: Station): Waypoint =>
    road ? waypointAt(type, station, road) : newWaypoint(type, station, start, end);
  return {
    pacenoteWaypoints: [waypoint("cornerStart", start), waypoint("cornerEnd", end)],
    metadata: structuredClone(metadata),
    ...(intensityVariation !== undefined && { intensityVariation }),
    ...(intensityVariationAuto !== undefined && { intensityVariationAuto }),
  };
}

export function newNote(
  given: NewNote,
  road: Road | undefined,
  { form, style, language, line }: Reading & { form: NotebookForm; line?: GameLine },
): NotebookNote {
  const { text, structured, noData = false, uncertain = false } = given;
  const words = checkedWords(given.words ?? {});
  const { wording: own, fields } = withOwnWords(loadFields(structured), words, style);
  const calls = parseWording(text, style);
  // Of two calls that were merged, the fields cannot say which words are left out.
  const said = calls.length > 1 && !words ? { ...oneCall(text, style), corner: own.corner } : own;
  const [link, distance] = [calls[0]?.link ?? null, calls.at(-1)?.distance ?? null];
  const wording = { ...said, text, link, distance, noData, uncertain };
  const call = { wording, fields, line };
  const note = { ...bareNote(given, road), notes: { [language]: textEntry(wording, style) } };
  return withContent(note, call, contentOf(call, note, form, style));
}

/** A new flat or slots notebook that holds these notes as they are. */
export function newNotebook(notes: readonly NewNote[], road: Road | undefined, options: NewNotebookOptions): Notebook {
  const { createdAt = Math.floor(Date.now() / 1000) } = options;
  const form = checkedForm("form", options.form);
  const style = loadStyle(options.style);
  const line = road && form === "slots" ? gameLineOf(road) : undefined;
  const pacenotes = notes.map((note) => newNote(note, road, { form, style, language: LANGUAGE, line }));
  const head = {
    name: options.name ?? road?.name ?? "",
    description: "Written by cornerfit from a driveline. Check every note on a recce.",
    authors: "cornerfit",
    created_at: createdAt,
    updated_at: createdAt,
  };
  return completed({ ...head, pacenotes }, form, LANGUAGE);
}
