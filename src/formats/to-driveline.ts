import { type Driveline, MEASURED_COLUMNS } from "../driveline/driveline.js";
import { fromGeographic, looksLikeDegrees } from "../driveline/projection.js";
import type { RawLine, Values } from "../driveline/raw-line.js";
import { CornerfitError } from "../errors.js";
import { option, say } from "../messages/phrase.js";
import { type Warning, warning } from "../messages/warnings.js";
import { checkHeightAxis, inAxes } from "./axes.js";
import { withCheckedMotion } from "./motion.js";
import { askIfWebMercator, fromWebMercator } from "./web-mercator.js";

export function missingPositions(count: number): Warning {
  return warning("missing-positions", { count, of: "row" });
}

function withPositions(raw: RawLine): RawLine {
  const { x, y } = raw;
  if (!x.includes(Number.NaN) && !y.includes(Number.NaN)) return raw;
  const isPlaced = (i: number): boolean => !Number.isNaN(x[i]) && !Number.isNaN(y[i]);
  const missing = x.filter((_, i) => !isPlaced(i)).length;
  const line = { ...raw, warnings: [...(raw.warnings ?? []), missingPositions(missing)] };
  for (const name of ["x", "y", ...MEASURED_COLUMNS] as const) {
    const values = raw[name];
    if (values) line[name] = values.filter((_, i) => isPlaced(i));
  }
  return line;
}

/** A column that ends early is filled up with NaN. */
function typed(values: Values, length = values.length): Float64Array {
  if (values instanceof Float64Array && values.length === length) return values;
  const column = new Float64Array(length).fill(Number.NaN, values.length);
  column.set(values);
  return column;
}

function hasValue(values: Values): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) return true;
  return false;
}

/** The line in metres. One whose bare x and y look like degrees or Web Mercator is refused, as its notes would be wrong. */
export function toDriveline(raw: RawLine): Driveline {
  const line = withPositions(raw);
  const { name, coordinates, axes, warnings = [] } = line;
  const { length } = line.x;
  const given = {
    x: typed(line.x),
    y: typed(line.y),
    z: line.z && hasValue(line.z) ? typed(line.z, length) : undefined,
  };
  const place = axes ? inAxes(given, axes, coordinates === "degrees") : given;
  const { x, y, z } = coordinates === "web-mercator" ? { ...place, ...fromWebMercator(place) } : place;
  if (coordinates === undefined && looksLikeDegrees(place)) {
    const columns = say`name the columns with ${option("columns.lat")} and ${option("columns.lon")}`;
    const remedy = say`Add ${option("coordinates", "degrees")} if x is the longitude, ${columns}, or add ${option("coordinates", "metres")}`;
    throw new CornerfitError("ambiguous-input", say`x and y look like degrees (${x[0]}, ${y[0]}). ${remedy}.`);
  }
  if (coordinates === undefined || coordinates === "lengths") askIfWebMercator(place);
  if (coordinates !== "degrees" && !axes) checkHeightAxis(place);
  let driveline: Driveline = { name, x, y, warnings };
  for (const column of MEASURED_COLUMNS) {
    const values = column === "z" ? z : line[column];
    if (values && hasValue(values)) driveline[column] = typed(values, length);
  }
  for (const key of ["id", "properties", "ways", "startLine", "finishLine", "pins", "odometer", "spline"] as const) {
    if (line[key] !== undefined) (driveline as Record<typeof key, unknown>)[key] = line[key];
  }
  if (coordinates === "degrees" || coordinates === "web-mercator")
    driveline = fromGeographic(Object.assign(driveline, { lat: y, lon: x }));
  else if (line.grid) driveline.grid = line.grid;
  return withCheckedMotion(driveline, line.speedScale);
}
