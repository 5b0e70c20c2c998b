import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { CornerfitError, shown } from "../../errors.js";
import { TRACK_EXTENSIONS } from "../../formats/detect-format.js";
import { say } from "../../messages/phrase.js";
import { missionAt } from "../../node/mission.js";
import { type Fault, loadingFault } from "../results.js";

/** A file, or a mission folder with its driveline as `file`. */
export interface Input {
  path: string;
  file: string;
  size: number;
  modified: number;
  /** Its place among the inputs, and the bytes of those before it. */
  index: number;
  start: number;
  /** Why it cannot be read, where that shows already. */
  fault?: Fault;
}

const TRACK_FILE = new RegExp(`\\.(?:(?:geo)?parquet|(?:${TRACK_EXTENSIONS.join("|")})(?:\\.gz)?)$`, "i");
const MISSION_PAPER = /\.(?:notebook|race)\.json$/i;
const IS_WINDOWS = sep === "\\";

const keyOf = (path: string): string => (IS_WINDOWS ? resolve(path).toLowerCase() : resolve(path));

/** Asked after each read: rows from a file that was being written would be a part of it, or a mix of two versions. */
export function changeOf({ file, size, modified, fault }: Input): Fault | undefined {
  const now = !fault && existsSync(file) ? statSync(file) : undefined;
  if (fault || (now?.size === size && now.mtimeMs === modified)) return undefined;
  return { code: "input-changed", phrase: say`It changed while the batch ran, so it gives no rows.` };
}

/** The folder in which a pattern's wildcards begin, and the glob from there. Windows parts folders by backslashes. */
export function splitPattern(pattern: string, isWindows = IS_WINDOWS): { folder: string; glob: string } {
  const slashed = isWindows ? pattern.replaceAll("\\", "/") : pattern;
  const start = slashed.slice(0, Math.max(0, slashed.search(/[*?[{\\]|[!+@]\(/))).lastIndexOf("/") + 1;
  return { folder: slashed.slice(0, start) || ".", glob: slashed.slice(start) };
}

/** What a pattern matches, less whatever lies in a folder that it matches too. */
async function globMatches(pattern: string): Promise<string[]> {
  const { glob: find, isDynamicPattern } = await import("tinyglobby");
  const { folder, glob } = splitPattern(pattern);
  if (!isDynamicPattern(glob)) return [];
  const found = await find(glob, {
    cwd: folder,
    onlyFiles: false,
    expandDirectories: false,
    caseSensitiveMatch: !IS_WINDOWS,
  });
  const matches = new Set(found.map((path) => join(folder, path, ".")));
  return [...matches].filter((path) => !matches.has(dirname(path))).sort();
}

/** The files and mission folders that some paths and globs stand for, each once. A search passes over `outputs`. */
export async function findInputs(given: string | readonly string[], outputs: string[] = []): Promise<Input[]> {
  const list = typeof given === "string" ? [given] : given;
  if (!Array.isArray(list) || list.length === 0 || list.some((path) => typeof path !== "string")) {
    throw new CornerfitError("invalid-argument", `The inputs must be one or more paths, got ${shown(given)}.`);
  }
  const inputs: Input[] = [];
  const own = new Set(outputs.map(keyOf));
  const isOwn = (path: string): boolean => own.has(keyOf(path));
  const seen = new Set<string>();
  const isNew = (path: string): boolean => seen.size < seen.add(keyOf(path)).size;

  function keep(path: string, file: string, fault?: Fault): void {
    const { size, mtimeMs } = fault ? { size: 0, mtimeMs: 0 } : statSync(file);
    const { start = 0, size: before = 0 } = inputs.at(-1) ?? {};
    if (fault || isNew(file))
      inputs.push({ path, file, size, modified: mtimeMs, index: inputs.length, start: start + before, fault });
  }

  /** Returns how many inputs are there, whether new or not. */
  function add(path: string, isNamed: boolean): number {
    if (!isNamed && isOwn(path)) return 0;
    const isWanted = isNamed || (TRACK_FILE.test(path) && !MISSION_PAPER.test(path));
    try {
      const stats = statSync(path, { throwIfNoEntry: isWanted });
      if (stats?.isDirectory()) return addFolder(path);
      if (!stats || !isWanted) return 0;
      keep(
        path,
        path,
        stats.isFile() ? undefined : { code: "file-access", phrase: say`not a regular file, which a batch needs.` },
      );
    } catch (error) {
      keep(path, path, loadingFault(error));
    }
    return 1;
  }

  function addFolder(path: string): number {
    // A link may lead back to a folder above it.
    if (!isNew(join(realpathSync(path), "*"))) return 1;
    const mission = missionAt(path);
    if (mission) {
      keep(path, mission.drivelinePath ?? `${path}${sep}`);
      return 1;
    }
    const names = readdirSync(path).filter((name) => !name.startsWith("."));
    return names.sort().reduce((count, name) => count + add(join(path, name), false), 0);
  }

  for (const argument of list) {
    const matches = existsSync(argument) ? [] : await globMatches(argument);
    if (matches.length === 0 && add(argument, true) === 0) {
      keep(argument, argument, { code: "invalid-file", phrase: say`the folder holds no track files.` });
    }
    for (const path of matches) if (!MISSION_PAPER.test(path) && !isOwn(path)) add(path, true);
  }
  return inputs;
}
