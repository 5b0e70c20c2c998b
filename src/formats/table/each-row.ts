// The one pass over a table's text, for a whole file and for a slice of a batch alike.

import Papa from "papaparse";
import { invalidFile, placed } from "../../errors.js";
import { isCutNumber, lastRowsOf } from "../cut-number.js";
import { separatesTracks } from "./columns.js";
import { split } from "./heading.js";
import type { TableLayout } from "./layout.js";
import { RowReader, type TableRow } from "./rows.js";

/** Parsing in pieces keeps the cells of a large table from all being alive at once. */
const PIECE_CHARACTERS = 1 << 22;

interface Visitor {
  firstLine: number;
  visit(row: TableRow, line: number): void;
  /** Takes the error of a bad row, which otherwise ends the pass. */
  skip?(error: unknown, id: string, line: number): void;
}

/** Visits the rows of `body`, which holds no header. Returns the reader as the last row left it. */
export function eachRow(body: string, layout: TableLayout, { firstLine, visit, skip }: Visitor): RowReader {
  const reader = new RowReader(layout);
  const comments = layout.idFirst ? undefined : "# ";
  let [offset, line, widthAbove] = [0, firstLine, 0];
  const passLine = (): void => {
    offset = body.indexOf("\n", offset) + 1 || body.length;
    line++;
  };
  const step = ({ data: cells, errors, meta }: Papa.ParseStepResult<string[]>): void => {
    while (comments && body.startsWith(comments, offset)) passLine();
    if (errors.some(({ code }) => code === "MissingQuotes" || cells.some((cell) => cell.includes("\n")))) {
      throw invalidFile(`line ${line}: a quote is not closed where its cell ends.`);
    }
    try {
      const row = reader.read(cells);
      if (row && meta.cursor >= body.length && cells.length < widthAbove && !body.endsWith("\n")) {
        throw invalidFile(`the file is cut off after ${cells.length} of ${widthAbove} cells.`);
      }
      if (row) visit(row, line);
      if (row && layout.delimiter !== " ") widthAbove = Math.min(cells.length, layout.headings.length);
    } catch (error) {
      if (!skip) throw placed(`line ${line}`, error);
      skip(placed(`line ${line}`, error), reader.id, line);
    }
    while (offset < Math.min(meta.cursor, body.length)) passLine();
  };
  // The mode that Papa Parse calls fast is the slower one in V8.
  const config = { delimiter: layout.delimiter, newline: "\n", comments, fastMode: false, step } as const;
  Papa.parse<string[]>(body, { ...config, chunkSize: PIECE_CHARACTERS } as Papa.ParseConfig<string[]>);
  return reader;
}

/** Whether `body` ends inside a number that the line needs. */
export function isCutOff(body: string, { delimiter, columns, marks }: TableLayout): boolean {
  const rows = lastRowsOf(body).map((row) => split(row, delimiter));
  const last = (rows.at(-1)?.length ?? 0) - 1;
  const { coordinates, id, ...numbers } = columns;
  if (body.endsWith('"') || !Object.values(numbers).some((column) => column?.index === last)) return false;
  return isCutNumber(
    rows.map((cells) => cells[last] ?? ""),
    marks[last],
  );
}

/** The id of each row, as far as the rows can be told apart. What is wrong with them shows when they are read. */
export function idsIn(body: string, layout: TableLayout): string[] {
  const ids: string[] = [];
  try {
    eachRow(body, layout, { firstLine: 1, visit: ({ id }) => ids.push(id), skip: (_, id) => ids.push(id) });
  } catch {}
  return ids;
}

/** Under a vague heading only its values can say whether a column holds track ids. */
export function dropFalseIds(body: string, layout: TableLayout): void {
  const { id } = layout.columns;
  if (!id || id.evident || separatesTracks(id.heading, idsIn(body, layout))) return;
  [layout.columns.id, layout.idFirst] = [undefined, false];
}
