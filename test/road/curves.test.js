import { createRoad, measureCurves } from "cornerfit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { mapped, randomDesign, recorded } from "../../bench/designs.js";
import { expectSmooth, furthest, pairsOf, placesOf, walked } from "../support/chains.js";

const SURVEY = { noise: 0.02 };
const between = (...elements) => [[100, 0], ...elements, [100, 0]];
const typesOf = ({ elements }) => elements.map(({ type }) => type).join(" ");
const near = (value, share = 0.02) => expect.toSatisfy((got) => Math.abs(got / value - 1) <= share, `near ${value}`);

/** What holds of every result. */
function checked(line, options) {
  const track = measureCurves(line, options);
  const road = createRoad(line, options);
  expect(track.length).toBe(road.length);
  const stretches = [
    ...track.gaps,
    ...track.elements.map(({ start, endDistance }) => ({ start: start.distance, end: endDistance })),
  ];
  let reached = 0;
  for (const { start, end } of stretches.sort((a, b) => a.start - b.start)) {
    expect(start).toBeCloseTo(reached, 3);
    reached = end;
  }
  expect(reached).toBeCloseTo(track.length, 3);
  for (const [i, element] of track.elements.entries()) {
    const next = track.elements[i + 1];
    if (next && next.start.distance - element.endDistance < 1e-3) expectSmooth(element, next);
  }
  const radii = track.elements.flatMap((element) => [element.startCurvature, element.endCurvature]);
  for (const { radius, radiusLow, radiusHigh, angleDegrees, rmse } of track.curves) {
    expect(radii.map((curvature) => 1 / Math.abs(curvature))).toContain(radius);
    expect(0 < radiusLow && radiusLow <= radius && radius <= radiusHigh).toBe(true);
    expect(Number.isFinite(radiusHigh + angleDegrees + rmse)).toBe(true);
  }
  return track;
}

describe("a surveyed design", () => {
  it("gives an arc's place, radius, angle and class", () => {
    const track = checked(recorded(between([150, -1 / 100]), SURVEY));
    expect(typesOf(track)).toBe("line arc line");
    expect(track.curves).toMatchObject([
      { direction: "right", radius: near(100, 0.002), angleDegrees: near(85.94, 0.002), length: near(150), class: "E" },
    ]);
    expect(track.curves[0]).toMatchObject({ center: { distance: near(175) }, rmse: near(0.02, 0.3), entrySpiral: 0 });
    expect(track).toMatchObject({ curviness: near(85.94 / 0.35), accuracy: near(0.02, 0.3) });
  });

  it("gives unequal spirals, also in reverse", () => {
    const line = recorded(between([30, 0, 1 / 150], [120, 1 / 150], [80, 1 / 150, 0]), SURVEY);
    expect(typesOf(checked(line))).toBe("line spiral arc spiral line");
    const [short, long] = [near(30, 0.15), near(80, 0.1)];
    expect(checked(line).curves).toMatchObject([{ radius: near(150), entrySpiral: short, exitSpiral: long }]);
    const back = checked(createRoad(line, { reverse: true }));
    expect(back.curves).toMatchObject([{ direction: "right", entrySpiral: long, exitSpiral: short }]);
  });

  it.each([
    [
      "a compound curve",
      [
        [90, 1 / 300],
        [60, 1 / 70],
        [90, 1 / 200],
      ],
      [70],
    ],
    [
      "spirals that meet",
      [
        [80, 0, 1 / 100],
        [80, 1 / 100, 0],
      ],
      [100],
    ],
    [
      "reverse curves with no straight",
      [
        [80, 1 / 120],
        [80, -1 / 90],
      ],
      [120, 90],
    ],
    [
      "reverse curves 2 m apart",
      [
        [60, -1 / 200],
        [2, 0],
        [90, 1 / 150],
      ],
      [200, 150],
    ],
    [
      "like curves 20 m apart",
      [
        [80, 1 / 80],
        [20, 0],
        [80, 1 / 100],
      ],
      [80, 100],
    ],
  ])("gives the radii of %s", (_, elements, radii) => {
    const { curves } = checked(recorded(between(...elements), SURVEY));
    expect(curves.map(({ radius }) => radius)).toEqual(radii.map((radius) => near(radius, 0.04)));
  });

  it("gives a slight curve at the end of a short one", () => {
    const design = [
      [7, 0],
      [22, 1 / 18],
      [10, 0],
      [12, -1 / 220],
      [3, 0],
    ];
    const { curves } = checked(recorded(design, { spacing: 1 }));
    expect(curves).toMatchObject([{ radius: near(18) }, { radius: near(220, 0.05) }]);
  });

  it("takes an arc that a map has stretched a little for one curve", () => {
    const { x, y } = recorded(between([120, 1 / 80]), { spacing: 4 });
    expect(checked({ x, y: y.map((value) => 1.003 * value) }).curves).toMatchObject([{ radius: near(80) }]);
  });

  it("may start and end inside curves, far from the origin", () => {
    const { x, y } = recorded([
      [90, 1 / 60],
      [100, 0],
      [120, -1 / 200],
    ]);
    const track = checked({ x: x.map((value) => value + 5e5), y: y.map((value) => value + 6e6) });
    expect(typesOf(track)).toBe("arc line arc");
    expect(track.curves).toMatchObject([{ radius: near(60), start: { distance: 0 } }, { radius: near(200) }]);
  });
});

