// The main thread's first look at a network, which finds its pieces.
import { isFeatureSequence, isParquet, isPbf, RECORD_SEPARATOR } from "../../formats/detect-format.js";
import { type Blob, blobsOf, firstOfWays, inPbf } from "../../formats/pbf/blocks.js";
import type { ReadSettings } from "../../formats/read-options.js";
import type { Input } from "../input/find.js";
import { type Piece, withFile } from "./pieces.js";
import { eachBlock } from "./read-piece.js";

/** A task takes blocks up to so many, or so many packed bytes. */
const PBF_TASK = { blobs: 16, bytes: 1_000_000 };
const SEQUENCE_BYTES = 4_000_000;
/** The first feature of a sequence must end within these. */
const HEAD_BYTES = 1 << 22;

export function inTasks(blobs: readonly Blob[]): Blob[][] {
  const tasks: Blob[][] = [];
  for (const blob of blobs) {
    const task = tasks.at(-1);
    if (task && task.length < PBF_TASK.blobs && blob.end - task[0].start <= PBF_TASK.bytes) task.push(blob);
    else tasks.push([blob]);
  }
  return tasks;
}

export interface Cut {
  pieces: Piece[];
  /** The blocks of a PBF that are known to hold nodes alone. */
  nodeBlobs?: Blob[];
}

function cutPbf({ path, size }: Input): Cut {
  const index = withFile(path, (bytesAt) => inPbf(() => blobsOf(bytesAt, size)));
  const first = firstOfWays(index, (blob) => {
    let hasNodes = false;
    eachBlock(path, [blob], (block) => {
      hasNodes = block.hasNodes;
    });
    return hasNodes;
  });
  const pieces = inTasks(index.blobs.slice(first)).map((blobs): Piece => ({ format: "pbf", blobs }));
  return { pieces, nodeBlobs: index.blobs.slice(0, first) };
}

export async function cutFile(input: Input, options: ReadSettings): Promise<Cut> {
  const { path, size } = input;
  const head = withFile(path, (bytesAt) => bytesAt(0, HEAD_BYTES));
  if (isPbf(head)) return cutPbf(input);
  if (isParquet(head)) {
    const [{ withParquet }, { wayGroups }] = await Promise.all([
      import("../input/parquet-file.js"),
      import("../../formats/parquet/read.js"),
    ]);
    const groups = (await withParquet(path, (file) => wayGroups(file, options))) ?? [];
    return { pieces: groups.map((group) => ({ format: "parquet", group })) };
  }
  const text = new TextDecoder().decode(head).replaceAll("\r\n", "\n");
  if (!isFeatureSequence(text)) return { pieces: [{ format: "whole" }] };
  const separator = text.startsWith(RECORD_SEPARATOR) ? RECORD_SEPARATOR : "\n";
  const pieceAt = (_: unknown, i: number): Piece => ({
    format: "sequence",
    start: i * SEQUENCE_BYTES,
    end: Math.min(size, (i + 1) * SEQUENCE_BYTES),
    separator,
  });
  return { pieces: Array.from({ length: Math.ceil(size / SEQUENCE_BYTES) }, pieceAt) };
}
