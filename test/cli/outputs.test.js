import {
  closeSync,
  cpSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cornerfit, EXAMPLE, runCommand, scratchFolder } from "../support/command.js";
import { EXAMPLE_MISSION } from "../support/notebooks.js";

const NOTEBOOK = "mission/rally/notebooks/primary.notebook.json";
const FOR_GAME = "mission/rally/notebooks/structured.notebook.json";
const LINE = "mission/rally/finalDriveline.json";
const RACE = "mission/race.race.json";

/** A folder with one of every kind of input. A word of a command line that begins with @ is a path in it. */
function project() {
  const folder = scratchFolder();
  const at = (name) => join(folder, name);
  cpSync(EXAMPLE_MISSION, at("mission"), { recursive: true });
  mkdirSync(at("logs"));
  for (const name of ["line.csv", "logs/a.csv", "logs/b.csv"]) cpSync(EXAMPLE, at(name));
  writeFileSync(at("base.json"), JSON.stringify({ extends: "1-6", name: "base" }));
  writeFileSync(at("style.json"), JSON.stringify({ extends: "base.json", name: "mine" }));
  writeFileSync(at("fits.mjs"), "export const own = () => ({ radius: 1 });");
  const run = (line) => runCommand(line.split(" ").map((word) => (word[0] === "@" ? at(word.slice(1)) : word)));
  const files = () =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map(({ parentPath, name }) => [join(parentPath, name), readFileSync(join(parentPath, name), "latin1")]);
  return { at, run, files };
}

