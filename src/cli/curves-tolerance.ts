// `curves --tolerance`: the line is an exact shape, not evidence of a road.

import { type Command, Option } from "commander";
import { eachTrack } from "../analysis/each-track.js";
import type { PolylineOptions } from "../analysis/fit-polyline.js";
import { CornerfitError } from "../errors.js";
import { POLYLINE_WRITERS } from "../formats/writers.js";
import { inputName } from "../node/files.js";
import { loadPolylines } from "../node/tracks.js";
import { type DrawingFlags, drawingOptions, reportGrid } from "./drawing-flags.js";
import { type InputFlags, parseNumber, readOptions } from "./input-flags.js";
import { chooseFormat, emit, type OutputFlags } from "./output.js";
import { warnOfTracks } from "./report.js";

export type ToleranceFlags = Partial<PolylineOptions>;

export function addToleranceFlags(command: Command): Command {
  const options = [
    new Option("--tolerance <length>", "keep within this of the points, uncleaned, in the file's own unit")
      .argParser(parseNumber)
      .conflicts(["source", "accuracy", "lap", "units"]),
    new Option("--spirals", "use spirals too, which makes for fewer elements"),
    new Option("--corner-angle <degrees>", "keep a vertex that turns this much as a corner (default: 30)").argParser(
      parseNumber,
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup("Fitting any polyline:"));
  return command;
}

/** Whether the flags ask for a fit within a tolerance. */
export function hasTolerance<Flags extends ToleranceFlags>(flags: Flags): flags is Flags & PolylineOptions {
  if (flags.tolerance !== undefined) return true;
  if (flags.spirals === undefined && flags.cornerAngle === undefined) return false;
  const flag = flags.spirals ? "--spirals" : "--corner-angle";
  throw new CornerfitError("invalid-option", `${flag} needs --tolerance; a road's spirals are found without it.`);
}

export async function fitWithin(
  input: string,
  flags: PolylineOptions & DrawingFlags & InputFlags & OutputFlags,
): Promise<void> {
  const { tolerance, spirals, cornerAngle, reverse } = flags;
  const format = chooseFormat(POLYLINE_WRITERS, flags);
  const drawing = drawingOptions(flags, format);
  const { fitPolyline } = await import("../analysis/fit-polyline.js");
  const given = await loadPolylines(input, readOptions(flags));
  const { results: tracks, lines } = eachTrack(inputName(input), given, (line) =>
    fitPolyline(line, { tolerance, spirals, cornerAngle, reverse }),
  );
  warnOfTracks(tracks);
  const content = await POLYLINE_WRITERS[format]({ tracks, lines, options: { reverse }, drawing });
  await reportGrid(tracks, drawing, format);
  await emit(content, flags);
}
