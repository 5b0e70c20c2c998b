import { curveRows, trackRow } from "../../formats/curve-rows.js";
import { roadOf } from "../../road/create.js";
import { measureCurves } from "../../road/curves/measure.js";
import { type Fill, warningCodes } from "./fill.js";
import { geometryAlong } from "./geometry.js";

/** A row for each curve, or one for the whole track. */
export const fill: Fill = (table, source, line, { analysis, output }) => {
  const road = roadOf(line, analysis);
  const track = measureCurves(road);
  const { curves, length, warnings } = track;
  const codes = warningCodes(warnings);
  const placed = (row: object, start: number, metres: number) =>
    Object.assign(row, { source, warnings: codes, geometry: geometryAlong(road, start, metres) });
  if (output?.rows === "tracks") {
    const ids = line.ways?.map(({ id }) => id) ?? (line.id === undefined ? [] : [line.id]);
    table.add([placed({ ...trackRow(track), ids: road.reverse ? ids.reverse() : ids }, 0, length)]);
  } else
    table.add(
      curveRows(track).map((row) =>
        placed(
          row,
          row.startDistance,
          row.endDistance - row.startDistance + (row.endDistance > row.startDistance ? 0 : length),
        ),
      ),
    );
  return { length, counts: { curves: curves.length }, warnings };
};
