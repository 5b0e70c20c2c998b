import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseDecimal } from "../../src/formats/values.js";
import { readPoints, readTracks } from "../../src/formats.js";
import { cornerfitError } from "../support/errors.js";
import { codesOf, columnsOf, csvOf } from "../support/tracks.js";

const ROWS = ["1200.5,-3.25,80,0", "1204,-2.5,80.5,0.5", "1207.75,1,81,1"];
const CLEAN = csvOf("x,y,z,time", ROWS);
const COLUMNS = { x: [1200.5, 1204, 1207.75], y: [-3.25, -2.5, 1], z: [80, 80.5, 81], time: [0, 0.5, 1] };
const EUROPEAN = CLEAN.replaceAll(",", ";").replaceAll(".", ",");

const only = (text, options) => {
  const tracks = readTracks(text, options);
  expect(tracks).toHaveLength(1);
  return tracks[0];
};
const withHeader = (header) => csvOf(header, ROWS);
const timesOf = (heading, cells) => {
  const { time } = only(
    csvOf(
      `x;y;${heading}`,
      cells.map((cell, i) => `${5 * i};0;${cell}`),
    ),
  );
  return [...time].map((seconds) => Math.round((seconds - time[0]) * 1000) / 1000);
};

describe("a table as people save it", () => {
  it.each(
    Object.entries({
      clean: CLEAN,
      semicolons: CLEAN.replaceAll(",", ";"),
      tabs: CLEAN.replaceAll(",", "\t"),
      bars: CLEAN.replaceAll(",", "|"),
      "aligned with spaces": CLEAN.replaceAll(",", "   "),
      "a space after each comma": CLEAN.replaceAll(",", ", "),
      "decimal commas": EUROPEAN,
      "decimal commas and tabs": EUROPEAN.replaceAll(";", "\t"),
      "decimal commas in quotes": EUROPEAN.replace(/[^;\n]+/g, '"$&"').replaceAll(";", ","),
      "grouped thousands": EUROPEAN.replaceAll("120", "1.20"),
      "typographic minus signs": CLEAN.replaceAll("-", "−"),
      exponents: CLEAN.replace("1200.5", "1.2005E+03"),
      "title rows": `Stage 4, run 2\nx and y are metres\nExported;2024\n\n${CLEAN}`,
      "a title in brackets": `[Session]\n${CLEAN}`,
      "Excel's sep line": `sep=;\n${EUROPEAN}`,
      comments: `# by hand\n${CLEAN.replace("\n1204", '\n# a 5" rock, here\n// and here\n1204')}#end`,
      "a header in a comment": `# ${CLEAN}`,
      "blank rows": `\n${CLEAN.replaceAll("\n", "\n\n,,,\n")}`,
      "no last line end": CLEAN.trimEnd(),
      "trailing delimiters": CLEAN.replaceAll("\n", ",\n"),
      "a row of totals": `${CLEAN}Total,1,2,3`,
      capitals: withHeader("X,Y,Z,TIME"),
      "units in brackets": withHeader("X (m),Y [m],Elevation (m),Time (s)"),
      "units as suffixes": withHeader("pos_x_m,pos_y_m,alt_m,t_s"),
      "units in words": withHeader("x in m,y (in m),z in metres,time in s"),
      "a row of units": withHeader("x,y,z,time\nm,m,m,s"),
      "a row of dashes": withHeader("x,y,z,time\n-,-,-,-"),
      "an unnamed index": csvOf(
        ",x,y,z,time",
        ROWS.map((row, i) => `${i},${row}`),
      ),
      "a note over two lines": csvOf(
        "x,y,z,time,note",
        ROWS.map((row) => `${row},"rock,\ninside"`),
      ),
      "another column order": CLEAN.replace(/^(.*),(.*),(.*),(.*)$/gm, "$4,$2,$3,$1"),
      "a byte-order mark": `\uFEFF${CLEAN}`,
      CRLF: CLEAN.replaceAll("\n", "\r\n"),
      CR: CLEAN.replaceAll("\n", "\r"),
      "all at once": `\uFEFFLauf 1;;;\n\n${EUROPEAN.replace("x;y", "X [m];Y [m]")};;;\n`.replaceAll("\n", "\r\n"),
    }),
  )("%s", (_, text) => {
    for (const input of [text, Buffer.from(text)]) {
      const line = only(input);
      expect(columnsOf(line)).toEqual(COLUMNS);
      expect(line.warnings).toEqual([]);
    }
  });

  it("reads every decimal as Number does", () => {
    const digits = fc.stringMatching(/^-?\d{1,9}(\.\d{0,9})?$/);
    const agrees = (text) =>
      Object.is(parseDecimal(text), Number(text)) &&
      Object.is(parseDecimal(text.replace(".", ","), "comma"), Number(text));
    fc.assert(fc.property(digits, agrees), { seed: 1, numRuns: 2000 });
    for (const text of ["", "-", ".", "1.2.3", "0x10", "1-2", "Infinity"]) expect(parseDecimal(text)).toBeNaN();
  });

  it("reads a table that is parsed in several pieces", () => {
    const rows = Array.from({ length: 5000 }, (_, i) => `${i},1,"${"-".repeat(1000)}"`);
    expect([...only(csvOf("x,y,note", rows)).x]).toEqual(rows.map((_, i) => i));
    const broken = csvOf("x,y,note", rows.with(4900, "4900,oops,"));
    expect(() => readTracks(broken)).toThrow(cornerfitError("invalid-file", /^line 4902: y/));
  });
});

