import { decodedText, formatOf, isGzip, isParquet } from "../../formats/detect-format.js";
import type { ReadSettings } from "../../formats/read-options.js";
import { HEAD_BYTES, peekNetwork, readHead, unpackedHead } from "../../node/peek.js";
import type { DecodedSlice, Slice } from "./slices.js";

/** The first lines, if they are a table's. What is wrong with any other file is for its reader to say. */
function tableText(head: Buffer): string | undefined {
  try {
    const bytes = unpackedHead(head);
    return formatOf(bytes) === "table" ? decodedText(bytes.subarray(0, HEAD_BYTES)) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a file begins as maps do. This decides only how its work is shared out, and not its rows. */
export async function networkKind(path: string, options: ReadSettings): Promise<"parquet" | "other" | undefined> {
  const head = readHead(path);
  if (isParquet(head)) return (await (await import("./parquet.js")).openParquet(path, options)) ? undefined : "parquet";
  return peekNetwork(path) ? "other" : undefined;
}

/** The slices of a long table, or undefined for a file to read whole. Its content decides, not its name. */
export async function openSlices(path: string, options: ReadSettings): Promise<AsyncIterable<Slice> | undefined> {
  const head = readHead(path);
  if (isParquet(head)) return (await import("./parquet.js")).openParquet(path, options);
  const text = tableText(head);
  if (text === undefined) return undefined;
  const { mayBeLongTable, openCsv } = await import("./csv.js");
  return mayBeLongTable(text, options) ? openCsv(path, options, isGzip(head)) : undefined;
}

export async function decodeSlice(path: string, slice: Slice): Promise<DecodedSlice> {
  if (slice.format === "csv") return (await import("./csv.js")).decodeCsv(path, slice);
  return (await import("./parquet-slice.js")).decodeParquet(path, slice);
}
