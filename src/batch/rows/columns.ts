// What a batch's rows hold. Columns are only ever added, at the end.
import { CURVE_COLUMNS, TAG_COLUMNS, type TrackRow } from "../../formats/curve-rows.js";
import { NOTE_COLUMNS } from "../../formats/note-rows.js";
import { CURVE_CLASSES } from "../../geometry/curves.js";
import type { Output } from "../options.js";
import type { Column, ColumnType } from "./table.js";

const SPEEDS = ["entrySpeed", "minimumSpeed", "exitSpeed"] as const;

const TRACK_COLUMNS: Record<keyof TrackRow | "ids", ColumnType> = {
  track: "string",
  id: "string",
  length: "number",
  curviness: "number",
  curves: "integer",
  smallestRadius: "number",
  accuracy: "number",
  ids: "strings",
  properties: "json",
};

const ROUTE_COLUMNS: Record<string, ColumnType> = {
  route: "string",
  ref: "string",
  name: "string",
  highway: "string",
  length: "number",
  oneWayLength: "number",
  curviness: "number",
  curves: "integer",
  smallestRadius: "number",
  ...Object.fromEntries(CURVE_CLASSES.map((name) => [`length${name}`, "number"])),
  ids: "strings",
};

const OPTIONAL = new Set(["id", "ids", "properties", "road", "highway", "name", "ref", "surface", "excluded"]);

const LAP_COLUMNS: Record<string, ColumnType> = {
  track: "string",
  lap: "integer",
  seconds: "number",
  complete: "boolean",
  best: "boolean",
  excluded: "string",
  estimated: "boolean",
  secondsLost: "number",
  idealSeconds: "number",
  length: "number",
  topSpeed: "number",
};

const SOURCE: Column = { name: "source", type: "string" };
const WARNINGS: Column = { name: "warnings", type: "string", isOptional: true };
const GEOMETRY: Column = { name: "geometry", type: "geometry", isOptional: true };

const listed = (types: Readonly<Record<string, ColumnType>>): Column[] =>
  Object.entries(types).map(([name, type]) => ({
    name,
    type: name === "properties" ? "json" : type,
    isOptional: OPTIONAL.has(name),
  }));

/** Those after `properties` came later than `warnings` and `geometry`. A GeoJSON feature ends in its geometry. */
function placedColumns(types: Readonly<Record<string, ColumnType>>, encoding: Output["encoding"]): Column[] {
  const columns = listed(types);
  const later = columns.splice(columns.findIndex(({ name }) => name === "properties") + 1 || columns.length);
  return [SOURCE, ...columns, WARNINGS, ...(encoding === "geojsonl" ? [...later, GEOMETRY] : [GEOMETRY, ...later])];
}

export function columnsOf({ rows, encoding }: Output): Column[] {
  if (rows === "curves") return placedColumns(CURVE_COLUMNS, encoding);
  if (rows === "tracks") return placedColumns({ ...TRACK_COLUMNS, ...TAG_COLUMNS }, encoding);
  if (rows === "laps")
    return [SOURCE, ...listed(LAP_COLUMNS), WARNINGS, ...(encoding === "geojsonl" ? [GEOMETRY] : [])];
  if (rows === "routes") return placedColumns(ROUTE_COLUMNS, encoding);
  return [
    SOURCE,
    ...NOTE_COLUMNS,
    WARNINGS,
    ...listed({ id: "string", ids: "strings", properties: "json" }),
    ...SPEEDS.map((name): Column => ({ name, type: "number" })),
    ...(encoding === "geojsonl" ? [GEOMETRY] : []),
  ];
}
