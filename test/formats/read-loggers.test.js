import { readFileSync } from "node:fs";
import { analyzeDriveline } from "cornerfit";
import { readTracks } from "cornerfit/formats";
import { analyzeBatch, loadTracks } from "cornerfit/node";
import { zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, it } from "vitest";
import { scratchFile } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { dataPath, describeWithRealData } from "../support/real-data.js";
import { codesOf, columnsOf, csvOf, gpxOf, gpxTrack, LEFT_BEND } from "../support/tracks.js";

const only = (content, options) => readTracks(content, options)[0];
const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));
const directionsOf = ({ pacenotes }) => pacenotes.map(({ text }) => /left|right/.exec(text)[0]);

describe("NMEA", () => {
  const sentence = (body) =>
    `$${body}*${[...body]
      .reduce((sum, mark) => sum ^ mark.charCodeAt(0), 0)
      .toString(16)
      .padStart(2, "0")}\r\n`;
  const fix = (time, minutes, date, course = "180.0") =>
    sentence(`GNGGA,${time},33${minutes},S,07030.000,W,1,08,2.0,545.4,M,46.9,M,,`) +
    sentence(`GNRMC,${time},A,33${minutes},S,07030.000,W,72.0,${course},${date},,,A`);
  const LOG =
    fix("235959.125", "30.000", "311224") +
    fix("000000.125", "30.020", "010125", "") +
    fix("000001.125", "30.040", "010125");

  it("makes one point of a fix's sentences, across midnight", () => {
    const line = only(LOG);
    const newYear = Date.UTC(2025, 0, 1) / 1000;
    expect(columnsOf(line, ["lat", "lon", "z", "time", "accuracy", "speed", "course"])).toEqual({
      lat: near([-33.5, -33.5 - 0.02 / 60, -33.5 - 0.04 / 60]),
      lon: [-70.5, -70.5, -70.5],
      z: [545.4, 545.4, 545.4],
      time: [newYear - 0.875, newYear + 0.125, newYear + 1.125],
      accuracy: [6, 6, 6],
      speed: near([37.04, 37.04, 37.04]),
      course: [180, Number.NaN, 180],
    });
    expect(line.warnings).toEqual([]);
  });

  it("drops and counts sentences that are damaged, cut short or void", () => {
    const damaged = fix("000002.125", "30.060", "010125").replaceAll("30.060", "39.060");
    const line = only(
      `${LOG}${damaged}${sentence("GPRMC,000003,V,3340.0,S,07030.0,W,,,010125,,")}$GPGGA,000004,3330.1,S,070`,
    );
    expect(line.x).toEqual(only(LOG).x);
    expect(line.warnings.map(({ message }) => message)).toEqual([
      "Dropped 3 sentences with a bad checksum.",
      "Skipped 1 sentence without a fix.",
    ]);
  });

  it("reads a converter's log in which every fix is void, and says so", () => {
    const log = [1, 2, 3].map((i) => sentence(`GPRMC,12000${i},V,4800.0${i},N,01100.0,E,,,010125,,`)).join("");
    expect(codesOf(only(log))).toEqual(["void-fixes"]);
  });
});

describe("FIT", () => {
  // Three points, as GPSBabel wrote them.
  const FIT = Buffer.from(
    "DhARCBsBAAAuRklUBGpAAAAAAAQAAQABAoQCAoQEBIZBAAAfAAIFEAcEAQBCAAATAAv9BIYCBIYDBIUEBIUFBIUGBIUHBIYIBIYJBIYNAoQOAoRDAAAVAAT9BIYAAQABAQAEAQJEAAAgAAYBBIYCBIUDBIUEBIYGEAcFAQBFAAAUAAb9BIYABIUBBIUFBIYCAoQGAoQABgEA6QOAOddBAQAAAAAAAAAAAAAAAAAAAAAAAoA510GAOddB2IIt6N7d3c2GeS3o3t3dzdAHAADQBwAAsggAAHsr+CoDgDnXQQAAAAWAOddB2IIt6N7d3c0AAAAAaxT4KgWBOddBL34t6N7d3c1ZBAAAbhT4KgWCOddBhnkt6N7d3c2yCAAAcxT4KgOCOddBAAkAlSM=",
    "base64",
  );

  it("reads positions south and west, heights and times", () => {
    expect(columnsOf(only(FIT), ["lat", "lon", "z", "time"])).toEqual({
      lat: near([-33.5, -33.5001, -33.5002]),
      lon: near([-70.5, -70.5, -70.5]),
      z: near([545.4, 546, 547]),
      time: [0, 1, 2].map((seconds) => Date.UTC(2025, 0, 1) / 1000 + seconds),
    });
  });

  it("reads each file of a chain", () => {
    expect(readTracks(Buffer.concat([FIT, FIT]))).toHaveLength(2);
  });
});

