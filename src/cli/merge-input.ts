// The input of `laps` and `analyze --merge`: every track of several files, as passes of one road.

import { type Command, InvalidArgumentError } from "commander";
import { inputName } from "../node/files.js";
import { loadTracks } from "../node/tracks.js";
import { createNotes } from "../notes/analyze.js";
import type { Notes } from "../notes/document.js";
import type { AnalyzeOptions } from "../notes/options.js";
import { gatesOn } from "../passes/gates.js";
import { namedApart, type TrackFile } from "../passes/recordings.js";
import { type InputFlags, parseNumber, readOptions } from "./input-flags.js";
import type { OutputFlags } from "./output.js";

export const SPEEDS = ["km/h", "mph"] as const;

export interface GateFlags {
  startLine?: number[];
  finishLine?: number[];
}

export type PassFlags = InputFlags & OutputFlags & GateFlags;

function parseTimingLine(text: string): number[] {
  const numbers = text.trim().split(/\s*[,;]\s*|\s+/);
  if (numbers.length === 2 || numbers.length === 4) return numbers.map(parseNumber);
  throw new InvalidArgumentError("It must be lat,lon or lat,lon,lat,lon; for a line in metres, x,y or x,y,x,y.");
}

export function addGateFlags(command: Command): Command {
  const help = "where laps or runs begin: a point on the timing line, or both its ends; x,y for a line in metres";
  return command
    .option("--start-line <lat,lon[,lat,lon]>", help, parseTimingLine)
    .option("--finish-line <lat,lon[,lat,lon]>", "where runs end, given in the same way", parseTimingLine);
}

export async function loadPasses(inputs: readonly string[], flags: PassFlags) {
  const files: TrackFile[] = [];
  for (const input of inputs)
    files.push({ name: inputName(input), lines: await loadTracks(input, readOptions(flags)) });
  const lines = namedApart(files);
  return { lines, gates: gatesOn(lines[0], flags) };
}

export async function mergedNotes(
  inputs: readonly string[],
  flags: PassFlags,
  options: AnalyzeOptions,
): Promise<Notes> {
  const { lines, gates } = await loadPasses(inputs, flags);
  const { mergeRoads } = await import("../passes/merge.js");
  const { reverse, lap, source, accuracy, ...rest } = options;
  return createNotes(mergeRoads(lines, { reverse, lap, source, accuracy, ...gates }), rest);
}
