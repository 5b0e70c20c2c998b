import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { CornerfitError } from "../errors.js";

export const STANDARD_STREAM = "-";

/** A failed file operation as one message: the path, then the system's own words for the cause. */
export function fileError(path: string, error: unknown): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return cause ? new CornerfitError("file-access", `${path}: ${cause}.`, { cause: error }) : error;
}

/** The bytes of a file, or of standard input for `-`. */
export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    return await (path === STANDARD_STREAM ? buffer(process.stdin) : readFile(path));
  } catch (error) {
    throw fileError(path, error);
  }
}

export function refuseExisting(path: string, force = false): void {
  if (!existsSync(path)) return;
  if (!statSync(path).isFile()) throw new CornerfitError("file-access", `${path}: not a regular file.`);
  if (!force) throw new CornerfitError("file-exists", `${path}: already exists; --force replaces it.`);
}

/** Writes a file whole or not at all. An existing one is replaced only with `force`. */
export async function writeFileWhole(path: string, content: string | Uint8Array, force = false): Promise<void> {
  refuseExisting(path, force);
  const { writeFile } = await import("atomically");
  try {
    await writeFile(path, content);
  } catch (error) {
    throw fileError(path, error);
  }
}
