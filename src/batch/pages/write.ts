// Flat columns as Parquet's column chunks, of one page each.
import type { ColumnChunk, ColumnMetaData } from "hyparquet";
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import { bytesOf, type Coded, type Listed, NONE } from "../output/waiting.js";
import type { Column } from "../rows/table.js";
import { ENCODINGS, HEADER, PAGE_TYPES, writeStruct } from "./headers.js";
import { textBytes } from "./values.js";

type Place = Pick<ColumnMetaData, "type" | "path_in_schema">;

const NO_BYTES = new Uint8Array(0);
/** The library offers its Snappy only as a writer's own. */
const snappyCompress = new ParquetWriter({ writer: new ByteWriter(), schema: [] }).compressors.SNAPPY;

function packedFlags(flags: Uint8Array): Uint8Array {
  const bits = new Uint8Array((flags.length + 7) >> 3);
  for (let i = flags.indexOf(1); i >= 0; i = flags.indexOf(1, i + 1)) bits[i >> 3] |= 1 << (i & 7);
  return bits;
}

/** A run of Parquet's levels or codes. Its header is twice its rows, or for packed bits twice its groups of 8, plus 1. */
function run(header: number, bytes: Uint8Array): Uint8Array {
  const writer = new ByteWriter(bytes.length + 8);
  writer.appendVarInt(header);
  writer.appendBytes(bytes);
  return writer.getBytes();
}

const sameLevel = (level: number, rows: number): Uint8Array => run(2 * rows, Uint8Array.of(level));

/** The levels of an optional column, from a bit for each row that has a value. */
function levelsOf(marks: Uint8Array, kept: number, rows: number): Uint8Array {
  return kept === 0 || kept === rows ? sameLevel(Number(kept > 0), rows) : run(2 * marks.length + 1, marks);
}

/** Moves the finite numbers to the front, marks the rows that had one, and returns their count. */
function compactNumbers(numbers: Float64Array, marks: Uint8Array): number {
  const rows = numbers.length;
  let kept = 0;
  while (kept < rows && Number.isFinite(numbers[kept])) kept++;
  marks.fill(0xff, 0, kept >> 3);
  kept &= ~7;
  for (let i = kept; i < rows; i++) {
    if (!Number.isFinite(numbers[i])) continue;
    marks[i >> 3] |= 1 << (i & 7);
    numbers[kept++] = numbers[i];
  }
  return kept;
}

function compactCodes(codes: Int32Array, marks: Uint8Array): number {
  if (!codes.includes(NONE)) return codes.length;
  let kept = 0;
  for (let i = 0; i < codes.length; i++) {
    if (codes[i] === NONE) continue;
    marks[i >> 3] |= 1 << (i & 7);
    codes[kept++] = codes[i];
  }
  return kept;
}

const marksFor = (rows: number): Uint8Array => new Uint8Array((rows + 7) >> 3);

interface Page {
  rows: number;
  kept: number;
  /** Only a list has the first, and a required column has neither. */
  repetitions?: Uint8Array;
  levels?: Uint8Array;
  encoding?: "PLAIN" | "RLE_DICTIONARY";
  values?: Uint8Array;
  /** Of a list: how many levels it has. */
  items?: number;
  /** Measurements hardly shrink, so no time is spent on them. */
  isRaw?: boolean;
  /** What compression saved on the dictionary before it. */
  saved?: number;
}

function writeHeader(
  writer: ByteWriter,
  kind: keyof typeof PAGE_TYPES,
  [size, packedSize]: number[],
  fields: (number | false)[],
): void {
  const own = Object.fromEntries(fields.map((value, i) => [i + 1, value]));
  writeStruct(writer, {
    [HEADER.type]: PAGE_TYPES[kind],
    [HEADER.size]: size,
    [HEADER.packedSize]: packedSize,
    [HEADER[kind]]: own,
  });
}

/** Ends the chunk that began at `start`. */
function writePage(writer: ByteWriter, start: number, page: Page, place: Place) {
  const { rows, kept, repetitions = NO_BYTES, levels = NO_BYTES, encoding = "PLAIN", values = NO_BYTES } = page;
  const data_page_offset = BigInt(writer.offset);
  const packed = page.isRaw || values.length === 0 ? values : snappyCompress(values);
  const sizes = [values, packed].map(({ length }) => repetitions.length + levels.length + length);
  const { items = rows, saved = 0 } = page;
  const fields = [items, items - kept, rows, ENCODINGS[encoding], levels.length, repetitions.length];
  // Without its last field, a page is compressed.
  writeHeader(writer, "dataV2", sizes, packed === values ? [...fields, false] : fields);
  for (const bytes of [repetitions, levels, packed]) writer.appendBytes(bytes);
  const size = BigInt(writer.offset - start);
  const meta_data: ColumnMetaData = {
    ...place,
    encodings: [encoding],
    codec: packed === values ? "UNCOMPRESSED" : "SNAPPY",
    num_values: BigInt(items),
    total_compressed_size: size,
    total_uncompressed_size: size + BigInt(saved + values.length - packed.length),
    data_page_offset,
  };
  return { file_offset: BigInt(start), meta_data };
}

