import { FitColumn, Method } from "../../assembly/layout.js";
import { type FitSettings, fitBatch, fitColumnCount, intervalRun } from "../kernel/fit.js";
import type { ResultColumn } from "../kernel/windows.js";
import { type FitOptions, fitSettings, type Weighted, weightsOf } from "./fit-options.js";
import { type Interval, intervalsOf } from "./intervals.js";
import { type Batch, checkBatch } from "./points.js";
import { allocateColumns, type ColumnShape, checkColumns, type SomeColumns, shapeOf } from "./result-columns.js";

const CIRCLE_COLUMNS = {
  centerX: FitColumn.CenterX,
  centerY: FitColumn.CenterY,
  radius: FitColumn.Radius,
  rmse: FitColumn.Rmse,
};

const COVARIANCE_COLUMNS = {
  xx: FitColumn.CovarianceXX,
  xy: FitColumn.CovarianceXY,
  xr: FitColumn.CovarianceXR,
  yy: FitColumn.CovarianceYY,
  yr: FitColumn.CovarianceYR,
  rr: FitColumn.CovarianceRR,
};

const VARIANCES = { centerX: FitColumn.CovarianceXX, centerY: FitColumn.CovarianceYY, radius: FitColumn.CovarianceRR };
type Figure = keyof typeof VARIANCES;
const FIGURES: readonly Figure[] = ["centerX", "centerY", "radius"];

/** NaN where `fitCircle` gives no uncertainty. */
export interface UncertaintyColumns {
  sigma: Float64Array;
  standardErrors: Record<Figure, Float64Array>;
  /** Of the centre's x and y and the radius r. */
  covariance: Record<keyof typeof COVARIANCE_COLUMNS, Float64Array>;
  intervals: Record<Figure, Record<keyof Interval, Float64Array>>;
}

/** One circle per item. A straight line has an infinite centre and radius; an item that failed has NaN. */
export interface CircleColumns extends Record<keyof typeof CIRCLE_COLUMNS, Float64Array> {
  status: Uint8Array;
  /** For `robust`: 1 or 0 for each point of the batch. */
  isInlier?: Uint8Array;
  /** On request. */
  uncertainty?: UncertaintyColumns;
}

type Results = (ResultColumn | undefined)[];

function itemShape(hasUncertainty: boolean): ColumnShape {
  const shape = {
    centerX: Float64Array,
    centerY: Float64Array,
    radius: Float64Array,
    rmse: Float64Array,
    status: Uint8Array,
  };
  if (!hasUncertainty) return shape;
  const covariance = shapeOf(Object.keys(COVARIANCE_COLUMNS));
  const intervals = shapeOf(FIGURES, shapeOf(["low", "high"]));
  return { ...shape, uncertainty: { sigma: Float64Array, standardErrors: shapeOf(FIGURES), covariance, intervals } };
}

/** Enters the given columns in `results`, at their places in the kernel's layout. */
function enter<Name extends string>(
  layout: Record<Name, FitColumn>,
  columns: Partial<Record<NoInfer<Name>, Float64Array>> | undefined,
  results: Results,
): void {
  for (const name in layout) results[layout[name]] = columns?.[name];
}

function fillIntervals(
  intervals: SomeColumns<UncertaintyColumns["intervals"]>,
  run: readonly ResultColumn[],
  count: number,
  confidence: number,
): void {
  const row = new Float64Array(FitColumn.Count);
  for (let item = 0; item < count; item++) {
    for (let column = 0; column < row.length; column++) row[column] = run[column][item];
    const found = intervalsOf(row, confidence);
    for (const figure of FIGURES) {
      const ends = intervals[figure];
      if (ends?.low) ends.low[item] = found ? found[figure].low : Number.NaN;
      if (ends?.high) ends.high[item] = found ? found[figure].high : Number.NaN;
    }
  }
}

function fill(batch: Batch, columns: SomeColumns<CircleColumns>, settings: FitSettings, options: Weighted): void {
  const given = weightsOf(batch, options, batch.x.length);
  const weights = given === undefined || given instanceof Float64Array ? given : Float64Array.from(given);
  const count = batch.offsets.length - 1;
  const results: Results = new Array(fitColumnCount(settings)).fill(undefined);
  results[FitColumn.Status] = columns.status;
  enter(CIRCLE_COLUMNS, columns, results);

  const { sigma, covariance, standardErrors = {}, intervals } = columns.uncertainty ?? {};
  const needed = (column: number): ResultColumn => (results[column] ??= new Float64Array(count));
  if (settings.uncertainty) {
    results[FitColumn.Sigma] = sigma;
    enter(COVARIANCE_COLUMNS, covariance, results);
    for (const figure of FIGURES) if (standardErrors[figure]) needed(VARIANCES[figure]);
  }
  const run = intervals && Array.from({ length: FitColumn.Count }, (_, i) => needed(intervalRun(settings) + i));
  fitBatch(batch, weights, settings, results, columns.isInlier);

  for (const figure of FIGURES) {
    const errors = standardErrors[figure];
    if (!errors) continue;
    const variances = needed(VARIANCES[figure]);
    for (let item = 0; item < count; item++) errors[item] = Math.sqrt(variances[item]);
  }
  if (run) fillIntervals(intervals, run, count, settings.confidence);
}

/** Fits a circle to every item of a batch. An item that fails gets a `status` and NaN; the rest go on. */
export function fitCircles(batch: Batch & Weighted, options: FitOptions = {}): CircleColumns {
  checkBatch(batch);
  const settings = fitSettings(options);
  const circles = allocateColumns<CircleColumns>(itemShape(settings.uncertainty), batch.offsets.length - 1);
  if (settings.method === Method.Robust) circles.isInlier = new Uint8Array(batch.x.length);
  fill(batch, circles, settings, options);
  return circles;
}

/** As `fitCircles`, but it fills just the columns that it is given, such as an earlier result, and returns them. */
export function fitCirclesInto<Columns extends SomeColumns<CircleColumns>>(
  batch: Batch & Weighted,
  columns: Columns,
  options: FitOptions = {},
): Columns {
  checkBatch(batch);
  const settings = {
    ...fitSettings(options),
    uncertainty: columns?.uncertainty !== undefined,
    intervals: columns?.uncertainty?.intervals !== undefined,
  };
  const isRobust = settings.method === Method.Robust;
  const shape = { ...itemShape(true), ...(isRobust && { isInlier: Uint8Array }) };
  checkColumns(columns, shape, (name) => (name === "isInlier" ? batch.x.length : batch.offsets.length - 1));
  // Points that no item owns are no inliers.
  columns.isInlier?.fill(0, 0, batch.x.length);
  fill(batch, columns, settings, options);
  return columns;
}
