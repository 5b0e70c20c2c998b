// Writes a document back into the notebook that it came from. What was not edited is not touched.

import { invalidArgument } from "../../errors.js";
import { checkNotes, type Note, type Notes } from "../../notes/document.js";
import { defaultFields } from "../../notes/fields.js";
import { checkOptionNames } from "../../options.js";
import { type Road, stationAt } from "../../road/road.js";
import { overlap } from "../../road/stretch.js";
import { gameLineOf } from "../game/line.js";
import { notebookGeneration } from "../notebook/check.js";
import { idSource, keySource, SLOTS_NOTE_DEFAULTS, TRIGGER } from "../notebook/complete.js";
import { emptyList } from "../notebook/game-json.js";
import { callsOf, type NotebookOptions, readingOf } from "../notebook/note-calls.js";
import { withTextsOf } from "../notebook/note-text.js";
import { withAuthorsEnds } from "../notebook/record.js";
import type { Notebook, NotebookGeneration, NotebookNote, NoteText } from "../notebook/types.js";
import { END_TYPES, withWaypoints } from "../notebook/waypoints.js";
import { type Change, changesOf } from "../write/changes.js";
import { waypointAt } from "../write/new-notebook.js";
import { miscall, notesOnLine } from "../write/on-line.js";
import { notesOfNotebook } from "./document.js";
import { type Writing, withCall } from "./note-content.js";

/** The older generations speak a note at a waypoint of its own, here this many metres early. */
const AUDIO_TRIGGER = { type: "fwdAudioTrigger", metres: 60 };

export interface EditedNotebook {
  notebook: Notebook;
  /** For each of its notes, the `id` in the document. */
  ids: number[];
  /** Where the game will not say an edited slots note as it was typed. */
  changes: Change[];
}

function withEnds(note: NotebookNote, edited: Note, road: Road): NotebookNote {
  const { ends, isMisplaced } = edited.source ?? {};
  const moved = (["start", "end"] as const).map((edge) => edited[edge] !== ends?.[edge]);
  const waypoints = END_TYPES.flatMap((type, i) =>
    moved[i] || (isMisplaced && moved[1 - i])
      ? waypointAt(type, stationAt(road, i === 0 ? edited.start : edited.end), road)
      : [],
  );
  return waypoints.length > 0 ? withWaypoints(note, waypoints) : note;
}

function blankText(generation: NotebookGeneration): NoteText {
  if (generation === "2023") return "";
  return { before: "", note: generation === "2024" ? "" : { freeform: "", structured: {} }, after: "" };
}

/** A note that says nothing yet, shaped as the notebook's others are. */
function blankNoteOf(notebook: Notebook, { start }: Note, road: Road, writing: Writing): NotebookNote {
  const { pacenotes } = notebook;
  const generation = notebookGeneration(notebook);
  const note = { name: `Corner at ${Math.round(start)} m`, metadata: {}, pacenoteWaypoints: [] };
  if (generation === "slots")
    return { ...note, ...SLOTS_NOTE_DEFAULTS, triggerType: TRIGGER.later, pk: keySource(notebook)() };
  const hasTriggers = pacenotes.some((each) =>
    each.pacenoteWaypoints.some(({ waypointType }) => waypointType === AUDIO_TRIGGER.type),
  );
  const trigger = waypointAt("cornerStart", stationAt(road, start - AUDIO_TRIGGER.metres), road);
  const filled = pacenotes.find(
    (each) => each.structured && callsOf(each, writing).source === "fields" && callsOf(each, writing).text,
  );
  const blankFields = generation === "flat" ? { ...defaultFields() } : { cornerChange: 0, modSquare: false };
  return {
    ...note,
    notes: { [writing.language]: blankText(generation) },
    ...(filled && { structured: blankFields }),
    pacenoteWaypoints: hasTriggers ? [{ ...trigger, name: "audio trigger", waypointType: AUDIO_TRIGGER.type }] : [],
  };
}

/** The notebook's own order, with each added note, or one that was moved clear away, after its neighbour on the road. */
export function inNotebookOrder(list: readonly Note[]): Note[] {
  const stays = (note: Note): boolean => note.source !== undefined && overlap(note, note.source.ends ?? note) >= 0;
  const ordered = list.filter(stays).sort((a, b) => (a.source?.number ?? 0) - (b.source?.number ?? 0));
  list.forEach((note, i) => {
    if (!stays(note)) ordered.splice(ordered.indexOf(list[i - 1]) + 1, 0, note);
  });
  return ordered;
}

/** `notebook` with the edits that were made to its document, in its own generation. */
export function notebookWithEdits(
  notebook: Notebook,
  notes: Notes,
  options: Pick<NotebookOptions, "language"> = {},
): EditedNotebook {
  checkOptionNames(options, { language: true });
  checkNotes(notes);
  const { road, style } = notes;
  const { language } = readingOf(notebook, options);
  const line = notebookGeneration(notebook) === "slots" ? gameLineOf(road) : undefined;
  const writing = { style, language, line };
  const list = inNotebookOrder(notes.list);
  const isEdited = list.map(({ origin }) => origin !== "author");
  const unedited = new Map(
    isEdited.includes(true)
      ? notesOfNotebook(notebook, road, { style, language }).list.map((note) => [note.id, note])
      : [],
  );
  const nextId = idSource(notebook);
  const all = [...notebook.pacenotes];
  const wasDrawnIn: boolean[] = [];
  let pacenotes = list.map((edited, i) => {
    const { source, todo } = edited;
    const own = source
      ? notebook.pacenotes[source.number - 1]
      : { ...blankNoteOf({ ...notebook, pacenotes: all }, edited, road, writing), oldId: nextId() };
    if (!own) throw invalidArgument("the notebook that the notes came from", notebook);
    if (!isEdited[i]) return own;
    const absorbed = (source?.absorbed ?? []).map((number) => notebook.pacenotes[number - 1]);
    const whole = absorbed.length > 0 ? withTextsOf(own, absorbed, language) : own;
    const restored = withAuthorsEnds(whole);
    wasDrawnIn[i] = restored !== whole;
    const marked = withEnds(todo ? { ...restored, todo } : restored, edited, road);
    const note = withCall(marked, edited, source && unedited.get(source.number), writing);
    const pacenoteWaypoints = note.pacenoteWaypoints.map((waypoint, w) =>
      source && w < own.pacenoteWaypoints.length ? waypoint : { ...waypoint, oldId: nextId() },
    );
    if (!source) all.push(note);
    return { ...note, pacenoteWaypoints };
  });
  if (line) {
    pacenotes = notesOnLine(pacenotes, line, (note, i) => isEdited[i] && (wasDrawnIn[i] || miscall(note, line) !== 0));
  }
  return {
    notebook: {
      ...notebook,
      pacenotes: pacenotes.length > 0 ? pacenotes : notebook.pacenotes.length > 0 ? emptyList() : notebook.pacenotes,
    },
    ids: list.map(({ id }) => id),
    changes: changesOf(pacenotes, line, style).filter(({ note }) => isEdited[note - 1]),
  };
}
