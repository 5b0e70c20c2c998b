import { readFileSync } from "node:fs";
import { readTracks } from "cornerfit/formats";
import { analyzeBatch, loadTracks } from "cornerfit/node";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, it } from "vitest";
import { runCommand, scratchFile } from "../support/command.js";
import { cornerfitError } from "../support/errors.js";
import { collection, way } from "../support/maps.js";
import { dataPath, describeWithRealData } from "../support/real-data.js";
import { codesOf, columnsOf, LEFT_BEND, lengthOf } from "../support/tracks.js";

describe("a declared coordinate system", () => {
  // Web Mercator's y at 60° north is R ln(2 + √3), and there its units are half a metre.
  const north = 6378137 * Math.log(2 + Math.sqrt(3));
  const lineIn = (crs, options) => readTracks(collection([way("a", `0,${north} 1000,${north}`)], crs), options)[0];

  it("undoes Web Mercator", () => {
    for (const line of [
      lineIn("urn:ogc:def:crs:EPSG::3857"),
      lineIn("EPSG:3857", { coordinates: "metres" }),
      readTracks(`wkt\n"SRID=3857;LINESTRING(0 ${north},1000 ${north})"`)[0],
    ]) {
      expect([line.lat[0], lengthOf(line)]).toEqual([expect.closeTo(60, 9), expect.closeTo(501.3, 1)]);
    }
  });

  it("undoes UTM far from its meridian, where it stretches lengths", () => {
    // As PROJ puts 30° east, 47° north into zone 32, and its southern twin.
    for (const [crs, points, lat] of [
      ["EPSG:32632", "2093320.519,5423450.145 2094075.419,5423662.173", 47],
      ["EPSG:32732", "2093320.519,4576549.855 2094075.419,4576337.827", -47],
    ]) {
      const [line] = readTracks(collection([way("a", points)], crs));
      expect([...line.lon, ...line.lat]).toEqual([30, 30.01, lat, lat].map((degrees) => expect.closeTo(degrees, 7)));
    }
  });

  it("takes UTM as metres, and refuses what it does not know", () => {
    const near = collection([way("a", "400000,5000000 401000,5000000")], "EPSG:32633");
    expect([...readTracks(near)[0].x]).toEqual([400_000, 401_000]);
    expect(() => lineIn("EPSG:2263")).toThrow(cornerfitError("ambiguous-input", /"EPSG:2263".*ogr2ogr/));
    expect(lengthOf(lineIn("EPSG:2263", { coordinates: "metres" }))).toBe(1000);
  });
});

function wkbOf(points, { type = 2, isLittle = true, srid } = {}) {
  const words = [type, ...(srid ? [srid] : []), points.length];
  const view = new DataView(new ArrayBuffer(1 + 4 * words.length + 8 * points.flat().length));
  view.setUint8(0, Number(isLittle));
  for (const [i, word] of words.entries()) view.setUint32(1 + 4 * i, word, isLittle);
  for (const [i, value] of points.flat().entries()) view.setFloat64(1 + 4 * words.length + 8 * i, value, isLittle);
  return Buffer.from(view.buffer);
}

