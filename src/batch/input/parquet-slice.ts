// A worker's side of a Parquet table.

import type { DecodedArray, FileMetaData, RowGroup } from "hyparquet";
import { shown } from "../../errors.js";
import { MOTION_COLUMNS } from "../../formats/recording.js";
import { epochSeconds, isMissing, parseDecimal, parseTime } from "../../formats/values.js";
import { say } from "../../messages/phrase.js";
import { Room } from "../room.js";
import { readColumn, readRuns } from "./parquet-file.js";
import { type DecodedSlice, mapValues, type Run, type Slice, VALUE_NAMES } from "./slices.js";

/** A null is NaN, never the 0 that a typed array would make of it. Undefined for what is no number at all. */
function numberOf(value: unknown): number | undefined {
  if (typeof value === "number" || typeof value === "bigint") return Number(value);
  if (value === null || value === undefined) return Number.NaN;
  if (typeof value !== "string") return undefined;
  const number = value.includes(":") ? parseTime(value) : parseDecimal(value);
  return Number.isNaN(number) && !isMissing(value) ? undefined : number;
}

function numbersOf(pages: DecodedArray[], refuse: (row: number, value: unknown) => void): Float64Array {
  if (pages.length === 1 && pages[0] instanceof Float64Array) return pages[0];
  const numbers = new Float64Array(pages.reduce((sum, { length }) => sum + length, 0));
  let row = 0;
  for (const page of pages) {
    if (page instanceof Float64Array) numbers.set(page, row);
    else {
      for (let i = 0; i < page.length; i++) {
        const number = numberOf(page[i]);
        numbers[row + i] = number ?? Number.NaN;
        if (number === undefined) refuse(row + i, page[i]);
      }
    }
    row += page.length;
  }
  return numbers;
}

/** A time since 1970 in a finer unit than seconds. */
const isFineCount = (time: number): boolean => epochSeconds(time) < time;

/** The file's statistics, where it has them, spare a look at every time. */
function holdsFineCounts(times: Float64Array, { row_groups }: FileMetaData, heading: string): boolean {
  const isRuledOut = ({ columns }: RowGroup): boolean => {
    const latest = columns.find(({ meta_data }) => meta_data?.path_in_schema[0] === heading)?.meta_data?.statistics
      ?.max_value;
    return typeof latest === "number" && latest >= 0 && !isFineCount(latest);
  };
  if (row_groups.every(isRuledOut)) return false;
  for (let i = 0; i < times.length; i++) if (isFineCount(times[i])) return true;
  return false;
}

const rooms = VALUE_NAMES.map(() => new Room());

/** Its values hold until the next slice is decoded. */
export async function decodeParquet(path: string, slice: Slice & { format: "parquet" }): Promise<DecodedSlice> {
  const { metadata, columns, shared, first, idAbove } = slice;
  const runs: Run[] = columns.id
    ? await readRuns(path, metadata, columns.id, first)
    : [{ id: idAbove, at: `row ${first}`, start: 0 }];
  const values = mapValues(() => new Float64Array(0));
  for (const [i, name] of VALUE_NAMES.entries()) {
    const column = columns[name];
    if (!column) continue;
    const { index, heading, scale, hemisphere, negative } = column;
    let at = 0;
    let numbers = numbersOf(await readColumn(path, metadata, index, { room: rooms[i] }), (row, value) => {
      if (column.isGuessed || MOTION_COLUMNS.some((each) => each === name)) return;
      while (runs[at + 1]?.start <= row) at++;
      runs[at].fault ??= {
        code: "invalid-file",
        phrase: say`row ${first + row}: ${heading} must be a number, got ${shown(value)}.`,
      };
    });
    if (negative || hemisphere !== undefined) {
      const letters = hemisphere === undefined ? [] : (await readColumn(path, metadata, hemisphere)).flat();
      numbers = numbers.map((value, row) =>
        negative || /^\s*[SW]/i.test(String(letters[row])) ? -Math.abs(value) : value,
      );
    }
    if (scale === undefined && name === "time" && holdsFineCounts(numbers, metadata, heading))
      numbers = numbers.map(epochSeconds);
    values[name] =
      scale === undefined || scale === 1 || name === "speed" ? numbers : numbers.map((value) => value * scale);
  }
  return { runs, values, shared };
}
