import { createRoad, fitAlignment, fitPolyline, measureCurves } from "cornerfit";
import { readPolylines, readTracks, writeDxf, writeLandXml, writeOpenDrive, writeSvg } from "cornerfit/formats";
import { describe, expect, it } from "vitest";
import { recorded } from "../../bench/designs.js";
import { describeWithBrowser, launchChromium } from "../support/browser.js";
import {
  describeWithCadReaders,
  landXmlAlignments,
  openDriveRoads,
  projectedBy,
  readWithEzdxf,
  readWithGdal,
  readWithNetconvert,
} from "../support/cad-readers.js";
import { expectSmooth, furthest, jointOf, pairsOf, placesOf, traced } from "../support/chains.js";
import { cornerfitError } from "../support/errors.js";
import { readSvg } from "../support/svg.js";
import { csvOf, onEarth, WGS84 } from "../support/tracks.js";

/** Elements from `[length, curvature, curvature at the end, radians turned before it]`. */
function chained(steps, start = { x: 1000, y: -500 }, heading = 0.4) {
  return steps.map(([length, startCurvature, endCurvature = startCurvature, corner = 0]) => {
    const type = startCurvature !== endCurvature ? "spiral" : startCurvature ? "arc" : "line";
    const element = { type, start, heading: heading + corner, length, startCurvature, endCurvature };
    const end = traced(element, 0.1);
    [start, heading] = [{ x: end.places.at(-1)[0], y: end.places.at(-1)[1] }, end.heading];
    return element;
  });
}

const NAME = 'Küste <"A" & ^B\\> 道\n';
/** It has a spiral from left to right, one that curls up, a corner, and an arc of 330°. */
const AWKWARD = {
  name: NAME,
  maxError: 0.1,
  elements: chained([
    [50, 0],
    [40, 0, 1 / 30],
    [20, 1 / 30],
    [90, 1 / 30, -1 / 40],
    [60, 0, 0, 1],
    [230, -1 / 40],
    [150, 0, 1 / 20],
  ]),
};
const RING = { name: NAME, maxError: 0.1, elements: chained([[200 * Math.PI, 0.01]], { x: 1300, y: -400 }) };
const TRUTH = [AWKWARD, RING].map(({ elements }) => placesOf(elements, 0.2));
const sparse = (places, stride) => places.filter((_, i) => i % stride === 0);
/** How far either of two lines strays from the other. */
const between = (a, b) => Math.max(furthest(sparse(a, 7), b), furthest(sparse(b, 7), a));
const valuesOf = (xml, kind, key) =>
  readSvg(xml)
    .tags.filter(({ name }) => name === kind)
    .map(({ attributes }) => attributes[key]);

const DESIGN = [
  [300, 0],
  [60, 0, 1 / 80],
  [80, 1 / 80],
  [60, 1 / 80, 0],
  [500, 0],
  [200, -1 / 400],
  [300, 0],
];
const ROAD = recorded(DESIGN);
const inDegrees = (places) => ({ lat: places.map(([lat]) => lat), lon: places.map(([, lon]) => lon) });

describe("LandXML", () => {
  it("holds every element so that its own points and figures redraw it", () => {
    const xml = writeLandXml([AWKWARD, RING]);
    expect(valuesOf(xml, "Alignment", "name")).toEqual([NAME.trim(), `${NAME.trim()} (2)`]);
    for (const [i, elements] of landXmlAlignments(xml).entries()) {
      expect(between(placesOf(elements, 0.2), TRUTH[i])).toBeLessThan(0.001);
      for (const element of elements)
        expect(jointOf(element, { start: element.end, heading: 0 }).gap).toBeLessThan(1e-6);
    }
    const again = readPolylines(xml).map(pairsOf);
    expect(Math.max(...again.map((places, i) => between(places, TRUTH[i])))).toBeLessThan(0.001);
  });

  it("keeps a file's grid and feet, and gives OpenDRIVE metres", () => {
    const grid = { unit: "us-survey-foot", epsg: 2230, name: "CA83-VIF" };
    const track = measureCurves({ ...ROAD, grid });
    const xml = writeLandXml([track]);
    expect([valuesOf(xml, "Imperial", "linearUnit"), valuesOf(xml, "CoordinateSystem", "epsgCode")]).toEqual([
      ["USSurveyFoot"],
      ["2230"],
    ]);
    expect(Number(valuesOf(xml, "Curve", "radius")[0])).toBeCloseTo(80 / 0.3048006, 0);
    const [line] = readPolylines(xml);
    expect([line.grid, furthest(pairsOf(ROAD), pairsOf(line)) < 0.01]).toEqual([grid, true]);
    const fitted = fitPolyline(line, { tolerance: 0.01, spirals: true });
    expect(fitted.length).toBeCloseTo(track.length / 0.3048006, 0);
    expect(furthest(pairsOf(ROAD), placesOf(openDriveRoads(writeOpenDrive([fitted]))[0], 0.5))).toBeLessThan(0.02);
  });

  it("has an alignment on each side of a gap, and the line's heights", () => {
    const heightAt = (x) => 100 + 8 * Math.sin(x / 90);
    const points = pairsOf(ROAD).map(([x, y], i) => ({ x, y, z: heightAt(x), time: i / 10 }));
    const road = createRoad(
      points.filter((_, i) => i < 300 || i > 450),
      { reverse: true },
    );
    const parts = readTracks(writeLandXml([measureCurves(road)], { lines: [road] }));
    expect(parts.map(({ name }) => name)).toEqual(["alignment (part 1)", "alignment (part 2)"]);
    for (const { x, z } of parts)
      expect(Math.max(...x.map((east, i) => Math.abs(z[i] - heightAt(east))))).toBeLessThan(0.1);
  });
});

