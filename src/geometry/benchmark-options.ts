import { CornerfitError, invalidOption, shown } from "../errors.js";
import { option, say } from "../messages/phrase.js";
import { checkOptionNames, type OptionNames } from "../options.js";
import { type BenchmarkCase, outlierCount } from "./benchmark-trials.js";
import { FIT_METHODS, type FitMethod, type FitOptions, fitSettings } from "./fit-options.js";

/** A fit of the caller's own. It may change its columns. Throwing, or giving no finite radius, counts as a failure. */
export type FitFunction = (points: {
  x: Float64Array;
  y: Float64Array;
}) => { radius: number; center?: { x: number; y: number } | null; converged?: boolean } | null | undefined;

type Values = number | readonly number[];

/** Every combination of `degrees`, `noise`, `points` and `outliers` is a case. Lengths are shares of the radius. */
export interface BenchmarkOptions extends Pick<FitOptions, "seed" | "threshold" | "tolerance"> {
  /** The built-in methods to try. Default: all of them. */
  methods?: readonly FitMethod[];
  /** The caller's own fits, by name. */
  fits?: Readonly<Record<string, FitFunction>>;
  /** The arc that the points cover. Default `[45, 90, 180, 340]`. */
  degrees?: Values;
  /** The standard deviation of each coordinate. Default 0.01. */
  noise?: Values;
  /** Default 32. */
  points?: Values;
  /** The share of the points that lie anywhere within two radii of the centre in x and y. Default 0. */
  outliers?: Values;
  /** For each case. Default 2,000. */
  trials?: number;
}

const BENCHMARK_OPTIONS: OptionNames<BenchmarkOptions> = {
  methods: true,
  fits: true,
  degrees: true,
  noise: true,
  points: true,
  outliers: true,
  trials: true,
  seed: true,
  threshold: true,
  tolerance: true,
};

const MOST = 1_000_000;

function valuesOf(name: string, given: Values, rule: string, holds: (value: number) => boolean): number[] {
  const values: unknown[] = Array.isArray(given) ? given : [given];
  if (values.length === 0) throw invalidOption(name, "a number or a filled list", given);
  for (const value of values) if (typeof value !== "number" || !holds(value)) throw invalidOption(name, rule, value);
  return [...new Set(values as number[])];
}

function casesOf({
  degrees = [45, 90, 180, 340],
  noise = 0.01,
  points = 32,
  outliers = 0,
}: BenchmarkOptions): BenchmarkCase[] {
  const arcs = valuesOf("degrees", degrees, "above 0 and at most 360", (value) => value > 0 && value <= 360);
  const noises = valuesOf("noise", noise, "a share of the radius from 0 to 1", (value) => value >= 0 && value <= 1);
  const counts = valuesOf(
    "points",
    points,
    `a whole number from 3 to ${MOST}`,
    (n) => Number.isInteger(n) && n >= 3 && n <= MOST,
  );
  const shares = valuesOf("outliers", outliers, "a share from 0 to under 1", (value) => value >= 0 && value < 1);
  return arcs.flatMap((degrees) =>
    noises.flatMap((noise) =>
      counts.flatMap((points) => shares.map((outliers) => ({ degrees, noise, points, outliers }))),
    ),
  );
}

export function benchmarkSettings(options: BenchmarkOptions) {
  checkOptionNames(options, BENCHMARK_OPTIONS);
  const { methods = FIT_METHODS, fits = {}, trials = 2000, seed = 1, threshold, tolerance } = options;
  const tuning = { seed, threshold, tolerance };
  fitSettings(tuning);
  if (!Array.isArray(methods)) throw invalidOption("methods", "a list", methods);
  for (const method of methods) {
    if (!FIT_METHODS.includes(method)) throw invalidOption("methods", `among ${FIT_METHODS.join(", ")}`, method);
  }
  if (typeof fits !== "object" || fits === null || Array.isArray(fits))
    throw invalidOption("fits", "functions by name", fits);
  for (const [name, fit] of Object.entries(fits)) {
    if (typeof fit !== "function") throw invalidOption(`The fit ${shown(name)}`, "a function", fit);
    if (methods.includes(name))
      throw invalidOption("A fit's name", say`none of the ${option("methods")} that are tried`, name);
  }
  if (methods.length + Object.keys(fits).length === 0)
    throw invalidOption("methods", "filled where there are no fits", methods);
  if (!Number.isInteger(trials) || trials < 1 || trials > MOST)
    throw invalidOption("trials", `a whole number from 1 to ${MOST}`, trials);
  const cases = casesOf(options);
  const starved = cases.find((setting) => setting.points - outlierCount(setting) < 3);
  if (starved) {
    const { outliers, points } = starved;
    throw new CornerfitError(
      "invalid-option",
      say`${option("outliers", `${outliers}`)} leaves fewer than 3 of ${points} points on the circle.`,
    );
  }
  return { methods: [...new Set<FitMethod>(methods)], fits, cases, trials, tuning };
}
