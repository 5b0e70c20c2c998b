// What a batch's rows hold. Columns are only ever added, at the end.
import { CURVE_COLUMNS, type TrackRow } from "../../formats/curve-rows.js";
import { NOTE_COLUMNS } from "../../formats/note-rows.js";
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

const SOURCE: Column = { name: "source", type: "string" };
const WARNINGS: Column = { name: "warnings", type: "string", isOptional: true };
const GEOMETRY: Column = { name: "geometry", type: "geometry", isOptional: true };

const listed = (types: Readonly<Record<string, ColumnType>>): Column[] =>
  Object.entries(types).map(([name, type]) => ({
    name,
    type: name === "properties" ? "json" : type,
    isOptional: name === "id" || name === "ids" || name === "properties",
  }));

export function columnsOf({ rows, encoding }: Output): Column[] {
  if (rows !== "notes")
    return [SOURCE, ...listed(rows === "curves" ? CURVE_COLUMNS : TRACK_COLUMNS), WARNINGS, GEOMETRY];
  return [
    SOURCE,
    ...NOTE_COLUMNS,
    WARNINGS,
    ...listed({ id: "string", ids: "strings", properties: "json" }),
    ...SPEEDS.map((name): Column => ({ name, type: "number" })),
    ...(encoding === "geojsonl" ? [GEOMETRY] : []),
  ];
}
