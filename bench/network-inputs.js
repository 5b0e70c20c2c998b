// A seeded network as GeoParquet or as an OpenStreetMap extract, for the batch benchmark and tests.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { geojsonToWkb, parquetWriteBuffer } from "hyparquet-writer";
import { randomStage } from "./batch-inputs.js";

const METRES_PER_DEGREE = 111_320;
const DISTINCT = 50;
const WAYS_PER_ROAD = 4;
/** A way has this many steps of 16 m. */
const STEPS = 12;
const STRIDE = 8;
const GEO = {
  version: "1.1.0",
  primary_column: "geometry",
  columns: { geometry: { encoding: "WKB", geometry_types: [] } },
};

/** Ways near the equator. Each four in a row meet end to end, and are one road. */
function* linesOf(count) {
  const stages = Array.from({ length: DISTINCT }, (_, i) => randomStage(i + 1, WAYS_PER_ROAD * STEPS * STRIDE + 1));
  for (let way = 0; way < count; way++) {
    const road = Math.floor(way / WAYS_PER_ROAD);
    const { x, y } = stages[road % DISTINCT];
    const coordinates = Array.from({ length: STEPS + 1 }, (_, i) => {
      const point = ((way % WAYS_PER_ROAD) * STEPS + i) * STRIDE;
      return [
        0.02 * (road % 1000) + x[point] / METRES_PER_DEGREE,
        0.02 * Math.floor(road / 1000) + y[point] / METRES_PER_DEGREE,
      ];
    });
    yield { way, road, coordinates };
  }
}

/** Rows of a table. */
export function* waysOf(count) {
  for (const { way, road, coordinates } of linesOf(count))
    yield { id: `way/${way}`, name: `Road ${road}`, geometry: geojsonToWkb({ type: "LineString", coordinates }) };
}

/** The same ways as PBF, written by Osmium. No way uses the spare nodes. */
export function writeExtract(path, count, { spareNodes = 0, compression = "zlib" } = {}) {
  const [nodes, ways] = [[], []];
  for (const { way, road, coordinates } of linesOf(count)) {
    const fresh = way % WAYS_PER_ROAD === 0 ? coordinates : coordinates.slice(1);
    for (const [x, y] of fresh) nodes.push(`n${nodes.length + 1} x${x.toFixed(7)} y${y.toFixed(7)}\n`);
    const refs = coordinates.map((_, i) => `n${nodes.length - STEPS + i}`);
    ways.push(`w${way + 1} Thighway=secondary,ref=R${road} N${refs}\n`);
  }
  for (let i = 0; i < spareNodes; i++) nodes.push(`n${nodes.length + 1} x${(i % 997) / 100} y${(i % 89) / 10}\n`);
  const format = `pbf,add_metadata=false,pbf_compression=${compression}`;
  execFileSync("osmium", ["cat", "-F", "opl", "-f", format, "-o", path], { input: nodes.concat(ways).join("") });
  return path;
}

/** Row groups are by default as large as DuckDB's. */
export function writeWays(path, ways, rowGroupSize = 122_880) {
  const rows = [...ways];
  const columnData = ["id", "name", "geometry"].map((name) => ({
    name,
    data: rows.map((row) => row[name]),
    type: name === "geometry" ? "BYTE_ARRAY" : "STRING",
  }));
  const kvMetadata = [{ key: "geo", value: JSON.stringify(GEO) }];
  writeFileSync(path, new Uint8Array(parquetWriteBuffer({ columnData, kvMetadata, rowGroupSize })));
  return path;
}
