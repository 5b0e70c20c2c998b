import { expect, it } from "vitest";
import { runCommand } from "../support/command.js";
import { circuit, LAP_METRES } from "../support/passes.js";
import { csvOf } from "../support/tracks.js";

const rowsOf = (id) => circuit(2).map(({ x, y }) => [id, x, y]);
const run = (rows, ...args) => runCommand([...args, "-"], { input: csvOf("track_id,x,y", rows) });

it.each([
  [["analyze"], "m", 1],
  [["analyze", "--units", "yards"], "yd", 0.9144],
  [["curves", "--units", "feet"], "ft", 0.3048],
])("%j warns in its own units and flags, and leaves a name as it is", async (args, unit, size) => {
  const { stderr } = await run(rowsOf("`lap` 100 m"), ...args);
  const [, start] = new RegExp(`^warning: \`lap\` 100 m: .* start at 0, (\\d+) ${unit}; --lap picks one`).exec(stderr);
  expect(Math.abs(start * size - LAP_METRES)).toBeLessThan(5);
});

it("names options in JSON as the library does, and flags on standard error", async () => {
  const rows = [...rowsOf("twice"), ...rowsOf("short").slice(0, 100)];
  const laps = JSON.parse((await run(rows, "analyze", "--format", "json")).stdout).tracks[0];
  expect(laps.warnings[0].message).toMatch(/ m; `lap` picks one/);
  const { stdout, stderr } = await run(rows, "analyze", "--lap", "2", "--format", "json");
  expect(JSON.parse(stdout).tracks[0].warnings.at(-1)).toMatchObject({
    code: "track-skipped",
    figures: { track: "short" },
  });
  expect(stderr).toMatch(/The track "short" was left out/);
  expect((await run(rows, "analyze", "--accuracy", "-1")).stderr).toMatch(/--accuracy must be/);
});
