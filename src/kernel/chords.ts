import { ChordField } from "../../assembly/road/layout.js";
import type { PointColumns } from "./line.js";
import { roadKernel as kernel } from "./modules.js";

/** A run of points that lie along the chord from its first to its last. Lengths are in metres. */
export interface Chord {
  first: number;
  last: number;
  length: number;
  /** Of the points between: their mean distance to the right of the chord, and the sum of their squared distances. */
  bow: number;
  squares: number;
}

/** Cuts a line, of which no two points in a row coincide, into runs that are straight within `tolerance`. */
export function findChords({ x, y }: PointColumns, tolerance: number): Chord[] {
  return kernel.run((functions) => {
    const rows = kernel.reserve(x.length * ChordField.Count);
    const count = functions.findChords(kernel.copyIn(x), kernel.copyIn(y), x.length, tolerance, rows);
    const { floats } = kernel;
    const chords: Chord[] = [];
    for (let row = rows / 8, first = 0; chords.length < count; row += ChordField.Count) {
      const last = floats[row + ChordField.End] | 0;
      const [length, bow] = [floats[row + ChordField.Length], floats[row + ChordField.Bow]];
      chords.push({ first, last, length, bow, squares: floats[row + ChordField.Squares] });
      first = last;
    }
    return chords;
  });
}
