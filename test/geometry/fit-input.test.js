import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { arcPoints, randomArc, seededRandom, withNoise } from "../../bench/synthetic.js";
import { compareFits, FIT_METHODS, fitCircle, fitCircle3d, fitCircles, Status, toBatch } from "../../src/index.js";
import { loadPoints } from "../../src/node.js";
import { scratchFile } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";

const linePoints = (count, degrees, length, offset = 0) =>
  Array.from({ length: count }, (_, i) => ({
    x: offset + ((length * i) / (count - 1)) * Math.cos((degrees * Math.PI) / 180),
    y: offset + ((length * i) / (count - 1)) * Math.sin((degrees * Math.PI) / 180),
  }));

const rmseOf = (points, { x, y }, radius) =>
  Math.hypot(...points.map((point) => Math.hypot(point.x - x, point.y - y) - radius)) / Math.sqrt(points.length);

describe.each(FIT_METHODS)("%s on hard input", (method) => {
  const fitted = (points) => fitCircle(points, { method });

  it("finds exact circles of every size", () => {
    for (const radius of [1e-150, 1e-9, 1e-6, 1, 1e9, 1e150]) {
      for (const degrees of [1, 30, -180, 350]) {
        for (const count of [3, 4, 17]) {
          const found = fitted(arcPoints({ radius, degrees, count, startDegrees: 40 }));
          expect(found.radius / radius, `${radius} m, ${degrees}°, ${count}`).toBeCloseTo(1, 9);
          expect(found.fitQuality).toBeLessThan(1e-12);
        }
      }
    }
  });

  it("finds small circles at map coordinates", () => {
    for (const radius of [1e-6, 1e-3, 20]) {
      const found = fitted(arcPoints({ radius, degrees: 200, count: 30, center: [5e5, 5e6] }));
      expect(Math.abs(found.radius - radius)).toBeLessThan(2e-9);
      expect(Math.hypot(found.center.x - 5e5, found.center.y - 5e6)).toBeLessThan(2e-9);
    }
  });

  it("finds a radius of 1e9 m from 100 m of it", () => {
    for (const turn of [0, 0.6, 2]) {
      const points = linePoints(21, 0, 100).map(({ x }) => {
        const y = x ** 2 / 2e9;
        return [x * Math.cos(turn) - y * Math.sin(turn), x * Math.sin(turn) + y * Math.cos(turn)];
      });
      expect(fitted(points).radius / 1e9).toBeCloseTo(1, 6);
    }
  });

  it("calls a line straight, at any angle, size and place", () => {
    for (let degrees = 0; degrees < 360; degrees += 7.5) {
      for (const count of [3, 4, 33]) {
        const lines = [linePoints(count, degrees, 1e-6), linePoints(count, degrees, 1e9)];
        for (const points of [...lines, linePoints(count, degrees, 10, 5e6), linePoints(count, degrees, 1e-3, 100)]) {
          expect(fitted(points), `${degrees}°, ${count}`).toMatchObject({ center: null, radius: Infinity });
        }
      }
    }
  });

  it("never answers a slightly noisy line with a tight circle", () => {
    const random = seededRandom(4);
    for (let trial = 0; trial < 200; trial++) {
      const noise = 10 ** random.between(-14, -1.5);
      const { radius, rmse } = fitted(withNoise(linePoints(20, random.between(0, 360), 100), noise, random));
      expect(radius, `noise ${noise}`).toBeGreaterThan(2000);
      expect(rmse).toBeLessThan(5 * noise + 1e-13);
    }
  });

  it("names too few distinct points and numbers that are not finite", () => {
    for (const x of [[], [1], [1, 2], [1, 1, 1], [1, 2, 1, 2, 2, 1, 1]]) {
      expect(() => fitted({ x, y: x.map((value) => value / 3) })).toThrow(cornerfitError("degenerate", /3 distinct/));
    }
    for (const bad of [Number.NaN, Infinity, -Infinity]) {
      for (const index of [0, 3, 6]) {
        const points = arcPoints({ radius: 5, degrees: 90, count: 7 }).with(index, { x: 1, y: bad });
        expect(() => fitted(points)).toThrow(cornerfitError("non-finite", `Point ${index} `));
      }
    }
  });

  it("marks a batch's bad items and fits the rest as single calls do", () => {
    const random = seededRandom(6);
    const bad = [[], linePoints(5, 30, 9), linePoints(2, 0, 1), linePoints(4, 0, Number.NaN)];
    const arcs = [3, 32, 20_001, 33, ...Array(40).fill(9)].map((count) => randomArc(random, count));
    const { status, radius, rmse } = fitCircles(toBatch([...bad, ...arcs]), { method });
    expect([...status.subarray(0, 5)]).toEqual([2, 1, 2, 3, 0]);
    expect([...radius]).toEqual([
      Number.NaN,
      Infinity,
      Number.NaN,
      Number.NaN,
      ...arcs.map((arc) => fitted(arc).radius),
    ]);
    expect([...rmse.subarray(4)]).toEqual(arcs.map((arc) => fitted(arc).rmse));
  });

  it("reports the true RMSE of its circle, whatever the points", () => {
    const point = fc.record({ x: fc.integer({ min: -4, max: 4 }), y: fc.integer({ min: -4, max: 4 }) });
    const holds = (points) => {
      const { status, centerX, centerY, radius, rmse, isInlier } = fitCircles(toBatch([points]), { method });
      if (status[0] === Status.degenerate) {
        return method === "three-point" || new Set(points.map(({ x, y }) => `${x} ${y}`)).size < 3;
      }
      if (status[0] === Status.straight) return radius[0] === Infinity && rmse[0] >= 0;
      const used = points.filter((_, i) => isInlier?.[i] !== 0);
      const truth = rmseOf(used, { x: centerX[0], y: centerY[0] }, radius[0]);
      return status[0] === Status.ok && Math.abs(rmse[0] - truth) < 1e-7 + 1e-15 * radius[0];
    };
    fc.assert(fc.property(fc.array(point, { minLength: 3, maxLength: 12 }), holds), { seed: 1, numRuns: 3000 });
  });
});

