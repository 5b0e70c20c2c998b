import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/synthetic.js";
import { analyzeDriveline } from "../../src/index.js";
import {
  codesOf,
  cornersOf,
  directionsOf,
  drive,
  expectSound,
  left,
  lineOf,
  right,
  straight,
} from "../support/roads.js";

// The straights run from 0 to 200, 247 to 547, 573 to 773 and 861 to 1061 m.
const ROAD = [straight(200), left(30, 90), straight(300), right(9, 165), straight(200), left(100, 50), straight(200)];
const analysed = (points, options) => {
  const track = analyzeDriveline(lineOf(points), options);
  expectSound(track);
  return track;
};
const gradesOf = (track) =>
  cornersOf(track).map(({ structured }) => structured.cornerSeverity * structured.cornerDirection);
const later = (points, seconds) => points.map((point) => ({ ...point, time: point.time + seconds }));

/** A minute's stand at point `at`, during which the fix wanders by `metres`. */
function withStop(points, at, metres, seed) {
  const random = seededRandom(seed);
  const interval = points[1].time;
  const offset = { x: 0, y: 0 };
  const stand = Array.from({ length: 60 / interval }, (_, i) => {
    for (const axis of ["x", "y"]) offset[axis] = 0.7 * offset[axis] + 0.7 * metres * random.normal();
    return {
      ...points[at],
      x: points[at].x + offset.x,
      y: points[at].y + offset.y,
      time: points[at].time + (i + 1) * interval,
    };
  });
  return [...points.slice(0, at + 1), ...stand, ...later(points.slice(at + 1), 60)];
}

describe.each([2, 10])("a recording with a point every %d m", (spacing) => {
  const points = drive(ROAD, { spacing });
  const clean = analysed(points);
  const at = (metres) => metres / spacing;
  const moved = (from, count, metres) =>
    points.map((p, i) => (i >= from && i < from + count ? { ...p, x: p.x + metres, y: p.y - metres } : p));
  const untimed = (list) => list.map(({ x, y }) => ({ x, y }));

  it("has no warning when clean", () => {
    expect([directionsOf(clean), clean.warnings]).toEqual([[-1, 1, -1], []]);
  });

  it.each([
    [
      "repeated-points",
      "each fix twenty times",
      points.flatMap((p) => Array.from({ length: 20 }, (_, i) => ({ ...p, time: p.time + i / 1000 }))),
    ],
    ["newest-first", "its rows backwards", points.toReversed()],
    ["equal-times", "a clock in whole seconds", points.map((p) => ({ ...p, time: Math.floor(p.time) }))],
    [
      "clock-jump",
      "a clock that goes back an hour",
      [...points.slice(0, at(400)), ...later(points.slice(at(400)), -3600)],
    ],
    ["clock-jump", "a clock that gains an hour", [...points.slice(0, at(400)), ...later(points.slice(at(400)), 3600)]],
    ["spikes", "a spike of 5 km", moved(at(400), 1, 5000)],
    ["spikes", "a spike of 5 km and no times", untimed(moved(at(400), 1, 5000))],
    ["spikes", "a spike of 30 m", untimed(moved(at(400), 1, 30))],
    ["spikes", "two fixes on another continent", moved(at(400), 2, 8e6)],
    ["spikes", "a stale first fix", moved(0, 1, 20_000)],
    ["spikes", "a stray last fix and no times", untimed(moved(points.length - 1, 1, 20_000))],
    ["missing-heights", "a few heights missing", points.map((p, i) => (i % 40 === 0 ? { ...p, z: Number.NaN } : p))],
    ...[0.3, 1, 3].flatMap((metres) => [
      ["stops", `${metres} m of wandering at a stop`, withStop(points, at(400), metres, 1)],
      ["stops", `${metres} m of wandering and no times`, untimed(withStop(points, at(400), metres, 2))],
      ["stops", `${metres} m of wandering at the start`, withStop(points, 0, metres, 3)],
    ]),
  ])("reports %s for %s, and gives the clean notes", (code, _, spoilt) => {
    const track = analysed(spoilt);
    expect(codesOf(track)).toContain(code);
    expect(gradesOf(track)).toEqual(gradesOf(clean));
    expect(track.pacenotes).toHaveLength(3);
    expect(Math.abs(track.length - clean.length)).toBeLessThan(10 + spacing);
  });

  it("gives the same notes reversed, whichever way its rows run", () => {
    expect(gradesOf(analysed(points.toReversed(), { reverse: true }))).toEqual(
      gradesOf(analysed(points, { reverse: true })),
    );
    expect(directionsOf(analysed(points, { reverse: true }))).toEqual([1, -1, 1]);
  });

  it.each([false, true])("calls a lost hairpin as no data (reverse: %s)", (reverse) => {
    const track = analysed(points.toSpliced(at(480), at(170)), { reverse });
    expect(codesOf(track)).toEqual(["signal-gap"]);
    expect(track.pacenotes.map(({ noData }) => noData)).toEqual([false, true, false]);
    expect(track.pacenotes[1]).toMatchObject({ text: expect.stringMatching(/^caution, no data/), measurements: null });
  });

  it("marks a corner that runs into a gap as uncertain", () => {
    const [corner, gap] = analysed(points.toSpliced(at(230), at(150))).pacenotes;
    expect([corner.uncertain, corner.text, gap.noData]).toEqual([true, expect.stringContaining("uncertain"), true]);
  });

  it("calls a leap that takes no time as no data, and a long step without times too", () => {
    const cut = points.toSpliced(at(300), at(200));
    expect(codesOf(analysed(cut.map((p, i) => ({ ...p, time: points[i].time }))))).toEqual(["signal-gap"]);
    expect(codesOf(analysed(untimed(cut)))).toEqual(["signal-gap"]);
  });

  it("marks only the notes where the logger reports poor accuracy", () => {
    const track = analysed(points.map((p, i) => ({ x: p.x, y: p.y, accuracy: i > at(500) && i < at(600) ? 30 : 4 })));
    expect([codesOf(track), track.pacenotes.map(({ uncertain }) => uncertain)]).toEqual([
      ["poor-accuracy"],
      [false, true, false],
    ]);
  });
});

