// What cornerfit keeps in a note's `metadata.cornerfit`. The game keeps `metadata` and drops other unknown keys.
import * as z from "zod/mini";
import { CornerfitError } from "../../errors.js";
import type { Vector3 } from "../../geometry/points.js";
import type { StructuredFields } from "../../notes/fields.js";
import { loadFields } from "../../notes/structured.js";
import { gameJson } from "./game-json.js";
import { isJsonObject, type JsonObject, type NotebookNote } from "./types.js";
import { cornerEnds, withWaypoints } from "./waypoints.js";

export const RECORD_VERSION = 1;
/** The game rounds positions when it saves. */
const UNMOVED_METRES = 0.05;

const positionSchema = z.union([
  z.tuple([z.number(), z.number(), z.number()]),
  z.object({ x: z.number(), y: z.number(), z: z.optional(z.number()) }),
]);

/** The game writes an empty list as `{}`, so a record leaves empty lists out. */
const recordSchema = z.object({
  schemaVersion: z.literal(RECORD_VERSION),
  /** The call as it was meant, which slots cannot hold. */
  call: z.object({
    text: z.string(),
    fields: z.unknown(),
    noData: z.optional(z.boolean()),
    uncertain: z.optional(z.boolean()),
    isHalfLong: z.optional(z.boolean()),
  }),
  original: z.optional(z.object({ number: z.number() })),
  /** The `cornerStart` and `cornerEnd` before cornerfit moved them. */
  originalWaypoints: z.optional(z.array(z.looseObject({ waypointType: z.string(), pos: positionSchema }))),
  /** The note was marked todo for a reason other than lost words. */
  wasTodo: z.optional(z.boolean()),
  /** The call was edited in its notebook after that was first written. */
  isEdited: z.optional(z.boolean()),
  /** The note calls a corner that the words of the original covered. */
  isAdded: z.optional(z.boolean()),
  lostWords: z.optional(z.array(z.string())),
  movedWords: z.optional(z.array(z.string())),
  /** The note as cornerfit wrote it, by which a later edit shows. */
  written: z.object({ structured: z.unknown(), ends: z.optional(z.array(z.array(z.number()))) }),
});

export type NoteRecord = z.infer<typeof recordSchema> & { call: { fields: StructuredFields } };

export function savedRecord({ metadata }: NotebookNote): JsonObject | undefined {
  return isJsonObject(metadata?.cornerfit) ? metadata.cornerfit : undefined;
}

export function fingerprint(note: NotebookNote): NoteRecord["written"] {
  const ends = cornerEnds(note)?.map(({ x, y, z }) => [x, y, z]);
  return { structured: structuredClone(note.structured), ends };
}

/** The first comparison is far quicker, and the second allows for the game's sorting of keys. */
const isSameJson = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a) === JSON.stringify(b) || gameJson(a) === gameJson(b);

function isUnmoved(now: readonly Vector3[] = [], then: readonly number[][] = []): boolean {
  const near = ({ x, y }: Vector3, i: number): boolean => Math.hypot(x - then[i][0], y - then[i][1]) <= UNMOVED_METRES;
  return now.length === then.length && now.every(near);
}

/** A note's record, unless the note has been edited since, in which case the note itself is what counts. */
export function currentRecord(note: NotebookNote): NoteRecord | undefined {
  const saved = savedRecord(note);
  const data = saved && recordSchema.safeParse(saved).data;
  if (!data || !isSameJson(data.written.structured, note.structured)) return undefined;
  if (!isUnmoved(cornerEnds(note), data.written.ends)) return undefined;
  try {
    return { ...data, call: { ...data.call, fields: loadFields(data.call.fields) } };
  } catch (error) {
    if (error instanceof CornerfitError) return undefined;
    throw error;
  }
}

/** The note with the ends that it had before cornerfit drew them in for the game. */
export function withAuthorsEnds(note: NotebookNote): NotebookNote {
  const originals = savedRecord(note)?.originalWaypoints ? currentRecord(note)?.originalWaypoints : undefined;
  return originals ? withWaypoints(note, originals) : note;
}
