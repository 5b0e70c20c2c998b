import { type Command, InvalidArgumentError, Option } from "commander";
import { SOURCES } from "../driveline/driveline.js";
import { readStyle } from "../node/style-file.js";
import { ANALYZE_OPTIONS, type AnalyzeOptions, UNITS } from "../notes/options.js";
import { STYLE_NAMES } from "../notes/style.js";
import { pickOptions } from "../options.js";
import { DETAILS } from "../road/tuning.js";
import { parseLap, parseNumber } from "./input-flags.js";

export type AnalysisFlags = Omit<AnalyzeOptions, "style"> & { style: string };

/** A pair is read as degrees on a line from GPS, and as metres on any other. */
function parsePlace(text: string): AnalyzeOptions["start"] {
  const [first, second, ...rest] = text
    .trim()
    .split(/\s*[,;]\s*|\s+/)
    .map(parseNumber);
  if (rest.length > 0) throw new InvalidArgumentError("It must be metres along the line, or lat,lon, or x,y.");
  return second === undefined ? first : { lat: first, lon: second, x: first, y: second };
}

export function addStyleFlag(command: Command): Command {
  return command.option("--style <name|file>", `${STYLE_NAMES.join(", ")} or a style file`, "1-6");
}

/** What the user knows of how a line was made. */
export function addErrorFlags(command: Command): Command {
  return command
    .addOption(
      new Option("--source <source>", "how the line was made (default: judged from its points)").choices(SOURCES),
    )
    .option("--accuracy <metres>", "the points' typical sideways error (default: judged from them)", parseNumber);
}

/** The flags of every command that writes notes for a line. */
export function addAnalysisFlags(command: Command): Command {
  return addErrorFlags(addStyleFlag(command))
    .addOption(new Option("--detail <level>", "how many notes to write").choices(DETAILS).default("normal"))
    .addOption(new Option("--units <units>", "for distance calls (default: the style's)").choices(UNITS))
    .option("--from <metres>", "leave out the notes before this distance", parseNumber)
    .option("--to <metres>", "leave out the notes after this distance", parseNumber)
    .option("--start <place>", "where the stage starts: metres along the line, or lat,lon, or x,y", parsePlace)
    .option("--finish <place>", "where it finishes; the notes go on for 200 m, to slow down", parsePlace)
    .option("--reverse", "drive the line from its end to its start")
    .option("--lap <number>", "keep one lap or run, by its logger's number or else counting from 1", parseLap);
}

export async function analysisOptions(flags: AnalysisFlags): Promise<AnalyzeOptions> {
  return { ...pickOptions(flags, ANALYZE_OPTIONS), style: await readStyle(flags.style) };
}