it.each([
  ["a log", (elements) => recorded(elements, { spacing: 18, noise: 0.5 })],
  ["a map's line", mapped],
])("finds every curve of %s, mostly within a tenth and within its interval", (_, record) => {
  const { elements, radii } = randomDesign(2, 60);
  const { curves, elements: fitted } = checked(record(elements));
  expect(furthest(pairsOf(recorded(elements, { spacing: 100 })), placesOf(fitted, 10))).toBeLessThan(1.5);
  expect(curves).toHaveLength(radii.length);
  const share = (holds) => curves.filter((curve, i) => holds(curve, radii[i])).length / radii.length;
  expect(share(({ radius }, truth) => Math.abs(radius / truth - 1) < 0.1)).toBeGreaterThan(0.8);
  expect(share(({ radiusLow, radiusHigh }, truth) => radiusLow < truth && truth < radiusHigh)).toBeGreaterThan(0.88);
});

it("finds no curve in a noisy straight, nor in two points", () => {
  expect(checked(recorded([[3000, 0]], { spacing: 15, noise: 0.8 }))).toMatchObject({ curves: [], curviness: 0 });
  const track = measureCurves({ x: [0, 30], y: [0, 40], id: "way/1" });
  expect(track).toMatchObject({ id: "way/1", length: 50, curves: [], elements: [{ type: "line", length: 50 }] });
});

it("takes a turn of under a quarter of a degree for a straight", () => {
  const turning = (degrees) =>
    checked(
      recorded([
        [400, 0],
        [50, (degrees * Math.PI) / 180 / 50],
        [400, 0],
      ]),
    );
  expect(typesOf(turning(0.2))).toBe("line");
  expect(turning(0.4).curves).toMatchObject([{ angleDegrees: near(0.4) }]);
});

it("leaves out a bend within the given accuracy", () => {
  const line = recorded(between([20, 1 / 500], [40, -1 / 500], [20, 1 / 500]), SURVEY);
  expect(checked(line).curves).toHaveLength(3);
  expect(checked(line, { accuracy: 2 })).toMatchObject({ accuracy: 2, curves: [] });
});

it("counts a curve across the seam of a closed lap once", () => {
  const half = Math.PI * 50;
  const { curves, length, elements } = checked(
    recorded(
      [
        [half / 2, 0.02],
        [200, 0],
        [half, 0.02],
        [200, 0],
        [half / 2, 0.02],
      ],
      SURVEY,
    ),
  );
  expectSmooth(elements.at(-1), elements[0]);
  expect(curves).toMatchObject(Array(2).fill({ radius: near(50), angleDegrees: near(180) }));
  expect([curves[1].start.distance, curves[1].end.distance]).toEqual([near(length - half / 2), near(half / 2)]);
  expect(checked(recorded([[2 * half, 0.02]])).curves).toMatchObject([{ radius: near(50), angleDegrees: near(360) }]);
});

it("makes no curve of a gap", () => {
  const { x, y } = recorded(between([100, 0.01], [100, 0], [150, -0.01]), SURVEY);
  const kept = [...x.keys()].filter((i) => i < 140 || i > 235);
  const track = checked({ x: kept.map((i) => x[i]), y: kept.map((i) => y[i]), time: kept.map((i) => i / 10) });
  expect(track).toMatchObject({ curves: [{ radius: near(100), direction: "left" }], gaps: [{ start: near(278) }] });
  expect(track.warnings).toMatchObject([{ code: "signal-gap", message: expect.not.stringContaining("no data") }]);
});