describe("columns", () => {
  it("converts the units that headings give", () => {
    const line = only("x (km),y (ft),alt_cm,time [ms]\n0,0,0,0\n0.5,100,250,40\n1,200,500,80\n");
    expect(columnsOf(line)).toEqual({ x: [0, 500, 1000], y: [0, 30.48, 60.96], z: [0, 2.5, 5], time: [0, 0.04, 0.08] });
    expect(columnsOf(only("x [in],y\n0,0\n100,0\n200,100\n"))).toEqual({ x: [0, 2.54, 5.08], y: [0, 0, 2.54] });
  });

  it.each([
    ["Latitude,Longitude", "-33.5,151.25"],
    ["lng,lat", "151.25,-33.5"],
    ["GPS Latitude (deg),GPS Longitude (deg)", "-33.5,151.25"],
    ["latitudeE7,longitudeE7", "-335000000,1512500000"],
    ["lat,lon", "33.5S,151.25E"],
    ["lat;lon", "33°30′0″S;151°15′E"],
    ["lat,N/S,lon,E/W", "33.5,S,151.25,E"],
    ["Latitude (°S),Longitude (°E)", "33.5,151.25"],
    ["LATITUDE N/S,LONGITUDE E/W", "33.5S,151.25E"],
    ["x (deg),y (deg)", "151.25,-33.5"],
    ["x,y,z,lat,lon", "0.1,0.2,9.8,-33.5,151.25"],
  ])("finds the degrees under %s", (header, row) => {
    const { lat, lon, z } = only(csvOf(header, [row, row, row]));
    expect(lat[0]).toBeCloseTo(-33.5, 9);
    expect(lon[0]).toBeCloseTo(151.25, 9);
    expect(z).toBeUndefined();
  });

  it("takes accuracy in metres, or from the dilution of precision", () => {
    const under = (heading) => [...only(`lat,lon,${heading}\n50,8,2\n50,8.001,\n50,8.002,10\n`).accuracy];
    expect(under("Accuracy (m)")).toEqual([2, Number.NaN, 10]);
    expect(under("HDOP")).toEqual([6, Number.NaN, 30]);
  });

  it("takes the columns that options name, by heading or number", () => {
    const columns = { x: "ost", y: 2, z: "Höhe", time: "4" };
    expect(columnsOf(only(withHeader("Ost,Nord,Höhe,Zeit"), { columns }))).toEqual(COLUMNS);
    expect(columnsOf(only(ROWS.join("\n"), { columns: { x: 1, y: 2, z: 3, time: 4 } }))).toEqual(COLUMNS);
    expect(only(CLEAN, { columns: { z: "none" } }).z).toBeUndefined();
  });

  it.each(["", "My stage,\n,\n", "sep=,\n"])("reads two bare columns as east and north after %j", (title) => {
    const line = only(`${title}0,0\n10,1\n20,4\n`);
    expect(columnsOf(line)).toEqual({ x: [0, 10, 20], y: [0, 1, 4] });
    expect(codesOf(line)).toEqual(["assumed-columns"]);
  });

  it("asks for the axes where y is the height", () => {
    const text = "x,y,z\n0,10,0\n50,11,30\n60,12,90\n";
    expect(() => only(text)).toThrow(cornerfitError("ambiguous-input", /seems to be y.*`axes: x,-z,y`/));
    expect(columnsOf(only(text, { axes: "x, -Z, y" }))).toEqual({ x: [0, 50, 60], y: [0, -30, -90], z: [10, 11, 12] });
    expect(codesOf(only(text, { axes: "x,y,z" }))).toEqual([]);
    expect(codesOf(only(text.replace("z", "altitude")))).toEqual([]);
    expect(() => only("x,y,z\n0,10,0\n100,11,30\n200,12,60\n")).toThrow(cornerfitError("ambiguous-input", /to be y/));
    expect(codesOf(only(text, { columns: { y: "z", z: "y" } }))).toEqual([]);
    expect(codesOf(only("x,y,z\n0,0,0\n100,0,15\n200,0,30\n"))).toEqual([]);
  });

  it("skips and counts rows without a position, and never reads a blank as 0", () => {
    const line = only("x,y,z,time\n,,,0\n1,2,,1\n,,5,2\n3,4,NA,3\n5,6,1,4\n");
    expect(columnsOf(line)).toEqual({ x: [1, 3, 5], y: [2, 4, 6], z: [Number.NaN, Number.NaN, 1], time: [1, 3, 4] });
    expect(line.warnings).toMatchObject([{ code: "missing-positions", message: "Skipped 2 rows without a position." }]);
  });

  it.each([
    ["time", ["2024-06-01T23:59:59Z", "2024-06-02T02:00:00.5+02:00", "2024-06-02 00:00:02"]],
    ["time", ["23:59:59", "00:00:00.5", "00:00:02"]],
    ["time", ["11:59:59 PM", "12:00:00.5 AM", "12:00:02 AM"]],
    ["time", ["01/02/2024 23:59:59", "02/02/2024 00:00:00,5", "02/02/2024 00:00:02"]],
    ["time", ["0:59", "1:00.5", "1:02"]],
    ["timestamp", [1717234200000, 1717234201500, 1717234203000]],
    ["Time (ms)", [0, 1500, 3000]],
  ])("reads %s as %j", (heading, cells) => expect(timesOf(heading, cells)).toEqual([0, 1.5, 3]));
});

