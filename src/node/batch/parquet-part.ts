// Rows bound for Parquet wait on disk, a part for each track, since a Parquet file cannot be taken up again after a stop.
//
//   u32 bytes in all | u32 rows | the numeric cells as f64, NaN for null | the text cells as JSON | spaces up to 8n bytes
import { CornerfitError } from "../../errors.js";
import { NOTE_COLUMNS, type NoteRow, type NoteValue } from "../../formats/note-rows.js";

export const HEADER_BYTES = 8;

const NUMERIC = NOTE_COLUMNS.filter(({ type }) => type !== "string");
const TEXTS = NOTE_COLUMNS.filter(({ type }) => type === "string").map(({ name }) => name);

export function readHeader(bytes: Buffer, at: number): { bytes: number; rows: number } {
  const header = { bytes: bytes.readUInt32LE(at), rows: bytes.readUInt32LE(at + 4) };
  if (header.bytes > HEADER_BYTES + 8 * NUMERIC.length * header.rows) return header;
  throw new CornerfitError("invalid-file", "The rows kept so far are damaged; use --force without --resume.");
}

export function encodePart(source: string, rows: readonly NoteRow[], warnings: string | null): Uint8Array {
  if (rows.length === 0) return new Uint8Array(0);
  const texts = JSON.stringify([source, warnings, ...TEXTS.map((name) => rows.map((row) => row[name]))]);
  const textsAt = HEADER_BYTES + 8 * NUMERIC.length * rows.length;
  const part = Buffer.allocUnsafe(textsAt + 8 * Math.ceil(Buffer.byteLength(texts) / 8));
  part.writeUInt32LE(part.length, 0);
  part.writeUInt32LE(rows.length, 4);
  const numbers = new Float64Array(part.buffer, part.byteOffset + HEADER_BYTES, NUMERIC.length * rows.length);
  let at = 0;
  for (const row of rows) {
    for (const name in row) {
      const value = row[name as keyof NoteRow];
      if (typeof value !== "string") numbers[at++] = value === null ? Number.NaN : Number(value);
    }
  }
  return part.fill(" ", textsAt + part.write(texts, textsAt));
}

/** The columns of consecutive parts, by name. `bytes` must start at a multiple of 8 in its buffer. */
export function columnsOfParts(bytes: Buffer, rowCount: number): Record<string, NoteValue[]> {
  const width = NUMERIC.length;
  const numbers = new Float64Array(width * rowCount);
  const columns = Object.fromEntries(["source", "warnings", ...TEXTS].map((name): [string, NoteValue[]] => [name, []]));
  for (let at = 0, row = 0; at < bytes.length; ) {
    const { rows, bytes: length } = readHeader(bytes, at);
    const cells = new Float64Array(bytes.buffer, bytes.byteOffset + at + HEADER_BYTES, width * rows);
    const [source, warnings, ...texts] = JSON.parse(
      bytes.toString("utf8", at + HEADER_BYTES + cells.byteLength, at + length),
    );
    for (let i = 0; i < rows; i++, row++) {
      for (let c = 0; c < width; c++) numbers[c * rowCount + row] = cells[i * width + c];
      for (let c = 0; c < TEXTS.length; c++) columns[TEXTS[c]].push(texts[c][i]);
      columns.source.push(source);
      columns.warnings.push(warnings);
    }
    at += length;
  }
  for (const [c, { name, type }] of NUMERIC.entries()) {
    const values = new Array<NoteValue>(rowCount);
    for (let row = 0; row < rowCount; row++) {
      const value = numbers[c * rowCount + row];
      values[row] = Number.isNaN(value) ? null : type === "boolean" ? value === 1 : value;
    }
    columns[name] = values;
  }
  return columns;
}
