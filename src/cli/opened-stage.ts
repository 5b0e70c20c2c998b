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

/** Opens a stage, and gives its warnings. */
export async function openAnyStage(path: string, command: Command): Promise<{ sources: Sources; stage: StageNotes }> {
  const flags = command.opts<AnyStageFlags>();
  const { driveline, language } = flags;
  const { loadSources } = await import("../node/sources.js");
  const { openSources } = await import("../beamng/stage/open.js");
  const { style, ...rest } = await analysisOptions(flags);
  const loaded = await loadSources(path, { ...readOptions(flags), driveline, language });
  const sources = { ...loaded, options: { ...rest, style: loadStyle(style) } };
  const { stage } = openSources(sources);
  for (const each of namedWarnings(stage.road.name, stage.warnings)) warn(each, stage.style.units);
  const unused = Object.keys(ANALYZE_OPTIONS).find((name) => command.getOptionValueSource(name) === "cli");
  if (unused && stage.input.options !== sources.options) {
    warn(`--${unused} is not used, as a downloaded notebook opens with the settings that it was saved with.`);
  }
  return { sources, stage };
}