describe("several tracks in a table", () => {
  const rows = (id, y) => [0, 10, 20].map((x) => `${id},${x},${y}`);
  const summary = (text, options) => readTracks(text, options).map(({ name, y }) => [name, ...y].join(" "));
  const TWO = csvOf("track_id,x,y", [...rows("SS2", 5), ...rows("1", 7)]);

  it.each([
    ["one after the other", TWO],
    [
      "interleaved",
      csvOf(
        "stage,x,y",
        rows("SS2", 5).flatMap((row, i) => [row, rows("1", 7)[i]]),
      ),
    ],
    ["named on their first rows only", TWO.replace(/^\w+(?=,[12]0)/gm, "")],
    ["each with the header", TWO.replace("\n1,0", "\ntrack_id,x,y\n1,0")],
  ])("keeps them apart, %s", (_, text) => expect(summary(text)).toEqual(["SS2 5 5 5", "1 7 7 7"]));

  it("does not split at row numbers, compass courses, laps or a no-break space", () => {
    const under = (heading, values) =>
      readTracks(
        csvOf(
          `${heading},x,y`,
          values.map((value, i) => `${value},${5 * i},0`),
        ),
      );
    expect(under("id", [1, 2, 3, 4, 5, 6])).toHaveLength(1);
    expect(under("track", [90, 90, 91, 91, 90, 90])).toHaveLength(1);
    expect(under("lap", [1, 1, 1, 2, 2, 2])).toHaveLength(1);
    expect(under("track_id", ["SS 1", "SS\u00a01", "SS 1 "])).toHaveLength(1);
  });

  it("picks one by name before number", () => {
    expect(summary(TWO, { track: "ss2" })).toEqual(["SS2 5 5 5"]);
    expect(summary(TWO, { track: "1" })).toEqual(["1 7 7 7"]);
    expect(summary(TWO, { track: 1 })).toEqual(["SS2 5 5 5"]);
    expect(() => summary(TWO, { track: "SS9" })).toThrow(cornerfitError("invalid-option", /1 "SS2", 2 "1"/));
  });
});

