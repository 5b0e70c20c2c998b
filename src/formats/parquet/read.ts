// GeoParquet, or any Parquet table with a line in each row. Its library is asynchronous, so only `loadTracks` comes here.
import { type AsyncBuffer, type FileMetaData, parquetMetadataAsync, parquetSchema } from "hyparquet";
import { CornerfitError, invalidFile, placed } from "../../errors.js";
import { RoadMap } from "../network/road-map.js";
import { idHeadingOf, WayRows } from "../network/way-rows.js";
import type { ReadSettings } from "../read-options.js";
import type { Content } from "../recording.js";
import { findLineColumn, type LineColumn, readCells } from "./line-column.js";
import { checkDepth, damaged, decimalText } from "./stored.js";

/** A value as JSON can hold it. Nulls and bytes are left out. */
function plain(value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== "object") return value;
  if (value === null || value instanceof Uint8Array) return undefined;
  if (value instanceof Date) return value.toJSON();
  if (Array.isArray(value)) return value.map((item) => plain(item) ?? null);
  const entries = Object.entries(value).map(([key, item]) => [key, plain(item)]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

/** Has a decimal column read as it is stored, since a double would round long ids together. Returns its scale. */
function keepDigits(metadata: FileMetaData, heading?: string): number | undefined {
  const element = parquetSchema(metadata).children.find((child) => child.element.name === heading)?.element;
  if (element?.converted_type !== "DECIMAL") return undefined;
  [element.converted_type, element.logical_type] = [undefined, undefined];
  return element.scale ?? 0;
}

interface WayLayout {
  column: LineColumn;
  idHeading?: string;
  scale?: number;
}

/** A row group of ways, as plain data. */
export interface WayGroup {
  layout: WayLayout;
  /** The footer, with this row group alone. */
  metadata: FileMetaData;
  /** The number of its first row, from 1. */
  first: number;
}

/** Where a table keeps its ways. Its rows must be read with `metadata` as this leaves it. */
function wayLayout(metadata: FileMetaData, column: LineColumn, options: ReadSettings): WayLayout {
  const headings = parquetSchema(metadata).children.map(({ element }) => element.name);
  const idHeading = idHeadingOf(headings, options);
  return { column, idHeading, scale: keepDigits(metadata, idHeading) };
}

/** A nested value waits as JSON, since a whole row group as objects takes many times its packed size. */
const waiting = (value: unknown): unknown => (typeof value === "object" ? [JSON.stringify(value)] : value);

function idIn(stored: unknown, scale?: number): unknown {
  if (stored == null) return undefined;
  if (scale !== undefined) return decimalText(stored as Uint8Array, scale);
  return stored instanceof Uint8Array ? new TextDecoder().decode(stored) : stored;
}

/** Adds the ways of the first row group of `metadata`. Its rows count from `first`, and `fail` hears of each bad one. */
export async function addGroup(
  ways: WayRows,
  file: AsyncBuffer,
  { metadata, layout, first }: WayGroup,
  fail: (error: unknown) => void,
): Promise<void> {
  const { column, idHeading, scale } = layout;
  const columns: [string, unknown[]][] = [];
  for (const { name } of parquetSchema(metadata).children.map(({ element }) => element)) {
    if (name === column.name) continue;
    const cells = await readCells(file, metadata, 0, name);
    columns.push([name, cells.map((cell) => waiting(plain(name === idHeading ? idIn(cell, scale) : cell)))]);
  }
  const describe = (row: number) => {
    const properties: Record<string, unknown> = {};
    for (const [name, { [row]: cell }] of columns) {
      if (cell !== undefined) properties[name] = Array.isArray(cell) ? JSON.parse(cell[0]) : cell;
    }
    return { id: properties[idHeading ?? ""]?.toString(), properties };
  };
  for (const [row, geometry] of (await readCells(file, metadata, 0, column.name)).entries()) {
    try {
      ways.add(geometry, first + row, () => describe(row));
    } catch (error) {
      fail(placed(`row ${first + row}`, error));
    }
  }
}

/** The row groups of a table of lines; undefined for any other table. */
export async function wayGroups(file: AsyncBuffer, options: ReadSettings): Promise<WayGroup[] | undefined> {
  const metadata = await parquetMetadataAsync(file, { geoparquet: false });
  checkDepth(metadata);
  const column = await findLineColumn(file, metadata, options);
  if (!column) return undefined;
  const layout = wayLayout(metadata, column, options);
  let next = 1;
  return metadata.row_groups.flatMap((group) => {
    const [first, { num_rows }] = [next, group];
    next += Number(num_rows);
    const own = { ...metadata, key_value_metadata: undefined, row_groups: [group], num_rows };
    return num_rows > 0 ? { layout, first, metadata: own } : [];
  });
}

async function mapIn(file: AsyncBuffer, options: ReadSettings): Promise<RoadMap> {
  const groups = await wayGroups(file, options);
  if (!groups) throw invalidFile("This is Parquet without a column of lines; cornerfit batch reads a table of points.");
  const map = new RoadMap("table", options);
  const ways = new WayRows(map.writer, options, groups[0]?.layout.column.crs);
  for (const group of groups) {
    await addGroup(ways, file, group, (error) => {
      throw error;
    });
  }
  return map.finish(ways.seen);
}

export async function read(content: Content, options: ReadSettings): Promise<RoadMap> {
  const bytes = content as Uint8Array;
  const slice = (start: number, end?: number): ArrayBuffer => new Uint8Array(bytes.subarray(start, end)).buffer;
  try {
    return await mapIn({ byteLength: bytes.length, slice }, options);
  } catch (error) {
    throw error instanceof CornerfitError ? error : damaged(error);
  }
}
