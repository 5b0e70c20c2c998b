// CSV with a line in each row, as WKT or as WKB in hexadecimal.
import Papa from "papaparse";
import { invalidFile, placed } from "../../errors.js";
import { decodedText } from "../detect-format.js";
import { lineAt } from "../limits.js";
import { holdsLine } from "../network/geometry.js";
import { RoadMap } from "../network/road-map.js";
import { idHeadingOf, WayRows } from "../network/way-rows.js";
import type { Reader } from "../recording.js";
import { checkId } from "../table/columns.js";
import { isComment } from "../table/heading.js";
import { read as readPointTable } from "../table/read.js";

const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE = { characters: 1 << 21, rows: 1000 };
const isBlank = (cells: readonly string[]): boolean => cells.every((cell) => cell.trim() === "");

/** The delimiter, the column of lines, and the header: the last row above the first line that is as wide and holds no geometry. */
function layoutOf(text: string): { delimiter: string; column: number; headings: string[]; skipped: number } {
  const layouts = DELIMITERS.flatMap((delimiter) => {
    const rows = Papa.parse<string[]>(text.slice(0, SAMPLE.characters), {
      delimiter,
      newline: "\n",
      preview: SAMPLE.rows,
    }).data;
    const first = rows.findIndex((cells) => cells.some(holdsLine));
    if (first < 0) return [];
    const column = rows[first].findIndex(holdsLine);
    // The semicolon of `SRID=3857;LINESTRING` parts no cells.
    if (delimiter === ";" && /SRID=\d+\s*$/i.test(rows[first][column - 1] ?? "")) return [];
    const header = rows
      .slice(0, first)
      .findLastIndex(
        (cells) =>
          cells.length === rows[first].length &&
          /^(?!null$|none$|na$|.* empty$)[^(\d][^(]*$/i.test(cells[column].trim()),
      );
    const headings = rows[first].map((_, i) => rows[header]?.[i].trim() || `column ${i + 1}`);
    return [{ delimiter, column, headings, skipped: header < 0 ? first : header + 1 }];
  });
  const [widest] = layouts.sort((a, b) => b.headings.length - a.headings.length);
  if (widest) return widest;
  throw invalidFile("No cell of this table holds a whole line; a WKT cell needs quotes, as it holds commas.");
}

export const read: Reader = (content, options, purpose) => {
  if ((options.columns?.x ?? options.columns?.lat) !== undefined) return readPointTable(content, options, purpose);
  const text = decodedText(content);
  const { delimiter, column, headings, skipped } = layoutOf(text);
  const idColumn = headings.indexOf(idHeadingOf(headings, options) ?? "");
  const map = new RoadMap("table", options);
  const ways = new WayRows(map.writer, options, undefined, purpose === "polyline");
  let [count, start] = [0, 0];
  const add = (cells: string[], isQuoteOpen: boolean): void => {
    if (isQuoteOpen || cells.length <= column) throw invalidFile("the row is cut off, or a quote is not closed.");
    const filled = headings.flatMap((heading, i) =>
      i !== column && cells[i]?.trim() ? [[heading, cells[i].trim()]] : [],
    );
    const id = cells[idColumn]?.trim();
    ways.add(cells[column], count - skipped, () => ({
      id: id ? checkId(id) : undefined,
      properties: Object.fromEntries(filled),
    }));
  };
  const step = ({ data: cells, errors, meta }: Papa.ParseStepResult<string[]>): void => {
    try {
      if (++count > skipped && !isBlank(cells) && !(isComment(cells[0]) && !holdsLine(cells[column])))
        add(
          cells,
          errors.some(({ code }) => code === "MissingQuotes"),
        );
    } catch (error) {
      throw placed(`line ${lineAt(text, start)}`, error);
    }
    start = meta.cursor;
  };
  Papa.parse<string[]>(text, { delimiter, newline: "\n", step });
  return map.finish(ways.seen);
};
