import type { Notebook } from "../beamng/notebook/types.js";
import type { Race } from "../beamng/place/race.js";
import { type SavedStage, savedStageIn } from "../beamng/saved/saved-stage.js";
import { type Driveline, ROAD_OPTIONS, type RoadOptions } from "../driveline/driveline.js";
import { CornerfitError, invalidFile, shown, within } from "../errors.js";
import { readNotebook, writeNotebook } from "../formats/notebook.js";
import { READ_OPTIONS, type ReadOptions } from "../formats/read-options.js";
import { option, say } from "../messages/phrase.js";
import type { AnalyzeOptions } from "../notes/options.js";
import type { Style } from "../notes/style-schema.js";
import { checkOptionNames, type OptionNames, pickOptions } from "../options.js";
import { isSameLine } from "../passes/recordings.js";
import { checkPath, inputName, readBytes, STANDARD_STREAM, writeFileWhole } from "./files.js";
import { missionAround, missionIn, raceEnds } from "./mission.js";
import { loadTracks } from "./tracks.js";

export interface LoadStageOptions extends ReadOptions {
  /** A track file or a mission folder. It wins over a mission's own driveline. */
  driveline?: string;
}

const STAGE_OPTIONS: OptionNames<LoadStageOptions> = { ...READ_OPTIONS, driveline: true };

/** A notebook with what is known of its road. */
export interface Stage {
  notebook: Notebook;
  notebookPath: string;
  driveline?: Driveline;
  /** Of the mission that holds the notebook, or else the driveline. */
  race?: Race;
  /** For a download of the page, on the line that it holds: its direction, lap and style, as options to pass on. */
  saved?: RoadOptions & { style: Style };
  /** The part of the road that such a download has notes for, as options of an audit. */
  savedRange?: Pick<AnalyzeOptions, "from" | "to">;
}

export function checkStandardInput(notebook: string, driveline: string | undefined): void {
  if (notebook !== STANDARD_STREAM || driveline !== STANDARD_STREAM) return;
  throw new CornerfitError("invalid-option", "Standard input can hold the notebook or the driveline, not both.");
}

function notebookFile(path: string): string {
  checkPath(path);
  const mission = missionIn(path);
  const file = mission ? mission.notebookPath : path;
  if (file !== undefined) return file;
  throw invalidFile(`${path}: the mission has no notebooks/*.notebook.json.`);
}

/** The notebook in a file, a mission folder or standard input (`-`). */
export async function loadNotebook(path: string): Promise<Notebook> {
  const file = notebookFile(path);
  return readNotebook(await readBytes(file), { name: inputName(file) });
}

/** Writes a notebook whole or not at all. An existing file is replaced only with `force`. */
export async function saveNotebook(path: string, notebook: Notebook, options: { force?: boolean } = {}): Promise<void> {
  checkOptionNames(options, { force: true });
  checkPath(path);
  return writeFileWhole(path, writeNotebook(notebook), options.force);
}

async function loadLine(path: string, options: ReadOptions): Promise<Driveline> {
  const lines = await loadTracks(path, options);
  if (lines.length === 1) return lines[0];
  const cause = say`holds ${lines.length} tracks, the first being ${shown(lines[0].name)}; ${option("track")} picks one`;
  throw new CornerfitError("ambiguous-input", say`${inputName(path)}: ${cause}.`);
}

async function raceAround(paths: readonly (string | undefined)[]): Promise<Race | undefined> {
  const mission = paths
    .map((path) => (path === undefined ? undefined : (missionIn(path) ?? missionAround(path))))
    .find((each) => each?.racePath);
  return mission && raceEnds(mission);
}

const optionsOf = ({ options }: SavedStage): Pick<Stage, "saved" | "savedRange"> => ({
  saved: { ...pickOptions(options, ROAD_OPTIONS), style: options.style },
  savedRange: pickOptions(options, { from: true, to: true }),
});

/** A mission folder's notebook, driveline and race; or a notebook file's, with the driveline that `options` names or it holds. */
export async function loadStage(path: string, given: LoadStageOptions = {}): Promise<Stage> {
  checkOptionNames(given, STAGE_OPTIONS);
  const { driveline, ...options } = given;
  checkStandardInput(path, driveline);
  const notebookPath = notebookFile(path);
  const notebook = await loadNotebook(notebookPath);
  const linePath = driveline ?? missionIn(path)?.drivelinePath;
  const held = () => within(inputName(notebookPath), () => savedStageIn(notebook));
  if (linePath === undefined) {
    const saved = held();
    return { notebook, notebookPath, ...(saved && { driveline: saved.line, race: saved.race, ...optionsOf(saved) }) };
  }
  const line = await loadLine(linePath, options);
  const stage = { notebook, notebookPath, driveline: line, race: await raceAround([path, driveline]) };
  const saved = usable(held);
  return saved && isSameLine(saved.line, line)
    ? { ...stage, race: stage.race ?? saved.race, ...optionsOf(saved) }
    : stage;
}

/** Beside a line that was given, a download's own is not needed, and so may be damaged. */
function usable(read: () => SavedStage | undefined): SavedStage | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof CornerfitError) return undefined;
    throw error;
  }
}
