import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parquetReadObjects } from "hyparquet";
import { describe, expect, it } from "vitest";
import { runCommand, scratchFolder } from "../support/command.js";
import { csvOfLog, LINE, session } from "../support/sessions.js";

describe("batch --rows laps", () => {
  const sessions = [session(3, 1), session(2, 2)];
  const run = async (name, ...flags) => {
    const folder = scratchFolder();
    for (const [i, { rows }] of sessions.entries()) writeFileSync(join(folder, `${i}.csv`), csvOfLog(rows()));
    writeFileSync(join(folder, "untimed.csv"), csvOfLog(sessions[0].rows()).replace(/,[^,\n]*$/gm, ""));
    const output = join(scratchFolder(), name);
    return { output, ...(await runCommand(["batch", folder, "-o", output, ...flags])) };
  };
  const FLAGS = ["--rows", "laps", "--start-line", `${LINE},0`];

  it("gives each lap of each log, with that log's best, and names the log that cannot be timed", async () => {
    const { output, status, stderr } = await run("laps.jsonl", ...FLAGS);
    const rows = readFileSync(output, "utf8").trim().split("\n").map(JSON.parse);
    const laps = sessions.flatMap(({ times }, i) =>
      times.map((seconds, lap) => ({
        track: String(i),
        lap: lap + 2,
        seconds: expect.closeTo(seconds, 1),
        best: seconds === Math.min(...times),
        secondsLost: expect.closeTo(seconds - Math.min(...times), 1),
        excluded: null,
      })),
    );
    expect(rows.filter(({ complete }) => complete)).toMatchObject(laps);
    expect(rows.filter(({ complete }) => !complete).map(({ excluded }) => excluded)).toEqual(
      Array(4).fill("incomplete"),
    );
    expect([status, stderr]).toEqual([1, expect.stringMatching(/untimed.*has no times.* 9 laps/s)]);

    const { buffer } = new Uint8Array(readFileSync((await run("laps.parquet", ...FLAGS)).output));
    expect(await parquetReadObjects({ file: buffer })).toEqual(
      rows.map((row) => ({ ...row, source: expect.any(String) })),
    );
  });

  it.each([
    [["--start-line", "1,2"], "--start-line needs --rows laps"],
    [["--rows", "laps", "--reverse"], "--reverse cannot go with --rows laps"],
  ])("refuses %j", async (flags, message) => {
    expect(await run("laps.csv", ...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
