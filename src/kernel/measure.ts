import { ArcColumn, BLOCK_POINTS, CornerColumn, Method, type Search } from "../../assembly/layout.js";
import { configureFit, type FitSettings, fitScratch } from "./fit.js";
import type { Pointer } from "./instance.js";
import type { PointColumns } from "./line.js";
import { circleKernel as kernel } from "./modules.js";
import { type ResultColumn, runInWindows } from "./windows.js";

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

/** Sets the kernel up for corners of at most `longest` points, and returns its scratch space. */
function configure(settings: MeasureSettings, longest: number): Pointer {
  const { auto, fitThreshold, variations, halfpoint, search, fit } = settings;
  configureFit(fit);
  const fitRoom = fit.method === Method.Robust ? kernel.reserve(fitScratch(fit.method, longest, false)) : 0;
  kernel.functions.configureMeasure(
    auto,
    fitThreshold,
    kernel.copyIn(variations),
    variations.length,
    halfpoint,
    search,
    fitRoom,
  );
  return kernel.reserve(BLOCK_POINTS + 2 * longest);
}

/** A style's grades by the cells of `GradeMetres`. */
export interface GradeTable {
  /** Where a cell's diameters have more than one grade it is Infinity, or -Infinity if they may not be hairpins. */
  cells: Float64Array;
  exact(diameter: number, mayBeHairpin: boolean): number;
  hairpinDegrees: number;
}

function settleGrades(out: Pointer, items: number, stride: number, { exact }: GradeTable): void {
  const memory = kernel.floats;
  for (const [circle, firstColumn] of [CornerColumn.FirstArc, CornerColumn.SecondArc].entries()) {
    const grades = out / 8 + (CornerColumn.Count + circle) * stride;
    const diameters = out / 8 + (firstColumn + ArcColumn.Diameter) * stride;
    for (let i = 0; i < items; i++) {
      const grade = memory[grades + i];
      if (Math.abs(grade) === Infinity) memory[grades + i] = exact(memory[diameters + i], grade > 0);
    }
  }
}

/** Measures every item of a batch into `results`, which is indexed by `CornerColumn` and ends with each circle's grade. */
export function measureBatch(
  batch: { x: Float64Array; y: Float64Array; z?: Float64Array; offsets: Uint32Array },
  settings: MeasureSettings,
  results: readonly (ResultColumn | undefined)[],
  grades: GradeTable,
): void {
  const { measureCorners, gradeCorners } = kernel.functions;
  kernel.run(() => {
    const cells = results.slice(CornerColumn.Count).some(Boolean) ? kernel.copyIn(grades.cells) : 0;
    runInWindows(
      batch.offsets,
      [batch.x, batch.y, batch.z],
      results,
      ({ columns, offsets, items, longest, out, stride }) => {
        const along = configure(settings, longest);
        measureCorners(columns[0], columns[1], columns[2], offsets, offsets + 4, items, along, out, stride);
        if (cells && gradeCorners(out, items, stride, grades.hairpinDegrees, cells))
          settleGrades(out, items, stride, grades);
      },
    );
  });
}

/**
 * Measures parts of one line, part i running from point `firsts[i]` to `lasts[i]`. Returns a table in which
 * `CornerColumn` c of part i is at `c * firsts.length + i`.
 */
export function measureParts(
  line: PointColumns,
  firsts: readonly number[],
  lasts: readonly number[],
  settings: MeasureSettings,
): Float64Array {
  return kernel.run(() => {
    const x = kernel.copyIn(line.x);
    const y = kernel.copyIn(line.y);
    const z = line.z ? kernel.copyIn(line.z) : 0;
    const count = firsts.length;
    const starts = kernel.reserve(count);
    const ends = starts + 4 * count;
    const memory = kernel.indices;
    let longest = 0;
    for (let part = 0; part < count; part++) {
      memory[starts / 4 + part] = firsts[part];
      memory[ends / 4 + part] = lasts[part] + 1;
      longest = Math.max(longest, lasts[part] + 1 - firsts[part]);
    }
    const out = kernel.reserve(count * CornerColumn.Count);
    kernel.functions.measureCorners(x, y, z, starts, ends, count, configure(settings, longest), out, count);
    return kernel.copyOut(out, count * CornerColumn.Count);
  });
}
