import { expect, it } from "vitest";
import { comparePasses, createRoad, mergeRoads } from "../../src/index.js";
import { runCommand, scratchFile } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { circuit, STAGE, timed } from "../support/passes.js";
import { drive } from "../support/roads.js";
import { csvOf } from "../support/tracks.js";

const [SLOW, QUICK] = [10, 20].map((speed) => timed(drive(STAGE), () => speed));

it.each([mergeRoads, comparePasses])("refuses one recording twice, also without its times", (merge) => {
  for (const copy of [structuredClone(SLOW), SLOW.map(({ x, y }) => ({ x, y }))]) {
    expect(() => merge([SLOW, copy])).toThrow(cornerfitError("invalid-argument", /"pass 2" is the same .* "pass 1"/));
  }
});

it("takes one line at two speeds, and two laps of one log, as two passes", () => {
  const [slow, quick] = comparePasses([SLOW, QUICK]).passes;
  expect(slow.seconds / quick.seconds).toBeCloseTo(2, 2);
  const log = timed(circuit(3), () => 20);
  expect(comparePasses([1, 2].map((lap) => createRoad(log, { lap }))).passes).toHaveLength(2);
});

it.each([[["laps"]], [["analyze", "--merge"]]])("%j refuses a file twice, and its copy", async (command) => {
  const rows = SLOW.map(({ x, y, time }) => [x, y, time]);
  const [first, copy] = ["first.csv", "copy.csv"].map((name) => scratchFile(name, csvOf("x,y,time", rows)));
  const refusalOf = (...files) => runCommand([...command, ...files]).then(({ status, stderr }) => [status, stderr]);
  expect(await refusalOf(first, first)).toEqual([2, expect.stringMatching(/ is given twice\.\n$/)]);
  expect(await refusalOf(first, copy)).toEqual([2, 'cornerfit: "copy" is the same recording as "first".\n']);
});