it("follows a closed line's places and heights from wherever its chain starts", () => {
  const places = [
    [50, 0],
    [100, 0],
    [100, 80],
    [0, 80],
    [0, 0],
    [50, 0],
  ];
  const line = { ...inDegrees(onEarth(places, 50, 6)), z: places.map(([x, y]) => 10 + x / 10 + y / 20) };
  const track = fitPolyline(line, { tolerance: 0.01 });
  const starts = track.elements.map(({ start }) => start);
  expect(starts.map(({ z }) => Math.round(z)).sort()).toEqual([10, 14, 20, 24]);
  for (const { start, endDistance, length } of track.elements) {
    expect(endDistance - start.distance).toBeCloseTo(length, 2);
    expect(WGS84.Inverse(start.lat, start.lon, ...onEarth([[start.x + 50, start.y]], 50, 6)[0]).s12).toBeLessThan(
      0.002,
    );
  }
  const [{ z }] = readPolylines(writeLandXml([track], { lines: [line] }));
  expect([z[0], z.at(-1)]).toEqual([expect.closeTo(starts[0].z, 2), expect.closeTo(starts[0].z, 2)]);
});

it("passes over an element without length, and keeps a tiny one tangent", () => {
  const track = measureCurves(inDegrees(onEarth(pairsOf(ROAD), 20, 7)));
  const [first, second, ...rest] = track.elements;
  const stubs = [1e-13, 1e-5].map((length) => ({
    ...second,
    type: "line",
    length,
    startCurvature: 0,
    endCurvature: 0,
  }));
  const roads = openDriveRoads(writeOpenDrive([{ ...track, elements: [first, ...stubs, second, ...rest] }]));
  expect(roads.map(({ length }) => length)).toEqual([track.elements.length + 1]);
  for (let i = 1; i < 4; i++) expectSmooth(roads[0][i - 1], roads[0][i], 2e-5);
});

it("gives the end of a log that stood there one place, on the plane and on the earth", () => {
  const degrees = onEarth([[-0.6, -0.2], [-0.3, -0.1], [-0.1, 0], ...pairsOf(ROAD)], 20, 7);
  const { end } = measureCurves(inDegrees(degrees), { reverse: true });
  expect(WGS84.Inverse(...degrees[0], end.lat, end.lon).s12).toBeCloseTo(Math.hypot(end.x, end.y), 3);
});

it("refuses lines that share no grid, or lie too far apart for one", () => {
  const [here, there] = [7, 97].map((lon) => measureCurves(inDegrees(onEarth(pairsOf(ROAD), 20, lon))));
  expect(() => writeDxf([here, measureCurves(ROAD)])).toThrow(cornerfitError("invalid-argument", /one grid/));
  expect(() => writeDxf([here, there])).toThrow(cornerfitError("limit-exceeded", /too far/));
  expect(() => writeSvg([AWKWARD], { projection: "utm" })).toThrow(cornerfitError("invalid-option", /in degrees/));
});

