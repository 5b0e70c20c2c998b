import type { Command } from "commander";
import { MEASURE_WRITERS } from "../formats/writers.js";
import { addOutputFlags, chooseFormat, emit } from "./output.js";
import { warn } from "./report.js";
import { addStageInput, neededRoad, openStage, type StageFlags, stageTitle } from "./stage-input.js";

async function measure(input: string, flags: StageFlags): Promise<void> {
  const format = chooseFormat(MEASURE_WRITERS, flags);
  const stage = await openStage(input, flags);
  const road = neededRoad(stage);
  const { measureNotebook } = await import("../beamng/audit/measure.js");
  const notes = measureNotebook(stage.notebook, road, stage.options);
  for (const { note, problem } of notes) if (problem) warn(`note ${note} cannot be measured: ${problem}.`);
  await emit(MEASURE_WRITERS[format]({ name: stageTitle(stage), notes }), flags);
}

export function addMeasure(program: Command): void {
  const command = program
    .command("measure")
    .description("measure each corner of a notebook between its author's waypoints");
  addStageInput(addOutputFlags(command, MEASURE_WRITERS)).action(measure);
}
