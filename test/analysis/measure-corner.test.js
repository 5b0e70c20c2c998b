import { describe, expect, it } from "vitest";
import { arcPoints, syntheticRoad } from "../../bench/synthetic.js";
import { measureCorner, measurePartition } from "../../src/index.js";
import { cornerfitError } from "../support/errors.js";

const pointsOf = ({ x, y, z }) => x.map((_, i) => [x[i], y[i], z[i]]);
/** 40 m at one radius, then 40 m at another, a point every metre. */
function compound(first, second) {
  const piece = (radius) => ({ length: 40.0000001, degrees: (40 / radius) * (180 / Math.PI) });
  return pointsOf(syntheticRoad([piece(first), piece(second)], { spacing: 1 }));
}

describe("one circle", () => {
  it.each([
    [25, 90, 0],
    [25, -90, 0],
    [8, 200, 0],
    [140, -340, 0],
    [60, 45, 5e6],
    [1e-6, 120, 0],
    [1e9, -30, 0],
  ])("finds radius %d and angle %d at offset %d", (radius, degrees, offset) => {
    const points = arcPoints({ radius, degrees, count: 32, center: [offset, -offset], startDegrees: 17 });
    const { corner1, corner2, splitPoint, diameterChange } = measureCorner(points);
    const radians = (Math.abs(degrees) * Math.PI) / 180;
    expect(corner1.radius / radius).toBeCloseTo(1, 8);
    expect((corner1.center.x - offset) / radius).toBeCloseTo(0, 8);
    expect((corner1.center.y + offset) / radius).toBeCloseTo(0, 8);
    expect(corner1.angleDegrees).toBeCloseTo(Math.abs(degrees), 6);
    expect(corner1.arcDistance / radius).toBeCloseTo(radians, 8);
    expect(corner1.straightLineDistance / radius).toBeCloseTo(2 * Math.sin(radians / 2), 8);
    expect(corner1.pointsLength / radius).toBeCloseTo(62 * Math.sin(radians / 62), 8);
    expect(corner1).toMatchObject({ direction: degrees > 0 ? "left" : "right", fitRating: "excellent" });
    expect([corner2, splitPoint, diameterChange]).toEqual([null, null, null]);
  });

  it("fits in plan, but measures lengths in 3D", () => {
    const { corner1 } = measureCorner([
      [3, 0, 0],
      [0, 3, 3],
      [-3, 0, 8],
    ]);
    expect(corner1).toMatchObject({ radius: 3, straightLineDistance: 10, center: { z: 11 / 3 } });
    expect(corner1.pointsLength).toBeCloseTo(Math.sqrt(27) + Math.sqrt(43), 12);
  });

  it("takes the RMSE over all the points", () => {
    const bulge = 12 * Math.SQRT1_2;
    const points = [
      [10, 0],
      [bulge, bulge],
      [0, 10],
      [-bulge, bulge],
      [-10, 0],
    ];
    const { corner1 } = measureCorner(points, { intensityVariation: null });
    expect(corner1.rmse).toBeCloseTo(Math.sqrt(8 / 5), 12);
    expect(corner1.fitQuality).toBeCloseTo(Math.sqrt(8 / 5) / 10, 12);
    expect(corner1.fitRating).toBe("good");
  });

  it("takes the earlier of two equally near halfpoints, unless it is given one", () => {
    const points = arcPoints({ radius: 30, degrees: 80, count: 6 });
    expect(measureCorner(points).corner1.p2).toMatchObject(points[2]);
    expect(measureCorner(points, { halfpoint: 4 }).corner1.p2).toMatchObject(points[4]);
    expect(measureCorner(points, { halfpoint: points[0] }).corner1.p2).toMatchObject(points[1]);
  });

  it("measures a straight from its chord", () => {
    const { corner1 } = measureCorner([
      [0, 0],
      [25, 1],
      [50, 0],
      [75, 1],
      [100, 0],
    ]);
    expect(corner1).toMatchObject({ direction: "straight", center: null, radius: Infinity, severity: null });
    expect(corner1.fitQuality).toBeCloseTo(Math.sqrt(2 / 5) / 100, 12);
  });

  it.each([
    [
      "degenerate",
      [
        [0, 0],
        [1, 1],
      ],
    ],
    [
      "degenerate",
      [
        [0, 0],
        [0, 0],
        [1, 1],
      ],
    ],
    [
      "degenerate",
      [
        [0, 0],
        [5, 5],
        [0, 0],
      ],
    ],
    [
      "degenerate",
      [
        [0, 0],
        [10, 0],
        [4, 0],
      ],
    ],
    [
      "non-finite",
      [
        [0, 0],
        [1, Number.NaN],
        [2, 0],
      ],
    ],
    [
      "non-finite",
      [
        [0, 0],
        [1, 1],
        [2, 0, Infinity],
      ],
    ],
    [
      "invalid-argument",
      [
        [0, 0],
        ["1", 1],
        [2, 0],
      ],
    ],
  ])("throws %s for %j", (code, points) => {
    expect(() => measureCorner(points)).toThrow(cornerfitError(code));
  });
});