describeWithCadReaders("the CAD formats in other programs", () => {
  it("DXF has true arcs in ezdxf and GDAL", () => {
    const dxf = writeDxf([AWKWARD, RING]);
    const { units, faults, lines } = readWithEzdxf(dxf);
    expect({ units, faults }).toEqual({ units: 0, faults: [] });
    expect(lines.map(({ layer, isClosed }) => [layer, isClosed])).toEqual([
      ["Kuste_A_B", false],
      ["Kuste_A_B_2", true],
    ]);
    expect(lines[0].about).toEqual([NAME.trim(), "Maximum error 0.1"]);
    for (const { radius } of lines[1].parts) expect(radius).toBeCloseTo(100, 6);
    for (const [i, { parts }] of lines.entries())
      expect(
        furthest(
          sparse(
            parts.flatMap(({ places }) => places),
            25,
          ),
          TRUTH[i],
        ),
      ).toBeLessThan(0.0012);
    for (const [i, places] of readWithGdal(dxf).entries()) expect(between(places, TRUTH[i])).toBeLessThan(0.003);
  });

  it("DXF keeps a part's unit and its corner radius, however small it is", () => {
    const corners = [
      [3, 2],
      [-3, 2],
      [-3, -2],
      [3, -2],
    ];
    const outline = corners.flatMap(([x, y], k) =>
      Array.from({ length: 41 }, (_, i) => (k + i / 40) * (Math.PI / 2)).map((a) => [x + Math.cos(a), y + Math.sin(a)]),
    );
    const table = csvOf(
      "x (mm),y (mm)",
      [...outline, outline[0]].map((place) => place.map((value) => value / 1000)),
    );
    const { units, lines } = readWithEzdxf(writeDxf([fitPolyline(readPolylines(table)[0], { tolerance: 1e-6 })]));
    const radii = lines[0].parts.flatMap(({ radius }) => (radius ? Number((1000 * radius).toFixed(3)) : []));
    expect([units, lines[0].isClosed, lines[0].parts.length, radii]).toEqual([4, true, 8, [1, 1, 1, 1]]);
  });

  it("OpenDRIVE has a lane each way in SUMO, linked at a corner and round a lap", () => {
    const xodr = writeOpenDrive([AWKWARD, RING], { laneWidth: 3 });
    const roads = openDriveRoads(xodr);
    for (const road of roads) for (let i = 1; i < road.length; i++) expectSmooth(road[i - 1], road[i], 1e-6);
    const { lanes, links } = readWithNetconvert(xodr);
    expect(links).toEqual(expect.arrayContaining(["-1 -2", "2 1", "-3 -4", "-4 -3", "3 4", "4 3"]));
    expect(new Set(lanes.map(({ edge, width }) => `${edge} ${width}`))).toEqual(
      new Set([1, 2, 3, 4, -1, -2, -3, -4].map((edge) => `${edge} 3`)),
    );
    for (const { edge, places } of lanes) {
      const reference = placesOf(roads[Math.abs(edge) - 1], 0.2);
      const offsets = places.slice(2, -2).map((place) => furthest([place], reference));
      expect(Math.abs(offsets.sort((a, b) => a - b)[offsets.length >> 1] - 1.5)).toBeLessThan(0.02);
      expect(Math.max(...offsets)).toBeLessThan(1.6);
    }
  });

  it("OpenDRIVE has the line's heights in SUMO", () => {
    const line = { ...ROAD, z: ROAD.x.map((x) => 50 + 5 * Math.sin(x / 70)) };
    const xodr = writeOpenDrive([fitPolyline(line, { tolerance: 0.05, reverse: true })], {
      lines: [line],
      reverse: true,
    });
    const places = readWithNetconvert(xodr).lanes.flatMap((lane) => lane.places);
    expect(Math.max(...places.map(([x, , z]) => Math.abs(z - 50 - 5 * Math.sin(x / 70))))).toBeLessThan(0.2);
  });

  const OVAL = Array.from({ length: 1500 }, (_, i) => (i * Math.PI) / 750).map((a) => [
    4e4 * Math.cos(a),
    2e4 * Math.sin(a),
  ]);

  /** 150 km across UTM zones: straights of 20 km between bends. */
  function longRoute(lat, lon) {
    const places = [[lat, lon]];
    for (let i = 0, bearing = 60; i < 7 * 41; i++) {
      const { lat2, lon2, azi2 } = WGS84.Direct(...places.at(-1), bearing, i % 41 < 20 ? 1000 : 30);
      places.push([lat2, lon2]);
      bearing = azi2 + (i % 41 < 20 ? 0 : i % 82 < 41 ? 2 : -2);
    }
    return places;
  }

  it.each([
    ["a long route in the north", longRoute(69, 17), 32634],
    ["one across the date line", longRoute(-17, 179.5), 32701],
    ["a ring 80 km across", onEarth([...OVAL, OVAL[0]], 45, 11.9), 32632],
  ])("%s lies where PROJ puts it, on the grid that each file declares", (_, degrees, epsg) => {
    const track = fitPolyline(inDegrees(degrees), { tolerance: 0.2, reverse: true });
    const [xml, xodr] = [writeLandXml([track]), writeOpenDrive([track])];
    const local = writeLandXml([track], { projection: "local" });
    expect(valuesOf(xml, "CoordinateSystem", "epsgCode")).toEqual([String(epsg)]);
    expect(writeDxf([track]).split("\n")[1]).toContain(`EPSG:${epsg}`);
    for (const [system, elements] of [
      [`EPSG:${epsg}`, landXmlAlignments(xml)[0]],
      [valuesOf(local, "CoordinateSystem", "ogcWktCode")[0], landXmlAlignments(local)[0]],
      [/CDATA\[(.*?)]/.exec(xodr)[1], openDriveRoads(xodr).flat()],
    ]) {
      const places = elements.flatMap(
        (each) => traced(each, each.startCurvature ? Math.sqrt(0.008 / Math.abs(each.startCurvature)) : 1e4).places,
      );
      expect(furthest(sparse(projectedBy(system, degrees), 3), places)).toBeLessThan(track.maxError * 1.002 + 0.012);
      const joints = elements.slice(1).map((next, i) => jointOf(elements[i], next));
      expect(Math.max(...joints.map(({ gap }) => gap))).toBeLessThan(1e-4);
      expect(Math.max(...joints.map(({ kink }) => kink))).toBeLessThan(4e-5);
    }
  });

  it.each([false, true])("a measured road lies on its points, with the grid's radii (reversed: %s)", (reverse) => {
    const degrees = onEarth(pairsOf(ROAD), -33.9, 20.9);
    const track = measureCurves(inDegrees(degrees), { reverse });
    const onGrid = projectedBy("EPSG:32734", degrees);
    expect(furthest(onGrid, readWithGdal(writeDxf([track]))[0])).toBeLessThan(0.02);
    const radii = valuesOf(writeLandXml([track]), "Curve", "radius").map(Number);
    for (const [i, { radius }] of track.curves.entries()) expect(radii[i] / radius).toBeCloseTo(0.9996, 5);
  });
});

