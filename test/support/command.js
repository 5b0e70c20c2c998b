import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const COMMAND = fileURLToPath(new URL("../../dist/command/main.js", import.meta.url));
export const EXAMPLE = fileURLToPath(new URL("../../examples/example-stage.csv", import.meta.url));

/** Runs the built command and returns `{status, stdout, stderr}`. */
export function cornerfit(args, options = {}) {
  return spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8", maxBuffer: 1 << 28, ...options });
}

/** The same, without holding up this process. */
export async function runCommand(args, { input = "" } = {}) {
  return cornerfit(args, { input });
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
