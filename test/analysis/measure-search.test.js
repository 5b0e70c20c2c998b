import { describe, expect, it } from "vitest";
import { realCorners } from "../../bench/real-corners.js";
import { arcPoints, randomCorner, seededRandom, syntheticRoad } from "../../bench/synthetic.js";
import { FIT_METHODS, fitCircle, measureCorner, measureCorners, toBatch } from "../../src/index.js";
import { cornerfitError } from "../support/errors.js";
import { describeWithRealData } from "../support/real-data.js";

const ONE_CIRCLE = { intensityVariation: null };
const pointsOf = ({ x, y }) => x.map((value, i) => ({ x: value, y: y[i] }));
const shareEqual = (a, b) => a.filter((value, i) => value === b[i]).length / a.length;

describe.each(FIT_METHODS)("measuring by %s", (method) => {
  it.each([5, -90, 180, -180, 270, -350])("gives an exact arc of %d° its radius, angle and direction", (degrees) => {
    for (const startDegrees of [0, 90, 217]) {
      const points = arcPoints({ radius: 30, degrees, count: 25, startDegrees, center: [5e6, 5e6] });
      expect(measureCorner(points, { method }).corner1).toMatchObject({
        radius: expect.closeTo(30, 3),
        angleDegrees: expect.closeTo(Math.abs(degrees), 4),
        direction: degrees > 0 ? "left" : "right",
      });
    }
  });

  it("uses fitCircle's circle, and turns the way of the three points", () => {
    const random = seededRandom(1);
    for (let count = 8; count < 100; count++) {
      const points = randomCorner(random, count);
      const { corner1 } = measureCorner(points, { method, ...ONE_CIRCLE });
      expect(corner1.radius).toBeCloseTo(fitCircle(points, { method }).radius, 7);
      expect(corner1.direction).toBe(measureCorner(points, ONE_CIRCLE).corner1.direction);
    }
  });

  it("knows a straight, and a line that doubles back", () => {
    const straight = arcPoints({ radius: 1e6, degrees: 0.01, count: 9 });
    expect(measureCorner(straight, { method }).corner1).toMatchObject({ direction: "straight", center: null });
    const back = [0, 1, 2, 3, 2, 1, 0].map((x) => [x, 0]);
    expect(() => measureCorner(back, { method })).toThrow(cornerfitError("degenerate"));
  });

  it.each(["exhaustive", "fast"])("finds where two arcs join by the %s search", (search) => {
    const road = syntheticRoad([
      { radius: 20, degrees: (24 / 20) * (180 / Math.PI) },
      { radius: 70, degrees: 70 },
    ]);
    const points = pointsOf(road);
    const { corner1, corner2, splitPoint } = measureCorner(points, { method, search });
    expect(splitPoint).toMatchObject(points[12]);
    expect([corner1.radius, corner2.radius]).toEqual([expect.closeTo(20, 6), expect.closeTo(70, 6)]);
  });
});

describe("the split search", () => {
  it("measures a full loop, where the circle is fitted", () => {
    const { corner1 } = measureCorner(arcPoints({ radius: 9, degrees: -400, count: 41 }), { method: "geometric" });
    expect(corner1).toMatchObject({ angleDegrees: expect.closeTo(400, 9), direction: "right" });
  });

  it.each(["three-point", "taubin"])("by %s keeps the best of all splits, each measured alone", (method) => {
    const random = seededRandom(2);
    const corners = Array.from({ length: 60 }, (_, i) => randomCorner(random, 5 + (i % 30)));
    const quality = (points) => measureCorner(points, { method, ...ONE_CIRCLE }).corner1.fitQuality;
    const expected = corners.map((points) => {
      let [best, least] = [-1, quality(points)];
      for (let split = 2; split < points.length - 2; split++) {
        const mean = (quality(points.slice(0, split + 1)) + quality(points.slice(split))) / 2;
        if (mean < least - 1e-12) [best, least] = [split, mean];
      }
      return best;
    });
    for (const search of ["exhaustive", "fast"]) {
      expect([...measureCorners(toBatch(corners), { method, search, fitThreshold: 0 }).splitIndex]).toEqual(expected);
    }
  });

  it("gives way to a chosen split", () => {
    const batch = toBatch([randomCorner(seededRandom(3), 21)]);
    expect(measureCorners(batch, { search: "fast", intensityVariation: 25 }).splitIndex[0]).toBe(5);
  });

  it.each([{ search: "quick" }, { search: "fast", variations: [50] }, { method: "best" }])("refuses %o", (options) => {
    expect(() => measureCorners(toBatch([]), options)).toThrow(cornerfitError("invalid-option"));
  });
});

describeWithRealData("the fast search on real corners", () => {
  it.each(["three-point", "geometric"])("picks the exhaustive search's split by %s", (method) => {
    const batch = toBatch(realCorners());
    const [fast, exhaustive] = ["fast", "exhaustive"].map((search) => measureCorners(batch, { method, search }));
    expect(exhaustive.splitIndex.filter((index) => index > 0).length).toBeGreaterThan(100);
    expect(shareEqual(fast.splitIndex, exhaustive.splitIndex)).toBeGreaterThan(0.99);
  });
});
