// What analyze and migrate share when they write for the game.

import { dirname } from "node:path";
import { Option } from "commander";
import type { Notebook, NotebookForm } from "../beamng/notebook/types.js";
import type { RallyFolder, RallyFolderOptions } from "../beamng/write/rally-folder.js";
import { CornerfitError } from "../errors.js";
import { STANDARD_STREAM } from "../node/files.js";
import type { Road } from "../road/road.js";
import { type OutputFlags, report, warn } from "./output.js";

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
  const { gameLinePath, saveRallyFolder } = await import("../node/rally-folder.js");
  const { loadTracks } = await import("../node/tracks.js");
  const { createRoad } = await import("../road/create.js");
  const linePath = gameLinePath(folder);
  const missionRoad = linePath === undefined ? undefined : createRoad((await loadTracks(linePath))[0]);
  const result = rallyFolder(notebook, road, { ...options, missionRoad });
  report(`Wrote ${(await saveRallyFolder(folder, result.files, { force })).join(" and ")}.`);
  return result;
}

/** Warns where the current game would not speak a notebook that is written alone. `paths` may lie in its mission. */
export async function warnIfSilent(
  form: NotebookForm | undefined,
  paths: readonly (string | undefined)[],
): Promise<void> {
  if (form === "flat")
    return warn("the current game loads a flat notebook with empty notes; only earlier versions speak it.");
  const { homeAround, isFolder } = await import("../node/mission.js");
  const { gameLinePath } = await import("../node/rally-folder.js");
  const [mission] = paths.flatMap((path) => {
    if (path === undefined || path === STANDARD_STREAM) return [];
    const home = homeAround(isFolder(path) ? `${path}/notebooks` : path);
    return home ? dirname(home) : isFolder(path) ? path : [];
  });
  if (mission === undefined || gameLinePath(mission)) return;
  const lack = "has no rally/drivelineSpline.json or rally/finalDriveline.json, so the game will call no corner";
  warn(`${mission} ${lack}; --mission FOLDER writes the line with the notebook.`);
}
