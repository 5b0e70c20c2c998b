import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { embeddedSources } from "../../src/viewer/embedded.js";
import { cornerfit, EXAMPLE, runCommand, scratchFile, scratchFolder } from "../support/command.js";
import { EXAMPLE_MISSION } from "../support/notebooks.js";

const NOTEBOOK = join(EXAMPLE_MISSION, "rally/notebooks/primary.notebook.json");
const sourcesOf = ({ stdout }) => embeddedSources(/id="stage">(.*?)<\/script>/.exec(stdout)[1]);

describe("cornerfit view", () => {
  it("writes the line exactly, with the flags, from standard input too", () => {
    const input = readFileSync(EXAMPLE, "utf8");
    const { tracks, options } = sourcesOf(cornerfit(["view", "-", "--reverse", "--style", "6-1"], { input }));
    const [, ...rows] = input.trim().split("\n");
    expect([...tracks.lines[0].z]).toEqual(rows.map((row) => Number(row.split(",")[2])));
    expect(options).toMatchObject({ reverse: true, style: { name: "6-1" } });
  });

  it.each([EXAMPLE_MISSION, NOTEBOOK])("takes a mission's line, notebook and race, and no path", async (input) => {
    const result = await runCommand(["view", input]);
    expect(sourcesOf(result)).toMatchObject({
      tracks: { lines: [{ name: "example-mission" }] },
      notebook: { name: "primary.notebook.json", content: { name: "Example" } },
      race: { finish: { x: expect.any(Number) } },
    });
    expect(result.stdout).not.toContain(dirname(EXAMPLE_MISSION));
  });

  it.each([
    ["a line that is too short", () => [scratchFile("short.csv", "x,y\n0,0\n")], /short.csv: .*at least/],
    ["a notebook alone", () => [scratchFile("a.notebook.json", readFileSync(NOTEBOOK))], /give --driveline/],
    ["a lap of no input", () => ["--lap", "3"], /--lap needs an input/],
    ["a lap that is not there", () => [EXAMPLE, "--lap", "3"], /example-stage.csv: .*lap/],
  ])("refuses %s, and writes nothing", async (_, args, message) => {
    const page = join(scratchFolder(), "page.html");
    expect(await runCommand(["view", ...args(), "-o", page])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
    expect(existsSync(page)).toBe(false);
  });

  it("replaces a file only with --force", async () => {
    const file = scratchFile("old.html", readFileSync(EXAMPLE));
    expect((await runCommand(["view", "-o", file])).stderr).toContain("already exists");
    expect((await runCommand(["view", "-o", file, "--force"])).status).toBe(0);
    expect(readFileSync(file, "utf8")).toMatch(/^<!doctype html>/);
  });
});