describe("a table that cannot be read", () => {
  it.each([
    ["", "invalid-file", /line 1: the file is empty/],
    ["Dear co-driver,\nsee you at nine.\n", "invalid-file", /line 1: "Dear co-driver," is no header/],
    ["x,y\n", "too-few-points", /line 1: .* at least 3 points, got 0/],
    ["x,y\n0,0\n5,5\n", "too-few-points", /line 3: .* got 2/],
    ["x,y\nabc,def\n5,5\n9,9\n9,20\n", "invalid-file", /line 2: x must be a finite number, got "abc"/],
    ["Title\n\nx,y\n0,0\n# a\n# b\n5,five\n", "invalid-file", /line 7: y .* got "five"/],
    ["x,y\r\n0,0\r\nNaN,5\r\n9,9\r\n", "non-finite", /line 3: x .* got "NaN"/],
    ["x,y\n0,0\n5,1e999\n9,9\n", "non-finite", /line 3: y/],
    ["x,y\n0,0\n5,?\n9,9\n", "invalid-file", /line 3: y .* got "\?"/],
    [`${CLEAN}1209`, "invalid-file", /line 5: .*cut off/],
    [`${CLEAN}1209,3`, "invalid-file", /line 5: .*cut off after 2 of 4 cells/],
    ["x,y\n0,0\n1,5,2,5\n", "invalid-file", /line 3: .*hold commas/],
    ['x,y,note\n0,0,"rock\n5,5,\n9,9,\n', "invalid-file", /line 2: a quote is not closed/],
    ["x,y,time\n0,0,0\n5,5,noon\n", "invalid-file", /line 3: .*`columns.time: none`/],
    ["lat,lon\n120.1,30\n", "invalid-file", /line 2: a latitude .* swapped/],
    [CLEAN + CLEAN, "ambiguous-input", /line 5: the header comes a second time/],
    ["a,b,c\n1,2,3\n4,5,6\n", "ambiguous-input", /line 1: .*"a", "b", "c".*`columns.x`/],
    [ROWS.join("\n"), "ambiguous-input", /4 columns and no header.*`columns.x`/],
    ["x,y,x\n1,2,3\n", "ambiguous-input", /Columns 1 and 3 .*`columns.x`/],
    ['x,y\n"1,234",987\n"1,240",990\n', "ambiguous-input", /"1,234" .*`decimal: point`/],
    ["x,y\n8.0001,50\n8.0002,50\n8.0003,50\n", "ambiguous-input", /look like degrees.*`coordinates: degrees`/],
    [Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), "invalid-file", /UTF-16; save it .* UTF-8/],
  ])("names the file, place and cause of %j", (input, code, message) => {
    const read = () => readTracks(input, { name: "run.csv" });
    expect(read).toThrow(cornerfitError(code, message));
    expect(read).toThrow(/^run\.csv: /);
  });

  it("is settled by the flag that the message names", () => {
    const grouped = 'x,y\n"1,234",987\n"1,240",990\n"1,250",995\n';
    expect(only(grouped, { decimal: "point" }).x[0]).toBe(1234);
    expect(only(grouped, { decimal: "comma" }).x[0]).toBe(1.234);
    const small = "x,y\n8.0001,50\n8.0002,50\n8.0003,50\n";
    expect(only(small, { coordinates: "degrees" }).x[1]).toBeCloseTo(7.17, 2);
    expect(only(small, { coordinates: "metres" }).x[1]).toBe(8.0002);
  });

  it.each([
    [{ columns: { x: "east" } }, /`columns.x` "east" names no column; the columns are "x", "y"/],
    [{ columns: { x: 1, y: 1 } }, /Both coordinates/],
    [{ columns: { x: 1, lat: 2 } }, /not both/],
    [{ columns: { height: 3 } }, /A key of columns/],
    [{ coordinates: "feet" }, /degrees, metres/],
  ])("refuses the options %j", (options, message) => {
    expect(() => readTracks(CLEAN, options)).toThrow(cornerfitError("invalid-option", message));
  });

  it("throws nothing but its own errors for a damaged table", () => {
    const edit = fc.tuple(fc.nat(CLEAN.length), fc.nat(4), fc.constantFrom(...',;"\n #-.e\t[{<', ""));
    const damaged = (edits) =>
      edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), CLEAN);
    const isSound = (edits) => {
      try {
        return readTracks(damaged(edits)).every(({ x, y }) => [...x, ...y].every(Number.isFinite));
      } catch (error) {
        return error.name === "CornerfitError";
      }
    };
    fc.assert(fc.property(fc.array(edit, { maxLength: 5 }), isSound), { seed: 2, numRuns: 1000 });
  });
});

