// A Parquet file cannot be taken up again after a stop, so its columns wait in the rows file, a block for each task:
//
//   the header's size | header: rows, and each column's values, if it is coded or listed | each column's bytes
import { deserialize, serialize } from "node:v8";
import { geometryBytes, textBytes } from "../pages/values.js";
import type { Room } from "../room.js";
import type { Geometry } from "../rows/geometry.js";
import type { Cells, Column } from "../rows/table.js";

/** Cells that repeat, as places in a list of values. An empty cell has the code `NONE`. */
export interface Coded {
  values: unknown[];
  codes: Int32Array;
}

export const NONE = -1;

/** Cells that do not repeat, as Parquet's plain values end to end. `counts` has how many a row has, or `NONE`. */
export interface Listed {
  parts: Uint8Array[];
  counts: Int32Array;
}

export type Waiting = Float64Array | Uint8Array | Coded | Listed;

const isListed = ({ type }: Column): boolean => type === "strings" || type === "geometry";

function listedBytes({ type }: Column, cells: readonly unknown[], counts: Int32Array): Uint8Array {
  const values: unknown[] = [];
  for (let i = 0; i < cells.length; i++) {
    const [cell, before] = [cells[i], values.length];
    if (Array.isArray(cell)) for (const item of cell) values.push(item);
    else if (cell) values.push(cell);
    counts[i] = cell ? values.length - before : NONE;
  }
  return type === "geometry" ? geometryBytes(values as Geometry[]) : textBytes(values as string[]);
}

const SIZE_BYTES = 4;

/** Measurements hardly repeat or compress, unlike a note's grade, length and radius change. */
const isPlain = ({ name, type }: Column): boolean =>
  type === "boolean" || (type === "number" && !/^corner[A-Z]/.test(name));

const widthOf = (column: Column): number => (!isPlain(column) ? 4 : column.type === "number" ? 8 : 1);

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** Numbers each distinct value. */
class Dictionary {
  readonly values: unknown[] = [];
  readonly #codes = new Map<unknown, number>();

  codeOf(value: unknown): number {
    const code = this.#codes.get(value);
    if (code !== undefined) return code;
    this.#codes.set(value, this.values.length);
    return this.values.push(value) - 1;
  }
}

function codeList(cells: readonly unknown[], dictionary: Dictionary, codes: Int32Array): void {
  for (let i = 0, code = NONE; i < cells.length; i++) {
    if (i === 0 || cells[i] !== cells[i - 1]) code = cells[i] === null ? NONE : dictionary.codeOf(cells[i]);
    codes[i] = code;
  }
}

/** The codes of small whole numbers, one up, which are found far sooner here than in a map. */
const smallCodes = new Int32Array(1024);

function codeNumbers(cells: Float64Array | Int32Array, dictionary: Dictionary, codes: Int32Array): void {
  smallCodes.fill(0);
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    const slot = (cell + 1) & (smallCodes.length - 1);
    if (slot !== cell + 1) codes[i] = Number.isNaN(cell) ? NONE : dictionary.codeOf(cell);
    else {
      smallCodes[slot] ||= dictionary.codeOf(cell) + 1;
      codes[i] = smallCodes[slot] - 1;
    }
  }
}

export function packBlock(columns: readonly Column[], cells: readonly Cells[], room: Room): Uint8Array {
  const rows = cells[0].length;
  const codes = new Int32Array(room.bytes(4 * rows * columns.length).buffer, 0, rows * columns.length);
  const lists: unknown[][] = [];
  const parts = cells.map((own, c) => {
    const dictionary = new Dictionary();
    lists.push(dictionary.values);
    if (isPlain(columns[c])) return bytesOf(own as Float64Array);
    const coded = codes.subarray(c * rows, (c + 1) * rows);
    if (isListed(columns[c])) dictionary.values.push(listedBytes(columns[c], own as unknown[], coded));
    else if (Array.isArray(own)) codeList(own, dictionary, coded);
    else codeNumbers(own as Float64Array, dictionary, coded);
    return bytesOf(coded);
  });
  const header = serialize([rows, lists]);
  return Buffer.concat([bytesOf(Uint32Array.of(header.length)), header, ...parts]);
}

function recode(codes: Int32Array, from: number, to: number, renumbered: Int32Array): void {
  for (let i = from; i < to; i++) if (codes[i] !== NONE) codes[i] = renumbered[codes[i]];
}

/** The columns of some blocks, end to end, in `room`. */
export function unpackBlocks(columns: readonly Column[], blocks: Uint8Array, rows: number, room: Room): Waiting[] {
  const widths = columns.map(widthOf);
  // Each column starts on a multiple of eight bytes.
  const padded = 8 * Math.ceil(rows / 8);
  const { buffer } = room.bytes(padded * widths.reduce((sum, width) => sum + width));
  let start = 0;
  const whole = widths.map((width) => {
    start += padded * width;
    const Type = width === 8 ? Float64Array : width === 4 ? Int32Array : Uint8Array;
    const cells = new Type(buffer, start - padded * width, rows);
    return { cells, bytes: bytesOf(cells), dictionary: new Dictionary() };
  });
  const view = new DataView(blocks.buffer, blocks.byteOffset, blocks.byteLength);
  let at = 0;
  const next = (size: number): Uint8Array => {
    at += size;
    return blocks.subarray(at - size, at);
  };
  for (let row = 0; row < rows; ) {
    const headerSize = view.getUint32(at, true);
    const [count, lists]: [number, unknown[][]] = deserialize(next(SIZE_BYTES + headerSize).subarray(SIZE_BYTES));
    whole.forEach(({ cells, bytes, dictionary }, c) => {
      bytes.set(next(count * widths[c]), row * widths[c]);
      if (isListed(columns[c])) dictionary.values.push(lists[c][0]);
      else if (cells instanceof Int32Array)
        recode(cells, row, row + count, new Int32Array(lists[c].map((value) => dictionary.codeOf(value))));
    });
    row += count;
  }
  return whole.map(({ cells, dictionary: { values } }, c): Waiting => {
    if (!(cells instanceof Int32Array)) return cells;
    return isListed(columns[c]) ? { parts: values as Uint8Array[], counts: cells } : { values, codes: cells };
  });
}
