import { compareMerged } from "../../analysis/compare-passes.js";
import { gatesOn } from "../../passes/gates.js";
import { mergePasses } from "../../passes/merge.js";
import { type Fill, warningCodes } from "./fill.js";
import { geometryAlong } from "./geometry.js";

/** A row for each lap or run. Each log is timed by itself, so each has its own best. */
export const fill: Fill = (table, source, line, { analysis, output }) => {
  const { style, detail, accuracy, lap } = analysis;
  const merged = mergePasses([line], { source: analysis.source, accuracy, ...gatesOn(line, output?.gates ?? {}) });
  const { passes, length, idealSeconds, warnings } = compareMerged(merged, { style, detail, lap });
  const best = passes.find((pass) => pass.best);
  const geometry = table.cells.geometry && geometryAlong(merged.road, 0, length);
  const ofLog = { source, track: line.name ?? "", length, idealSeconds, warnings: warningCodes(warnings), geometry };
  const rows = passes.map((pass) => ({
    ...ofLog,
    seconds: pass.seconds,
    complete: pass.complete,
    best: pass.best,
    excluded: pass.excluded,
    estimated: pass.estimated,
    lap: pass.number ?? 1,
    secondsLost: best && !pass.excluded ? pass.seconds - best.seconds : null,
    topSpeed: pass.speeds.reduce((top, speed) => (top === null || (speed ?? 0) > top ? speed : top), null),
  }));
  table.add(rows);
  return { length: merged.courses[0].pass.log.road.length, counts: { laps: rows.length }, warnings };
};
