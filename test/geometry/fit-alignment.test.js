import { fitAlignment } from "cornerfit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { recorded } from "../../bench/designs.js";
import { expectSmooth, furthest, jointOf, pairsOf, placesOf, traced, walked } from "../support/chains.js";

const typesOf = (elements) => elements.map(({ type }) => type).join(" ");
const scaled = (points, by) => points.map(([x, y]) => [by * x, by * y]);

/** The elements, once their promises are checked. */
function checked(points, options) {
  const { tolerance, spirals, cornerAngle = 30 } = options;
  const { elements, maxError } = fitAlignment(points, options);
  const drawn = placesOf(elements, 20 * tolerance);
  const along = points.flatMap(([x, y], i) =>
    [0, 0.25, 0.5, 0.75].map((share) => {
      const [toX, toY] = points[i + 1] ?? [x, y];
      return [x + share * (toX - x), y + share * (toY - y)];
    }),
  );
  // The drawn line cuts its own arcs a little.
  expect(furthest(along, drawn)).toBeLessThan(maxError + 0.06 * tolerance);
  expect(furthest(drawn, points)).toBeLessThan(maxError + 1e-6 * tolerance);
  expect(maxError).toBeLessThanOrEqual(tolerance);
  if (!spirals) expect(typesOf(elements)).not.toContain("spiral");
  for (let i = 1; i < elements.length; i++) {
    const { gap, kink } = jointOf(elements[i - 1], elements[i]);
    expect(gap).toBeLessThan(1e-4 * tolerance);
    if (kink < 1e-6) continue;
    const { x, y } = elements[i].start;
    const turnsThere = ([atX, atY], k) => {
      if (Math.hypot(atX - x, atY - y) > 1e-4 * tolerance || k === 0 || k === points.length - 1) return false;
      const [from, to] = [points[k - 1], points[k + 1]];
      const turn = Math.atan2(to[1] - atY, to[0] - atX) - Math.atan2(atY - from[1], atX - from[0]);
      return Math.cos(turn) <= Math.cos((cornerAngle * Math.PI) / 180) + 1e-9;
    };
    expect(points.some(turnsThere)).toBe(true);
  }
  return elements;
}

const arcAbout = (x, y, radius, from, to, steps) =>
  Array.from({ length: steps + 1 }, (_, i) => {
    const angle = from + ((to - from) * i) / steps;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });

describe("a plate of 60 by 36 with corners of radius 5", () => {
  const quarter = Math.PI / 2;
  const outline = [
    [25, 13],
    [-25, 13],
    [-25, -13],
    [25, -13],
  ].flatMap(([x, y], i) => arcAbout(x, y, 5, i * quarter, (i + 1) * quarter, 20));
  const from = (start) => [...outline.slice(start), ...outline.slice(0, start + 1)];

  it.each([
    [1e-9, 0],
    [1, 0],
    [1, 9],
    [1, 20],
    [1e9, 50],
  ])("is four lines and four arcs that close, at a scale of %d from point %d", (scale, start) => {
    const elements = checked(scaled(from(start), scale), { tolerance: 0.02 * scale });
    const arcs = elements.filter(({ type }) => type === "arc");
    expect([elements.length, arcs.length]).toEqual([8, 4]);
    for (const { startCurvature } of arcs) expect(5 * scale * startCurvature).toBeCloseTo(1, 2.7);
    expectSmooth(elements[7], elements[0], 1e-6 * scale);
  });
});

it("keeps a polygon's corners, and rounds them when they are under the corner angle", () => {
  const hexagon = [...arcAbout(0, 0, 10, 0, (5 * Math.PI) / 3, 5), [10, 0]];
  expect(checked(hexagon, { tolerance: 0.1 })).toMatchObject(
    Array(6).fill({ type: "line", length: expect.closeTo(10, 9) }),
  );
  const rounded = checked(hexagon, { tolerance: 0.1, cornerAngle: 70 });
  expectSmooth(rounded.at(-1), rounded[0], 1e-5);
});

