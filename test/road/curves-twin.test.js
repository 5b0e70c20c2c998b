import { expect, test } from "vitest";
import { mapped, randomDesign, recorded } from "../../bench/designs.js";
import * as twin from "../../bench/twins/align/index.js";
import { alignPoints } from "../../build/src/kernel/align.js";

const { elements } = randomDesign(5, 12);
const compound = [
  [80, 0],
  [30, 0, 1 / 90],
  [50, 1 / 90],
  [40, 1 / 40],
  [1, 0],
  [70, -1 / 60],
  [15, -1 / 60, 0],
  [60, 0],
];

test.each([
  ["a log", recorded(elements, { spacing: 18, noise: 0.5 }), { isDrawn: false }],
  ["a log of known error", recorded(elements, { spacing: 9, noise: 1 }), { isDrawn: false, accuracy: 1 }],
  ["a map's line", mapped(elements), { isDrawn: true }],
  ["a survey of a compound curve", recorded(compound, { noise: 0.02 }), { isDrawn: false }],
])("the kernel and its twin fit %s alike", (_, line, settings) => {
  const [fit, plain] = [alignPoints(line, settings), twin.alignPoints(line, settings)];
  expect(fit.noise / plain.noise).toBeCloseTo(1, 5);
  expect(fit.pieces).toHaveLength(plain.pieces.length);
  expect(fit.pieces.length).toBeGreaterThan(5);
  for (const [j, expected] of plain.pieces.entries()) {
    const piece = fit.pieces[j];
    expect(piece.from).toBeCloseTo(expected.start + expected.spiral / 2, 1);
    if (expected.curvature === 0) expect(piece.curvature).toBe(0);
    else
      for (const name of ["curvature", "least", "most", "rmse"]) expect(piece[name] / expected[name]).toBeCloseTo(1, 2);
  }
});
