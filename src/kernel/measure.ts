import { BLOCK_POINTS, CornerColumn, Method, type Search } from "../../assembly/layout.js";
import { configureFit, type FitSettings, fitScratch } from "./fit.js";
import { copyIn, copyOut, indices, kernel, type Pointer, reserve, withScratch } from "./instance.js";
import { type ResultColumn, runInWindows } from "./windows.js";

interface MeasureExports {
  configureMeasure(
    auto: boolean,
    threshold: number,
    percentages: Pointer,
    count: number,
    halfpoint: number,
    search: Search,
    fitScratch: Pointer,
  ): void;
  measureCorners(
    x: Pointer,
    y: Pointer,
    z: Pointer,
    starts: Pointer,
    ends: Pointer,
    count: number,
    along: Pointer,
    out: Pointer,
  ): void;
}

/** Checked options, as the kernel takes them. */
export interface MeasureSettings {
  auto: boolean;
  fitThreshold: number;
  /** Percentages of the path length to split at; 0 is one circle. */
  variations: readonly number[];
  /** The index of the single circle's middle point, or -1 to find it. */
  halfpoint: number;
  search: Search;
  fit: FitSettings;
}

/** Columns that already lie in kernel memory; `z` is 0 where there is no height. */
export interface ColumnPointers {
  x: Pointer;
  y: Pointer;
  z: Pointer;
}

/** Sets the kernel up for corners of at most `longest` points, and returns its scratch space. */
function configure(settings: MeasureSettings, longest: number): Pointer {
  const { auto, fitThreshold, variations, halfpoint, search, fit } = settings;
  configureFit(fit);
  const fitRoom = fit.method === Method.Robust ? reserve(fitScratch(fit.method, longest, false)) : 0;
  kernel<MeasureExports>().configureMeasure(
    auto,
    fitThreshold,
    copyIn(variations),
    variations.length,
    halfpoint,
    search,
    fitRoom,
  );
  return reserve(BLOCK_POINTS + 2 * longest);
}

/** Measures every item of a batch into `results`, which is indexed by `CornerColumn`. */
export function measureBatch(
  batch: { x: Float64Array; y: Float64Array; z?: Float64Array; offsets: Uint32Array },
  settings: MeasureSettings,
  results: readonly (ResultColumn | undefined)[],
): void {
  const { measureCorners } = kernel<MeasureExports>();
  runInWindows(batch.offsets, [batch.x, batch.y, batch.z], results, ({ columns, offsets, items, longest, out }) => {
    measureCorners(columns[0], columns[1], columns[2], offsets, offsets + 4, items, configure(settings, longest), out);
  });
}

/**
 * Measures spans of one line, span i running from point `firsts[i]` to `lasts[i]`. Returns a table in which
 * `CornerColumn` c of span i is at `c * firsts.length + i`.
 */
export function measureSpansInPlace(
  { x, y, z }: ColumnPointers,
  firsts: readonly number[],
  lasts: readonly number[],
  settings: MeasureSettings,
): Float64Array {
  return withScratch(() => {
    const count = firsts.length;
    const starts = reserve(count);
    const ends = starts + 4 * count;
    const memory = indices();
    let longest = 0;
    for (let span = 0; span < count; span++) {
      memory[starts / 4 + span] = firsts[span];
      memory[ends / 4 + span] = lasts[span] + 1;
      longest = Math.max(longest, lasts[span] + 1 - firsts[span]);
    }
    const out = reserve(count * CornerColumn.Count);
    kernel<MeasureExports>().measureCorners(x, y, z, starts, ends, count, configure(settings, longest), out);
    return copyOut(out, count * CornerColumn.Count);
  });
}

/** Measures one corner into a table of one row. */
export function measureLine(
  line: { x: ArrayLike<number>; y: ArrayLike<number>; z?: ArrayLike<number> },
  settings: MeasureSettings,
): Float64Array {
  return withScratch(() => {
    const columns = { x: copyIn(line.x), y: copyIn(line.y), z: line.z ? copyIn(line.z) : 0 };
    return measureSpansInPlace(columns, [0], [line.x.length - 1], settings);
  });
}
