import { CornerfitError, invalidFile, shown } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import { MISSING } from "../recording.js";
import { DAY, epochSeconds, isMissing, parseDecimal, parseDegrees, parseTime } from "../values.js";
import { type Column, checkId } from "./columns.js";
import { isBlank, isCommentRow } from "./heading.js";
import type { TableLayout } from "./layout.js";

/** One row in metres, seconds and degrees. x and y are both NaN where the row has no position. */
export interface TableRow {
  x: number;
  y: number;
  z: number;
  time: number;
  accuracy: number;
  /** In the column's own unit, which is checked once the whole track is known. */
  speed: number;
  course: number;
  lap: number;
  weight: number;
  order: number;
  /** Empty without an id column. A blank cell stands for the id above it. */
  id: string;
}

const TOTALS = /^(?:grand )?(?:totals?|sum|average|mean) ?:?$/i;

/** `role` is given for a column that a line can do without. */
function unreadable({ heading }: Column, cell: string, expected: string, role?: string): CornerfitError {
  const remedy = role ? say`; ${option(`columns.${role}`, "none")} leaves the column out` : "";
  const code = /^\s*[+-]?(?:nan|inf|[\d.]+e\+?\d{3})/i.test(cell) ? "non-finite" : "invalid-file";
  return new CornerfitError(code, say`${heading} must be ${expected}, got ${shown(cell.trim())}${remedy}.`);
}

/** Reads the rows of one table in order. */
export class RowReader {
  readonly #layout: TableLayout;
  readonly #leastCells: number;
  readonly #latest = { time: MISSING, order: MISSING };
  /** The columns that have held times of day, whose days this reader counts for itself. */
  readonly clocks = new Set<"time" | "order">();
  /** The id of the latest row, even if that was unreadable. */
  id = "";
  #idCell = "";

  constructor(layout: TableLayout) {
    this.#layout = layout;
    const { columns, delimiter, headings } = layout;
    // Between spaces an empty cell cannot be seen, and the cells after it would shift.
    this.#leastCells = delimiter === " " ? headings.length : Math.max(columns.x.index, columns.y.index) + 1;
  }

  /** Undefined for a blank row, a comment, a row of totals or a header between tracks. An error does not name the line. */
  read(parsed: readonly string[]): TableRow | undefined {
    const { columns, delimiter } = this.#layout;
    const cells = delimiter === " " ? parsed.filter(Boolean) : parsed;
    const opening = cells[0]?.charCodeAt(0);
    const opensWithNumber = opening >= 48 ? opening <= 57 : opening === 45;
    if (!opensWithNumber && this.#isAside(cells)) return undefined;
    this.#checkWidth(cells);
    if (columns.id) this.#followId(cells[columns.id.index] ?? "");
    const [x, y] = [this.#coordinate(cells, columns.x), this.#coordinate(cells, columns.y)];
    const isPlaced = !Number.isNaN(x + y);
    return {
      x: isPlaced ? x : MISSING,
      y: isPlaced ? y : MISSING,
      z: this.#optional(cells, columns.z, "z"),
      time: columns.time ? this.#seconds(cells, columns.time, "time") : MISSING,
      accuracy: this.#optional(cells, columns.accuracy, "accuracy"),
      speed: this.#ifNumber(cells, columns.speed),
      course: this.#ifNumber(cells, columns.course) * (columns.course?.scale ?? 1),
      lap: this.#ifNumber(cells, columns.lap),
      weight: this.#optional(cells, columns.weight, "weight"),
      order: columns.order ? this.#seconds(cells, columns.order, "order") : MISSING,
      id: checkId(this.id),
    };
  }

  #followId(cell: string): void {
    if (cell !== this.#idCell) this.id = cell.replaceAll("\u00a0", " ").trim() || this.id;
    this.#idCell = cell;
  }

  #isAside(cells: readonly string[]): boolean {
    const { columns } = this.#layout;
    if (cells.every(isBlank) || isCommentRow(cells, this.#layout)) return true;
    if ([columns.x, columns.y].every(({ index, heading }) => cells[index]?.trim() === heading)) {
      if (columns.id || columns.order) return true;
      const remedy = "if another track starts here, give it its own file or add a track_id column";
      throw new CornerfitError("ambiguous-input", `the header comes a second time; ${remedy}.`);
    }
    return TOTALS.test(cells[0].trim()) && !(columns.id?.evident && columns.id.index === 0);
  }

  #checkWidth(cells: readonly string[]): void {
    const { headings, delimiter } = this.#layout;
    const width = headings.length;
    const overflows = cells.length > width && !cells.slice(width).every(isBlank);
    if (cells.length >= this.#leastCells && !overflows) return;
    const doubt = !overflows ? "; is the file cut off?" : delimiter === "," ? "; do its numbers hold commas?" : ".";
    const got = `${cells.length} in ${shown(cells.join(delimiter))}`;
    throw invalidFile(`a row must have ${width} cells, got ${got}${doubt}`);
  }

  #coordinate(cells: readonly string[], column: Column): number {
    const { columns, marks } = this.#layout;
    const parse = columns.coordinates === "degrees" ? parseDegrees : parseDecimal;
    const value = parse(cells[column.index], marks[column.index]) * (column.scale ?? 1);
    if (!Number.isFinite(value) && !this.#lacksPosition(cells, cells[column.index])) {
      throw unreadable(column, cells[column.index], "a finite number");
    }
    const { hemisphere, negative } = column;
    return negative || (hemisphere && /^\s*[SW]/i.test(cells[hemisphere] ?? "")) ? -Math.abs(value) : value;
  }

  /** A database writes a null as a word, and perhaps for one coordinate only. A track warns of those; a fit cannot. */
  #lacksPosition(cells: readonly string[], cell: string): boolean {
    const { columns, purpose } = this.#layout;
    if (purpose === "points") return isBlank(cells[columns.x.index] + cells[columns.y.index]);
    // NaN is a data frame's null in a table of many tracks, and a sum gone wrong in a single log.
    return isMissing(cell) && (!/nan/i.test(cell) || Boolean(columns.id ?? columns.order));
  }

  #optional(cells: readonly string[], column: Column | undefined, role: string): number {
    if (!column) return MISSING;
    const cell = cells[column.index] ?? "";
    const value = parseDecimal(cell, this.#layout.marks[column.index]) * (column.scale ?? 1);
    if (Number.isFinite(value) || isMissing(cell)) return value;
    throw unreadable(column, cell, "a finite number", role);
  }

  /** For a column that the line can do without, and whose heading may mean something else. */
  #ifNumber(cells: readonly string[], column: Column | undefined): number {
    const value = column ? parseDecimal(cells[column.index] ?? "", this.#layout.marks[column.index]) : MISSING;
    return Number.isFinite(value) ? value : MISSING;
  }

  #seconds(cells: readonly string[], column: Column, role: "time" | "order"): number {
    const cell = cells[column.index] ?? "";
    const count = cell.includes(":") ? MISSING : parseDecimal(cell, this.#layout.marks[column.index]);
    const seconds = Number.isNaN(count)
      ? parseTime(cell, this.#latest[role])
      : column.scale === undefined
        ? epochSeconds(count)
        : count * column.scale;
    if (Number.isNaN(count) && seconds < DAY) this.clocks.add(role);
    if (Number.isFinite(seconds)) this.#latest[role] = seconds;
    else if (!isMissing(cell) && !column.isGuessed) {
      if (role === "order") throw unreadable(column, cell, "a number or a time");
      throw unreadable(column, cell, "seconds or a time of day", role);
    }
    return seconds;
  }
}