/** Optional doubles or required flags. It spoils `cells`. */
export function writePlainChunk(writer: ByteWriter, name: string, cells: Float64Array | Uint8Array): ColumnChunk {
  const [rows, path_in_schema] = [cells.length, [name]];
  if (cells instanceof Uint8Array) {
    const page = { rows, kept: rows, values: packedFlags(cells), isRaw: true };
    return writePage(writer, writer.offset, page, { type: "BOOLEAN", path_in_schema });
  }
  const marks = marksFor(rows);
  const kept = compactNumbers(cells, marks);
  const page = {
    rows,
    kept,
    levels: levelsOf(marks, kept, rows),
    values: bytesOf(cells.subarray(0, kept)),
    isRaw: true,
  };
  return writePage(writer, writer.offset, page, { type: "DOUBLE", path_in_schema });
}

/** Optional geometries. It spoils the counts. */
export function writeGeometryChunk(writer: ByteWriter, name: string, { parts, counts }: Listed): ColumnChunk {
  const [rows, marks] = [counts.length, marksFor(counts.length)];
  const kept = compactCodes(counts, marks);
  const page = { rows, kept, levels: levelsOf(marks, kept, rows), values: Buffer.concat(parts) };
  return writePage(writer, writer.offset, page, { type: "BYTE_ARRAY", path_in_schema: [name] });
}

/** An optional list of texts. Its level is 0 where it is absent, 1 where it is empty, and 2 for each item. */
export function writeListChunk(writer: ByteWriter, path_in_schema: string[], { parts, counts }: Listed): ColumnChunk {
  if (parts.every(({ length }) => length === 0) && !counts.includes(0)) {
    const [rows, none] = [counts.length, sameLevel(0, counts.length)];
    const absent = { rows, kept: 0, repetitions: none, levels: none };
    return writePage(writer, writer.offset, absent, { type: "BYTE_ARRAY", path_in_schema });
  }
  let [items, kept] = [0, 0];
  for (let row = 0; row < counts.length; row++) items += Math.max(1, counts[row]);
  const repeats = marksFor(items);
  const levels = new Uint8Array(2 * repeats.length);
  for (let row = 0, i = 0; row < counts.length; row++) {
    const count = counts[row];
    if (count === 0) levels[i >> 2] |= 1 << (2 * (i & 3));
    if (count <= 0) i++;
    for (let k = 0; k < count; k++, i++, kept++) {
      if (k > 0) repeats[i >> 3] |= 1 << (i & 7);
      levels[i >> 2] |= 2 << (2 * (i & 3));
    }
  }
  const header = 2 * repeats.length + 1;
  const page = {
    rows: counts.length,
    items,
    kept,
    repetitions: items === counts.length ? sameLevel(0, items) : run(header, repeats),
    levels: kept === items || !levels.some(Boolean) ? sameLevel(kept && 2, items) : run(header, levels),
    values: Buffer.concat(parts),
  };
  return writePage(writer, writer.offset, page, { type: "BYTE_ARRAY", path_in_schema });
}

/** Codes as whole bytes, behind their width in bits. */
function codeBytes(codes: Int32Array, distinct: number): Uint8Array {
  const groups = (codes.length + 7) >> 3;
  const narrow = new (distinct <= 1 << 8 ? Uint8Array : distinct <= 1 << 16 ? Uint16Array : Uint32Array)(8 * groups);
  narrow.set(codes);
  return Buffer.concat([Uint8Array.of(8 * narrow.BYTES_PER_ELEMENT), run(2 * groups + 1, bytesOf(narrow))]);
}

/** Texts, integers or doubles that repeat, as a dictionary and a code for each row. It spoils the codes. */
export function writeCodedChunk(
  writer: ByteWriter,
  column: Column,
  cells: Coded,
  { isOptional, isRaw }: Record<"isOptional" | "isRaw", boolean>,
): ColumnChunk {
  const { name } = column;
  const { values: known, codes } = cells;
  const [rows, start, marks] = [codes.length, writer.offset, marksFor(codes.length)];
  const kept = known.length === 0 ? 0 : compactCodes(codes, marks);
  const type = column.type === "integer" ? "INT32" : column.type === "number" ? "DOUBLE" : "BYTE_ARRAY";
  const place: Place = { type, path_in_schema: [name] };
  const page = { rows, kept, levels: isOptional ? levelsOf(marks, kept, rows) : undefined };
  if (kept === 0) return writePage(writer, start, page, place);

  const Numbers = type === "INT32" ? Int32Array : Float64Array;
  const listed = type === "BYTE_ARRAY" ? textBytes(known as string[]) : bytesOf(new Numbers(known as number[]));
  const packed = isRaw ? listed : snappyCompress(listed);
  writeHeader(writer, "dictionary", [listed.length, packed.length], [known.length, ENCODINGS.PLAIN]);
  writer.appendBytes(packed);
  const values = codeBytes(codes.subarray(0, kept), known.length);
  const chunk = writePage(
    writer,
    start,
    { ...page, encoding: "RLE_DICTIONARY", values, isRaw, saved: listed.length - packed.length },
    place,
  );
  const { meta_data } = chunk;
  meta_data.encodings.unshift("PLAIN");
  meta_data.dictionary_page_offset = BigInt(start);
  // Only names run in an order that lets a reader skip row groups.
  if (name === "source" || name === "track") {
    const texts = known.map((text) => Buffer.from(text as string)).sort(Buffer.compare);
    meta_data.statistics = { min_value: String(texts[0]), max_value: String(texts.at(-1)), null_count: 0n };
  }
  return chunk;
}
