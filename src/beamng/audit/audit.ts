import { fieldsOfWording } from "../../language/wording.js";
import { analyzeRoad } from "../../notes/analyze.js";
import { type AnalyzeOptions, checkOptions } from "../../notes/options.js";
import { loadStyle } from "../../notes/style.js";
import { createRoad, type Line } from "../../road/create.js";
import type { Road } from "../../road/road.js";
import { gameLineOf } from "../game/line.js";
import { gameWording, wordingText } from "../notebook/note-calls.js";
import type { Notebook } from "../notebook/types.js";
import { STRAY_METRES } from "../place/own-points.js";
import { type PlacedNote, type PlaceOptions, placeNotes } from "../place/place.js";
import { type Race, raceDistances } from "../place/race.js";
import { callFindings } from "./calls.js";
import { type Diagnosis, type Finding, finding, sortedFindings } from "./findings.js";
import { missingFindings } from "./missing.js";

export interface AuditOptions extends PlaceOptions, Pick<AnalyzeOptions, "from" | "to"> {
  /** Corners before its start and after its finish need no note. `from` and `to` win over it. */
  race?: Race;
}

function waypointFindings(notes: readonly PlacedNote[]): Diagnosis[] {
  let previous: PlacedNote | undefined;
  return notes.flatMap((note) => {
    const about = (kind: Finding["kind"], fault: string): Finding =>
      finding(kind, note.number, note.start, `"${note.text}" ${fault}.`);
    if (!note.located) return about("missing-waypoint", "lacks a cornerStart or cornerEnd with a position");
    const isInPlace = note.offset <= STRAY_METRES && note.start < note.end && note.start >= (previous?.start ?? 0);
    const remedy = isInPlace ? ({ kind: "waypoints" } as const) : undefined;
    if (note.offLine)
      return { ...about("off-line", `has a waypoint ${note.offset.toFixed(0)} m off the line`), remedy };
    const findings: Diagnosis[] = [];
    if (note.reversed)
      findings.push({ ...about("reversed", `ends ${(note.end - note.start).toFixed(0)} m before it starts`), remedy });
    if (previous && note.start < previous.start) {
      findings.push(
        about("out-of-order", `lies ${(previous.start - note.start).toFixed(0)} m before note ${previous.number}`),
      );
    }
    previous = note;
    return findings;
  });
}

/** The notes as a driver hears them: the game measures a slots corner anew, whatever its author meant. */
function asHeard(notebook: Notebook, road: Road, options: AuditOptions): PlacedNote[] {
  const notes = placeNotes(notebook, road, options);
  if (!notes.some(({ source }) => source === "slots")) return notes;
  return notes.map((note, i) => {
    if (note.source !== "slots" || !note.located || note.offLine) return note;
    const wording = gameWording(notebook.pacenotes[i], gameLineOf(road));
    const text = wordingText(wording, loadStyle(options.style));
    return { ...note, text, calls: [{ ...note.calls[0], ...fieldsOfWording(wording), text }] };
  });
}

export function diagnose(notebook: Notebook, line: Line, options: AuditOptions): Diagnosis[] {
  checkOptions(options);
  const road = createRoad(options.road ?? line, options);
  const style = loadStyle(options.style);
  const notes = asHeard(notebook, road, options);
  const onRoad = notes.filter(({ located, offLine }) => located && !offLine);
  const ofCalls = onRoad.flatMap((note) => callFindings(road, note, style));
  const wrongWay = new Set(ofCalls.flatMap(({ kind, note }) => (kind === "wrong-direction" ? (note ?? []) : [])));
  const { start = 0, finish = road.length } = raceDistances(road, options.race);
  const stage = { start: options.from ?? start, end: options.to ?? finish };
  const missing = missingFindings(analyzeRoad(road, { style }).list, onRoad, wrongWay, stage, style);
  return sortedFindings([...ofCalls, ...missing, ...waypointFindings(notes)]);
}

/** Checks a notebook against the road. Errors come first, then the grades that are too fast. */
export function auditNotebook(notebook: Notebook, line: Line, options: AuditOptions = {}): Finding[] {
  return diagnose(notebook, line, options).map(({ remedy, ...found }) => found);
}
