import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { DEVICES, driven, fixesOf } from "../../bench/drives.js";
import { createNotes } from "../../src/index.js";
import { COMMAND, EXAMPLE, runCommand, scratchFile } from "../support/command.js";
import { csvOf, onEarth } from "../support/tracks.js";
import { csvOfLine, THREE_BENDS } from "../support/viewer.js";

const REPLAY = readFileSync(new URL("../../examples/example-drive.log", import.meta.url), "utf8");
const { road } = createNotes(THREE_BENDS);
const FIXES = fixesOf(road, driven(road, { to: 850 }), { ...DEVICES.sim, hertz: 5 });
const DEGREES = onEarth(
  FIXES.map(({ x, y }) => [x, y]),
  50,
  7,
);
const BENDS = THREE_BENDS.x.map((x, i) => [x, THREE_BENDS.y[i]]);

const inMetres = () => scratchFile("bends.csv", csvOfLine(THREE_BENDS));
const inDegrees = () => scratchFile("bends.csv", csvOf("lat,lon", onEarth(BENDS, 50, 7).map(String)));
const jsonLines = (objects) => objects.map((object) => `${JSON.stringify(object)}\n`).join("");
const linesOf = (text) => text.trimEnd().split("\n");

async function callsOf(stage) {
  const { stdout } = await runCommand(["analyze", stage, "--format", "json"]);
  return JSON.parse(stdout).tracks[0].pacenotes.map(({ text }) => text);
}

function sentence(body) {
  const sum = [...body].reduce((all, letter) => all ^ letter.charCodeAt(0), 0);
  return `$${body}*${sum.toString(16).padStart(2, "0")}\r\n`;
}

/** It runs over midnight. */
function nmeaOf({ time }, i) {
  const clock = new Date((86_390 + time) * 1000).toISOString().slice(11, 22).replaceAll(":", "");
  const [lat, lon] = DEGREES[i].map((degrees) => (100 * Math.floor(degrees) + 60 * (degrees % 1)).toFixed(5));
  const place = `${lat},N,00${lon},E`;
  return [`GPGGA,${clock},${place},1,09,0.9,400,M,47,M,,`, "GPGSV,1,1,00", `GPRMC,${clock},A,${place},,,010625,,`]
    .map(sentence)
    .join("");
}

describe("cornerfit drive", () => {
  it("calls the example stage to its replay", async () => {
    const { status, stdout, stderr } = await runCommand(["drive", EXAMPLE], { input: REPLAY });
    expect([status, linesOf(stdout)]).toEqual([0, await callsOf(EXAMPLE)]);
    expect(stderr).toContain("On the road at 0 m.");
  });

  it.each([
    ["NMEA", () => FIXES.map(nmeaOf).join("")],
    [
      "gpsd's JSON",
      () =>
        jsonLines([
          { class: "VERSION", release: "3.22" },
          { class: "TPV", mode: 1 },
          ...FIXES.flatMap(({ time }, i) => [
            { class: "TPV", mode: 3, time: new Date(1.7e12 + 1000 * time), lat: DEGREES[i][0], lon: DEGREES[i][1] },
            { class: "SKY", satellites: [] },
          ]),
        ]),
    ],
    [
      "a browser's names",
      () =>
        jsonLines(
          DEGREES.map(([latitude, longitude], i) => ({
            timestamp: 1.7e12 + 200 * i,
            latitude,
            longitude,
            speed: null,
          })),
        ),
    ],
  ])("reads %s", async (_, input) => {
    const stage = inDegrees();
    const { stdout, stderr } = await runCommand(["drive", stage, "--format", "json"], { input: input() });
    const calls = linesOf(stdout).map((line) => JSON.parse(line));
    expect(calls.map(({ text }) => text)).toEqual(await callsOf(stage));
    for (const [i, start] of [200, 463, 747].entries())
      expect(Math.abs(start - 75 - calls[i].distance)).toBeLessThan(30);
    expect(stderr).not.toMatch(/standard input|lost|Off/);
  });

  it("turns a sim's frame, counts down, and passes over lines that are no use", async () => {
    const standing = Array.from({ length: 60 }, (_, i) => ({ time: i / 5 - 12, x: 0, y: 0 }));
    const input = `hello\n{"time": 1, "x\n${jsonLines([...standing, ...FIXES].map(({ time, x, y }) => ({ time, x, y: 5, z: -y })))}`;
    const flags = ["--position-axes", "x,-z,y", "--countdown", "11", "--style", "de"];
    const { status, stdout, stderr } = await runCommand(["drive", inMetres(), ...flags], { input });
    expect([
      status,
      ...linesOf(stdout)
        .slice(-5)
        .map((line) => line.split(" ")[0]),
    ]).toEqual([0, "eins", "los", "links", "rechts", "Achtung,"]);
    expect(stderr).toMatch(/line 1: Expected an NMEA.*\n.*line 2: The line is not whole JSON/);
  });

  it.each([
    ["no position", [], "", 2, /no position came/],
    ["degrees for a stage in metres", [], '{"lat": 50, "lon": 7}', 2, /in degrees, and the stage is in metres/],
    ["a drive elsewhere", [], '{"x": 5000, "y": 7}', 1, /No position lay on the road/],
    ["a bad rate", ["--rate", "3"], REPLAY, 2, /--rate must be from 30/],
  ])("complains of %s", async (_, flags, input, status, message) => {
    const result = await runCommand(["drive", EXAMPLE, ...flags], { input });
    expect(result).toEqual({ status, stdout: "", stderr: expect.stringMatching(message) });
  });

  it("prints a call while the pipe is still open, and says when the feed falls silent", async () => {
    const child = spawn(process.execPath, [COMMAND, "drive", inMetres(), "--announce"]);
    onTestFinished(() => child.kill());
    let printed = "";
    child.stdout.on("data", (chunk) => (printed += chunk));
    child.stdin.write(jsonLines(FIXES.filter(({ along }) => along < 190)));
    await expect.poll(() => printed, { timeout: 60_000 }).toMatch(/^\w+ left, 200\nposition lost, no notes\n$/);
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
  });
});
