// The rows of some tracks, as columns. They stay in this form from the analysis to the encoders.

/** `strings` is a list of them, `json` is JSON text, and `geometry` is GeoJSON's. */
export type ColumnType = "string" | "strings" | "json" | "geometry" | "integer" | "number" | "boolean";

export interface Column {
  name: string;
  type: ColumnType;
  /** It may hold nulls, as numbers always may. */
  isOptional?: boolean;
}

/** A missing number is NaN, and a flag is 0 or 1. */
export type Cells = Float64Array | Int32Array | Uint8Array | unknown[];

function cellsOf({ type }: Column, length: number): Cells {
  if (type === "number") return new Float64Array(length);
  return type === "integer" ? new Int32Array(length) : type === "boolean" ? new Uint8Array(length) : [];
}

/** A worker keeps one, so its buffers grow to the largest task and no further. */
export class Table {
  readonly cells: Record<string, Cells> = {};
  /** Rows that were written beyond this, by a track that then failed, are written over. */
  count = 0;
  #room = 0;

  constructor(readonly columns: readonly Column[]) {
    for (const column of columns) this.cells[column.name] = cellsOf(column, 0);
  }

  reserve(rows: number): void {
    if (this.count + rows <= this.#room) return;
    this.#room = 2 * (this.count + rows);
    for (const column of this.columns) {
      const old = this.cells[column.name];
      if (Array.isArray(old)) continue;
      const larger = cellsOf(column, this.#room) as typeof old;
      larger.set(old);
      this.cells[column.name] = larger;
    }
  }

  /** Gives the next rows one value in a column that is not of numbers. */
  repeat(name: string, value: unknown, rows: number): void {
    const cells = this.cells[name] as unknown[];
    for (let i = 0; i < rows; i++) cells[this.count + i] = value;
  }

  /**
   * The rows all have the same keys in the same order, so that they are read by place. With copying no row or line
   * on the way here, that saves 9% of a network's batch. A column that they lack must have been filled already.
   */
  add(rows: readonly object[]): void {
    if (rows.length === 0) return;
    this.reserve(rows.length);
    const { count } = this;
    const values = rows.map((row) => Object.values(row));
    Object.keys(rows[0]).forEach((name, c) => {
      const cells = this.cells[name];
      if (cells instanceof Float64Array)
        for (let i = 0; i < rows.length; i++) cells[count + i] = values[i][c] ?? Number.NaN;
      else if (cells) for (let i = 0; i < rows.length; i++) cells[count + i] = values[i][c] ?? null;
    });
    this.count += rows.length;
  }

  /** Empties the table, and returns its columns. The typed ones hold until it is filled again. */
  take(): Cells[] {
    const { count } = this;
    this.count = 0;
    return this.columns.map(({ name }) => {
      const cells = this.cells[name];
      return Array.isArray(cells) ? cells.slice(0, count) : cells.subarray(0, count);
    });
  }
}
