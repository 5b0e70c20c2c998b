// The kernel reads runs of like records ahead of the parsers. Whatever it reads must be what they would have found.
import { readTracks } from "cornerfit/formats";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { reccePattern } from "../../build/src/formats/json/recce-pattern.js";
import { eachRow } from "../../build/src/formats/table/each-row.js";
import { detectLayout } from "../../build/src/formats/table/layout.js";
import { readLikeRows } from "../../build/src/formats/table/like-rows.js";
import { gpxPattern } from "../../build/src/formats/xml/gpx-point.js";
import { Field, withRecords } from "../../build/src/kernel/records.js";

const SEEDED = { seed: 26, numRuns: 300 };
const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i));

/** Undefined where the kernel leaves the cell to a parser. */
function readCell(cell, field = Field.Number) {
  const pattern = [
    { text: "", field },
    { text: "\n", field: Field.None },
  ];
  return withRecords(`${cell}\n`, pattern, ({ column }) => column(0)[0]);
}

describe("numbers", () => {
  const many = { ...SEEDED, numRuns: 20 * SEEDED.numRuns };

  test("any double of a road's size is read back exactly, however it is spelled", () => {
    const size = fc.tuple(fc.bigInt(0n, 2n ** 53n), fc.integer({ min: -70, max: -4 }), fc.constantFrom(1, -1));
    const check = ([digits, power, sign]) => {
      const value = sign * Number(digits) * 2 ** power;
      for (const cell of [String(value), value.toExponential(18), value.toPrecision(14), value.toFixed(3)])
        expect(readCell(cell), cell).toBe(Number(cell));
    };
    fc.assert(fc.property(size, check), many);
  });

  test("any digits are rounded as Number does, or left alone", () => {
    const cells = fc.stringMatching(/^-?\d{1,21}(\.0{0,9}\d{1,21})?([eE][+-]?\d{1,2})?$/);
    fc.assert(
      fc.property(cells, (cell) => Object.is(readCell(cell) ?? Number(cell), Number(cell))),
      many,
    );
  });

  test.each(["9007199254740993.0", "4503599627370497.5", "1.00000000000000011102230246251565", "18446744073709551617"])(
    "%s, at a tie or beyond 64 bits, is not guessed at",
    (cell) => expect(readCell(cell) ?? Number(cell)).toBe(Number(cell)),
  );

  test.each(["", "-", "+1", "01", "1.", ".5", "1e", "1e999", "1 ", "0x10", "NaN", "1.2.3", "１"])(
    "%j is left to the parser",
    (cell) => expect(readCell(cell)).toBeUndefined(),
  );

  test("a date and time is that of Date.parse, in any zone", () => {
    const seconds = fc.integer({ min: 366 * 86_400, max: 2 ** 33 });
    const check = (time, zone) => {
      const stamp = new Date(1000 * time + 250).toISOString().replace("Z", zone);
      expect(readCell(stamp, Field.Stamp)).toBe(Date.parse(stamp) / 1000);
    };
    fc.assert(fc.property(seconds, fc.constantFrom("Z", "+02:00", "-03:30"), check), many);
  });
});

/** Changes to some lines of a file: a few characters give way to something else. */
const PIECES = [
  "",
  " ",
  "-",
  "e",
  "0",
  "9",
  ".",
  ",",
  ";",
  ":",
  '"',
  "#",
  "é",
  "\n",
  "\r",
  "<",
  "/",
  "}",
  "NaN",
  "Total",
];
const changes = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(20), fc.constantFrom(...PIECES)), { maxLength: 2 });

function changed(rows, edits) {
  const result = [...rows];
  for (const [row, column, length, piece] of edits) {
    const text = result[row % rows.length];
    const at = column % text.length || 0;
    result[row % rows.length] = text.slice(0, at) + piece + text.slice(at + (length > 12 ? length : length % 3));
  }
  return result;
}

describe("a table's rows", () => {
  const stamp = (i) => new Date(1.7e12 + 125 * i).toISOString();
  const TABLES = {
    plain: ["track_id,x,y,z,time", (i) => `s${i >> 3},${i * 2.1},${-i / 7},${i % 5 ? i / 3 : ""},${1.7e12 + i}`],
    quoted: ['"track_id","lat","lon","time"', (i) => `"a ""${i >> 3}"", é","${45 + i / 1e4}","7.${i}","${stamp(i)}"`],
    "from a data frame": [",x,y,note,track_id", (i) => `${i},${i / 9},${i}e-3,"a,b",${i % 8 ? "" : i}\r`],
    "with decimal commas": ["car;track_id;x (km);y (km);speed", (i) => `A;${i >> 3};0,${i}1;-1,${i}5;${i}`],
    "from a database": [
      "track_id\tx\ty\ttime",
      (i) => `7\t${i}.5\t0.0\t${stamp(i).replace("T", " ").replace("Z", "+02")}`,
    ],
  };

  test.each(Object.keys(TABLES))("%s", (name) => {
    const [header, row] = TABLES[name];
    const rows = lines(24, row);
    const layout = detectLayout([header, ...rows].join("\n"));
    const check = (edits) => {
      const body = `${changed(rows, edits).join("\n")}\n`;
      const like = readLikeRows(Buffer.from(body), layout);
      if (!like) return edits.length > 0;
      const parsed = [];
      eachRow(body.replace(/\r\n?/g, "\n"), layout, { firstLine: 0, visit: (found, line) => (parsed[line] = found) });
      for (const [role, values] of Object.entries(like.values))
        expect([...values]).toEqual(Array.from(parsed, (found) => found[role]));
      expect(parsed.map((_, i) => like.starts.findLast((start) => start.row <= i).id)).toEqual(
        parsed.map(({ id }) => id),
      );
    };
    fc.assert(fc.property(changes, check), { ...SEEDED, examples: [[[]]] });
  });
});

