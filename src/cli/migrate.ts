import { type Command, Option } from "commander";
import { NOTEBOOK_FORMS, type NotebookForm } from "../beamng/notebook/types.js";
import { counted } from "../errors.js";
import { checkMissionForm, type MissionFlags, missionOption, warnIfSilent, writeMission } from "./mission-output.js";
import { emit, report, warn } from "./output.js";
import { addStageInput, neededRoad, openStage, type StageFlags, stageTitle, warnOfChanges } from "./stage-input.js";

async function migrate(input: string, flags: StageFlags & MissionFlags & { to: NotebookForm }): Promise<void> {
  checkMissionForm(flags, "--to", flags.to);
  const stage = await openStage(input, flags);
  const { notebook: old, road, options } = stage;
  const { writeNotebook } = await import("../formats/notebook.js");
  const { notebookGeneration } = await import("../beamng/notebook/check.js");
  const { migrateNotebook } = await import("../beamng/write/migrate.js");
  const { notebook, changes, warnings } =
    flags.mission === undefined
      ? migrateNotebook(old, { ...options, driveline: road, to: flags.to })
      : await writeMission(old, neededRoad(stage), flags.mission, { ...options, force: flags.force });
  if (flags.mission === undefined) {
    await emit(writeNotebook(notebook), flags);
    await warnIfSilent(flags.to, [flags.output, input, flags.driveline]);
  }
  warnOfChanges(changes);
  for (const { message } of warnings) warn(message);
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
  addStageInput(command).action(migrate);
}
