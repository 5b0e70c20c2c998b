// Which column of a table holds what, judged from its headings.

import type { Coordinates } from "../../driveline/raw-line.js";
import { CornerfitError, invalidFile, shown } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import { OWN_AXES } from "../axes.js";
import type { ColumnRole, ReadSettings } from "../read-options.js";
import { MOTION_COLUMNS } from "../recording.js";
import {
  ANGLES,
  candidates,
  EVIDENT_IDS,
  HEMISPHERE,
  type Heading,
  LENGTHS,
  parseHeading,
  parseHeadings,
  ROLES,
  SOUTH_OR_WEST,
} from "./column-names.js";

export interface Column {
  /** From 0. */
  index: number;
  heading: string;
  /** Brings a value to metres, seconds or degrees. Undefined where the heading gives no unit. */
  scale?: number;
  /** The index of the column that says N or S, E or W, where a logger writes degrees without a sign. */
  hemisphere?: number;
  /** The heading itself says south or west, as in "Longitude (°W)". */
  negative?: boolean;
  /** It was found by its values, so a cell that does not read is no fault of the file's. */
  isGuessed?: boolean;
}

/** In degrees, `x` is the longitude's column and `y` the latitude's. */
export interface Columns {
  /** Undefined where the headings say no more than x and y. */
  coordinates?: Coordinates;
  x: Column;
  y: Column;
  z?: Column;
  time?: Column;
  accuracy?: Column;
  speed?: Column;
  course?: Column;
  lap?: Column;
  weight?: Column;
  order?: Column;
  /** Not `evident` under a heading such as "id", which may as well number the rows: see `separatesTracks`. */
  id?: Column & { evident: boolean };
}

export const listed = (headings: readonly string[]): string =>
  headings
    .slice(0, 12)
    .map((heading) => shown(heading.trim()))
    .join(", ") + (headings.length > 12 ? ", …" : "");

function indexOfColumn(headings: readonly string[], choice: string | number): number {
  const fold = (text: string): string => text.normalize("NFKC").trim().toLowerCase();
  const exact = headings.findIndex((heading) => heading.trim() === choice);
  const loose = headings.findIndex((heading) => fold(heading) === fold(String(choice)));
  if (typeof choice === "string" && loose >= 0) return exact >= 0 ? exact : loose;
  if (/^\d+$/.test(String(choice))) return Number(choice) <= headings.length ? Number(choice) - 1 : -1;
  return headings.findIndex((heading) => parseHeading(heading).name === fold(String(choice)));
}

/** The index of the column that an option names by heading or by number. */
function findColumn(headings: readonly string[], choice: string | number, name: string): number {
  const index = indexOfColumn(headings, choice);
  if (index >= 0) return index;
  const there = headings.some(Boolean)
    ? `the columns are ${listed(headings)}`
    : `there are ${headings.length}, unnamed`;
  throw new CornerfitError("invalid-option", say`${option(name)} ${shown(choice)} names no column; ${there}.`);
}

/** Whether a row names both coordinates, and so is the table's header. */
export function isHeader(cells: readonly string[], { columns = {} }: ReadSettings = {}): boolean {
  const headings = parseHeadings(cells);
  const names = (role: ColumnRole): boolean => {
    const choice = String(columns[role] ?? "");
    return /^\d*$/.test(choice) ? candidates(role, headings).length > 0 : indexOfColumn(cells, choice) >= 0;
  };
  return (names("x") && names("y")) || (names("lat") && names("lon"));
}

/** Whether rows begin with an id, which may look like the start of a comment. */
export function beginsWithId(cells: readonly string[], { columns: { id } = {} }: ReadSettings): boolean {
  return (id === undefined ? candidates("id", parseHeadings(cells))[0]?.index : indexOfColumn(cells, id)) === 0;
}

const isHeightName = (name: string): boolean => name !== "z" && ROLES.z[0].split(" ").includes(name);

/** A heading such as "altitude" says which way is up, as a bare z does not. */
export function axesOf({ z }: Columns, { axes }: ReadSettings): string | undefined {
  return axes ?? (z && isHeightName(parseHeading(z.heading).name) ? OWN_AXES : undefined);
}

function usesLatitude(headings: readonly Heading[], { columns = {}, coordinates }: ReadSettings): boolean {
  const named = (role: ColumnRole): boolean => columns[role] !== undefined && columns[role] !== "none";
  const found = (role: ColumnRole): boolean => columns[role] !== "none" && candidates(role, headings).length > 0;
  const [planar, geographic] = [named("x") || named("y"), named("lat") || named("lon")];
  if (planar && geographic) {
    throw new CornerfitError("invalid-option", "Name either the x and y columns or the lat and lon columns, not both.");
  }
  if (planar || geographic) return geographic;
  return found("lat") && found("lon") && !(coordinates && coordinates !== "degrees" && found("x") && found("y"));
}

