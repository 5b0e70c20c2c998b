import { unsplit } from "../../language/one-call.js";
import { type Warning, warning } from "../../messages/warnings.js";
import type { Style } from "../../notes/style-schema.js";
import { checkOptionNames, type OptionNames } from "../../options.js";
import type { Line } from "../../road/create.js";
import type { Road } from "../../road/road.js";
import { type GameLine, gameLineOf } from "../game/line.js";
import { notebookGeneration } from "../notebook/check.js";
import { AUDIO_MODE, checkedForm, completed } from "../notebook/complete.js";
import { readingOf } from "../notebook/note-calls.js";
import { languagesOf } from "../notebook/note-text.js";
import { hasSlotsCorner } from "../notebook/slots.js";
import type { Notebook, NotebookForm, NotebookNote } from "../notebook/types.js";
import { checkLine, lineMismatch } from "../place/mismatch.js";
import { notesAlong, ownRoad, PLACE_OPTIONS, type PlacedNote, type PlaceOptions } from "../place/place.js";
import { type Change, changesOf } from "./changes.js";
import { withBendsNamed, withLostCorners } from "./lost-corners.js";
import { type Draft, draftOf, migratedNote } from "./migrate-note.js";
import { notesOnLine } from "./on-line.js";
import { splitNote } from "./split.js";

export interface MigrateOptions extends PlaceOptions {
  /** Default `slots`. */
  to?: NotebookForm;
  /** With it, notes of several corners are split, and slots corners are aimed at their written grades and checked. */
  driveline?: Line;
}

const MIGRATE_OPTIONS: OptionNames<MigrateOptions> = { ...PLACE_OPTIONS, to: true, driveline: true };

export interface Migration {
  notebook: Notebook;
  /** Each note that will not say what it said, the too-fast ones first. */
  changes: Change[];
  warnings: Warning[];
}

function unreadLanguages(notebook: Notebook, read: string): Warning[] {
  const others = languagesOf(notebook).filter((language) => language !== read);
  return others.length > 0 ? [warning("other-languages", { converted: read, others })] : [];
}

/** Drafts of one call each. */
function singleCalls(draft: Draft, placed: PlacedNote | undefined, road: Road | undefined, style: Style): Draft[] {
  const { note, calls } = draft;
  if (!calls || calls.wordings.length < 2) return [draft];
  const parts = road && placed && splitNote(note, calls.wordings, placed, road, style);
  if (!parts) return [{ ...draft, calls: { ...calls, wordings: [unsplit(calls.wordings, calls.text)] } }];
  return parts.map((part, i) => ({
    ...draft,
    note: part,
    part: { number: i + 1, of: parts.length, wholeWaypoints: note.pacenoteWaypoints },
    calls: { ...calls, wordings: [calls.wordings[i]] },
  }));
}

/** `migrateNotebook`. Given the line that the mission will have, it also puts the waypoints on that. */
export function migrated(notebook: Notebook, options: MigrateOptions, missionLine?: GameLine): Migration {
  const reading = readingOf(notebook, options);
  const form = checkedForm("to", options.to);
  const road = options.driveline && ownRoad(options.driveline, options);
  const placed = road && notesAlong(notebook, road, options);
  if (placed && missionLine) checkLine(placed, "No folder was made.");
  const speaksText = Number(notebook.audioMode) !== AUDIO_MODE.structured && notebook.useStructuredNotes !== true;
  const gameLine = missionLine ?? (road && gameLineOf(road));
  const context = { ...reading, form, generation: notebookGeneration(notebook), speaksText, line: gameLine };

  const drafts = notebook.pacenotes.flatMap((note, i) =>
    singleCalls(draftOf(note, i + 1, context), placed?.[i], road, reading.style).map((draft) =>
      form === "slots" ? withBendsNamed(draft, placed?.[i], road) : draft,
    ),
  );
  const converted = drafts.map((draft) => migratedNote(draft, context));
  const aimed = (notes: NotebookNote[]): NotebookNote[] => (missionLine ? notesOnLine(notes, missionLine) : notes);
  const isConverted = drafts.some(({ calls }) => calls);
  const pacenotes = road && isConverted ? withLostCorners(notebook, converted, road, context, aimed) : aimed(converted);
  const warnings = drafts.some(({ calls }) => calls?.source === "text")
    ? unreadLanguages(notebook, reading.language)
    : [];
  if (placed) warnings.push(...lineMismatch(placed));
  if (!road && [...notebook.pacenotes, ...pacenotes].some(hasSlotsCorner)) warnings.push(warning("not-checked", {}));
  const sources = new Map(converted.map((note, i) => [note, drafts[i].note]));
  const slotted = form === "flat" ? pacenotes.map((note) => sources.get(note) ?? note) : pacenotes;
  return {
    notebook: completed({ ...notebook, pacenotes }, form, reading.language),
    changes: changesOf(pacenotes, gameLine, reading.style, slotted),
    warnings,
  };
}

/** A notebook of any generation in the flat or the slots form. Notes that are in that form already stay as they are. */
export function migrateNotebook(notebook: Notebook, options: MigrateOptions = {}): Migration {
  checkOptionNames(options, MIGRATE_OPTIONS);
  return migrated(notebook, options);
}
