export const COLUMN_ROLES = ["x", "y", "z", "lat", "lon", "time", "accuracy", "id", "weight"] as const;
export const COORDINATES = ["degrees", "metres"] as const;
export const DECIMAL_MARKS = ["point", "comma"] as const;

export type ColumnRole = (typeof COLUMN_ROLES)[number];
export type Coordinates = (typeof COORDINATES)[number];
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

export interface ReadOptions {
  /** The file's name, for messages and for tracks that have no name of their own. */
  name?: string;
  /** Keep one track: its name, or its number counting from 1. */
  track?: string | number;
  /** A table's columns, each by its heading or its number counting from 1. `"none"` leaves one out. */
  columns?: Partial<Record<ColumnRole, string | number>>;
  /** What the coordinates are, where the file leaves it open. In degrees, x is the longitude. */
  coordinates?: Coordinates;
  /** A table's decimal mark, where its numbers leave it open. */
  decimal?: DecimalMark;
}
