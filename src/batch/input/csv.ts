// A long CSV table: the main thread cuts it into slices of bytes, and workers decode them.

import { closeSync, createReadStream, openSync, type ReadStream, readSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { invalidFile } from "../../errors.js";
import { trackNameOf } from "../../formats/choose-tracks.js";
import { withoutLastRow } from "../../formats/cut-number.js";
import { decodedText } from "../../formats/detect-format.js";
import type { ReadSettings } from "../../formats/read-options.js";
import { dropFalseIds, eachRow, idsIn, isCutOff } from "../../formats/table/each-row.js";
import { detectLayout, SAMPLE_CHARACTERS, type TableLayout } from "../../formats/table/layout.js";
import { readLikeRows } from "../../formats/table/like-rows.js";
import { faultOf } from "../results.js";
import { Room } from "../room.js";
import { type ReadBytes, rowBlocks } from "./csv-blocks.js";
import { type DecodedSlice, mapValues, type Run, type Slice, type Values } from "./slices.js";

async function* unpacked(file: ReadStream, isGzip: boolean): AsyncGenerator<Buffer> {
  try {
    yield* isGzip ? pipeline(file, createGunzip({ chunkSize: file.readableHighWaterMark }), () => {}) : file;
  } catch (cause) {
    if (!(cause as NodeJS.ErrnoException).code?.startsWith("Z_")) throw cause;
    const message = `The compressed file is cut off or damaged (${(cause as Error).message}).`;
    throw invalidFile(message, { cause });
  }
}

/** The last id in a block, for rows of the next one that leave theirs blank. The last line nearly always tells. */
function lastId(bytes: Buffer, newline: string, layout: TableLayout): string | undefined {
  const line = decodedText(bytes.subarray(bytes.lastIndexOf(newline, -2) + 1));
  const endsInsideQuotes = line.split('"').length % 2 === 0;
  return (endsInsideQuotes ? "" : idsIn(line, layout)[0]) || idsIn(decodedText(bytes), layout).at(-1);
}

/** A CSV file is a long table if it has track ids, or rows to be put in order. */
export async function openCsv(
  path: string,
  options: ReadSettings,
  isGzip: boolean,
): Promise<AsyncIterable<Slice> | undefined> {
  let sample = Buffer.alloc(0);
  for await (const chunk of unpacked(createReadStream(path), isGzip)) {
    sample = Buffer.concat([sample, chunk]);
    if (sample.length >= SAMPLE_CHARACTERS) break;
  }
  const text = decodedText(sample.subarray(0, SAMPLE_CHARACTERS));
  const layout = detectLayout(text, options);
  dropFalseIds(text.slice(layout.start, text.lastIndexOf("\n")), layout);
  if (!layout.columns.id && !layout.columns.order) return undefined;
  return slicesOf(path, isGzip, layout, sample.includes("\n") ? "\n" : "\r");
}

/** A cheap look at the first lines, as a batch may hold a great many small files. */
export function mayBeLongTable(head: string, options: ReadSettings): boolean {
  try {
    const { id, order } = detectLayout(head, { ...options, decimal: "point" }).columns;
    return Boolean(id ?? order);
  } catch {
    return true;
  }
}

/** Reads a stream in pieces of any size. */
function readerOf(chunks: AsyncIterator<Buffer>): ReadBytes {
  let left: Buffer | undefined = Buffer.alloc(0);
  return async (room) => {
    let count = 0;
    while (left && count < room.length) {
      const copied: number = left.copy(room, count);
      count += copied;
      left = copied < left.length ? left.subarray(copied) : (await chunks.next()).value;
    }
    return count;
  };
}

function readAt(file: number, room: Uint8Array, position: number | null): number {
  let count = 0;
  for (let more = 1; more > 0 && count < room.length; count += more)
    more = readSync(file, room, count, room.length - count, position === null ? null : position + count);
  return count;
}

async function* slicesOf(path: string, isGzip: boolean, layout: TableLayout, newline: string): AsyncGenerator<Slice> {
  const { size } = statSync(path);
  const stream = isGzip ? createReadStream(path, { highWaterMark: 1 << 18 }) : undefined;
  const file = openSync(path, "r");
  const read = stream ? readerOf(unpacked(stream, true)) : async (room: Buffer) => readAt(file, room, null);
  let idAbove = layout.columns.id ? "" : trackNameOf(resolve(path));
  try {
    const blocks = rowBlocks(read, layout, newline.charCodeAt(0), isGzip ? undefined : size);
    for await (const { bytes, offset, first, last } of blocks) {
      const share = Math.min((stream?.bytesRead ?? offset + bytes.length) / size, 1);
      // A worker that reads its rows from the file again saves a tenth over being sent them.
      const rows = stream ? new Uint8Array(bytes) : { offset, size: bytes.length };
      yield { format: "csv", layout, rows, idAbove, first, place: `lines ${first} to ${last}`, share };
      if (layout.columns.id) idAbove = lastId(bytes, newline, layout) || idAbove;
    }
  } finally {
    stream?.destroy();
    closeSync(file);
  }
}

type CsvSlice = Slice & { format: "csv" };

const room = new Room();

function bytesOf(path: string, { rows }: CsvSlice): Uint8Array {
  if (rows instanceof Uint8Array) return rows;
  const file = openSync(path, "r");
  try {
    const bytes = room.bytes(rows.size);
    return bytes.subarray(0, readAt(file, bytes, rows.offset));
  } finally {
    closeSync(file);
  }
}

/** The run of a row, which is a new one if its id is. */
function runOf(runs: Run[], id: string | null, line: number, start: number): Run {
  if (runs.at(-1)?.id !== id) runs.push({ id, at: `line ${line}`, start });
  return runs[runs.length - 1];
}

function likeRows(bytes: Uint8Array, { layout, first, idAbove }: CsvSlice): Omit<DecodedSlice, "shared"> | undefined {
  const rows = readLikeRows(bytes, layout);
  if (!rows) return undefined;
  const runs: Run[] = [];
  for (const { id, row } of rows.starts) runOf(runs, id || idAbove || null, first + row, row);
  return { runs, values: mapValues((name) => rows.values[name] ?? new Float64Array(0)) };
}

/** A bad row fails its own track and no other. */
function anyRows(bytes: Uint8Array, { layout, first, idAbove }: CsvSlice): Omit<DecodedSlice, "shared"> {
  const { columns } = layout;
  const runs: Run[] = [];
  const lists: Record<keyof Values, number[]> = {
    x: [],
    y: [],
    z: [],
    time: [],
    accuracy: [],
    speed: [],
    course: [],
    lap: [],
    order: [],
  };
  const runAt = (id: string, line: number): Run => runOf(runs, id || idAbove || null, line, lists.x.length);
  const body = decodedText(bytes);
  const isCut = isCutOff(body, layout);
  const { clocks } = eachRow(isCut ? withoutLastRow(body) : body, layout, {
    firstLine: first,
    visit(row, line) {
      runAt(row.id, line);
      lists.x.push(row.x);
      lists.y.push(row.y);
      if (columns.z) lists.z.push(row.z);
      if (columns.time) lists.time.push(row.time);
      if (columns.accuracy) lists.accuracy.push(row.accuracy);
      if (columns.speed) lists.speed.push(row.speed);
      if (columns.course) lists.course.push(row.course);
      if (columns.lap) lists.lap.push(row.lap);
      if (columns.order) lists.order.push(row.order);
    },
    skip(error, id, line) {
      runAt(id, line).fault ??= faultOf(error);
    },
  });
  if (isCut && runs.length > 0) runs[runs.length - 1].isCut = true;
  return { runs, values: mapValues((name) => new Float64Array(lists[name])), clocks: [...clocks] };
}

export function decodeCsv(path: string, slice: CsvSlice): DecodedSlice {
  const bytes = bytesOf(path, slice);
  const { columns, axes, warnings } = slice.layout;
  const shared = { coordinates: columns.coordinates, speedScale: columns.speed?.scale, axes, warnings };
  return { ...(likeRows(bytes, slice) ?? anyRows(bytes, slice)), shared };
}
