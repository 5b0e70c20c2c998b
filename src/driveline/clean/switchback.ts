import { distance, type RecordedLine, turnAt } from "../line.js";
import type { Quality } from "../quality.js";

/** In metres: the two legs of a hairpin cannot lie closer, and a car that backs up strays no further. */
const LEAST_APART = 3;

/** Whether sharp turns go left and right by turns, and take the line further aside each time than it can be off. */
export function isSwitchback(line: RecordedLine, corners: readonly number[], { tolerance, drift }: Quality): boolean {
  const turns = corners.map((point) => turnAt(line, point));
  return corners.slice(1).every((point, i) => {
    const aside = distance(line, corners[i], point) * Math.sin(Math.min(Math.abs(turns[i]), Math.abs(turns[i + 1])));
    return turns[i] * turns[i + 1] < 0 && aside > Math.max(LEAST_APART, tolerance + drift);
  });
}
