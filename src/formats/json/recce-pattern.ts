import { Field, type Part } from "../../kernel/records.js";
import type { PointPattern } from "../like-points.js";
import type { Recording } from "../recording.js";
import { epochSeconds } from "../values.js";

const NUMBER = /-?\d[\d.e+-]*/gi;
/** The game's own keys, in any order. Another might mean something to `addPoint`. */
const RECCE_LINE = /^(?:[{}:, \t\n]|"(?:steering|pos|ts|quat|[wxyz])"|#)+$/;

function storeHeight({ z }: Recording, metres: number): void {
  z[z.length - 1] = metres;
}

function storeTime({ time }: Recording, count: number): void {
  time[time.length - 1] = epochSeconds(count);
}

/** The pattern of a line of valid JSON, with its line end, if it is as BeamNG's recce writes them. */
export function reccePattern(line: string): PointPattern | undefined {
  if (!RECCE_LINE.test(line.replace(NUMBER, "#"))) return undefined;
  // With each number replaced by its index, the line itself says which is which.
  let count = 0;
  const { pos, ts } = JSON.parse(line.replace(NUMBER, () => String(count++)));
  if (![pos?.x, pos?.y, pos?.z, ts].every(Number.isInteger)) return undefined;
  const parts = line.split(NUMBER).map((text, i): Part => ({ text, field: i < count ? Field.Number : Field.None }));
  const others = [
    { part: pos.z, store: storeHeight },
    { part: ts, store: storeTime },
  ];
  return { parts, x: pos.x, y: pos.y, others };
}
