import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { constants, copyFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { HIDING_NOTEBOOKS, isGameLine, missionFilesAmong, RACE } from "../beamng/place/mission-files.js";
import { CornerfitError, invalidArgument } from "../errors.js";
import { decodedText } from "../formats/detect-format.js";
import { type Warning, warning } from "../messages/warnings.js";
import { checkOptionNames } from "../options.js";
import { checkPath, fileError, refuseExisting, STANDARD_STREAM } from "./files.js";
import { homeAround, isFile, isFolder, pathsIn } from "./mission.js";

/** The mission's own folder, given either that or its `rally` folder. */
export function missionRoot(folder: string): string {
  checkPath(folder);
  if (folder === "") throw invalidArgument("a folder", folder);
  return basename(resolve(folder)) === "rally" ? dirname(resolve(folder)) : folder;
}

/** The file of the line that the game would load in a mission, if there is one. */
export function gameLinePath(folder: string): string | undefined {
  const root = missionRoot(folder);
  const path = missionFilesAmong(pathsIn(root)).lines.find(isGameLine);
  return path && join(root, path);
}

/** What would keep the game from calling the notebook that `saveRallyFolder` writes into a mission. */
export function missionWarnings(folder: string): Warning[] {
  const root = missionRoot(folder);
  const paths = pathsIn(root);
  const hiding = HIDING_NOTEBOOKS.filter((path) => paths.includes(path));
  return [
    ...hiding.map((path) => warning("hidden-notebook", { path: join(root, path) })),
    ...(paths.includes(RACE) ? [] : [warning("no-race", {})]),
  ];
}

/** The mission that the first of some paths to have one lies in or names, if the game would find no line there. */
export function missionWithoutLine(paths: readonly (string | undefined)[]): string | undefined {
  const [mission] = paths.flatMap((path) => {
    if (path === undefined || path === STANDARD_STREAM) return [];
    const home = homeAround(isFolder(path) ? `${path}/notebooks` : path);
    return home ? dirname(home) : isFolder(path) ? path : [];
  });
  return mission === undefined || gameLinePath(mission) ? undefined : mission;
}

function checkPlace(path: string, force?: boolean): void {
  let parent = dirname(path);
  while (!existsSync(parent) && parent !== dirname(parent)) parent = dirname(parent);
  if (!isFolder(parent)) throw new CornerfitError("file-access", `${parent}: not a folder.`);
  refuseExisting(path, force);
}

/** The first of `path.1.bak`, `path.2.bak` and so on that is free. Neither the game nor cornerfit loads those. */
function backupPath(path: string): string {
  let number = 1;
  while (existsSync(`${path}.${number}.bak`)) number++;
  return `${path}.${number}.bak`;
}

/**
 * Writes the `files` of `rallyFolder` into a mission's folder, and returns their paths. A file that exists with other
 * content gives way only with `force`, and is kept under a name that follows those paths. None takes its place until
 * all are checked and written.
 */
export async function saveRallyFolder(
  folder: string,
  files: Readonly<Record<string, string>>,
  options: { force?: boolean } = {},
): Promise<string[]> {
  checkOptionNames(options, { force: true });
  const root = missionRoot(folder);
  if (typeof files !== "object" || files === null || Object.values(files).some((text) => typeof text !== "string")) {
    throw invalidArgument("the files that rallyFolder gives", files);
  }
  const all = Object.entries(files).map(([name, text]) => {
    const path = join(root, name);
    return { path, text, draft: `${path}.${process.pid}.tmp` };
  });
  const begun: string[] = [];
  const kept: string[] = [];
  try {
    const changed = all.filter(({ path, text }) => !isFile(path) || decodedText(readFileSync(path)) !== text);
    for (const { path } of changed) checkPlace(path, options.force);
    for (const { draft, text } of changed) {
      mkdirSync(dirname(draft), { recursive: true });
      begun.push(draft);
      await writeFile(draft, text, { flush: true });
    }
    for (const { path } of changed.filter((file) => isFile(file.path))) {
      const backup = backupPath(path);
      await copyFile(path, backup, constants.COPYFILE_EXCL);
      kept.push(backup);
    }
    for (const { draft, path } of changed) await rename(draft, path);
  } catch (error) {
    await Promise.allSettled(begun.map((draft) => rm(draft, { force: true })));
    throw fileError(root, error);
  }
  return [...all.map(({ path }) => path), ...kept];
}
