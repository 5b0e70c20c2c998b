import { CornerfitError, shown } from "../errors.js";
import type { MeasureSettings } from "../kernel/measure.js";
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
}

export const DEFAULT_SETTINGS: MeasureSettings = {
  auto: true,
  fitThreshold: 0.009,
  variations: [0, 50],
  halfpoint: -1,
};

function invalid(name: string, rule: string, value: unknown): CornerfitError {
  return new CornerfitError("invalid-option", `${name} must be ${rule}, got ${shown(value)}.`);
}

function percentage(name: string, value: number | null): number {
  if (value === null) return 0;
  if (typeof value === "number" && value >= 0 && value < 100) return value;
  throw invalid(name, "null or a percentage from 0 to under 100", value);
}

export function measureSettings(options: VariationOptions): MeasureSettings {
  const {
    intensityVariation,
    intensityVariationAuto: auto = intensityVariation === undefined,
    fitThreshold = DEFAULT_SETTINGS.fitThreshold,
    variations = DEFAULT_SETTINGS.variations,
  } = options;
  if (typeof auto !== "boolean") throw invalid("intensityVariationAuto", "true or false", auto);
  if (typeof fitThreshold !== "number" || !(fitThreshold >= 0))
    throw invalid("fitThreshold", "0 or more", fitThreshold);
  if (!Array.isArray(variations) || variations.length === 0) throw invalid("variations", "a filled list", variations);
  const chosen = percentage("intensityVariation", intensityVariation ?? null);
  const tried = variations.map((variation) => percentage("Each of variations", variation));
  return { auto, fitThreshold, variations: auto ? tried : [chosen], halfpoint: -1 };
}

/** The interior point that a caller's halfpoint, an index or a position, stands for. */
export function halfpointIndex(halfpoint: number | Point, line: Batch): number {
  const lastInterior = line.x.length - 2;
  if (typeof halfpoint !== "number") return nearestIndex(line, toVector(halfpoint, "halfpoint"), 1, lastInterior);
  if (Number.isInteger(halfpoint) && halfpoint >= 1 && halfpoint <= lastInterior) return halfpoint;
  throw invalid("halfpoint", `a point, or an index from 1 to ${lastInterior}`, halfpoint);
}
