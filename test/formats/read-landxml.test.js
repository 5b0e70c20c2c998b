import { readFileSync } from "node:fs";
import { fitPolyline, measureCurves } from "cornerfit";
import { readPolylines, readTracks, writeLandXml } from "cornerfit/formats";
import { expect, it } from "vitest";
import { landXmlAlignments } from "../support/cad-readers.js";
import { furthest, pairsOf, placesOf } from "../support/chains.js";
import { cornerfitError } from "../support/errors.js";
import { dataPath, describeWithRealData } from "../support/real-data.js";
import { codesOf, lengthOf } from "../support/tracks.js";

const METRIC = '<Metric linearUnit="meter"/>';
const alignment = (name, elements, rest = "") =>
  `<Alignment name="${name}" staStart="1000"><CoordGeom>${elements}</CoordGeom>${rest}</Alignment>`;
const fileOf = (alignments, units = METRIC, rest = "") =>
  `<LandXML><Units>${units}</Units><Alignments>${alignments}</Alignments>${rest}</LandXML>`;

/** North for 100, and a quarter circle of radius 50 to the right. */
const NORTH = "<Line><Start>0 0</Start><End>100 0</End></Line>";
const RIGHT = '<Curve rot="cw" length="78.54"><Start>100 0</Start><Center>100 50</Center><End>150 50</End></Curve>';
const BEND = alignment("Bend", NORTH + RIGHT);

it.each([
  [METRIC, 1],
  ['<Metric linearUnit="millimeter"/>', 0.001],
  ['<Imperial linearUnit="foot"/>', 0.3048],
  ['<Imperial linearUnit="USSurveyFoot"/>', 1200 / 3937],
])("reads northing first, in %s", (units, size) => {
  const [line] = readPolylines(fileOf(BEND, units));
  expect(
    pairsOf(line)
      .at(-1)
      .map((metres) => metres / size),
  ).toEqual([expect.closeTo(50, 9), expect.closeTo(150, 9)]);
  expect(lengthOf(line) / size).toBeCloseTo(178.54, size < 0.01 ? 0 : 2);
});

it("reads each alignment, parts one that breaks off, and leaves parcels out", () => {
  const beyond = "<Line><Start>300 0</Start><End>400 0</End></Line>";
  const parcels = `<Parcels><Parcel><CoordGeom>${NORTH}</CoordGeom></Parcel></Parcels>`;
  const lines = readTracks(fileOf(BEND + alignment("A &amp; B", NORTH + beyond), METRIC, parcels));
  expect(lines.map((line) => [line.name, ...codesOf(line)])).toEqual([
    ["Bend"],
    ["A & B (part 1)"],
    ["A & B (part 2)", "track-split"],
  ]);
  expect(measureCurves(lines[0]).curves).toMatchObject([{ direction: "right", radius: expect.closeTo(50, 1) }]);
});

it("reads named points, chains, irregular lines, and arcs without a centre or round a whole circle", () => {
  const named = '<CgPoints><CgPoint name="a">0 0</CgPoint><CgPoint name="b">100 0</CgPoint></CgPoints>';
  const [bend] = readTracks(fileOf(BEND));
  for (const elements of [
    `<Line><Start pntRef="a"/><End pntRef="b"/></Line>${RIGHT}`,
    `<Chain>a b</Chain>${RIGHT}`,
    `<IrregularLine><Start>0 0</Start><End>100 0</End><PntList2D>0 0 40 0 100 0</PntList2D></IrregularLine>${RIGHT}`,
    `${NORTH}<Curve rot="cw" radius="50"><Start>100 0</Start><End>150 50</End></Curve>`,
  ]) {
    const [line] = readTracks(fileOf(alignment("a", elements), METRIC, named));
    expect([line.x.length, furthest(pairsOf(line), pairsOf(bend))]).toEqual([bend.x.length, expect.closeTo(0, 6)]);
  }
  const circle = '<Curve rot="ccw" length="314.159"><Start>0 50</Start><Center>0 0</Center><End>0 50</End></Curve>';
  expect(lengthOf(readPolylines(fileOf(alignment("a", circle)))[0])).toBeCloseTo(100 * Math.PI, 2);
});

