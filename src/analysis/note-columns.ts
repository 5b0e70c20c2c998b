// Notes for those who analyse lines in volume.

import { invalidOption } from "../errors.js";
import { inWords, type Warning } from "../messages/warnings.js";
import { ANALYZE_OPTIONS, type AnalyzeOptions, checkOptions } from "../notes/options.js";
import { checkOptionNames, type OptionNames } from "../options.js";
import { type Line, roadOf } from "../road/create.js";
import { type Cells, calledRoad, FILLERS, type FilledName, fillerOf } from "./fill-columns.js";

export interface NoteColumns<Name extends FilledName = FilledName> {
  /** How many notes there are, and so how long each column is. */
  count: number;
  /** Metres along the line, in plan. */
  length: number;
  /** Named as in a note's row. A missing number is NaN, and a flag is 0 or 1. */
  columns: { [Each in Name]: ReturnType<(typeof FILLERS)[Each]["make"]> };
  warnings: Warning[];
}

export interface NoteColumnOptions<Name extends FilledName = FilledName> extends AnalyzeOptions {
  /** The columns to fill. By default, all. */
  only?: readonly Name[];
  /** An earlier result, whose buffers are written over wherever they are large enough. */
  into?: NoteColumns<Name>;
}

const OPTIONS: OptionNames<NoteColumnOptions> = { ...ANALYZE_OPTIONS, only: true, into: true };
const ALL = Object.keys(FILLERS) as FilledName[];

function cellsFor(name: FilledName, count: number, earlier: unknown): Cells {
  const { make } = fillerOf(name);
  const kind = make(0);
  if (Array.isArray(kind) || !ArrayBuffer.isView(earlier) || earlier.constructor !== kind.constructor)
    return make(count);
  const Column = kind.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => Cells;
  const { buffer, byteOffset, byteLength } = earlier;
  const bytes = count * kind.BYTES_PER_ELEMENT;
  // A view that begins within its buffer has neighbours there.
  const room = byteOffset === 0 ? buffer.byteLength : byteLength;
  return new Column(bytes <= room ? buffer : new ArrayBuffer(2 * bytes), bytes <= room ? byteOffset : 0, count);
}

/** The notes of `analyzeDriveline` as typed columns. */
export function noteColumns<Name extends FilledName = FilledName>(
  line: Line,
  options: NoteColumnOptions<Name> = {},
): NoteColumns<Name> {
  checkOptionNames(options, OPTIONS);
  checkOptions(options);
  const { only = ALL as Name[], into } = options;
  const unknown = Array.isArray(only) ? only.filter((name) => !ALL.includes(name)) : [only];
  if (unknown.length > 0) throw invalidOption("only", "a list of the columns of a note's row", unknown[0]);
  if (into !== undefined && !into?.columns) throw invalidOption("into", "an earlier result of noteColumns", into);
  const road = roadOf(line, options);
  const called = calledRoad(road, options);
  const count = called.rows.length;
  const entries = only.map((name: Name) => {
    const cells = cellsFor(name, count, into?.columns[name]);
    fillerOf(name).fill(cells, 0, called);
    return [name, cells];
  });
  const warnings = called.warnings.map((warning) => inWords(warning, { units: called.style.units }));
  return { count, length: road.length, columns: Object.fromEntries(entries), warnings };
}
