// Shortcuts for the commonest columns without a null: coordinates as plain doubles, and ids from a dictionary. Such a
// page is nearly the array itself, whereas the general reader visits every row several times and copies it.
import type { ColumnMetaData, FileMetaData, SchemaElement } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import { readPlain } from "hyparquet/src/plain.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import { compressors } from "hyparquet-compressors";
import type { Room } from "../room.js";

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

const readerOf = ({ buffer, byteOffset, byteLength }: Uint8Array) => ({
  view: new DataView(buffer, byteOffset, byteLength),
  offset: 0,
});

type Reader = ReturnType<typeof readerOf>;

/** A function that gives the header of a chunk's next page, and can unpack it. */
function pagesOf(borrow: Borrow, chunk: ColumnMetaData) {
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const bytes = borrow(start, start + Number(chunk.total_compressed_size));
  const reader = readerOf(bytes);
  return () => {
    const header = parquetHeader(reader);
    const packed = bytes.subarray(reader.offset, reader.offset + header.compressed_page_size);
    if (packed.length !== header.compressed_page_size) throw new Error("a page ends beyond its column");
    reader.offset += packed.length;
    return { header, unpack: () => decompressPage(packed, header.uncompressed_page_size, chunk.codec, compressors) };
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
    const { header, unpack } = nextPage();
    if (header.data_page_header?.encoding !== "PLAIN") return undefined;
    const page = unpack();
    // An optional column's page starts with the length of its null marks, and the marks.
    const prefix = element.repetition_type === "REQUIRED" ? 0 : 4 + readerOf(page).view.getUint32(0, true);
    const size = BYTES * header.data_page_header.num_values;
    if (page.length - prefix !== size || filled + size > column.length) return undefined;
    column.set(page.subarray(prefix), filled);
    filled += size;
  }
  return new Float64Array(column.buffer, 0, column.length / BYTES);
}

/** Tells `visit` of the first of `count` packed codes, and of each that differs from the one before. */
function eachChange(reader: Reader, width: number, count: number, visit: (code: number, row: number) => void): void {
  for (let row = 0, last = -1; row < count; ) {
    const start = reader.offset;
    const header = readVarInt(reader);
    const isPacked = header % 2 === 1;
    const rows = Math.min(count - row, (header >>> 1) * (isPacked ? 8 : 1));
    const bytes = reader.offset - start + (isPacked ? (header >>> 1) * width : (width + 7) >> 3);
    // Of a run of one code, only the first is kept.
    const codes = new Int32Array(isPacked ? rows : Math.min(1, rows));
    if (isPacked) readRleBitPackedHybrid({ view: reader.view, offset: start }, width, codes, bytes);
    else
      for (let byte = 0; byte < (width + 7) >> 3; byte++)
        codes[0] |= reader.view.getUint8(reader.offset++) << (8 * byte);
    for (let i = 0; i < codes.length; last = codes[i++]) if (codes[i] !== last) visit(codes[i], row + i);
    reader.offset = start + bytes;
    row += rows;
  }
}

/** Steps over the null marks of an optional column's page. */
function hasNulls(reader: Reader, count: number): boolean {
  const end = reader.offset + 4 + reader.view.getUint32(reader.offset, true);
  const marks = new Set<number>();
  reader.offset += 4;
  eachChange(reader, 1, count, (mark) => marks.add(mark));
  reader.offset = end;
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
  const dictionary = nextPage();
  const listed = dictionary.header.dictionary_page_header;
  if (!listed) return undefined;
  const texts = readPlain(readerOf(dictionary.unpack()), "BYTE_ARRAY", listed.num_values, undefined) as Uint8Array[];
  const runs: { code: number; start: number }[] = [];
  for (let first = 0; first < chunk.num_values; ) {
    const { header, unpack } = nextPage();
    const { encoding, num_values: count = 0 } = header.data_page_header ?? {};
    if (!encoding?.endsWith("_DICTIONARY") || first + count > chunk.num_values) return undefined;
    const reader = readerOf(unpack());
    if (element.repetition_type !== "REQUIRED" && hasNulls(reader, count)) return undefined;
    const width = reader.view.getUint8(reader.offset++);
    if (width > 0) eachChange(reader, width, count, (code, row) => runs.push({ code, start: first + row }));
    else if (count > 0) runs.push({ code: 0, start: first });
    first += count;
  }
  if (!runs.every(({ code }) => texts[code])) return undefined;
  const decoder = new TextDecoder();
  return runs.map(({ code, start }) => ({ text: decoder.decode(texts[code]), start }));
}
