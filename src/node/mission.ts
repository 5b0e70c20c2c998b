import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { DRIVELINES, HOMES, NO_MISSION, NOTEBOOKS, RACE } from "../beamng/place/mission-files.js";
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

function notebooksIn(home: string): string[] {
  const folder = join(home, "notebooks");
  try {
    const names = isFolder(folder) ? readdirSync(folder).filter((name) => name.endsWith(".notebook.json")) : [];
    return [...NOTEBOOKS, ...names.sort()].map((name) => join(folder, name));
  } catch (error) {
    throw fileError(folder, error);
  }
}

/** A mission's folder, and the files of each kind that it has, in order of preference. */
function searched(path: string): { root: string; lines: string[]; notebooks: string[]; races: string[] } | undefined {
  const inner = HOMES.map((home) => join(path, home)).filter(isFolder);
  const isHome = inner.length === 0 && HOMES.includes(basename(resolve(path)));
  const root = isHome ? join(path, "..") : path;
  const homes = isHome ? [path] : inner;
  const lines = homes.flatMap((home) => DRIVELINES.map((file) => join(home, file))).filter(isFile);
  const notebooks = homes.flatMap(notebooksIn).filter(isFile);
  const races = [join(root, RACE)].filter(isFile);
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
