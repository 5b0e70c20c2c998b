import { Field, type Part } from "../../kernel/records.js";
import type { PointPattern } from "../like-points.js";
import { epochSeconds } from "../values.js";

const NUMBER = /-?\d[\d.e+-]*/gi;
/** The game's own keys, in any order. Another might mean something to `addPoint`. */
const RECCE_LINE = /^(?:[{}:, \t\n]|"(?:steering|pos|ts|quat|[wxyz])"|#)+$/;

/** The pattern of a line of valid JSON, with its line end, if it is as BeamNG's recce writes them. */
export function reccePattern(line: string): PointPattern | undefined {
  if (!RECCE_LINE.test(line.replace(NUMBER, "#"))) return undefined;
  // With each number replaced by its index, the line itself says which is which.
  let count = 0;
  const { pos, ts } = JSON.parse(line.replace(NUMBER, () => String(count++)));
  if (![pos?.x, pos?.y, pos?.z, ts].every(Number.isInteger)) return undefined;
  const parts = line.split(NUMBER).map((text, i): Part => ({ text, field: i < count ? Field.Number : Field.None }));
  const others: PointPattern["others"] = [
    { part: pos.z, name: "z" },
    { part: ts, name: "time", revise: epochSeconds },
  ];
  return { parts, x: pos.x, y: pos.y, others };
}
