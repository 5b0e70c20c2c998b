import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { type Track, toTrack } from "../analysis/track.js";
import { NOTEBOOK_FORMS, type NotebookForm } from "../beamng/notebook/types.js";
import type { Driveline } from "../driveline/driveline.js";
import { CornerfitError, placed, shown } from "../errors.js";
import { writeSheet } from "../formats/sheet.js";
import { inputName, refuseExisting, STANDARD_STREAM } from "../node/files.js";
import { loadTracks } from "../node/tracks.js";
import { createNotes } from "../notes/analyze.js";
import type { Notes } from "../notes/document.js";
import type { AnalyzeOptions } from "../notes/options.js";
import { type AnalysisFlags, addAnalysisFlags, analysisOptions } from "./analysis-flags.js";
import { addInputFlags, readOptions } from "./input-flags.js";
import { addStartLineFlag, mergedNotes, type PassFlags } from "./merge-input.js";
import { checkMissionForm, type MissionFlags, missionOption, warnIfSilent, writeMission } from "./mission-output.js";
import { addOutputFlags, emit, warn } from "./output.js";
import { warnOfChanges } from "./stage-input.js";

type Format = "text" | "json" | "csv" | "geojson" | "notebook";
type Flags = AnalysisFlags & PassFlags & MissionFlags & { merge?: boolean; format?: Format; form?: NotebookForm };

/** With --mission the files are written here, and nothing is left to print. */
async function notebookOutput(input: string, notes: readonly Notes[], flags: Flags): Promise<string> {
  if (notes.length !== 1) {
    const cause = `a notebook is for one track and there are ${notes.length}; --track picks one`;
    throw new CornerfitError("ambiguous-input", `${inputName(input)}: ${cause}.`);
  }
  const { findMission, isFolder, missionAt, raceEnds } = await import("../node/mission.js");
  const { notebookForGame } = await import("../beamng/write/from-notes.js");
  const { writeNotebook } = await import("../formats/notebook.js");
  const own = input !== STANDARD_STREAM && isFolder(input) ? findMission(input) : undefined;
  const mission = own?.racePath || flags.mission === undefined ? own : missionAt(flags.mission);
  const race = mission && (await raceEnds(mission));
  const { notebook, changes, warnings } = notebookForGame(notes[0], { ...flags, race });
  const [{ road, style }] = notes;
  const folder =
    flags.mission === undefined
      ? undefined
      : await writeMission(notebook, road, flags.mission, { style, force: flags.force });
  warnOfChanges(folder?.changes ?? changes);
  for (const { message } of warnings) warn(message);
  if (folder) return "";
  await warnIfSilent(flags.form, [flags.output, input]);
  return writeNotebook(notebook);
}

const WRITERS: Record<Format, (tracks: Track[], notes: Notes[], flags: Flags, input: string) => Promise<string>> = {
  text: async (tracks, [{ style }]) => writeSheet(tracks, { style }),
  json: async (tracks) => (await import("../formats/write-notes.js")).writeJson(tracks),
  csv: async (tracks) => (await import("../formats/write-notes.js")).writeCsv(tracks),
  geojson: async (tracks, notes) =>
    (await import("../formats/write-geojson.js")).writeGeoJson(
      tracks,
      notes.map(({ road }) => road),
    ),
  notebook: (_, notes, flags, input) => notebookOutput(input, notes, flags),
};

const ENDINGS: [string, Format][] = [
  [".notebook.json", "notebook"],
  [".geojson", "geojson"],
  [".json", "json"],
  [".csv", "csv"],
];

function formatOf({ format, output = "", mission }: Flags): Format {
  if (mission !== undefined) return format ?? "notebook";
  return format ?? ENDINGS.find(([ending]) => output.toLowerCase().endsWith(ending))?.[1] ?? "text";
}

/** A track that cannot be analysed is left out with a warning, unless that leaves none. */
async function analyzeEach(lines: readonly Driveline[], options: AnalyzeOptions, place: string): Promise<Notes[]> {
  const failures: { name: string; error: CornerfitError }[] = [];
  const [first, ...others] = lines.flatMap((line) => {
    try {
      return createNotes(line, options);
    } catch (error) {
      if (!(error instanceof CornerfitError)) throw error;
      failures.push({ name: shown(line.name), error });
      return [];
    }
  });
  if (!first) throw placed(lines.length > 1 ? `${place}: track ${failures[0].name}` : place, failures[0].error);
  const skipped = failures.map(({ name, error }) => ({
    code: "track-skipped",
    message: `The track ${name} was left out. ${error.message}`,
  }));
  return [{ ...first, warnings: [...first.warnings, ...skipped] }, ...others];
}

async function analyze(inputs: string[], flags: Flags): Promise<void> {
  const [input] = inputs;
  if (!flags.merge && (inputs.length > 1 || flags.startLine)) {
    const given = flags.startLine ? "--start-line needs" : "Several inputs need";
    throw new CornerfitError("invalid-option", `${given} --merge, which makes one road of passes or laps.`);
  }
  const format = formatOf(flags);
  if ((flags.form || flags.mission !== undefined) && format !== "notebook") {
    throw new CornerfitError("invalid-option", `${flags.form ? "--form" : "--mission"} needs --format notebook.`);
  }
  checkMissionForm(flags, "--form", flags.form);
  if (flags.output !== undefined && flags.output !== STANDARD_STREAM) {
    if (resolve(flags.output) === resolve(input)) {
      throw new CornerfitError("invalid-option", `${input}: the notes would replace their own recording.`);
    }
    refuseExisting(flags.output, flags.force);
  }
  const options = await analysisOptions(flags);
  const notes = flags.merge
    ? [await mergedNotes(inputs, flags, options)]
    : await analyzeEach(await loadTracks(input, readOptions(flags)), options, inputName(input));
  const tracks = notes.map(toTrack);
  const content = await WRITERS[format](tracks, notes, flags, input);
  for (const { name, warnings } of tracks) for (const { message } of warnings) warn(`${name}: ${message}`);
  await emit(content, flags);
}

export function addAnalyze(program: Command): void {
  const format = new Option("--format <format>", "what to write (default: by the output's extension, else text)");
  const command = program
    .command("analyze")
    .description("find, measure and call every corner of a driveline")
    .argument("<input...>", "a track file, a mission folder, or - for standard input")
    .option("--merge", "make one road of several passes, or of the laps of one log")
    .addOption(format.choices(Object.keys(WRITERS)))
    .addOption(new Option("--form <form>", "the form of a notebook (default: slots)").choices(NOTEBOOK_FORMS))
    .addOption(missionOption());
  addInputFlags(addAnalysisFlags(addStartLineFlag(addOutputFlags(command)))).action(analyze);
}
