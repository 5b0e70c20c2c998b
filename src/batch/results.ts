import type { Track } from "../analysis/track.js";
import { CornerfitError, type ErrorCode } from "../errors.js";
import { type Phrase, say, worded } from "../messages/phrase.js";
import type { Warning } from "../messages/warnings.js";
import { systemCause } from "../node/files.js";

/** A file, a part of a table or a track that gave no notes. */
export interface BatchFailure {
  source: string;
  /** The track's name; null where the failure is not one track's. */
  track: string | null;
  code: ErrorCode | "unsorted-table" | "input-changed" | "worker-failed";
  /** Names the file, the place and the cause. */
  message: string;
  /** The message as data, for an interface that has its own words for options. */
  phrase: Phrase;
}

export interface BatchWarning extends Warning {
  source: string;
  track: string;
}

/** One analysed track, or one failure. `source` is the path of its input. */
export type BatchResult =
  { source: string; track: Track; failure?: undefined } | { source: string; track?: undefined; failure: BatchFailure };

export interface BatchSummary {
  tracks: number;
  points: number;
  /** The tracks' total length in metres. */
  length: number;
  notes: number;
  /** Only where the rows are curves, tracks or routes, for which no notes are made. */
  curves?: number;
  routes?: number;
  laps?: number;
  warnings: number;
  failures: number;
}

/** Work before a network's first row, or after the last row of all. */
export interface BatchPhase {
  /** A network's ways and then its nodes are read, it is joined, and its routes are found. Parquet is written last. */
  name: "ways" | "nodes" | "joining" | "routes" | "writing";
  /** The network's path, or the output's. */
  source: string;
  /** The share of this phase that is done, from 0 to 1. */
  fraction: number;
}

/** What a batch has to work with, besides its threads. None of it changes the rows. */
export interface Surroundings {
  /** For temporary files. */
  folder: string;
  megabytes: number;
  signal?: AbortSignal;
  onPhase?(phase: BatchPhase): void;
}

/** What became of some consecutive tracks. */
export interface Outcome {
  totals: BatchSummary;
  warnings: BatchWarning[];
  /** The failures, and the tracks too unless they are encoded in `rows`. */
  results: BatchResult[];
  rows?: Uint8Array;
}

/**
 * An input by its index. With `slice`, all of that table is done but the last track of the slice and what follows; of
 * a network, that many parcels are done.
 */
interface Position {
  input: number;
  slice?: number;
}

/** The results of one task, in the order of the inputs. */
export interface Step {
  input: number;
  outcomes: Outcome[];
  /** Bytes of input behind this step. */
  done: number;
  /** Where a later run may go on from, if it can from here. */
  next?: Position;
  /** The table has proved unusable, so its earlier steps do not count. */
  voids?: boolean;
  /** The table's ids that began in this step. */
  ids?: string[];
}

/** Where a run goes on, and the ids already seen in the table there. */
export type Resumption = Required<Pick<Step, "next" | "ids">>;

export const NO_TOTALS: BatchSummary = { tracks: 0, points: 0, length: 0, notes: 0, warnings: 0, failures: 0 };

export function addInto(sum: BatchSummary, more: Partial<BatchSummary>): BatchSummary {
  for (const key of Object.keys(more) as (keyof BatchSummary)[]) sum[key] = (sum[key] ?? 0) + (more[key] ?? 0);
  return sum;
}

export const addTotals = (first: BatchSummary, second: BatchSummary): BatchSummary => addInto({ ...first }, second);

export function joinOutcomes(outcomes: readonly Outcome[]): Outcome {
  return {
    totals: outcomes.map(({ totals }) => totals).reduce(addTotals, NO_TOTALS),
    warnings: outcomes.flatMap(({ warnings }) => warnings),
    results: outcomes.flatMap(({ results }) => results),
    rows: Buffer.concat(outcomes.flatMap(({ rows }) => rows ?? [])),
  };
}

/** An error as plain data, since its class and code would not survive the trip between threads. */
export interface Fault extends Pick<BatchFailure, "code" | "phrase"> {
  /** Whether the phrase names the file already. */
  isPlaced?: boolean;
}

export function faultOf(error: unknown): Fault {
  if (error instanceof CornerfitError) return { code: error.code, phrase: error.phrase };
  const cause = systemCause(error);
  if (cause) return { code: "file-access", phrase: say`${cause}.` };
  return { code: "worker-failed", phrase: [error instanceof Error ? error.message : String(error)] };
}

/** For what the loaders of node/ throw, as they name the file themselves. */
export const loadingFault = (error: unknown): Fault => ({
  ...faultOf(error),
  isPlaced: error instanceof CornerfitError,
});

export const placedFault = (place: string, { code, phrase }: Fault): Fault => ({
  code,
  phrase: say`${place}: ${phrase}`,
});

export function failedOutcome(source: string, track: string | null, fault: Fault): Outcome {
  const { code, phrase } = fault.isPlaced
    ? fault
    : placedFault(track === null ? source : `${source}: track ${track}`, fault);
  const failure = { source, track, code, message: worded(phrase), phrase };
  return { totals: { ...NO_TOTALS, failures: 1 }, warnings: [], results: [{ source, failure }] };
}
