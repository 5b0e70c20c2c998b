import { ArcColumn, CornerColumn } from "../../assembly/layout.js";
import { measureSettings } from "../geometry/measure-options.js";
import { type Batch, checkBatch } from "../geometry/points.js";
import { measureBatch } from "../kernel/measure.js";
import type { ResultColumn } from "../kernel/windows.js";
import type { MeasureOptions } from "./measure-corner.js";
import { HAIRPIN_DEGREES, type Scale, scaleOf } from "./severity.js";
import { loadStyle } from "./style.js";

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

/** Allocates one circle's columns and enters them in `results`, from `firstColumn` on. */
function arcColumns(count: number, results: (ResultColumn | undefined)[], firstColumn: number): ArcColumns {
  const columns = { severity: new Float64Array(count) } as ArcColumns;
  for (const [name, column] of Object.entries(KERNEL_COLUMNS)) {
    results[firstColumn + column] = columns[name as keyof ArcColumns] = new Float64Array(count);
  }
  return columns;
}

/** The values of a scale, and for each the diameter up to which it holds, with the hairpins and then without. */
function gradeTable({ entries }: Scale): { borders: Float64Array; values: Float64Array; size: number } {
  const size = entries.length;
  const borders = new Float64Array(2 * size).fill(Infinity);
  const values = new Float64Array(2 * size);
  [entries, entries.filter(({ hairpin }) => !hairpin)].forEach((list, half) => {
    list.forEach(({ diameter, value }, i) => {
      borders[half * size + i] = (diameter + (list[i + 1]?.diameter ?? Infinity)) / 2;
      values[half * size + i] = value;
    });
  });
  return { borders, values, size };
}

/** `gradeIndex` for whole columns. It bisects by arithmetic, as branches on real diameters cannot be predicted. */
function gradeColumns(arcs: ArcColumns, others: ArcColumns, scale: Scale): void {
  const { borders, values, size } = gradeTable(scale);
  const { direction, diameter, angleDegrees, severity } = arcs;
  const { direction: otherDirection, angleDegrees: otherAngle } = others;
  for (let i = 0; i < severity.length; i++) {
    const width = diameter[i];
    if (!(width < Infinity)) {
      severity[i] = width === Infinity ? -1 : Number.NaN;
      continue;
    }
    const turned = angleDegrees[i] + (otherDirection[i] === direction[i] ? otherAngle[i] : 0);
    let index = size & (+(turned >= HAIRPIN_DEGREES) - 1);
    for (let left = size; left > 1; left -= left >> 1) {
      index += (left >> 1) * +(width > borders[index + (left >> 1) - 1]);
    }
    severity[i] = values[index];
  }
}

/** Measures every corner of a batch. An item that fails gets a `status` and NaN; the rest go on. */
export function measureCorners(batch: Batch, options: MeasureOptions = {}): CornerColumns {
  checkBatch(batch);
  const settings = measureSettings(options);
  const scale = scaleOf(loadStyle(options.style ?? "beamng"));
  const count = batch.offsets.length - 1;

  const results = new Array<ResultColumn | undefined>(CornerColumn.Count).fill(undefined);
  const status = new Uint8Array(count);
  const splitIndex = new Int32Array(count);
  results[CornerColumn.Status] = status;
  results[CornerColumn.SplitIndex] = splitIndex;
  const corner1 = arcColumns(count, results, CornerColumn.FirstArc);
  const corner2 = arcColumns(count, results, CornerColumn.SecondArc);
  measureBatch(batch, settings, results);

  gradeColumns(corner1, corner2, scale);
  gradeColumns(corner2, corner1, scale);
  return { status, splitIndex, corner1, corner2 };
}
