import { basename, resolve } from "node:path";
import type { Command } from "commander";
import type { CalibrationStage } from "../beamng/calibrate/calibrate.js";
import { CornerfitError } from "../errors.js";
import { STYLE_WRITERS } from "../formats/writers.js";
import type { Style } from "../notes/style-schema.js";
import { addOutputFlags, chooseFormat, emit, type OutputFlags, outputFile } from "./output.js";
import { neededRoad, openStage } from "./stage-input.js";

type Flags = OutputFlags & { style?: string; language?: string; driveline?: string };

async function calibrate(inputs: string[], flags: Flags): Promise<void> {
  const format = chooseFormat(STYLE_WRITERS, flags);
  if (flags.driveline !== undefined && inputs.length > 1) {
    throw new CornerfitError("invalid-option", "--driveline is for one notebook; give several as mission folders.");
  }
  // A notebook that is named twice counts once.
  const stages = new Map<string, CalibrationStage>();
  let style: Style | undefined;
  for (const input of inputs) {
    const stage = await openStage(input, flags);
    const { notebook, notebookPath, options } = stage;
    stages.set(resolve(notebookPath), { notebook, driveline: neededRoad(stage) });
    style = options.style;
  }
  const { calibrateStyle } = await import("../beamng/calibrate/calibrate.js");
  const { writeCalibrationSheet } = await import("../formats/calibration-sheet.js");
  const file = outputFile(flags);
  const name = (file && basename(file).split(".")[0].trim()) || undefined;
  const calibration = calibrateStyle([...stages.values()], { style, language: flags.language, name });
  await emit(STYLE_WRITERS[format](calibration.style), flags);
  (file === undefined ? process.stderr : process.stdout).write(writeCalibrationSheet(calibration));
}

export function addCalibrate(program: Command): void {
  const command = program
    .command("calibrate")
    .description("learn a style from an author's notebooks, and try it on notes that were held out")
    .argument("<mission...>", "one author's mission folders, or a notebook with --driveline")
    .option("--driveline <file>", "the notebook's line: a track file or a mission folder")
    .option("--style <name|file>", "the system that the notes are written in (default: the best built-in one)")
    .option("--language <name>", "the language whose text is read (default: the first co-driver's)");
  addOutputFlags(command, STYLE_WRITERS).action(calibrate);
}
