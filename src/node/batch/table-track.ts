import type { Driveline, Warning } from "../../driveline/driveline.js";
import { checkPointCount } from "../../driveline/limits.js";
import { CornerfitError } from "../../errors.js";
import { missingPositions, toDriveline } from "../../formats/to-driveline.js";
import { type DecodedSlice, type Piece, VALUE_NAMES, type Values } from "./tasks.js";

export function mapValues(make: (name: keyof Values) => Float64Array): Values {
  const [x, y, z, time, accuracy, order] = VALUE_NAMES.map(make);
  return { x, y, z, time, accuracy, order };
}

/** Run number `index` of a slice. Its columns are views of the slice's. */
export function pieceOf({ runs, values, coordinates }: DecodedSlice, index: number): Piece {
  const { id, at, start, fault } = runs[index];
  const end = runs[index + 1]?.start;
  const view = (name: keyof Values): Float64Array =>
    values[name].length > 0 ? values[name].subarray(start, end) : values[name];
  return { id, at, coordinates, fault, values: mapValues(view) };
}

function joined(pieces: readonly Piece[]): Values {
  if (pieces.length === 1) return pieces[0].values;
  return mapValues((name) => {
    const whole = new Float64Array(pieces.reduce((sum, { values }) => sum + values[name].length, 0));
    let at = 0;
    for (const { values } of pieces) {
      whole.set(values[name], at);
      at += values[name].length;
    }
    return whole;
  });
}

/** Whether every row has a position, and the rows are in order. */
function isReady({ x, y, order }: Values): boolean {
  for (let i = 0; i < x.length; i++) if (Number.isNaN(x[i] + y[i])) return false;
  for (let i = 1; i < order.length; i++) if (!(order[i] >= order[i - 1])) return false;
  return true;
}

/** The rows that have a position, in driving order. Rows of equal rank stay as they were. */
function placedInOrder(values: Values, warnings: Warning[]): Values {
  const { x, y, order } = values;
  const rows = Array.from(x.keys()).filter((i) => !Number.isNaN(x[i]) && !Number.isNaN(y[i]));
  if (rows.length < x.length) warnings.push(missingPositions(x.length - rows.length));
  if (order.length > 0) {
    if (rows.some((i) => Number.isNaN(order[i]))) {
      throw new CornerfitError("invalid-file", "A row has no value in the order column, so its place is unknown.");
    }
    rows.sort((a, b) => order[a] - order[b]);
  }
  return mapValues((name) => Float64Array.from(values[name].length > 0 ? rows : [], (i) => values[name][i]));
}

/** The line that the pieces of one track make. */
export function drivelineOf(pieces: readonly Piece[]): Driveline {
  const { id, at, coordinates } = pieces[0];
  if (id === null) throw new CornerfitError("invalid-file", `${at}: the rows from here have no track id.`);
  const given = joined(pieces);
  checkPointCount(given.x.length);
  const warnings: Warning[] = [];
  const { x, y, z, time, accuracy } = isReady(given) ? given : placedInOrder(given, warnings);
  return toDriveline({ name: id, coordinates, warnings, x, y, z, time, accuracy });
}
