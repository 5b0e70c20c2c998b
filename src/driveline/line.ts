// A line as columns of points, and the measures that repairs and roads take of it.

import { RADIANS } from "../geometry/points.js";
import { groupMeans } from "../kernel/survey.js";
import type { Driveline, POINT_COLUMNS } from "./driveline.js";

type Column = (typeof POINT_COLUMNS)[number] | "section" | "row" | "doubt";

const LONG_RUN = 50;

/**
 * `section` counts the gaps before each point, `row` is its index as given once that is not its own, and `doubt` is
 * above 0 where a repair may have taken a piece of real road.
 */
export type RecordedLine = { [Name in Column]?: ArrayLike<number> } & {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
};

/** The first and last of some points in a row. */
export type Points = [first: number, last: number];

export const rowOf = ({ row }: RecordedLine, point: number): number => (row ? row[point] : point);

export const typed = (values: ArrayLike<number>): Float64Array =>
  values instanceof Float64Array ? values : new Float64Array(values);

function ownRows(count: number): Float64Array {
  const rows = new Float64Array(count);
  for (let i = 0; i < count; i++) rows[i] = i;
  return rows;
}

/** Every line has one shape, which keeps the loops over its points quick. */
export const lineFrom = (
  column: (name: (typeof POINT_COLUMNS)[number]) => ArrayLike<number> | undefined,
): RecordedLine =>
  ({
    x: column("x"),
    y: column("y"),
    z: column("z"),
    time: column("time"),
    accuracy: column("accuracy"),
    speed: column("speed"),
    course: column("course"),
    lap: column("lap"),
    lat: column("lat"),
    lon: column("lon"),
    section: undefined,
    row: undefined,
    doubt: undefined,
  }) satisfies Record<Column, unknown> as RecordedLine;

export function mapped(
  line: RecordedLine,
  map: (column: ArrayLike<number>, name: Column) => Float64Array,
): RecordedLine {
  const own = (name: Column): Float64Array | undefined => line[name] && map(line[name], name);
  const result = lineFrom(own);
  result.section = own("section");
  result.row = map(line.row ?? ownRows(line.x.length), "row");
  result.doubt = own("doubt");
  return result;
}

export function picked(line: RecordedLine, indices: ArrayLike<number>): RecordedLine {
  // Repairs mostly keep long runs of points, which are copied whole.
  const starts = [0];
  for (let i = 1; i < indices.length; i++) if (indices[i] !== indices[i - 1] + 1) starts.push(i);
  const isInRuns = starts.length * LONG_RUN < indices.length;
  starts.push(indices.length);
  return mapped(line, (given) => {
    const [column, values] = [typed(given), new Float64Array(indices.length)];
    if (!isInRuns) for (let i = 0; i < values.length; i++) values[i] = column[indices[i]];
    for (let run = 0; isInRuns && run < starts.length - 1; run++) {
      const first = indices[starts[run]];
      values.set(column.subarray(first, first + starts[run + 1] - starts[run]), starts[run]);
    }
    return values;
  });
}

export function withoutPoints(line: RecordedLine, points: ReadonlySet<number>): RecordedLine {
  if (points.size === 0) return line;
  const kept = new Int32Array(line.x.length - points.size);
  let [point, at] = [0, 0];
  for (const end of [...Int32Array.from(points).sort(), line.x.length]) {
    while (point < end) kept[at++] = point++;
    point++;
  }
  return picked(line, kept);
}

/** A place by the step after point `from`: so much along the step and so much to its left, in shares of it. */
export interface BesideStep {
  from: number;
  along: number;
  left: number;
}

export const pointAt = (from: number): BesideStep => ({ from, along: 0, left: 0 });

/** How much longer a degree of longitude is than one of latitude, at the equator. */
const EQUATORIAL_STRETCH = 0.0067;

/** The metres east of a degree of longitude over those north of a degree of latitude. */
export function aspectAt(lat: number): number {
  const cosine = Math.cos(lat * RADIANS);
  return cosine * (1 + EQUATORIAL_STRETCH * cosine * cosine);
}