/** The columns of a table with these headings. `unitCells` is the row of units below them, if there is one. */
export function matchColumns(
  cells: readonly string[],
  options: ReadSettings = {},
  unitCells?: readonly string[],
): Columns {
  const headings = parseHeadings(cells, unitCells);
  const geographic = usesLatitude(headings, options);
  const choices = Object.entries(options.columns ?? {}).filter(
    ([, choice]) => choice !== undefined && choice !== "none",
  );
  const chosen = new Map(choices.map(([role, choice]) => [role, findColumn(cells, choice, `columns.${role}`)]));
  // Beside a latitude, a bare x, y and z are another sensor's axes.
  const otherAxes = geographic && candidates("x", headings).length > 0;
  const hasThirdAxis = options.axes !== undefined && headings.some(({ name }) => name === "z");
  const free = headings.filter(
    ({ index, name }) =>
      ![...chosen.values()].includes(index) && !(otherAxes && name === "z") && !(hasThirdAxis && isHeightName(name)),
  );

  const pick = (role: ColumnRole): Heading | undefined =>
    options.columns?.[role] === "none" ? undefined : (headings[chosen.get(role) ?? -1] ?? candidates(role, free)[0]);
  const coordinate = (role: ColumnRole): Heading => {
    const best = pick(role);
    const rival = chosen.has(role) ? undefined : candidates(role, free)[1];
    if (!best) throw unnamedCoordinates(cells);
    if (rival?.name !== best.name || rival.unit !== best.unit) return best;
    const both = `Columns ${best.index + 1} and ${rival.index + 1} are both ${shown(best.heading)}`;
    throw new CornerfitError(
      "ambiguous-input",
      say`${both}; pick one by its number with ${option(`columns.${role}`)}.`,
    );
  };
  const columnOf = ({ index, heading, unit = "", name }: Heading, role: ColumnRole): Column => ({
    index,
    heading: heading || `column ${index + 1}`,
    scale: ROLES[role][1]?.get(name === "hdop" || (name === "coordinateprecision" && !unit) ? "dop" : unit),
  });

  const [x, y] = geographic ? [coordinate("lon"), coordinate("lat")] : [coordinate("x"), coordinate("y")];
  if (x === y) throw new CornerfitError("invalid-option", `Both coordinates are read from column ${x.index + 1}.`);
  const unit = x.unit ?? y.unit ?? "";
  const stated = geographic || ANGLES.has(unit) ? "degrees" : LENGTHS.has(unit) ? "lengths" : undefined;
  const columns: Columns = { coordinates: options.coordinates ?? stated, x: columnOf(x, "x"), y: columnOf(y, "y") };
  // A unit on one axis holds for the other, or every circle would become an ellipse.
  columns.x.scale ??= columns.y.scale;
  columns.y.scale ??= columns.x.scale;
  for (const column of geographic ? [columns.x, columns.y] : []) {
    if (SOUTH_OR_WEST.test(column.heading)) column.negative = true;
    if (HEMISPHERE.test(cells[column.index + 1] ?? "")) column.hemisphere = column.index + 1;
  }
  for (const role of ["z", "time", "accuracy", ...MOTION_COLUMNS, "weight"] as const) {
    const found = pick(role);
    if (found) columns[role] = columnOf(found, role);
  }
  if (options.axes && columns.z) columns.z.scale ??= columns.x.scale;
  if (options.orderColumn !== undefined) {
    const { index, heading } = headings[findColumn(cells, options.orderColumn, "orderColumn")];
    columns.order = { index, heading, scale: 1 };
  }
  const id = pick("id");
  if (id) columns.id = { ...columnOf(id, "id"), evident: chosen.has("id") || EVIDENT_IDS.split(" ").includes(id.name) };
  return columns;
}

function unnamedCoordinates(cells: readonly string[]): CornerfitError {
  const cause = cells.some(Boolean)
    ? `No columns are headed x and y, or latitude and longitude, among ${listed(cells)}`
    : `The table has ${cells.length} columns and no header`;
  const [x, y, lat, lon] = ["x", "y", "lat", "lon"].map((role) => option(`columns.${role}`));
  const remedy = say`Give their headings or numbers with ${x} and ${y}, or ${lat} and ${lon}`;
  return new CornerfitError("ambiguous-input", say`${cause}. ${remedy}.`);
}

/** Bytes that are not UTF-8 all decode alike, so ids that differ only in those would make one track. */
export function checkId(id: string): string {
  if (!id.includes("\uFFFD")) return id;
  throw invalidFile(`the id ${shown(id)} is not UTF-8; save the table with that encoding.`);
}

/** Whether the values under a heading such as "id" or "track" name tracks, rather than rows or compass courses. */
export function separatesTracks(heading: string, ids: readonly string[]): boolean {
  const distinct = new Set(ids).size;
  if (distinct > Math.max(1, ids.length / 3)) return false;
  const mayBeCourse = parseHeading(heading).name === "track" && ids.every((id) => /^[\d.,]*$/.test(id));
  if (!mayBeCourse) return true;
  const runs = ids.filter((id, i) => id !== ids[i - 1]).length;
  return runs === distinct && ids.every((id) => /^\d*$/.test(id));
}
