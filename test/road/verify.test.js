import { describe, expect, it } from "vitest";
import { seededRandom, syntheticRoad } from "../../bench/synthetic.js";
import { writeSheet } from "../../src/formats.js";
import { analyzeDriveline } from "../../src/index.js";
import { RECORDERS } from "../support/recorders.js";
import { codesOf, cornersOf, directionsOf, left, right, straight } from "../support/roads.js";

/** A square, a three or anything tighter. */
const isSlow = ({ structured }) => structured.cornerSquare || structured.cornerSeverity >= 47;
const slowIn = (track) => cornersOf(track).filter(isSlow);

/** Slow corners and fast sweeps between straights. Each corner has the places at which it starts and ends. */
function randomRoad(random) {
  const [pieces, corners] = [[straight(150)], []];
  let [metres, heading] = [150, 0];
  for (let i = 0; i < 12; i++) {
    const isTight = random.between(0, 1) < 0.6;
    const radius = isTight ? random.between(12, 28) : random.between(250, 600);
    const size = isTight ? random.between(60, 150) : random.between(10, 30);
    const degrees = heading > random.between(-30, 30) ? -size : size;
    const [length, after] = [(radius * size * Math.PI) / 180, random.between(60, 200)];
    if (isTight) corners.push({ start: metres, end: metres + length, direction: -Math.sign(degrees) });
    pieces.push({ radius, degrees }, straight(after));
    [metres, heading] = [metres + length + after, heading + degrees];
  }
  return { road: syntheticRoad(pieces, { spacing: 0.5 }), corners };
}

describe.each(Object.entries(RECORDERS))("a random road, %s", (_, record) => {
  it("has each slow corner called its way, and no other slow call, unless marked uncertain", () => {
    let [notes, doubted] = [0, 0];
    for (let seed = 1; seed <= 12; seed++) {
      const random = seededRandom(seed);
      const { road, corners } = randomRoad(random);
      const { pacenotes } = analyzeDriveline(record(road, random));
      const lies = ({ start, end }, corner) => {
        const middle = Math.round(corner.start + corner.end);
        const away = ({ x, y }) => Math.hypot(x - road.x[middle], y - road.y[middle]);
        return Math.max(away(start), away(end)) < corner.end - corner.start + end.distance - start.distance + 15;
      };
      const calls = (note, corner) => lies(note, corner) && note.structured.cornerDirection === corner.direction;
      const isDoubted = ({ uncertain, noData }) => uncertain || noData;
      const missed = corners.filter(
        (corner) =>
          !pacenotes.some((note) => (isDoubted(note) ? lies(note, corner) : calls(note, corner) && isSlow(note))),
      );
      const invented = slowIn({ pacenotes }).filter(
        (note) => !isDoubted(note) && !corners.some((corner) => calls(note, corner)),
      );
      expect({ seed, missed, invented: invented.map(({ start, text }) => [start.distance, text]) }).toEqual({
        seed,
        missed: [],
        invented: [],
      });
      [notes, doubted] = [notes + pacenotes.length, doubted + pacenotes.filter(isDoubted).length];
    }
    expect(doubted / notes).toBeLessThan(0.1);
  });
});

describe("a drawn line", () => {
  it("of a few points keeps its turns, as they are no evidence of noise", () => {
    const track = analyzeDriveline([
      [0, 0],
      [0, 15],
      [0, 30],
      [15, 30],
      [30, 30],
    ]);
    expect([track.warnings, track.pacenotes.map(({ text }) => text)]).toEqual([[], ["square right"]]);
    const zigzag = analyzeDriveline([
      [0, 0],
      [50, 0],
      [100, 0],
      [90, -18],
      [140, -18],
      [190, -18],
    ]);
    expect([directionsOf(zigzag), slowIn(zigzag).length]).toEqual([[1, -1], 2]);
  });

  it.each([1, 2.5, 3.5])("that steps %d m aside has no slow corner", (aside) => {
    const jog = [
      [0, 0],
      [60, 0],
      [100, 0],
      [103, aside],
      [150, aside],
      [220, aside],
    ];
    expect(slowIn(analyzeDriveline(jog))).toEqual([]);
  });

  it("keeps such a step where the user vouches for its accuracy", () => {
    const jog = [
      [0, 0],
      [60, 0],
      [100, 0],
      [103, 3.5],
      [150, 3.5],
      [220, 3.5],
    ];
    expect(directionsOf({ pacenotes: slowIn(analyzeDriveline(jog, { accuracy: 0.1 })) })).toEqual([-1, 1]);
  });

  it("calls a long bend with few nodes once", () => {
    const { x, y } = syntheticRoad([straight(200), right(400, 80), straight(200)], { spacing: 1 });
    const nodes = [0, 200, 230, 265, 300, 375, 400, 440, 470, 545, 575, 610, 680, 720, 758, 950];
    expect(directionsOf(analyzeDriveline(nodes.map((node) => [x[node], y[node]])))).toEqual([1]);
  });

  it("of two points is a straight", () => {
    expect(
      analyzeDriveline([
        [0, 0],
        [30, 40],
      ]),
    ).toMatchObject({ length: 50, pacenotes: [] });
  });

  it("shows a turn at one node with a radius that fits its angle and length, and no circle that does not", () => {
    const track = analyzeDriveline([
      [0, 0],
      [50, 0],
      [100, 0],
      [140, 40],
      [180, 80],
    ]);
    const [{ start, end, grading }] = track.pacenotes;
    expect((grading.tightestRadius * grading.angleDegrees * Math.PI) / 180).toBeCloseTo(end.distance - start.distance);
    expect(writeSheet([track])).not.toMatch(/excellent|good/);
  });
});

