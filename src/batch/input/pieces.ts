import { checkPointCount, type Driveline } from "../../driveline/driveline.js";
import { invalidFile } from "../../errors.js";
import { toDriveline } from "../../formats/to-driveline.js";
import { DAY } from "../../formats/values.js";
import { warning } from "../../messages/warnings.js";
import { type DecodedSlice, mapValues, type Piece, type Values } from "./slices.js";

/** Run number `index` of a slice. Its columns are views of the slice's. */
export function pieceOf({ runs, values, shared, clocks }: DecodedSlice, index: number): Piece {
  const { id, at, start, fault, isCut } = runs[index];
  const end = runs[index + 1]?.start;
  return { id, at, shared, clocks, fault, isCut, values: mapValues((name) => values[name].subarray(start, end)) };
}

/** Moves the times from `start` on by whole days, to follow the last time before them. */
function followOn(seconds: Float64Array, start: number): void {
  const isKnown = (value: number): boolean => !Number.isNaN(value);
  const [before, after] = [seconds.subarray(0, start), seconds.subarray(start)];
  const days = Math.round(((before.findLast(isKnown) ?? Number.NaN) - (after.find(isKnown) ?? Number.NaN)) / DAY);
  if (days) after.set(after.map((value) => value + days * DAY));
}

function joined(pieces: readonly Piece[]): Values {
  if (pieces.length === 1) return pieces[0].values;
  return mapValues((name) => {
    const whole = new Float64Array(pieces.reduce((sum, { values }) => sum + values[name].length, 0));
    let at = 0;
    for (const { values, clocks } of pieces) {
      whole.set(values[name], at);
      if (clocks?.includes(name)) followOn(whole.subarray(0, at + values[name].length), at);
      at += values[name].length;
    }
    return whole;
  });
}

function isSorted(order: Float64Array): boolean {
  for (let i = 1; i < order.length; i++) if (!(order[i] >= order[i - 1])) return false;
  return true;
}

/** Rows of equal rank stay as they were. A row without a position needs no rank. */
function inDrivingOrder(values: Values): Values {
  const { x, y, order } = values;
  if (isSorted(order)) return values;
  const rank = order.map((value, i) => (Number.isNaN(x[i]) || Number.isNaN(y[i]) ? Number.MAX_VALUE : value));
  if (rank.some(Number.isNaN)) {
    throw invalidFile("A row has no value in the order column, so its place is unknown.");
  }
  const rows = Array.from(rank.keys()).sort((a, b) => rank[a] - rank[b]);
  return mapValues((name) => values[name].map((_, i, column) => column[rows[i]]));
}

/** The line that the pieces of one track make. */
export function drivelineOf(pieces: readonly Piece[]): Driveline {
  const { id, at, shared } = pieces[0];
  if (id === null) throw invalidFile(`${at}: the rows from here have no track id.`);
  const given = joined(pieces);
  checkPointCount(given.x.length);
  const cut = pieces[pieces.length - 1].isCut ? [warning("cut-off", {})] : [];
  return toDriveline({
    name: id,
    id,
    ...shared,
    warnings: [...cut, ...(shared.warnings ?? [])],
    ...inDrivingOrder(given),
  });
}
