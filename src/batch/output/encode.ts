// The bytes of a batch's rows in each encoding. Workers encode, so that the main thread only appends.
import { plainJson } from "../../formats/plain-text.js";
import { csvCell, csvLine } from "../../formats/write-notes.js";
import type { Encoding, Output } from "../options.js";
import { Room } from "../room.js";
import { columnsOf } from "../rows/columns.js";
import type { Geometry, Position } from "../rows/geometry.js";
import type { Column, ColumnType, Table } from "../rows/table.js";
import { packBlock } from "./waiting.js";

type Speller = (value: never) => string;

const pointList = (positions: Position[]): string => `(${positions.map(([lon, lat]) => `${lon} ${lat}`).join(", ")})`;

function wellKnownText({ type, coordinates }: Geometry): string {
  if (type === "LineString") return `LINESTRING ${pointList(coordinates)}`;
  return `MULTILINESTRING (${coordinates.map(pointList).join(", ")})`;
}

const flag = (value: number): string => (value ? "true" : "false");

const AS_JSON: Record<ColumnType, Speller> = {
  string: plainJson,
  strings: plainJson,
  json: String,
  geometry: (geometry: Geometry) => JSON.stringify(geometry),
  integer: String,
  number: (value: number) => (Number.isFinite(value) ? String(value) : "null"),
  boolean: flag,
};

const AS_CSV: Record<ColumnType, Speller> = {
  string: csvCell,
  strings: csvCell,
  json: csvCell,
  geometry: (geometry: Geometry | null) => (geometry ? `"${wellKnownText(geometry)}"` : ""),
  integer: String,
  number: (value: number) => (Number.isFinite(value) ? String(value) : ""),
  boolean: flag,
};

/** A line for each row, in which each cell follows what `before` gives for its column. */
function lines(table: Table, spellers: typeof AS_JSON, before: (column: Column, c: number) => string, end: string) {
  const { count, columns } = table;
  const texts: string[] = new Array(count).fill("");
  table.take().forEach((cells, c) => {
    const [spell, head] = [spellers[columns[c].type], before(columns[c], c)];
    // Many a cell repeats the one above.
    let spelled = "";
    for (let row = 0; row < count; row++) {
      if (row === 0 || !Object.is(cells[row], cells[row - 1])) spelled = head + spell(cells[row] as never);
      texts[row] += spelled;
    }
  });
  return Buffer.from(texts.join(end) + end);
}

const member = ({ name }: Column, c: number): string => `${c === 0 ? "{" : ","}"${name}":`;

/** The geometry is the last column. */
const featureMember = (column: Column, c: number): string =>
  (c === 0 ? '{"type":"Feature","properties":' : column.type === "geometry" ? "}" : "") + member(column, c);

const ENCODERS: Record<Exclude<Encoding, "parquet">, (table: Table) => Uint8Array> = {
  jsonl: (table) => lines(table, AS_JSON, member, "}\n"),
  geojsonl: (table) => lines(table, AS_JSON, featureMember, "}\n"),
  csv: (table) => lines(table, AS_CSV, (_, c) => (c === 0 ? "" : ","), "\n"),
};

/** A function that empties a table into bytes. */
export function encoderOf({ encoding }: Output): (table: Table) => Uint8Array {
  if (encoding !== "parquet") return ENCODERS[encoding];
  const room = new Room();
  return (table) => packBlock(table.columns, table.take(), room);
}

export function headingOf(output: Output): string {
  return output.encoding === "csv" ? csvLine(columnsOf(output).map(({ name }) => name)) : "";
}
