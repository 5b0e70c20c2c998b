// Cuts a CSV file into blocks of whole rows without parsing it, which is left to the workers.
import { CornerfitError } from "../../errors.js";
import { LONGEST_ROW } from "../../formats/limits.js";
import type { TableLayout } from "../../formats/table/layout.js";
import { countByte } from "../../kernel/records.js";

const PIECE_BYTES = LONGEST_ROW;
/** Blocks grow by a piece after so many bytes. Small ones share a short table out evenly, and large ones save a tenth. */
const GROWTH_BYTES = 8_000_000;
const MOST_PIECES = 6;
const QUOTE = 34;

/** Where the last whole row ends. A line end inside quotes ends none, and a quote counts only at a cell's start. */
function rowsEnd(bytes: Buffer, { delimiter, idFirst }: TableLayout, newline: number): number {
  const quoted = `"(?<=(?:^|[${delimiter}])")[^"]*(?:""[^"]*)*"?`;
  const hidden = new RegExp(idFirst ? quoted : `^# .*|${quoted}`, "gm");
  const text = bytes.toString("latin1").replace(hidden, ({ length }) => " ".repeat(length));
  return text.lastIndexOf(String.fromCharCode(newline)) + 1;
}

/**
 * Where a block ends: after one piece, or after up to `most` that hold no quote. A quote that is not closed loses the
 * whole of its block.
 */
function blockEnd(bytes: Buffer, layout: TableLayout, newline: number, most: number): number {
  const quote = bytes.indexOf(QUOTE);
  if (quote >= 0 && quote < PIECE_BYTES) return rowsEnd(bytes.subarray(0, PIECE_BYTES), layout, newline);
  const limit = quote < 0 ? bytes.length : quote;
  let end = 0;
  for (let piece = 0; piece < most && end + PIECE_BYTES <= limit; piece++)
    end = bytes.lastIndexOf(newline, end + PIECE_BYTES - 1) + 1;
  return end;
}

/** Fills as much of `room` as the file has left, and returns the count of bytes. */
export type ReadBytes = (room: Buffer) => Promise<number>;

interface Block {
  /** They hold until the next block is asked for. */
  bytes: Buffer;
  /** Of its first byte in the file. */
  offset: number;
  first: number;
  last: number;
}

/** The rows below the header, in blocks. Without the file's `size`, as in a stream that may break off, they stay small. */
export async function* rowBlocks(
  read: ReadBytes,
  layout: TableLayout,
  newline: number,
  size = PIECE_BYTES,
): AsyncGenerator<Block> {
  const room = Buffer.allocUnsafeSlow(Math.min(size, MOST_PIECES * PIECE_BYTES));
  let [line, offset, held] = [1, 0, 0];
  for (;;) {
    const pieces = Math.min(MOST_PIECES, 1 + Math.floor(offset / GROWTH_BYTES));
    held += await read(room.subarray(held, pieces * PIECE_BYTES));
    if (held === 0) return;
    const bytes = room.subarray(0, held);
    let end = 0;
    for (; line <= layout.skippedLines && end < held; end++) if (bytes[end] === newline) line++;
    if (end === 0) {
      end = held < PIECE_BYTES ? held : blockEnd(bytes, layout, newline, pieces);
      if (end === 0) {
        const rule = `a row may hold ${PIECE_BYTES / 1e6} MB at most; is a quote never closed?`;
        throw new CornerfitError("limit-exceeded", `line ${line}: ${rule}`);
      }
      const first = line;
      line += countByte(bytes.subarray(0, end), newline);
      yield { bytes: bytes.subarray(0, end), offset, first, last: Math.max(first, line - 1) };
    }
    room.copyWithin(0, end, held);
    [offset, held] = [offset + end, held - end];
  }
}
