// The main thread's side of a Parquet table: its footer, and its row groups as slices.

import { resolve } from "node:path";
import { type FileMetaData, parquetMetadataAsync, parquetSchema, type RowGroup } from "hyparquet";
import { MOST_POINTS } from "../../driveline/driveline.js";
import { CornerfitError } from "../../errors.js";
import { trackNameOf } from "../../formats/choose-tracks.js";
import { MOST_BYTES } from "../../formats/limits.js";
import { findLineColumn } from "../../formats/parquet/line-column.js";
import { checkDepth } from "../../formats/parquet/stored.js";
import type { ReadSettings } from "../../formats/read-options.js";
import {
  axesOf,
  type Column,
  type Columns,
  listed,
  matchColumns,
  separatesTracks,
} from "../../formats/table/columns.js";
import { findTime, isEpochCount, timeCandidates } from "../../formats/table/find-time.js";
import { option, say } from "../../messages/phrase.js";
import type { Warning } from "../../messages/warnings.js";
import { readColumn, readRuns, withParquet } from "./parquet-file.js";
import type { Slice } from "./slices.js";

/** Small row groups are taken together up to this many rows. */
const SLICE_ROWS = 125_000;
const SAMPLE_ROWS = 10_000;
const SAMPLE_TIMES = 200;
const SECONDS_IN: Record<string, number> = { MILLIS: 1e-3, MICROS: 1e-6, NANOS: 1e-9 };

function checkGroup({ num_rows, columns }: RowGroup): void {
  const bytes = columns.reduce((sum, { meta_data }) => sum + Number(meta_data?.total_uncompressed_size ?? 0), 0);
  if (num_rows <= MOST_POINTS && bytes <= MOST_BYTES) return;
  const rule = `A row group may hold ${MOST_POINTS / 1e6} million rows and unpack to ${MOST_BYTES / 1e6} MB at most`;
  throw new CornerfitError("limit-exceeded", `${rule}; write the table with smaller row groups.`);
}

/** A column of a time type has its own unit, whatever its heading says. Timestamps are decoded to seconds. */
function applyTimeUnit(metadata: FileMetaData, time: Column): void {
  const { type, converted_type = "", logical_type } = parquetSchema(metadata).children[time.index].element;
  const unit = logical_type?.type === "TIME" ? logical_type.unit : /^TIME_(.*)/.exec(converted_type)?.[1];
  if (unit) time.scale = SECONDS_IN[unit];
  if (type === "INT96" || (logical_type?.type ?? converted_type).startsWith("TIMESTAMP")) time.scale = 1;
}

/** Many tracks read as one would give false notes, so a column that might hold their ids is never passed over. */
async function checkIds(path: string, metadata: FileMetaData, headings: string[], { id }: Columns): Promise<void> {
  const [group] = metadata.row_groups;
  if (id && group) {
    const runs = await readRuns(path, { ...metadata, row_groups: [group], num_rows: group.num_rows }, id, 1);
    let at = 0;
    const idOf = (_: unknown, row: number): string => String(runs[runs[at + 1]?.start === row ? ++at : at].id);
    const length = Math.min(SAMPLE_ROWS, Number(group.num_rows));
    if (separatesTracks(id.heading, Array.from({ length }, idOf))) return;
  }
  const remedy = say`Name one with ${option("columns.id")}, or add ${option("columns.id", "none")} if the file is one track`;
  throw new CornerfitError(
    "ambiguous-input",
    say`No column among ${listed(headings)} plainly holds track ids. ${remedy}.`,
  );
}

/** Only a column whose statistics allow for times is read to find out. */
async function findTimeColumn(
  path: string,
  metadata: FileMetaData,
  headings: string[],
  columns: Columns,
  options: ReadSettings,
): Promise<Warning[]> {
  const group = metadata.row_groups.find(({ num_rows }) => num_rows > 0);
  const samples = new Map<number, string[]>();
  for (const index of timeCandidates(headings, columns, options)) {
    const chunk = group?.columns.find(({ meta_data }) => meta_data?.path_in_schema.join() === headings[index]);
    if (!group || !chunk) continue;
    const least = chunk.meta_data?.statistics?.min_value;
    if (!(least === undefined || least instanceof Date || isEpochCount(Number(least)) || /:.*:/.test(String(least))))
      continue;
    checkGroup({ ...group, columns: [chunk] });
    const [page] = await readColumn(path, { ...metadata, row_groups: [group], num_rows: group.num_rows }, index);
    samples.set(
      index,
      Array.from(page.slice(0, SAMPLE_TIMES), (value) => String(value ?? "")),
    );
  }
  return findTime(headings, [...samples.keys()], (index) => samples.get(index) ?? [], columns);
}

/** Undefined for a table of lines, which is read whole. */
export async function openParquet(path: string, options: ReadSettings): Promise<AsyncIterable<Slice> | undefined> {
  const metadata = await withParquet(path, (file) => parquetMetadataAsync(file, { geoparquet: false }));
  checkDepth(metadata);
  const lines = await withParquet(path, (file) => findLineColumn(file, metadata, options));
  return lines ? undefined : slicesOf(path, metadata, options);
}

async function* slicesOf(path: string, metadata: FileMetaData, options: ReadSettings): AsyncGenerator<Slice> {
  const headings = parquetSchema(metadata).children.map(({ element }) => element.name);
  const columns = matchColumns(headings, options);
  const warnings = await findTimeColumn(path, metadata, headings, columns, options);
  const shared = {
    coordinates: columns.coordinates,
    speedScale: columns.speed?.scale,
    axes: axesOf(columns, options),
    warnings,
  };
  if (columns.time) applyTimeUnit(metadata, columns.time);

  // Only the columns in use count towards the limits, and only their part of the footer goes to a worker.
  const { coordinates, weight, ...read } = columns;
  const indexes = Object.values<Column>(read).flatMap(({ index, hemisphere = index }) => [index, hemisphere]);
  const used = headings.filter((_, index) => indexes.includes(index));
  metadata.row_groups = metadata.row_groups.filter(({ num_rows }) => num_rows > 0);
  metadata.key_value_metadata = undefined;
  for (const group of metadata.row_groups) {
    group.columns = group.columns.filter(({ meta_data }) => used.includes(meta_data?.path_in_schema[0] ?? ""));
    checkGroup(group);
  }
  const isPlain = columns.id ? columns.id.evident : options.columns?.id === "none" || used.length === headings.length;
  if (!isPlain) await checkIds(path, metadata, headings, columns);

  const idAbove = trackNameOf(resolve(path));
  let [before, rows] = [0, 0];
  const groups: RowGroup[] = [];
  for (const [index, group] of metadata.row_groups.entries()) {
    groups.push(group);
    rows += Number(group.num_rows);
    if (rows + Number(metadata.row_groups[index + 1]?.num_rows ?? Infinity) <= SLICE_ROWS) continue;
    const part = { ...metadata, row_groups: groups.splice(0), num_rows: BigInt(rows) };
    const where = { first: before + 1, place: `rows ${before + 1} to ${before + rows}` };
    [before, rows] = [before + rows, 0];
    yield {
      format: "parquet",
      columns,
      shared,
      metadata: part,
      idAbove,
      share: before / Number(metadata.num_rows),
      ...where,
    };
  }
}
