// Which column of a Parquet table holds its lines, and in what coordinate system.

import { type AsyncBuffer, type FileMetaData, parquetReadObjects, parquetSchema, type SchemaElement } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { gunzip } from "../inflate.js";
import { checkUnpackedSize } from "../limits.js";
import { holdsLine } from "../network/geometry.js";
import type { ReadSettings } from "../read-options.js";
import { isHeader } from "../table/columns.js";

export interface LineColumn {
  name: string;
  /** As `crsOf` takes it. */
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

/** The rows of one row group, with geometry left as its bytes. */
export function readGroup(
  file: AsyncBuffer,
  metadata: FileMetaData,
  index: number,
  columns?: string[],
): Promise<Record<string, unknown>[]> {
  const group = metadata.row_groups[index];
  checkUnpackedSize(Number(group.total_byte_size));
  const part = { ...metadata, row_groups: [group], num_rows: group.num_rows };
  const parsers = { geometryFromBytes: asStored, geographyFromBytes: asStored };
  return parquetReadObjects({ file, metadata: part, columns, compressors: COMPRESSORS, parsers, utf8: false });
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
  const stated = elements.find(({ name }) =>
    geo.columns?.[name]?.geometry_types?.some((type) => type.includes("LineString")),
  );
  if (stated) return columnOf(stated);
  const group = metadata.row_groups.findIndex(({ num_rows }) => num_rows > 0);
  if (
    group < 0 ||
    isHeader(
      elements.map(({ name }) => name),
      options,
    )
  )
    return undefined;
  for (const element of elements.filter(({ type }) => type === "BYTE_ARRAY")) {
    const rows = await readGroup(file, metadata, group, [element.name]);
    if (rows.some((row) => holdsLine(row[element.name]))) return columnOf(element);
  }
  return undefined;
}
