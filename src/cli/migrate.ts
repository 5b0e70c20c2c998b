import { type Command, Option } from "commander";
import { NOTEBOOK_FORMS, type NotebookForm } from "../beamng/notebook/types.js";
import { counted } from "../errors.js";
import { NOTEBOOK_WRITERS } from "../formats/writers.js";
import {
  checkMissionForm,
  emitNotebook,
  type MissionFlags,
  missionOption,
  warnOfChanges,
  writeMission,
} from "./mission-output.js";
import { addOutputFlags, chooseFormat } from "./output.js";
import { report, warnOf } from "./report.js";
import { addStageInput, neededRoad, openStage, type StageFlags, stageTitle } from "./stage-input.js";

async function migrate(input: string, flags: StageFlags & MissionFlags & { to: NotebookForm }): Promise<void> {
  checkMissionForm(flags, "--to", flags.to);
  chooseFormat(NOTEBOOK_WRITERS, flags);
  const stage = await openStage(input, flags);
  const { notebook: old, road, options } = stage;
  const { notebookGeneration } = await import("../beamng/notebook/check.js");
  const { migrateNotebook } = await import("../beamng/write/migrate.js");
  const { notebook, changes, warnings } =
    flags.mission === undefined
      ? migrateNotebook(old, { ...options, driveline: road, to: flags.to })
      : await writeMission(old, neededRoad(stage), flags.mission, { ...options, force: flags.force });
  if (flags.mission === undefined) await emitNotebook(notebook, flags.to, flags, [input, flags.driveline]);
  warnOfChanges(changes);
  warnOf(warnings);
  const todo = notebook.pacenotes.filter((note) => note.todo === true).length;
  const [before, after] = [old, notebook].map(({ pacenotes }) => counted(pacenotes.length, "note"));
  const forms = `${before} (${notebookGeneration(old)}) to ${after} (${flags.to})`;
  report(`${stageTitle(stage)}: migrated ${forms}, ${todo} marked todo.`);
}

export function addMigrate(program: Command): void {
  const command = program
    .command("migrate")
    .description("convert a notebook of any generation to the game's current form")
    .addOption(new Option("--to <form>", "the form to write").choices(NOTEBOOK_FORMS).default("slots"))
    .addOption(missionOption());
  addStageInput(addOutputFlags(command, NOTEBOOK_WRITERS)).action(migrate);
}
