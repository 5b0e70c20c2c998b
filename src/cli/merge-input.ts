// The input of `laps` and `analyze --merge`: every track of several files, as passes of one road.

import { type Command, InvalidArgumentError } from "commander";
import type { Driveline } from "../driveline/driveline.js";
import { inputName } from "../node/files.js";
import { loadTracks } from "../node/tracks.js";
import { createNotes } from "../notes/analyze.js";
import type { Notes } from "../notes/document.js";
import type { AnalyzeOptions } from "../notes/options.js";
import type { MergeOptions } from "../passes/merge.js";
import { namedApart, type TrackFile } from "../passes/recordings.js";
import { type InputFlags, parseNumber, readOptions } from "./input-flags.js";
import type { OutputFlags } from "./output.js";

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

/** The flags' numbers are degrees for a line in degrees. */
export function gatesOf(flags: GateFlags, { lat }: Pick<Driveline, "lat">): Pick<MergeOptions, keyof GateFlags> {
  const place = (first: number, second: number) => (lat ? { lat: first, lon: second } : { x: first, y: second });
  const lineOf = ([a, b, c = a, d = b]: number[]) => [place(a, b), place(c, d)] as const;
  return {
    startLine: flags.startLine && lineOf(flags.startLine),
    finishLine: flags.finishLine && lineOf(flags.finishLine),
  };
}

export async function loadPasses(inputs: readonly string[], flags: PassFlags) {
  const files: TrackFile[] = [];
  for (const input of inputs)
    files.push({ name: inputName(input), lines: await loadTracks(input, readOptions(flags)) });
  const lines = namedApart(files);
  return { lines, gates: gatesOf(flags, lines[0]) };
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
