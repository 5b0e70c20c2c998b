import { CornerfitError, invalidArgument, shown } from "../../errors.js";
import { refuseBigInts } from "../../geometry/points.js";
import { warning } from "../../messages/warnings.js";
import { checkPointCount, type Driveline, POINT_COLUMNS } from "../driveline.js";
import { lineFrom, type RecordedLine } from "../line.js";
import { looksLikeDegrees } from "../projection.js";
import type { Repairs } from "./repairs.js";

const isColumn = (value: unknown): value is ArrayLike<number> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** A typed array would read null as 0, and text as a number. */
function numbersOf(column: ArrayLike<number>): ArrayLike<number> {
  if (!Array.isArray(column) || column.findIndex((value) => typeof value !== "number") < 0) return column;
  return Float64Array.from(column, (value) => (typeof value === "number" ? value : Number.NaN));
}

/** Across the date line, longitudes go on past ±180°, so that they can be averaged. */
function unwrapped(lon: ArrayLike<number>): ArrayLike<number> {
  let values: Float64Array | undefined;
  for (let i = 1; i < lon.length; i++) {
    const leap = lon[i] - (values ?? lon)[i - 1];
    if (Math.abs(leap) <= 180) continue;
    values ??= new Float64Array(lon);
    values[i] -= 360 * Math.round(leap / 360);
  }
  return values ?? lon;
}

/** A caller's driveline as equally long columns of numbers. */
export function checkedLine(driveline: Driveline): RecordedLine {
  if (!isColumn(driveline?.x) || !isColumn(driveline.y)) {
    throw invalidArgument("x and y as two lists of numbers", isColumn(driveline.x) ? driveline.y : driveline.x);
  }
  const count = driveline.x.length;
  if (count < 2) throw new CornerfitError("too-few-points", `A driveline needs at least 2 points, got ${count}.`);
  checkPointCount(count);
  const checked = (name: (typeof POINT_COLUMNS)[number]): ArrayLike<number> | undefined => {
    const column = driveline[name] ?? undefined;
    if (column === undefined) return undefined;
    refuseBigInts(name, column);
    if (isColumn(column) && column.length === count) return numbersOf(column);
    const got = isColumn(column) ? column.length : shown(column);
    throw new CornerfitError("invalid-argument", `${name} must hold ${count} numbers, as x does; got ${got}.`);
  };
  const line = lineFrom(checked);
  line.lon &&= unwrapped(line.lon);
  return line;
}

const isSimple = (value: unknown): boolean => typeof value !== "object" && typeof value !== "function";

/** Most values are flat, and `structuredClone` would take an eighth of the time of a short way's road for those. */
function copyOf<Value>(value: Value): Value {
  if (isSimple(value)) return value;
  if (Array.isArray(value) && value.length === 0) return [] as Value;
  const isFlat = value && Object.getPrototypeOf(value) === Object.prototype && Object.values(value).every(isSimple);
  return isFlat ? { ...value } : structuredClone(value);
}

/** A copy that its caller cannot change. */
export function checkedCopy(line: Driveline): Driveline {
  const checked = checkedLine(line);
  checkPositions(line);
  const { name, id, properties, ways, startLine, finishLine, pins, odometer, spline, grid, warnings } = line;
  const copy: Driveline = {
    name,
    x: [],
    y: [],
    id: copyOf(id),
    properties: copyOf(properties),
    ways: copyOf(ways),
    startLine: copyOf(startLine),
    finishLine: copyOf(finishLine),
    pins: copyOf(pins),
    odometer: copyOf(odometer),
    spline: copyOf(spline),
    grid: copyOf(grid),
    warnings: copyOf(warnings),
  };
  const given = POINT_COLUMNS.filter((column) => checked[column]);
  const count = line.x.length;
  // One allocation costs far less than one for each column.
  const buffer = new ArrayBuffer(given.length * count * Float64Array.BYTES_PER_ELEMENT);
  given.forEach((column, i) => {
    const values = new Float64Array(buffer, i * count * Float64Array.BYTES_PER_ELEMENT, count);
    values.set(numbersOf(line[column] as ArrayLike<number>));
    copy[column] = values;
  });
  return copy;
}

/** Throws for the first position that is not a finite number, if there is one. */
export function checkPositions({ x, y }: Driveline): void {
  for (let i = 0; i < x.length; i++) {
    if (Number.isFinite(x[i]) && Number.isFinite(y[i])) continue;
    const got = `x ${shown(x[i])} and y ${shown(y[i])}`;
    throw new CornerfitError("non-finite", `The point at index ${i} must be finite numbers, got ${got}.`);
  }
}

export function warnOfDegrees(repairs: Repairs): void {
  const { line, survey } = repairs;
  if (survey.spacing > 1 || line.lat || !looksLikeDegrees(line)) return;
  repairs.warn(warning("looks-like-degrees", { length: survey.length }));
}
