// Where a table's header and rows are among its titles and comments, and how its cells are written.
import Papa from "papaparse";
import { CornerfitError, shown, within } from "../errors.js";
import { type Column, type Columns, isHeader, matchColumns } from "./columns.js";
import type { DecimalMark, ReadOptions } from "./read-options.js";
import type { Purpose } from "./recording.js";
import { isMissing, isNumeric, parseDegrees, provenMark } from "./values.js";

export interface TableLayout {
  /** A space stands for any run of spaces. */
  delimiter: string;
  /** Empty texts where the table has no header. */
  headings: string[];
  columns: Columns;
  /** The decimal mark of each column. */
  marks: DecimalMark[];
  /** How many lines, and how many characters, come before the first row of data. */
  skippedLines: number;
  start: number;
}

/** How much of a table's beginning `detectLayout` looks at. */
export const SAMPLE_CHARACTERS = 1 << 18;
const MOST_TITLE_LINES = 1000;
const SAMPLE_ROWS = 200;
const MOST_HEADING_ROWS = 3;
const DELIMITERS = ["\t", ";", ",", "|", " "];
const COMMENT = /^\s*(?:#(?![A-Z/0]+[!?]|N\/A)|\/\/|```)/;

export const isComment = (text: string): boolean => COMMENT.test(text);
export const isBlank = (cell: string): boolean => cell.trim() === "";
const holdsNumber = (cell: string): boolean => isNumeric(cell) || !Number.isNaN(parseDegrees(cell));

function split(line: string, delimiter: string): string[] {
  const cells = line.includes('"') ? (Papa.parse<string[]>(line, { delimiter }).data[0] ?? []) : line.split(delimiter);
  return delimiter === " " ? cells.filter(Boolean) : cells;
}

const uncommented = (line: string): string => line.replace(/^\s*(?:#+|\/\/|%)\s*/, "");

/** A header, by its line's index, and the rows of units and sources below it. */
interface Heading {
  delimiter: string;
  headings: string[];
  headerLine?: number;
  units?: string[];
  dataLine: number;
}

function headingAt(lines: readonly string[], headerLine: number, delimiter: string): Heading {
  const headings = split(uncommented(lines[headerLine]), delimiter);
  const below: { cells: string[]; dataLine: number }[] = [];
  for (let dataLine = headerLine + 1; dataLine < lines.length && below.length <= MOST_HEADING_ROWS; dataLine++) {
    const cells = split(lines[dataLine], delimiter);
    if (isComment(lines[dataLine]) || cells.every(isBlank)) continue;
    if (cells.some((cell) => holdsNumber(cell) || /^\s*(?:nan|-?inf)/i.test(cell))) {
      return { delimiter, headings, headerLine, units: below[0]?.cells, dataLine };
    }
    below.push({ cells, dataLine });
  }
  return { delimiter, headings, headerLine, dataLine: below[0]?.dataLine ?? lines.length };
}

/** The first line that names the coordinates and fits the rows below it; a title may name them too. */
function namedHeading(lines: readonly string[], options: ReadOptions): Heading | undefined {
  let best: Heading | undefined;
  for (let line = 0; line < Math.min(lines.length, MOST_TITLE_LINES); line++) {
    if (best && line >= best.dataLine && fitsRows(lines, best)) break;
    const text = uncommented(lines[line]);
    if (!/\p{L}/u.test(text)) continue;
    const delimiter = DELIMITERS.find((mark) => text.includes(mark) && isHeader(split(text, mark), options));
    const found = delimiter === undefined ? undefined : headingAt(lines, line, delimiter);
    if (found && (fitsRows(lines, found) || (!best && !isComment(lines[line]) && delimiter !== " "))) best = found;
  }
  return best;
}

function fitsRows(lines: readonly string[], { delimiter, headings, dataLine }: Heading): boolean {
  const cells = split(lines[dataLine] ?? "", delimiter);
  return cells.some(holdsNumber) && (delimiter === " " ? cells.length === headings.length : cells.length > 1);
}

/** For a table whose headings mean nothing to us: its first rows of numbers, and the line above if that is as wide. */
function unnamedHeading(lines: readonly string[]): Heading | undefined {
  const filled = lines.flatMap((line, index) => (isBlank(line) || isComment(line) ? [] : [index]));
  for (const [at, dataLine] of filled.slice(0, MOST_TITLE_LINES).entries()) {
    const readings = DELIMITERS.map((delimiter) => {
      const cells = split(lines[dataLine], delimiter);
      const numbers = cells.filter((cell) => holdsNumber(cell) || (isMissing(cell) && !isBlank(cell))).length;
      return { delimiter, cells, numbers, share: numbers / cells.filter((cell) => !isBlank(cell)).length };
    });
    const [reading] = readings.filter(({ numbers }) => numbers >= 2).sort((a, b) => b.share - a.share);
    if (!reading) continue;
    const { delimiter, cells, share } = reading;
    const next = at + 1 < filled.length ? split(lines[filled[at + 1]], delimiter) : cells;
    if (share < 1 && (next.length !== cells.length || !next.some(holdsNumber))) continue;
    const above = at > 0 ? split(lines[filled[at - 1]], delimiter) : [];
    if (above.length !== cells.length) return { delimiter, headings: cells.map(() => ""), dataLine };
    if (above.some(holdsNumber)) return { delimiter, headings: cells.map(() => ""), dataLine: filled[at - 1] };
    return { delimiter, headings: above, headerLine: filled[at - 1], dataLine };
  }
  return undefined;
}

/** Without a header, points are x, y, z and weight. A track's third column could be anything, so only two will do. */
function byPosition(width: number, options: ReadOptions, purpose: Purpose): ReadOptions {
  const { x, y, lat, lon, ...others } = options.columns ?? {};
  if ((x ?? y ?? lat ?? lon) !== undefined || width > (purpose === "points" ? 4 : 2)) return options;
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
  const proven = used.map((column) => cellsOf(column).map(provenMark).find(Boolean));
  const cells = used.flatMap(cellsOf).filter(isNumeric);
  const withComma = cells.find((cell) => cell.includes(","));
  let common = proven.find(Boolean);
  if (!common) {
    const open = withComma ?? (delimiter === ";" ? cells.find((cell) => cell.includes(".")) : undefined);
    if (open && (delimiter === "," || [x, y].flatMap(cellsOf).some((cell) => /^-?\d{3}$/.test(cell)))) {
      const remedy = "say which is the decimal mark with --decimal point or --decimal comma";
      throw new CornerfitError("ambiguous-input", `${shown(open)} may hold thousands or decimals; ${remedy}.`);
    }
    common = withComma ? "comma" : "point";
  }
  const marks = new Array<DecimalMark>(width).fill(common);
  for (const [at, { index }] of used.entries()) marks[index] = proven[at] ?? common;
  return marks;
}

/** The layout of a table, from its text or at least the first `SAMPLE_CHARACTERS` of it. */
export function detectLayout(text: string, options: ReadOptions = {}, purpose: Purpose = "track"): TableLayout {
  const rawLines = text.slice(0, SAMPLE_CHARACTERS).split(/(?<=\n|\r(?!\n))/, MOST_TITLE_LINES + SAMPLE_ROWS);
  const lines = rawLines.map((line) => line.replace(/^\uFEFF|[\r\n]/g, ""));
  const named = namedHeading(lines, options);
  const heading = named ?? unnamedHeading(lines);
  if (!heading) {
    const first = lines.findIndex((line) => !isBlank(line));
    const cause = "is no header with x and y or latitude and longitude, and no rows of numbers follow";
    throw new CornerfitError("invalid-file", `line ${first + 1}: ${shown(lines[first])} ${cause}.`);
  }
  const { delimiter, headings, headerLine, units, dataLine } = heading;
  const rows = lines
    .slice(dataLine, dataLine + SAMPLE_ROWS)
    .filter((line) => !isComment(line))
    .map((line) => split(line, delimiter));
  const width = rows[0]?.findLastIndex((cell) => !isBlank(cell)) + 1;
  const positional = !named && (headerLine === undefined || (purpose === "points" && width === 2));
  const columns = within(`line ${(headerLine ?? dataLine) + 1}`, () =>
    matchColumns(headings, positional ? byPosition(width, options, purpose) : options, units),
  );
  const { decimal } = options;
  const marks = decimal ? headings.map(() => decimal) : decimalMarks(rows, delimiter, columns, headings.length);
  return {
    delimiter,
    headings,
    columns,
    marks,
    skippedLines: dataLine,
    start: rawLines.slice(0, dataLine).join("").length,
  };
}
