import { readFile } from "node:fs/promises";
import type { Command } from "commander";
import { CornerfitError, within } from "../errors.js";
import { option, say } from "../messages/phrase.js";
import { inputName, refuseAsInput, STANDARD_STREAM } from "../node/files.js";
import { packageFile } from "../node/package.js";
import { loadStyle } from "../notes/style.js";
import { analysisOptions } from "./analysis-flags.js";
import { type AnyStageFlags, addAnyStageFlags, openAnyStage } from "./opened-stage.js";
import { chooseFormat, emit, type OutputFlags } from "./output.js";
import { report } from "./report.js";

const TEMPLATE = packageFile("dist/viewer.html");
const WORDING_FLAGS = ["style", "units", "detail", "output", "force"];

type Flags = AnyStageFlags & OutputFlags;

async function write(page: string, name: string, { output, force }: Flags, input?: string): Promise<void> {
  // Nobody wants a page's source on a terminal.
  const file = output ?? (process.stdout.isTTY ? `${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.html` : STANDARD_STREAM);
  if (input !== undefined) refuseAsInput(input, file);
  await emit(page, { output: file, force });
  if (file !== STANDARD_STREAM && process.stderr.isTTY) report(`Wrote ${file}; open it in a browser.`);
}

async function viewStart(flags: Flags, command: Command): Promise<void> {
  const given = Object.keys(flags).filter((name) => command.getOptionValueSource(name) === "cli");
  const stray = given.find((name) => !WORDING_FLAGS.includes(name));
  if (stray) throw new CornerfitError("invalid-option", say`${option(stray)} needs an input.`);
  const { startPage } = await import("../viewer/embedded.js");
  const { style, ...rest } = await analysisOptions(flags);
  await write(startPage(await readFile(TEMPLATE, "utf8"), { ...rest, style: loadStyle(style) }), "cornerfit", flags);
}

async function view(path: string | undefined, flags: Flags, command: Command): Promise<void> {
  chooseFormat({ html: true }, flags);
  if (path === undefined) return viewStart(flags, command);
  // The page analyses for itself; doing it here first keeps a page that cannot open from being written.
  const { sources, stage } = await openAnyStage(path, command);
  const { pageWith } = await import("../viewer/embedded.js");
  const template = await readFile(TEMPLATE, "utf8");
  const page = within(inputName(path), () => pageWith(template, sources));
  await write(page, stage.road.name, flags, path);
}

export function addView(program: Command): void {
  const command = program
    .command("view")
    .description("write a page to see, correct, hear and print a stage in the browser")
    .argument("[input]", "a track file, a mission folder, a notebook or - (default: a start screen, which opens files)")
    .option("-o, --output <file>", "the page (default: the track's name on a terminal, else standard output)")
    .option("--force", "replace the output file if it exists");
  addAnyStageFlags(command).action(view);
}
