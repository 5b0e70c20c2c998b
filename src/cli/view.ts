import { readFile } from "node:fs/promises";
import type { Command } from "commander";
import { CornerfitError, within } from "../errors.js";
import { option, say } from "../messages/phrase.js";
import { inputName, refuseAsInput, STANDARD_STREAM } from "../node/files.js";
import { packageFile } from "../node/package.js";
import { loadStyle } from "../notes/style.js";
import { analysisOptions } from "./analysis-flags.js";
import { addAnyStageFlags, openAnyStage } from "./opened-stage.js";
import { chooseFormat, emit } from "./output.js";
import { report } from "./report.js";
import { addPassFlags, type ViewFlags as Flags, loadViewed } from "./view-input.js";

const TEMPLATE = packageFile("dist/viewer.html");
const WORDING_FLAGS = ["style", "units", "detail", "output", "force"];

async function write(page: string, name: string, { output, force }: Flags, inputs: string[] = []): Promise<void> {
  // Nobody wants a page's source on a terminal.
  const file = output ?? (process.stdout.isTTY ? `${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.html` : STANDARD_STREAM);
  for (const input of inputs) refuseAsInput(input, file);
  await emit(page, { output: file, force });
  if (file !== STANDARD_STREAM && process.stderr.isTTY) report(`Wrote ${file}; open it in a browser.`);
}

async function viewStart(flags: Flags, command: Command): Promise<void> {
  const given = Object.keys(flags).filter((name) => command.getOptionValueSource(name) === "cli");
  const stray = given.find((name) => !WORDING_FLAGS.includes(name));
  if (stray) throw new CornerfitError("invalid-option", say`${option(stray)} needs an input.`);
  const { startPage } = await import("../viewer/embedded.js");
  const { style, ...rest } = await analysisOptions({ ...flags, lap: undefined });
  await write(startPage(await readFile(TEMPLATE, "utf8"), { ...rest, style: loadStyle(style) }), "cornerfit", flags);
}

async function view(paths: string[], flags: Flags, command: Command): Promise<void> {
  const [path] = paths;
  chooseFormat({ html: true }, flags);
  if (path === undefined) return viewStart(flags, command);
  const network = paths.length === 1 && (await (await import("./view-network.js")).openNetwork(path, command));
  if (network) {
    const { networkPage } = await import("../viewer/embedded.js");
    return write(networkPage(await readFile(TEMPLATE, "utf8"), network), network.name, flags, paths);
  }
  // The page analyses for itself; doing it here first keeps a page that cannot open from being written.
  const { sources, stage } = await openAnyStage(await loadViewed(paths, flags), command);
  const { pageWith } = await import("../viewer/embedded.js");
  const template = await readFile(TEMPLATE, "utf8");
  const page = within(inputName(path), () => pageWith(template, sources));
  await write(page, stage.road.name, flags, paths);
}

export function addView(program: Command): void {
  const command = program
    .command("view")
    .description("write a page to see, correct, hear and print a stage, or to explore a network's curves")
    .argument(
      "[input...]",
      "a track, a network, a mission, a notebook, - or passes to compare (default: a start screen)",
    )
    .option("-o, --output <file>", "the page (default: the track's name on a terminal, else standard output)")
    .option("--force", "replace the output file if it exists");
  addPassFlags(addAnyStageFlags(command)).action(view);
}
