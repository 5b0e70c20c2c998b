// Which column of a table holds what, judged from its headings.
import { CornerfitError, shown } from "../errors.js";
import type { ColumnRole, Coordinates, ReadOptions } from "./read-options.js";
import { METRES_PER_HDOP } from "./recording.js";

export interface Column {
  /** From 0. */
  index: number;
  heading: string;
  /** Brings a value to metres, seconds or degrees. Undefined where the heading gives no unit. */
  scale?: number;
  /** The index of the column that says N or S, E or W, where a logger writes degrees without a sign. */
  hemisphere?: number;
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
  weight?: Column;
  /** Not `evident` under a heading such as "id", which may as well number the rows: see `separatesTracks`. */
  id?: Column & { evident: boolean };
}

type Units = ReadonlyMap<string, number>;

const units = (...rows: [string, number][]): Units =>
  new Map(rows.flatMap(([names, scale]) => names.split(" ").map((name) => [name, scale] as const)));

const LENGTHS = units(
  ["m metre metres meter meters", 1],
  ["km", 1000],
  ["cm", 0.01],
  ["mm", 0.001],
  ["ft feet foot", 0.3048],
  ["yd yards", 0.9144],
  ["mi miles", 1609.344],
);
const ANGLES = units(
  ["deg degree degrees ° dd", 1],
  ["rad radians", 180 / Math.PI],
  ["e7", 1e-7],
  ["semicircles", 180 / 2 ** 31],
);
const DURATIONS = units(
  ["s sec secs seconds", 1],
  ["ms msec millis milliseconds", 1e-3],
  ["us μs micros microseconds", 1e-6],
  ["ns nanos nanoseconds", 1e-9],
  ["min minutes", 60],
  ["h hours", 3600],
);
const ERRORS: Units = new Map([...LENGTHS, ["dop", METRES_PER_HDOP]]);
const PLACES: Units = new Map([...LENGTHS, ...ANGLES]);
const isUnit = (word: string): boolean => PLACES.has(word) || DURATIONS.has(word) || ERRORS.has(word);

const bareUnit = (cell = ""): string => cell.replace(/[()[\]\s]/g, "").toLowerCase();

/** Whether a cell below the header gives a unit: a known one, one in brackets, or a dash for none. */
export const isUnitCell = (cell: string): boolean => isUnit(bareUnit(cell)) || /^(?:[([].*[)\]]|-+)$/.test(cell.trim());

const EVIDENT_IDS = "trackid trackname trackfid trackno tracknumber stageid stagename tripid routeid trajectoryid";

/** Each role's headings, the best first, and its units. */
const ROLES: Record<ColumnRole, [string, Units?]> = {
  x: ["x easting east utmx utmeasting", PLACES],
  y: ["y northing north utmy utmnorthing", PLACES],
  z: ["altitude elevation ele alt elev height altitudemsl z", LENGTHS],
  lat: ["latitude lat", ANGLES],
  lon: ["longitude lon lng long", ANGLES],
  time: [
    "timestamp time ts t datetime utctime timeutc utc unixtime epoch elapsedtime elapsed secondselapsed seconds",
    DURATIONS,
  ],
  accuracy: ["horizontalaccuracy accuracy haccuracy hacc eph hdop coordinateprecision", ERRORS],
  id: [`${EVIDENT_IDS} track stage trip route sessionid runid vehicleid id`],
  weight: ["weight weights w wt"],
};

const HEMISPHERE = /^\s*(?:n.?s|e.?w)\s*$|hemi|(?:lat|lon).*(?:dir|ref)/i;

/** Words that say where a value comes from, as in "GPS Latitude" or "pos.x". */
const QUALIFIERS = /^(?:gps|gnss|pos|position|location|world|point|coord|coords|wgs84)$/;

/** A heading as its bare name and its unit: "GPS Altitude (ft)" is "altitude" in "ft". */
function parseHeading(heading: string): { name: string; unit?: string } {
  const text = heading
    .normalize("NFKC")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase();
  const bracketed = /[([]([^()[\]]*)[)\]]/.exec(text);
  const words: string[] = text.replace(bracketed?.[0] ?? "", " ").match(/[\p{L}\d]+|°/gu) ?? [];
  const unit =
    bracketed?.[1]
      .trim()
      .split(" ")
      .find((word, _, all) => isUnit(word) || all.length === 1) ??
    (words.length > 1 && isUnit(words[words.length - 1]) ? words.pop() : undefined);
  return { name: words.filter((word) => !QUALIFIERS.test(word)).join(""), unit };
}

type Heading = ReturnType<typeof parseHeading> & { index: number; heading: string };

function parseHeadings(headings: readonly string[], unitCells: readonly string[] = []): Heading[] {
  return headings.map((heading, index) => {
    const { name, unit } = parseHeading(heading);
    const below = bareUnit(unitCells[index]);
    return { index, heading: heading.trim(), name, unit: unit ?? (below && isUnit(below) ? below : undefined) };
  });
}

/** The headings that could fill a role, the best first. One in a unit of another kind, such as "x (g)", cannot. */
function candidates(role: ColumnRole, headings: readonly Heading[]): Heading[] {
  const [names, known] = ROLES[role];
  const fits = (unit?: string): boolean => !unit || !!known?.has(unit) || !(isUnit(unit) || /^g$|\/|^px$/.test(unit));
  return names.split(" ").flatMap((name) => headings.filter((found) => found.name === name && fits(found.unit)));
}

