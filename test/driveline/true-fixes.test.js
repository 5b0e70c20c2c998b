import { describe, expect, it } from "vitest";
import { seededRandom, syntheticRoad } from "../../bench/synthetic.js";
import { analyzeDriveline, createRoad, measureCurves } from "../../src/index.js";
import { loadTracks } from "../../src/node.js";
import { dataPath, describeWithRealData } from "../support/real-data.js";
import { RECORDERS } from "../support/recorders.js";
import { codesOf, directionsOf, drive, left, right, straight } from "../support/roads.js";

const PIECES = [
  ...[straight(200), left(30, 90), straight(150), right(12, 170), straight(120), left(100, 60), straight(90)],
  ...[right(45, 80), left(60, 70), straight(200), right(200, 40), straight(150)],
];
const ROAD = syntheticRoad(PIECES, { spacing: 0.5 });
const random = seededRandom(4);
const NODES = RECORDERS["drawn on a map"](ROAD).map(({ x, y }) => ({
  x: x + 0.2 * random.normal(),
  y: y + 0.2 * random.normal(),
}));
const FIXES = RECORDERS["logged by a phone"](ROAD, seededRandom(1));

const between = (a, b, share) =>
  Object.fromEntries(Object.keys(a).map((key) => [key, a[key] + share * (b[key] - a[key])]));
const metres = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);
const seconds = (a, b) => b.time - a.time;

/** Each chord in equal steps of at most `step`. */
const subdivided = (points, step, measure = metres) =>
  points.flatMap((b, i) => {
    const parts = i === 0 ? 1 : Math.ceil(measure(points[i - 1], b) / step - 1e-9);
    return Array.from({ length: parts }, (_, k) => between(points[i - 1] ?? b, b, (k + 1) / parts));
  });

/** A point every `step` along the whole line, whether or not there is a node. */
function resampled(points, step, measure = metres, offset = 0) {
  const rows = [];
  for (let i = 1, ahead = offset; i < points.length; i++) {
    const length = measure(points[i - 1], points[i]);
    for (; ahead < length; ahead += step) rows.push(between(points[i - 1], points[i], ahead / length));
    ahead -= length;
  }
  return [...rows, points.at(-1)];
}

const inDegrees = (points, decimals = 12) =>
  points.map(({ x, y, time }) => ({
    lat: Number((46.5 + y / 111_161).toFixed(decimals)),
    lon: Number((10.4 + x / 76_763).toFixed(decimals)),
    time,
  }));

const callsOf = (line) =>
  analyzeDriveline(line).pacenotes.map(({ structured }) => structured.cornerDirection * structured.cornerSeverity);
const radiiOf = (line) =>
  measureCurves(line)
    .curves.filter(({ angleDegrees }) => angleDegrees > 5)
    .map(({ radius }) => radius);

function expectAlike(line, real) {
  expect(callsOf(line)).toEqual(callsOf(real));
  const [radii, wanted] = [radiiOf(line), radiiOf(real)];
  expect(radii).toHaveLength(wanted.length);
  for (const [i, radius] of radii.entries()) expect(Math.abs(radius / wanted[i] - 1)).toBeLessThan(0.12);
}

describe.each([12, 7, 6])("rounded to %i decimals", (decimals) => {
  it.each([1, 5, 12])("a map's line with a point every %i m gives what its nodes give", (step) => {
    const line = inDegrees(subdivided(NODES, step), decimals);
    expectAlike(line, inDegrees(NODES, decimals));
    expect(codesOf(createRoad(line))).toEqual(["added-points"]);
  });

  it.each([4, 25])("fixes interpolated to %i Hz give what the fixes give", (hertz) => {
    expectAlike(inDegrees(subdivided(FIXES, 1 / hertz, seconds), decimals), inDegrees(FIXES, decimals));
  });

  it("rows that fall between the fixes give their corners", () => {
    const line = inDegrees(resampled(FIXES, 0.05, seconds, 0.013), decimals);
    expect(directionsOf(analyzeDriveline(line))).toEqual(directionsOf(analyzeDriveline(FIXES)));
  });

  it.each([
    ["lat", 10],
    ["lon", 10],
    ["lat", 2],
  ])("a log whose %s changes a row early, with %i rows a fix, gives what its fixes give", (early, rows) => {
    const fixes = inDegrees(FIXES, decimals);
    const line = fixes.flatMap((fix, i) =>
      Array.from({ length: rows }, (_, row) => ({
        ...(row === 0 && i > 0 ? fixes[i - 1] : fix),
        [early]: fix[early],
        time: fix.time + row / rows,
      })),
    );
    expectAlike(line, fixes);
    expect(createRoad(line).at(300).time).toBeCloseTo(createRoad(fixes).at(300).time, 6);
  });
});

it("puts back the nodes that resampling cut off", () => {
  expectAlike(resampled(NODES, 2), NODES);
});

it("calls a dropout that was bridged by interpolation as a gap", () => {
  const lost = FIXES.toSpliced(22, 7);
  const [{ start, end }] = createRoad(lost).gaps;
  expect(createRoad(subdivided(lost, 0.1, seconds)).gaps).toEqual([
    { start: expect.closeTo(start, 3), end: expect.closeTo(end, 3) },
  ]);
});

