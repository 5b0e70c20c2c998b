// Every figure is of the whole command, start-up and output included.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkout } from "./checkout.js";
import { rounded } from "./timing.js";

const REPORTER = new URL("report-usage.js", import.meta.url).href;

/** Runs a batch that must find so many tracks, if that is known, and removes its output. */
export function timeBatch(input, output, expected, flags, command = checkout().command) {
  const args = ["--import", REPORTER, command, "batch", input, "-o", output, ...flags];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  const seconds = (performance.now() - start) / 1000;
  const [, tracks, kilometres] =
    /([\d,]+) tracks, ([\d,.]+) km,/.exec(stderr)?.map((text) => Number(text.replaceAll(",", ""))) ?? [];
  if (status !== 0 || tracks !== (expected ?? tracks)) throw new Error(`The batch of ${input} went wrong:\n${stderr}`);
  rmSync(output);
  return { seconds, kilometres, ...JSON.parse(stdout) };
}

export async function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "cornerfit-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** From rows of a figure's name, its value, "at least" or "at most", and the target. */
export const targetsTable = (targets) => ({
  title: "Targets",
  rows: targets.map(([figure, value, side, target]) => ({
    figure,
    value: rounded(value),
    target: `${side} ${target}`,
    met: side === "at least" ? value >= target : value <= target,
  })),
});
