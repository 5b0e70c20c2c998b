import { placed } from "../errors.js";
import { addPoint } from "./json-points.js";
import { checkPointsIn } from "./limits.js";
import { parseJson } from "./parse-json.js";
import type { ReadOptions } from "./read-options.js";
import { Recording } from "./recording.js";

/** A point on each line, as in BeamNG's recce recordings. Blank lines and `//` lines are skipped. */
export function readJsonLines(text: string, options: ReadOptions): Recording[] {
  checkPointsIn(text, /.+/g);
  const isRecce = text.slice(0, 4096).includes('"pos"');
  const recording = new Recording(options.coordinates ?? (isRecce ? "metres" : undefined));
  for (let start = 0, number = 1; start < text.length; number++) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    const line = text.slice(start, end).trim();
    start = end + 1;
    if (line === "" || line.startsWith("//")) continue;
    const point = parseJson(line, number);
    try {
      addPoint(recording, point);
    } catch (error) {
      throw placed(`line ${number}`, error);
    }
  }
  return [recording];
}