/** How a column changes across a step, as it would along a step as long that went off to the left. */
export function changeToLeft({ x, y, lat = [], lon = [] }: RecordedLine, name: string, i: number): number {
  if (name === "x" || name === "y") return name === "x" ? y[i] - y[i + 1] : x[i + 1] - x[i];
  const squeeze = aspectAt(lat[i]);
  return name === "lat" ? (lon[i + 1] - lon[i]) * squeeze : name === "lon" ? (lat[i] - lat[i + 1]) / squeeze : 0;
}

/** The line through some of a line's points and places between them. */
export function placedOn(line: RecordedLine, places: readonly BesideStep[]): RecordedLine {
  return mapped(line, (column, name) => {
    const values = new Float64Array(places.length);
    for (let k = 0; k < values.length; k++) {
      const { from, along, left } = places[k];
      values[k] = column[from];
      if (along !== 0) values[k] += along * (column[from + 1] - column[from]) + left * changeToLeft(line, name, from);
    }
    return values;
  });
}

export const reversed = (line: RecordedLine): RecordedLine =>
  mapped(line, (column) => new Float64Array(column).reverse());

/** Whether a line runs against the one order that its places have, whichever way they are drawn: from the west. */
export function runsFromEast(east: ArrayLike<number>, north: ArrayLike<number>): boolean {
  for (let i = 0, j = east.length - 1; i < j; i++, j--) {
    const order = east[i] - east[j] || north[i] - north[j];
    if (order) return order > 0;
  }
  return false;
}

/** A map's road is projected, cleaned and fitted from the west, so that its direction changes none of its figures. */
export const isMappedBackwards = ({ ways, time, x, y, lat = y, lon = x }: Driveline): boolean =>
  ways !== undefined && time === undefined && runsFromEast(lon, lat);

/** The line with each group of points replaced by its mean. */
export const merged = (line: RecordedLine, offsets: ArrayLike<number>): RecordedLine =>
  mapped(line, (column) => groupMeans(column, offsets));

export function withDoubts(line: RecordedLine, points: readonly number[]): RecordedLine {
  if (points.length === 0) return line;
  const doubt = new Float64Array(line.x.length).map((_, i) => line.doubt?.[i] ?? 0);
  for (const point of points) doubt[point] = 1;
  return { ...line, doubt };
}

/** The whole numbers from `first` to `last`. */
export function range(first: number, last: number): number[] {
  const numbers = new Array<number>(Math.max(0, last + 1 - first));
  for (let i = 0; i < numbers.length; i++) numbers[i] = first + i;
  return numbers;
}

export function distance({ x, y }: RecordedLine, from: number, to: number): number {
  const east = x[to] - x[from];
  const north = y[to] - y[from];
  return Math.sqrt(east * east + north * north);
}

export function pathLength(line: RecordedLine, first: number, last: number): number {
  let length = 0;
  for (let i = first; i < last; i++) length += distance(line, i, i + 1);
  return length;
}

/** The first point that lies `metres` or more along the line from point `from`, or the line's end. Negative goes back. */
export function pointAfter(line: RecordedLine, from: number, metres: number): number {
  const [direction, end] = metres < 0 ? [-1, 0] : [1, line.x.length - 1];
  let point = from;
  for (let left = Math.abs(metres); left > 0 && point !== end; point += direction)
    left -= distance(line, point, point + direction);
  return point;
}

/** The angle in radians from the direction a→b to the direction c→d; positive is left. */
export function angleBetween({ x, y }: RecordedLine, a: number, b: number, c: number, d: number): number {
  const [inX, inY, outX, outY] = [x[b] - x[a], y[b] - y[a], x[d] - x[c], y[d] - y[c]];
  return Math.atan2(inX * outY - inY * outX, inX * outX + inY * outY);
}

export const turnAt = (line: RecordedLine, i: number): number => angleBetween(line, i - 1, i, i, i + 1);

const NEIGHBOURS = [-4, -3, -2, -1, 1, 2, 3, 4];

/** The median length of the steps around the one that leaves point `i`. */
export function stepAround(line: RecordedLine, i: number): number {
  const steps = NEIGHBOURS.map((offset) => i + offset)
    .filter((from) => from >= 0 && from < line.x.length - 1)
    .map((from) => distance(line, from, from + 1));
  return steps.sort((a, b) => a - b)[(steps.length - 1) >> 1] ?? Infinity;
}
