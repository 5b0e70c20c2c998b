import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath, pathToFileURL } from "node:url";
import { onTestFinished, vi } from "vitest";

export const COMMAND = fileURLToPath(new URL("../../dist/command/main.js", import.meta.url));
export const EXAMPLE = fileURLToPath(new URL("../../examples/example-stage.csv", import.meta.url));

/** Runs the built command and returns `{status, stdout, stderr}`. */
export function cornerfit(args, options = {}) {
  return spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8", maxBuffer: 1 << 28, ...options });
}

let runs = 0;

/** The same file run in this process, which is far quicker. It borrows the standard streams, so await each run. */
export async function runCommand(args, { input = "" } = {}) {
  const written = { stdout: "", stderr: "" };
  const spies = Object.keys(written).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      written[name] += text;
      return true;
    }),
  );
  spies.push(vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)])));
  // The command listens for these until its process ends.
  const events = [
    [process, "SIGINT"],
    [process, "SIGTERM"],
    [process.stdout, "error"],
  ];
  const listeners = events.flatMap(([emitter, name]) => emitter.listeners(name));
  const { argv } = process;
  process.argv = [process.execPath, COMMAND, ...args];
  try {
    await import(/* @vite-ignore */ `${pathToFileURL(COMMAND)}?${++runs}`);
    return { status: process.exitCode ?? 0, ...written };
  } finally {
    Object.assign(process, { argv, exitCode: undefined });
    for (const spy of spies) spy.mockRestore();
    for (const [emitter, name] of events) {
      for (const listener of emitter.listeners(name)) if (!listeners.includes(listener)) emitter.off(name, listener);
    }
  }
}

/** A folder that is removed when the running test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "cornerfit-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}
