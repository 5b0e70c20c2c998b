import { CornerfitError, invalidOption } from "../errors.js";
import { checkOptionNames } from "../options.js";
import { type CircleFit, fitCircle } from "./fit-circle.js";
import { FIT_METHODS, FIT_OPTIONS, type FitMethod, type FitOptions, type FitPoints, weightsOf } from "./fit-options.js";
import { toColumns } from "./points.js";

export interface CompareOptions extends Omit<FitOptions, "method"> {
  /** Default: all of them. */
  methods?: readonly FitMethod[];
}

/** One method's answer and the time of one `fitCircle` call, or why it has no answer. */
export type ComparedFit =
  | { method: FitMethod; fit: CircleFit; microseconds: number; error: null }
  | { method: FitMethod; fit: null; microseconds: null; error: string };

const ROUNDS = 8;
const ROUND_MILLISECONDS = 2;

function timeRound(work: () => unknown): number {
  const start = performance.now();
  let calls = 0;
  let elapsed = 0;
  // The clock is read ever less often, so that reading it is no part of the figure.
  for (let burst = 1; elapsed < ROUND_MILLISECONDS; burst *= 2) {
    for (let call = 0; call < burst; call++) work();
    calls += burst;
    elapsed = performance.now() - start;
  }
  return (1000 * elapsed) / calls;
}

/**
 * Fits the same points by each method, with uncertainty, and times each. It throws if no method has an answer.
 * Timing repeats every fit, for some tenths of a second in all.
 */
export function compareFits(points: FitPoints, options: CompareOptions = {}): ComparedFit[] {
  return compareBy(fitCircle, points, options);
}

/** The same through `fitPoints`, which may be `fitCircle3d`. */
export function compareBy(fitPoints: typeof fitCircle, points: FitPoints, options: CompareOptions): ComparedFit[] {
  const { method: _, ...names } = FIT_OPTIONS;
  checkOptionNames(options, { ...names, methods: true });
  const { methods = FIT_METHODS, ...shared } = options;
  if (!Array.isArray(methods) || methods.length === 0) throw invalidOption("methods", "a filled list", methods);
  const { x, y, z } = toColumns(points);
  const columns = { x: Float64Array.from(x), y: Float64Array.from(y), z: z && Float64Array.from(z) };
  shared.weights = weightsOf(points, options, x.length);

  const failures: CornerfitError[] = [];
  const compared = methods.map((method: FitMethod): ComparedFit => {
    try {
      const fit = fitPoints(columns, { uncertainty: true, ...shared, method });
      return { method, fit, microseconds: Infinity, error: null };
    } catch (error) {
      if (!(error instanceof CornerfitError) || error.code !== "degenerate") throw error;
      failures.push(error);
      return { method, fit: null, microseconds: null, error: error.message };
    }
  });
  if (failures.length === methods.length) throw failures[0];

  // The methods take turns and keep their best round, so that none pays for warming the code that they share.
  for (let round = 0; round < ROUNDS; round++) {
    for (const entry of compared) {
      if (!entry.fit) continue;
      const plain = { ...shared, method: entry.method, uncertainty: false };
      entry.microseconds = Math.min(
        entry.microseconds,
        timeRound(() => fitPoints(columns, plain)),
      );
    }
  }
  return compared;
}
