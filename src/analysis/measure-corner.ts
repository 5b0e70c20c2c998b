import { CornerColumn } from "../../assembly/layout.js";
import { CornerfitError } from "../errors.js";
import {
  type CircleOptions,
  CORNER_OPTIONS,
  halfpointIndex,
  measureSettings,
  type VariationOptions,
} from "../geometry/measure-options.js";
import { type CornerMeasurements, measurementsOf } from "../geometry/measurements.js";
import { type Point, Status, toBatch, type Vector3 } from "../geometry/points.js";
import { measureParts } from "../kernel/measure.js";
import { gradeCircles, scaleOf } from "../notes/severity.js";
import { loadStyle, type StyleChoice } from "../notes/style.js";
import { checkOptionNames, type OptionNames } from "../options.js";

export interface MeasureOptions extends VariationOptions, CircleOptions {
  /** The severity table to grade by. Default `beamng`. */
  style?: StyleChoice;
}

export interface MeasureCornerOptions extends MeasureOptions {
  /** The single circle's middle point: an index, or a position that snaps to the nearest interior point. */
  halfpoint?: number | Point;
}

export const MEASURE_OPTIONS: OptionNames<MeasureOptions> = { ...CORNER_OPTIONS, style: true };
const WITH_HALFPOINT: OptionNames<MeasureCornerOptions> = { ...MEASURE_OPTIONS, halfpoint: true };

/** Measures the corner that runs from the first of `points` to the last, with one circle or two. */
export function measureCorner(points: readonly Point[], options: MeasureCornerOptions = {}): CornerMeasurements {
  checkOptionNames(options, WITH_HALFPOINT);
  const line = toBatch([points]);
  const settings = measureSettings(options);
  const scale = scaleOf(loadStyle(options.style ?? "beamng"));
  if (points.length < 3) {
    throw new CornerfitError("degenerate", `A corner needs at least 3 points, got ${points.length}.`);
  }
  if (options.halfpoint !== undefined) settings.halfpoint = halfpointIndex(options.halfpoint, line);

  const table = measureParts(line, [0], [points.length - 1], settings);
  if (table[CornerColumn.Status] === Status.nonFinite) {
    throw new CornerfitError("non-finite", "A corner's coordinates must be finite numbers.");
  }
  if (table[CornerColumn.Status] === Status.degenerate) {
    const cause = "two of its start, halfpoint and end coincide, or it doubles straight back";
    throw new CornerfitError("degenerate", `The corner has no circle: ${cause}.`);
  }
  const pointAt = (index: number): Vector3 => ({ x: line.x[index], y: line.y[index], z: line.z?.[index] ?? 0 });
  const measurements = measurementsOf({ table, count: 1, pointAt }, 0, 0, points.length - 1);
  measurements.converged = table[CornerColumn.Status] !== Status.notConverged;
  return gradeCircles(measurements, scale);
}
