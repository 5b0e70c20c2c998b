import { Search } from "../../assembly/layout.js";
import { invalidOption } from "../errors.js";
import type { MeasureSettings } from "../kernel/measure.js";
import type { OptionNames } from "../options.js";
import { type FitMethod, fitSettings, SOLVER_OPTIONS, type SolverOptions } from "./fit-options.js";
import { type Batch, nearestIndex, type Point, toVector } from "./points.js";

export interface VariationOptions {
  /** Split at this percentage of the path length; null or 0 asks for one circle. */
  intensityVariation?: number | null;
  /** Choose between `variations` by fit quality. True unless `intensityVariation` is given. */
  intensityVariationAuto?: boolean;
  /** The automatic choice keeps one circle whose `fitQuality` is at most this. Default 0.009. */
  fitThreshold?: number;
  /** The splits that the automatic choice tries. Default `[null, 50]`. */
  variations?: readonly (number | null)[];
  /** Instead of `variations`, try every split point: `exhaustive` measures each, `fast` only the most promising. */
  search?: "exhaustive" | "fast";
}

export interface CircleOptions extends SolverOptions {
  /** How each circle is fitted. Default `three-point`. */
  method?: FitMethod;
}

export const CORNER_OPTIONS: OptionNames<VariationOptions & CircleOptions> = {
  ...SOLVER_OPTIONS,
  method: true,
  intensityVariation: true,
  intensityVariationAuto: true,
  fitThreshold: true,
  variations: true,
  search: true,
};

const FIT_THRESHOLD = 0.009;
const VARIATIONS = [0, 50];

function searchOf({ search, variations }: VariationOptions): Search {
  if (search === undefined) return Search.Listed;
  if (search !== "exhaustive" && search !== "fast") throw invalidOption("search", '"exhaustive" or "fast"', search);
  if (variations !== undefined) throw invalidOption("variations", "left out where search is given", variations);
  return search === "fast" ? Search.Fast : Search.Exhaustive;
}

function percentage(name: string, value: number | null): number {
  if (value === null) return 0;
  if (typeof value === "number" && value >= 0 && value < 100) return value;
  throw invalidOption(name, "null or a percentage from 0 to under 100", value);
}

export function measureSettings(options: VariationOptions & CircleOptions): MeasureSettings {
  const {
    intensityVariation,
    intensityVariationAuto: auto = intensityVariation === undefined,
    fitThreshold = FIT_THRESHOLD,
    variations = VARIATIONS,
    method = "three-point",
    threshold,
    tolerance,
    seed,
    maxIterations,
  } = options;
  if (typeof auto !== "boolean") throw invalidOption("intensityVariationAuto", "true or false", auto);
  if (typeof fitThreshold !== "number" || !(fitThreshold >= 0))
    throw invalidOption("fitThreshold", "0 or more", fitThreshold);
  if (!Array.isArray(variations) || variations.length === 0)
    throw invalidOption("variations", "a filled list", variations);
  const chosen = percentage("intensityVariation", intensityVariation ?? null);
  const tried = variations.map((variation) => percentage("Each of variations", variation));
  const search = searchOf(options);
  const fit = fitSettings({ method, threshold, tolerance, seed, maxIterations });
  return {
    auto,
    fitThreshold,
    variations: auto ? tried : [chosen],
    halfpoint: -1,
    search: auto ? search : Search.Listed,
    fit,
  };
}

export const DEFAULT_SETTINGS: MeasureSettings = /* @__PURE__ */ measureSettings({});

/** The interior point that a caller's halfpoint, an index or a position, stands for. */
export function halfpointIndex(halfpoint: number | Point, line: Batch): number {
  const lastInterior = line.x.length - 2;
  if (typeof halfpoint !== "number") return nearestIndex(line, toVector(halfpoint, "halfpoint"), 1, lastInterior);
  if (Number.isInteger(halfpoint) && halfpoint >= 1 && halfpoint <= lastInterior) return halfpoint;
  throw invalidOption("halfpoint", `a point, or an index from 1 to ${lastInterior}`, halfpoint);
}
