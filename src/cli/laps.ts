import { type Command, Option } from "commander";
import { LAP_WRITERS } from "../formats/writers.js";
import { readStyle } from "../node/style-file.js";
import { DETAILS } from "../road/tuning.js";
import { type AnalysisFlags, addErrorFlags, addStyleFlag } from "./analysis-flags.js";
import { addInputFlags } from "./input-flags.js";
import { addStartLineFlag, loadPasses, type PassFlags } from "./merge-input.js";
import { addOutputFlags, chooseFormat, emit } from "./output.js";
import { warnOf } from "./report.js";

const SPEEDS = ["km/h", "mph"] as const;

type Flags = AnalysisFlags & PassFlags & { speeds: (typeof SPEEDS)[number] };

async function laps(inputs: string[], flags: Flags): Promise<void> {
  const { detail, source, accuracy, speeds } = flags;
  const format = chooseFormat(LAP_WRITERS, flags);
  const style = await readStyle(flags.style);
  const { lines, startLine } = await loadPasses(inputs, flags);
  const { comparePasses } = await import("../analysis/compare-passes.js");
  const comparison = comparePasses(lines, { style, detail, source, accuracy, startLine });
  warnOf(comparison.warnings);
  await emit(LAP_WRITERS[format]({ comparison, speeds }), flags);
}

export function addLaps(program: Command): void {
  const command = program
    .command("laps")
    .description("compare each corner's speeds and times on each lap or pass")
    .argument("<input...>", "track files with times, or - for standard input")
    .addOption(new Option("--speeds <unit>", "for the sheet; CSV and JSON are in m/s").choices(SPEEDS).default("km/h"))
    .addOption(new Option("--detail <level>", "how slight a bend counts").choices(DETAILS).default("normal"));
  addInputFlags(addErrorFlags(addStyleFlag(addStartLineFlag(addOutputFlags(command, LAP_WRITERS))))).action(laps);
}
