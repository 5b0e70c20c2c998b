import { measureCurves } from "../../analysis/measure-curves.js";
import type { Driveline } from "../../driveline/driveline.js";
import { curveLines, isOnEarth } from "../../formats/curve-lines.js";
import { curveRows, trackRow } from "../../formats/curve-rows.js";
import { lineGeometry } from "../../formats/write-geojson.js";
import { commonest } from "../../network/parcel.js";
import { type CommonTags, commonTags } from "../../network/tags.js";
import { roadOf } from "../../road/create.js";
import type { Road } from "../../road/road.js";
import { waysAlong } from "../../road/ways.js";
import { type Fill, warningCodes } from "./fill.js";
import { geometryOfRoad } from "./geometry.js";

/** A road's ways, and the tags that most of its length has. */
function waysOf({ id, properties }: Driveline, road: Road): CommonTags & { ids: string[] } {
  const ways = waysAlong(road);
  if (ways.length < 2) return { ...commonTags(properties), ids: id === undefined ? [] : [id] };
  const tags = ways.map(({ way }) => commonTags(way.properties));
  const most = (Object.keys(tags[0]) as (keyof CommonTags)[]).map((key) => {
    const values = tags.map((own) => JSON.stringify(own[key]));
    return [key, JSON.parse(commonest(values, (i) => ways[i].end - ways[i].start) ?? "null")];
  });
  return { ...Object.fromEntries(most), ids: [...new Set(ways.map(({ way }) => way.id))] };
}

/** A row for each curve, or one for the whole track. */
export const fill: Fill = (table, source, line, { analysis, output }) => {
  const road = roadOf(line, analysis);
  const track = measureCurves(road);
  const { curves, length, warnings } = track;
  const codes = warningCodes(warnings);
  if (output?.rows === "tracks") {
    table.add([{ ...trackRow(track), ...waysOf(line, road), source, warnings: codes, geometry: geometryOfRoad(road) }]);
  } else {
    const shapes = isOnEarth(track) ? curveLines(track).map(lineGeometry) : [];
    table.repeat("source", source, curves.length);
    table.repeat("warnings", codes, curves.length);
    for (let i = 0; i < curves.length; i++) table.cells.geometry[table.count + i] = shapes[i] ?? null;
    table.add(curveRows(track));
  }
  return { length, counts: { curves: curves.length }, warnings };
};
