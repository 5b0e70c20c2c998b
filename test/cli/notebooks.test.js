import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cornerfit, EXAMPLE, runCommand, scratchFile, scratchFolder } from "../support/command.js";
import { EXAMPLE_MISSION } from "../support/notebooks.js";

const NOTEBOOK = join(EXAMPLE_MISSION, "rally/notebooks/primary.notebook.json");

function edited(edit) {
  const notebook = JSON.parse(readFileSync(NOTEBOOK, "utf8"));
  edit(notebook.pacenotes);
  return scratchFile("edited.notebook.json", JSON.stringify(notebook));
}

describe("cornerfit measure", () => {
  it("prints measurements beside the written call, and reports a note that it cannot measure", async () => {
    const path = edited((notes) => {
      notes[1].pacenoteWaypoints.pop();
      notes[0].notes.english.note += "\u001b[2J";
    });
    const { status, stdout, stderr } = await runCommand(["measure", path, "--driveline", EXAMPLE]);
    expect(stdout).toMatch(/15 of 16 notes measured/);
    expect(stdout).toMatch(/ 1 +120 +five left\?.* five left +1(09|10|11) +35°/);
    expect(stdout).not.toContain("\u001b");
    expect([status, stderr]).toEqual([0, expect.stringMatching(/note 2 cannot be measured/)]);
  });

  it("says so where a note's circles miss the road", async () => {
    const path = edited((notes) => {
      notes[0].pacenoteWaypoints.at(-1).pos = notes[3].pacenoteWaypoints.at(-1).pos;
    });
    const { stdout } = await runCommand(["measure", path, "--driveline", EXAMPLE]);
    expect(stdout).toMatch(/^ +1 .*, but .*misses the road by \d+\.\d m$/m);
    expect(stdout).toMatch(/^ +2 .* excellent$/m);
  });

  it("asks for a driveline", async () => {
    expect(await runCommand(["measure", NOTEBOOK])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--driveline/),
    });
  });
});

describe("cornerfit audit", () => {
  it("finds the example's faults and exits with 1", () => {
    const { status, stdout } = cornerfit(["audit", EXAMPLE_MISSION, "--format", "json"]);
    const findings = JSON.parse(stdout).findings.map(({ kind, note }) => [kind, note]);
    expect(findings).toEqual([
      ["wrong-direction", 7],
      ["missing-corner", null],
      ["wrong-grade", 14],
    ]);
    expect(status).toBe(1);
  });

  it("exits with 0 for warnings alone", async () => {
    const input = readFileSync(edited((notes) => notes.splice(6, 1)));
    const { status, stdout } = await runCommand(["audit", "-", "--driveline", EXAMPLE_MISSION, "--from", "1560"], {
      input,
    });
    expect([status, stdout]).toEqual([0, expect.stringMatching(/0 errors, 1 warning\n/)]);
  });
});

describe("cornerfit migrate", () => {
  it("lists changes, replaces a file only by force, and changes nothing the second time", async () => {
    const folder = scratchFolder();
    const out = join(folder, "out.json");
    const { status, stderr } = await runCommand(["migrate", EXAMPLE_MISSION, "-o", out]);
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/note 8 \(was 7\): direction.*\n.*loses "rocks inside"/s),
    ]);
    const once = readFileSync(out, "utf8");
    const again = scratchFile("again.json", "old");
    expect((await runCommand(["migrate", out, "-o", again])).status).toBe(2);
    expect(await runCommand(["migrate", out, "-o", again, "--force"])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/not checked/),
    });
    expect([readFileSync(again, "utf8"), readdirSync(folder)]).toEqual([once, ["out.json"]]);
  });

  it("writes nothing for a malformed notebook", async () => {
    const path = edited((notes) => Object.assign(notes[2].pacenoteWaypoints[0], { pos: "here" }));
    const [fresh, old] = ["fresh.json", "old.json"].map((name) => join(scratchFolder(), name));
    writeFileSync(old, "old");
    for (const out of [fresh, old]) {
      const { status, stderr } = await runCommand(["migrate", path, "-o", out, "--force"]);
      expect([status, stderr]).toEqual([
        2,
        expect.stringMatching(/^[^\n]*note 3: pacenoteWaypoints\[0\]\.pos[^\n]*\n$/),
      ]);
    }
    expect([existsSync(fresh), readFileSync(old, "utf8")]).toEqual([false, "old"]);
  });
});

describe("cornerfit analyze --format notebook", () => {
  it.each(["slots", "flat"])("writes a %s notebook with the race's finish and the corner beyond it", async (form) => {
    const { stdout } = await runCommand(["analyze", EXAMPLE_MISSION, "--format", "notebook", "--form", form]);
    const path = scratchFile("new.notebook.json", stdout);
    const { notes } = JSON.parse(
      (await runCommand(["measure", path, "--driveline", EXAMPLE, "--format", "json"])).stdout,
    );
    const isFinish = ({ structured }) => structured.finishLine ?? structured.items[5].type === "finish";
    const finishes = JSON.parse(stdout).pacenotes.flatMap((note, i) => (isFinish(note) ? i : []));
    expect(finishes).toEqual([notes.length - 2]);
    expect(Math.abs(notes.at(-2).distance - 2300)).toBeLessThan(5);
    expect(notes.at(-1).text).toMatch(/right/);
    expect((await runCommand(["audit", path, "--driveline", EXAMPLE_MISSION])).status).toBe(0);
  });
});
