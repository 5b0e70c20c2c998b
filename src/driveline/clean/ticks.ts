// Some files give times in whole seconds to rows that come several times a second.

import { median } from "../../geometry/median.js";
import { warning } from "../../messages/warnings.js";
import { distance, type RecordedLine, range } from "../line.js";
import type { Repairs } from "./repairs.js";

/** A clock is coarser than its rows if it stands still over this share of them, and ticks so many times. */
const COARSE = { share: 0.25, ticks: 4 };
/** A step this many times as long as the others of its tick is where rows are missing. */
const LONG_STEP = 1.5;

/** The row of a short tick before which its missing rows belong: after a break, or else undefined. */
function breakIn(line: RecordedLine, time: ArrayLike<number>, first: number, end: number, tick: number) {
  const isBreak = (row: number): boolean => !(Math.abs(time[row] - time[row - 1] - tick) < tick / 2);
  if (isBreak(first) || isBreak(end)) return isBreak(first) ? first : end;
  const steps = range(first, end).map((row) => distance(line, row - 1, row));
  const longest = steps.reduce((a, b) => Math.max(a, b));
  return longest > LONG_STEP * median([...steps]) ? first + steps.indexOf(longest) : undefined;
}

/** Spreads the rows that share a time over the tick that it stands for. */
export function spreadTicks(repairs: Repairs): void {
  const { line, count, survey } = repairs;
  const { time } = line;
  if (!time || survey.clockStands < COARSE.share * count || survey.clockAdvances < COARSE.ticks) return;
  const firsts = range(0, count).filter((row) => time[row] !== time[row - 1] || row === count);
  const tick = median(
    firsts
      .slice(1, -1)
      .map((row) => time[row] - time[row - 1])
      .filter((seconds) => seconds > 0),
  );
  const usual = median(firsts.slice(1).map((row, i) => row - firsts[i]));
  if (usual < 2) return;
  const spread = new Float64Array(count);
  for (let i = 1; i < firsts.length; i++) {
    const [first, end] = [firsts[i - 1], firsts[i]];
    const missingAt = end - first < usual ? breakIn(line, time, first, end, tick) : undefined;
    const slots = missingAt === undefined ? end - first : usual;
    for (let row = first; row < end; row++) {
      const slot = missingAt !== undefined && row >= missingAt ? slots - (end - row) : row - first;
      spread[row] = time[row] + (tick * slot) / slots;
    }
  }
  repairs.replace({ ...line, time: spread });
  repairs.warn(warning("equal-times", { steps: survey.clockStands, tick }));
}
