// Everything about a table that is settled before its rows are read.

import { CornerfitError, invalidFile, shown, within } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import type { Warning } from "../../messages/warnings.js";
import type { DecimalMark, ReadSettings } from "../read-options.js";
import { MOTION_COLUMNS, type Purpose } from "../recording.js";
import { isNumeric, provenMark } from "../values.js";
import { axesOf, beginsWithId, type Column, type Columns, matchColumns } from "./columns.js";
import { findTime, timeCandidates } from "./find-time.js";
import { isBlank, isCommentRow, MOST_TITLE_LINES, namedHeading, split, unnamedHeading } from "./heading.js";

export interface TableLayout {
  /** A space stands for any run of spaces. */
  delimiter: string;
  /** Empty texts where the table has no header. */
  headings: string[];
  columns: Columns;
  idFirst: boolean;
  purpose: Purpose;
  axes?: string;
  /** What was assumed, which holds for every track. */
  warnings: Warning[];
  /** The decimal mark of each column. */
  marks: DecimalMark[];
  /** How many lines, and how many characters, come before the first row of data. */
  skippedLines: number;
  start: number;
}

/** How much of a table's beginning `detectLayout` looks at. */
export const SAMPLE_CHARACTERS = 1 << 18;
const SAMPLE_ROWS = 200;

/** Without a header, points are x, y, z and weight. A track's third column could be anything, so only two will do without `axes`. */
function byPosition(width: number, options: ReadSettings, purpose: Purpose): ReadSettings {
  const { x, y, lat, lon, ...others } = options.columns ?? {};
  if (
    (x ?? y ?? lat ?? lon) !== undefined ||
    width > (purpose === "points" ? 4 : options.axes || purpose === "polyline" ? 3 : 2)
  )
    return options;
  const columns = { ...options.columns, x: 1, y: 2 };
  const isFree = (number: number): boolean => number <= width && !Object.values(others).map(Number).includes(number);
  if (isFree(3)) columns.z ??= 3;
  if (isFree(4)) columns.weight ??= 4;
  return { ...options, columns };
}

/** Each column's own evidence decides, then the table's. With none, 1,234 beside 987 is a question for the user. */
function decimalMarks(rows: readonly string[][], delimiter: string, columns: Columns, width: number): DecimalMark[] {
  const cellsOf = ({ index }: Column): string[] => rows.map((row) => row[index]?.trim() ?? "");
  const { x, y, z, time, accuracy, weight } = columns;
  const used = [x, y, z, time, accuracy, weight].flatMap((column) => column ?? []);
  const provenBy = (column: Column): DecimalMark | undefined => provenMark(cellsOf(column).find(provenMark) ?? "");
  const proven = used.map(provenBy);
  let common = proven.find(Boolean);
  if (!common) {
    const cells = used.flatMap(cellsOf).filter(isNumeric);
    const withComma = cells.find((cell) => cell.includes(","));
    const open = withComma ?? (delimiter === ";" ? cells.find((cell) => cell.includes(".")) : undefined);
    if (open && (delimiter === "," || [x, y].flatMap(cellsOf).some((cell) => /^-?\d{3}$/.test(cell)))) {
      const remedy = say`say which is the decimal mark with ${option("decimal", "point")} or ${option("decimal", "comma")}`;
      throw new CornerfitError("ambiguous-input", say`${shown(open)} may hold thousands or decimals; ${remedy}.`);
    }
    common = withComma ? "comma" : "point";
  }
  const marks = new Array<DecimalMark>(width).fill(common);
  for (const [at, { index }] of used.entries()) marks[index] = proven[at] ?? common;
  for (const column of [columns.speed, columns.course]) {
    if (column) marks[column.index] = provenBy(column) ?? common;
  }
  return marks;
}

/** The layout of a table, from its text or at least the first `SAMPLE_CHARACTERS` of it. */
export function detectLayout(text: string, options: ReadSettings = {}, purpose: Purpose = "track"): TableLayout {
  const rawLines = text.slice(0, SAMPLE_CHARACTERS).split(/(?<=\n|\r(?!\n))/, MOST_TITLE_LINES + SAMPLE_ROWS);
  const lines = rawLines.map((line) => line.replace(/^\uFEFF|[\r\n]/g, ""));
  const named = namedHeading(lines, options);
  const heading = named ?? unnamedHeading(lines, options);
  if (!heading) {
    const first = lines.findIndex((line) => !isBlank(line));
    const cause = "is no header with x and y or latitude and longitude, and no rows of numbers follow";
    throw invalidFile(`line ${first + 1}: ${shown(lines[first])} ${cause}.`);
  }
  const { delimiter, headings, headerLine, units, dataLine } = heading;
  const idFirst = beginsWithId(headings, options);
  const rows = lines
    .slice(dataLine, dataLine + SAMPLE_ROWS)
    .map((line) => split(line, delimiter))
    .filter((cells) => !isCommentRow(cells, { delimiter, headings, idFirst }));
  const width = rows[0]?.findLastIndex((cell) => !isBlank(cell)) + 1;
  const positional = !named && (headerLine === undefined || (purpose !== "track" && width === 2));
  const columns = within(`line ${(headerLine ?? dataLine) + 1}`, () =>
    matchColumns(headings, positional ? byPosition(width, options, purpose) : options, units),
  );
  const unclaimed = purpose === "track" ? timeCandidates(headings, columns, options) : [];
  const warnings = findTime(headings, unclaimed, (index) => rows.map((row) => row[index] ?? ""), columns);
  const { decimal } = options;
  const marks = decimal ? headings.map(() => decimal) : decimalMarks(rows, delimiter, columns, headings.length);
  if (purpose !== "points") columns.weight = undefined;
  else {
    for (const role of ["time", "accuracy", ...MOTION_COLUMNS] as const) columns[role] = undefined;
    if (!columns.id?.evident) columns.id = undefined;
  }
  const start = rawLines.slice(0, dataLine).join("").length;
  const axes = axesOf(columns, options);
  return { delimiter, headings, columns, idFirst, purpose, axes, warnings, marks, skippedLines: dataLine, start };
}
