import { FitColumn, Method, ROBUST_PADDING, ROBUST_SCRATCH } from "../../assembly/layout.js";
import type { Pointer } from "./instance.js";
import type { PointColumns } from "./line.js";
import { circleKernel as kernel } from "./modules.js";
import { type ResultColumn, runInWindows } from "./windows.js";

/** Checked options, as the kernel takes them. */
export interface FitSettings {
  method: Method;
  maxIterations: number;
  threshold: number;
  /** 0 for none. */
  tolerance: number;
  seed: number;
  uncertainty: boolean;
  /** Only with `uncertainty`. */
  intervals: boolean;
  /** NaN to estimate it from the residuals. */
  sigma: number;
  /** The share of repeated fits that an interval covers. */
  confidence: number;
}

export function configureFit(settings: FitSettings): void {
  const { method, maxIterations, threshold, tolerance, seed, uncertainty, intervals, sigma } = settings;
  kernel.functions.configureFit(method, maxIterations, threshold, tolerance, seed, uncertainty, intervals, sigma);
}

/** Where the run of `FitColumn` begins that holds the fit on which the intervals rest. */
export const intervalRun = ({ method, intervals }: FitSettings): number =>
  intervals && method !== Method.Geometric ? FitColumn.Count : 0;

/** How many columns the kernel writes. */
export const fitColumnCount = (settings: FitSettings): number =>
  settings.uncertainty ? intervalRun(settings) + FitColumn.Count : FitColumn.Sigma;

/** How many scratch values a method needs for an item of `count` points. */
export function fitScratch(method: Method, count: number, isWeighted: boolean): number {
  const columns = method === Method.Robust ? ROBUST_SCRATCH : method === Method.ThreePoint ? 1 : 0;
  return (columns + (isWeighted ? 1 : 0)) * (count + ROBUST_PADDING);
}

function bytesAt(pointer: Pointer, count: number): Uint8Array {
  return new Uint8Array(kernel.floats.buffer, pointer, count);
}

/** Fits every item of a batch into `results`, a place for each column that is written, and marks the inliers if asked. */
export function fitBatch(
  { x, y, z, offsets }: { x: Float64Array; y: Float64Array; z?: Float64Array; offsets: Uint32Array },
  weights: Float64Array | undefined,
  settings: FitSettings,
  results: readonly (ResultColumn | undefined)[],
  isInlier?: Uint8Array,
): void {
  configureFit(settings);
  const { fitCircles } = kernel.functions;
  const inputs = [x, y, settings.method === Method.ThreePoint ? z : undefined, weights];
  const wantsRmse = results[FitColumn.Rmse] !== undefined;
  runInWindows(offsets, inputs, results, (window) => {
    const { columns, items, firstItem, longest, out, stride } = window;
    const points = offsets[firstItem + items] - offsets[firstItem];
    const scratch = kernel.reserve(fitScratch(settings.method, longest, weights !== undefined));
    const marks = isInlier ? kernel.reserve(points / 8) : 0;
    fitCircles(
      columns[0],
      columns[1],
      columns[2],
      columns[3],
      window.offsets,
      items,
      scratch,
      marks,
      wantsRmse,
      out,
      stride,
    );
    isInlier?.set(bytesAt(marks, points), offsets[firstItem]);
  });
}

/** Fits one point set. `row` is indexed by `FitColumn`; `inliers` lists a robust fit's points. */
export function fitOne(
  { x, y, z }: PointColumns,
  weights: ArrayLike<number> | undefined,
  settings: FitSettings,
): { row: number[]; inliers?: number[] } {
  return kernel.run(() => {
    const { method } = settings;
    const count = x.length;
    const heights = z && method === Method.ThreePoint ? kernel.copyIn(z) : 0;
    const scratch = kernel.reserve(fitScratch(method, count, weights !== undefined));
    const marks = method === Method.Robust ? kernel.reserve(count / 8) : 0;
    const columns = fitColumnCount(settings);
    const out = kernel.reserve(columns);
    const offsets = kernel.reserve(1);
    kernel.indices[offsets / 4] = 0;
    kernel.indices[offsets / 4 + 1] = count;
    configureFit(settings);
    const { fitCircles } = kernel.functions;
    fitCircles(
      kernel.copyIn(x),
      kernel.copyIn(y),
      heights,
      weights ? kernel.copyIn(weights) : 0,
      offsets,
      1,
      scratch,
      marks,
      true,
      out,
      1,
    );

    const memory = kernel.floats;
    const row: number[] = [];
    for (let column = 0; column < columns; column++) row.push(memory[out / 8 + column]);
    if (!marks) return { row };
    const isInlier = bytesAt(marks, count);
    const inliers: number[] = [];
    for (let index = 0; index < count; index++) if (isInlier[index]) inliers.push(index);
    return { row, inliers };
  });
}
