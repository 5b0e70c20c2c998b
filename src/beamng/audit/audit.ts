import { fieldsOfWording } from "../../language/wording.js";
import { metres, type Phrase, say } from "../../messages/phrase.js";
import { analyzeRoad } from "../../notes/analyze.js";
import { type AnalyzeOptions, checkOptions } from "../../notes/options.js";
import { loadStyle } from "../../notes/style.js";
import { checkOptionNames, type OptionNames } from "../../options.js";
import type { Line } from "../../road/create.js";
import type { Road } from "../../road/road.js";
import { gameLineOf } from "../game/line.js";
import { gameWording, wordingText } from "../notebook/note-calls.js";
import type { Notebook } from "../notebook/types.js";
import { STRAY_METRES } from "../place/own-points.js";
import { notesAlong, ownRoad, PLACE_OPTIONS, type PlacedNote, type PlaceOptions } from "../place/place.js";
import { type Race, raceDistances } from "../place/race.js";
import { callFindings } from "./calls.js";
import { type Diagnosis, type Finding, finding, plainFinding, sortedFindings } from "./findings.js";
import { missingFindings } from "./missing.js";

export interface AuditOptions extends PlaceOptions, Pick<AnalyzeOptions, "from" | "to"> {
  /** Corners before its start and after its finish need no note. `from` and `to` win over it. */
  race?: Race;
}

export const AUDIT_OPTIONS: OptionNames<AuditOptions> = { ...PLACE_OPTIONS, from: true, to: true, race: true };

function waypointFindings(notes: readonly PlacedNote[]): Diagnosis[] {
  let previous: PlacedNote | undefined;
  return notes.flatMap((note) => {
    const about = (kind: Finding["kind"], fault: Phrase): Diagnosis =>
      finding(kind, note.number, note.start, say`"${note.text}" ${fault}.`);
    if (!note.located) return about("missing-waypoint", say`lacks a cornerStart or cornerEnd with a position`);
    const isInPlace = note.offset <= STRAY_METRES && note.start < note.end && note.start >= (previous?.start ?? 0);
    const remedy = isInPlace ? ({ kind: "waypoints" } as const) : undefined;
    if (note.offLine) return { ...about("off-line", say`has a waypoint ${metres(note.offset)} off the line`), remedy };
    const findings: Diagnosis[] = [];
    if (note.reversed)
      findings.push({ ...about("reversed", say`ends ${metres(note.end - note.start)} before it starts`), remedy });
    if (previous && note.start < previous.start) {
      findings.push(
        about("out-of-order", say`lies ${metres(previous.start - note.start)} before note ${previous.number}`),
      );
    }
    previous = note;
    return findings;
  });
}

/** The notes as a driver hears them: the game measures a slots corner anew, whatever its author meant. */
function asHeard(notebook: Notebook, road: Road, options: AuditOptions): PlacedNote[] {
  const notes = notesAlong(notebook, road, options);
  if (!notes.some(({ source }) => source === "slots")) return notes;
  return notes.map((note, i) => {
    if (note.source !== "slots" || !note.located || note.offLine) return note;
    const wording = gameWording(notebook.pacenotes[i], gameLineOf(road));
    const text = wordingText(wording, loadStyle(options.style));
    return { ...note, text, calls: [{ ...note.calls[0], ...fieldsOfWording(wording), text }] };
  });
}

export function diagnose(notebook: Notebook, road: Road, options: AuditOptions): Diagnosis[] {
  checkOptions({ from: options.from, to: options.to });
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
  checkOptionNames(options, AUDIT_OPTIONS);
  return diagnose(notebook, ownRoad(line, options), options).map(plainFinding);
}