describe("VBO", () => {
  const rows = [0, 1, 2].map((i) => `009 12595${7 + i}.50 +${2700 + i / 50} -00660.00000 133.3 000.00 +0012.5`);
  const VBO = `File created on 01/02/2026\n\n[header]\nsatellites\n\n[laptiming]\nStart  -00660.0 +2700.0 -00660.6 +2700.0 \xac Start\n\n[column names]\nsats time lat long velocity heading height\n\n[data]\n${rows.join("\n")}\n`;

  it("reads minutes with west positive, km/h and the start line", async () => {
    const [line] = await loadTracks(scratchFile("lap.vbo", Buffer.from(VBO, "latin1")));
    expect(columnsOf(line, ["lat", "lon", "time", "speed", "z"])).toEqual({
      lat: near([45, 45 + 1 / 3000, 45 + 2 / 3000]),
      lon: [11, 11, 11],
      time: [46797.5, 46798.5, 46799.5],
      speed: near([37.03, 37.03, 37.03], 1),
      z: [12.5, 12.5, 12.5],
    });
    expect(line.startLine).toEqual([
      { lat: 45, lon: 11 },
      { lat: 45, lon: expect.closeTo(11.01, 9) },
    ]);
  });

  it("skips an unfinished last row, and names the line of a bad one", () => {
    expect(codesOf(only(`${VBO}009 130000.50 +2700.06 -006`))).toEqual(["missing-positions"]);
    expect(() => only(VBO.replace("+2700.02", "?"))).toThrow(cornerfitError("invalid-file", /line 14/));
  });
});

describe("a table's motion", () => {
  const table = (heading, cell) =>
    csvOf(
      `x,y,time,${heading}`,
      LEFT_BEND.map(([x, y], i) => [x, y, i / 10, cell(i)]),
    );

  it.each([
    ["speed", 20],
    ["speed", 72],
    ["Speed", 44.7],
    ["SOG", 38.9],
    ["speed_kmh", 72],
    ["GPS Speed (km/h)", 44.7],
  ])("brings a %s of %d to 20 m/s", (heading, value) => {
    expect(only(table(heading, () => value)).speed[5]).toBeCloseTo(20, 1);
  });

  it("drops a speed that fits no unit, a heading that is no course, and cells that are words", () => {
    const line = only(table("speed,heading,lap", () => "130,1.57,out"));
    expect([line.speed, line.lap, codesOf(line)]).toEqual([undefined, undefined, ["speed-ignored"]]);
    expect(only(table("heading", () => 200)).course).toBeUndefined();
  });

  it("reads MoTeC's CSV, with laps from its beacons", () => {
    const titles = '"Format","MoTeC CSV File",,,"Workbook",""\n"Beacon Markers","10.05 20.05 "\n\n\n';
    const heading = '"Time","Car Coord X","Car Coord Y","Car Coord Z","Ground Speed"\n"s","m","m","m","km/h"\n\n';
    const text =
      titles +
      csvOf(
        heading,
        LEFT_BEND.map(([x, y], i) => [i / 10, x, 5, -y, 72].map((cell) => `"${cell}"`)),
      );
    const line = only(text, { axes: "x,-z,y" });
    expect([line.lap[100], line.lap[101], line.lap[201], line.speed[0]]).toEqual([1, 2, 3, 20]);
    expect(directionsOf(analyzeDriveline(line))).toEqual(["left"]);
  });

  it.each(["x,y", "x,x,y", "east,north,up", 3])("refuses the axes %j", (axes) => {
    expect(() => only("x,y\n0,0", { axes })).toThrow(cornerfitError("invalid-option", /axes/));
  });
});