const listed = (headings: readonly string[]): string =>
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

/** The index of the column that a flag names by heading or by number. */
export function findColumn(headings: readonly string[], choice: string | number, flag: string): number {
  const index = indexOfColumn(headings, choice);
  if (index >= 0) return index;
  const there = headings.some(Boolean)
    ? `the columns are ${listed(headings)}`
    : `there are ${headings.length}, unnamed`;
  throw new CornerfitError("invalid-option", `${flag} ${shown(choice)} names no column; ${there}.`);
}

/** Whether a row names both coordinates, and so is the table's header. */
export function isHeader(cells: readonly string[], { columns = {} }: ReadOptions = {}): boolean {
  const headings = parseHeadings(cells);
  const names = (role: ColumnRole): boolean => {
    const choice = String(columns[role] ?? "");
    return /^\d*$/.test(choice) ? candidates(role, headings).length > 0 : indexOfColumn(cells, choice) >= 0;
  };
  return (names("x") && names("y")) || (names("lat") && names("lon"));
}

function usesLatitude(headings: readonly Heading[], { columns = {}, coordinates }: ReadOptions): boolean {
  const named = (role: ColumnRole): boolean => columns[role] !== undefined && columns[role] !== "none";
  const found = (role: ColumnRole): boolean => columns[role] !== "none" && candidates(role, headings).length > 0;
  const [planar, geographic] = [named("x") || named("y"), named("lat") || named("lon")];
  if (planar && geographic) {
    throw new CornerfitError("invalid-option", "Name either the x and y columns or the lat and lon columns, not both.");
  }
  if (planar || geographic) return geographic;
  return found("lat") && found("lon") && !(coordinates === "metres" && found("x") && found("y"));
}

/** The columns of a table with these headings. `unitCells` is the row of units below them, if there is one. */
export function matchColumns(
  cells: readonly string[],
  options: ReadOptions = {},
  unitCells?: readonly string[],
): Columns {
  const headings = parseHeadings(cells, unitCells);
  const geographic = usesLatitude(headings, options);
  const choices = Object.entries(options.columns ?? {}).filter(
    ([, choice]) => choice !== undefined && choice !== "none",
  );
  const chosen = new Map(choices.map(([role, choice]) => [role, findColumn(cells, choice, `--${role}-column`)]));
  // Beside a latitude, a bare x, y and z are another sensor's axes.
  const otherAxes = geographic && candidates("x", headings).length > 0;
  const free = headings.filter(
    ({ index, name }) => ![...chosen.values()].includes(index) && !(otherAxes && name === "z"),
  );

  const pick = (role: ColumnRole): Heading | undefined =>
    options.columns?.[role] === "none" ? undefined : (headings[chosen.get(role) ?? -1] ?? candidates(role, free)[0]);
  const coordinate = (role: ColumnRole): Heading => {
    const best = pick(role);
    const rival = chosen.has(role) ? undefined : candidates(role, free)[1];
    if (!best) throw unnamedCoordinates(cells);
    if (rival?.name !== best.name || rival.unit !== best.unit) return best;
    const both = `Columns ${best.index + 1} and ${rival.index + 1} are both ${shown(best.heading)}`;
    throw new CornerfitError("ambiguous-input", `${both}; pick one by its number with --${role}-column.`);
  };
  const columnOf = ({ index, heading, unit = "", name }: Heading, role: ColumnRole): Column => ({
    index,
    heading: heading || `column ${index + 1}`,
    scale: ROLES[role][1]?.get(name === "hdop" || (name === "coordinateprecision" && !unit) ? "dop" : unit),
  });

  const [x, y] = geographic ? [coordinate("lon"), coordinate("lat")] : [coordinate("x"), coordinate("y")];
  if (x === y) throw new CornerfitError("invalid-option", `Both coordinates are read from column ${x.index + 1}.`);
  const stated = geographic || ANGLES.has(x.unit ?? "") ? "degrees" : LENGTHS.has(x.unit ?? "") ? "metres" : undefined;
  const columns: Columns = { coordinates: options.coordinates ?? stated, x: columnOf(x, "x"), y: columnOf(y, "y") };
  for (const column of geographic ? [columns.x, columns.y] : []) {
    if (HEMISPHERE.test(cells[column.index + 1] ?? "")) column.hemisphere = column.index + 1;
  }
  for (const role of ["z", "time", "accuracy", "weight"] as const) {
    const found = pick(role);
    if (found) columns[role] = columnOf(found, role);
  }
  const id = pick("id");
  if (id) columns.id = { ...columnOf(id, "id"), evident: chosen.has("id") || EVIDENT_IDS.split(" ").includes(id.name) };
  return columns;
}

function unnamedCoordinates(cells: readonly string[]): CornerfitError {
  const cause = cells.some(Boolean)
    ? `No columns are headed x and y, or latitude and longitude, among ${listed(cells)}`
    : `The table has ${cells.length} columns and no header`;
  const remedy = "Give their headings or numbers with --x-column and --y-column, or --lat-column and --lon-column";
  return new CornerfitError("ambiguous-input", `${cause}. ${remedy}.`);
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
