import { constants } from "node:os";
import { type Command, Option } from "commander";
import type { Output } from "../batch/options.js";
import { say } from "../messages/phrase.js";
import { styleOf } from "../notes/options.js";
import { type AnalysisFlags, addAnalysisFlags, analysisOptions } from "./analysis-flags.js";
import { addInputFlags, type InputFlags, parseCount, readOptions } from "./input-flags.js";
import { addGateFlags, type GateFlags } from "./merge-input.js";
import { EXIT, report } from "./report.js";

interface BatchFlags extends GateFlags {
  output: string;
  rows?: Output["rows"];
  speeds?: boolean;
  force?: boolean;
  resume?: boolean;
  jobs?: number;
  maxMemory?: number;
  orderColumn?: string;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** A shell reports death by a signal as this plus the signal's number. */
const SIGNAL_EXIT = 128;

/** The first signal stops the batch at a checkpoint. A second one ends the process at once, which is safe too. */
function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of STOP_SIGNALS) process.once(name, () => controller.abort(SIGNAL_EXIT + constants.signals[name]));
  return controller.signal;
}

async function batch(inputs: string[], flags: AnalysisFlags & InputFlags & BatchFlags): Promise<void> {
  const { output, rows, speeds, force, resume, jobs, maxMemory, orderColumn } = flags;
  const [{ writeBatch }, { ProgressDisplay, summaryLine }] = await Promise.all([
    import("../batch/write.js"),
    import("./batch-progress.js"),
  ]);
  const options = { ...(await analysisOptions(flags)), ...readOptions(flags), force, resume, jobs, orderColumn };
  const display = new ProgressDisplay(styleOf(options).units);
  const signal = stopSignal();
  try {
    const summary = await writeBatch(inputs, output, {
      ...options,
      rows,
      startLine: flags.startLine,
      finishLine: flags.finishLine,
      speeds,
      maxMemory,
      signal,
      onPhase: (phase) => display.updatePhase(phase),
      onProgress: (progress) => display.update(progress),
      onWarning: (warning) => display.warn(warning),
      onFailure: ({ phrase }) => display.say(say`failed: ${phrase}`),
    }).finally(() => display.stop());
    report(summaryLine(summary, process.uptime()));
    if (summary.failures > 0) process.exitCode = EXIT.findings;
  } catch (error) {
    if (!signal.aborted) throw error;
    report(`Stopped before ${output} was complete. The same command with --resume finishes it.`);
    process.exitCode = signal.reason;
  }
}

export function addBatch(program: Command): void {
  const command = program
    .command("batch")
    .description("analyse many tracks on all cores, and write a row for each note, curve, track, route or lap")
    .argument("<inputs...>", "track files, road networks, folders, globs, or long tables in CSV or Parquet")
    .requiredOption("-o, --output <file>", "a .jsonl, .geojsonl, .csv or .parquet file")
    .addOption(
      new Option("--rows <kind>", "what each row is (default: notes)").choices([
        "notes",
        "curves",
        "tracks",
        "routes",
        "laps",
      ]),
    )
    .option("--no-speeds", "leave the speeds of note rows empty, which saves time")
    .option("--resume", "finish a batch that was stopped")
    .option("--force", "replace the output; without --resume, also drop an unfinished batch")
    .option("-j, --jobs <count>", "how many worker threads (default: one for each core)", parseCount)
    .option("--max-memory <MB>", "refuse a network that needs more (default: all of the machine's)", parseCount);
  addInputFlags(addAnalysisFlags(addGateFlags(command)))
    .optionsGroup("Reading the input:")
    .option("--order-column <column>", "a table's column that puts each track's points in order")
    .action(batch);
}