describe("two circles", () => {
  it("splits a corner that tightens", () => {
    const points = compound(60, 20);
    const { corner1, corner2, splitPoint, diameterChange, totalPointsLength } = measureCorner(points);
    expect(corner1.radius).toBeCloseTo(60, 4);
    expect(corner2.radius).toBeCloseTo(20, 4);
    expect(Object.values(splitPoint)).toEqual(points[40]);
    expect(totalPointsLength).toBeCloseTo(80, 1);
    expect(diameterChange).toMatchObject({ isOpening: false, isTightening: true });
    expect(diameterChange.change).toBeCloseTo(-80, 3);
    expect(diameterChange.changePercent).toBeCloseTo(-200 / 3, 3);
  });

  it("follows the caller's choice", () => {
    const points = compound(20, 60);
    const splitAt = (options) => measureCorner(points, options).splitPoint?.x;
    expect(splitAt({ intensityVariation: 25 })).toBe(points[20][0]);
    expect(splitAt({ intensityVariation: 0.1 })).toBe(points[2][0]);
    expect(splitAt({ intensityVariation: 25, intensityVariationAuto: true })).toBe(points[40][0]);
    expect(splitAt({ variations: [null, 25, 50, 75] })).toBe(points[40][0]);
    expect(splitAt({ intensityVariationAuto: false })).toBeUndefined();
    expect(splitAt({ fitThreshold: 1 })).toBeUndefined();
  });

  it("cannot split fewer than five points", () => {
    expect(
      measureCorner(arcPoints({ radius: 9, degrees: 90, count: 4 }), { intensityVariation: 50 }).corner2,
    ).toBeNull();
  });

  it("has no diameter change where a part is straight", () => {
    const { corner1, corner2, diameterChange } = measureCorner(compound(Infinity, 20));
    expect([corner1.direction, corner2.direction, diameterChange]).toEqual(["straight", "left", null]);
  });

  it.each([{ intensityVariation: 100 }, { fitThreshold: -1 }, { variations: [] }, { halfpoint: 0 }])(
    "refuses %j",
    (options) => {
      expect(() => measureCorner(compound(20, 60), options)).toThrow(cornerfitError("invalid-option"));
    },
  );
});

describe("severity", () => {
  const gradeOf = (diameter, degrees, options) =>
    measureCorner(arcPoints({ radius: diameter / 2, degrees, count: 21 }), options).corner1.severity;

  it.each([
    [35, "one", "two"],
    [65, "two", "three"],
    [116, "three", "four"],
    [190, "four", "five"],
    [260, "five", "six"],
  ])("changes at %d m from %s to %s", (border, tighter, easier) => {
    expect([gradeOf(border - 0.01, 60).name, gradeOf(border + 0.01, 60).name]).toEqual([tighter, easier]);
  });

  it("takes the tighter entry on a tie", () => {
    expect(
      measureCorner([
        [-32.5, 0],
        [0, 32.5],
        [32.5, 0],
      ]).corner1.severity,
    ).toEqual({ name: "two", value: 57 });
  });

  it("keeps a hairpin only from 162°, counting both parts", () => {
    expect(gradeOf(18, 161).name).toBe("one");
    expect(gradeOf(18, 163).name).toBe("hairpin");
    expect(gradeOf(18, 163, { intensityVariation: 50 }).name).toBe("hairpin");
  });
});

describe("measurePartition", () => {
  const points = arcPoints({ radius: 40, degrees: 180, count: 19 });
  const noteFrom = (start, end) => ({
    pacenoteWaypoints: [
      { waypointType: "cornerEnd", pos: [points[end].x, points[end].y, 0] },
      { waypointType: "cornerStart", pos: [points[start].x, points[start].y, 0] },
    ],
  });

  it("stores the measurements between the waypoints, split as the note asks", () => {
    const note = { ...noteFrom(3, 13), intensityVariation: 30 };
    measurePartition(note, points);
    expect(note.measurements.corner1.angleDegrees).toBeCloseTo(30, 9);
    expect(note.measurements.corner2.angleDegrees).toBeCloseTo(70, 9);
  });

  it("refuses reversed waypoints", () => {
    expect(() => measurePartition(noteFrom(13, 3), points)).toThrow(cornerfitError("degenerate", /before/));
  });
});
