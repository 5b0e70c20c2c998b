// Makes the Parquet file from the rows that wait: workers encode a row group each, and the main thread adds the footer.
import { open, writeFile } from "node:fs/promises";
import type { ColumnChunk, RowGroup, SchemaElement } from "hyparquet";
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import type { Output } from "../options.js";
import { geometryTypesIn } from "../pages/values.js";
import { writeCodedChunk, writeGeometryChunk, writeListChunk, writePlainChunk } from "../pages/write.js";
import { Room } from "../room.js";
import { columnsOf } from "../rows/columns.js";
import type { Column } from "../rows/table.js";
import type { Mark } from "./partial.js";
import { unpackBlocks } from "./waiting.js";

const GROUP = { rows: 20_000, bytes: 8_000_000 };
const MAGIC_BYTES = 4;
const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8" } as const;
const TYPES = {
  string: TEXT,
  json: TEXT,
  geometry: { type: "BYTE_ARRAY" },
  integer: { type: "INT32" },
  number: { type: "DOUBLE" },
  boolean: { type: "BOOLEAN" },
} as const;

/** GeoParquet's metadata. Without a `crs`, the geometry is in WGS 84 longitude and latitude. */
const geoOf = (types: Iterable<string>) => ({
  version: "1.1.0",
  primary_column: "geometry",
  columns: { geometry: { encoding: "WKB", geometry_types: [...types].sort() } },
});

const mayBeNull = ({ type, isOptional = false }: Column): boolean => type === "number" || isOptional;

function elementsOf(column: Column): SchemaElement[] {
  const { name, type } = column;
  const repetition_type = mayBeNull(column) ? "OPTIONAL" : "REQUIRED";
  if (type !== "strings") return [{ name, repetition_type, ...TYPES[type] }];
  return [
    { name, repetition_type, converted_type: "LIST", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    { name: "element", repetition_type: "REQUIRED", ...TEXT },
  ];
}

function schemaOf(output: Output): SchemaElement[] {
  const columns = columnsOf(output);
  return [{ name: output.rows, num_children: columns.length }, ...columns.flatMap(elementsOf)];
}

export interface RowRange {
  path: string;
  start: number;
  end: number;
  rows: number;
}

/** A row group whose offsets are those of the first group in a file. */
export interface EncodedGroup {
  bytes: Uint8Array;
  group: RowGroup;
  geometryTypes: string[];
}

export function* rangesOf(path: string, marks: readonly Mark[], output: Output): Generator<RowRange> {
  let [from] = marks;
  for (const mark of marks) {
    const rows = (mark.totals[output.rows] ?? 0) - (from.totals[output.rows] ?? 0);
    const isFull = rows >= GROUP.rows || mark.bytes - from.bytes >= GROUP.bytes;
    if (rows === 0 || !(isFull || mark === marks.at(-1))) continue;
    yield { path, start: from.bytes, end: mark.bytes, rows };
    from = mark;
  }
}

const [blockRoom, columnRoom] = [new Room(), new Room()];

async function readRange({ path, start, end }: RowRange): Promise<Uint8Array> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(blockRoom.bytes(end - start), 0, end - start, start);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

export async function encodeGroup(range: RowRange, output: Output): Promise<EncodedGroup> {
  const { start, end, rows } = range;
  const layout = columnsOf(output);
  const waiting = unpackBlocks(layout, await readRange(range), rows, columnRoom);
  const writer = new ByteWriter(end - start);
  writer.appendBytes(new Uint8Array(MAGIC_BYTES));
  const geometryTypes: string[] = [];
  // Notes are nearly all measurements, so compressing the rest would cost a twentieth of their batch for little.
  const isRaw = output.rows === "notes";
  const columns = layout.map((column, c): ColumnChunk => {
    const [{ name, type }, cells] = [column, waiting[c]];
    if ("codes" in cells) return writeCodedChunk(writer, column, cells, { isOptional: mayBeNull(column), isRaw });
    if (!("parts" in cells)) return writePlainChunk(writer, name, cells);
    if (type === "strings")
      return writeListChunk(
        writer,
        elementsOf(column).map((element) => element.name),
        cells,
      );
    geometryTypes.push(...cells.parts.flatMap(geometryTypesIn));
    return writeGeometryChunk(writer, name, cells);
  });
  const group = {
    columns,
    num_rows: BigInt(rows),
    total_byte_size: columns.reduce((sum, { meta_data }) => sum + (meta_data?.total_uncompressed_size ?? 0n), 0n),
    total_compressed_size: BigInt(writer.offset - MAGIC_BYTES),
  };
  return { bytes: writer.getBytes().subarray(MAGIC_BYTES), group, geometryTypes };
}

function shift({ columns }: RowGroup, by: bigint): void {
  for (const chunk of columns) {
    chunk.file_offset += by;
    if (!chunk.meta_data) continue;
    chunk.meta_data.data_page_offset += by;
    if (chunk.meta_data.dictionary_page_offset !== undefined) chunk.meta_data.dictionary_page_offset += by;
  }
}

/** Hears how many row groups have been written. */
type Tell = (groups: number) => void;

async function* bytesOf(groups: AsyncIterable<EncodedGroup>, output: Output, tell: Tell): AsyncGenerator<Uint8Array> {
  // This writer holds only the magic number and, at the end, the footer.
  const writer = new ByteWriter();
  const kvMetadata = [{ key: "cornerfit.schemaVersion", value: "1" }];
  const parquet = new ParquetWriter({ writer, schema: schemaOf(output), kvMetadata });
  yield writer.getBytes();
  let written = 0n;
  const types = new Set<string>();
  for await (const { bytes, group, geometryTypes } of groups) {
    for (const type of geometryTypes) types.add(type);
    shift(group, written);
    parquet.row_groups.push(group);
    parquet.num_rows += group.num_rows;
    written += BigInt(bytes.length);
    yield bytes;
    tell(parquet.row_groups.length);
  }
  if (columnsOf(output).some(({ type }) => type === "geometry"))
    kvMetadata.push({ key: "geo", value: JSON.stringify(geoOf(types)) });
  await parquet.finish();
  yield writer.getBytes().subarray(MAGIC_BYTES);
}

export function writeParquet(
  path: string,
  groups: AsyncIterable<EncodedGroup>,
  output: Output,
  tell: Tell,
): Promise<void> {
  return writeFile(path, bytesOf(groups, output, tell), { flush: true });
}
