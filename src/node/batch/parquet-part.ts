// Rows bound for Parquet wait on disk in parts, since a Parquet file cannot be taken up again after a stop.
//
//   u32 bytes after this header | u32 rows | the numeric cells as f64, NaN for null | the text cells as JSON
import type { NoteColumn, NoteValue } from "../../formats/note-rows.js";

export const HEADER_BYTES = 8;

type Columns = readonly Pick<NoteColumn, "type">[];

const numericCount = (columns: Columns): number => columns.filter(({ type }) => type !== "string").length;

export function readHeader(bytes: Buffer, at = 0): { bytes: number; rows: number } {
  return { bytes: HEADER_BYTES + bytes.readUInt32LE(at), rows: bytes.readUInt32LE(at + 4) };
}

export class ParquetPart {
  readonly #isText: boolean[];
  readonly #numbers: number[] = [];
  readonly #texts: NoteValue[] = [];
  #rows = 0;

  constructor(columns: Columns) {
    this.#isText = columns.map(({ type }) => type === "string");
  }

  add(row: readonly NoteValue[]): void {
    for (let c = 0; c < row.length; c++) {
      if (this.#isText[c]) this.#texts.push(row[c]);
      else this.#numbers.push(Number(row[c] ?? Number.NaN));
    }
    this.#rows++;
  }

  bytes(): Uint8Array {
    if (this.#rows === 0) return new Uint8Array(0);
    const numbers = new Uint8Array(new Float64Array(this.#numbers).buffer);
    const part = Buffer.concat([Buffer.alloc(HEADER_BYTES), numbers, Buffer.from(JSON.stringify(this.#texts))]);
    part.writeUInt32LE(part.length - HEADER_BYTES, 0);
    part.writeUInt32LE(this.#rows, 4);
    return part;
  }
}

/** The columns of consecutive parts. */
export function columnsOfParts(bytes: Buffer, columns: Columns): NoteValue[][] {
  const data = columns.map((): NoteValue[] => []);
  const width = numericCount(columns);
  for (let at = 0; at < bytes.length; ) {
    const { rows, bytes: length } = readHeader(bytes, at);
    const textsAt = at + HEADER_BYTES + 8 * width * rows;
    const numbers = new Float64Array(new Uint8Array(bytes.subarray(at + HEADER_BYTES, textsAt)).buffer);
    const texts: NoteValue[] = JSON.parse(bytes.toString("utf8", textsAt, at + length));
    let [number, text] = [0, 0];
    for (let row = 0; row < rows; row++) {
      for (let c = 0; c < columns.length; c++) {
        const { type } = columns[c];
        const value = type === "string" ? texts[text++] : numbers[number++];
        data[c].push(Number.isNaN(value) ? null : type === "boolean" ? value === 1 : value);
      }
    }
    at += length;
  }
  return data;
}