describe("times under an unknown heading", () => {
  const newestFirst = (heading, cell) =>
    csvOf(`x,y,${heading}`, LEFT_BEND.map(([x, y], i) => [x, y, cell(i)]).reverse());

  it.each([
    ["utx", (i) => 1.7e12 + 100 * i],
    ["grouped", (i) => `"${(1.7e12 + 100 * i).toLocaleString("en")}"`],
    ["recorded", (i) => new Date(1.7e12 + 100 * i).toISOString()],
    ["Uhr", (i) => new Date(100 * i).toISOString().slice(11, 23)],
  ])("puts the rows in driving order by %s", (heading, cell) => {
    const track = analyzeDriveline(only(newestFirst(heading, cell)));
    expect([directionsOf(track), codesOf(track)]).toEqual([["left"], ["assumed-time", "newest-first"]]);
    expect(only(newestFirst(heading, cell), { columns: { time: "none" } }).warnings).toEqual([]);
  });

  it("does so for points in JSON", () => {
    const points = LEFT_BEND.map(([x, y], i) => JSON.stringify({ x, y, utx: 1.7e12 + 100 * i })).reverse();
    for (const text of [`[${points}]`, points.join("\n")])
      expect(directionsOf(analyzeDriveline(only(text)))).toEqual(["left"]);
  });

  it("names a mere count, and passes over ids", () => {
    expect(only(newestFirst("SessionTime", (i) => i / 10)).warnings[0].message).toMatch(/"SessionTime" may hold times/);
    expect(only(newestFirst("node_id", (i) => 1.7e9 + i)).warnings).toEqual([]);
  });

  it("does the same in a batch, with the axes given", async () => {
    const rows = LEFT_BEND.map(([x, y], i) => ["a", x, 5, -y, 1.7e12 + 100 * i]).reverse();
    const names = ["track_id", "x", "y", "z", "utx"];
    const columnData = names.map((name, k) => ({
      name,
      data: rows.map((row) => row[k]),
      type: k ? "DOUBLE" : "STRING",
    }));
    const files = [
      scratchFile("a.csv", csvOf(names, rows)),
      scratchFile("a.parquet", Buffer.from(parquetWriteBuffer({ columnData }))),
    ];
    const found = [];
    for await (const { track } of analyzeBatch(files, { jobs: 1, axes: "x,-z,y" }))
      found.push([directionsOf(track), codesOf(track)]);
    expect(found).toEqual(Array(2).fill([["left"], ["assumed-time", "newest-first"]]));
  });
});

