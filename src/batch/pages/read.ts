// Shortcuts for the commonest columns without a null: coordinates as plain doubles, and ids from a dictionary.

import { gunzipSync } from "node:zlib";
import type { ColumnMetaData, Compressors, FileMetaData, SchemaElement } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { checkUnpackedSize, MOST_BYTES } from "../../formats/limits.js";
import type { Room } from "../room.js";
import { ByteReader, ENCODINGS, HEADER, readStruct } from "./headers.js";

/** Node's gzip is several times as fast as any in JavaScript. */
export const COMPRESSORS: Compressors = {
  ...compressors,
  GZIP: (packed) => gunzipSync(packed, { maxOutputLength: MOST_BYTES }),
};

/** Codes are unpacked through a 32-bit integer, a byte at a time. */
const WIDEST_CODE = 24;
const BYTES = Float64Array.BYTES_PER_ELEMENT;

/** Gives some of a file's bytes, which hold until the next call. */
export type Borrow = (start: number, end: number) => Uint8Array;

/** A flat column that lies in one row group, and has a value for each of its rows. */
function soleChunk(
  { row_groups, num_rows }: FileMetaData,
  { name, repetition_type }: SchemaElement,
): ColumnMetaData | undefined {
  const chunk = row_groups[0].columns.find(({ meta_data }) => meta_data?.path_in_schema[0] === name)?.meta_data;
  const isFlat = row_groups.length === 1 && chunk?.path_in_schema.length === 1 && repetition_type !== "REPEATED";
  return isFlat && chunk.num_values === num_rows && !chunk.statistics?.null_count ? chunk : undefined;
}

/** The next page of a chunk, or undefined if it is not of this kind and in one of these encodings. */
type NextPage = (
  kind: "data" | "dictionary",
  ...encodings: number[]
) => { count: number; reader: ByteReader } | undefined;

function pagesOf(borrow: Borrow, { codec, ...chunk }: ColumnMetaData): NextPage {
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const reader = new ByteReader(borrow(start, start + Number(chunk.total_compressed_size)));
  return (kind, ...encodings) => {
    const header = readStruct(reader);
    const { 1: count, 2: encoding } = (header[HEADER[kind]] ?? {}) as Record<number, number>;
    const [packed, size] = [reader.take(header[HEADER.packedSize] as number), header[HEADER.size] as number];
    if (!encodings.includes(encoding) || !(count > 0)) return undefined;
    checkUnpackedSize(size);
    const bytes = codec === "UNCOMPRESSED" ? packed : COMPRESSORS[codec]?.(packed, size);
    return bytes?.length === size ? { count, reader: new ByteReader(bytes) } : undefined;
  };
}

/** A column, in `room`; or undefined if the shortcut does not hold for all its pages. */
export function readPlainDoubles(
  borrow: Borrow,
  metadata: FileMetaData,
  element: SchemaElement,
  room: Room,
): Float64Array | undefined {
  const chunk = soleChunk(metadata, element);
  if (chunk?.type !== "DOUBLE" || !chunk.encodings.every((each) => each === "PLAIN" || each === "RLE"))
    return undefined;
  const nextPage = pagesOf(borrow, chunk);
  const column = room.bytes(BYTES * Number(chunk.num_values));
  for (let filled = 0; filled < column.length; ) {
    const page = nextPage("data", ENCODINGS.PLAIN);
    if (!page) return undefined;
    const { count, reader } = page;
    // An optional column's page starts with its null marks.
    if (element.repetition_type !== "REQUIRED") reader.sized();
    const size = BYTES * count;
    if (reader.bytes.length - reader.offset !== size || filled + size > column.length) return undefined;
    column.set(reader.take(size), filled);
    filled += size;
  }
  return new Float64Array(column.buffer, 0, column.length / BYTES);
}

/** Tells `visit` of the first of `count` packed codes, and of each that differs from the one before. */
function eachChange(
  reader: ByteReader,
  width: number,
  count: number,
  visit: (code: number, row: number) => void,
): void {
  for (let row = 0, last = -1; row < count; ) {
    const header = reader.varint();
    const isPacked = header % 2 === 1;
    const rows = Math.min(count - row, (header >>> 1) * (isPacked ? 8 : 1));
    // A run of one code holds it once.
    const codes = isPacked ? rows : Math.min(1, rows);
    const bytes = reader.take(((isPacked ? rows : 1) * width + 7) >> 3);
    for (let i = 0, at = 0, bits = 0, held = 0; i < codes; i++, bits >>>= width, held -= width) {
      for (; held < width; held += 8) bits |= bytes[at++] << held;
      const code = bits & ((1 << width) - 1);
      if (code !== last) visit(code, row + i);
      last = code;
    }
    row += rows;
  }
}

/** Steps over the null marks of an optional column's page. */
function hasNulls(reader: ByteReader, count: number): boolean {
  const marks = new Set<number>();
  eachChange(new ByteReader(reader.sized()), 1, count, (mark) => marks.add(mark));
  return marks.has(0);
}

/** Where each run of equal texts begins, and each page; or undefined if the shortcut does not hold. */
export function readTextRuns(
  borrow: Borrow,
  metadata: FileMetaData,
  element: SchemaElement,
): { text: string; start: number }[] | undefined {
  const chunk = soleChunk(metadata, element);
  if (chunk?.type !== "BYTE_ARRAY" || element.converted_type !== "UTF8") return undefined;
  const nextPage = pagesOf(borrow, chunk);
  const dictionary = nextPage("dictionary", ENCODINGS.PLAIN, ENCODINGS.PLAIN_DICTIONARY);
  if (!dictionary) return undefined;
  const decoder = new TextDecoder();
  const texts: string[] = [];
  while (texts.length < dictionary.count) texts.push(decoder.decode(dictionary.reader.sized()));
  const runs: { text: string; start: number }[] = [];
  for (let first = 0; first < chunk.num_values; ) {
    const page = nextPage("data", ENCODINGS.RLE_DICTIONARY, ENCODINGS.PLAIN_DICTIONARY);
    if (!page || first + page.count > chunk.num_values) return undefined;
    const { count, reader } = page;
    if (element.repetition_type !== "REQUIRED" && hasNulls(reader, count)) return undefined;
    const width = reader.byte();
    if (width > WIDEST_CODE) return undefined;
    if (width > 0)
      eachChange(reader, width, count, (code, row) => runs.push({ text: texts[code], start: first + row }));
    else runs.push({ text: texts[0], start: first });
    first += count;
  }
  return runs.every(({ text }) => text !== undefined) ? runs : undefined;
}