describe("a table of lines", () => {
  const POINTS = [
    [9, 46, 100],
    [9.001, 46, 101],
  ];
  const flat = POINTS.map((point) => point.slice(0, 2));

  it.each([
    ['"LINESTRING (9 46, 9.001 46)"', undefined],
    ['"MultiLineString Z ((9 46 100,9.001 46 101))"', [100, 101]],
    ['"LINESTRING M (9 46 5,9.001 46 6)"', undefined],
    ['"GEOMETRYCOLLECTION (POINT (1 2), POLYGON ((0 0, 1 0, 0 1, 0 0)), LINESTRING (9 46, 9.001 46))"', undefined],
    [`010700000002000000${"0101000000".padEnd(42, "0")}${wkbOf(flat).toString("hex")}`, undefined],
    [wkbOf(flat, { isLittle: false }).toString("hex"), undefined],
    [wkbOf(POINTS, { type: 1002 }).toString("hex"), [100, 101]],
    [`\\x${wkbOf(POINTS, { type: 0xa0000002, srid: 4326 }).toString("hex")}`, [100, 101]],
  ])("reads %s", (cell, z) => {
    const [line, ...others] = readTracks(`osm_id,name,shape\n1,,POINT (9 46)\n9000000000000000001,Col,${cell}\n3,,\n`);
    expect(columnsOf(line, ["lon", "lat", "z"])).toEqual({ lon: [9, 9.001], lat: [46, 46], z });
    expect([line.id, line.name, others]).toEqual(["9000000000000000001", "Col", []]);
  });

  it("names the line of a bad cell, and warns of metres that are not declared", () => {
    const text = "id;wkt\na;LINESTRING (500 0, 600 0)\n";
    expect(codesOf(readTracks(text)[0])).toEqual(["assumed-metres"]);
    expect(() => readTracks(`${text}b;LINESTRING (500 0, 6`)).toThrow(
      cornerfitError("invalid-file", /line 3: .*cut off/),
    );
  });

  const parquetOf = (geo) => {
    const halves = [LEFT_BEND.slice(0, 116), LEFT_BEND.slice(115)];
    const columnData = [
      { name: "id", data: [2n ** 62n, 2n ** 62n + 1n], type: "INT64" },
      { name: "shape", data: halves.map((points) => wkbOf(points)), type: "BYTE_ARRAY" },
    ];
    const kvMetadata = geo && [
      { key: "geo", value: JSON.stringify({ primary_column: "shape", columns: { shape: geo } }) },
    ];
    return scratchFile("roads.parquet", Buffer.from(parquetWriteBuffer({ columnData, kvMetadata })));
  };

  it("reads Parquet, with its coordinate system", async () => {
    const [road] = await loadTracks(parquetOf(), { join: true });
    expect([road.x.length, road.ways.map(({ id }) => id)]).toEqual([
      LEFT_BEND.length,
      ["4611686018427387904", "4611686018427387905"],
    ]);
    const crs = { name: "New York (ftUS)", id: { authority: "EPSG", code: 2263 } };
    await expect(loadTracks(parquetOf({ crs }))).rejects.toThrow(
      cornerfitError("ambiguous-input", /EPSG:2263.*New York/),
    );
  });

  it.each([
    [
      "the primary column",
      { primary_column: "shape", columns: { chord: { geometry_types: ["LineString"] }, shape: {} } },
    ],
    ["a column of unknown types beside lat and lon", { columns: { shape: { geometry_types: [] } } }],
  ])("reads %s", async (_, geo) => {
    const columnData = [
      { name: "lat", data: [46], type: "DOUBLE" },
      { name: "lon", data: [9], type: "DOUBLE" },
      { name: "chord", data: [wkbOf(flat)], type: "BYTE_ARRAY" },
      { name: "shape", data: [wkbOf([...flat, [9.002, 46.001]])], type: "BYTE_ARRAY" },
    ];
    const file = parquetWriteBuffer({ columnData, kvMetadata: [{ key: "geo", value: JSON.stringify(geo) }] });
    expect((await loadTracks(scratchFile("roads.parquet", Buffer.from(file))))[0].x).toHaveLength(3);
  });

  it("reaches the command and batches", async () => {
    const path = parquetOf({ crs: { id: { authority: "EPSG", code: 32632 } } });
    const countOf = async (...flags) =>
      JSON.parse((await runCommand(["analyze", path, "--format", "json", ...flags])).stdout).tracks.length;
    expect([await countOf(), await countOf("--join"), await countOf("--no-join")]).toEqual([2, 1, 2]);
    const notes = [];
    for await (const { track } of analyzeBatch([path], { jobs: 1, join: true })) notes.push(track.pacenotes.length);
    expect(notes).toEqual([1]);
  });
});

describe("the lines of GeoJSON", () => {
  const read = (text) => readTracks(text, { coordinates: "metres" });

  it.each([
    { tags: { oneway: "-1", name: 'The "Col"' } },
    { tags: '{"oneway": "-1", "name": "The \\"Col\\""}' },
    { tags: Object.entries({ oneway: "-1", name: 'The "Col"' }).map(([key, value]) => ({ key, value })) },
    { name: null, other_tags: '"name"=>"The \\"Col\\"", "oneway"=>"-1"' },
  ])("have the tags that %j holds", (properties) => {
    const [{ name, x }] = read(collection([way("a", "0,0 20,0", properties)]));
    expect([name, ...x]).toEqual(['The "Col"', 20, 0]);
  });

  it("may come behind record separators, on any number of lines", () => {
    const features = [way("a", "0,0 20,0"), way("b", "0,5 20,5")].map(
      (each) => `\x1e${JSON.stringify(each, null, 1)}\n`,
    );
    expect(read(features.join("")).map(({ id }) => id)).toEqual(["a", "b"]);
    expect(() => read(`${features[0]}\x1e{"type":`)).toThrow(cornerfitError("invalid-file", /line 19: .*cut off/));
  });

  it.each([
    ["carry on", "105,0 200,0", 1],
    ["run back beside each other", "100,11 0,11", 2],
  ])("are one or two where the parts of a multi-line %s, as in a table", (_, second, count) => {
    const parts = ["0,0 50,0 100,0", second];
    const coordinates = parts.map((points) => way("a", points).geometry.coordinates);
    const wkt = `wkt\n"MULTILINESTRING (${coordinates.map((line) => `(${line.map((point) => point.join(" "))})`)})"`;
    expect([read(JSON.stringify({ type: "MultiLineString", coordinates })).length, read(wkt).length]).toEqual([
      count,
      count,
    ]);
  });
});

