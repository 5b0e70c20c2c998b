import { existsSync } from "node:fs";
import { open } from "node:fs/promises";
import { type Output, ROWS } from "../options.js";
import { columnsOf } from "../rows/columns.js";

/** Text names its columns in its first row, and Parquet in its footer. */
const END_BYTES = 1 << 16;

/** Whether a file holds a batch's rows or nothing, and so is no input of a batch that searches its folder. */
export async function isEarlierOutput(path: string, output: Output): Promise<boolean> {
  if (!existsSync(path)) return true;
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const position = output.encoding === "parquet" ? Math.max(0, size - END_BYTES) : 0;
    const { buffer } = await file.read({ buffer: Buffer.alloc(END_BYTES), position });
    return size === 0 || ROWS.some((rows) => columnsOf({ ...output, rows }).every(({ name }) => buffer.includes(name)));
  } finally {
    await file.close();
  }
}
