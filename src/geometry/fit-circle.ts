import { FitColumn } from "../../assembly/layout.js";
import { CornerfitError, invalidOption } from "../errors.js";
import { type FitSettings, fitOne, intervalRun } from "../kernel/fit.js";
import type { PointColumns } from "../kernel/line.js";
import { defaultMethod, type FitOptions, type FitPoints, fitSettings, weightsOf } from "./fit-options.js";
import { type Interval, intervalsOf } from "./intervals.js";
import { Status, toColumns } from "./points.js";

export interface FitUncertainty {
  /** The standard deviation of a point of weight 1: as given, or else from the residuals. */
  sigma: number;
  standardErrors: { centerX: number; centerY: number; radius: number };
  /** 3×3, in the order centre x, centre y, radius. */
  covariance: number[][];
  /** The share of repeated fits whose intervals hold the truth. */
  confidence: number;
  /** Where the true circle lies, whatever the method's bias. Null where the geometric fit finds no circle. */
  intervals: Record<"centerX" | "centerY" | "radius", Interval> | null;
}

export interface CircleFit {
  /** Null for a straight line. */
  center: { x: number; y: number } | null;
  /** Infinity for a straight line. */
  radius: number;
  /** The root mean square distance of the points from the circle or line; for `robust`, of the inliers. */
  rmse: number;
  /** `rmse` over the radius, or over a straight line's length. */
  fitQuality: number;
  /** False where an iterative method stopped short of a minimum. The figures are then those of its last circle. */
  converged: boolean;
  /** For `robust`: the indices of the points that it fitted, or with `tolerance` of those within it. */
  inliers?: number[];
  /** On request. Null for a straight line, and for three points without `sigma`. */
  uncertainty?: FitUncertainty | null;
}

function uncertaintyOf(row: readonly number[], settings: FitSettings): FitUncertainty | null {
  const [sigma, xx, xy, xr, yy, yr, rr] = row.slice(FitColumn.Sigma);
  if (Number.isNaN(sigma)) return null;
  return {
    sigma,
    standardErrors: { centerX: Math.sqrt(xx), centerY: Math.sqrt(yy), radius: Math.sqrt(rr) },
    covariance: [
      [xx, xy, xr],
      [xy, yy, yr],
      [xr, yr, rr],
    ],
    confidence: settings.confidence,
    intervals: intervalsOf(row.slice(intervalRun(settings)), settings.confidence),
  };
}

export function indicesInUse(count: number, weights?: ArrayLike<number>): number[] {
  return Array.from({ length: count }, (_, index) => index).filter((index) => weights?.[index] !== 0);
}

/** The diagonal of the box around some points, which for a straight line is its length. */
function lengthOf({ x, y }: PointColumns, indices: readonly number[]): number {
  const range = (column: ArrayLike<number>): number =>
    indices.reduce((most, index) => Math.max(most, column[index]), -Infinity) -
    indices.reduce((least, index) => Math.min(least, column[index]), Infinity);
  return Math.hypot(range(x), range(y));
}

export function nonFiniteError(
  { x, y, z }: PointColumns,
  weights: FitOptions["weights"],
  usesHeights: boolean,
): CornerfitError {
  for (const index of indicesInUse(x.length, weights)) {
    const weight = weights?.[index] ?? 1;
    if (weight < 0) return invalidOption(`Weight ${index}`, "0 or more", weight);
    if (!Number.isFinite(weight))
      return new CornerfitError("non-finite", `Weight ${index} must be finite, got ${weight}.`);
    const point = [x[index], y[index], ...(z?.[index] !== 0 && z && usesHeights ? [z[index]] : [])];
    if (!point.every(Number.isFinite)) {
      return new CornerfitError("non-finite", `Point ${index} must be finite, got (${point.join(", ")}).`);
    }
  }
  return new CornerfitError("non-finite", "The points lie so far apart that their distances overflow.");
}

export function degenerateError({ x, y }: PointColumns, options: FitOptions): CornerfitError {
  const { weights, method = defaultMethod(options) } = options;
  const distinct = new Set(indicesInUse(x.length, weights).map((index) => `${x[index]} ${y[index]}`)).size;
  if (distinct < 3) {
    const which = weights ? "distinct points of weight above 0" : "distinct points";
    return new CornerfitError("degenerate", `A circle needs at least 3 ${which}, got ${distinct}.`);
  }
  const cause =
    method === "three-point"
      ? "two of the first point, the halfpoint and the last coincide"
      : "fewer than 3 distinct points have a say in it";
  return new CornerfitError("degenerate", `The ${method} fit has no circle: ${cause}.`);
}

/** Fits a circle to points, in X and Y. */
export function fitCircle(points: FitPoints, options: FitOptions = {}): CircleFit {
  const columns = toColumns(points);
  const settings = fitSettings(options);
  const weights = weightsOf(points, options, columns.x.length);

  const { row, inliers } = fitOne(columns, weights, settings);
  const status = row[FitColumn.Status];
  if (status === Status.nonFinite) throw nonFiniteError(columns, weights, options.method === "three-point");
  if (status === Status.degenerate) throw degenerateError(columns, { ...options, weights });
  const radius = row[FitColumn.Radius];
  const rmse = row[FitColumn.Rmse];
  const isLine = radius === Infinity;
  const fit: CircleFit = {
    center: isLine ? null : { x: row[FitColumn.CenterX], y: row[FitColumn.CenterY] },
    radius,
    rmse,
    fitQuality: rmse / (isLine ? lengthOf(columns, inliers ?? indicesInUse(columns.x.length, weights)) : radius),
    converged: status !== Status.notConverged,
  };
  if (inliers) fit.inliers = inliers;
  if (settings.uncertainty) fit.uncertainty = uncertaintyOf(row, settings);
  return fit;
}
