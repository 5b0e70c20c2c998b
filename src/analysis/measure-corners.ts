import { ArcColumn, CornerColumn, GradeMetres } from "../../assembly/layout.js";
import { measureSettings } from "../geometry/measure-options.js";
import { type Batch, checkBatch } from "../geometry/points.js";
import { allocateColumns, checkColumns, type SomeColumns, shapeOf } from "../geometry/result-columns.js";
import { type GradeTable, measureBatch } from "../kernel/measure.js";
import type { ResultColumn } from "../kernel/windows.js";
import { gradeIndex, HAIRPIN_DEGREES, type Scale, scaleOf } from "../notes/severity.js";
import { loadStyle } from "../notes/style.js";
import { checkOptionNames } from "../options.js";
import { MEASURE_OPTIONS, type MeasureOptions } from "./measure-corner.js";

const KERNEL_COLUMNS = {
  centerX: ArcColumn.CenterX,
  centerY: ArcColumn.CenterY,
  centerZ: ArcColumn.CenterZ,
  radius: ArcColumn.Radius,
  diameter: ArcColumn.Diameter,
  angleDegrees: ArcColumn.AngleDegrees,
  arcDistance: ArcColumn.ArcDistance,
  straightLineDistance: ArcColumn.StraightLineDistance,
  pointsLength: ArcColumn.PointsLength,
  rmse: ArcColumn.Rmse,
  fitQuality: ArcColumn.FitQuality,
  direction: ArcColumn.Direction,
};

/** One circle per item. A straight has an infinite centre and radius, `direction` 0 and `severity` -1. */
export type ArcColumns = Record<keyof typeof KERNEL_COLUMNS | "severity", Float64Array>;

export interface CornerColumns {
  status: Uint8Array;
  /** The index, within its item, of the point that two circles share; -1 for one circle. */
  splitIndex: Int32Array;
  corner1: ArcColumns;
  /** NaN where one circle was chosen. */
  corner2: ArcColumns;
}

const ARC_SHAPE = shapeOf(["severity", ...Object.keys(KERNEL_COLUMNS)]);
const CORNER_SHAPE = { status: Uint8Array, splitIndex: Int32Array, corner1: ARC_SHAPE, corner2: ARC_SHAPE };

/** Diameters are looked up by the metre, as a search's branches cannot be predicted on real corners. */
const tables = new WeakMap<Scale, GradeTable>();

function gradeTable(scale: Scale): GradeTable {
  let table = tables.get(scale);
  if (!table) {
    const exact: GradeTable["exact"] = (diameter, mayBeHairpin) =>
      scale.values[gradeIndex(scale, diameter, mayBeHairpin)];
    const cells = new Float64Array(2 * GradeMetres.None + 2).map((_, cell) => {
      const [metres, mayBeHairpin] = [cell >> 1, cell % 2 === 1];
      if (metres > GradeMetres.Wider) return metres === GradeMetres.Straight ? -1 : Number.NaN;
      const low = exact((metres - 1) * (1 + Number.EPSILON), mayBeHairpin);
      const high = exact(metres < GradeMetres.Wider ? metres : Number.MAX_SAFE_INTEGER, mayBeHairpin);
      return low === high ? low : mayBeHairpin ? Infinity : -Infinity;
    });
    table = { cells, exact, hairpinDegrees: HAIRPIN_DEGREES };
    tables.set(scale, table);
  }
  return table;
}

function fill(batch: Batch, columns: SomeColumns<CornerColumns>, options: MeasureOptions): void {
  checkOptionNames(options, MEASURE_OPTIONS);
  const settings = measureSettings(options);
  const scale = scaleOf(loadStyle(options.style ?? "beamng"));
  const { status, splitIndex, corner1 = {}, corner2 = {} } = columns;
  const results = new Array<ResultColumn | undefined>(CornerColumn.Count).fill(undefined);
  results[CornerColumn.Status] = status;
  results[CornerColumn.SplitIndex] = splitIndex;
  for (const [name, column] of Object.entries(KERNEL_COLUMNS)) {
    results[CornerColumn.FirstArc + column] = corner1[name as keyof ArcColumns];
    results[CornerColumn.SecondArc + column] = corner2[name as keyof ArcColumns];
  }
  measureBatch(batch, settings, [...results, corner1.severity, corner2.severity], gradeTable(scale));
}

/** Measures every corner of a batch. An item that fails gets a `status` and NaN; the rest go on. */
export function measureCorners(batch: Batch, options: MeasureOptions = {}): CornerColumns {
  checkBatch(batch);
  const corners = allocateColumns<CornerColumns>(CORNER_SHAPE, batch.offsets.length - 1);
  fill(batch, corners, options);
  return corners;
}

/** As `measureCorners`, but it fills just the columns that it is given, such as an earlier result, and returns them. */
export function measureCornersInto<Columns extends SomeColumns<CornerColumns>>(
  batch: Batch,
  columns: Columns,
  options: MeasureOptions = {},
): Columns {
  checkBatch(batch);
  checkColumns(columns, CORNER_SHAPE, () => batch.offsets.length - 1);
  fill(batch, columns, options);
  return columns;
}