/** Each command, with an ending that it writes, and how such a file begins. */
const COMMANDS = [
  ["analyze @line.csv", ".csv", /^track,note,/],
  ["curves @line.csv", ".json", /^\{\s+"schemaVersion"/],
  ["laps @timed.csv", ".csv", /^pass,/],
  ["measure @mission", ".json", /^\{\s+"schemaVersion": 1,\s+"notes"/],
  ["audit @mission", ".json", /^\{\s+"schemaVersion": 1,\s+"findings"/],
  ["audit @mission --fix", ".notebook.json", /"pacenoteWaypoints"/],
  ["migrate @mission", ".json", /"pacenoteWaypoints"/],
  ["calibrate @mission", ".json", undefined],
  ["fit @line.csv", ".json", /^\{\s+"schemaVersion": 1,\s+"points"/],
  ["bench --trials 2", ".csv", /^method,degrees,/],
  ["countdown", ".json", /^\{\s+"schemaVersion": 1,\s+"state"/],
  ["batch @logs", ".csv", /^source,track,/],
  ["view @line.csv", ".HTML", /^<!doctype html>/],
];

describe("an output's ending", () => {
  it.each(COMMANDS)("that %s does not write is refused before any input is read", async (command) => {
    const folder = scratchFolder();
    const args = command.split(" ").map((word) => (word[0] === "@" ? join(folder, "absent") : word));
    for (const name of ["out.xlsx", "out.csv.gz"]) {
      const { status, stdout, stderr } = await runCommand([...args, "-o", join(folder, name)]);
      expect([status, stdout, stderr]).toEqual([
        2,
        "",
        expect.stringMatching(new RegExp(`^.*${name}: .* \\.\\w+.*\\n$`)),
      ]);
    }
    expect(readdirSync(folder)).toEqual([]);
  });

  it.each(COMMANDS.filter(([, , start]) => start))("chooses the format of %s", async (command, ending, start) => {
    const { at, run } = project();
    const [header, ...rows] = readFileSync(EXAMPLE, "utf8").trim().split("\n");
    writeFileSync(at("timed.csv"), [`${header},time`, ...rows.map((row, i) => `${row},${i / 5}`)].join("\n"));
    await run(`${command} -o @out${ending}`);
    expect(readFileSync(at(`out${ending}`), "utf8")).toMatch(start);
  });

  it("may be missing, and gives way to --format with a warning", async () => {
    const { at, run } = project();
    expect(await run("analyze @line.csv -o @notes")).toMatchObject({ status: 0, stderr: "" });
    expect(await run("analyze @line.csv -o @a.json --format notebook")).toMatchObject({ status: 0, stderr: "" });
    expect(readFileSync(at("notes"), "utf8")).toMatch(/^line: 2\.61 km/);
    for (const name of ["b.json", "b.dat"]) {
      expect((await run(`analyze @line.csv -o @${name} --format csv`)).stderr).toMatch(/^warning: .* written as csv/);
      expect(readFileSync(at(name), "utf8")).toMatch(/^track,note,/);
    }
    expect((await run("analyze @line.csv -o /dev/stdout")).stdout).toMatch(/^line: 2\.61 km/);
    expect((await run("analyze @line.csv -o @book.pdf")).stderr).toContain("cornerfit view");
  });
});

describe("an input", () => {
  async function expectKept({ run, files }, line) {
    const before = files();
    expect(await run(`${line} --force`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/: the output .*input/),
    });
    expect(files()).toEqual(before);
  }

  it.each([
    "analyze @line.csv -o @logs/../line.csv",
    "analyze @line.csv --style @style.json -o @style.json",
    "analyze @line.csv --style @style.json -o @base.json",
    "analyze @line.csv @logs/b.csv --merge -o @logs/b.csv",
    `analyze @mission -o @${NOTEBOOK}`,
    `analyze @mission -o @${RACE}`,
    "curves @line.csv -o @line.csv",
    `curves @mission -o @${LINE}`,
    "laps @logs/a.csv @logs/b.csv -o @logs/a.csv",
    `measure @mission -o @${LINE}`,
    `audit @mission --fix -o @${NOTEBOOK}`,
    `audit @${NOTEBOOK} --driveline @line.csv -o @${RACE}`,
    `migrate @${NOTEBOOK} -o @${NOTEBOOK}`,
    `migrate @${NOTEBOOK} --driveline @mission -o @${LINE}`,
    "calibrate @mission --style @style.json -o @style.json",
    "fit @line.csv -o @line.csv",
    "bench @fits.mjs --format text -o @fits.mjs",
    "countdown --style @style.json -o @style.json",
    "batch @logs -o @logs/a.csv",
    "batch @logs/*.csv -o @logs/a.csv",
    "batch @logs/a.csv @logs/b.csv -o @logs/a.csv",
  ])("is not replaced by %s", (line) => expectKept(project(), line));

  describe.each([
    ["symbolic", symlinkSync],
    ["hard", linkSync],
  ])("behind a %s link", (_, link) => {
    it.each([
      ["line.csv", "link.csv", "analyze @line.csv -o @link.csv"],
      ["line.csv", "link.csv", "curves @link.csv -o @line.csv"],
      ["line.csv", "link.html", "view @line.csv -o @link.html"],
      ["line.csv", "logs/link.csv", "batch @logs -o @line.csv"],
      ["style.json", "link.csv", "batch @logs --style @style.json -o @link.csv"],
    ])("from %s to %s is not replaced by %s", async (file, name, line) => {
      const made = project();
      link(made.at(file), made.at(name));
      await expectKept(made, line);
    });
  });

  it("is not replaced when it is standard input", () => {
    const { at } = project();
    const input = openSync(at("line.csv"));
    const { status } = cornerfit(["analyze", "-", "-o", at("line.csv"), "--force"], { stdio: [input, "pipe", "pipe"] });
    closeSync(input);
    expect([status, readFileSync(at("line.csv"))]).toEqual([2, readFileSync(EXAMPLE)]);
  });

  it.each(["csv", "jsonl", "parquet"])(
    "is not a batch's own earlier .%s in the folder that it searches",
    async (ending) => {
      const { run } = project();
      for (const rows of ["curves", "notes", "tracks"]) {
        expect(await run(`batch @logs --rows ${rows} -j 1 -o @logs/all.${ending} --force`)).toMatchObject({
          status: 0,
          stderr: expect.stringMatching(/^2 tracks/),
        });
      }
    },
  );

  it("is kept beside what --mission writes into its own mission", async () => {
    const { at, run, files } = project();
    const text = (name) => readFileSync(at(name), "utf8");
    cpSync(at(NOTEBOOK), at(FOR_GAME));
    const before = files();
    expect((await run("migrate @mission --mission @mission")).status).toBe(2);
    expect(files()).toEqual(before);
    expect((await run("migrate @mission --mission @mission --force")).stderr).toContain(
      `kept as ${at(FOR_GAME)}.1.bak`,
    );
    const migrated = text(FOR_GAME);
    expect((await run("analyze @mission --mission @mission --force")).status).toBe(0);
    expect([text(`${FOR_GAME}.1.bak`), text(`${FOR_GAME}.2.bak`)]).toEqual([text(NOTEBOOK), migrated]);
  });

  it("is not turned into a mission on the wrong line", async () => {
    const { run, files } = project();
    const before = files();
    expect(await run("migrate @mission --mission @mission --reverse --force")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/No folder was made.* --reverse/),
    });
    expect(files()).toEqual(before);
  });
});
