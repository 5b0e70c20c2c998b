// One flat row for each note: the layout of CSV, of GeoJSON properties and of every batch output.
import type { Pacenote, Track } from "../analysis/types.js";
import { FIELD_NAMES, FIELD_RULES } from "../pacenote/fields.js";
import type { ArcMeasurement } from "../pacenote/measurements.js";

export type NoteValue = string | number | boolean | null;
export type NoteRow = Record<string, NoteValue>;

export interface NoteColumn {
  name: string;
  type: "string" | "integer" | "number" | "boolean";
  /** Null or undefined where the note has no such value. */
  read(note: Pacenote, track: Track, index: number): NoteValue | undefined;
}

const column = (name: string, type: NoteColumn["type"], read: NoteColumn["read"]): NoteColumn => ({ name, type, read });
const suffixed = (prefix: string, key: string): string => prefix + key[0].toUpperCase() + key.slice(1);

function stationColumns(end: "start" | "end"): NoteColumn[] {
  return (["x", "y", "z", "lat", "lon"] as const).map((key) =>
    column(suffixed(end, key), "number", (note) => note[end][key]),
  );
}

function arcColumns(name: "corner1" | "corner2"): NoteColumn[] {
  const arc = ({ measurements }: Pacenote): ArcMeasurement | null | undefined => measurements?.[name];
  const figures = ["radius", "angleDegrees", "arcDistance", "rmse", "fitQuality"] as const;
  return [
    ...figures.map((key) => column(suffixed(name, key), "number", (note) => arc(note)?.[key])),
    column(`${name}CenterX`, "number", (note) => arc(note)?.center?.x),
    column(`${name}CenterY`, "number", (note) => arc(note)?.center?.y),
  ];
}

const FIELD_TYPES = { number: "number", enum: "integer", boolean: "boolean" } as const;

/** Columns are only ever added, at the end. */
export const NOTE_COLUMNS: readonly NoteColumn[] = [
  column("track", "string", (_, track) => track.name),
  column("note", "integer", (_, _track, index) => index + 1),
  column("startDistance", "number", (note) => note.start.distance),
  column("endDistance", "number", (note) => note.end.distance),
  column("text", "string", (note) => note.text),
  column("uncertain", "boolean", (note) => note.uncertain),
  column("noData", "boolean", (note) => note.noData),
  ...(["tightestRadius", "angleDegrees", "effectiveDiameter"] as const).map((key) =>
    column(key, "number", (note) => note.grading?.[key]),
  ),
  ...FIELD_NAMES.map((name) => column(name, FIELD_TYPES[FIELD_RULES[name].type], (note) => note.structured[name])),
  ...arcColumns("corner1"),
  ...arcColumns("corner2"),
  ...stationColumns("start"),
  ...stationColumns("end"),
];

/** A track's notes as lists of values in the order of `NOTE_COLUMNS`. A straight's endless radius is null. */
export function noteValues(track: Track): NoteValue[][] {
  return track.pacenotes.map((note, index) =>
    NOTE_COLUMNS.map(({ read }) => {
      const value = read(note, track, index) ?? null;
      return typeof value === "number" && !Number.isFinite(value) ? null : value;
    }),
  );
}

/** A track's notes as flat objects, which all have the same keys. */
export function noteRows(track: Track): NoteRow[] {
  return noteValues(track).map((values) => Object.fromEntries(NOTE_COLUMNS.map(({ name }, c) => [name, values[c]])));
}