it("keeps the pace of a car that drives along a polygon", () => {
  const corners = [0, 1, 2, 3].map((i) => ({ x: 300 * ((i + 1) >> 1), y: 300 * (i >> 1) }));
  const path = resampled(corners, 0.01);
  // It gains 0.5 m/s each second.
  const line = Array.from({ length: 590 }, (_, i) => ({ ...path[Math.round(i * i * 0.25)], time: i / 10 }));
  expect(createRoad(line).at(100).time).toBeCloseTo(20, 0.8);
});

it.each([0.5, 2, 10])("leaves alone an exact drive with a point every %f m, whose straights are real", (spacing) => {
  const line = drive([straight(150, { hump: 1.5 }), ...PIECES], { spacing });
  for (const decimals of [12, 7, 6])
    expect(codesOf(createRoad(inDegrees(line, decimals)))).not.toContain("added-points");
  expect(analyzeDriveline(line).pacenotes[0].structured.modCrest).toBe(true);
});

describe("a long step without times", () => {
  const points = drive(PIECES, { spacing: 5 }).map(({ x, y }) => ({ x, y }));

  it.each([
    ["a hairpin", 74, 20],
    ["a straight", 10, 8],
  ])("is a gap where even steps lose %s", (_, from, count) => {
    const road = createRoad(points.toSpliced(from, count));
    expect(road.gaps).toMatchObject([{ start: expect.closeTo(5 * (from - 1), -0.5) }]);
    expect(road.warnings).toMatchObject([{ code: "signal-gap", places: road.gaps }]);
    expect(measureCurves(road).gaps).toEqual(road.gaps);
  });

  it("is a road where it is the tangent of two arcs", () => {
    const arcs = syntheticRoad([left(40, 90), straight(64 * Math.PI), right(40, 90)], { spacing: Math.PI });
    const line = arcs.x.map((x, i) => [x, arcs.y[i]]).toSpliced(21, 63);
    expect(createRoad(line).gaps).toEqual([]);
  });
});

it.each([1, 2, 3, 4, 5, 6, 7, 8])("keeps both hairpins of a sparse switchback, seed %i", (seed) => {
  const { between } = seededRandom(seed);
  const [back, aside, step] = [between(18, 40), between(4.5, 8), between(8, 45)];
  const approach = [0, 1, 2, 3].map((i) => [0, step * i]);
  const exit = [0, 1, 2, 3].map((i) => [aside, 3 * step - back + Math.max(step, 20) * i]);
  const track = analyzeDriveline([...approach, ...exit]);
  expect(track.pacenotes.map(({ text }) => /hairpin (left|right)/.exec(text)?.[1])).toEqual(["right", "left"]);
  expect(codesOf(track)).not.toContain("stops");
});

it("is unsure of the slow corners that a walker's drift makes of a straight", () => {
  const sure = [1, 2, 3, 4, 5].flatMap((seed) => {
    const { normal } = seededRandom(seed);
    let [x, y] = [0, 0];
    const walk = Array.from({ length: 700 }, (_, time) => {
      [x, y] = [0.95 * x + 0.62 * normal(), 0.95 * y + 0.62 * normal()];
      return { time, x: 1.4 * time + x + 0.5 * normal(), y: y + 0.5 * normal() };
    });
    return analyzeDriveline(walk).pacenotes.filter((note) => !note.uncertain && note.structured.cornerSeverity >= 47);
  });
  expect(sure.length).toBeLessThanOrEqual(1);
});

it("says where on the road a repair was made, in either direction and in the reader's units", () => {
  const line = drive(PIECES).map((point, i) => (i === 50 ? { ...point, y: 900 } : point));
  const [forth, back] = [false, true].map((reverse) => createRoad(line, { reverse }));
  const at = (distance) => [
    { code: "spikes", figures: { points: 1 }, places: [{ start: expect.closeTo(distance, 1) }] },
  ];
  expect([forth.warnings, back.warnings]).toMatchObject([at(100), at(back.length - 100)]);
  const [gap] = analyzeDriveline(drive(PIECES).toSpliced(25, 50), { units: "yards" }).warnings;
  expect(gap.message).toContain("112 yd at 52 yd");
});

describeWithRealData("real lines", () => {
  it("give a circuit the same curves from any start", async () => {
    const [{ x, y }] = await loadTracks(dataPath("tracks/tumftm-spa.csv"));
    const counts = [0, 100, 378, 700, 1200].map((start) => {
      const turned = (column) => [...column.slice(start), ...column.slice(0, start)];
      return radiiOf({ x: turned(x), y: turned(y) }).length;
    });
    expect(new Set(counts).size).toBe(1);
  });

  it("lose no fix as an added point", async () => {
    const files = ["racechrono-v3-tianma.csv", "garmin-edge-500-ride.fit", "stelvio-planned.gpx", "tumftm-spa.csv"];
    for (const path of [...files.map((file) => `tracks/${file}`), "passes/finland-car-1.csv", "stages/pikes-peak"])
      expect(codesOf(createRoad((await loadTracks(dataPath(path)))[0]))).not.toContain("added-points");
  });
});
