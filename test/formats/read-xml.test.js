import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { readPoints, readTracks } from "../../src/formats.js";
import { cornerfitError } from "../support/errors.js";
import { codesOf, columnsOf, gpxOf, gpxPoints, gpxTrack } from "../support/tracks.js";

const LATS = [46.5, 46.5001, 46.5003];
const LONS = [10.4, 10.4002, 10.4003];
const HEIGHTS = [1800, 1800.5, 1802];
const TIMES = [0, 1, 2].map((second) => `2024-06-01T09:30:0${second}Z`);
const SECONDS = [1717234200, 1717234201, 1717234202];
const each = (write) => LATS.map((lat, i) => write(lat, LONS[i], HEIGHTS[i], TIMES[i])).join("\n");
const placesOf = (line) => columnsOf(line, ["lat", "lon", "z", "time"]);
const northFrom = (lat) => [0, 1, 2].map((i) => [lat + i / 10_000, 10.4]);
const summary = (text, options) => readTracks(text, options).map(({ name, x }) => `${name}: ${x.length}`);

const GPX = gpxOf(
  "<metadata><name>Not this</name><time>2020-01-01T00:00:00Z</time></metadata>\n",
  gpxTrack(
    "Col &amp; <![CDATA[côte]]>",
    LATS.map((lat, i) => [lat, LONS[i], `<ele>${HEIGHTS[i]}</ele><time>${TIMES[i]}</time><name>Nor this</name>`]),
  ),
);
const kmlOf = (...geometries) =>
  `<kml><Document><name>Not this</name>\n${geometries.map((geometry) => `<Placemark><name>Col &amp; côte</name>${geometry}</Placemark>`).join("")}</Document></kml>`;
const LINE_STRING = `<LineString><coordinates>\n${each((lat, lon, z) => `  ${lon},${lat},${z}`)}\n</coordinates></LineString>`;
const KML = kmlOf(
  `<gx:Track>${each((...point) => `<when>${point[3]}</when>`)}${each((lat, lon, z) => `<gx:coord>${lon} ${lat} ${z}</gx:coord>`)}</gx:Track>`,
);
const TRACKPOINTS = each(
  (lat, lon, z, time) =>
    `<Trackpoint><Time>${time}</Time><Position><LatitudeDegrees>${lat}</LatitudeDegrees><LongitudeDegrees>${lon}</LongitudeDegrees></Position><AltitudeMeters>${z}</AltitudeMeters></Trackpoint>`,
);
const tcxOf = (body) => `<TrainingCenterDatabase>${body}</TrainingCenterDatabase>`;
const TCX = tcxOf(`<Courses><Course><Name>Col &amp; côte</Name><Track>${TRACKPOINTS}</Track></Course></Courses>`);

