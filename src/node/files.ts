import { createReadStream, existsSync, fstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { CornerfitError, invalidArgument, placed } from "../errors.js";
import { checkFileSize } from "../formats/limits.js";
import { option, say } from "../messages/phrase.js";

export const STANDARD_STREAM = "-";

export function checkPath(path: unknown): void {
  if (typeof path !== "string" || path.includes("\0")) throw invalidArgument("a path", path);
}

/** The system's own words for why a file operation failed. Undefined for any other error. */
export function systemCause(error: unknown): string | undefined {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
}

/** A failed file operation as one message: the path, then the cause. */
export function fileError(path: string, error: unknown): unknown {
  const cause = systemCause(error);
  return cause ? new CornerfitError("file-access", `${path}: ${cause}.`, { cause: error }) : error;
}

/** What messages call an input. */
export function inputName(path: string): string {
  return path === STANDARD_STREAM ? "standard input" : path;
}

/** What tells a file from any other, whatever path or link leads to it. Undefined where there is no such file. */
function identityOf(path: string): string | undefined {
  try {
    const stats = path === STANDARD_STREAM ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
    if (!stats.isFile()) return undefined;
    // Some network drives number no files.
    return stats.ino > 0 ? `${stats.dev} ${stats.ino}` : realpathSync(path);
  } catch {
    return undefined;
  }
}

let commandOutput: string | undefined;

/** Names the file that the running command will write. From then on, reading that file is refused. */
export function guardOutput(path: string | undefined): void {
  commandOutput = path;
}

/** Refuses an input that the output would replace. */
export function refuseAsInput(path: string, output = commandOutput): void {
  const identity = output === undefined || output === STANDARD_STREAM ? undefined : identityOf(output);
  if (identity === undefined || identity !== identityOf(path)) return;
  const cause = path === output ? "cannot be an input too" : `would replace an input, ${inputName(path)}`;
  throw new CornerfitError("invalid-option", `${output}: the output ${cause}; write to another file.`);
}

/** A pipe has no size to check beforehand. */
async function drain(stream: AsyncIterable<Buffer>): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkFileSize(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const kept = new WeakMap<typeof process.stdin, Uint8Array>();

/** Reads standard input, and keeps it for every later reader. */
export async function keepStandardInput(): Promise<Uint8Array> {
  const bytes = await readBytes(STANDARD_STREAM);
  kept.set(process.stdin, bytes);
  return bytes;
}

/** The bytes of a file, or of standard input for `-`, within the limit on size. */
export async function readBytes(path: string): Promise<Uint8Array> {
  refuseAsInput(path);
  try {
    if (path === STANDARD_STREAM) return kept.get(process.stdin) ?? (await drain(process.stdin));
    const stats = statSync(path);
    checkFileSize(stats.size);
    // Parsing will block for longer than reading does, and waiting on the thread pool costs a tenth of a batch of files.
    return stats.isFile() ? readFileSync(path) : await drain(createReadStream(path));
  } catch (error) {
    throw fileError(inputName(path), placed(inputName(path), error));
  }
}

export function refuseExisting(path: string, force = false): void {
  if (!existsSync(path)) return;
  if (!statSync(path).isFile()) throw new CornerfitError("file-access", `${path}: not a regular file.`);
  if (!force) throw new CornerfitError("file-exists", say`${path}: already exists; ${option("force")} replaces it.`);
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
