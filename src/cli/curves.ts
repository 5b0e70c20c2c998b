import { resolve } from "node:path";
import { type Command, Option } from "commander";
import type { Driveline, RoadOptions } from "../driveline/driveline.js";
import { CornerfitError, counted, placed, shown } from "../errors.js";
import type { CurveUnits } from "../formats/write-curves.js";
import { inputName, refuseExisting, STANDARD_STREAM } from "../node/files.js";
import type { Alignment } from "../road/curves/types.js";
import { addErrorFlags } from "./analysis-flags.js";
import { addInputFlags, type InputFlags, parseCount, readOptions } from "./input-flags.js";
import { addOutputFlags, emit, type OutputFlags, warn } from "./output.js";

const FORMATS = ["text", "json", "csv", "geojson"] as const;
type Format = (typeof FORMATS)[number];
type Flags = RoadOptions & InputFlags & OutputFlags & { format?: Format; units?: CurveUnits };

/** A network can have thousands, which would bury the result. */
const MOST_WARNINGS = 20;

const formatOf = ({ format, output = "" }: Flags): Format =>
  format ?? FORMATS.find((name) => output.toLowerCase().endsWith(`.${name}`)) ?? "text";

/** A track that cannot be measured is left out with a warning, unless that leaves none. */
async function measureEach(
  given: readonly Driveline[],
  options: RoadOptions,
  place: string,
): Promise<{ tracks: Alignment[]; lines: Driveline[] }> {
  const { measureCurves } = await import("../road/curves/measure.js");
  const tracks: Alignment[] = [];
  const failures: { name: string; error: CornerfitError }[] = [];
  const lines = given.filter((line) => {
    try {
      return tracks.push(measureCurves(line, options));
    } catch (error) {
      if (!(error instanceof CornerfitError)) throw error;
      failures.push({ name: shown(line.id ?? line.name), error });
      return false;
    }
  });
  if (tracks.length === 0)
    throw placed(given.length > 1 ? `${place}: track ${failures[0].name}` : place, failures[0].error);
  for (const { name, error } of failures)
    tracks[0].warnings.push({ code: "track-skipped", message: `The track ${name} was left out. ${error.message}` });
  return { tracks, lines };
}

function warnOf(tracks: readonly Alignment[]): void {
  const messages = tracks.flatMap(({ name, id, warnings }) =>
    warnings.map(({ message }) => `${name || id}: ${message}`),
  );
  for (const message of messages.slice(0, MOST_WARNINGS)) warn(message);
  const rest = messages.length - MOST_WARNINGS;
  if (rest > 0) warn(`--format json lists ${counted(rest, "more warning")}.`);
}

async function curves(input: string, flags: Flags): Promise<void> {
  const format = formatOf(flags);
  if (flags.units === "feet" && format !== "text")
    throw new CornerfitError("invalid-option", "--units feet is for the text sheet; other formats are in metres.");
  if (flags.output !== undefined && flags.output !== STANDARD_STREAM) {
    if (resolve(flags.output) === resolve(input))
      throw new CornerfitError("invalid-option", `${input}: the curves would replace their own line.`);
    refuseExisting(flags.output, flags.force);
  }
  const { checkRoadOptions, roadOptionsOf } = await import("../road/create.js");
  const options = roadOptionsOf(flags);
  checkRoadOptions(options);
  const { loadTracks } = await import("../node/tracks.js");
  const reading = { ...readOptions(flags), join: flags.join ?? true };
  const { tracks, lines } = await measureEach(await loadTracks(input, reading), options, inputName(input));
  const writers = await import("../formats/write-curves.js");
  const content = {
    text: () => writers.writeCurveSheet(tracks, { units: flags.units }),
    json: () => writers.writeCurveJson(tracks),
    csv: () => writers.writeCurveCsv(tracks),
    geojson: () => writers.writeCurveGeoJson(tracks, lines, options),
  }[format]();
  warnOf(tracks);
  await emit(content, flags);
}

export function addCurves(program: Command): void {
  const format = new Option("--format <format>", "what to write (default: by the output's extension, else text)");
  const command = program
    .command("curves")
    .description("fit a road or a network with straights, arcs and spirals, and list its curves")
    .argument("<input>", "a track or network file, a mission folder, or - for standard input")
    .addOption(format.choices(FORMATS))
    .addOption(new Option("--units <units>", "of the text sheet (default: metres)").choices(["metres", "feet"]));
  addErrorFlags(addOutputFlags(command))
    .option("--reverse", "follow the line from its end to its start")
    .option("--lap <number>", "keep one lap of a recording that repeats, counting from 1", parseCount);
  addInputFlags(command).action(curves);
}
