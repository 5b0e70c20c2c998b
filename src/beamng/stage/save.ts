// What a stage is saved as: a notebook that opens again, or the folder for the game.

import type { Warning } from "../../messages/warnings.js";
import { createRoad } from "../../road/create.js";
import { notebookWithEdits } from "../edit/write-back.js";
import { notebookGeneration } from "../notebook/check.js";
import type { Notebook } from "../notebook/types.js";
import { withSavedMarks, withSavedNotes } from "../saved/saved-notes.js";
import { SAVED_KEY } from "../saved/saved-stage.js";
import type { Change } from "../write/changes.js";
import { notebookForGame } from "../write/from-notes.js";
import { type Migration, migrateNotebook } from "../write/migrate.js";
import { rallyFolder } from "../write/rally-folder.js";
import { openNotebook, type StageNotes } from "./stage.js";

/** Where the game will say something else. A note has its number in the stage, or none if it was added. */
export interface Differences {
  changes: (Omit<Change, "note"> & { note?: number })[];
  warnings: Warning[];
}

/** Converting a notebook to slots may split its notes. */
function differencesOf({ changes, warnings }: Migration, before: Notebook): Differences {
  if (notebookGeneration(before) === "slots") return { changes, warnings };
  return { changes: changes.map((change) => ({ ...change, note: change.originalNote })), warnings };
}

export interface SavedNotebook extends Differences {
  notebook: Notebook;
  /** It opens again as the stage was left. An author's notebook that had to be converted does not. */
  isWhole: boolean;
}

/** An author's notebook in its own generation, and measured notes as slots, unless either is to be flat. */
export function savedNotebook(stage: StageNotes, isFlat: boolean): SavedNotebook {
  const { content, language } = openNotebook(stage.input) ?? {};
  if (!content) {
    const made = notebookForGame(stage, { form: isFlat ? "flat" : "slots" });
    return { ...made, notebook: withSavedNotes(made.notebook, stage), isWhole: true };
  }
  const { notebook, ids, changes } = notebookWithEdits(content, stage, { language });
  if (!isFlat || notebookGeneration(notebook) === "flat") {
    return { notebook: withSavedMarks(notebook, stage, ids), changes, warnings: [], isWhole: true };
  }
  const flat = migrateNotebook(notebook, { to: "flat", driveline: stage.road, style: stage.style, language });
  return { ...differencesOf(flat, notebook), notebook: withSavedMarks(flat.notebook, stage, []), isWhole: false };
}

/** The text of each file of the `rally/` folder. A line that came as the game's spline stays as it is. */
export function savedFolder(stage: StageNotes): Differences & { files: Record<string, string> } {
  const { road, style, input } = stage;
  const { content, language } = openNotebook(input) ?? {};
  const { notebook } = content ? notebookWithEdits(content, stage, { language }) : notebookForGame(stage);
  const { [SAVED_KEY]: _, ...forGame } = notebook;
  const line = input.lines[input.track];
  const missionRoad = line.spline && createRoad(line);
  const folder = rallyFolder(forGame as Notebook, road, { style, language, missionRoad });
  return { ...differencesOf(folder, notebook), files: folder.files };
}
