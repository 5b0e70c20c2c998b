import { type Command, Option } from "commander";
import { CornerfitError } from "../errors.js";
import { LAP_WRITERS } from "../formats/writers.js";
import { readStyle } from "../node/style-file.js";
import { DETAILS } from "../road/tuning.js";
import { type AnalysisFlags, addErrorFlags, addStyleFlag } from "./analysis-flags.js";
import { addInputFlags, parseLaps } from "./input-flags.js";
import { addGateFlags, loadPasses, type PassFlags, SPEEDS } from "./merge-input.js";
import { addOutputFlags, chooseFormat, emit } from "./output.js";
import { warnOf } from "./report.js";

const ROWS = ["corners", "trace"] as const;

interface Flags extends Omit<AnalysisFlags, "lap">, PassFlags {
  speeds: (typeof SPEEDS)[number];
  rows?: (typeof ROWS)[number];
  lap?: number[];
}

async function laps(inputs: string[], flags: Flags): Promise<void> {
  const { detail, source, accuracy, speeds, rows, lap } = flags;
  const format = chooseFormat(LAP_WRITERS, rows && !flags.output ? { format: "csv", ...flags } : flags);
  if (rows && format !== "csv") throw new CornerfitError("invalid-option", "--rows needs --format csv.");
  const style = await readStyle(flags.style);
  const { lines, gates } = await loadPasses(inputs, flags);
  const { comparePasses } = await import("../analysis/compare-passes.js");
  const comparison = comparePasses(lines, { style, detail, source, accuracy, lap, ...gates });
  warnOf(comparison.warnings);
  await emit(LAP_WRITERS[format]({ comparison, speeds, rows }), flags);
}

export function addLaps(program: Command): void {
  const command = program
    .command("laps")
    .description("time laps, runs or passes, and show where the time went")
    .argument("<input...>", "track files with times, or - for standard input")
    .option("--lap <numbers>", "compare only these laps or runs, such as 7,9", parseLaps)
    .addOption(new Option("--rows <kind>", "for CSV: each corner of each pass (default), or every 5 m").choices(ROWS))
    .addOption(new Option("--speeds <unit>", "for the sheet; CSV and JSON are in m/s").choices(SPEEDS).default("km/h"))
    .addOption(new Option("--detail <level>", "how slight a bend counts").choices(DETAILS).default("normal"));
  addInputFlags(addErrorFlags(addStyleFlag(addGateFlags(addOutputFlags(command, LAP_WRITERS))))).action(laps);
}
