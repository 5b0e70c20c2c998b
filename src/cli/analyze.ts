import { type Command, Option } from "commander";
import { eachTrack } from "../analysis/each-track.js";
import { toTrack } from "../analysis/track.js";
import { NOTEBOOK_FORMS, type NotebookForm } from "../beamng/notebook/types.js";
import { CornerfitError } from "../errors.js";
import { NOTE_WRITERS, NOTEBOOK_WRITERS } from "../formats/writers.js";
import { inputName } from "../node/files.js";
import { missionAt, missionIn, raceEnds } from "../node/mission.js";
import { loadTracks } from "../node/tracks.js";
import { createNotes } from "../notes/analyze.js";
import type { Notes } from "../notes/document.js";
import type { AnalyzeOptions } from "../notes/options.js";
import { type AnalysisFlags, addAnalysisFlags, analysisOptions } from "./analysis-flags.js";
import { addInputFlags, readOptions } from "./input-flags.js";
import { addGateFlags, mergedNotes, type PassFlags } from "./merge-input.js";
import {
  checkMissionForm,
  emitNotebook,
  type MissionFlags,
  missionOption,
  warnOfChanges,
  writeMission,
} from "./mission-output.js";
import { addOutputFlags, chooseFormat, emit } from "./output.js";
import { namedWarnings, warn, warnOf } from "./report.js";

type Flags = AnalysisFlags & PassFlags & MissionFlags & { merge?: boolean; form?: NotebookForm };

const WRITERS = { ...NOTE_WRITERS, ...NOTEBOOK_WRITERS };

async function notesOfEach(input: string, flags: Flags, options: AnalyzeOptions): Promise<Notes[]> {
  const lines = await loadTracks(input, readOptions(flags));
  return eachTrack(inputName(input), lines, (line) => createNotes(line, options)).results;
}

async function writeForGame(input: string, notes: Notes, flags: Flags): Promise<void> {
  const { notebookForGame } = await import("../beamng/write/from-notes.js");
  const { levelWarnings } = await import("../beamng/write/level.js");
  const { road, style } = notes;
  const { form, from, to, mission: folder, force } = flags;
  const own = missionIn(input);
  const mission = own?.racePath || folder === undefined ? own : missionAt(folder);
  const race = mission && (await raceEnds(mission));
  const { notebook, changes, warnings } = notebookForGame(notes, { form, from, to, race });
  const written = folder === undefined ? undefined : await writeMission(notebook, road, folder, { style, force });
  if (!written) await emitNotebook(notebook, form, flags, [input]);
  warnOfChanges(written?.changes ?? changes, style.units);
  warnOf([...warnings, ...(written?.warnings ?? levelWarnings(road))], style.units);
}

async function analyze(inputs: string[], flags: Flags): Promise<void> {
  const [input] = inputs;
  const gate = flags.startLine ? "--start-line" : flags.finishLine && "--finish-line";
  if (!flags.merge && (inputs.length > 1 || gate)) {
    const given = gate ? `${gate} needs` : "Several inputs need";
    throw new CornerfitError("invalid-option", `${given} --merge, which makes one road of passes or laps.`);
  }
  const format = chooseFormat(WRITERS, flags.mission === undefined ? flags : { format: "notebook", ...flags });
  if ((flags.form || flags.mission !== undefined) && format !== "notebook") {
    throw new CornerfitError("invalid-option", `${flags.form ? "--form" : "--mission"} needs --format notebook.`);
  }
  checkMissionForm(flags, "--form", flags.form);
  const options = await analysisOptions(flags);
  const notes = flags.merge ? [await mergedNotes(inputs, flags, options)] : await notesOfEach(input, flags, options);
  const tracks = notes.map(toTrack);
  for (const { name, warnings } of tracks) {
    for (const each of namedWarnings(name, warnings)) warn(each, notes[0].style.units);
  }
  if ((format === "notebook" || format === "rbr") && notes.length > 1) {
    const cause = `${format === "rbr" ? "a pacenotes.ini" : "a notebook"} is for one track and there are ${notes.length}`;
    throw new CornerfitError("ambiguous-input", `${inputName(input)}: ${cause}; --track picks one.`);
  }
  if (format === "notebook") await writeForGame(input, notes[0], flags);
  else await emit(WRITERS[format]({ tracks, notes, warnOf: (each) => warnOf(each, notes[0].style.units) }), flags);
}

export function addAnalyze(program: Command): void {
  const command = program
    .command("analyze")
    .description("find, measure and call every corner of a driveline")
    .argument("<input...>", "a track file, a mission folder, or - for standard input")
    .option("--merge", "make one road of several passes, or of the laps of one log")
    .addOption(new Option("--form <form>", "the form of a notebook (default: slots)").choices(NOTEBOOK_FORMS))
    .addOption(missionOption());
  addInputFlags(addAnalysisFlags(addGateFlags(addOutputFlags(command, WRITERS)))).action(analyze);
}
