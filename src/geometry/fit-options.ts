import { Method } from "../../assembly/layout.js";
import { invalidOption } from "../errors.js";
import type { FitSettings } from "../kernel/fit.js";
import type { PointColumns } from "../kernel/line.js";
import { checkOptionNames, type OptionNames } from "../options.js";
import { isNumberList, type Point } from "./points.js";

const KERNEL_METHODS = {
  "three-point": Method.ThreePoint,
  kasa: Method.Kasa,
  pratt: Method.Pratt,
  taubin: Method.Taubin,
  hyper: Method.Hyper,
  geometric: Method.Geometric,
  robust: Method.Robust,
};

export type FitMethod = keyof typeof KERNEL_METHODS;

export const FIT_METHODS: readonly FitMethod[] = Object.freeze(Object.keys(KERNEL_METHODS) as FitMethod[]);

export interface SolverOptions {
  /** For `robust`: an inlier lies within this many robust standard deviations of the circle. Default 2.5. */
  threshold?: number;
  /** For `robust`, instead of `threshold`: the largest distance of an inlier. Most points may then be outliers. */
  tolerance?: number;
  /** For `robust`: the same seed gives the same answer. Default 1. */
  seed?: number;
  /** For `geometric` and `robust`: give up after this many iterations. Default 200. */
  maxIterations?: number;
}

export interface Weighted {
  /** One for each point, 0 or more. They multiply squared residuals, and a point of weight 0 is left out. */
  weights?: ArrayLike<number>;
}

/** Columns may bring their own weights. Those of the options replace them. */
export type FitPoints = readonly Point[] | (PointColumns & Weighted);

export interface FitOptions extends SolverOptions, Weighted {
  /** Default `geometric`, or `robust` where `tolerance` is given. */
  method?: FitMethod;
  /** Also give standard errors, covariance and intervals. True if `sigma` or `confidence` is given. */
  uncertainty?: boolean;
  /** The standard deviation of a point of weight 1. By default it is estimated from the residuals. */
  sigma?: number;
  /** The share of repeated fits whose intervals hold the truth. Default 0.95. */
  confidence?: number;
}

export const SOLVER_OPTIONS: OptionNames<SolverOptions> = {
  threshold: true,
  tolerance: true,
  seed: true,
  maxIterations: true,
};
export const FIT_OPTIONS: OptionNames<FitOptions> = {
  ...SOLVER_OPTIONS,
  method: true,
  weights: true,
  uncertainty: true,
  sigma: true,
  confidence: true,
};

const MOST_ITERATIONS = 1_000_000;

function checkPositive(name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) throw invalidOption(name, "a number above 0", value);
}

export const defaultMethod = ({ tolerance }: SolverOptions): FitMethod =>
  tolerance === undefined ? "geometric" : "robust";

export function fitSettings(options: FitOptions): FitSettings {
  checkOptionNames(options, FIT_OPTIONS);
  const { threshold = 2.5, tolerance, seed = 1, maxIterations = 200, sigma, confidence = 0.95 } = options;
  const { method = defaultMethod(options), uncertainty = (sigma ?? options.confidence) !== undefined } = options;
  if (!FIT_METHODS.includes(method)) throw invalidOption("method", `one of ${FIT_METHODS.join(", ")}`, method);
  checkPositive("threshold", threshold);
  if (sigma !== undefined) checkPositive("sigma", sigma);
  if (tolerance !== undefined) checkPositive("tolerance", tolerance);
  if (!(typeof confidence === "number" && confidence > 0 && confidence < 1)) {
    throw invalidOption("confidence", "a share between 0 and 1, such as 0.95", confidence);
  }
  if (!Number.isSafeInteger(seed)) throw invalidOption("seed", "a whole number", seed);
  if (typeof uncertainty !== "boolean") throw invalidOption("uncertainty", "true or false", uncertainty);
  if (!Number.isInteger(maxIterations) || maxIterations < 1 || maxIterations > MOST_ITERATIONS) {
    throw invalidOption("maxIterations", `a whole number from 1 to ${MOST_ITERATIONS}`, maxIterations);
  }
  return {
    method: KERNEL_METHODS[method],
    maxIterations,
    threshold,
    tolerance: tolerance ?? 0,
    seed,
    uncertainty,
    intervals: uncertainty,
    sigma: sigma ?? Number.NaN,
    confidence,
  };
}

export function weightsOf(points: object, options: Weighted, count: number): Weighted["weights"] {
  const { weights = (points as Weighted).weights } = options;
  if (weights === undefined || (isNumberList(weights) && weights.length === count)) return weights;
  throw invalidOption(
    "weights",
    `${count} numbers, one for each point`,
    isNumberList(weights) ? weights.length : weights,
  );
}
