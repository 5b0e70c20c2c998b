import { rename } from "node:fs/promises";
import { CornerfitError, invalidFile, invalidOption } from "../errors.js";
import { formatsNamedBy } from "../formats/writers.js";
import { option, say } from "../messages/phrase.js";
import { checkPath, fileError, refuseAsInput, refuseExisting } from "../node/files.js";
import { checkOptionNames, type OptionNames } from "../options.js";
import { checkGates, GATE_NAMES, type GivenGates } from "../passes/gates.js";
import { findInputs, type Input } from "./input/find.js";
import {
  BATCH_OPTIONS,
  type BatchOptions,
  ENCODINGS,
  jobsOf,
  type Output,
  ROWS,
  settingsOf,
  surroundingsOf,
} from "./options.js";
import { isEarlierOutput } from "./output/earlier.js";
import { headingOf } from "./output/encode.js";
import { manifestOf } from "./output/manifest.js";
import { PartialOutput } from "./output/partial.js";
import { Workers } from "./pool.js";
import type { BatchFailure, BatchPhase, BatchSummary, BatchWarning, Surroundings } from "./results.js";
import { batchSteps } from "./steps.js";

export interface BatchProgress extends BatchSummary {
  /** The share of the inputs' bytes that is done, from 0 to 1. */
  fraction: number;
}

export interface WriteBatchOptions extends BatchOptions, GivenGates {
  /** A row for each note, which is the default, or for each curve, track, route, or lap or run. */
  rows?: Output["rows"];
  /** False leaves the speeds of note rows empty, which saves time. */
  speeds?: boolean;
  /** Go on with an unfinished batch, if there is one. */
  resume?: boolean;
  /** Replace the output. Without `resume`, also drop an unfinished batch. */
  force?: boolean;
  onProgress?(progress: BatchProgress): void;
  /** Tells of the work during which `onProgress` is silent. */
  onPhase?(phase: BatchPhase): void;
  onWarning?(warning: BatchWarning): void;
  /** A resumed batch first repeats the failures of its earlier runs. */
  onFailure?(failure: BatchFailure): void;
}

const WRITE_BATCH_OPTIONS: OptionNames<WriteBatchOptions> = {
  ...BATCH_OPTIONS,
  rows: true,
  speeds: true,
  startLine: true,
  finishLine: true,
  resume: true,
  force: true,
  onProgress: true,
  onPhase: true,
  onWarning: true,
  onFailure: true,
};

/** Gates are only for laps, which are timed the way that they were driven. */
function gatesOf({ rows, reverse, startLine, finishLine }: WriteBatchOptions): Pick<Output, "gates"> {
  const gates = { startLine, finishLine };
  const given = GATE_NAMES.find((name) => gates[name] !== undefined);
  const laps = option("rows", "laps");
  if (rows === "laps" && reverse)
    throw new CornerfitError("invalid-option", say`${option("reverse")} cannot go with ${laps}.`);
  if (rows !== "laps" && given) throw new CornerfitError("invalid-option", say`${option(given)} needs ${laps}.`);
  checkGates(gates, true);
  return rows === "laps" ? { gates } : {};
}

function outputOf(path: string, options: WriteBatchOptions): Output {
  checkPath(path);
  checkOptionNames(options, WRITE_BATCH_OPTIONS);
  const { rows = "notes", speeds = true } = options;
  if (!ROWS.includes(rows)) throw invalidOption("rows", `one of ${ROWS.join(", ")}`, rows);
  if (typeof speeds !== "boolean") throw invalidOption("speeds", "true or false", speeds);
  const range = (["from", "to", "start", "finish"] as const).find((name) => options[name] !== undefined);
  if (range && rows !== "notes") {
    throw new CornerfitError(
      "invalid-option",
      say`${option(range)} chooses among notes, so it cannot go with ${option("rows", rows)}.`,
    );
  }
  const gates = gatesOf(options);
  const [encoding] = formatsNamedBy(path, ENCODINGS);
  if (encoding) return { encoding, rows, speeds, ...gates };
  throw new CornerfitError(
    "invalid-option",
    `${path}: the output's name must end in .jsonl, .csv or .parquet, or in .geojsonl for a map.`,
  );
}