describe("readPoints", () => {
  const pointsOf = (text) => columnsOf(readPoints(text), ["x", "y", "z", "weights"]);

  it.each([
    ["1,7\n2,6\n", {}],
    ["u v\n1 7\n2 6\n", {}],
    ["2\n1 7 0\n2 6 0\n", { z: [0, 0] }],
    ["x;y;weight\n1;7;0,5\n2;6;2\n", { weights: [0.5, 2] }],
    ["1,7,3,0.5\n2,6,3,2\n", { z: [3, 3], weights: [0.5, 2] }],
    ["[[1, 7], [2, 6]]", {}],
    ['{"x": [1, 2], "y": [7, 6], "weights": [0.5, 2]}', { weights: [0.5, 2] }],
  ])("reads %j", (text, rest) => expect(pointsOf(text)).toEqual({ x: [1, 2], y: [7, 6], ...rest }));

  it("keeps repeated points, and takes small numbers as they are", () => {
    expect(pointsOf("x,y\n0.001,0\n0.001,0\n0.002,0\n").x).toEqual([0.001, 0.001, 0.002]);
  });

  it.each([
    ["3\n1 7 0\n2 6 0\n", "invalid-file", /3 points were announced, got 2/],
    ["x,y,w\n1,7,1\n2,6,-1\n", "invalid-file", /point 2: .*weight/],
    ["x,y\n1,7\nNaN,6\n", "non-finite", /line 3: x/],
    ["x,y\n1,7\n2,\n", "invalid-file", /line 3: y/],
    ["track_id,x,y\na,1,7\nb,2,6\n", "ambiguous-input", /`track`/],
  ])("refuses %j", (text, code, message) => expect(() => readPoints(text)).toThrow(cornerfitError(code, message)));
});
