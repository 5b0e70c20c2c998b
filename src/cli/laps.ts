import { type Command, Option } from "commander";
import { refuseExisting, STANDARD_STREAM } from "../node/files.js";
import { readStyle } from "../node/style-file.js";
import { DETAILS } from "../road/tuning.js";
import { type AnalysisFlags, addErrorFlags, addStyleFlag } from "./analysis-flags.js";
import { addInputFlags } from "./input-flags.js";
import { addStartLineFlag, loadPasses, type PassFlags } from "./merge-input.js";
import { addOutputFlags, emit, warn } from "./output.js";

const FORMATS = ["text", "csv", "json"] as const;
const SPEEDS = ["km/h", "mph"] as const;

type Flags = AnalysisFlags & PassFlags & { format?: (typeof FORMATS)[number]; speeds: (typeof SPEEDS)[number] };

async function laps(inputs: string[], flags: Flags): Promise<void> {
  const { output = STANDARD_STREAM, detail, source, accuracy } = flags;
  const format = flags.format ?? FORMATS.find((ending) => output.toLowerCase().endsWith(`.${ending}`)) ?? "text";
  if (output !== STANDARD_STREAM) refuseExisting(output, flags.force);
  const style = await readStyle(flags.style);
  const { lines, startLine } = await loadPasses(inputs, flags);
  const { comparePasses } = await import("../analysis/compare-passes.js");
  const { writeLapCsv, writeLapSheet } = await import("../formats/write-laps.js");
  const { resultJson } = await import("../formats/plain-text.js");
  const comparison = comparePasses(lines, { style, detail, source, accuracy, startLine });
  for (const { message } of comparison.warnings) warn(message);
  const writers = { text: () => writeLapSheet(comparison, flags.speeds), csv: writeLapCsv, json: resultJson };
  await emit(writers[format](comparison), flags);
}

export function addLaps(program: Command): void {
  const format = new Option("--format <format>", "what to write (default: by the output's extension, else text)");
  const command = program
    .command("laps")
    .description("compare each corner's speeds and times on each lap or pass")
    .argument("<input...>", "track files with times, or - for standard input")
    .addOption(format.choices(FORMATS))
    .addOption(new Option("--speeds <unit>", "for the sheet; CSV and JSON are in m/s").choices(SPEEDS).default("km/h"))
    .addOption(new Option("--detail <level>", "how slight a bend counts").choices(DETAILS).default("normal"));
  addInputFlags(addErrorFlags(addStyleFlag(addStartLineFlag(addOutputFlags(command))))).action(laps);
}