it.each([
  ["clothoid", (t) => t],
  ["bloss", (t) => 3 * t ** 2 - 2 * t ** 3],
  ["cosine", (t) => (1 - Math.cos(Math.PI * t)) / 2],
  ["sinusoid", (t) => t - Math.sin(2 * Math.PI * t) / (2 * Math.PI)],
  ["biquadratic", (t) => (t < 0.5 ? 2 * t ** 2 : 1 - 2 * (1 - t) ** 2)],
])("follows a %s spiral", (type, share) => {
  const places = [[0, 0]];
  for (let i = 0, heading = 1; i < 1200; i++) {
    const turn = (-0.1 * (1 - share((i + 0.5) / 1200))) / 90;
    places.push([places[i][0] + 0.1 * Math.cos(heading + turn / 2), places[i][1] + 0.1 * Math.sin(heading + turn / 2)]);
    heading += turn;
  }
  const figures = `spiType="${type}" rot="cw" length="120" radiusStart="90" radiusEnd="INF"`;
  const spiral = `<Spiral ${figures}><Start>0 0</Start><End>${places.at(-1).toReversed().join(" ")}</End></Spiral>`;
  expect(furthest(pairsOf(readTracks(fileOf(alignment("a", spiral)))[0]), places)).toBeLessThan(0.001);
});

it("takes heights from the profile, by station", () => {
  const points = '<PVI>1000 10</PVI><ParaCurve length="40">1050 12</ParaCurve><PVI>1100 10</PVI>';
  const [{ z }] = readTracks(fileOf(alignment("a", NORTH, `<Profile><ProfAlign>${points}</ProfAlign></Profile>`)));
  // Grades of 4% up and down: the curve passes 8% of 40 m over 8 below their meeting.
  expect([0, 30, 40, 50, 100].map((i) => z[i])).toEqual(
    [10, 11.2, 11.5, 11.6, 10].map((height) => expect.closeTo(height, 9)),
  );
});

it.each([
  [/"Bend": element 2 \(Curve\).*northing first/, fileOf(BEND.replace('"cw"', '"ccw"'))],
  [/element 2 \(Curve\): its radius/, fileOf(BEND.replace("100 50", "100 40"))],
  [/element 1 \(Line\): it has no End/, fileOf(BEND.replace("<End>100 0</End>", ""))],
  [/a point must be a northing/, fileOf(BEND.replace("100 50", "100"))],
  [/no CgPoint is named "z"/, fileOf(alignment("a", "<Chain>z y</Chain>"))],
  [
    /spiType must be one of/,
    fileOf(alignment("a", '<Spiral spiType="radioid"><Start>0 0</Start><End>9 0</End></Spiral>')),
  ],
  [/a unit must be one of/, fileOf(BEND, '<Metric linearUnit="cubit"/>')],
  [/no Units/, fileOf(BEND, "")],
  [/holds no alignment/, fileOf("")],
  [/cut off/, fileOf(BEND).slice(0, -40)],
])("refuses a file with %s", (message, xml) => {
  expect(() => readTracks(xml)).toThrow(cornerfitError("invalid-file", message));
});

it("refuses an alignment that would make too many points", () => {
  const xml = fileOf(alignment("a", NORTH.replace("100 0", "1e12 0")));
  expect(() => readTracks(xml)).toThrow(cornerfitError("limit-exceeded"));
});

describeWithRealData("real designs", () => {
  it.each(["M3", "Y10", "Y11"])("%s comes back from a round trip", (name) => {
    const xml = readFileSync(dataPath("alignments", `${name}_RS-CL.tg.xml`), "latin1");
    const [line] = readPolylines(xml);
    const written = writeLandXml([fitPolyline(line, { tolerance: 0.001 })], { lines: [line] });
    const [[design], [ours]] = [xml, written].map(landXmlAlignments);
    expect(ours.map(({ kind }) => kind)).toEqual(design.map(({ kind }) => kind));
    for (const [i, { startCurvature, length }] of design.entries()) {
      expect(Math.abs(ours[i].startCurvature - startCurvature)).toBeLessThanOrEqual(1e-4 * Math.abs(startCurvature));
      expect(Math.abs(ours[i].length - length)).toBeLessThan(0.1);
    }
    expect(furthest(placesOf(ours, 5), placesOf(design, 0.1))).toBeLessThan(0.001);
    const [again] = readPolylines(written);
    expect(again.grid).toEqual({ unit: "metre", name: "GK21", epsg: 3875 });
    expect(again.z.at(-1)).toBeCloseTo(line.z.at(-1), 3);
  });
});
