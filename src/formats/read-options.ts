import type { Coordinates } from "../driveline/raw-line.js";
import { invalidOption } from "../errors.js";
import { checkOptionNames, type OptionNames } from "../options.js";

export const COLUMN_ROLES = [
  "x",
  "y",
  "z",
  "lat",
  "lon",
  "time",
  "accuracy",
  "speed",
  "course",
  "lap",
  "id",
  "weight",
] as const;
export const COORDINATES = ["degrees", "metres", "meters", "web-mercator"] as const;
export const DECIMAL_MARKS = ["point", "comma"] as const;

export type ColumnRole = (typeof COLUMN_ROLES)[number];
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

export interface ReadOptions {
  /** The file's name, for messages and for tracks that have no name of their own. */
  name?: string;
  /** Keep one track: its name, or its number counting from 1. */
  track?: string | number;
  /** A table's columns, each by its heading or its number counting from 1. `"none"` leaves one out. */
  columns?: Partial<Record<ColumnRole, string | number>>;
  /** What the coordinates are, where the file leaves it open. In degrees, x is the longitude. */
  coordinates?: (typeof COORDINATES)[number];
  /** A table's decimal mark, where its numbers leave it open. */
  decimal?: DecimalMark;
  /** Which of the file's x, y and z are east, north and up, as in `"x,-z,y"` for a sim whose y is up. */
  axes?: string;
  /** Join a map's ways into roads. By default only OpenStreetMap's files are; `"roads"` adds any line with a map's tags. */
  join?: boolean | "roads";
  /** Keep the ways of a map that match any of these, as in `"railway=rail"` or `"highway=primary,secondary"`. */
  tags?: string | readonly string[];
}

/** Those that say how to read a file, whatever it is called. */
export const READING_OPTIONS: OptionNames<Omit<ReadOptions, "name">> = {
  track: true,
  columns: true,
  coordinates: true,
  decimal: true,
  axes: true,
  join: true,
  tags: true,
};
export const READ_OPTIONS: OptionNames<ReadOptions> = { name: true, ...READING_OPTIONS };

/** The options as a reader gets them. Only a batch has an `orderColumn`. */
export type ReadSettings = Omit<ReadOptions, "tags"> & {
  coordinates?: Exclude<Coordinates, "lengths">;
  tags?: readonly string[];
  orderColumn?: string | number;
};

function checkChoice(name: string, value: string | undefined, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value)) throw invalidOption(name, `one of ${choices.join(", ")}`, value);
}

export function checkedAxes(axes: unknown, name = "axes"): string | undefined {
  if (axes === undefined) return undefined;
  const plain = typeof axes === "string" ? axes.toLowerCase().replace(/[\s+]/g, "") : "";
  if (/^-?[xyz],-?[xyz],-?[xyz]$/.test(plain) && new Set(plain.match(/\w/g)).size === 3) return plain;
  throw invalidOption(name, "the file's east, north and up, as in x,-z,y", axes);
}

function checkedTags(tags: unknown): string[] | undefined {
  if (tags === undefined) return undefined;
  const list: unknown[] = [tags].flat();
  if (list.length > 0 && list.every((tag) => typeof tag === "string" && /^[^=]+(?:=.+)?$/.test(tag)))
    return list as string[];
  throw invalidOption("tags", "like railway or highway=primary,secondary", tags);
}

export function readSettings(options: ReadOptions): ReadSettings {
  checkOptionNames(options, READ_OPTIONS);
  const { name, track, columns = {}, coordinates, decimal, join } = options;
  if (join !== undefined && typeof join !== "boolean" && join !== "roads")
    throw invalidOption("join", 'true, false or "roads"', join);
  if (typeof (name ?? "") !== "string") throw invalidOption("name", "a text", name);
  if (!/undefined|string|number|bigint/.test(typeof track)) throw invalidOption("track", "a name or a number", track);
  if (typeof columns !== "object" || columns === null) throw invalidOption("columns", "an object", columns);
  checkChoice("coordinates", coordinates, COORDINATES);
  checkChoice("decimal", decimal, DECIMAL_MARKS);
  for (const role of Object.keys(columns)) checkChoice("A key of columns", role, COLUMN_ROLES);
  return {
    name: name ?? undefined,
    track,
    columns,
    coordinates: coordinates === "meters" ? "metres" : coordinates,
    decimal,
    axes: checkedAxes(options.axes),
    join,
    tags: checkedTags(options.tags),
  };
}
