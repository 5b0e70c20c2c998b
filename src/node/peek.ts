// A glance at how a file begins.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { constants, gunzipSync } from "node:zlib";
import { isGzip, startsLikeMap } from "../formats/detect-format.js";

export const HEAD_BYTES = 4096;

export function readHead(path: string): Buffer {
  const file = openSync(path, "r");
  try {
    const head = Buffer.allocUnsafe(HEAD_BYTES);
    return head.subarray(0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}

export const unpackedHead = (head: Buffer): Buffer =>
  isGzip(head) ? gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH }) : head;

/** Whether a file, or its bytes, begin as maps do. What is wrong with any other is for its reader to say. */
export function peekNetwork(input: string | Uint8Array): boolean {
  try {
    if (typeof input !== "string") return startsLikeMap(unpackedHead(Buffer.from(input.subarray(0, HEAD_BYTES))));
    return statSync(input).isFile() && startsLikeMap(unpackedHead(readHead(input)));
  } catch {
    return false;
  }
}
