// GeoParquet, or any Parquet table with a line in each row. Its library is asynchronous, so only `loadTracks` comes here.
import { type AsyncBuffer, type FileMetaData, parquetMetadataAsync, parquetSchema } from "hyparquet";
import { CornerfitError, invalidFile, placed } from "../../errors.js";
import type { Tags, Way } from "../../network/way.js";
import { idHeadingOf, WayRows } from "../network/way-rows.js";
import type { ReadSettings } from "../read-options.js";
import type { Content } from "../recording.js";
import { findLineColumn, type LineColumn, readGroup } from "./line-column.js";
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

export interface WayLayout {
  column: LineColumn;
  idHeading?: string;
  scale?: number;
}

/** Where a table keeps its ways. Its rows must be read with `metadata` as this leaves it. */
export function wayLayout(metadata: FileMetaData, column: LineColumn, options: ReadSettings): WayLayout {
  const headings = parquetSchema(metadata).children.map(({ element }) => element.name);
  const idHeading = idHeadingOf(headings, options);
  return { column, idHeading, scale: keepDigits(metadata, idHeading) };
}

export function addWay(ways: WayRows, layout: WayLayout, cells: Record<string, unknown>, number: number): void {
  const { column, idHeading, scale } = layout;
  const { [column.name]: geometry, ...row } = cells;
  if (idHeading && row[idHeading] != null) {
    const stored = row[idHeading] as Uint8Array;
    if (scale !== undefined) row[idHeading] = decimalText(stored, scale);
    else if (stored instanceof Uint8Array) row[idHeading] = new TextDecoder().decode(stored);
  }
  ways.add(geometry, String((idHeading && row[idHeading]) ?? number), plain(row) as Tags);
}

async function roadsIn(file: AsyncBuffer, options: ReadSettings): Promise<Way[]> {
  const metadata = await parquetMetadataAsync(file, { geoparquet: false });
  checkDepth(metadata);
  const column = await findLineColumn(file, metadata, options);
  if (!column) throw invalidFile("This is Parquet without a column of lines; cornerfit batch reads a table of points.");
  const layout = wayLayout(metadata, column, options);
  const ways = new WayRows(options, column.crs);
  let number = 0;
  for (const group of metadata.row_groups.keys()) {
    for (const row of await readGroup(file, metadata, group)) {
      try {
        addWay(ways, layout, row, ++number);
      } catch (error) {
        throw placed(`row ${number}`, error);
      }
    }
  }
  return ways.roads();
}

export async function read(content: Content, options: ReadSettings): Promise<Way[]> {
  const bytes = content as Uint8Array;
  const slice = (start: number, end?: number): ArrayBuffer => new Uint8Array(bytes.subarray(start, end)).buffer;
  try {
    return await roadsIn({ byteLength: bytes.length, slice }, options);
  } catch (error) {
    throw error instanceof CornerfitError ? error : damaged(error);
  }
}
