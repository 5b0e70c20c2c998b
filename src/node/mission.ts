import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { FOLDERS, HOMES, missionFilesAmong, NO_MISSION, RACE } from "../beamng/place/mission-files.js";
import { type Race, raceIn } from "../beamng/place/race.js";
import { CornerfitError, invalidFile, within } from "../errors.js";
import { decodedText } from "../formats/detect-format.js";
import { parseJson } from "../formats/parse-json.js";
import { checkPath, fileError, readBytes, refuseAsInput, STANDARD_STREAM } from "./files.js";

/** The files of a BeamNG stage that the game would use. */
export interface Mission {
  name: string;
  drivelinePath?: string;
  notebookPath?: string;
  racePath?: string;
}

function statsOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOTDIR") return undefined;
    throw fileError(path, error);
  }
}

export const isFile = (path: string): boolean => statsOf(path)?.isFile() ?? false;
export const isFolder = (path: string): boolean => statsOf(path)?.isDirectory() ?? false;

export function namesIn(folder: string): string[] {
  try {
    return isFolder(folder) ? readdirSync(folder) : [];
  } catch (error) {
    throw fileError(folder, error);
  }
}

/** The paths from a mission's folder of the files that may be its own. */
export function pathsIn(root: string): string[] {
  const paths = FOLDERS.flatMap((folder) => namesIn(join(root, folder)).map((name) => folder + name));
  return paths.filter((path) => path.endsWith(".json") && isFile(join(root, path)));
}

/** A mission's folder, and the files of each kind that it has, in order of preference. */
function searched(path: string): { root: string; lines: string[]; notebooks: string[]; races: string[] } | undefined {
  const name = basename(resolve(path));
  const isHome = HOMES.includes(name) && !HOMES.some((home) => isFolder(join(path, home)));
  const root = isHome ? join(path, "..") : path;
  const isWanted = (file: string): boolean => !isHome || file === RACE || file.startsWith(`${name}/`);
  const found = missionFilesAmong(pathsIn(root).filter(isWanted));
  const [lines, notebooks, races] = [found.lines, found.notebooks, found.races].map((files) =>
    files.map((file) => join(root, file)),
  );
  const isMission = lines.length + notebooks.length > 0 || (!isHome && races.length > 0);
  return isMission ? { root, lines, notebooks, races } : undefined;
}

export function missionAt(path: string): Mission | undefined {
  const found = searched(path);
  if (!found) return undefined;
  const { root, lines, notebooks, races } = found;
  return { name: basename(resolve(root)), drivelinePath: lines[0], notebookPath: notebooks[0], racePath: races[0] };
}

/** The files of a mission folder. Given its `rally` or `aipacenotes` folder, only that one is searched. */
export function findMission(path: string): Mission {
  checkPath(path);
  // The whole mission is the input, whichever of its files are read.
  const { lines = [], notebooks = [], races = [] } = searched(path) ?? {};
  for (const file of [...lines, ...notebooks, ...races]) refuseAsInput(file);
  const mission = missionAt(path);
  if (mission) return mission;
  if (!statsOf(path)) throw new CornerfitError("file-access", `${path}: no such file or directory.`);
  throw invalidFile(`${path}: ${NO_MISSION}.`);
}

/** The mission that an input names, if that is a folder. */
export const missionIn = (path: string | undefined): Mission | undefined =>
  path !== undefined && path !== STANDARD_STREAM && isFolder(path) ? findMission(path) : undefined;

/** The `rally` or `aipacenotes` folder that a driveline or notebook file lies in, if any. */
export function homeAround(file: string): string | undefined {
  const parent = dirname(resolve(file));
  return [parent, dirname(parent), dirname(dirname(parent))].find((folder) => HOMES.includes(basename(folder)));
}

export function missionAround(file: string): Mission | undefined {
  const home = file === STANDARD_STREAM ? undefined : homeAround(file);
  return home === undefined ? undefined : missionAt(home);
}

/** The first and last pathnodes of a mission's race, where it has one with at least two. */
export async function raceEnds({ racePath }: Mission): Promise<Race | undefined> {
  if (racePath === undefined) return undefined;
  const bytes = await readBytes(racePath);
  return within(racePath, () => raceIn(parseJson(decodedText(bytes))));
}
