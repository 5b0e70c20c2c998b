// The flags of the CAD formats, which `curves` writes for a road and for a polyline alike.

import { type Command, Option } from "commander";
import { PROJECTIONS } from "../driveline/grid.js";
import { CornerfitError } from "../errors.js";
import type { Drawable } from "../formats/cad/drawing.js";
import type { OpenDriveOptions } from "../formats/cad/opendrive.js";
import { DRAWING_WRITERS, type OutputFormat } from "../formats/writers.js";
import { parseNumber } from "./input-flags.js";
import { report } from "./report.js";

export type DrawingFlags = Pick<OpenDriveOptions, "projection" | "laneWidth">;

export function addDrawingFlags(command: Command): Command {
  const options = [
    new Option(
      "--projection <grid>",
      "the grid for a line in degrees (default: utm for landxml and dxf, else local)",
    ).choices(PROJECTIONS),
    new Option("--lane-width <metres>", "of OpenDRIVE's two lanes (default: 3.5)").argParser(parseNumber),
  ];
  for (const option of options) command.addOption(option.helpGroup("CAD formats:"));
  return command;
}

/** Refuses a flag that the format would pass over. */
export function drawingOptions({ projection, laneWidth }: DrawingFlags, format: OutputFormat): DrawingFlags {
  if (projection !== undefined && !(format in DRAWING_WRITERS))
    throw new CornerfitError("invalid-option", "--projection is for LandXML, OpenDRIVE, DXF and SVG.");
  if (laneWidth !== undefined && format !== "opendrive")
    throw new CornerfitError("invalid-option", "--lane-width is for OpenDRIVE.");
  return { projection, laneWidth };
}

/** Programs find no coordinate system in a DXF, so whoever opens it must be told. */
export async function reportGrid(
  tracks: readonly Drawable[],
  flags: DrawingFlags,
  format: OutputFormat,
): Promise<void> {
  const system = format === "dxf" && (await import("../formats/cad/dxf.js")).dxfCoordinates(tracks, flags);
  if (system) report(`The drawing's coordinates are ${system}`);
}
