// A logger that gets latitude and longitude as two channels may write a row between their updates. That row is the
// corner of a staircase, and no fix.

import { median } from "../../geometry/median.js";
import { warning } from "../../messages/warnings.js";
import { distance, picked } from "../line.js";
import type { Repairs } from "./repairs.js";

const LEAST_PAIRS = 10;
/** The share of all moves that must be halves of a fix. */
const LEAST_SHARE = 0.5;
/** Rounding makes a staircase too, but of single steps of its grid. */
const LEAST_GRID_STEPS = 3;
/** So many rows are tried first, to spare most lines the search. */
const PROBES = 32;

/** A row at which one coordinate changes alone, or both do. */
interface Move {
  row: number;
  axis: "east" | "north" | "both";
}

export function joinHalfUpdates(repairs: Repairs): void {
  const { line, count, survey } = repairs;
  // Without held rows or times, a staircase is what someone drew.
  if (count < 2 * LEAST_PAIRS || (survey.shortestStep > 0 && survey.clockAdvances === 0)) return;
  const [east, north] = line.lat && line.lon ? [line.lon, line.lat] : [line.x, line.y];
  const axisAt = (row: number): Move["axis"] | undefined => {
    const [isEast, isNorth] = [east[row] !== east[row - 1], north[row] !== north[row - 1]];
    return isEast ? (isNorth ? "both" : "east") : isNorth ? "north" : undefined;
  };
  let whole = 0;
  for (let probe = 0; probe < PROBES; probe++)
    whole += Number(axisAt(1 + Math.floor((probe * (count - 1)) / PROBES)) === "both");
  if (whole > LEAST_SHARE * PROBES) return;

  const moves: Move[] = [];
  for (let row = 1; row < count; row++) {
    const axis = axisAt(row);
    if (axis) moves.push({ row, axis });
  }
  const isPair = (i: number): boolean =>
    moves[i].axis !== "both" && moves[i + 1] && moves[i + 1].axis !== "both" && moves[i].axis !== moves[i + 1].axis;
  const clock = survey.clockAdvances > 0 && line.time ? line.time : undefined;
  const waitAfter = (i: number): number =>
    clock ? clock[moves[i + 1].row] - clock[moves[i].row] : moves[i + 1].row - moves[i].row;
  const pairs = [...moves.keys()].filter(isPair);
  if (pairs.length < 2 * LEAST_PAIRS) return;
  // The second half follows the first sooner than the next fix does. If they take turns, the file starts with a whole fix.
  const usual = median(pairs.slice(1).map((i, k) => waitAfter(i) + waitAfter(pairs[k])));
  const firsts = new Set<number>();
  for (const i of pairs) if (!firsts.has(i - 1) && waitAfter(i) <= 0.501 * usual) firsts.add(i);
  const lengths = [...firsts].map((i) => distance(line, moves[i].row - 1, moves[i + 1].row));
  if (2 * firsts.size < LEAST_SHARE * moves.length || median(lengths) < LEAST_GRID_STEPS * repairs.evidence.grid)
    return;

  const fixes = [...moves.keys()].filter((i) => !firsts.has(i));
  const joined = picked(line, [0, ...fixes.map((i) => moves[i].row)]);
  // A fix was made when its first half came.
  joined.time &&= picked(line, [0, ...fixes.map((i) => moves[firsts.has(i - 1) ? i - 1 : i].row)]).time;
  repairs.replace(joined);
  repairs.warn(warning("half-updated", { fixes: firsts.size }));
}
