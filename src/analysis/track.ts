// Notes in words: the result that users read and store.

import { invalidArgument } from "../errors.js";
import { writeCallTexts } from "../language/call-texts.js";
import { writtenCall } from "../language/note-call.js";
import { wholeFields } from "../language/note-text.js";
import { inWords, type Warning } from "../messages/warnings.js";
import { callRoad } from "../notes/analyze.js";
import { gradingAt, measurementsAt, readFields } from "../notes/calls.js";
import { checkNotes, type Note, type Notes } from "../notes/document.js";
import { defaultFields } from "../notes/fields.js";
import { ANALYZE_OPTIONS, type AnalyzeOptions, checkOptions } from "../notes/options.js";
import { scaleOf } from "../notes/severity.js";
import type { Style } from "../notes/style-schema.js";
import { checkOptionNames } from "../options.js";
import { type Line, roadOf } from "../road/create.js";
import type { Station } from "../road/model.js";
import { modelOf, type Road, stationAt } from "../road/road.js";
import { idsAlong, propertiesAlong } from "../road/ways.js";

/** A note with its text, and its ends as places. `measurements` and `grading` are null unless it calls a corner. */
export interface Pacenote
  extends Pick<Note, "structured" | "measurements" | "grading" | "uncertain" | "noData" | "words"> {
  start: Station;
  end: Station;
  text: string;
  /** On a road of a map, the ways that it lies on. */
  ids?: string[];
  /** Those of the way under its middle, where that is not the first of its road. */
  properties?: Track["properties"];
}

export interface Track {
  name: string;
  /** Those of the line, where it has them. */
  id?: string;
  properties?: Readonly<Record<string, unknown>>;
  /** Metres along the line, in plan. */
  length: number;
  pacenotes: Pacenote[];
  warnings: Warning[];
}

/** The JSON that `cornerfit analyze` writes. */
export interface Analysis {
  schemaVersion: 1;
  tracks: Track[];
}

/** Where a caller's notes start. */
export function startsOf(pacenotes: readonly Pick<Pacenote, "start" | "end">[]): Station[] {
  return pacenotes.map((note) => {
    if (note?.start && note.end) return note.start;
    throw invalidArgument("a note with a start and an end", note);
  });
}

export function checkTracks(tracks: readonly Track[]): void {
  if (!Array.isArray(tracks)) throw invalidArgument("a list of tracks", tracks);
  for (const track of tracks) {
    if (!Array.isArray(track?.pacenotes))
      throw invalidArgument("a track, as analyzeDriveline and toTrack give it", track);
    startsOf(track.pacenotes);
  }
}

function addWays(road: Road, pacenotes: readonly Pacenote[]): void {
  const [idsOf, propertiesOf] = [idsAlong(road), propertiesAlong(road)];
  for (const note of pacenotes) {
    note.ids = idsOf(note.start.distance, note.end.distance);
    const properties = propertiesOf(note.start.distance, note.end.distance);
    if (properties !== modelOf(road).recording.properties) note.properties = properties ?? {};
  }
}

function trackOf(road: Road, pacenotes: Pacenote[], given: readonly Warning[], { units }: Style): Track {
  const warnings = given.map((warning) => inWords(warning, { units }));
  const { id, properties, ways } = modelOf(road).recording;
  if (ways) addWays(road, pacenotes);
  if (id === undefined && !properties) return { name: road.name, length: road.length, pacenotes, warnings };
  return { name: road.name, id, properties, length: road.length, pacenotes, warnings };
}

/** Words the notes in their style, with link words and distances, for the writers and for JSON. */
export function toTrack(notes: Notes): Track {
  checkNotes(notes);
  const pacenotes = notes.list.map(
    ({ start, end, structured, measurements, grading, uncertain, noData }, i): Pacenote => ({
      start: stationAt(notes.road, start),
      end: stationAt(notes.road, end),
      text: writtenCall(notes, i),
      structured: { ...wholeFields(notes.list[i], notes.style) },
      measurements: structured.cornerDirection === 0 ? null : measurements,
      grading: structured.cornerDirection === 0 ? null : grading,
      uncertain,
      noData,
    }),
  );
  const track = trackOf(notes.road, pacenotes, notes.warnings, notes.style);
  notes.list.forEach(({ words }, i) => {
    if (words) pacenotes[i].words = { ...words };
  });
  return track;
}

/** As `toTrack` would give the road's notes, without making that document first. */
function calledTrack(road: Road, options: AnalyzeOptions): Track {
  const called = callRoad(road, options);
  const { calls, rows, style, warnings } = called;
  const scale = scaleOf(style);
  const texts: string[] = [];
  writeCallTexts(texts, 0, called);
  const pacenotes = rows.map(
    (row, i): Pacenote => ({
      start: stationAt(road, calls.start[row]),
      end: stationAt(road, calls.end[row]),
      text: texts[i],
      structured: readFields(calls, row, defaultFields()),
      measurements: measurementsAt(calls, row, scale),
      grading: gradingAt(calls, row),
      uncertain: calls.uncertain[row] === 1,
      noData: calls.noData[row] === 1,
    }),
  );
  const track = trackOf(road, pacenotes, warnings, style);
  for (let i = 0; calls.words.size > 0 && i < rows.length; i++) {
    if (calls.words.has(rows[i])) pacenotes[i].words = calls.words.get(rows[i]);
  }
  return track;
}

/** Finds, measures and calls every corner of a line. */
export function analyzeDriveline(line: Line, options: AnalyzeOptions = {}): Track {
  checkOptionNames(options, ANALYZE_OPTIONS);
  checkOptions(options);
  return calledTrack(roadOf(line, options), options);
}
