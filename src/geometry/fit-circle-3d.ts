import { type CircleFit, degenerateError, type FitUncertainty, indicesInUse, nonFiniteError } from "./fit-circle.js";
import { defaultMethod, type FitOptions, type FitPoints, fitSettings, weightsOf } from "./fit-options.js";
import type { Interval } from "./intervals.js";
import { pointAt, weightedSum } from "./plane.js";
import { fitInPlane, type PlaneCircle } from "./plane-circle.js";
import { toColumns, type Vector3 } from "./points.js";
import { fitRobustlyInPlane } from "./robust-3d.js";
import { studentFactor } from "./student.js";

/** As in a level fit, with the centre's z added to `standardErrors` and `intervals`. */
export interface FitUncertainty3d extends FitUncertainty {
  standardErrors: FitUncertainty["standardErrors"] & { centerZ: number };
  /** Null for `robust` too. */
  intervals: Record<"centerX" | "centerY" | "centerZ" | "radius", Interval> | null;
}

export interface CircleFit3d extends CircleFit {
  center: Vector3 | null;
  /** Of length 1, with its largest part positive. Null for a straight line. */
  normal: Vector3 | null;
  uncertainty?: FitUncertainty3d | null;
}

const vectorOf = ([x, y, z]: number[]): Vector3 => ({ x: x + 0, y: y + 0, z: z + 0 });

/** Carries the uncertainty in the plane into space, and adds that of the plane's own height at the centre. */
function uncertaintyOf({ frame, circle, totalWeight }: PlaneCircle, given?: number): FitUncertainty3d | null {
  const { center, uncertainty } = circle;
  if (!center || !uncertainty) return null;
  const { covariance, intervals, confidence } = uncertainty;
  const [u, v, normal] = frame.axes;
  const [uu, vv, hh] = frame.columns.map((column) => weightedSum(frame.weights, column, column));
  const freedom = given ? Infinity : frame.weights.length - 3;
  const heightVariance =
    (given ? given ** 2 / totalWeight : hh / freedom) * (1 + center.x ** 2 / uu + center.y ** 2 / vv);

  const withPlane = (axis: number, column: number): number =>
    u[axis] * covariance[0][column] + v[axis] * covariance[1][column];
  const between = (a: number, b: number): number =>
    withPlane(a, 0) * u[b] + withPlane(a, 1) * v[b] + normal[a] * normal[b] * heightVariance;
  const [centerX, centerY, centerZ] = [0, 1, 2].map((axis) => Math.sqrt(between(axis, axis)));
  const along = (axis: number, ...inPlane: Interval[]): Interval => {
    if (inPlane[0].high === Infinity) return { ...inPlane[0] };
    const [middleU, middleV] = inPlane.map(({ low, high }) => (low + high) / 2);
    const [reachU, reachV] = inPlane.map(({ low, high }) => (high - low) / 2);
    const reachAcross = studentFactor(confidence, freedom) * Math.sqrt(heightVariance);
    const reach = Math.hypot(u[axis] * reachU, v[axis] * reachV, normal[axis] * reachAcross);
    const middle = frame.origin[axis] + u[axis] * middleU + v[axis] * middleV;
    return { low: middle - reach, high: middle + reach };
  };
  return {
    ...uncertainty,
    standardErrors: { centerX, centerY, centerZ, radius: uncertainty.standardErrors.radius },
    covariance: [
      [between(0, 0), between(0, 1), withPlane(0, 2)],
      [between(0, 1), between(1, 1), withPlane(1, 2)],
      [withPlane(0, 2), withPlane(1, 2), covariance[2][2]],
    ],
    intervals: intervals && {
      centerX: along(0, intervals.centerX, intervals.centerY),
      centerY: along(1, intervals.centerX, intervals.centerY),
      centerZ: along(2, intervals.centerX, intervals.centerY),
      radius: intervals.radius,
    },
  };
}

/** Fits a circle to points in any plane. Distances, `rmse` and `tolerance` among them, are taken in space. */
export function fitCircle3d(points: FitPoints, given: FitOptions = {}): CircleFit3d {
  const columns = toColumns(points);
  const settings = fitSettings(given);
  const weights = weightsOf(points, given, columns.x.length);
  const options = { ...given, weights, method: given.method ?? defaultMethod(given) };
  const indices = indicesInUse(columns.x.length, weights);
  const isSound = (index: number, weight = weights?.[index] ?? 1): boolean =>
    weight > 0 && [weight, ...pointAt(columns, index)].every(Number.isFinite);
  if (!indices.every((index) => isSound(index))) throw nonFiniteError(columns, weights, true);
  if (indices.length < 3) throw degenerateError(columns, options);

  const robust = options.method === "robust" ? fitRobustlyInPlane(columns, indices, options, settings) : undefined;
  const found = robust ?? fitInPlane(columns, indices, options);
  const { center, radius, converged } = found.circle;
  const { origin, axes, columns: inPlane } = found.frame;
  const sign = Math.sign(axes[2].reduce((most, part) => (Math.abs(part) > Math.abs(most) ? part : most)));
  const length = inPlane[0].reduce((a, b) => Math.max(a, b)) - inPlane[0].reduce((a, b) => Math.min(a, b));
  const fit: CircleFit3d = {
    center: center && vectorOf(origin.map((start, i) => start + (center.x * axes[0][i] + center.y * axes[1][i]))),
    normal: center && vectorOf(axes[2].map((part) => sign * part)),
    radius,
    rmse: found.rmse,
    fitQuality: found.rmse / (center ? radius : length),
    converged,
  };
  if (robust) fit.inliers = robust.inliers;
  if (settings.uncertainty) fit.uncertainty = uncertaintyOf(found, options.sigma);
  // Inliers agree better than chance, so intervals from them alone would be too narrow.
  if (robust && fit.uncertainty) fit.uncertainty.intervals = null;
  return fit;
}
