// Runs of points that a logger wrote alike go through the kernel, which halves a batch of such files.

import type { MeasuredColumn } from "../driveline/driveline.js";
import { type Part, type Records, withRecords } from "../kernel/records.js";
import { MISSING, type PointValues, type Recording } from "./recording.js";

/** The column that a number of a point belongs in. */
export interface Meaning {
  name: MeasuredColumn;
  /** What to keep, if not the number itself, given what the point has there already. */
  revise?(value: number, earlier: number): number;
}

/** A point's text, as a parser has just read it, with its numbers as fields. */
export interface PointPattern {
  parts: Part[];
  /** The indices of the parts that hold a point's place. */
  x: number;
  y: number;
  others: (Meaning & { part: number })[];
}

/** In characters. A run is read in windows that grow, so that one which soon ends has cost little. */
const WINDOW = { first: 1 << 12, growth: 16, most: 1 << 20 };
/** After a run shorter than this, ever more characters are left to the parser before the next try. */
const SHORT_RUN = { points: 8, wait: 256 };

function valuesOf({ x, y, others }: PointPattern, { column }: Records): PointValues {
  const columns: PointValues = { x: column(x), y: column(y) };
  for (const { part, name, revise } of others) {
    const values = column(part);
    const earlier = columns[name];
    if (revise) for (let i = 0; i < values.length; i++) values[i] = revise(values[i], earlier ? earlier[i] : MISSING);
    columns[name] = values;
  }
  return columns;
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
    for (let window = WINDOW.first; ; window = Math.min(WINDOW.most, WINDOW.growth * window)) {
      const size = withRecords(this.text.slice(end, end + window), pattern.parts, (records) =>
        // The parser says where a point is that cannot be added.
        recording.addAll(valuesOf(pattern, records)) ? records.size : 0,
      );
      end += size;
      if (size < window / 2 || end === this.text.length) break;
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
