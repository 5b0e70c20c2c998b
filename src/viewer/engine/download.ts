import { strToU8, zipSync } from "fflate";
import { toTrack } from "../../analysis/track.js";
import { notebookWithEdits } from "../../beamng/edit/write-back.js";
import { notebookGeneration } from "../../beamng/notebook/check.js";
import type { NotebookForm } from "../../beamng/notebook/types.js";
import { SAVED_KEY } from "../../beamng/saved/saved-stage.js";
import type { Change } from "../../beamng/write/changes.js";
import { notebookForGame } from "../../beamng/write/from-notes.js";
import { type Migration, migrateNotebook } from "../../beamng/write/migrate.js";
import { rallyFolder } from "../../beamng/write/rally-folder.js";
import { writeNotebook } from "../../formats/notebook.js";
import { writeCsv, writeJson } from "../../formats/write-notes.js";
import { createRoad } from "../../road/create.js";
import { type DownloadFormat, type NotebookFile, openNotebook, type ViewedStage } from "../model/stage.js";
import { withSavedMarks, withSavedNotes } from "./saved.js";

export interface Download {
  name: string;
  content: string | Uint8Array<ArrayBuffer>;
  /** It opens again as the page was left, and so makes the edits safe. */
  isWhole?: boolean;
  /** Where the game will say something else. */
  remarks?: string[];
}

const stemOf = ({ road }: ViewedStage): string => road.name || "stage";

/** After a conversion, which may split notes, each is named by the number that it has on the page. */
function remarksOf(changes: readonly Change[], isConverted = false): string[] {
  return changes.map(({ kind, note, originalNote, message }) => {
    const number = isConverted ? originalNote : note;
    return `${number === undefined ? "A new note" : `Note ${number}`}, ${kind}: ${message}`;
  });
}

const remarksOn = ({ changes, warnings }: Migration, isConverted: boolean): string[] => [
  ...warnings.map(({ message }) => message),
  ...remarksOf(changes, isConverted),
];

function missionDownload(stage: ViewedStage): Download {
  const { road, style, input } = stage;
  const { content, language } = openNotebook(input) ?? {};
  const { notebook } = content ? notebookWithEdits(content, stage, { language }) : notebookForGame(stage);
  const { [SAVED_KEY]: _, ...forGame } = notebook;
  const line = input.lines[input.track];
  const folder = rallyFolder(forGame as typeof notebook, road, {
    style,
    language,
    missionRoad: line.spline && createRoad(line),
  });
  const files = Object.entries(folder.files).map(([path, text]) => [path, strToU8(text)]);
  return {
    name: `${stemOf(stage)}.rally.zip`,
    content: zipSync(Object.fromEntries(files)),
    remarks: remarksOn(folder, notebookGeneration(notebook) !== "slots"),
  };
}

function authorsDownload(stage: ViewedStage, { name, content, language }: NotebookFile, isFlat: boolean): Download {
  const { notebook, ids, changes } = notebookWithEdits(content, stage, { language });
  if (!isFlat || notebookGeneration(notebook) === "flat") {
    return {
      name: name.endsWith(".json") ? name : `${stemOf(stage)}.notebook.json`,
      content: writeNotebook(withSavedMarks(notebook, stage, ids)),
      isWhole: true,
      remarks: remarksOf(changes),
    };
  }
  const flat = migrateNotebook(notebook, { to: "flat", road: stage.road, style: stage.style, language });
  return {
    name: `${stemOf(stage)}.notebook.json`,
    content: writeNotebook(withSavedMarks(flat.notebook, stage, [])),
    remarks: remarksOn(flat, notebookGeneration(notebook) !== "slots"),
  };
}

function measuredDownload(stage: ViewedStage, form: NotebookForm): Download {
  const { notebook, changes } = notebookForGame(stage, { form });
  const content = writeNotebook(withSavedNotes(notebook, stage));
  return { name: `${stemOf(stage)}.notebook.json`, content, isWhole: true, remarks: remarksOf(changes) };
}

export function downloadOf(stage: ViewedStage, format: DownloadFormat): Download {
  if (format === "json" || format === "csv") {
    const content = (format === "json" ? writeJson : writeCsv)([toTrack(stage)]);
    return { name: `${stemOf(stage)}.notes.${format}`, content };
  }
  if (format === "rally") return missionDownload(stage);
  const notebook = openNotebook(stage.input);
  if (notebook) return authorsDownload(stage, notebook, format === "flat");
  return measuredDownload(stage, format === "flat" ? "flat" : "slots");
}
