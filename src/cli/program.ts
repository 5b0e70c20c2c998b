import { Command, CommanderError } from "commander";
import { CornerfitError } from "../errors.js";
import { say } from "../messages/phrase.js";
import { guardOutput } from "../node/files.js";
import { packageVersion } from "../node/package.js";
import { addAnalyze } from "./analyze.js";
import { EXIT, report } from "./report.js";

const COMMANDS: Record<string, () => Promise<(program: Command) => void>> = {
  analyze: async () => addAnalyze,
  curves: async () => (await import("./curves.js")).addCurves,
  laps: async () => (await import("./laps.js")).addLaps,
  measure: async () => (await import("./measure.js")).addMeasure,
  audit: async () => (await import("./audit.js")).addAudit,
  migrate: async () => (await import("./migrate.js")).addMigrate,
  calibrate: async () => (await import("./calibrate.js")).addCalibrate,
  fit: async () => (await import("./fit.js")).addFit,
  bench: async () => (await import("./bench.js")).addBench,
  countdown: async () => (await import("./countdown.js")).addCountdown,
  drive: async () => (await import("./drive.js")).addDrive,
  batch: async () => (await import("./batch.js")).addBatch,
  view: async () => (await import("./view.js")).addView,
};

/** Runs one command line on the process's standard streams. Any outcome but success is left in `process.exitCode`. */
export async function run(args: readonly string[]): Promise<void> {
  const program = new Command("cornerfit")
    .description("Fit circles, measure corners and write rally pacenotes.")
    .version(packageVersion())
    .hook("preAction", (_, command) => guardOutput(command.opts().output))
    .exitOverride();
  // Setting up every command takes longer than analysing a stage, and only the help needs them all.
  const names = Object.hasOwn(COMMANDS, args[0]) ? [args[0]] : args[0] === "--version" ? [] : Object.keys(COMMANDS);
  for (const add of await Promise.all(names.map((name) => COMMANDS[name]()))) add(program);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CornerfitError) report(say`cornerfit: ${error.phrase}`);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  }
}
