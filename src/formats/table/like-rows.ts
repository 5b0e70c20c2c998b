// The rows of a table that a program wrote are all alike, and the kernel reads those in a tenth of the parser's time.

import { Field, type Part, type Records, withRecords } from "../../kernel/records.js";
import type { PointValues } from "../recording.js";
import { epochSeconds, parseDecimal } from "../values.js";
import type { Column } from "./columns.js";
import { split } from "./heading.js";
import type { TableLayout } from "./layout.js";
import { RowReader } from "./rows.js";

const NUMBER_ROLES = ["x", "y", "z", "time", "accuracy", "speed", "course", "lap", "order"] as const;
type Role = (typeof NUMBER_ROLES)[number];

export interface LikeRows {
  /** As in a `TableRow`. */
  values: PointValues & { order?: Float64Array };
  /** The first row, and each whose id may differ from that above. */
  starts: { id: string; row: number }[];
}

/** Where names change more often, as in a log of several cars at once, the parser would read most rows anyway. */
const LEAST_RUN_BYTES = 256;
const FEW_STARTS = 32;
const NEWLINE = 10;
const decoder = /* @__PURE__ */ new TextDecoder();

const lineAt = (bytes: Uint8Array, start: number): string =>
  decoder.decode(bytes.subarray(start, bytes.indexOf(NEWLINE, start) + 1));
const cellsOf = (line: string, { delimiter }: TableLayout): string[] => split(line.replace(/\r?\n/, ""), delimiter);

function fieldOf(cell: string, index: number, { columns, marks }: TableLayout): Field {
  if (index === columns.id?.index) return Field.Name;
  const roles = NUMBER_ROLES.filter((role) => columns[role]?.index === index);
  const isStamp = cell.includes(":") && roles.every((role) => role === "time" || role === "order");
  if (roles.length > 0) return isStamp ? Field.Stamp : Field.Number;
  if (index > 0) return Field.Cell;
  // A first cell of text may make its row a comment or a total.
  return isStamp ? Field.Stamp : Number.isNaN(parseDecimal(cell, marks[0])) ? Field.Name : Field.Number;
}

/** A part for each cell of a row like `line`, and one for its end. */
function patternOf(line: string, layout: TableLayout): Part[] | undefined {
  const { columns, delimiter, headings, marks } = layout;
  const cells = cellsOf(line, layout);
  const isPlain = (column?: Column): boolean =>
    !column ||
    (column.index < cells.length && column.index !== columns.id?.index && !column.hemisphere && !column.negative);
  if (delimiter === " " || cells.length !== headings.length || !NUMBER_ROLES.every((role) => isPlain(columns[role])))
    return undefined;
  const pattern: Part[] = [];
  let text = "";
  for (const [index, cell] of cells.entries()) {
    const field = fieldOf(cell, index, layout);
    const isText = field === Field.Cell || field === Field.Name;
    const mark = isText ? delimiter : marks[index] === "comma" ? "," : ".";
    const quote = !isText && line.includes(`"${cell}"`) ? '"' : "";
    if (!isText && !quote && mark === delimiter) return undefined;
    pattern.push({ text: text + quote, field, mark, mayBeEmpty: !isText });
    text = quote + (index < cells.length - 1 ? delimiter : line.endsWith("\r\n") ? "\r\n" : "\n");
  }
  return [...pattern, { text, field: Field.None }];
}

/** The parser reads each row at which a name changes. Undefined if it takes one for no point, or for a fault. */
function startsOf(bytes: Uint8Array, layout: TableLayout, names: Float64Array[]): LikeRows["starts"] | undefined {
  const offsets = new Map([[0, 0]]);
  for (const column of names)
    for (let row = 1; row < column.length; row++) if (column[row] > 0) offsets.set(row, column[row]);
  if (offsets.size > bytes.length / LEAST_RUN_BYTES + FEW_STARTS) return undefined;
  const reader = new RowReader(layout);
  const starts: LikeRows["starts"] = [];
  for (const [row, offset] of [...offsets].sort(([a], [b]) => a - b)) {
    try {
      if (!reader.read(cellsOf(lineAt(bytes, offset), layout))) return undefined;
    } catch {
      return undefined;
    }
    starts.push({ id: reader.id, row });
  }
  return starts;
}

function inUnits(values: Float64Array, role: Role, { scale }: Column): void {
  if (scale === undefined && (role === "time" || role === "order"))
    for (let i = 0; i < values.length; i++) values[i] = epochSeconds(values[i]);
  else if (scale !== undefined && scale !== 1 && role !== "speed" && role !== "lap")
    for (let i = 0; i < values.length; i++) values[i] *= scale;
}

function valuesOf({ column }: Records, pattern: readonly Part[], { columns }: TableLayout): LikeRows["values"] {
  const values = {} as LikeRows["values"];
  for (const role of NUMBER_ROLES) {
    const source = columns[role];
    if (!source) continue;
    values[role] = column(source.index);
    if (pattern[source.index].field === Field.Number) inUnits(values[role], role, source);
  }
  return values;
}

/** A row that lacks one coordinate has neither. False if one has no value at all, as the parser may skip that as blank. */
function markUnplaced(values: LikeRows["values"]): boolean {
  const { x, y } = values;
  const columns = Object.values(values);
  for (let row = 0; row < x.length; row++) {
    if (!Number.isNaN(x[row] + y[row])) continue;
    if (columns.every((column) => Number.isNaN(column[row]))) return false;
    x[row] = y[row] = Number.NaN;
  }
  return true;
}

/** What `eachRow` would find in some whole rows of a track's table, or undefined unless all are like the first. */
export function readLikeRows(bytes: Uint8Array, layout: TableLayout): LikeRows | undefined {
  const pattern = bytes.at(-1) === NEWLINE && patternOf(lineAt(bytes, 0), layout);
  if (!pattern) return undefined;
  return withRecords(bytes, pattern, (records) => {
    if (records.size < bytes.length) return undefined;
    const names = pattern.flatMap(({ field }, part) => (field === Field.Name ? [records.column(part)] : []));
    const starts = startsOf(bytes, layout, names);
    const values = valuesOf(records, pattern, layout);
    return starts && markUnplaced(values) ? { starts, values } : undefined;
  });
}
