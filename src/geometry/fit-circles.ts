import { FitColumn } from "../../assembly/layout.js";
import { fitBatch } from "../kernel/fit.js";
import type { ResultColumn } from "../kernel/windows.js";
import { checkWeights, type FitOptions, fitSettings } from "./fit-options.js";
import { type Batch, checkBatch } from "./points.js";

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

/** NaN where `fitCircle` gives no uncertainty. */
export interface UncertaintyColumns {
  sigma: Float64Array;
  standardErrors: Record<"centerX" | "centerY" | "radius", Float64Array>;
  /** Of the centre's x and y and the radius r. */
  covariance: Record<keyof typeof COVARIANCE_COLUMNS, Float64Array>;
}

/** One circle per item. A straight line has an infinite centre and radius; an item that failed has NaN. */
export interface CircleColumns extends Record<keyof typeof CIRCLE_COLUMNS, Float64Array> {
  status: Uint8Array;
  /** For `robust`: 1 or 0 for each point of the batch. */
  isInlier?: Uint8Array;
  /** On request. */
  uncertainty?: UncertaintyColumns;
}

/** Allocates named columns, and enters each in `results` at its place in the kernel's layout. */
function allocate<Name extends string>(layout: Record<Name, FitColumn>, count: number, results: ResultColumn[]) {
  const columns = {} as Record<Name, Float64Array>;
  for (const name in layout) results[layout[name]] = columns[name] = new Float64Array(count);
  return columns;
}

/** Fits a circle to every item of a batch. An item that fails gets a `status` and NaN; the rest go on. */
export function fitCircles(batch: Batch, options: FitOptions = {}): CircleColumns {
  checkBatch(batch);
  const settings = fitSettings(options);
  const given = options.weights;
  checkWeights(given, batch.x.length);
  const weights = given === undefined || given instanceof Float64Array ? given : Float64Array.from(given);
  const count = batch.offsets.length - 1;

  const results: ResultColumn[] = [];
  const circles: CircleColumns = { ...allocate(CIRCLE_COLUMNS, count, results), status: new Uint8Array(count) };
  results[FitColumn.Status] = circles.status;
  if (options.method === "robust") circles.isInlier = new Uint8Array(batch.x.length);
  const extra = settings.uncertainty && allocate({ sigma: FitColumn.Sigma, ...COVARIANCE_COLUMNS }, count, results);
  fitBatch(batch, weights, settings, results, circles.isInlier);

  if (extra) {
    const { sigma, ...covariance } = extra;
    const [centerX, centerY, radius] = [extra.xx, extra.yy, extra.rr].map((variances) => variances.map(Math.sqrt));
    circles.uncertainty = { sigma, standardErrors: { centerX, centerY, radius }, covariance };
  }
  return circles;
}
