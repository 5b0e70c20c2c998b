// What every reader of Parquet needs, whether of points or of lines.

import type { FileMetaData } from "hyparquet";
import { type CornerfitError, invalidFile } from "../../errors.js";
import { checkNesting } from "../limits.js";

export const damaged = (cause: unknown): CornerfitError =>
  invalidFile(`The Parquet data is cut off, damaged or of an unknown kind (${(cause as Error).message}).`, { cause });

/** The schema is a tree in a flat list, in which each element says how many children follow. */
export function checkDepth({ schema }: FileMetaData): void {
  const pending: number[] = [];
  for (const { num_children } of schema) {
    while (pending.at(-1) === 0) pending.pop();
    if (pending.length > 0) pending[pending.length - 1]--;
    if (num_children) checkNesting(pending.push(num_children));
  }
}

/** All the digits of a whole number, which may come as big-endian bytes, with the point `scale` from the right. */
export function decimalText(value: number | bigint | Uint8Array, scale: number): string {
  const whole =
    typeof value === "object"
      ? BigInt.asIntN(
          8 * value.length,
          value.reduce((sum, byte) => 256n * sum + BigInt(byte), 0n),
        )
      : value;
  const digits = String(whole)
    .replace("-", "")
    .padStart(scale + 1, "0");
  const point = digits.length - scale;
  return `${whole < 0 ? "-" : ""}${digits.slice(0, point)}${`.${digits.slice(point)}`.replace(/\.?0*$/, "")}`;
}
