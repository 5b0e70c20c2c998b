// What commands share when they write for the game.

import { Option } from "commander";
import type { Notebook, NotebookForm } from "../beamng/notebook/types.js";
import type { Change } from "../beamng/write/changes.js";
import type { RallyFolder, RallyFolderOptions } from "../beamng/write/rally-folder.js";
import { CornerfitError } from "../errors.js";
import { NOTEBOOK_WRITERS } from "../formats/writers.js";
import { type Reader, say } from "../messages/phrase.js";
import { loadTracks } from "../node/tracks.js";
import { createRoad } from "../road/create.js";
import type { Road } from "../road/road.js";
import { emit, type OutputFlags, outputFile } from "./output.js";
import { report, warn } from "./report.js";

export interface MissionFlags extends OutputFlags {
  mission?: string;
}

export const missionOption = (): Option =>
  new Option("--mission <folder>", "write the rally/ folder that the current game needs into this mission").conflicts(
    "output",
  );

export function checkMissionForm({ mission }: MissionFlags, flag: string, form: NotebookForm | undefined): void {
  if (mission === undefined || form !== "flat") return;
  throw new CornerfitError(
    "invalid-option",
    `--mission writes slots for the current game, so it cannot take ${flag} flat.`,
  );
}

export async function writeMission(
  notebook: Notebook,
  road: Road,
  folder: string,
  { force, ...options }: RallyFolderOptions & Pick<OutputFlags, "force">,
): Promise<RallyFolder> {
  const { rallyFolder } = await import("../beamng/write/rally-folder.js");
  const { gameLinePath, missionWarnings, saveRallyFolder } = await import("../node/rally-folder.js");
  const linePath = gameLinePath(folder);
  const missionRoad = linePath === undefined ? undefined : createRoad((await loadTracks(linePath))[0]);
  const result = rallyFolder(notebook, road, { ...options, missionRoad });
  const paths = await saveRallyFolder(folder, result.files, { force });
  const kept = paths.splice(Object.keys(result.files).length);
  report(`Wrote ${paths.join(" and ")}.${kept.length > 0 ? ` What was there is kept as ${kept.join(" and ")}.` : ""}`);
  return { ...result, warnings: [...result.warnings, ...missionWarnings(folder)] };
}

/** Writes a notebook alone, and warns where the current game would not speak it. `inputs` may lie in its mission. */
export async function emitNotebook(
  notebook: Notebook,
  form: NotebookForm | undefined,
  flags: OutputFlags,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  await emit(NOTEBOOK_WRITERS.notebook(notebook), flags);
  if (form === "flat") {
    return warn("the current game loads a flat notebook with empty notes; only earlier versions speak it.");
  }
  const { missionWithoutLine } = await import("../node/rally-folder.js");
  const mission = missionWithoutLine([outputFile(flags), ...inputs]);
  const lack = "has no rally/drivelineSpline.json or rally/finalDriveline.json, so the game will call no corner";
  if (mission !== undefined) warn(`${mission} ${lack}; --mission FOLDER writes the line with the notebook.`);
}

export function warnOfChanges(changes: readonly Change[], units?: Reader["units"]): void {
  for (const { kind, note, originalNote = note, phrase } of changes) {
    warn(say`note ${note}${originalNote === note ? "" : ` (was ${originalNote})`}: ${kind}: ${phrase}`, units);
  }
}
