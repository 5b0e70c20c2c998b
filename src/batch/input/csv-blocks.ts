// Cuts a stream of CSV into blocks of whole rows without parsing it, which is left to the workers.
import { CornerfitError } from "../../errors.js";
import { LONGEST_ROW } from "../../formats/limits.js";
import type { TableLayout } from "../../formats/table/layout.js";
import { countByte } from "../../kernel/records.js";

const BLOCK_BYTES = LONGEST_ROW;

/** Where the last whole row ends. A line end inside quotes ends none, and a quote counts only at a cell's start. */
function rowsEnd(bytes: Buffer, { delimiter, idFirst }: TableLayout, newline: number): number {
  if (!bytes.includes('"')) return bytes.lastIndexOf(newline) + 1;
  const quoted = `"(?<=(?:^|[${delimiter}])")[^"]*(?:""[^"]*)*"?`;
  const hidden = new RegExp(idFirst ? quoted : `^# .*|${quoted}`, "gm");
  const text = bytes.toString("latin1").replace(hidden, ({ length }) => " ".repeat(length));
  return text.lastIndexOf(String.fromCharCode(newline)) + 1;
}

interface Block {
  bytes: Buffer;
  first: number;
  last: number;
}

/** The rows below the header, in blocks that do not depend on how the stream happens to be chunked. */
export async function* rowBlocks(
  stream: AsyncIterable<Buffer>,
  layout: TableLayout,
  newline: number,
): AsyncGenerator<Block> {
  let line = 1;
  let waiting: Buffer[] = [];
  let waitingBytes = 0;
  const take = (bytes: Buffer): Block => {
    const first = line;
    line += countByte(bytes, newline);
    return { bytes, first, last: Math.max(first, line - 1) };
  };

  for await (const chunk of stream) {
    let at = 0;
    for (; line <= layout.skippedLines && at < chunk.length; at++) if (chunk[at] === newline) line++;
    waiting.push(chunk.subarray(at));
    waitingBytes += chunk.length - at;
    while (waitingBytes >= BLOCK_BYTES) {
      const bytes = Buffer.concat(waiting);
      const end = rowsEnd(bytes.subarray(0, BLOCK_BYTES), layout, newline);
      if (end === 0) {
        const rule = `a row may hold ${BLOCK_BYTES / 1e6} MB at most; is a quote never closed?`;
        throw new CornerfitError("limit-exceeded", `line ${line}: ${rule}`);
      }
      [waiting, waitingBytes] = [[bytes.subarray(end)], waitingBytes - end];
      yield take(bytes.subarray(0, end));
    }
  }
  if (waitingBytes > 0) yield take(Buffer.concat(waiting));
}