it("names the ways that each curve lies on", () => {
  const ways = [0, 30, 70, 140].map((first, i) => ({ id: `way/${i}`, first }));
  const line = { ...recorded(between([100, 0.01], [100, 0], [100, -0.01])), id: "road", properties: { ref: "A1" } };
  const idsOf = (track) => track.curves.map(({ ids }) => ids);
  expect(idsOf(checked({ ...line, ways }))).toEqual([["way/1", "way/2"], ["way/3"]]);
  expect(idsOf(checked({ ...line, ways }, { reverse: true }))).toEqual([["way/3"], ["way/2", "way/1"]]);
  expect(checked(line)).toMatchObject({ properties: { ref: "A1" }, curves: [{ ids: ["road"] }, { ids: ["road"] }] });
});

it("gives the same curves the other way round, in a mirror and from another place", () => {
  const { x, y } = recorded(randomDesign(5, 40).elements, { spacing: 18, noise: 0.5 });
  const figuresOf = (line) => checked(line).curves.map(({ radius, angleDegrees }) => [radius, angleDegrees]);
  const expected = figuresOf({ x, y }).map((figures) => figures.map((figure) => near(figure, 1e-3)));
  expect(figuresOf({ x: x.toReversed(), y: y.toReversed() }).reverse()).toEqual(expected);
  expect(figuresOf({ x, y: y.map((value) => -value) })).toEqual(expected);
  expect(figuresOf({ x: y.map((value) => 5e5 - value), y: x.map((value) => 6e6 + value) })).toEqual(expected);
});

it.each([8, 15, 30])("allows for a radius of %d m in a bend that falls between two fixes", (radius) => {
  for (const lead of [400, 410, 420, 430]) {
    const bend = [
      [lead, 0],
      [radius, 1 / radius],
      [400, 0],
    ];
    const { curves } = checked(recorded(bend, { spacing: 40, noise: 0.3 }), { source: "recorded" });
    expect(curves).toHaveLength(1);
    expect(curves[0].radiusLow).toBeLessThan(radius);
  }
});

describe("a sparse map's line", () => {
  const turning = (...steps) => walked(steps.map(([turn, length]) => ({ turn, length })));

  it("keeps a hairpin of one node between two slight bends", () => {
    const { curves } = checked(turning([0, 20], [-15, 25], [165, 25], [-20, 25]));
    expect(curves.filter(({ direction }) => direction === "left")).toMatchObject([{ angleDegrees: near(180, 0.25) }]);
  });

  it("makes two corners of a square U, and a ring of four of a block", () => {
    const corner = { angleDegrees: near(90, 0.2) };
    expect(checked(turning([0, 50], [90, 70], [90, 50])).curves).toMatchObject([corner, corner]);
    const block = checked(turning([0, 90], [90, 70], [90, 90], [90, 70]));
    expect(block.curves).toMatchObject(Array(4).fill(corner));
    expectSmooth(block.elements.at(-1), block.elements[0]);
  });

  it("makes no sharp stub of a jog of a metre", () => {
    const { curves } = checked(turning([0, 30], [3, 25], [60, 1], [-60, 30], [4, 40]));
    for (const { length } of curves) expect(length).toBeGreaterThan(4);
  });
});

it("gives a chain that stays by any scribble", () => {
  const step = fc.record({ length: fc.integer({ min: 1, max: 300 }), turn: fc.integer({ min: -80, max: 80 }) });
  const options = fc.record({
    source: fc.constantFrom("drawn", "recorded"),
    accuracy: fc.constantFrom(undefined, 0, 5),
  });
  const holds = (steps, given) => {
    const line = walked(steps);
    const { elements, accuracy, warnings } = checked(line, given);
    const isRepaired = warnings.some(({ places }) => places.length > 0);
    if (!isRepaired) expect(furthest(pairsOf(line), placesOf(elements, 5))).toBeLessThan(Math.max(8, 8 * accuracy));
  };
  fc.assert(fc.property(fc.array(step, { minLength: 2, maxLength: 40, size: "max" }), options, holds), {
    seed: 1,
    numRuns: 100,
  });
});
