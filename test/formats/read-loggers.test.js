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
import { codesOf, columnsOf, csvOf, gpxOf, gpxTrack, LEFT_BEND, onEarth } from "../support/tracks.js";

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

  /** A car that drives north and gains speed: 0.01 minutes a second are 36 knots. */
  const at = (i) => `${(4800 + 0.01 * i + 0.0002 * i * i).toFixed(4)},N,01100.0,E`;
  const knots = (i) => 36 + 1.44 * i;
  const clock = (i) => `1200${10 + i}`;
  const gga = (i, quality = 1, time = clock(i)) => `GPGGA,${time},${at(i)},${quality},08,2.0,545.4,M,46.9,M,,`;
  const rmc = (i, status = "A", mode = "A") => `GPRMC,${clock(i)},${status},${at(i)},,,010125,,,${mode}`;
  const gns = (i, mode = "NAN") => `GNGNS,${clock(i)},${at(i)},${mode},08,2.0,545.4,46.9,,,V`;
  const vtg = (i) => `GPVTG,0.0,T,,M,${knots(i)},N,,K,A`;
  const FIXES = [0, 1, 2, 3, 4, 5];
  const logOf = (sentencesOf, from = 0) => only(FIXES.flatMap(sentencesOf).slice(from).map(sentence).join(""));

  it.each([
    ["RMC after GGA", (i, isVoid) => [gga(i), rmc(i, isVoid ? "V" : "A")]],
    ["RMC before GGA", (i, isVoid) => [rmc(i, isVoid ? "V" : "A"), gga(i)]],
    ["RMC's mode", (i, isVoid) => rmc(i, "A", isVoid ? "E" : "D")],
    ["GGA's estimate", (i, isVoid) => gga(i, isVoid ? 6 : 4)],
    ["GNS", (i, isVoid) => gns(i, isVoid ? "ENN" : undefined)],
    ["a sentence without a time", (i, isVoid) => (isVoid ? "GPRMC,,V,,,,,,,,,,N" : gga(i))],
  ])("leaves out the fixes that are void by %s", (_, sentencesOf) => {
    const { time } = logOf((i) => sentencesOf(i, i === 2 || i === 3));
    expect([...time].map((seconds) => seconds - time[0])).toEqual([0, 1, 4, 5]);
  });

  it("reads GNS as GGA", () => {
    expect(logOf((i) => gns(i))).toEqual(logOf((i) => gga(i)));
  });

  it.each([
    ["first", (i) => [vtg(i), gga(i)], 0],
    ["last", (i) => [gga(i), vtg(i)], 0],
    ["in the middle", (i) => [rmc(i), vtg(i), gga(i)], 0],
    ["in the middle, and the log begins with it", (i) => [rmc(i), vtg(i), gga(i)], 1],
  ])("gives each fix its own speed where VTG comes %s", (_, sentencesOf, from) => {
    expect([...logOf(sentencesOf, from).speed]).toEqual(near(FIXES.map((i) => (knots(i) * 1852) / 3600)));
  });

  it("gives each fix its own date", () => {
    const moments = ["01T17:00:00", "01T17:00:01", "02T09:00:00", "02T23:59:59", "03T00:00:00", "09T00:00:01"];
    const times = moments.map((moment) => Date.parse(`2025-06-${moment}Z`) / 1000);
    const [days, clocks] = [
      moments.map((each) => each.slice(0, 2)),
      moments.map((each) => each.slice(3).replaceAll(":", "")),
    ];
    const zda = (i) => `GPZDA,${clocks[i]},${days[i]},06,2025,,`;
    expect([...logOf((i) => `GPRMC,${clocks[i]},A,${at(i)},,,${days[i]}0625,,`).time]).toEqual(times);
    expect([...logOf((i) => [gga(i, 1, clocks[i]), zda(i)]).time]).toEqual(times);
    // Fixes between dates follow on, over a night and over midnight.
    expect([...logOf((i) => [gga(i, 1, clocks[i]), ...(i % 4 === 1 ? [zda(i)] : [])]).time]).toEqual(times);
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

  it("reads compressed times across their rollover, big-endian and beside a developer's fields", () => {
    const big = (value) => [24, 16, 8, 0].map((shift) => (value >> shift) & 255);
    const place = (i) => [...big(2 ** 29 + 1000 * i), ...big(-(2 ** 28))];
    const PLACE_FIELDS = [0, 4, 0x85, 1, 4, 0x85];
    const messages = [
      ...[0x40, 0, 1, 0, 20, 3, 253, 4, 0x86, ...PLACE_FIELDS],
      ...[0x00, ...big(32e6 + 30), ...place(0)],
      ...[0x61, 0, 1, 0, 20, 2, ...PLACE_FIELDS, 1, 0, 2, 0],
      ...[31, 1, 20, 4].flatMap((offset, i) => [0xa0 + offset, ...place(i + 1), 7, 7]),
    ];
    const file = [12, 0x20, 0, 0, messages.length, 0, 0, 0, ...Buffer.from(".FIT"), ...messages];
    // fit-file-parser's full reader gives the same times.
    const { lat, lon, time } = only(Buffer.from([...file, 0x1e, 0x49]));
    expect([lat[0], lon[4]]).toEqual([45, -22.5]);
    expect([...time].map((seconds) => seconds - Date.UTC(1989, 11, 31) / 1000 - 32e6)).toEqual([30, 31, 33, 52, 68]);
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

  /** North-east at 72 km/h, with a start line at the third row. `spell` gives a place's two cells. */
  function vboOf(
    spell,
    { origin = [-40.8, 22.9], names = "lat long velocity heading", order = (cells) => cells.reverse() } = {},
  ) {
    const places = onEarth(
      [0, 1, 2, 3, 4, 5].map((i) => [16 * i, 12 * i]),
      ...origin,
    );
    const cellsOf = (place) => spell(...place).map((value) => value.toFixed(8));
    const width = names.split(" ").length + 1;
    const data = places.map((place, i) =>
      [`12000${i}.00`, ...cellsOf(place), "072.0", "053.1"].slice(0, width).join(" "),
    );
    const start = [places[2], places[3]].flatMap((place) => order(cellsOf(place))).join(" ");
    return {
      places,
      text: `[laptiming]\nStart ${start}\n\n[column names]\ntime ${names}\n\n[data]\n${data.join("\n")}\n`,
    };
  }
  const minutes = (lat, lon) => [60 * lat, -60 * lon];

  it.each([
    ["RaceBox's names and order", minutes, { names: "lat lng velocity heading", order: (cells) => cells }, []],
    ["a sim's minutes near 0,0", minutes, { origin: [0.1, 0.2] }, []],
    ["degrees", (lat, lon) => [lat, lon], {}, []],
    ["degrees with west positive", (lat, lon) => [lat, -lon], {}, []],
    ["degrees without motion", (lat, lon) => [lat, lon], { names: "lat long" }, ["assumed-east"]],
  ])("reads %s", (_, spell, dialect, codes) => {
    const { places, text } = vboOf(spell, dialect);
    const line = only(text);
    expect(places.map((_, i) => [line.lat[i], line.lon[i]])).toEqual(places.map((place) => near(place)));
    expect(line.startLine.map(({ lat, lon }) => [lat, lon])).toEqual([near(places[2]), near(places[3])]);
    expect(codesOf(line)).toEqual(codes);
  });

  it("leaves out a last row that is cut inside its longitude", () => {
    const line = only(vboOf(minutes, { names: "lat long" }).text.slice(0, -9));
    expect([line.x.length, codesOf(line)]).toEqual([5, ["cut-off"]]);
  });

  it("skips an unfinished last row, and names the line of a bad one", () => {
    expect(codesOf(only(`${VBO}009 130000.50 +2700.06 -006`))).toEqual(["cut-off"]);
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
    expect(only(text.replaceAll(",", ";").replaceAll(".", ","), { axes: "x,-z,y" })).toEqual(line);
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
