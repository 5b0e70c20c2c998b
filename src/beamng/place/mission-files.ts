// Which files of a mission folder the game would use.

import { CornerfitError, invalidFile } from "../../errors.js";

// Each list is in order of preference.
export const HOMES = ["rally", "aipacenotes"];
const DRIVELINES = ["drivelineSpline.json", "finalDriveline.json", "recce/primary/driveline.json"];
const NOTEBOOKS = ["structured.notebook.json", "primary.notebook.json"];
export const RACE = "race.race.json";
export const NO_MISSION = "not a mission folder, which has a driveline or a notebook in rally/ or aipacenotes/";

const IN_HOME = new RegExp(
  `^(.*/|)(?:${HOMES.join("|")})/(?:${DRIVELINES.join("|")}|notebooks/[^/]+\\.notebook\\.json)$`,
);

/** In play the game never loads a recce, nor anything of the older mod's. */
export const isGameLine = (path: string): boolean => /^rally\/[^/]+$/.test(path);

/** Each stock voice loads the notebook named for its style, and only without one the notebook that cornerfit writes. */
export const HIDING_NOTEBOOKS = ["enthusiast", "casual"].map((name) => `rally/notebooks/${name}.notebook.json`);

/** The folders of a mission that can hold its files, from the mission's own. */
export const FOLDERS = ["", ...HOMES.flatMap((home) => [`${home}/`, `${home}/recce/primary/`, `${home}/notebooks/`])];

/** Of some paths from a mission's folder, those of each kind that the game would use, in order of preference. */
export function missionFilesAmong(paths: readonly string[]): Record<"lines" | "notebooks" | "races", string[]> {
  const present = (wanted: string[]): string[] => [...new Set(wanted)].filter((path) => paths.includes(path));
  const notebooks = HOMES.map((home) => `${home}/notebooks/`).flatMap((folder) => [
    ...NOTEBOOKS.map((file) => folder + file),
    ...paths.filter((path) => path.startsWith(folder) && IN_HOME.test(path)).sort(),
  ]);
  return {
    lines: present(HOMES.flatMap((home) => DRIVELINES.map((file) => `${home}/${file}`))),
    notebooks: present(notebooks),
    races: present([RACE]),
  };
}

/** Of all the paths in a folder, each beginning with its name: the mission's driveline, notebook and race. */
export function missionFiles(folder: string, paths: readonly string[]): string[] {
  const [root, ...others] = new Set(paths.toSorted().flatMap((path) => IN_HOME.exec(path)?.[1] ?? []));
  if (root === undefined) throw invalidFile(`${folder}: ${NO_MISSION}.`);
  if (others.length > 0) {
    throw new CornerfitError("ambiguous-input", `Open one mission at a time, got ${root} and ${others[0]}.`);
  }
  const own = paths.flatMap((path) => (path.startsWith(root) ? path.slice(root.length) : []));
  return Object.values(missionFilesAmong(own)).flatMap(([path]) => (path ? root + path : []));
}
