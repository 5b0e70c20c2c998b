import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { writeBatch } from "cornerfit/node";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { recceText } from "../../bench/batch-inputs.js";
import { rowsOf, stagesOf, wideCsvOf } from "../support/batch.js";
import { COMMAND, runCommand, scratchFile, scratchFolder } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";

const folder = mkdtempSync(join(tmpdir(), "cornerfit-"));
const input = join(folder, "in");
/** What a run without a stop writes and returns, by extension. */
const whole = {};

beforeAll(async () => {
  mkdirSync(input);
  const table = rowsOf(stagesOf(...Array(25).fill(150), 6000, ...Array(25).fill(150)));
  writeFileSync(join(input, "a-bad.gpx"), "<gpx>");
  writeFileSync(join(input, "b-table.csv"), wideCsvOf(table));
  writeFileSync(join(input, "c-unsorted.csv"), wideCsvOf([...table.slice(0, 5600), table[0]]));
  for (const line of stagesOf(...Array(80).fill(150)))
    writeFileSync(join(input, `${line.name}.jsonl`), recceText(line));
  for (const extension of ["jsonl", "csv", "parquet"]) {
    const path = join(folder, `whole.${extension}`);
    whole[extension] = { summary: await writeBatch(input, path, { jobs: 2 }), bytes: readFileSync(path) };
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

const outputAs = (extension) => join(scratchFolder(), `out.${extension}`);

function expectWhole(output) {
  expect(readFileSync(output).equals(whole[output.split(".").at(-1)].bytes)).toBe(true);
  expect(existsSync(`${output}.partial`)).toBe(false);
}

async function expectResumed(output) {
  expect(existsSync(output)).toBe(false);
  const failures = [];
  const summary = await writeBatch(input, output, { resume: true, onFailure: ({ source }) => failures.push(source) });
  expect(summary).toMatchObject({ tracks: 131, failures: 2 });
  expect(failures).toEqual([join(input, "a-bad.gpx"), join(input, "c-unsorted.csv")]);
  expectWhole(output);
}

/** Runs a batch for so many steps. Returns its summary if it got to the end. */
function runSteps(inputs, output, steps, options) {
  const controller = new AbortController();
  const onProgress = () => --steps === 0 && controller.abort();
  return writeBatch(inputs, output, { jobs: 1, resume: true, signal: controller.signal, onProgress, ...options }).catch(
    (error) => (error === controller.signal.reason ? undefined : Promise.reject(error)),
  );
}

async function startAndAwaitCheckpoint(output, launcher = []) {
  const [program, ...args] = [...launcher, process.execPath, COMMAND, "batch", input, "-o", output, "--jobs", "1"];
  const child = spawn(program, args);
  const journal = `${output}.partial/journal`;
  while (child.exitCode === null && !(existsSync(journal) && readFileSync(journal).length > 0)) await setTimeout(2);
  return child;
}

describe("a stopped batch", () => {
  it.each(["csv", "parquet"])("gives the same %s file however often it is resumed", async (extension) => {
    const output = outputAs(extension);
    let summary;
    let runs = 0;
    // A run must get past the longest track, as a checkpoint never lies within one.
    for (let steps = 1; !summary; steps = runs % 4 === 3 ? 4 : 2, runs++)
      summary = await runSteps(input, output, steps);
    expect(runs).toBeGreaterThan(4);
    expect(summary).toEqual(whole[extension].summary);
    expectWhole(output);
  });

  it.each([
    ["SIGINT", [130, null]],
    ["SIGKILL", [null, "SIGKILL"]],
  ])("is finished by --resume after %s", async (signal, ending) => {
    const output = outputAs("jsonl");
    const child = await startAndAwaitCheckpoint(output);
    child.kill(signal);
    expect(await once(child, "exit")).toEqual(ending);
    if (signal === "SIGINT") return expectResumed(output);
    const { status, stderr } = await runCommand(["batch", input, "-o", output, "--resume", "--jobs", "2"]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/failed: .*a-bad.gpx(.*\n)+131 tracks.* 2 failures/)]);
    expectWhole(output);
  });

  it.runIf(process.platform === "linux")("is finished while the killed process still waits to be reaped", async () => {
    const output = outputAs("jsonl");
    const parent = await startAndAwaitCheckpoint(output, ["bash", "-c", '"$@" & exec sleep 600', "-"]);
    onTestFinished(() => parent.kill());
    const pid = Number.parseInt(readFileSync(`${output}.partial/lock-0`, "utf8"), 10);
    process.kill(pid, "SIGKILL");
    while (!/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"))) await setTimeout(2);
    await expectResumed(output);
  });

  it.each(["jsonl", "parquet"])("is finished after a write of %s fails for want of room", async (extension) => {
    const output = outputAs(extension);
    const limited = [
      "-c",
      'ulimit -f 100; exec "$@"',
      "-",
      process.execPath,
      COMMAND,
      "batch",
      input,
      "-o",
      output,
      "-j",
      "1",
    ];
    const { status, stderr } = spawnSync("bash", limited, { encoding: "utf8" });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/file too large.*--resume/)]);
    await expectResumed(output);
  });

  it("drops rows and a journal line that were only half written", async () => {
    const output = outputAs("csv");
    await runSteps(input, output, 2);
    appendFileSync(`${output}.partial/rows`, "half a ro");
    appendFileSync(`${output}.partial/journal`, '{"bytes":9');
    await expectResumed(output);
  });

  it("is not joined by a second command while it runs", async () => {
    const output = outputAs("csv");
    const child = await startAndAwaitCheckpoint(output);
    child.kill("SIGSTOP");
    const { status, stderr } = await runCommand(["batch", input, "-o", output, "--resume"]);
    child.kill("SIGCONT");
    await once(child, "exit");
    expect([status, stderr]).toEqual([2, expect.stringContaining(`process ${child.pid} is still writing`)]);
    expectWhole(output);
  });

  it("is not joined by a second call in the same program", async () => {
    const output = outputAs("csv");
    const [first, second] = await Promise.allSettled([writeBatch(input, output), writeBatch(input, output)]);
    expect([first.status, second.reason]).toEqual(["fulfilled", cornerfitError("file-exists", /still writing/)]);
    expectWhole(output);
  });

  it("refuses other options and inputs, and is dropped only by force", async () => {
    const [output, extra] = [outputAs("csv"), scratchFile("extra.jsonl", recceText(stagesOf(100)[0]))];
    const resume = (inputs, options) => expect(writeBatch(inputs, output, { resume: true, ...options })).rejects;
    await runSteps([input, extra], output, 1);
    await resume([input, extra], { detail: "more" }).toThrow(cornerfitError("invalid-option", /changed \(detail\)/));
    await resume([input]).toThrow(/extra.jsonl is no longer an input/);
    await resume([extra, input]).toThrow(/in another order/);
    await resume([input, extra], { resume: false }).toThrow(cornerfitError("file-exists", /`resume` finishes it/));
    appendFileSync(extra, "\n");
    await resume([input, extra]).toThrow(/extra.jsonl has changed/);
    await writeBatch(input, output, { force: true });
    expectWhole(output);
  });

  it("leaves the file that it is to replace until it is done", async () => {
    const output = scratchFile("out.csv", "older");
    await runSteps(input, output, 2, { force: true });
    expect([readFileSync(output, "utf8"), readdirSync(join(output, ".."))]).toEqual([
      "older",
      ["out.csv", "out.csv.partial"],
    ]);
    await writeBatch(input, output, { resume: true });
    expectWhole(output);
  });
});
