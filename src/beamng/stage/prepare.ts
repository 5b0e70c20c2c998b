import { tracePasses } from "../../analysis/pass-traces.js";
import { ROAD_OPTIONS } from "../../driveline/driveline.js";
import { within } from "../../errors.js";
import { analyzeRoad } from "../../notes/analyze.js";
import { pickOptions } from "../../options.js";
import { withGates } from "../../passes/gates.js";
import { checkLaps } from "../../passes/merge.js";
import { createRoad } from "../../road/create.js";
import { modelOf } from "../../road/road.js";
import { notesOfNotebook } from "../edit/document.js";
import { raceDistances, raceMismatch, withFinish } from "../place/race.js";
import { checkCrossed, shownGates } from "./gates.js";
import { mergedRoadOf } from "./merged.js";
import { openNotebook, type StageInput, type StageNotes } from "./stage.js";

/** Analyses a line, and reads its notebook. A race gives the start and the finish, unless the options do. */
export function prepareStage(input: StageInput): StageNotes {
  const { lines, race, options } = input;
  const { road: ofPasses, merged } = input.merge ? mergedRoadOf(input) : {};
  // The source and the accuracy describe the passes. A merged road knows its own.
  const road = ofPasses
    ? createRoad(ofPasses, { reverse: options.reverse })
    : createRoad(withGates(lines[input.track], input.gates), pickOptions(options, ROAD_OPTIONS));
  if (!ofPasses) checkCrossed(road, input.gates);
  const raced = raceDistances(road, race);
  const raceStart = options.start === undefined ? (raced.start ?? 0) : 0;
  const { to, from = raceStart < (to ?? Infinity) ? raceStart : 0 } = options;
  const notes = analyzeRoad(road, { ...options, from });
  const { start = raceStart, finish = raced.finish ?? Number.NaN } = notes.ends ?? {};
  const driven = { start: Math.max(from, notes.ends?.start ?? 0), end: Math.min(to ?? Infinity, road.length) };
  const isRaced = notes.ends?.finish === undefined && finish >= driven.start && finish <= driven.end;
  const measured = isRaced ? withFinish(notes, finish) : notes;
  const timed = { start, end: finish > start ? finish : road.length };
  if (merged) checkLaps(merged, input.compared);
  const traced = merged && tracePasses(merged, measured);
  const { passes = [], idealSeconds = null } = traced ?? {};
  const gates = shownGates(road, merged?.gates ?? modelOf(road).cutting, traced?.timed);
  const warnings = [...measured.warnings, ...(traced?.warnings ?? []), ...raceMismatch(road, race)];
  const stage = { ...measured, warnings, input, driven, timed, suggestions: [], passes, idealSeconds, gates };
  const notebook = openNotebook(input);
  if (!notebook) return stage;
  const { name, content, language } = notebook;
  const { list } = within(name, () => notesOfNotebook(content, road, { style: options.style, language }));
  return { ...stage, list, suggestions: measured.list };
}
