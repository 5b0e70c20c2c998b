// Which column of a Parquet table holds its lines, and in what coordinate system.

import { type AsyncBuffer, type FileMetaData, parquetRead, parquetSchema, type SchemaElement } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { gunzip } from "../inflate.js";
import { checkUnpackedSize } from "../limits.js";
import { holdsLine } from "../network/geometry.js";
import type { ReadSettings } from "../read-options.js";
import { isHeader } from "../table/columns.js";

export interface LineColumn {
  name: string;
  /** As `systemOf` takes it. */
  crs?: unknown;
}

/** GeoParquet's metadata. */
interface Geo {
  primary_column?: string;
  columns?: Record<string, { crs?: unknown; geometry_types?: string[] }>;
}

/** The library's own gzip checks no checksum. */
const COMPRESSORS = { ...compressors, GZIP: gunzip };

const asStored = (bytes: Uint8Array): Uint8Array => bytes;

/** One column of one row group, with geometry left as its bytes. */
export async function readCells(
  file: AsyncBuffer,
  metadata: FileMetaData,
  index: number,
  name: string,
): Promise<unknown[]> {
  const group = metadata.row_groups[index];
  const chunks = group.columns.filter(({ meta_data }) => meta_data?.path_in_schema[0] === name);
  checkUnpackedSize(chunks.reduce((sum, { meta_data }) => sum + Number(meta_data?.total_uncompressed_size), 0));
  const part = { ...metadata, row_groups: [group], num_rows: group.num_rows };
  const parsers = { geometryFromBytes: asStored, geographyFromBytes: asStored };
  let cells: unknown[] = [];
  const onComplete = (rows: unknown[][]): void => {
    cells = rows.map((row) => row[0]);
  };
  await parquetRead({
    file,
    metadata: part,
    columns: [name],
    compressors: COMPRESSORS,
    parsers,
    utf8: false,
    onComplete,
  });
  return cells;
}

const keptUnder = ({ key_value_metadata }: FileMetaData, key: string): string | undefined =>
  key_value_metadata?.find((entry) => entry.key === key)?.value;

/** Parquet's own geometry types give a name, PROJJSON, or the key under which the file keeps that. */
function crsOfType(metadata: FileMetaData, { logical_type: type }: SchemaElement): unknown {
  if (type?.type !== "GEOMETRY" && type?.type !== "GEOGRAPHY") return undefined;
  const crs = type.crs?.startsWith("projjson:") ? (keptUnder(metadata, type.crs.slice(9)) ?? type.crs) : type.crs;
  if (crs === "srid:0") return undefined;
  return crs?.startsWith("{") ? JSON.parse(crs) : crs || "OGC:CRS84";
}

/** Undefined for a table of points. `metadata` must have been read with `geoparquet: false`. */
export async function findLineColumn(
  file: AsyncBuffer,
  metadata: FileMetaData,
  options: ReadSettings,
): Promise<LineColumn | undefined> {
  if ((options.columns?.x ?? options.columns?.lat) !== undefined) return undefined;
  const elements = parquetSchema(metadata).children.map(({ element }) => element);
  const geo: Geo = JSON.parse(keptUnder(metadata, "geo") ?? "{}");
  const columnOf = (element: SchemaElement): LineColumn => {
    const marked = geo.columns?.[element.name];
    // Without `crs` a marked column is in degrees, whereas null says that no one knows.
    return {
      name: element.name,
      crs: marked ? (marked.crs === undefined ? "OGC:CRS84" : marked.crs) : crsOfType(metadata, element),
    };
  };
  elements.sort((a, b) => Number(b.name === geo.primary_column) - Number(a.name === geo.primary_column));
  const group = metadata.row_groups.findIndex(({ num_rows }) => num_rows > 0);
  const showsLine = async (name: string): Promise<boolean> =>
    group >= 0 && (await readCells(file, metadata, group, name)).some(holdsLine);
  const marked = elements.filter(({ name }) => geo.columns?.[name]);
  // A column that lists no types may hold any.
  const typesOf = ({ name }: SchemaElement): string => String(geo.columns?.[name].geometry_types ?? "");
  for (const element of marked) {
    const mayHoldLines = /^$|Collection/.test(typesOf(element));
    if (typesOf(element).includes("LineString") || (mayHoldLines && (await showsLine(element.name))))
      return columnOf(element);
  }
  const headings = elements.map(({ name }) => name);
  if (isHeader(headings, options)) return undefined;
  for (const element of elements.filter((each) => each.type === "BYTE_ARRAY" && !marked.includes(each))) {
    if (await showsLine(element.name)) return columnOf(element);
  }
  // Its lines may begin in a later row group.
  return marked.length > 0 && typesOf(marked[0]) === "" ? columnOf(marked[0]) : undefined;
}
