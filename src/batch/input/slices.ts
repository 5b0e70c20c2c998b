// A long table on its way between the main thread and the workers. All of it is plain data.
import type { FileMetaData } from "hyparquet";
import type { RawLine } from "../../driveline/raw-line.js";
import type { Columns } from "../../formats/table/columns.js";
import type { TableLayout } from "../../formats/table/layout.js";
import type { Fault } from "../results.js";

/** What holds for every track of a table. */
export type Shared = Pick<RawLine, "coordinates" | "axes" | "speedScale" | "warnings">;

/** Some consecutive rows of a long table, which one worker decodes. */
export type Slice = {
  /** The first line or row, from 1, and all of them as a message names them. */
  first: number;
  place: string;
  /** The share of the file that is read with this slice. */
  share: number;
  /** The id of rows that give none. */
  idAbove: string;
} & (
  | { format: "csv"; layout: TableLayout; rows: Uint8Array | { offset: number; size: number } }
  | { format: "parquet"; columns: Columns; shared: Shared; metadata: FileMetaData }
);

export const VALUE_NAMES = ["x", "y", "z", "time", "accuracy", "speed", "course", "lap", "order"] as const;

/** Metres, seconds, degrees and the table's own unit of speed, with NaN for a missing value. A column that the table lacks is empty. */
export type Values = Record<(typeof VALUE_NAMES)[number], Float64Array>;

export function mapValues(make: (name: keyof Values) => Float64Array): Values {
  const values = {} as Values;
  for (const name of VALUE_NAMES) values[name] = make(name);
  return values;
}

/** Consecutive rows with one id, which is null where they have none. */
export interface Run {
  id: string | null;
  /** The first line or row, as a message names it. */
  at: string;
  /** The index of that row in its slice's values. */
  start: number;
  fault?: Fault;
  /** The file ends inside its last row, which is left out. */
  isCut?: boolean;
}

export interface DecodedSlice {
  runs: Run[];
  values: Values;
  shared: Shared;
  /** The columns that hold times of day, whose days each slice counts for itself. */
  clocks?: (keyof Values)[];
}

/** A run with its points. */
export type Piece = Omit<Run, "start"> & Omit<DecodedSlice, "runs">;
