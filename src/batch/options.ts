import { availableParallelism, tmpdir, totalmem } from "node:os";
import { invalidOption } from "../errors.js";
import { READING_OPTIONS, type ReadOptions, type ReadSettings, readSettings } from "../formats/read-options.js";
import { ANALYZE_OPTIONS, type AnalyzeOptions, checkOptions } from "../notes/options.js";
import { loadStyle } from "../notes/style.js";
import { type OptionNames, pickOptions } from "../options.js";
import type { GivenGates } from "../passes/gates.js";
import { roadOptionsOf } from "../road/create.js";
import type { Surroundings } from "./results.js";

export interface BatchOptions extends AnalyzeOptions, Omit<ReadOptions, "name"> {
  /** A table's column that puts each track's points in driving order. Without one, the rows' order stands. */
  orderColumn?: string | number;
  /** How many worker threads to use. The default is one for each core. */
  jobs?: number;
  /** The megabytes that a network may need. The default is all of the machine's, or of its container's. */
  maxMemory?: number;
  signal?: AbortSignal;
}

export const BATCH_OPTIONS: OptionNames<BatchOptions> = {
  ...ANALYZE_OPTIONS,
  ...READING_OPTIONS,
  orderColumn: true,
  jobs: true,
  maxMemory: true,
  signal: true,
};

export const ENCODINGS = ["jsonl", "geojsonl", "csv", "parquet"] as const;
export type Encoding = (typeof ENCODINGS)[number];

export const ROWS = ["notes", "curves", "tracks", "routes", "laps"] as const;

export interface Output {
  encoding: Encoding;
  rows: (typeof ROWS)[number];
  speeds: boolean;
  gates?: GivenGates;
}

/** The options that decide the rows. Without an output, workers return the tracks themselves. */
export interface Settings {
  analysis: AnalyzeOptions;
  reading: ReadSettings;
  output?: Output;
}

const MOST_JOBS = 256;

export function jobsOf({ jobs = Math.min(availableParallelism(), MOST_JOBS) }: BatchOptions): number {
  if (Number.isInteger(jobs) && jobs >= 1 && jobs <= MOST_JOBS) return jobs;
  throw invalidOption("jobs", `a whole number from 1 to ${MOST_JOBS}`, jobs);
}

export function surroundingsOf({ maxMemory, signal }: BatchOptions): Surroundings {
  const megabytes = maxMemory ?? Math.min(totalmem(), process.constrainedMemory?.() || Infinity) / 1e6;
  if (Number.isFinite(megabytes) && megabytes > 0) return { folder: tmpdir(), megabytes, signal };
  throw invalidOption("maxMemory", "a number of megabytes above 0", maxMemory);
}

/** A bad option is refused here, once, rather than for every track. */
export function settingsOf(options: BatchOptions, output?: Output): Settings {
  const reading = { ...readSettings(pickOptions(options, READING_OPTIONS)), orderColumn: options.orderColumn };
  // A curve does not end with its way. Notes and tracks are those of the file's own lines.
  if (output?.rows === "curves" || output?.rows === "routes") reading.join ??= "roads";
  const { units, detail = "normal", from, to, start, finish, signal } = options;
  if (signal && !(signal instanceof AbortSignal)) throw invalidOption("signal", "an AbortSignal", signal);
  const style = loadStyle(options.style);
  const analysis = { style, units, detail, from, to, start, finish, ...roadOptionsOf(options) };
  // These go to other threads and into the manifest.
  for (const [name, value] of Object.entries({ ...analysis, ...reading, ...reading.columns })) {
    if (/bigint|function|symbol/.test(typeof value)) throw invalidOption(name, "a plain value", value);
  }
  checkOptions({ units, detail, start, finish });
  return { analysis, reading, output };
}