describe("OpenStreetMap", () => {
  const nodes = [1, 2, 3, 5, 6, 7].map(
    (id) => `<node id="${id}" lat="46" lon="9.00${id}"><tag k="highway" v="stop"/></node>`,
  );
  const osmWay = (id, refs, key, value) =>
    `<way id="${id}">${refs.map((ref) => `<nd ref="${ref}"/>`).join("")}<tag k="${key}" v="${value}"/></way>`;
  const MAP = `<osm>${nodes.join("")}${osmWay(1, [1, 2], "highway", "primary")}${osmWay(2, [2, 3, 4, 5, 6], "highway", "primary")}${osmWay(3, [6, 7], "highway", "footway")}</osm>`;
  const summary = (options) =>
    readTracks(MAP, options).map((line) => [line.id, line.x.length, ...codesOf(line)].join(" "));

  it("reads PBF, and refuses it wherever it is cut off", () => {
    // Two ways, as Osmium wrote them.
    const pbf = Buffer.from(
      "AAAADQoJT1NNSGVhZGVyGD8QMxo7eJxT4vMvzg1OzkjNTdQNM9AzU+JySc0rTvXLT0kt1hIMzi8q0QupLEiNL8lIzYv3dGliZMwHAKHFEHwAAAALCgdPU01EYXRhGEsQSRpHeJzjYuFi4GIQchSy52JnYmp60dHurCXJxczAwCAEIqRAhBKI0GJmYmBw4mhYc2MbM8MFfi+u+cdeh86fwwhEQSB5AJOADhoAAAALCgdPU01EYXRhGF8QYRpbeJzjkudi4GLPyEzPKE+s5GIuSk3jYi8oysxNLKrkYvIz5GIQspOS4mAUYmJkkmJiZlHi4mAQYJBgUGDQYHViYmKSUuBgEmJklGJkRpHhanvR0e7cCCIAJXsQyA==",
      "base64",
    );
    const [{ name, lon, lat, ways }] = readTracks(pbf);
    expect([name, [...lon], lat[0], ways[1]]).toEqual([
      "N1",
      [-9.003, -9.002, -9.001],
      46.0001,
      expect.objectContaining({ id: "way/1", first: 1 }),
    ]);
    for (let end = 16; end < pbf.length; end++) {
      expect(() => readTracks(pbf.subarray(0, end))).toThrow(cornerfitError("invalid-file", /cut off|no road/));
    }
  });

  it.each([
    ["a deleted way", MAP.replace("</osm>", '<way id="9" visible="false"/></osm>'), /time-filter/],
    ["two versions of a node", MAP.replace("<osm>", '<osm><node id="1" version="1" lat="46" lon="9"/>'), /time-filter/],
    [
      "an answer that timed out",
      MAP.replace("</osm>", "<remark>runtime error: Query timed out</remark></osm>"),
      /broke off/,
    ],
    ["the same in JSON", '{"version":0.6,"elements":[],"remark":"runtime error: out of memory"}', /broke off/],
    ["relations without their ways", '<osm><relation id="1"><member ref="1"/></relation></osm>', /way\(r\)/],
  ])("refuses %s", (_, text, message) => {
    expect(() => readTracks(text)).toThrow(cornerfitError("invalid-file", message));
  });

  it("reads Overpass's JSON, with its nodes apart or in its ways", () => {
    const places = [1, 2].map((id) => ({ lat: 46, lon: 9 + id / 1000 }));
    const road = { type: "way", id: 5, tags: { highway: "road" } };
    for (const elements of [
      [{ ...road, nodes: [1, 2] }, ...places.map((place, i) => ({ type: "node", id: i + 1, ...place }))],
      [{ ...road, geometry: [null, ...places] }],
    ]) {
      const [{ id, lon }] = readTracks(JSON.stringify({ version: 0.6, elements }));
      expect([id, ...lon]).toEqual(["way/5", 9.001, 9.002]);
    }
  });

  it("joins the roads for cars, and breaks a way at a missing node", () => {
    expect(summary()).toEqual(["way/1 3 missing-nodes", "way/2 2 missing-nodes"]);
    expect(summary({ join: false })).toHaveLength(3);
    expect(summary({ tags: "highway=footway" })).toEqual(["way/3 2"]);
  });
});

describeWithRealData("real networks", () => {
  const bytesOf = (name) => readFileSync(dataPath("networks", name));

  it("reads from a PBF the ways that were converted from it", () => {
    const ways = new Map(readTracks(bytesOf("andorra.osm.pbf"), { join: false }).map((line) => [line.id, line]));
    // As many as osmium tags-filter keeps, less the roundabouts.
    expect(ways.size).toBe(1331 - 42);
    for (const { id, geometry, properties: tags } of JSON.parse(bytesOf("andorra-ways.geojson")).features) {
      expect(ways.has(id)).toBe(tags.junction !== "roundabout");
      if (!ways.has(id)) continue;
      const { lon, lat, properties } = ways.get(id);
      const points = Array.from(lon, (east, i) => [east, lat[i]]);
      expect(String(properties.oneway === "-1" ? points.reverse() : points)).toBe(String(geometry.coordinates));
    }
  });

  it("finds Overture's lines in a column that is not marked", async () => {
    const lines = await loadTracks(dataPath("networks", "overture-segment.parquet"), { tags: "subtype" });
    expect([lines.length, lines.some(({ name }) => name === "Northeast 4th Street")]).toEqual([400, true]);
    expect(JSON.parse(JSON.stringify(lines[0].properties))).toEqual(lines[0].properties);
  });
});
