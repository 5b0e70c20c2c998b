import { describe, expect, it } from "vitest";
import { randomStage, seededRandom, syntheticRoad } from "../../bench/synthetic.js";
import { notebookFromNotes, placeNotes } from "../../src/beamng.js";
import { fromGeographic, writeGeoJson } from "../../src/formats.js";
import { analyzeDriveline, createRoad } from "../../src/index.js";
import { cornerfitError } from "../support/errors.js";
import { codesOf, directionsOf, drive, inDegrees, left, lineOf, right, straight } from "../support/roads.js";

const PIECES = [straight(100), left(50, 90), straight(100), right(30, 120), straight(101)];
const POINTS = drive(PIECES);
const LINE = lineOf(POINTS);
const DEGREES = inDegrees(LINE);
const textsOf = ({ pacenotes }) => pacenotes.map(({ text }) => text);

describe("a road", () => {
  const road = createRoad(LINE);

  it("gives the place, heading, curvature and time at any distance", () => {
    const turned = 41 / 50;
    expect(road.at(141)).toEqual({
      distance: 141,
      x: expect.closeTo(100 + 50 * Math.sin(turned), 1),
      y: expect.closeTo(50 - 50 * Math.cos(turned), 1),
      z: 0,
      heading: expect.closeTo(turned, 2),
      curvature: expect.closeTo(1 / 50, 4),
      time: expect.closeTo(141 / 20, 2),
    });
    expect(road.at(310).curvature).toBeCloseTo(-1 / 30, 3);
    expect(road.at(-5)).toMatchObject({ distance: 0, x: 0, y: 0 });
  });

  it("ends where its line does, whatever is left of the last step", () => {
    for (const length of [1.5, 3.2, 10.9, 11.1, 12]) {
      const short = createRoad({ x: [0, length / 2, length], y: [0, 0, 0] });
      expect(short.at(Infinity)).toMatchObject({ distance: length, x: length });
      expect(short.at(length - 0.3).x).toBeCloseTo(length - 0.3, 9);
      expect(short.locate([length - 0.3, 1]).distance).toBeCloseTo(length - 0.3, 9);
    }
  });

  it("locates a place in metres or in degrees", () => {
    expect(road.locate({ x: 41, y: -3 })).toEqual({ distance: expect.closeTo(41), offset: expect.closeTo(3) });
    const { lat, lon } = inDegrees({ x: [41], y: [-3] });
    const found = createRoad(DEGREES).locate({ lat: lat[0], lon: lon[0] });
    expect(found).toEqual({ distance: expect.closeTo(41, 1), offset: expect.closeTo(3, 1) });
    expect(() => road.locate({ lat: 1, lon: 2 })).toThrow(cornerfitError("invalid-argument", /in metres/));
  });

  it("finds the same nearest point as a search of every step", () => {
    const random = seededRandom(3);
    const winding = createRoad(syntheticRoad(randomStage(random, 20)));
    const places = Array.from({ length: Math.ceil(winding.length * 4) + 1 }, (_, i) => winding.at(i / 4));
    for (let trial = 0; trial < 30; trial++) {
      const [x, y] = [random.between(-200, 2500), random.between(-900, 900)];
      const least = Math.min(...places.map((place) => Math.hypot(place.x - x, place.y - y)));
      expect(winding.locate([x, y]).offset).toBeCloseTo(least, 1);
    }
  });

  it("never changes, whatever happens to its line or to other roads", () => {
    const own = structuredClone(LINE);
    const kept = createRoad(own);
    own.x.fill(0);
    analyzeDriveline(lineOf(drive([straight(50), right(20, 170), straight(900)])));
    expect(() => Object.assign(kept, { length: 1 })).toThrow(TypeError);
    expect(() => kept.laps.pop()).toThrow(TypeError);
    expect(analyzeDriveline(kept)).toEqual(analyzeDriveline(LINE));
    expect(analyzeDriveline(kept, { reverse: true })).toEqual(analyzeDriveline(LINE, { reverse: true }));
  });

  it("is not reversed twice by the options that made it", () => {
    const back = createRoad(LINE, { reverse: true });
    expect(createRoad(back, { reverse: true })).toBe(back);
    expect(directionsOf(analyzeDriveline(back))).toEqual([-1, 1]);
    expect(back.at(0)).toMatchObject(POINTS.at(-1));
  });

  it("keeps its earlier calls when its end is cut off", () => {
    const stage = syntheticRoad(randomStage(seededRandom(5), 40), { spacing: 2.1, noise: 0.003 });
    const callsOf = (cut) => {
      const { pacenotes } = analyzeDriveline({ x: stage.x.slice(0, -cut), y: stage.y.slice(0, -cut) });
      return pacenotes.slice(0, 25).map(({ start, end, text }) => [start.distance, end.distance, text]);
    };
    for (const cut of [7, 40, 333]) expect(callsOf(cut)).toEqual(callsOf(1));
  });
});

