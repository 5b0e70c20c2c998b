import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { loadTracks } from "cornerfit/node";
import { describe, expect, it } from "vitest";
import { analyzed, collect, csvOf, parquetOf, rowsOf, stagesOf } from "../support/batch.js";
import { scratchFile } from "../support/command.js";

const SHORT = stagesOf(300, 200, 250);
const shortRows = () => rowsOf(SHORT);
const csvFile = (rows, heading) => scratchFile("table.csv", csvOf(rows, heading));
const names = ({ tracks }) => tracks.map(({ name }) => name);
const failure = (code, message, track = null) =>
  expect.objectContaining({ code, track, message: expect.stringMatching(message) });

async function expectTracks(path, lines, options) {
  const { tracks, failures } = await collect(path, options);
  expect(failures).toEqual([]);
  expect(tracks.flatMap(({ pacenotes }) => pacenotes).length).toBeGreaterThan(0);
  expect(
    JSON.stringify(tracks) === JSON.stringify(analyzed(lines.map((line) => ({ ...line, id: line.name }))))
      ? "same"
      : tracks,
  ).toEqual("same");
}

describe.each([
  ["CSV", csvFile],
  ["Parquet", (rows) => parquetOf(rows)],
])("a long %s table", (_, tableOf) => {
  it("gives each id's track as if it stood alone", async () => expectTracks(await tableOf(shortRows()), SHORT));

  it("takes a null coordinate as missing, never as 0", async () => {
    const rows = shortRows();
    rows[40][1] = rows[50][2] = rows[60][1] = rows[60][2] = null;
    const kept = (values) => values.filter((_, i) => ![40, 50, 60].includes(i));
    const [{ name, x, y, z, time }, ...others] = SHORT;
    const message = "Skipped 3 rows without a position.";
    const warnings = [{ code: "missing-positions", message, places: [], figures: { count: 3, of: "row" } }];
    await expectTracks(await tableOf(rows), [
      { name, x: kept(x), y: kept(y), z: kept(z), time: kept(time), warnings },
      ...others,
    ]);
  });

  it("puts points in the order of a named column", async () => {
    const rows = SHORT.flatMap((line) =>
      rowsOf([line])
        .sort((a, b) => a[1] - b[1] || b[4] - a[4])
        .reverse(),
    );
    await expectTracks(await tableOf(rows), SHORT, { orderColumn: "time" });
  });

  it("fails a track with a row that has no rank", async () => {
    const rows = shortRows();
    rows[310][4] = null;
    const found = await collect(await tableOf(rows), { orderColumn: "time" });
    expect(found.failures).toEqual([failure("invalid-file", /no value in the order column/, "s1")]);
  });

  it("refuses an id that comes back, and says how to sort", async () => {
    const rows = shortRows();
    const found = await collect(await tableOf([...rows.slice(10), ...rows.slice(0, 10)]));
    expect(found.tracks).toEqual([]);
    expect(found.failures).toEqual([failure("unsorted-table", /(line 742|row 741): the id "s0" comes back.*ORDER BY/)]);
  });

  it("fails only the track that holds a bad cell, and names the place", async () => {
    const rows = shortRows();
    rows[310][1] = "east";
    const found = await collect(await tableOf(rows));
    expect(names(found)).toEqual(["s0", "s2"]);
    expect(found.failures).toEqual([failure("invalid-file", /track s1: (line 312|row 311): x must be .*"east"/, "s1")]);
  });

  it("refuses a track that is absurdly long or too short, and keeps the rest", async () => {
    const far = [0, 1, 2].map((i) => ["far", i * 1e12, 0, 0, i]);
    const found = await collect(await tableOf([...far, ["dot", 5, 5, 0, 0], ...shortRows()]));
    expect(names(found)).toEqual(["s0", "s1", "s2"]);
    expect(found.failures.map(({ track, code }) => [track, code])).toEqual([
      ["far", "limit-exceeded"],
      ["dot", "too-few-points"],
    ]);
  });

  it("keeps the one id that is asked for, or says that there is none", async () => {
    const path = await tableOf(shortRows());
    await expectTracks(path, [SHORT[1]], { track: "s1" });
    expect((await collect(path, { track: "s9" })).failures).toEqual([failure("invalid-option", /"s9" matches none/)]);
  });

  it("says so when it has no rows", async () => {
    expect((await collect(await tableOf([]))).failures).toEqual([failure("too-few-points", /no rows/)]);
  });
});