test("a whole table gives the same tracks as when an odd row sends it to the parser", () => {
  const row = (i) => `${i % 4000 ? "" : `s${(i / 4000) % 3}`},${45 + i / 1e5},7.${i},${i % 7 ? i / 9 : ""},${i % 5}`;
  const table = ["track_id,lat,lon,ele,lap", ...lines(16_000, row)].join("\n");
  const tracks = readTracks(table);
  expect(tracks.map(({ id, x }) => [id, x.length])).toEqual([
    ["s0", 8000],
    ["s1", 4000],
    ["s2", 4000],
  ]);
  expect(JSON.stringify(tracks)).toBe(JSON.stringify(readTracks(`${table}\n# The end\n`)));
  expect(() => readTracks(table.replace(",45.1,", ",95.1,"))).toThrow(/^line 10002: a latitude/);
});

function outcomeOf(text) {
  try {
    return readTracks(text);
  } catch ({ code, message }) {
    return { code, place: /^line \d+/.exec(message)?.[0] };
  }
}

describe("a GPX file's points", () => {
  const place = (i) => [(45 + i / 1e4).toFixed(7), (7 + (i * i) / 1e6).toFixed(7)];
  const time = (i) => `<time>${new Date(1.7e12 + 1000 * i).toISOString().replace(i % 2 ? ".000" : "", "")}</time>`;
  const POINTS = {
    bare: (i) => `<trkpt lon='${place(i)[1]}' lat='${place(i)[0]}'/>`,
    timed: (i) =>
      `  <trkpt lat="${place(i)[0]}" lon="${place(i)[1]}">\n   <ele>${i / 3}</ele>\n   ${time(i)}\n  </trkpt>`,
    "with extensions": (i) =>
      `<trkpt lat="${place(i)[0]}" lon="${place(i)[1]}">${time(i)}<src>gps</src><hdop>${1 + i}</hdop><extensions>` +
      `<g:hr>${90 + i}</g:hr><g:ele>5</g:ele><g:Speed>11.${i}</g:Speed><g:bearing>${i}</g:bearing></extensions></trkpt>`,
  };
  const file = (points) => `<gpx>\n<trk><trkseg>\n${points.join("\n")}\n</trkseg></trk></gpx>`;
  /** An attribute that no pattern allows, and that means nothing. */
  const forParser = (text) => text.replace(/<trkpt /g, '<trkpt a="" ');

  test.each(Object.keys(POINTS))("%s", (name) => {
    const points = lines(60, POINTS[name]);
    expect([gpxPattern(points[0]), gpxPattern(forParser(points[0]))]).toEqual([expect.anything(), undefined]);
    expect(readTracks(file(points))[0].x).toHaveLength(60);
    const check = (edits) => {
      const text = file(changed(points, edits));
      expect(outcomeOf(text)).toEqual(outcomeOf(forParser(text)));
    };
    fc.assert(fc.property(changes, check), { ...SEEDED, examples: [[[]]] });
  });

  test("those in a comment stay out, and a place off the Earth is named by its line", () => {
    const points = lines(3000, POINTS.bare);
    expect(readTracks(file(points.toSpliced(20, 0, "<!--").toSpliced(2001, 0, "-->")))[0].x).toHaveLength(1020);
    expect(() => readTracks(file(points.with(2500, "<trkpt lon='7.5' lat='95.5'/>")))).toThrow(
      /^line 2503: a latitude/,
    );
  });
});

test("a recce's lines", () => {
  const line = (i) =>
    JSON.stringify({
      steering: -i / 7,
      pos: { y: i * 1.9, x: i * i * 1e-7, z: 3 + i / 64 },
      ts: 500 + i / 8,
      quat: { w: 1 },
    });
  const rows = lines(60, line);
  const forParser = (text) => text.replaceAll('{"steering"', '{"a":0,"steering"');
  expect([reccePattern(rows[0]), reccePattern(forParser(rows[0]))]).toEqual([expect.anything(), undefined]);
  expect(readTracks(rows.join("\n"))[0].y[59]).toBe(59 * 1.9);
  const check = (edits) => {
    const text = [rows[0], ...changed(rows.slice(1), edits)].join("\n");
    expect(outcomeOf(text)).toEqual(outcomeOf(forParser(text)));
  };
  fc.assert(fc.property(changes, check), { ...SEEDED, examples: [[[]]] });
});