it("gives a circle its radius, to the left or the right", () => {
  const circle = arcAbout(4e5, 6e6, 80, 0, 2 * Math.PI, 360);
  circle[360] = circle[0];
  for (const [points, side] of [
    [circle, 1],
    [circle.toReversed(), -1],
  ]) {
    const elements = checked(points, { tolerance: 0.05 });
    expect(elements.length).toBeLessThanOrEqual(2);
    for (const { startCurvature } of elements) expect(80 * startCurvature).toBeCloseTo(side, 3);
  }
});

it("needs fewer elements for a design with spirals when it may use them", () => {
  const design = pairsOf(
    recorded([
      [80, 0],
      [90, 0, 1 / 60],
      [50, 1 / 60],
      [120, 1 / 60, -1 / 90],
      [70, -1 / 90, 0],
      [80, 0],
    ]),
  );
  const withSpirals = checked(design, { tolerance: 0.02, spirals: true });
  expect(withSpirals.length).toBeLessThanOrEqual(8);
  expect(checked(design, { tolerance: 0.02 }).length).toBeGreaterThan(1.5 * withSpirals.length);
});

it("keeps its promises on any scribble, and gives the same in a mirror and in another unit", () => {
  const step = fc.record({ length: fc.integer({ min: 1, max: 60 }), turn: fc.integer({ min: -180, max: 180 }) });
  const options = fc.record({
    tolerance: fc.constantFrom(0.25, 2, 16),
    spirals: fc.boolean(),
    cornerAngle: fc.constantFrom(0, 30.5, 120.5),
  });
  const holds = (steps, calm, given) => {
    const points = pairsOf(walked(steps.map(({ length, turn }) => ({ length, turn: turn / calm }))));
    const lengths = checked(points, given).map(({ length }) => length);
    const inches = fitAlignment(scaled(points, 1024), { ...given, tolerance: 1024 * given.tolerance });
    expect(inches.elements.map(({ length }) => length / 1024)).toEqual(lengths);
    const mirrored = points.map(([x, y]) => [x, -y]);
    checked(mirrored, given);
  };
  const steps = fc.array(step, { minLength: 1, maxLength: 25, size: "max" });
  fc.assert(fc.property(steps, fc.constantFrom(1, 4, 16), options, holds), { seed: 1, numRuns: 60 });
});

it("takes repeated points, and a line that doubles back", () => {
  const points = [0, 0, 5, 10, 10, 2].map((x) => [x, 0]);
  const { elements } = fitAlignment(points, { tolerance: 0.1 });
  expect(elements).toMatchObject([
    { type: "line", length: expect.closeTo(10, 6) },
    { type: "line", length: expect.closeTo(8, 6) },
  ]);
  expect(traced(elements[1], 10).places.at(-1)).toEqual([expect.closeTo(2, 6), expect.closeTo(0, 6)]);
});

it.each([
  ["no tolerance", [0, 1], {}, "invalid-option"],
  ["a tolerance of zero", [0, 1], { tolerance: 0 }, "invalid-option"],
  ["a tolerance that is no number", [0, 1], { tolerance: Number.NaN }, "invalid-option"],
  ["a tolerance that rounding would swamp", [0, 1e9], { tolerance: 1e-9 }, "invalid-option"],
  ["a corner angle over 180", [0, 1], { tolerance: 1, cornerAngle: 200 }, "invalid-option"],
  ["a point that is no number", [0, Number.NaN, 2], { tolerance: 1 }, "non-finite"],
  ["one point", [0], { tolerance: 1 }, "too-few-points"],
  ["points in one place", [3, 3, 3], { tolerance: 1 }, "too-few-points"],
])("refuses %s", (_, x, options, code) => {
  expect(() => fitAlignment({ x, y: x }, options)).toThrow(expect.objectContaining({ code }));
});