describe("a CSV table of several megabytes", () => {
  // The second track alone is longer than two of the blocks that workers are given.
  const lines = stagesOf(9000, 36_000, 300, 14_000, 200);
  const rows = rowsOf(lines);

  it("joins the tracks that lie across blocks", () => expectTracks(csvFile(rows), lines));

  it("is read through gzip, with Windows line ends", () =>
    expectTracks(scratchFile("table.csv.gz", gzipSync(csvOf(rows).replaceAll("\n", "\r\n"))), lines));

  it("keeps quoted line ends within their rows, and takes a blank id for the one above", () => {
    const noted = rows.map(([id, ...cells], i) => [id === rows[i - 1]?.[0] ? "" : id, ...cells, '"a,\n""b""\n"']);
    return expectTracks(csvFile(noted, "track_id,x,y,z,time,remark"), lines);
  });

  it("follows a clock over midnight", async () => {
    const clock = (i) => new Date((86_000 + i) * 1000).toISOString().slice(11, 19);
    const path = csvFile(rows.map((row, i) => [...row.slice(0, 4), clock(i)]));
    await expectTracks(path, await loadTracks(path), { orderColumn: "time" });
  });

  it("notices an id that comes back in a later block", async () => {
    const { failures } = await collect(csvFile([...rows, rows[0]]));
    expect(failures).toEqual([failure("unsorted-table", new RegExp(`line ${rows.length + 2}: the id "s0"`))]);
  });

  it("gives no notes for a track that a cut-off archive ends in", async () => {
    const packed = gzipSync(csvOf(rows));
    const found = await collect(scratchFile("table.csv.gz", packed.subarray(0, packed.length * 0.6)));
    expect(names(found)).toEqual(["s0"]);
    expect(found.failures).toEqual([
      failure("invalid-file", /points may be missing/, "s1"),
      failure("invalid-file", /cut off/),
    ]);
  });

  it("refuses an endless row", async () => {
    const { failures } = await collect(csvFile([...rows.slice(0, 20_000), "9".repeat(2e6)]));
    expect(failures.at(-1)).toEqual(failure("limit-exceeded", /line 20002: a row may hold 1 MB/));
  });
});

describe("DuckDB's Parquet", () => {
  it.each([
    ["snappy", 122_500],
    ["zstd", 5000],
  ])("is read with %s, where tracks span row groups", async (codec, points) => {
    const lines = stagesOf(3000, points, 100, 1500);
    await expectTracks(await parquetOf(rowsOf(lines), { options: `COMPRESSION ${codec}, ROW_GROUP_SIZE 2048` }), lines);
  });

  it("is read in the format's second version", async () =>
    expectTracks(await parquetOf(shortRows(), { options: "PARQUET_VERSION v2" }), SHORT));

  it("parts tracks whose ids are packed in among each other, and fails only rows without one", async () => {
    const lines = stagesOf(...Array.from({ length: 300 }, (_, i) => (i % 50 === 7 ? 300 : 3 + (i % 9))));
    const rows = rowsOf(lines);
    await expectTracks(await parquetOf(rows), lines);
    const found = await collect(await parquetOf(rows.map((row) => (row[0] === "s9" ? row.with(0, null) : row))));
    expect(names(found)).toEqual(lines.map(({ name }) => name).toSpliced(9, 1));
    const row = rows.findIndex(([id]) => id === "s9") + 1;
    expect(found.failures).toEqual([failure("invalid-file", `row ${row}: the rows from here have no track id`)]);
  });

  it("may have whole numbers as ids, and columns that options name", async () => {
    const query = "SELECT track_id[2:]::BIGINT AS car, x AS e, y AS n, z AS up, time, [1, 2] AS extra FROM points";
    const lines = SHORT.map((line, i) => ({ ...line, name: String(i) }));
    const columns = { id: "car", x: "e", y: "n", z: "up" };
    await expectTracks(await parquetOf(shortRows(), { query }), lines, { columns });
  });

  it.each(["TIMESTAMP '2024-05-01'", "TIMESTAMPTZ '2024-05-01 00:00Z'", "TIME '10:00'"])(
    "reads times from %s as seconds",
    async (start) => {
      const lines = SHORT.map((line) => ({ ...line, time: line.x.map((_, i) => i / 8 + (i > 100 ? 60 : 0)) }));
      const query = `SELECT * REPLACE (${start} + to_microseconds((time * 1e6)::BIGINT) AS time) FROM points`;
      await expectTracks(await parquetOf(rowsOf(lines), { query }), lines);
    },
  );

  it("takes unsigned degrees with their hemispheres, which decide the way of every turn", async () => {
    const query = "SELECT track_id, 33 - y / 111e3 AS lat, 'S' AS ns, 151 + x / 93e3 AS lon, 'E' AS ew FROM points";
    const { tracks } = await collect(await parquetOf(shortRows(), { query }));
    const firstWay = ({ pacenotes }) => pacenotes[0].structured.cornerDirection;
    expect(tracks.map(firstWay)).toEqual(analyzed(SHORT).map(firstWay));
    expect(tracks[0].pacenotes[0].start.lat).toBeCloseTo(-33, 1);
  });

  it("is one track without ids, unless another column might hold them", async () => {
    const only = (list) => parquetOf(rowsOf([SHORT[0]]), { query: `SELECT ${list} FROM points` });
    await expectTracks(await only("x, y, z, time"), [{ ...SHORT[0], name: "table" }]);
    const { failures } = await collect(await only("track_id AS car, x, y"));
    expect(failures).toEqual([failure("ambiguous-input", /`columns.id`/)]);
  });

  it("is refused when cut off", async () => {
    const path = await parquetOf(shortRows());
    writeFileSync(path, readFileSync(path).subarray(0, 5000));
    expect((await collect(path)).failures).toEqual([failure("invalid-file", /cut off/)]);
  });

  it("is refused from its footer where a row group would not fit in memory", async () => {
    const query = "SELECT 1 AS track_id, 0 AS x, 0 AS y FROM range(10_100_000)";
    const { failures } = await collect(await parquetOf([], { query, options: "ROW_GROUP_SIZE 20_000_000" }));
    expect(failures).toEqual([failure("limit-exceeded", /smaller row groups/)]);
  });
});
