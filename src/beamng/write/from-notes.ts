import { startsOf, toTrack } from "../../analysis/track.js";
import { ROAD_OPTIONS } from "../../driveline/driveline.js";
import { type Warning, warning } from "../../messages/warnings.js";
import { CIRCLES, checkNotes, type Notes } from "../../notes/document.js";
import type { AnalyzeOptions } from "../../notes/options.js";
import { checkOptionNames, type OptionNames, pickOptions } from "../../options.js";
import { roadThrough } from "../../road/create.js";
import { gameLineOf } from "../game/line.js";
import type { Notebook } from "../notebook/types.js";
import { type Race, raceDistances, raceMismatch, withFinish } from "../place/race.js";
import { changesOf } from "./changes.js";
import type { Migration } from "./migrate.js";
import { type NewNote, type NewNotebookOptions, newNotebook } from "./new-notebook.js";
import { miscall, notesOnLine } from "./on-line.js";

export interface RaceNotebookOptions
  extends Pick<NewNotebookOptions, "form" | "name" | "createdAt">,
    Pick<AnalyzeOptions, "from" | "to"> {
  race?: Race;
}

/** The notes from a race's start on, with its finish. A driver needs those beyond it too, to slow down. */
function forRace(notes: Notes, { race, from = 0, to = Infinity }: RaceNotebookOptions): [Notes, Warning[]] {
  if (!race) return [notes, []];
  const mismatch = raceMismatch(notes.road, race);
  if (mismatch.length > 0) return [notes, mismatch];
  const raced = raceDistances(notes.road, race);
  const { start = raced.start ?? 0, finish = raced.finish } = notes.ends ?? {};
  const ahead = { ...notes, list: notes.list.filter(({ end }) => end > start) };
  const behind = notes.list.length - ahead.list.length;
  const warnings = behind > 0 ? [warning("before-start", { notes: behind }, [{ start: 0, end: start }])] : [];
  if (notes.ends?.finish !== undefined) return [ahead, warnings];
  if (finish !== undefined && finish >= from && finish <= to) return [withFinish(ahead, finish), warnings];
  return [ahead, [...warnings, warning("no-finish", {})]];
}

/** The notebook for a document, and where the game will differ from it. */
export function notebookForGame(document: Notes, options: RaceNotebookOptions = {}): Migration {
  const [notes, warnings] = forRace(document, options);
  const { road, style, list } = notes;
  const calls = toTrack(notes).pacenotes.map((note, i) => ({ ...note, ...CIRCLES[list[i].circles] }));
  const notebook = newNotebook(calls, road, { ...options, style });
  if (options.form === "flat") return { notebook, changes: changesOf(notebook.pacenotes, undefined, style), warnings };
  // The game grades a corner by one circle through its ends and middle, which can pass over a tight part.
  const line = gameLineOf(road);
  if (list.length > 0) notebook.pacenotes = notesOnLine(notebook.pacenotes, line, (note) => miscall(note, line) > 0);
  return { notebook, changes: changesOf(notebook.pacenotes, line, style), warnings };
}

const NEW_NOTEBOOK_OPTIONS: OptionNames<NewNotebookOptions> = {
  ...ROAD_OPTIONS,
  style: true,
  form: true,
  name: true,
  driveline: true,
  createdAt: true,
};

/** A new flat or slots notebook that holds a document's notes, or the `pacenotes` of an analysis. */
export function notebookFromNotes(notes: Notes | readonly NewNote[], options: NewNotebookOptions = {}): Notebook {
  checkOptionNames(options, NEW_NOTEBOOK_OPTIONS);
  if (!Array.isArray(notes)) {
    checkNotes(notes as Notes);
    return notebookForGame(notes as Notes, options).notebook;
  }
  const { driveline } = options;
  const starts = startsOf(notes);
  return newNotebook(notes, driveline && roadThrough(starts, driveline, pickOptions(options, ROAD_OPTIONS)), options);
}
