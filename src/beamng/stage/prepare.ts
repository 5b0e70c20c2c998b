import { tracePasses } from "../../analysis/pass-traces.js";
import { ROAD_OPTIONS } from "../../driveline/driveline.js";
import { within } from "../../errors.js";
import { analyzeRoad } from "../../notes/analyze.js";
import { pickOptions } from "../../options.js";
import { createRoad } from "../../road/create.js";
import { notesOfNotebook } from "../edit/document.js";
import { raceDistances, withFinish } from "../place/race.js";
import { mergedRoadOf } from "./merged.js";
import { openNotebook, type StageInput, type StageNotes } from "./stage.js";

/** Analyses a line, and reads its notebook. A race's measured notes run from its start, and call its finish. */
export function prepareStage(input: StageInput): StageNotes {
  const { lines, race, options } = input;
  const { road: ofPasses, merged } = input.merge ? mergedRoadOf(input) : {};
  // The source and the accuracy describe the passes. A merged road knows its own.
  const road = ofPasses
    ? createRoad(ofPasses, { reverse: options.reverse })
    : createRoad(lines[input.track], pickOptions(options, ROAD_OPTIONS));
  const { start = 0, finish = Number.NaN } = raceDistances(road, race);
  const { style, units, detail, to, from = start < (to ?? Infinity) ? start : 0 } = options;
  const notes = analyzeRoad(road, { style, units, detail, from, to });
  const driven = { start: from, end: Math.min(to ?? Infinity, road.length) };
  const measured = finish >= driven.start && finish <= driven.end ? withFinish(notes, finish) : notes;
  const timed = { start, end: Number.isNaN(finish) ? road.length : finish };
  const passes = merged ? tracePasses(merged, measured) : [];
  const stage = { ...measured, input, driven, timed, suggestions: [], passes };
  const notebook = openNotebook(input);
  if (!notebook) return stage;
  const { name, content, language } = notebook;
  const { list } = within(name, () => notesOfNotebook(content, road, { style, language }));
  return { ...stage, list, suggestions: measured.list };
}
