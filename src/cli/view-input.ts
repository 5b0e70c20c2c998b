// What `view` opens: a stage, or the passes that `laps` would compare.

import { type Command, Option } from "commander";
import { CornerfitError } from "../errors.js";
import { inputName } from "../node/files.js";
import { gatesOn } from "../passes/gates.js";
import { parseLaps } from "./input-flags.js";
import { addGateFlags, loadPasses, type PassFlags, SPEEDS } from "./merge-input.js";
import { type AnyStageFlags, type Loaded, loadAnyStage } from "./opened-stage.js";

export interface ViewFlags extends PassFlags, Omit<AnyStageFlags, "lap"> {
  lap?: number[];
  speeds?: (typeof SPEEDS)[number];
}

/** For a command that has `--lap` already, which then takes a list. */
export function addPassFlags(command: Command): Command {
  command.options.find(({ long }) => long === "--lap")?.argParser(parseLaps);
  const speeds = new Option("--speeds <unit>", "for passes (default: as --units)").choices(SPEEDS);
  return addGateFlags(command.optionsGroup("Comparing passes:")).addOption(speeds);
}

/** Several files, several laps or a gate ask for a comparison. One lap of one file is a stage of its own. */
export async function loadViewed(paths: readonly string[], flags: ViewFlags): Promise<Loaded> {
  const { driveline, lap, speeds, startLine, finishLine } = flags;
  if (paths.length > 1) {
    if (driveline) throw new CornerfitError("invalid-option", "--driveline is for one notebook, not several inputs.");
    const { lines, gates } = await loadPasses(paths, flags);
    return { tracks: { name: inputName(paths[0]), lines }, timing: { merge: "tracks", gates, compared: lap, speeds } };
  }
  const sources = await loadAnyStage(paths[0], flags);
  const { lines = [] } = sources.tracks ?? {};
  const gates = lines[0] && gatesOn(lines[0], flags);
  if (lap?.length === 1 || !(lap ?? startLine ?? finishLine))
    return { ...sources, lap: lap?.[0], timing: { gates, speeds } };
  if (!gates) throw new CornerfitError("invalid-option", `${inputName(paths[0])}: only a track has laps to compare.`);
  return { ...sources, timing: { merge: lines.length > 1 ? "tracks" : "laps", gates, compared: lap, speeds } };
}