describe("files as apps write them", () => {
  const PLACES = [0, 1, 2].map((i) => [46, 9 + i / 1e4]);
  const kml = (name, mode = "") =>
    Buffer.from(
      `<kml><Placemark><name>${name}</name><LineString><coordinates>9,46,2 9.001,46,3 9.002,46,2</coordinates>${mode}</LineString></Placemark></kml>`,
    );

  it("reads a bare ampersand and a declared encoding", () => {
    expect(only(gpxOf(gpxTrack("Up & down <![CDATA[& on]]>", PLACES))).name).toBe("Up & down & on");
    const text = gpxOf(gpxTrack("Épine", PLACES));
    expect(only(Buffer.from(text.replace("?>", ' encoding="ISO-8859-1"?>'), "latin1")).name).toBe("Épine");
    expect(codesOf(only(Buffer.from(text, "latin1")))).toEqual(["garbled-name"]);
  });

  it.each([
    ["absolute", true],
    ["relativeToGround", false],
    ["clampToGround", false],
  ])("keeps KML heights that are %s: %s", (mode, isKept) => {
    expect("z" in only(kml("a", `<altitudeMode>${mode}</altitudeMode>`))).toBe(isKept);
  });

  it("takes a KMZ's root document, and checks its CRC", () => {
    const kmz = Buffer.from(
      zipSync({ "files/a.kml": kml("inner"), "b.kml": kml("other"), "doc.kml": kml("root") }, { level: 0 }),
    );
    expect(only(kmz).name).toBe("root");
    kmz.write("8", kmz.lastIndexOf("9.001"));
    expect(() => only(kmz)).toThrow(cornerfitError("invalid-file", /checksum/));
  });

  it("opens a KMZ in zip64 form", () => {
    // Written by Info-ZIP, with zip -fz.
    expect(
      only(
        Buffer.from(
          "UEsDBC0AAAAIACtKml1kpoyI//////////8HABQAZG9jLmttbAEAEAB9AAAAAAAAAFYAAAAAAAAAs8nOzbGzCchJTE7NTSzKtrPJS8xNtSvPTEm10QczbXwy81KDS4oy89LtbJLz84tSMvMSS1KL7Sx1TMwULPUMDAxhDCMgw0YfWY2NPrJufSRr9EH2AgBQSwECHgMtAAAACAArSppdZKaMiFYAAAD/////BwAMAAAAAAABAAAApIEAAAAAZG9jLmttbAEACAB9AAAAAAAAAFBLBgYsAAAAAAAAAB4DLQAAAAAAAAAAAAEAAAAAAAAAAQAAAAAAAABBAAAAAAAAAI8AAAAAAAAAUEsGBwAAAADQAAAAAAAAAAEAAABQSwUGAAAAAAEAAQBBAAAA/////wAA",
          "base64",
        ),
      ).name,
    ).toBe("wide");
  });

  it("tells 19-digit ids in JSON apart", () => {
    const points = [1, 1, 1, 2].map((last, x) => `{"track_id": 900000000000000000${last}, "x": ${x}, "y": 0}`);
    for (const text of [`[${points}]`, points.join("\n")]) {
      expect(() => only(text)).toThrow(cornerfitError("ambiguous-input", /"9000000000000000002"/));
    }
  });

  it.each([
    [Buffer.from("0000270a00000000", "hex"), /Shapefile.*ogr2ogr/],
    [Buffer.from(`${"SQLite format 3".padEnd(68, "\0")}GPKG`), /GeoPackage.*ogr2ogr/],
    [zipSync({ "roads.shp": Buffer.from("-") }), /Shapefile.*vsizip/],
    [Buffer.from("4000000000000000", "hex"), /MoTeC.*CSV/],
    ["<LandXML></LandXML>", /LandXML/],
  ])("names a format that it does not read: %#", (content, message) => {
    expect(() => only(content)).toThrow(cornerfitError("invalid-file", message));
  });
});

describeWithRealData("real loggers", () => {
  const ride = () => readFileSync(dataPath("tracks", "garmin-edge-500-ride.fit"));

  it("reads a FIT file as GPSBabel does", () => {
    const { lat, lon, z, time, speed, lap } = only(ride());
    expect([lat.length, lap.at(-1)]).toEqual([10_677, 9]);
    expect([lat[5000], lon[5000], z[5000], time[5000], speed[5000]]).toEqual(
      near([43.956758576, -79.488712382, 241.6, 1316961018.0, 10.157], 3),
    );
  });

  it("refuses a FIT file that is cut off or damaged", () => {
    expect(() => only(ride().subarray(0, 9000))).toThrow(cornerfitError("invalid-file", /cut off.*gpsbabel/));
    expect(() => only(ride().fill(0, 9000, 9010))).toThrow(cornerfitError("invalid-file", /checksum/));
  });

  it("finds a rally car's times and the unit of its speed", () => {
    const { time, speed } = only(readFileSync(dataPath("passes", "finland-car-2.csv")));
    expect([time[0], speed[0]]).toEqual(near([1633153598.417, 38 / 3.6]));
  });
});