describeWithBrowser("SVG in Chromium", () => {
  it("has the lines in their places, the curves by class, and a part at its real size", async () => {
    const browser = await launchChromium();
    const page = await browser.newPage();
    const read = async (svg) => {
      await page.goto(`data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`);
      return page.evaluate(() => {
        const root = document.documentElement;
        const [left, top] = ["left", "top"].map((side) => Number(root.dataset[side]));
        const paths = [...root.querySelectorAll("path")].map((path) => {
          const length = path.getTotalLength();
          const points = Array.from({ length: 101 }, (_, i) => path.getPointAtLength((length * i) / 100));
          const places = points.map(({ x, y }) => [left + x, top - y]);
          return {
            group: path.parentNode.id,
            title: path.textContent,
            length,
            places,
            pixels: path.getBoundingClientRect().width,
          };
        });
        return paths;
      });
    };
    try {
      const shapes = await read(writeSvg([AWKWARD, RING]));
      expect(shapes[0].title).toBe(`${NAME.trim()}: Maximum error 0.1`);
      for (const [i, { places, length }] of shapes.entries()) {
        // Chromium draws an arc as cubics, which are good to 0.03% of its radius.
        expect(furthest(places, TRUTH[i])).toBeLessThan(0.04);
        expect(length / [640, 200 * Math.PI][i]).toBeCloseTo(1, 3);
      }
      const map = await read(writeSvg([measureCurves(ROAD)]));
      expect(map.map(({ group, length }) => [group, Math.round(length / 10) * 10])).toEqual([
        ["alignments", 1500],
        ["class-B", 200],
        ["class-E", 200],
      ]);
      const inch = {
        ...fitAlignment(
          [
            [0, 0],
            [1, 0],
            [1, 1],
          ],
          { tolerance: 0.01 },
        ),
        grid: { unit: "inch" },
      };
      expect((await read(writeSvg([inch])))[0].pixels).toBeCloseTo(96, 1);
    } finally {
      await browser.close();
    }
  });
});
