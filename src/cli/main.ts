#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { CornerfitError } from "../errors.js";
import { fileError } from "../node/files.js";
import { addAnalyze } from "./analyze.js";
import { addAudit } from "./audit.js";
import { addBatch } from "./batch.js";
import { addCalibrate } from "./calibrate.js";
import { addCountdown } from "./countdown.js";
import { addFit } from "./fit.js";
import { addMeasure } from "./measure.js";
import { addMigrate } from "./migrate.js";
import { EXIT, report } from "./output.js";
import { addView } from "./view.js";

const { version } = createRequire(import.meta.url)("cornerfit/package.json") as { version: string };

const program = new Command("cornerfit")
  .description("Fit circles, measure corners and write rally pacenotes.")
  .version(version)
  .exitOverride();
const COMMANDS = [addAnalyze, addMeasure, addAudit, addMigrate, addCalibrate, addFit, addCountdown, addBatch, addView];
for (const add of COMMANDS) add(program);

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early, which is no fault.
  if (error.code === "EPIPE") process.exit();
  report(`cornerfit: ${(fileError("standard output", error) as Error).message}`);
  process.exit(EXIT.badInput);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CornerfitError) report(`cornerfit: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.badInput;
}
