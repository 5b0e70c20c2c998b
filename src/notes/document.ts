// The one form of a road's notes. Analysis makes it, edits change it, and every writer reads it.

import { invalidArgument } from "../errors.js";
import type { VariationOptions } from "../geometry/measure-options.js";
import type { CornerMeasurements } from "../geometry/measurements.js";
import type { Warning } from "../messages/warnings.js";
import type { StageEnds } from "../road/landmarks.js";
import { Road } from "../road/road.js";
import { overlap, type Stretch } from "../road/stretch.js";
import { defaultFields, FIELD_NAMES, type FieldName, plainCorner, type StructuredFields } from "./fields.js";
import type { OwnWords } from "./own-words.js";
import type { Style } from "./style-schema.js";

/** What a corner's grade was taken from. */
export interface Grading {
  /** The tightest radius that the corner sustains, in metres. */
  tightestRadius: number;
  /** The change of heading from entry to exit. */
  angleDegrees: number;
  /** The diameter that is looked up in the style's table. */
  effectiveDiameter: number;
}

/** How many circles measure a corner. */
export const CIRCLES = {
  auto: {},
  one: { intensityVariation: 0, intensityVariationAuto: false },
  two: { intensityVariation: 50, intensityVariationAuto: false },
} satisfies Record<string, VariationOptions>;

export type Circles = keyof typeof CIRCLES;

/** The notebook note that a note came from. */
interface NoteSource {
  /** Counting from 1. */
  number: number;
  /** The numbers of the later notes that were merged into it. */
  absorbed?: readonly number[];
  /** Where its author's waypoints lie. A waypoint stays as it is while the note's end is still there. */
  ends?: Stretch;
  /** They are missing, reversed or off the line, so moving either end replaces both. */
  isMisplaced?: boolean;
}

export interface Note extends Stretch {
  /** It stays the same through edits. */
  id: number;
  /** `author` for a notebook's note, and `hand` once any note was added or changed. */
  origin: "measured" | "author" | "hand";
  /** The words of a notebook's note, or of two calls that were merged. `noteText` gives what it says now. */
  typed?: string;
  /** What the crew added to its call. */
  words?: OwnWords;
  source?: NoteSource;
  /** It was changed by a program, and a person should check it. */
  todo?: boolean;
  /** What the note calls. */
  structured: StructuredFields;
  /** The fields that were set by hand, also those that equal the measurement. No later measurement changes them. */
  setByHand: readonly FieldName[];
  /** What it would call without those. */
  measured: StructuredFields;
  circles: Circles;
  /** Null where no corner was measured, as is `grading`. */
  measurements: CornerMeasurements | null;
  grading: Grading | null;
  /** The recording is too inaccurate here to trust the call. */
  uncertain: boolean;
  /** The note stands for a gap in the recording: the road from `start` to `end` is unknown. */
  noData: boolean;
}

/** Functions never change a document; they return another, which shares what stayed the same. */
export interface Notes {
  readonly road: Road;
  readonly style: Style;
  /** In driving order. */
  readonly list: readonly Readonly<Note>[];
  /** Where the stage starts and finishes, if the options or the file say. */
  readonly ends?: Readonly<StageEnds>;
  /** Where measured notes were deleted or taken over by hand, so that measuring again does not bring them back. */
  readonly cleared: readonly Stretch[];
  /** The road's, and those of its analysis. */
  readonly warnings: readonly Warning[];
}

const NO_FIELDS: readonly FieldName[] = Object.freeze([]);

/** A note that says nothing yet. */
export function blankNote({ start, end }: Stretch): Note {
  const structured = defaultFields();
  return {
    id: 0,
    origin: "measured",
    start,
    end,
    structured,
    setByHand: NO_FIELDS,
    measured: structured,
    circles: "auto",
    measurements: null,
    grading: null,
    uncertain: false,
    noData: false,
  };
}

export function checkNotes(notes: Notes): void {
  if (!(notes?.road instanceof Road)) throw invalidArgument("the notes that createNotes gives", notes);
}

export const nextId = ({ list }: Notes): number => list.reduce((most, { id }) => Math.max(most, id), 0) + 1;

export const inDrivingOrder = (list: readonly Note[]): Note[] =>
  list.toSorted((a, b) => a.start - b.start || a.end - b.end);

/** A measured note gives way only where half of it is claimed: a small edit must never hide a large corner. */
export function isClaimed(note: Stretch, claims: readonly Stretch[]): boolean {
  return claims.some((claim) => overlap(note, claim) >= (note.end - note.start) / 2);
}

/** The values that were set by hand. */
export const handFields = ({ structured, setByHand }: Note): Partial<StructuredFields> =>
  Object.fromEntries(setByHand.map((name) => [name, structured[name]]));

/** The fields that words decide. Words without a corner leave its grade and shape to a later measurement. */
export const spokenFields = (fields: StructuredFields): Partial<StructuredFields> =>
  Object.fromEntries(
    Object.entries(fields).filter(
      ([name]) => fields.cornerDirection !== 0 || name === "cornerDirection" || !(name in plainCorner(0)),
    ),
  );

/** A note whose call is its measurement, with `fields` set by hand over it. */
export function byHand(note: Note, fields: Partial<StructuredFields>): Note {
  const isCorner = (fields.cornerDirection ?? note.measured.cornerDirection) !== 0;
  return {
    ...note,
    origin: "hand",
    structured: { ...note.measured, ...(!isCorner && plainCorner(0)), ...fields },
    setByHand: FIELD_NAMES.filter((name) => name in fields),
  };
}
