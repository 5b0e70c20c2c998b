import {
  type CalledRoad,
  type Cells,
  calledRoad,
  FILLERS,
  type FilledName,
  fillerOf,
} from "../../analysis/fill-columns.js";
import { plainJson } from "../../formats/plain-text.js";
import { speedometerOf } from "../../passes/pace.js";
import { roadOf } from "../../road/create.js";
import { idsAlong, propertiesAlong } from "../../road/ways.js";
import { Room } from "../room.js";
import { type Fill, warningCodes } from "./fill.js";
import { geometryAlong } from "./geometry.js";
import type { Table } from "./table.js";

const FILLED = (Object.keys(FILLERS) as FilledName[]).map((name) => ({ name, filler: fillerOf(name) }));

const room = new Room();

/** A gap in the recording has no speeds. */
function fillSpeeds({ cells, count }: Table, { road, calls, rows }: CalledRoad, areWanted?: boolean): void {
  const speedsOver = areWanted && speedometerOf(road, (count) => room.numbers(count));
  const { entrySpeed, minimumSpeed, exitSpeed } = cells as Record<string, Float64Array>;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const speeds =
      speedsOver && !calls.noData[row] ? speedsOver({ start: calls.start[row], end: calls.end[row] }) : undefined;
    entrySpeed[count + i] = speeds?.entrySpeed ?? Number.NaN;
    minimumSpeed[count + i] = speeds?.minimumSpeed ?? Number.NaN;
    exitSpeed[count + i] = speeds?.exitSpeed ?? Number.NaN;
  }
}

export const fill: Fill = (table, source, line, { analysis, output }) => {
  const road = roadOf(line, analysis);
  const called = calledRoad(road, analysis);
  const { calls, rows, warnings } = called;
  const { cells, count } = table;
  table.reserve(rows.length);
  for (const { name, filler } of FILLED) filler.fill(cells[name] as Cells, count, called);
  fillSpeeds(table, called, output?.speeds);
  table.repeat("source", source, rows.length);
  table.repeat("track", road.name, rows.length);
  table.repeat("warnings", warningCodes(warnings), rows.length);
  table.repeat("id", line.id ?? null, rows.length);
  table.repeat("properties", line.properties ? plainJson(line.properties) : null, rows.length);
  const idsOf = line.ways && idsAlong(road);
  const propertiesOf = line.ways && propertiesAlong(road);
  const { ids, properties, geometry } = cells;
  for (let i = 0; i < rows.length; i++) {
    const start = calls.start[rows[i]];
    const end = calls.end[rows[i]];
    ids[count + i] = idsOf ? idsOf(start, end) : null;
    const own = propertiesOf ? propertiesOf(start, end) : line.properties;
    if (own !== line.properties) properties[count + i] = plainJson(own ?? {});
    if (geometry) geometry[count + i] = geometryAlong(road, start, end - start);
  }
  table.count += rows.length;
  return { length: road.length, counts: { notes: rows.length }, warnings };
};