describe.each(Object.entries({ GPX, KML, TCX }))("%s", (_, text) => {
  it.each([
    ["as it is", text],
    ["with a byte-order mark and CRLF", Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
    ["after blank lines", `\n\n  ${text}`],
    ["with a namespace prefix", text.replace(/<(\/?)(?!gx:)(?=\w)/g, "<$1ns0:")],
    ["gzipped", gzipSync(text)],
  ])("is read %s", (_, input) => {
    const [line, ...others] = readTracks(input);
    expect(placesOf(line)).toEqual({ lat: LATS, lon: LONS, z: HEIGHTS, time: SECONDS });
    expect([line.name, line.warnings, others]).toEqual(["Col & côte", [], []]);
  });

  it("is refused wherever it is cut off", () => {
    for (let end = 1; end < text.trimEnd().length; end++) {
      expect(() => readTracks(text.slice(0, end))).toThrow(cornerfitError("invalid-file", /^line \d+: .*cut off/));
    }
  });
});

describe("GPX", () => {
  const route = `<rte><name>Plan</name>${gpxPoints(northFrom(47), "rtept")}</rte>`;

  it("keeps tracks apart even where they touch, and picks one", () => {
    const text = gpxOf(gpxTrack("SS1", northFrom(46)), gpxTrack("", northFrom(46.0002)));
    expect(summary(text, { name: "logs/day.gpx.gz" })).toEqual(["SS1: 3", "day 2: 3"]);
    expect(summary(text, { track: "2" })).toEqual(["track 2: 3"]);
    const twins = gpxOf(gpxTrack("SS1", northFrom(46)), gpxTrack("SS1", northFrom(47)));
    expect(() => summary(twins, { track: "SS1" })).toThrow(cornerfitError("ambiguous-input", /a number/));
  });

  it("joins segments that carry on, and splits where road is missing", () => {
    const text = gpxOf(gpxTrack("SS1", northFrom(46), northFrom(46.0003), [], northFrom(46.01)));
    expect(summary(text)).toEqual(["SS1 (part 1): 6", "SS1 (part 2): 3"]);
    expect(readTracks(text).map(codesOf)).toEqual([[], ["track-split"]]);
  });

  it("joins segments that a logger begins at speed", () => {
    const fixes = [0, 1, 2, 3, 4, 5].map((i) => [46 + i / 2000, 10, `<time>2024-06-01T09:30:0${i}Z</time>`]);
    expect(summary(gpxOf(gpxTrack("Laps", fixes.slice(0, 3), fixes.slice(3))))).toEqual(["Laps: 6"]);
  });

  it("reads routes only where there is no track", () => {
    expect(summary(gpxOf(route, gpxTrack("Empty", [])))).toEqual(["Plan: 3"]);
    const [line, ...others] = readTracks(gpxOf(route, gpxTrack("Drive", northFrom(46))));
    expect([line.name, codesOf(line), others]).toEqual(["Drive", ["routes-ignored"], []]);
  });

  it("follows the road that Garmin puts between route points", () => {
    const road = `<extensions>${gpxPoints(northFrom(47.0001), "gpxx:rpt")}</extensions>`;
    const ends = gpxPoints([[47, 10.4, road]], "rtept") + gpxPoints([[47.001, 10.4]], "rtept");
    expect(summary(gpxOf(`<rte>${ends}</rte>`))).toEqual(["track: 5"]);
  });

  it("prefers an accuracy in metres to HDOP", () => {
    const inner = ["<hdop>2</hdop>", "<hdop>2</hdop><extensions><a:accuracy>25</a:accuracy></extensions>", ""];
    const points = northFrom(46).map((point, i) => [...point, inner[i]]);
    expect([...readTracks(gpxOf(gpxTrack("", points)))[0].accuracy]).toEqual([6, 25, Number.NaN]);
  });

  it("gives waypoints to a circle fit, but never drives them", () => {
    const text = gpxOf(gpxPoints(northFrom(46), "wpt"));
    expect(readPoints(text).y[2]).toBeCloseTo(22.23, 2);
    expect(() => readTracks(text)).toThrow(cornerfitError("invalid-file", /no track or route, only 3 waypoints/));
  });
});

describe("KML and TCX", () => {
  it("reads each line, and leaves out pins", () => {
    const lines = readTracks(kmlOf("<Point><coordinates>1,2</coordinates></Point>", LINE_STRING, LINE_STRING));
    expect(lines.map(placesOf)).toEqual(Array(2).fill({ lat: LATS, lon: LONS, z: HEIGHTS }));
  });

  it("takes no heights from a line drawn on the ground", () => {
    const [line] = readTracks(kmlOf(LINE_STRING.replace(/,18[\d.]+/g, ", 0")));
    expect(placesOf(line)).toEqual({ lat: LATS, lon: LONS });
  });

  it("reads a polygon's outline as a lap, without its holes", () => {
    const ring = LINE_STRING.replaceAll("LineString", "LinearRing");
    const polygon = `<Polygon><outerBoundaryIs>${ring}</outerBoundaryIs><innerBoundaryIs>${ring}</innerBoundaryIs></Polygon>`;
    expect(summary(kmlOf(polygon))).toEqual(["Col & côte: 3"]);
  });

  it("opens a KMZ", () => {
    const kmz = zipSync({ "icon.png": Buffer.from("-"), "doc.kml": Buffer.from(KML) });
    expect(readTracks(kmz)).toEqual(readTracks(KML));
  });

  it("makes a track of each activity, over its laps and past points without a position", () => {
    const lap = `<Lap><Track><Trackpoint><Time>${TIMES[0]}</Time></Trackpoint>${TRACKPOINTS}</Track></Lap>`;
    const next = lap.replaceAll(">46.500", ">46.5003").replaceAll(">46.5<", ">46.5003<").replace(">10.4<", ">10.4003<");
    const text = tcxOf(`<Activity><Id>A</Id>${lap}${next}</Activity><Activity><Id>B</Id>${lap}</Activity>`);
    expect(summary(text)).toEqual(["A: 6", "B: 3"]);
  });
});

describe("XML that cannot be read", () => {
  it.each([
    [GPX.replace("46.5001", "north"), "invalid-file", /line 6: lat must be a finite number, got "north"/],
    [`\n\n${GPX.replace("46.5001", "NaN")}`, "non-finite", /line 8: lat/],
    [GPX.replace(' lon="10.4003"', ""), "invalid-file", /line 7: lon is missing/],
    [GPX.replace(TIMES[1], "noon"), "invalid-file", /line 6: a time must be like/],
    [GPX.replace("</trkseg>", ""), "invalid-file", /line 8: not valid XML/],
    [kmlOf(LINE_STRING.replace("46.5001", "96")), "invalid-file", /line 4: a latitude/],
    [kmlOf(), "invalid-file", /no LineString/],
    [tcxOf(""), "invalid-file", /no activity or course/],
    ["<!DOCTYPE rss>\n<rss></rss>", "invalid-file", /line 2: .*GPX, KML or TCX, got "rss"/],
    ['<!DOCTYPE gpx [<!ENTITY a "b">]><gpx>&a;</gpx>', "invalid-file", /undefined entity/],
  ])("case %#", (text, code, message) => expect(() => readTracks(text)).toThrow(cornerfitError(code, message)));
});

describe("compressed files", () => {
  const packed = gzipSync(GPX, { level: 0 });

  it("reads a gzip file of several members", () => {
    expect(readTracks(Buffer.concat([gzipSync(GPX.slice(0, 99)), gzipSync(GPX.slice(99))]))).toEqual(readTracks(GPX));
  });

  it.each([
    ["cut off", packed.subarray(0, -30), /cut off or damaged/],
    ["with one digit changed", packed.with(packed.indexOf("46.5001") + 6, 0x39), /cut off or damaged/],
    ["that is a workbook", zipSync({ "xl/workbook.xml": Buffer.from("<a/>") }), /save the sheet as CSV/],
  ])("refuses one %s", (_, bytes, message) => {
    expect(() => readTracks(bytes)).toThrow(cornerfitError("invalid-file", message));
  });
});
