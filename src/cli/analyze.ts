import { type Command, Option } from "commander";
import { analyzeDriveline } from "../analysis/analyze.js";
import { within } from "../errors.js";
import { writeJson } from "../formats/json.js";
import { writeSheet } from "../formats/sheet.js";
import { loadTracks } from "../node/tracks.js";
import { type AnalysisFlags, addAnalysisFlags, analysisOptions } from "./analysis-flags.js";
import { addOutputFlags, emit, type OutputFlags, warn } from "./output.js";

const WRITERS = { text: writeSheet, json: writeJson };

type Flags = AnalysisFlags & OutputFlags & { format: keyof typeof WRITERS };

async function analyze(input: string, flags: Flags): Promise<void> {
  const options = await analysisOptions(flags);
  const lines = await loadTracks(input);
  const tracks = lines.map((line) => within(input, () => analyzeDriveline(line, options)));
  for (const { name, warnings } of tracks) for (const { message } of warnings) warn(`${name}: ${message}`);
  await emit(WRITERS[flags.format](tracks), flags);
}

export function addAnalyze(program: Command): void {
  const command = program
    .command("analyze")
    .description("find, measure and call every corner of a driveline")
    .argument("<input>", "a track file, a mission folder, or - for standard input")
    .addOption(new Option("--format <format>", "what to write").choices(Object.keys(WRITERS)).default("text"));
  addAnalysisFlags(addOutputFlags(command)).action(analyze);
}
