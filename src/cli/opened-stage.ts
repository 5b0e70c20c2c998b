// The input of view and drive: any stage, with its author's or its measured notes.

import type { Command } from "commander";
import type { Sources } from "../beamng/stage/open.js";
import type { StageNotes } from "../beamng/stage/stage.js";
import { ANALYZE_OPTIONS } from "../notes/options.js";
import { loadStyle } from "../notes/style.js";
import { type AnalysisFlags, addAnalysisFlags, analysisOptions } from "./analysis-flags.js";
import { addInputFlags, type InputFlags, readOptions } from "./input-flags.js";
import { namedWarnings, warn } from "./report.js";

export type AnyStageFlags = AnalysisFlags & InputFlags & { driveline?: string; language?: string };

export function addAnyStageFlags(command: Command): Command {
  command
    .option("--driveline <file>", "a notebook's line: a track file or a mission folder")
    .option("--language <name>", "the language whose text is read (default: the first co-driver's)");
  return addInputFlags(addAnalysisFlags(command));
}

/** What a stage is opened from, and the one lap of it to keep. */
export type Loaded = Omit<Sources, "options"> & { lap?: number };

export async function loadAnyStage(path: string, flags: Omit<AnyStageFlags, "lap">): Promise<Loaded> {
  const { driveline, language } = flags;
  const { loadSources } = await import("../node/sources.js");
  return loadSources(path, { ...readOptions(flags), driveline, language });
}

/** Opens a stage from a path or from what was loaded, and gives its warnings. */
export async function openAnyStage(
  input: string | Loaded,
  command: Command,
): Promise<{ sources: Sources; stage: StageNotes }> {
  const flags = command.opts<AnyStageFlags>();
  const { openSources } = await import("../beamng/stage/open.js");
  const { lap, ...loaded } =
    typeof input === "string" ? { ...(await loadAnyStage(input, flags)), lap: flags.lap } : input;
  const { style, ...rest } = await analysisOptions({ ...flags, lap });
  const sources = { ...loaded, options: { ...rest, style: loadStyle(style) } };
  const { stage } = openSources(sources);
  for (const each of namedWarnings(stage.road.name, stage.warnings)) warn(each, stage.style.units);
  const unused = Object.keys(ANALYZE_OPTIONS).find((name) => command.getOptionValueSource(name) === "cli");
  if (unused && stage.input.options !== sources.options) {
    warn(`--${unused} is not used, as a downloaded notebook opens with the settings that it was saved with.`);
  }
  return { sources, stage };
}
