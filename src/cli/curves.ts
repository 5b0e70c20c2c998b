import { type Command, Option } from "commander";
import { eachTrack } from "../analysis/each-track.js";
import { ROAD_OPTIONS, type RoadOptions } from "../driveline/driveline.js";
import { CornerfitError } from "../errors.js";
import type { CurveUnits } from "../formats/write-curves.js";
import { CURVE_WRITERS } from "../formats/writers.js";
import { inputName } from "../node/files.js";
import { loadTracks } from "../node/tracks.js";
import { pickOptions } from "../options.js";
import { checkRoadOptions } from "../road/create.js";
import { addErrorFlags } from "./analysis-flags.js";
import { addToleranceFlags, fitWithin, hasTolerance, type ToleranceFlags } from "./curves-tolerance.js";
import { addDrawingFlags, type DrawingFlags, drawingOptions, reportGrid } from "./drawing-flags.js";
import { addInputFlags, type InputFlags, parseLap, readOptions } from "./input-flags.js";
import { addOutputFlags, chooseFormat, emit, type OutputFlags } from "./output.js";
import { warnOfTracks } from "./report.js";

type Flags = RoadOptions & InputFlags & OutputFlags & DrawingFlags & ToleranceFlags & { units?: CurveUnits };

async function curves(input: string, flags: Flags): Promise<void> {
  if (hasTolerance(flags)) return fitWithin(input, flags);
  const { units, join = "roads" } = flags;
  const format = chooseFormat(CURVE_WRITERS, flags);
  if (units === "feet" && format !== "text") {
    throw new CornerfitError("invalid-option", "--units feet is for the text sheet; other formats are in metres.");
  }
  const drawing = drawingOptions(flags, format);
  const options = pickOptions(flags, ROAD_OPTIONS);
  checkRoadOptions(options);
  const { measureCurves } = await import("../analysis/measure-curves.js");
  const given = await loadTracks(input, { ...readOptions(flags), join });
  const { results: tracks, lines } = eachTrack(inputName(input), given, (line) => measureCurves(line, options));
  warnOfTracks(tracks, units);
  const content = await CURVE_WRITERS[format]({ tracks, lines, options, units, drawing });
  await reportGrid(tracks, drawing, format);
  await emit(content, flags);
}

export function addCurves(program: Command): void {
  const command = program
    .command("curves")
    .description("fit a road or a network with straights, arcs and spirals, and list its curves")
    .argument("<input>", "a track or network file, a mission folder, or - for standard input")
    .addOption(new Option("--units <units>", "of the text sheet (default: metres)").choices(["metres", "feet"]));
  addErrorFlags(addOutputFlags(command, CURVE_WRITERS))
    .option("--reverse", "follow the line from its end to its start")
    .option("--lap <number>", "keep one lap or run, by its logger's number or else counting from 1", parseLap);
  addInputFlags(addDrawingFlags(addToleranceFlags(command))).action(curves);
}
