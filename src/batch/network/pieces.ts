// A network's file as pieces that threads can read side by side. All of it is plain data.
import { closeSync, openSync, readSync } from "node:fs";
import type { MapKind } from "../../formats/network/road-map.js";
import type { WayGroup } from "../../formats/parquet/read.js";
import type { Blob } from "../../formats/pbf/blocks.js";
import type { WayBlock } from "../../network/blocks.js";
import type { Nodes } from "../../network/node-index.js";
import type { Fault } from "../results.js";

export type Piece =
  | { format: "pbf"; blobs: Blob[] }
  | { format: "parquet"; group: WayGroup }
  /** The features that begin among these bytes. */
  | { format: "sequence"; start: number; end: number; separator: string }
  | { format: "whole" };

export interface PieceRead {
  kind: MapKind;
  block: WayBlock;
  /** The ways' records as JSON, a line each. */
  records: Uint8Array;
  /** How many ways it holds, chosen or not. */
  seen: number;
  /** Of a sequence: its features and lines, from which the next piece counts on. */
  features?: number;
  lines?: number;
  /** What could not be read, and fails alone. */
  faults: { line?: number; fault: Fault }[];
  /** Of a PBF: the places that its ways carry, and those of its blocks that hold nodes. */
  nodes?: Nodes;
  withNodes?: Blob[];
}

/** Runs `read` with a function that gives some bytes of a file, or fewer at its end. */
export function withFile<Result>(
  path: string,
  read: (bytesAt: (start: number, end: number) => Buffer) => Result,
): Result {
  const file = openSync(path, "r");
  try {
    return read((start, end) => {
      const bytes = Buffer.allocUnsafe(end - start);
      return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
    });
  } finally {
    closeSync(file);
  }
}
