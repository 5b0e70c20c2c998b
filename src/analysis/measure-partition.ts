import { CornerfitError, invalidArgument } from "../errors.js";
import type { CornerMeasurements } from "../geometry/measurements.js";
import { type Point, toColumns, toVector, type Vector3 } from "../geometry/points.js";
import { checkOptionNames } from "../options.js";
import { passesOf } from "../road/nearest.js";
import { clamp } from "../road/stretch.js";
import { MEASURE_OPTIONS, type MeasureOptions, measureCorner } from "./measure-corner.js";

/** A point, or as the game has it, a table with its position. */
type FocusPoint = Point | { pos: Point };

/** What `measurePartition` reads and writes of a notebook's pacenote. */
export interface PartitionNote {
  pacenoteWaypoints: readonly { waypointType: string; pos: Point }[];
  /** The middle point of a single circle. Default: the focus point halfway between the waypoints. */
  halfpoint?: FocusPoint | null;
  intensityVariation?: number | null;
  intensityVariationAuto?: boolean;
  measurements?: CornerMeasurements | null;
}

function waypoint({ pacenoteWaypoints }: PartitionNote, type: string): Vector3 {
  const found = Array.isArray(pacenoteWaypoints) && pacenoteWaypoints.find((point) => point?.waypointType === type);
  if (!found) throw new CornerfitError("invalid-argument", `The pacenote has no ${type} waypoint.`);
  const position = toVector(found.pos, `The ${type} waypoint's pos`);
  if (Number.isFinite(position.x + position.y + position.z)) return position;
  throw new CornerfitError("non-finite", `The ${type} waypoint's pos must be finite.`);
}

const positionOf = (point: FocusPoint, label: string | number): Vector3 =>
  toVector((point as { pos?: Point } | null)?.pos ?? (point as Point), label);

/** An index within this of a whole one is that point. */
const SAME_POINT = 1e-6;

/**
 * Measures from the note's cornerStart waypoint, along the focus points, to its cornerEnd, stores the result as
 * `pacenote.measurements` and returns it. The note's own variation settings win over `options`.
 * Where a stage passes one place twice, give only the points around this note.
 */
export function measurePartition(
  pacenote: PartitionNote,
  focusPoints: readonly FocusPoint[],
  options: MeasureOptions = {},
): CornerMeasurements {
  checkOptionNames(options, MEASURE_OPTIONS);
  if (typeof pacenote !== "object" || pacenote === null) throw invalidArgument("a pacenote", pacenote);
  if (!Array.isArray(focusPoints)) throw invalidArgument("a list of points", focusPoints);
  const line = Array.from(focusPoints, positionOf);
  const [start, end] = [waypoint(pacenote, "cornerStart"), waypoint(pacenote, "cornerEnd")];
  const columns = toColumns(line);
  if (!line.every(({ x, y, z }) => Number.isFinite(x + y + z)))
    throw new CornerfitError("non-finite", "The focus points must be finite.");
  const indexOf = (place: Vector3): number => (line.length < 2 ? 0 : passesOf(columns, place)[0].index);
  const [first, last] = [indexOf(start), indexOf(end)];
  if (last < first) throw new CornerfitError("degenerate", "The pacenote's cornerEnd lies before its cornerStart.");
  const between = (from: number, to: number): Vector3[] =>
    line.filter((_, i) => i > from + SAME_POINT && i < to - SAME_POINT);
  const halfpoint = pacenote.halfpoint ? positionOf(pacenote.halfpoint, "halfpoint") : undefined;
  const half = halfpoint ? clamp(indexOf(halfpoint), first, last) : last;
  const points = [start, ...between(first, half), ...(halfpoint ? [halfpoint] : []), ...between(half, last), end];
  const { intensityVariation, intensityVariationAuto } = pacenote;
  const hasOwn = intensityVariation !== undefined || intensityVariationAuto !== undefined;
  const chosen = hasOwn ? { ...options, intensityVariation, intensityVariationAuto } : options;
  pacenote.measurements = measureCorner(points, halfpoint ? { ...chosen, halfpoint } : chosen);
  return pacenote.measurements;
}
