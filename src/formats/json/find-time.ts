import { isJsonObject } from "../../beamng/notebook/types.js";
import type { Recording } from "../recording.js";
import type { Columns } from "../table/columns.js";
import { findTime } from "../table/find-time.js";
import { epochSeconds, parseDecimal, parseTime } from "../values.js";

export const SAMPLE_POINTS = 200;
const KNOWN_KEYS = ["ts", "time", "timestamp"];

type TimeReader = (point: unknown) => number;

/** Reads the time of points that keep it under a key we do not know, as judged from the first few. It warns of that. */
export function timeReader(
  recording: Recording,
  firstFew: (count: number) => readonly unknown[],
): TimeReader | undefined {
  const [first] = firstFew(1);
  if (!isJsonObject(first) || KNOWN_KEYS.some((key) => key in first)) return undefined;
  const sample = firstFew(SAMPLE_POINTS);
  const keys = Object.keys(first);
  const cellOf = (point: unknown, index: number): string => {
    const value = isJsonObject(point) ? point[keys[index]] : undefined;
    return typeof value === "string" || typeof value === "number" ? String(value) : "";
  };
  const found: Pick<Columns, "time"> = {};
  const cellsAt = (index: number): string[] => sample.map((point) => cellOf(point, index));
  recording.warnings.push(...findTime(keys, [...keys.keys()], cellsAt, found, false));
  const { time } = found;
  if (!time) return undefined;
  return (point) => parseTime(cellOf(point, time.index)) || epochSeconds(parseDecimal(cellOf(point, time.index)));
}