async function writeRows(
  inputs: Input[],
  workers: Workers,
  partial: PartialOutput,
  layout: Output,
  options: WriteBatchOptions,
  around: Surroundings,
): Promise<void> {
  const start = options.resume && partial.isResumable ? "resume" : "begin";
  const from = await partial[start](manifestOf(inputs, workers.settings), headingOf(layout));
  for (const failure of from?.failures ?? []) options.onFailure?.(failure);
  const total = inputs.reduce((sum, { size }) => sum + size, 0);
  try {
    for await (const step of batchSteps(inputs, workers, around, from)) {
      options.signal?.throwIfAborted();
      for (const { warnings, results } of step.outcomes) {
        for (const warning of warnings) options.onWarning?.(warning);
        for (const { failure } of results) if (failure) options.onFailure?.(failure);
      }
      await partial.add(step);
      options.onProgress?.({ ...partial.mark.totals, fraction: total > 0 ? step.done / total : 1 });
    }
  } finally {
    await partial.save();
  }
}

/** The whole output, still in the partial folder. */
async function wholeFile(
  partial: PartialOutput,
  workers: Workers,
  layout: Output,
  tell: (fraction: number) => void,
): Promise<string> {
  if (layout.encoding !== "parquet") return partial.path("rows");
  const { rangesOf, writeParquet } = await import("./output/parquet.js");
  const ranges = [...rangesOf(partial.path("rows"), partial.marks, layout)];
  const groups = workers.inOrder(ranges, (range) => workers.run("encodeRowGroup", { range, layout }));
  await writeParquet(partial.path("whole"), groups, layout, (done) => tell(done / ranges.length));
  return partial.path("whole");
}

/**
 * Analyses every track of the inputs and writes a row per note, curve or track, in the format of the output's
 * extension. The output appears only when it is whole; until then `resume` can take up the work after any stop.
 */
export async function writeBatch(
  inputs: string | readonly string[],
  output: string,
  options: WriteBatchOptions = {},
): Promise<BatchSummary> {
  const layout = outputOf(output, options);
  const settings = settingsOf(options, layout);
  const jobs = jobsOf(options);
  for (const name of ["onProgress", "onPhase", "onWarning", "onFailure"] as const) {
    if (options[name] && typeof options[name] !== "function") throw invalidOption(name, "a function", options[name]);
  }
  const partial = new PartialOutput(output);
  const around = { ...surroundingsOf(options), folder: partial.folder, onPhase: options.onPhase };
  let workers: Workers | undefined;
  try {
    // Nothing about the output can be known for sure before the lock is held.
    partial.lock();
    if (partial.isResumable && !options.resume && !options.force) {
      const advice = say`${option("resume")} finishes it, and ${option("force")} starts again`;
      throw new CornerfitError("file-exists", say`${partial.folder}: an unfinished batch is here; ${advice}.`);
    }
    refuseExisting(output, options.force || partial.isOlder(output));
    const own = (await isEarlierOutput(output, layout)) ? [output, partial.folder] : [partial.folder];
    const found = await findInputs(inputs, own);
    for (const { file } of found) refuseAsInput(file, output);
    workers = new Workers(jobs, settings, found, options.signal);
    await writeRows(found, workers, partial, layout, options, around);
    const { totals } = partial.mark;
    if (totals.tracks === 0 && totals.failures > 0) {
      await partial.discard();
      throw invalidFile(`No track could be analysed, so ${output} was not written.`);
    }
    const whole = await wholeFile(partial, workers, layout, (fraction) =>
      options.onPhase?.({ name: "writing", source: output, fraction }),
    );
    refuseExisting(output, options.force || partial.isOlder(output));
    await rename(whole, output);
    await partial.discard();
    return { ...totals };
  } catch (error) {
    options.signal?.throwIfAborted();
    const told = fileError(output, error);
    if (told === error || !(told instanceof CornerfitError) || !partial.isResumable) throw told;
    throw new CornerfitError(told.code, say`${told.phrase} The work so far is kept for ${option("resume")}.`, {
      cause: error,
    });
  } finally {
    await Promise.all([workers?.close(), partial.close()]);
  }
}
