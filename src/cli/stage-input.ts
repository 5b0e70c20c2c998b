// The input of measure, audit and migrate: a mission folder, or a notebook and a driveline.

import { basename } from "node:path";
import type { Command } from "commander";
import { lacksDriveline } from "../beamng/place/mismatch.js";
import { ROAD_OPTIONS, type RoadOptions } from "../driveline/driveline.js";
import { within } from "../errors.js";
import { inputName } from "../node/files.js";
import type { Stage } from "../node/stage.js";
import { readStyle } from "../node/style-file.js";
import type { Style } from "../notes/style-schema.js";
import { pickOptions } from "../options.js";
import { createRoad } from "../road/create.js";
import type { Road } from "../road/road.js";
import { addErrorFlags, addStyleFlag } from "./analysis-flags.js";
import { addInputFlags, type InputFlags, parseLap, readOptions } from "./input-flags.js";
import type { OutputFlags } from "./output.js";
import { namedWarnings, warn } from "./report.js";

export interface StageFlags extends InputFlags, OutputFlags, RoadOptions {
  driveline?: string;
  style?: string;
  language?: string;
}

export interface OpenStage extends Stage {
  road?: Road;
  /** What the library's notebook functions take. */
  options: { style?: Style; language?: string };
}

export function addStageInput(command: Command): Command {
  command
    .argument("<input>", "a mission folder, a notebook, or - for a notebook on standard input")
    .option("--driveline <file>", "the stage's line: a track file or a mission folder")
    .option("--language <name>", "the language whose text is read (default: the first co-driver's)")
    .option("--reverse", "the notes are for the driveline driven from its end to its start")
    .option("--lap <number>", "use one lap or run, by its logger's number or else counting from 1", parseLap);
  return addInputFlags(addErrorFlags(addStyleFlag(command)));
}

export async function openStage(input: string, flags: StageFlags): Promise<OpenStage> {
  const style = flags.style === undefined ? undefined : await readStyle(flags.style);
  const { loadStage } = await import("../node/stage.js");
  const stage = await loadStage(input, { ...readOptions(flags), driveline: flags.driveline });
  const { driveline, saved } = stage;
  const { style: savedStyle, ...made } = saved ?? {};
  const options = { ...made, ...pickOptions(flags, ROAD_OPTIONS) };
  const road = driveline && within(inputName(flags.driveline ?? input), () => createRoad(driveline, options));
  for (const each of namedWarnings(road?.name, road?.warnings ?? [])) warn(each);
  return { ...stage, road, options: { style: style ?? savedStyle, language: flags.language } };
}

export function neededRoad({ road, notebookPath }: OpenStage): Road {
  if (road) return road;
  throw lacksDriveline(inputName(notebookPath));
}

/** A mission may hold several notebooks, so the title says which was read. */
export const stageTitle = ({ driveline, notebookPath }: Stage): string =>
  [driveline?.name, basename(inputName(notebookPath))].filter(Boolean).join(", ");
