// Where a command's result goes, and in which format.

import { extname } from "node:path";
import { type Command, Option } from "commander";
import { CornerfitError } from "../errors.js";
import { ENDINGS, formatsNamedBy, type OutputFormat } from "../formats/writers.js";
import { refuseExisting, STANDARD_STREAM, writeFileWhole } from "../node/files.js";
import { warn } from "./report.js";

export interface OutputFlags {
  output?: string;
  force?: boolean;
  format?: string;
}

/** A table of writers, of which only the formats matter here. */
type Formats<Format extends OutputFormat = OutputFormat> = Partial<Record<Format, unknown>>;

export function addOutputFlags(command: Command, writers: Formats): Command {
  const formats = Object.keys(writers);
  const format = new Option("--format <format>", `what to write (default: by the output's ending, else ${formats[0]})`);
  if (formats.length > 1) command.addOption(format.choices(formats));
  return command
    .option("-o, --output <file>", "write to a file instead of standard output")
    .option("--force", "replace the output file if it exists");
}

/** Undefined for standard output. */
export const outputFile = ({ output }: OutputFlags): string | undefined =>
  output === STANDARD_STREAM || output === "/dev/stdout" ? undefined : output;

function unknownEnding(file: string, formats: readonly OutputFormat[]): CornerfitError {
  const endings = [...new Set(formats.flatMap((format) => ENDINGS[format]))];
  const remedy = `use ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(endings)}`;
  const forPdf = extname(file).toLowerCase() === ".pdf" ? " For a PDF, print the page of cornerfit view." : "";
  const message = `${file}: this command writes no ${extname(file)} files; ${remedy}.${forPdf}`;
  return new CornerfitError("invalid-option", message, { option: "output" });
}

/** The format that --format or else the output's ending names. Call it first: it refuses an output that will not do. */
export function chooseFormat<Format extends OutputFormat>(writers: Formats<Format>, flags: OutputFlags): Format {
  const formats = Object.keys(writers) as Format[];
  const given = flags.format as Format | undefined;
  const file = outputFile(flags);
  const named = file === undefined || extname(file) === "" ? formats : formatsNamedBy(file, formats);
  if (file !== undefined) {
    if (!given && named.length === 0) throw unknownEnding(file, formats);
    refuseExisting(file, flags.force);
  }
  if (given && !named.includes(given)) warn(`${file} is written as ${given}, which its ending does not say.`);
  return given ?? named[0];
}

/** Sends a result to the file that the flags name, or else to standard output. */
export async function emit(content: string | Promise<string>, flags: OutputFlags = {}): Promise<void> {
  const file = outputFile(flags);
  if (file === undefined) process.stdout.write(await content);
  else await writeFileWhole(file, await content, flags.force);
}