describe("the forms of a line", () => {
  const coordinates = DEGREES.lat.map((lat, i) => [DEGREES.lon[i], lat]);
  const geometry = { type: "LineString", coordinates };
  const FORMS = {
    "points as objects": POINTS,
    "points as lists": POINTS.map(({ x, y }) => [x, y]),
    "columns of degrees": DEGREES,
    "points in degrees": coordinates.map(([lon, lat]) => ({ lat, lon })),
    LineString: geometry,
    Feature: { type: "Feature", properties: null, geometry },
    Road: createRoad(LINE),
  };

  it.each(Object.entries(FORMS))("%s gives the same calls", (_, line) => {
    expect(textsOf(analyzeDriveline(line))).toEqual(textsOf(analyzeDriveline(LINE)));
  });

  it("takes a feature's name, and refuses other geometry by name", () => {
    expect(createRoad({ ...FORMS.Feature, properties: { name: "Col" } }).name).toBe("Col");
    expect(() => createRoad({ type: "Polygon", coordinates: [coordinates] })).toThrow(
      cornerfitError("invalid-argument", /Polygon/),
    );
  });

  it("warns of degrees that were given as x and y", () => {
    expect(codesOf(analyzeDriveline({ x: DEGREES.lon, y: DEGREES.lat }))).toContain("looks-like-degrees");
    expect(codesOf(analyzeDriveline(coordinates))).toContain("looks-like-degrees");
    expect(codesOf(analyzeDriveline(LINE))).toEqual([]);
  });
});

describe("direction and lap", () => {
  const lap = [straight(200), left(40, 180), straight(200), left(40, 180)];
  const laps = lineOf(drive([...lap, ...lap, straight(200), left(40, 180)]));

  it("cuts the lap first, and then reverses it", () => {
    const [forward, back] = [false, true].map((reverse) => createRoad(laps, { lap: 1, reverse }));
    expect(back.length).toBeCloseTo(400 + 80 * Math.PI, -1);
    expect([back.at(0).time, back.at(Infinity).time]).toEqual([forward.at(Infinity).time, 0]);
    expect(back.laps).toEqual([{ number: 1, start: 0, end: back.length }]);
  });

  it("lists the laps in driving order", () => {
    expect(createRoad(laps).laps.map(({ number, start }) => [number, Math.round(start / 651)])).toEqual([
      [1, 0],
      [2, 1],
      [3, 2],
    ]);
    expect(createRoad(laps, { reverse: true }).laps.map(({ number }) => number)).toEqual([3, 2, 1]);
  });

  it("need not be repeated to the writers", () => {
    const line = fromGeographic(DEGREES);
    const track = analyzeDriveline(line, { reverse: true });
    const road = createRoad(line, { reverse: true });
    for (const given of [line, road]) {
      const [lon, lat] = JSON.parse(writeGeoJson([track], [given])).features[0].geometry.coordinates[0];
      expect(track.pacenotes[0].start).toMatchObject({ lat: expect.closeTo(lat, 6), lon: expect.closeTo(lon, 6) });
      const notebook = notebookFromNotes(track.pacenotes, { driveline: given });
      const [first] = notebook.pacenotes[0].pacenoteWaypoints;
      expect(first.normal[0]).toBeCloseTo(-Math.cos(Math.PI / 6), 1);
      expect(placeNotes(notebook, road).map(({ start }) => start)).toEqual(
        track.pacenotes.map(({ start }) => expect.closeTo(start.distance)),
      );
    }
  });
});