describe("a drawn route", () => {
  const route = (...points) => analysed(points.map(([x, y]) => ({ x, y })));

  it("keeps a switchback that one point makes", () => {
    const track = route([0, 0], [20, 0], [40, 0], [60, 0], [160, 0], [60, 25], [40, 30], [20, 35], [0, 40]);
    expect([track.warnings, directionsOf(track)]).toEqual([[], [-1]]);
    expect(track.pacenotes[0].text).toContain("hairpin left");
  });

  it("cannot tell the way of a turn straight back", () => {
    const track = route([0, 0], [20, 0], [40, 0], [60, 0], [40, 0], [20, 0], [-10, 0]);
    expect([codesOf(track), track.pacenotes.map(({ uncertain }) => uncertain)]).toEqual([
      expect.arrayContaining(["doubles-back"]),
      [true],
    ]);
  });

  it("that is coarse says so, and still calls every turn", () => {
    const track = route(...Array.from({ length: 12 }, (_, i) => [90 * i, 60 * (i % 2)]));
    expect(codesOf(track)).toEqual(["coarse-input"]);
    expect(track.pacenotes.map(({ uncertain }) => uncertain)).toEqual(Array(10).fill(true));
  });
});

describe("laps", () => {
  const HALF = [straight(300), left(20, 90), straight(120), left(50, 90)];
  const LAP = 2 * (420 + 35 * Math.PI);
  const laps = drive([...HALF, ...HALF, ...HALF, ...HALF, ...HALF, ...HALF, ...HALF, ...HALF]);
  const stretch = (from, metres) => laps.slice(Math.round(from / 2), Math.round((from + metres) / 2) + 1);

  it.each([304, 310, 316, 322, 328].flatMap((seam) => [-6, 0, 4].map((overlap) => [seam, overlap])))(
    "call a corner once and whole when the seam lies in it, at %d m with %d m of overlap",
    (seam, overlap) => {
      const track = analysed(stretch(seam, LAP + overlap));
      const radii = track.pacenotes.map(({ measurements }) => measurements.corner1.radius).sort((a, b) => a - b);
      expect(radii.map((radius, i) => radius / [20, 20, 50, 50][i])).toEqual(Array(4).fill(expect.closeTo(1, 1)));
      for (const { grading } of track.pacenotes) expect(grading.angleDegrees).toBeGreaterThan(84);
    },
  );

  it("make no chicane of ending beside the start", () => {
    const drifting = stretch(150, LAP).map((point, i, all) => ({ ...point, y: point.y + (4 * i) / all.length }));
    expect(directionsOf(analysed(drifting))).toEqual([-1, -1, -1, -1]);
  });

  it("are reported when they repeat, and one can be picked", () => {
    const three = stretch(100, 3 * LAP + 20);
    expect(analysed(three)).toMatchObject({
      pacenotes: { length: 12 },
      warnings: [{ code: "repeated-laps", message: expect.stringContaining("3 laps") }],
    });
    for (const lap of [1, 2, 3]) {
      const track = analysed(three, { lap });
      expect(track.pacenotes).toHaveLength(4);
      expect(Math.abs(track.pacenotes[0].start.distance - 200)).toBeLessThan(6);
    }
    expect(() => analysed(three, { lap: 4 })).toThrow("lap is 4, but the line holds 3 laps");
  });

  it("are not seen in a stack of switchbacks", () => {
    const stack = Array.from({ length: 12 }).flatMap((_, i) => [straight(150), (i % 2 ? right : left)(5, 180)]);
    expect(analysed(drive(stack)).warnings).toEqual([]);
  });
});

describe("bad input", () => {
  const line = { x: [0, 10, 20, 30], y: [0, 0, 1, 3] };
  it.each([
    [undefined, {}, "invalid-argument", "Expected a line: {x, y}"],
    [{ x: [0], y: [0] }, {}, "too-few-points", "got 1"],
    [{ x: [5, 5, 5], y: [1, 1, 1] }, {}, "too-few-points", "one place"],
    [{ ...line, y: [0, 0, 1] }, {}, "invalid-argument", "y must hold 4 numbers"],
    [{ ...line, y: [0, 0, Number.NaN, 3] }, {}, "non-finite", "index 2"],
    [{ ...line, x: [0, null, 20, 30] }, {}, "non-finite", "x null"],
    [{ x: [0, 1, 1e12], y: [0, 0, 0] }, {}, "limit-exceeded", "km long at most"],
    [{ x: [0, 1e300, -1e300], y: [0, 0, 0] }, {}, "limit-exceeded", "km long at most"],
    [line, { detail: "all" }, "invalid-option", "fewer, normal or more"],
    [line, { units: "feet" }, "invalid-option", "metres or yards"],
    [line, { from: 20, to: 10 }, "invalid-option", "to must be"],
    [line, { from: 500 }, "invalid-option", "the line is 30 m long"],
    [line, { lap: 0 }, "invalid-option", "lap must be"],
  ])("%j with %j is refused as %s", (input, options, code, message) => {
    expect(() => analyzeDriveline(input, options)).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(message) }),
    );
  });
});