describe("a recording", () => {
  it("has a noisy sweep called once, near its true radius", () => {
    for (let seed = 1; seed <= 5; seed++) {
      const line = syntheticRoad([straight(300), left(600, 40), straight(300)], { spacing: 15, noise: 0.5, seed });
      const [sweep] = cornersOf(analyzeDriveline(line)).sort((a, b) => b.grading.angleDegrees - a.grading.angleDegrees);
      expect(sweep.grading.angleDegrees).toBeGreaterThan(30);
      expect(sweep.grading.tightestRadius).toBeGreaterThan(450);
    }
  });

  it("has circles that lie on the road where a hairpin follows a long bend", () => {
    const pieces = [straight(100), left(70, 70), left(35, 30), left(9, 140), straight(100)];
    for (const { measurements } of cornersOf(analyzeDriveline(syntheticRoad(pieces)))) {
      expect(Math.max(measurements.corner1.rmse, measurements.corner2?.rmse ?? 0)).toBeLessThan(1.5);
    }
  });

  it("is taken for drawn where its long steps vary more than a vehicle's speed can, and keeps a last short bend", () => {
    const steps = Array.from({ length: 30 }, (_, i) => [[40, 52, 44, 34][i % 4], (i % 3) - 1]);
    let [x, y, heading] = [0, 0, 0];
    const points = [...steps, [27, 0], [12, -26], [8, -21]].map(([metres, degrees]) => {
      heading += (degrees * Math.PI) / 180;
      [x, y] = [x + metres * Math.cos(heading), y + metres * Math.sin(heading)];
      return { x, y };
    });
    const track = analyzeDriveline(points);
    expect(track).toEqual(analyzeDriveline(points, { source: "drawn" }));
    expect(slowIn(track).map(({ structured }) => structured.cornerDirection)).toEqual([1]);
  });

  it("has a hairpin where a map's nodes turn by 145° in a few metres", () => {
    const line = syntheticRoad([straight(100), left(9, 145), straight(100)], { spacing: 6 });
    expect(cornersOf(analyzeDriveline(line, { source: "drawn" }))[0].text).toMatch(/hairpin left/);
  });

  it("calls no four through a phone's noise where a fifth less radius would make a two", () => {
    const severityOf = (radius, options) =>
      cornersOf(analyzeDriveline(syntheticRoad([straight(200), left(radius, 90), straight(200)]), options))[0]
        .structured.cornerSeverity;
    const [TWO, FOUR] = [57, 36];
    const radii = Array.from({ length: 120 }, (_, i) => 35 + i / 4);
    const fours = radii.filter((radius) => severityOf(radius, { accuracy: 0.6 }) === FOUR);
    expect(fours.length).toBeGreaterThan(0);
    expect(severityOf(0.8 * fours[0])).toBeLessThan(TWO);
  });

  it("is trusted as the user says", () => {
    const line = syntheticRoad([straight(200), left(30, 90), straight(200)], { spacing: 10 });
    expect(codesOf(analyzeDriveline(line))).toEqual([]);
    expect(codesOf(analyzeDriveline(line, { accuracy: 4 }))).toContain("noisy-input");
    expect(codesOf(analyzeDriveline(line, { accuracy: 4, source: "drawn" }))).not.toContain("noisy-input");
  });
});
