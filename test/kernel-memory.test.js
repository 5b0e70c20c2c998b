import { describe, expect, it } from "vitest";
import { randomStage } from "../bench/batch-inputs.js";
import { randomCorner, seededRandom } from "../bench/synthetic.js";
import { analyzeDriveline, fitCircles, measureCorners, measureCurves, toBatch } from "../src/index.js";
import * as kernels from "../src/kernel/modules.js";

const random = seededRandom(1);
const corners = toBatch(Array.from({ length: 601 }, (_, i) => randomCorner(random, 2 + (i % 37))));
const stage = randomStage(2, 1501);
const hilly = { ...stage, z: stage.z.map((_, i) => 4 * Math.sin(i / 20)) };
const sparse = Object.fromEntries(
  Object.entries(hilly).map(([name, values]) => [
    name,
    values.filter((_, i) => i % 7 === 0).map((value) => value + (name === "time" ? 0 : random.normal())),
  ]),
);

function fillFreeMemory(value) {
  for (const kernel of Object.values(kernels)) {
    kernel.run(() => {
      const free = kernel.reserve(0) / 8;
      kernel.floats.fill(value, free);
    });
  }
}

describe("what an earlier call left in the kernel's memory", () => {
  it.each([
    ["notes from a recce", () => analyzeDriveline(hilly)],
    ["notes from a noisy log", () => analyzeDriveline(sparse)],
    ["curves", () => measureCurves(sparse)],
    ["measured corners", () => measureCorners(corners)],
    ...["taubin", "geometric", "robust"].map((method) => [`${method} fits`, () => fitCircles(corners, { method })]),
  ])("changes no %s", (_, run) => {
    const expected = run();
    for (const value of [0, Number.NaN, -1e300, 7]) {
      fillFreeMemory(value);
      expect(run()).toEqual(expected);
    }
  });
});
