import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { type AsyncBuffer, type DecodedArray, type FileMetaData, parquetRead, parquetSchema } from "hyparquet";
import { CornerfitError, invalidFile, shown } from "../../errors.js";
import { checkUnpackedSize } from "../../formats/limits.js";
import { damaged, decimalText } from "../../formats/parquet/stored.js";
import { type Column, checkId } from "../../formats/table/columns.js";
import { systemCause } from "../../node/files.js";
import { type Borrow, COMPRESSORS, readPlainDoubles, readTextRuns } from "../pages/read.js";
import { Room } from "../room.js";
import type { Run } from "./slices.js";

/** Times come as seconds, which spares a Date for each row. */
const PARSERS = {
  timestampFromMilliseconds: (count: bigint) => Number(count) / 1e3,
  timestampFromMicroseconds: (count: bigint) => Number(count) / 1e6,
  timestampFromNanoseconds: (count: bigint) => Number(count) / 1e9,
  dateFromDays: (days: number) => new Date(days * 86_400_000).toISOString().slice(0, 10),
};

const borrowed = new Room();

/** Runs `read` on a Parquet file, and words what goes wrong. */
export async function withParquet<T>(
  path: string,
  read: (file: AsyncBuffer, borrow: Borrow) => T,
): Promise<Awaited<T>> {
  const file = openSync(path, "r");
  try {
    const byteLength = fstatSync(file).size;
    const readInto = (room: (size: number) => Uint8Array<ArrayBuffer>, start: number, end: number) => {
      checkUnpackedSize(end - start);
      const bytes = room(end - start);
      if (readSync(file, bytes, 0, bytes.length, start) < bytes.length) throw new Error("it ends too soon");
      return bytes;
    };
    const slice = (start: number, end = byteLength) => readInto(Buffer.allocUnsafeSlow, start, end).buffer;
    return await read({ byteLength, slice }, (start, end) => readInto((size) => borrowed.bytes(size), start, end));
  } catch (cause) {
    throw cause instanceof CornerfitError || systemCause(cause) ? cause : damaged(cause);
  } finally {
    closeSync(file);
  }
}

/** The pages of a column, over all the row groups in `metadata`. They may lie in `room`. */
export function readColumn(
  path: string,
  metadata: FileMetaData,
  index: number,
  { utf8 = true, room = new Room() } = {},
): Promise<DecodedArray[]> {
  return withParquet(path, async (file, borrow) => {
    const { element } = parquetSchema(metadata).children[index];
    const doubles = readPlainDoubles(borrow, metadata, element, room);
    if (doubles) return [doubles];
    const found: { columnData: DecodedArray; rowStart: number }[] = [];
    const reading = { file, metadata, columns: [element.name], compressors: COMPRESSORS, parsers: PARSERS, utf8 };
    await parquetRead({ ...reading, onChunk: (page) => found.push(page) });
    const pages = found.sort((a, b) => a.rowStart - b.rowStart).map(({ columnData }) => columnData);
    if (pages.reduce((sum, { length }) => sum + length, 0) === Number(metadata.num_rows)) return pages;
    throw new Error(`${element.name} lacks some rows`);
  });
}

/** The runs of equal ids. Decimals and nanoseconds are read as stored, since a double would round neighbours together. */
export async function readRuns(path: string, metadata: FileMetaData, column: Column, first: number): Promise<Run[]> {
  const { element } = parquetSchema(metadata).children[column.index];
  const texts = await withParquet(path, (_, borrow) => readTextRuns(borrow, metadata, element));
  if (texts) {
    const runs = texts.map(({ text, start }) => ({ id: checkId(text), at: `row ${first + start}`, start }));
    return runs.filter(({ id }, i) => id !== runs[i - 1]?.id);
  }
  const { converted_type, logical_type: logical } = element;
  const isNanos = logical?.type === "TIMESTAMP" && logical.unit === "NANOS";
  const scale = isNanos ? 9 : converted_type === "DECIMAL" ? (element.scale ?? 0) : undefined;
  const stored = scale === undefined ? element : { ...element, converted_type: undefined, logical_type: undefined };
  const schema = metadata.schema.map((other) => (other === element ? stored : other));
  const idOf = (value: DecodedArray[number]): string | null => {
    if (value === null || value === undefined || Number.isNaN(value)) return null;
    if (scale !== undefined) return decimalText(value, scale);
    if (typeof value !== "object") return checkId(String(value));
    throw invalidFile(`${column.heading} must hold texts or numbers, got ${shown(value)}.`);
  };
  return runsOf(
    await readColumn(path, { ...metadata, schema }, column.index, { utf8: scale === undefined }),
    idOf,
    first,
  );
}

function runsOf(pages: DecodedArray[], idOf: (value: DecodedArray[number]) => string | null, first: number): Run[] {
  const runs: Run[] = [];
  let row = 0;
  for (const page of pages) {
    for (let i = 0; i < page.length; i++, row++) {
      if (i > 0 && page[i] === page[i - 1]) continue;
      const id = idOf(page[i]);
      if (runs.at(-1)?.id !== id) runs.push({ id, at: `row ${first + row}`, start: row });
    }
  }
  return runs;
}
