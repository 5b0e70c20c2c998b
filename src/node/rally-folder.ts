import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { CornerfitError, invalidArgument } from "../errors.js";
import { decodedText } from "../formats/detect-format.js";
import { checkOptionNames } from "../options.js";
import { checkPath, fileError, refuseExisting } from "./files.js";
import { isFile, isFolder } from "./mission.js";

/** The mission's own folder, given either that or its `rally` folder. */
export function missionRoot(folder: string): string {
  checkPath(folder);
  if (folder === "") throw invalidArgument("a folder", folder);
  return basename(resolve(folder)) === "rally" ? dirname(resolve(folder)) : folder;
}

/** The file of the line that the game would load in a mission, if there is one. */
export function gameLinePath(folder: string): string | undefined {
  return ["drivelineSpline.json", "finalDriveline.json"]
    .map((name) => join(missionRoot(folder), "rally", name))
    .find(isFile);
}

function checkPlace(path: string, force?: boolean): void {
  let parent = dirname(path);
  while (!existsSync(parent) && parent !== dirname(parent)) parent = dirname(parent);
  if (!isFolder(parent)) throw new CornerfitError("file-access", `${parent}: not a folder.`);
  refuseExisting(path, force);
}

/**
 * Writes the `files` of `rallyFolder` into a mission's folder, and returns their paths. A file that exists with other
 * content is replaced only with `force`, and none takes its place until all are checked and written.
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
  try {
    const changed = all.filter(({ path, text }) => !isFile(path) || decodedText(readFileSync(path)) !== text);
    for (const { path } of changed) checkPlace(path, options.force);
    for (const { draft, text } of changed) {
      mkdirSync(dirname(draft), { recursive: true });
      begun.push(draft);
      await writeFile(draft, text, { flush: true });
    }
    for (const { draft, path } of changed) await rename(draft, path);
  } catch (error) {
    await Promise.allSettled(begun.map((draft) => rm(draft, { force: true })));
    throw fileError(root, error);
  }
  return all.map(({ path }) => path);
}
