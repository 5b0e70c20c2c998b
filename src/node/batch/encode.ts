// Notes as the bytes of an output. This runs in the workers, so that the main thread only appends.
import type { Track } from "../../analysis/types.js";
import { NOTE_COLUMNS, type NoteColumn, type NoteValue, noteValues } from "../../formats/note-rows.js";
import { plainJson } from "../../formats/plain-text.js";
import { csvLine } from "../../formats/write-csv.js";
import { ParquetPart } from "./parquet-part.js";
import type { Encoding } from "./tasks.js";

/** A note's row, between the path of its input and the codes of its track's warnings. */
export const BATCH_COLUMNS: readonly { name: string; type: NoteColumn["type"] }[] = [
  { name: "source", type: "string" },
  ...NOTE_COLUMNS,
  { name: "warnings", type: "string" },
];

export interface Encoder {
  add(row: readonly NoteValue[]): void;
  bytes(): Uint8Array;
}

export function rowsOf(source: string, track: Track): NoteValue[][] {
  const warnings = [...new Set(track.warnings.map(({ code }) => code))].join(" ") || null;
  return noteValues(track).map((values) => [source, ...values, warnings]);
}

const JSON_KEYS = BATCH_COLUMNS.map(({ name }, c) => `${c === 0 ? "{" : ","}"${name}":`);

function jsonLine(row: readonly NoteValue[]): string {
  let line = "";
  for (let c = 0; c < row.length; c++) line += JSON_KEYS[c] + (typeof row[c] === "string" ? plainJson(row[c]) : row[c]);
  return `${line}}\n`;
}

function lineEncoder(lineOf: (row: readonly NoteValue[]) => string): Encoder {
  const lines: string[] = [];
  return { add: (row) => lines.push(lineOf(row)), bytes: () => new TextEncoder().encode(lines.join("")) };
}

export function encoderFor(encoding: Exclude<Encoding, "objects">): Encoder {
  if (encoding === "parquet") return new ParquetPart(BATCH_COLUMNS);
  return lineEncoder(encoding === "csv" ? csvLine : jsonLine);
}

export function headingOf(encoding: Encoding): Uint8Array {
  return new TextEncoder().encode(encoding === "csv" ? csvLine(BATCH_COLUMNS.map(({ name }) => name)) : "");
}
