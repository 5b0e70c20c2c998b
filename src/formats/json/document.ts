import { isJsonObject, type JsonObject } from "../../beamng/notebook/types.js";
import { sampleSpline } from "../../driveline/spline.js";
import { invalidFile } from "../../errors.js";
import { listAt, parseJson } from "../parse-json.js";
import type { ReadSettings } from "../read-options.js";
import { type Found, MISSING, MOTION_COLUMNS, type Purpose, Recording } from "../recording.js";
import { readGeoJson } from "./geojson.js";
import { readOverpass } from "./overpass.js";
import { addPoint, pointList } from "./points.js";

/** JSON that people may take for a track, by a key that gives it away. */
const LOOKALIKES = {
  pathnodes: "This is a race file, which holds no driveline; give its mission folder.",
  pacenotes: "This is a notebook, not a track; give its mission folder or its driveline, or use measure or audit.",
  schemaVersion: "This is the result of an analysis, not a track.",
};

function readSpline({ nodes, isLoop }: JsonObject, text: string): Recording {
  const { x, y, z } = pointList(new Recording("metres"), nodes, "node");
  const hasHeight = !z.some(Number.isNaN);
  const curve = new Recording("metres");
  const controls = x.map((_, i) => [x[i], y[i], hasHeight ? z[i] : 0] as const);
  sampleSpline(controls, isLoop === true, (point) => curve.add(point[0], point[1], hasHeight ? point[2] : MISSING));
  curve.spline = { nodes: controls, isLoop: isLoop === true, text };
  return curve;
}

const COLUMN_KEYS = ["x", "y", "lat", "lon", "z", "time", "accuracy", "weights"];

/** `{x: [...], y: [...]}`, as the library takes a line. */
function readColumns(data: JsonObject, { coordinates }: ReadSettings): Recording {
  const { length: count } = (data.x ?? data.lat) as unknown[];
  const motion = MOTION_COLUMNS.filter((key) => Array.isArray(data[key]) && data[key].length === count);
  const keys = [...COLUMN_KEYS.filter((key) => data[key] != null), ...motion];
  const lists = keys.map((key) => listAt(data, key));
  const odd = lists.findIndex(({ length }) => length !== lists[0].length);
  if (odd >= 0) {
    const rule = `"${keys[odd]}" must have ${lists[0].length} values as "${keys[0]}" has`;
    throw invalidFile(`${rule}, got ${lists[odd].length}.`);
  }
  const pointAt = (_: unknown, i: number): JsonObject =>
    Object.fromEntries(keys.map((key, k) => [key === "weights" ? "weight" : key, lists[k][i]]));
  return pointList(new Recording(coordinates), lists[0].map(pointAt));
}

/** One JSON value: GeoJSON, BeamNG's final driveline or spline, or a list of points. */
export function readJsonDocument(text: string, options: ReadSettings, purpose: Purpose): Found {
  const data = parseJson(text);
  if (!isJsonObject(data)) return [pointList(new Recording(options.coordinates), data)];
  if (data.type === "FeatureCollection") return readGeoJson(data, options, purpose);
  if (Array.isArray(data.elements) && ("osm3s" in data || "generator" in data || "version" in data))
    return readOverpass(data, options);
  for (const [key, message] of Object.entries(LOOKALIKES)) {
    if (key in data) throw invalidFile(message);
  }
  if ("nodes" in data) return [readSpline(data, text)];
  if ("points" in data) return [pointList(new Recording(options.coordinates), data.points)];
  if (typeof data.type === "string") return readGeoJson(data, options, purpose);
  if (Array.isArray(data.x ?? data.lat)) return [readColumns(data, options)];
  if ((data.pos ?? data.x ?? data.lat) === undefined) {
    throw invalidFile('This JSON holds no track: it is not GeoJSON and has no "points" or "nodes".');
  }
  const single = new Recording(options.coordinates);
  addPoint(single, data);
  return [single];
}
