// One flat row for each note: the layout of CSV, of GeoJSON properties and of every batch output.

import { checkTracks, type Pacenote, type Track } from "../analysis/track.js";
import { defaultFields } from "../notes/fields.js";
import { plainJson } from "./plain-text.js";

const finite = (value: number | undefined): number | null => (Number.isFinite(value) ? (value as number) : null);

/** Columns are only ever added, at the end. */
function rowOf(note: Pacenote, index: number, track: string) {
  const { start, end, structured, grading, measurements } = note;
  const corner1 = measurements?.corner1;
  const corner2 = measurements?.corner2;
  return {
    track,
    note: index + 1,
    startDistance: start.distance,
    endDistance: end.distance,
    text: note.text,
    uncertain: note.uncertain,
    noData: note.noData,
    tightestRadius: finite(grading?.tightestRadius),
    angleDegrees: finite(grading?.angleDegrees),
    effectiveDiameter: finite(grading?.effectiveDiameter),
    cornerSeverity: structured.cornerSeverity,
    cornerDirection: structured.cornerDirection,
    cornerLength: structured.cornerLength,
    cornerRadiusChange: structured.cornerRadiusChange,
    cornerSquare: structured.cornerSquare,
    caution: structured.caution,
    modDontCut: structured.modDontCut,
    modNarrows: structured.modNarrows,
    modWater: structured.modWater,
    modJump: structured.modJump,
    modCrest: structured.modCrest,
    modBumpy: structured.modBumpy,
    modBump: structured.modBump,
    finishLine: structured.finishLine,
    corner1Radius: finite(corner1?.radius),
    corner1AngleDegrees: finite(corner1?.angleDegrees),
    corner1ArcDistance: finite(corner1?.arcDistance),
    corner1Rmse: finite(corner1?.rmse),
    corner1FitQuality: finite(corner1?.fitQuality),
    corner1CenterX: finite(corner1?.center?.x),
    corner1CenterY: finite(corner1?.center?.y),
    corner2Radius: finite(corner2?.radius),
    corner2AngleDegrees: finite(corner2?.angleDegrees),
    corner2ArcDistance: finite(corner2?.arcDistance),
    corner2Rmse: finite(corner2?.rmse),
    corner2FitQuality: finite(corner2?.fitQuality),
    corner2CenterX: finite(corner2?.center?.x),
    corner2CenterY: finite(corner2?.center?.y),
    startX: start.x,
    startY: start.y,
    startZ: start.z,
    startLat: finite(start.lat),
    startLon: finite(start.lon),
    endX: end.x,
    endY: end.y,
    endZ: end.z,
    endLat: finite(end.lat),
    endLon: finite(end.lon),
  };
}

/** Null stands for a value that the note does not have, and for a straight's endless radius. */
export type NoteRow = ReturnType<typeof rowOf> & {
  /** The track's id, the ways of a map that the note lies on, and the properties of its own way or track as JSON. */
  id: string | null;
  ids: string[] | null;
  properties: string | null;
};
export type NoteValue = NoteRow[keyof NoteRow];

interface NoteColumn {
  name: keyof NoteRow;
  type: "string" | "integer" | "number" | "boolean";
}

const INTEGERS = ["note", "cornerDirection", "caution"];
const NOWHERE = { distance: 0, x: 0, y: 0, z: 0 };
const BLANK_NOTE = {
  start: NOWHERE,
  end: NOWHERE,
  text: "",
  structured: defaultFields(),
  measurements: null,
  grading: null,
  uncertain: false,
  noData: false,
};

/** Those that a note has of its own. */
export const NOTE_COLUMNS = Object.entries(rowOf(BLANK_NOTE, 0, "")).map(([name, value]) => ({
  name,
  type: INTEGERS.includes(name) ? "integer" : typeof (value ?? 0),
})) as readonly NoteColumn[];

export const NOTE_HEADINGS = [...NOTE_COLUMNS.map(({ name }) => name), "id", "ids", "properties"];

/** A track's notes as flat objects, which all have the same keys in the same order. */
export function noteRows(track: Track): NoteRow[] {
  checkTracks([track]);
  const [id, properties] = [track.id ?? null, track.properties ? plainJson(track.properties) : null];
  return track.pacenotes.map((note, index) =>
    Object.assign(rowOf(note, index, track.name), {
      id,
      ids: note.ids ?? null,
      properties: note.properties ? plainJson(note.properties) : properties,
    }),
  );
}
