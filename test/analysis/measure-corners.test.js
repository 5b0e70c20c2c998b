import { describe, expect, it } from "vitest";
import { arcPoints, randomCorner, seededRandom } from "../../bench/synthetic.js";
import { ARC_FIELDS, measureCornersTwin } from "../../bench/twins/measure-corners.js";
import { loadStyle, measureCorner, measureCorners, measureCornersInto, Status, toBatch } from "../../src/index.js";
import { circleKernel } from "../../src/kernel/modules.js";
import { cornerfitError } from "../support/errors.js";

const agree = (a, b) => Object.is(a, b) || Math.abs(a - b) <= 1e-9 + 1e-9 * Math.abs(b);

function expectTwinResult(batch) {
  const [result, twin] = [measureCorners(batch), measureCornersTwin(batch)];
  expect(result.status).toEqual(twin.status);
  expect(result.splitIndex).toEqual(twin.splitIndex);
  for (const part of ["corner1", "corner2"]) {
    for (const field of ARC_FIELDS) {
      const differing = result[part][field].findIndex((value, i) => !agree(value, twin[part][field][i]));
      expect(differing, `${part}.${field}`).toBe(-1);
    }
  }
  return result;
}

describe("measureCorners", () => {
  it.each([0, 5e6])("agrees with its twin on random corners offset by %d m", (offset) => {
    const random = seededRandom(7);
    const batch = toBatch(Array.from({ length: 4000 }, (_, i) => randomCorner(random, 3 + (i % 70), offset)));
    const { splitIndex, corner1 } = expectTwinResult(batch);
    expect(new Set(splitIndex.map(Math.sign))).toEqual(new Set([-1, 1]));
    expect(corner1.angleDegrees.some((angle) => angle > 180)).toBe(true);
    expectTwinResult({ ...batch, z: undefined });
  });

  it("marks bad items and measures the rest", () => {
    const arc = arcPoints({ radius: 20, degrees: -90, count: 9 });
    const spoiled = arc.map((point, i) => (i === 7 ? { x: Number.NaN, y: 0 } : point));
    const line = [0, 1, 2].map((x) => [x, 0]);
    const { status, corner1 } = expectTwinResult(toBatch([[], line, [arc[0], arc[0], arc[0]], spoiled, arc]));
    expect([...status]).toEqual([Status.degenerate, Status.straight, Status.degenerate, Status.nonFinite, Status.ok]);
    expect([...corner1.severity]).toEqual([Number.NaN, -1, Number.NaN, Number.NaN, 57]);
    expect(corner1.direction[4]).toBe(1);
  });

  it("gives the single call's figures, also for an item larger than the window", () => {
    const random = seededRandom(3);
    const corners = [32, 20_001, 33].map((count) => randomCorner(random, count));
    const { corner1 } = measureCorners(toBatch(corners));
    expect([...corner1.rmse]).toEqual(corners.map((points) => measureCorner(points).corner1.rmse));
  });

  it("keeps the results of earlier windows when a later item makes the memory grow", () => {
    const random = seededRandom(5);
    const large = Math.ceil(circleKernel.functions.memory.buffer.byteLength / 8);
    const counts = Array.from({ length: 1300 }, (_, i) => (i === 640 ? large : 5 + (i % 40)));
    const before = circleKernel.functions.memory.buffer.byteLength;
    expectTwinResult(toBatch(counts.map((count) => randomCorner(random, count))));
    expect(circleKernel.functions.memory.buffer.byteLength).toBeGreaterThan(before);
  });

  it("grades as the single call does, next to the borders too", () => {
    const diameters = [1, 13.99, 14.01, 21.5, 22.5, 34.999, 35.001, 189.9, 190.1, 440.9, 441.1, 1023.5, 5000];
    const corners = diameters.flatMap((diameter) =>
      [90, -170].map((degrees) => arcPoints({ radius: diameter / 2, degrees, count: 7 })),
    );
    expect([...measureCorners(toBatch(corners)).corner1.severity]).toEqual(
      corners.map((points) => measureCorner(points).corner1.severity.value),
    );
  });

  it("grades by a style whose borders fall between whole metres", () => {
    const base = loadStyle("beamng");
    const severities = base.severities.map(({ upTo, ...entry }) => ({ ...entry, diameter: 1.013 * entry.diameter }));
    const style = loadStyle({ ...base, severities });
    const corners = Array.from({ length: 600 }, (_, i) =>
      arcPoints({ radius: 5 + i / 9, degrees: i % 2 ? 90 : 200, count: 5 }),
    );
    expect([...measureCorners(toBatch(corners), { style }).corner1.severity]).toEqual(
      corners.map((points) => measureCorner(points, { style }).corner1.severity.value),
    );
  });

  it("fills an earlier result, or just the columns that it is given", () => {
    const random = seededRandom(4);
    const [earlier, batch] = [0, 1].map((round) =>
      toBatch(Array.from({ length: 700 }, (_, i) => randomCorner(random, 2 + ((i + round) % 30)))),
    );
    const expected = measureCorners(batch);
    expect(measureCornersInto(batch, measureCorners(earlier))).toEqual(expected);
    const { severity } = measureCornersInto(batch, { corner2: { severity: new Float64Array(700) } }).corner2;
    expect(severity).toEqual(expected.corner2.severity);
    expect(() => measureCornersInto(batch, { corner1: { radius: new Float64Array(699) } })).toThrow(
      cornerfitError("invalid-argument", /corner1\.radius .* 700 values/),
    );
  });

  it("says, as the single call does, when a fit did not converge", () => {
    const points = [1, 2, 3, 5, 7, 9].map((x, i) => [x, [7, 6, 7, 8, 7, 5][i]]);
    const options = { method: "geometric", intensityVariation: null };
    expect(measureCorner(points, options).converged).toBe(true);
    expect(measureCorner(points, { ...options, maxIterations: 1 }).converged).toBe(false);
    expect(measureCorners(toBatch([points]), { ...options, maxIterations: 1 }).status[0]).toBe(Status.notConverged);
  });

  it("takes an empty batch", () => {
    expect(measureCorners(toBatch([])).status).toHaveLength(0);
  });

  it.each([
    { offsets: Uint32Array.of(0, 4) },
    { offsets: Uint32Array.of(2, 1) },
    { y: new Float64Array(2) },
    { x: [] },
  ])("refuses a batch with %o", (fault) => {
    const batch = { ...toBatch([arcPoints({ radius: 1, degrees: 90, count: 3 })]), ...fault };
    expect(() => measureCorners(batch)).toThrow(cornerfitError("invalid-argument"));
  });
});
