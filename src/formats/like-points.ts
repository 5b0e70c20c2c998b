// Runs of points that a logger wrote alike go through the kernel, which halves a batch of such files.

import { degreesFault } from "../driveline/projection.js";
import { type Part, withRecords } from "../kernel/records.js";
import type { Recording } from "./recording.js";

/** A point's text, as a parser has just read it, with its numbers as fields. */
export interface PointPattern {
  parts: Part[];
  /** The indices of the parts that hold a point's place. */
  x: number;
  y: number;
  /** Of each other part that is wanted, with what gives its value to the recording's last point. */
  others: { part: number; store(recording: Recording, value: number): void }[];
}

/** In characters. A run is read in windows that grow, so that one which soon ends has cost little. */
const WINDOW = { first: 1 << 12, most: 1 << 17 };
/** After a run shorter than this, ever more characters are left to the parser before the next try. */
const SHORT_RUN = { points: 8, wait: 256 };

/** False, with nothing added, if a place is not on Earth. The parser then says where. */
function addPoints(recording: Recording, pattern: PointPattern, column: (part: number) => Float64Array): boolean {
  const [x, y] = [column(pattern.x), column(pattern.y)];
  if (recording.coordinates === "degrees")
    for (let i = 0; i < x.length; i++) if (degreesFault(y[i], x[i])) return false;
  const others = pattern.others.map(({ part, store }) => ({ values: column(part), store }));
  for (let i = 0; i < x.length; i++) {
    recording.add(x[i], y[i]);
    for (const { values, store } of others) store(recording, values[i]);
  }
  return true;
}

/** Reads ahead of the parser of one text. */
export class LikePoints {
  /** The offset from which a run is worth a try. */
  due = 0;
  #wait = 0;

  constructor(private readonly text: string) {}

  /** Adds the points from offset `start` on that are like `pattern`, and returns where they end. */
  read(start: number, recording: Recording, pattern: PointPattern): number {
    const before = recording.length;
    let end = start;
    for (let window = WINDOW.first; ; window = Math.min(WINDOW.most, 4 * window)) {
      const size = withRecords(this.text.slice(end, end + window), pattern.parts, ({ size, column }) =>
        addPoints(recording, pattern, column) ? size : 0,
      );
      end += size;
      if (size < window / 2) break;
    }
    if (recording.length - before < SHORT_RUN.points) this.putOff(end);
    else [this.due, this.#wait] = [end, 0];
    return end;
  }

  /** Notes that no run begins at `offset`. */
  putOff(offset: number): void {
    this.#wait = 2 * this.#wait + SHORT_RUN.wait;
    this.due = offset + this.#wait;
  }
}