describe("weights that come with the points", () => {
  const rows = (radius, weight) =>
    arcPoints({ radius, degrees: 300, count: 20 }).map(({ x, y }) => [x, y, weight].join());
  const load = () => loadPoints(scratchFile("rings.csv", ["x,y,weight", ...rows(50, 1), ...rows(20, 0)].join("\n")));

  it.each([
    ["fitCircle", (points, options) => fitCircle(points, options).radius],
    ["fitCircle3d", (points, options) => fitCircle3d(points, options).radius],
    ["compareFits", (points, options) => compareFits(points, { ...options, methods: ["taubin"] })[0].fit.radius],
    ["fitCircles", (points, options) => fitCircles({ ...points, offsets: Uint32Array.of(0, 40) }, options).radius[0]],
  ])("count in %s, unless the options give others", async (_, radiusOf) => {
    const points = await load();
    expect(radiusOf(points)).toBeCloseTo(50, 9);
    expect(radiusOf(points, { weights: points.weights.map((weight) => 1 - weight) })).toBeCloseTo(20, 9);
    expect(() => radiusOf({ ...points, weights: [1] })).toThrow(cornerfitError("invalid-option", /40 numbers/));
  });
});

describe("geometric", () => {
  it("ends at a minimum that no algebraic fit beats, on heavy noise too", () => {
    const random = seededRandom(8);
    for (let trial = 0; trial < 500; trial++) {
      const arc = arcPoints({ radius: 1, degrees: random.between(10, 360), count: 5 + (trial % 30) });
      const points = withNoise(arc, random.between(0.001, 0.5), random);
      const { center, radius, rmse, converged } = fitCircle(points);
      expect(converged).toBe(true);
      expect(rmse).toBeLessThanOrEqual(fitCircle(points, { method: "taubin" }).rmse);
      for (let probe = 0; probe < 10; probe++) {
        const [x, y, r] = [center.x, center.y, radius].map((value) => value + 1e-4 * random.normal());
        expect(rmseOf(points, { x, y }, r)).toBeGreaterThan(rmse - 1e-12);
      }
    }
  });

  it("gives the same circle by its shortcut as by the careful route that uncertainty takes", () => {
    const random = seededRandom(5);
    const arcs = Array.from({ length: 5000 }, (_, i) => {
      const shape = { degrees: 10 ** random.between(0, 2.55), startDegrees: i, center: [i % 2 ? 5e6 : 0, 0] };
      return withNoise(arcPoints({ radius: 1, count: 3 + (i % 19), ...shape }), 10 ** random.between(-9, -0.3), random);
    });
    const [quick, careful] = [false, true].map((uncertainty) => fitCircles(toBatch(arcs), { uncertainty }));
    expect(quick.status).toEqual(careful.status);
    expect(Math.max(...quick.radius.map((radius, i) => Math.abs(radius / careful.radius[i] - 1)))).toBeLessThan(1e-9);
    expect(Math.max(...quick.rmse.map((rmse, i) => Math.abs(rmse - careful.rmse[i])))).toBeLessThan(1e-12);
  });

  it("leaves the saddle at the centre of symmetric points", () => {
    const { rmse, converged } = fitCircle({ x: [1, -1, 0, 0, 0], y: [0, 0, 1, -1, 0] });
    expect(converged).toBe(true);
    expect(rmse).toBeLessThan(0.35);
  });

  it("says when it did not converge", () => {
    const points = { x: [1, 2, 5, 7, 9, 3], y: [7, 6, 8, 7, 5, 7] };
    expect(fitCircle(points, { maxIterations: 1 })).toMatchObject({ converged: false, radius: expect.closeTo(4.8, 0) });
    const batch = toBatch([points.x.map((x, i) => [x, points.y[i]])]);
    expect(fitCircles(batch, { maxIterations: 1 }).status[0]).toBe(Status.notConverged);
  });
});

describe("arguments", () => {
  const points = arcPoints({ radius: 5, degrees: 90, count: 4 });

  it.each([
    { method: "Taubin" },
    { weights: [1, 1] },
    { weights: [1, 1, -1, 1] },
    { weights: ["1", "1", "1", "1"] },
    { sigma: 0 },
    { threshold: -1 },
    { seed: 0.5 },
    { tolerance: 0 },
    { confidence: 95 },
    { maxIterations: 0 },
    { uncertainty: "yes" },
    "taubin",
  ])("refuses the options %o", (options) => {
    expect(() => fitCircle(points, options)).toThrow(cornerfitError("invalid-option"));
  });

  it.each([[null], ["points"], [[["1", "2"]]], [{ x: [1, 2, 3], y: [1, 2] }]])("refuses the points %o", (bad) => {
    expect(() => fitCircle(bad)).toThrow(cornerfitError("invalid-argument"));
  });

  it("leaves the caller's arrays as they were", () => {
    const [batch, weights] = [toBatch([points]), Float64Array.of(1, 0, 2, 3)];
    const before = structuredClone([batch, weights]);
    for (const method of FIT_METHODS) fitCircles(batch, { method, weights });
    expect([batch, weights]).toEqual(before);
  });
});
