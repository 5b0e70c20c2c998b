import { CornerfitError, placed, within } from "../../errors.js";
import { measureSettings } from "../../geometry/measure-options.js";
import { toVector } from "../../geometry/points.js";
import { isEarlyBlock, loadFields } from "../../notes/structured.js";
import { checkIsNotebook, expectChoice, expectObject, expectText, malformed } from "./expect.js";
import { checkNesting, emptyList } from "./game-json.js";
import { textParts } from "./note-text.js";
import { isSlotted, itemsOf } from "./slots.js";
import {
  isEmpty,
  isJsonObject,
  type JsonObject,
  type Notebook,
  type NotebookGeneration,
  type NoteText,
} from "./types.js";

/** The list under `key`, which the game writes as `{}` when it is empty. */
function listAt(owner: JsonObject, key: string): unknown[] {
  if (isJsonObject(owner[key]) && isEmpty(owner[key])) owner[key] = emptyList();
  const list = owner[key];
  if (Array.isArray(list)) return list;
  throw malformed(key, "a list", list);
}

function checkWaypoint(field: string, saved: unknown): void {
  const { waypointType, pos } = expectObject(field, saved);
  if (typeof waypointType !== "string") throw malformed(`${field}.waypointType`, "a name", waypointType);
  if (Array.isArray(pos) && pos.length !== 3) throw malformed(`${field}.pos`, "three numbers", pos);
  toVector(pos as number[], `${field}.pos`);
}

function checkNote(note: unknown): void {
  if (!isJsonObject(note)) throw malformed("a pacenote", "an object", note);
  expectText("name", note.name);
  expectObject("metadata", note.metadata ?? {});
  for (const [i, waypoint] of listAt(note, "pacenoteWaypoints").entries()) {
    checkWaypoint(`pacenoteWaypoints[${i}]`, waypoint);
  }
  for (const [language, text] of Object.entries(expectObject("notes", note.notes ?? {}))) {
    textParts(text as NoteText, `notes.${language}`);
  }
  const structured = expectObject("structured", note.structured ?? {});
  if (isSlotted(structured)) itemsOf(structured);
  else within("structured", () => loadFields(structured));
  const { intensityVariation, intensityVariationAuto } = note as Notebook["pacenotes"][number];
  measureSettings({ intensityVariation, intensityVariationAuto: intensityVariationAuto ?? undefined });
}

/** Checks a notebook's data, and turns the lists that the game wrote as `{}` into lists. */
export function checkNotebook(data: unknown): Notebook {
  if (!isJsonObject(data)) throw malformed("A notebook", "an object", data);
  if ("pathnodes" in data) throw new CornerfitError("invalid-notebook", "This is a race, not a notebook.");
  checkNesting(data);
  expectChoice("version", data.version, [1, 2, 3, 4]);
  expectText("name", data.name);
  if (data.codrivers !== undefined) {
    for (const [i, codriver] of listAt(data, "codrivers").entries()) expectObject(`codrivers[${i}]`, codriver);
  }
  for (const [i, note] of listAt(data, "pacenotes").entries()) {
    try {
      checkNote(note);
    } catch (error) {
      const fault = error instanceof CornerfitError ? new CornerfitError("invalid-notebook", error.phrase) : error;
      throw placed(`note ${i + 1}`, fault);
    }
  }
  return data as Notebook;
}

/** Tells the generations apart by shape, as version "3" covers two of them and the oldest have none. */
export function notebookGeneration(notebook: Notebook): NotebookGeneration {
  checkIsNotebook(notebook);
  const { version, pacenotes } = notebook;
  const blocks = pacenotes.map(({ structured }) => structured ?? {});
  if (Number(version) === 4 || blocks.some(isSlotted)) return "slots";
  if (blocks.some(isEarlyBlock)) return "early-2025";
  if (Number(version) === 3 || !blocks.every(isEmpty)) return "flat";
  const texts = pacenotes.flatMap(({ notes }) => Object.values(notes ?? {}));
  return texts.some((text) => typeof text === "string") ? "2023" : "2024";
}
