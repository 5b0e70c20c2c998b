// The line that a page's download holds under `cornerfitViewer`, and how its road was made.

import * as z from "zod/mini";
import { type Driveline, SOURCES } from "../../driveline/driveline.js";
import { reversed } from "../../driveline/line.js";
import { CornerfitError } from "../../errors.js";
import { type AnalyzeOptions, UNITS } from "../../notes/options.js";
import { loadStyle } from "../../notes/style.js";
import type { Style } from "../../notes/style-schema.js";
import { createRoad } from "../../road/create.js";
import { middleOf } from "../../road/timing/gate.js";
import { DETAILS } from "../../road/tuning.js";
import type { Notebook } from "../notebook/types.js";
import type { Race } from "../place/race.js";
import { packedLineSchema, unpackLine } from "./packed-line.js";

export const SAVED_KEY = "cornerfitViewer";
export const SAVED_VERSION = 2;

const position = z.object({ x: z.number(), y: z.number(), z: z.number() });
const stageEnd = z.optional(z.number());
const stageSchema = z.object({
  schemaVersion: z.literal([1, SAVED_VERSION]),
  line: packedLineSchema,
  race: z.optional(z.object({ start: position, finish: position, via: z.optional(z.array(position)) })),
  /** Without this, `lap` is the lap's place in the recording, whatever its logger calls it. */
  isLapNumbered: z.optional(z.boolean()),
  options: z.object({
    style: z.unknown(),
    detail: z.optional(z.enum(DETAILS)),
    units: z.optional(z.enum(UNITS)),
    from: z.optional(z.number()),
    to: z.optional(z.number()),
    start: stageEnd,
    finish: stageEnd,
    reverse: z.optional(z.boolean()),
    lap: z.optional(z.number()),
    source: z.optional(z.enum(SOURCES)),
    accuracy: z.optional(z.number()),
  }),
});

export type PackedStage = z.infer<typeof stageSchema>;

export interface SavedStage {
  line: Driveline;
  race?: Race;
  options: AnalyzeOptions & { style: Style };
}

/** The part of a download's saved data that a schema describes. */
export function savedPart<T>(notebook: Notebook, schema: z.ZodMiniType<T>): T {
  const result = schema.safeParse(notebook[SAVED_KEY]);
  if (result.success) return result.data;
  const place = [SAVED_KEY, ...result.error.issues[0].path].join(".");
  throw new CornerfitError("invalid-notebook", `${place}: damaged, or saved by a later release of cornerfit.`);
}

/** Version 1 reversed a recording before it cut a lap, which is a lap of the line turned round. */
function savedLine({ schemaVersion, line: packed, options }: PackedStage): { line: Driveline; reverse?: boolean } {
  const line = unpackLine(packed);
  if (schemaVersion > 1 || !options.reverse || options.lap === undefined) return { line, reverse: options.reverse };
  const turned = { ...line, ...reversed(line) };
  return { line: { ...turned, time: turned.time && Float64Array.from(turned.time, (seconds) => -seconds) } };
}

/** A lap that was saved by its place. It was cut at the middle of its start line, however that lay and however wide it was. */
function countedLap(
  given: Driveline,
  { lap, source, accuracy }: PackedStage["options"],
): { line: Driveline; lap?: number } {
  if (lap === undefined) return { line: given };
  const middle = given.startLine && middleOf(given.startLine);
  const line = middle ? { ...given, startLine: [middle, middle] as const } : given;
  return { line, lap: line.lap ? (createRoad(line, { source, accuracy }).laps[lap - 1]?.number ?? lap) : lap };
}

export function savedStageIn(notebook: Notebook): SavedStage | undefined {
  if (notebook[SAVED_KEY] === undefined) return undefined;
  const data = savedPart(notebook, stageSchema);
  const { line: saved, reverse } = savedLine(data);
  const { line, lap } = data.isLapNumbered ? { line: saved, lap: data.options.lap } : countedLap(saved, data.options);
  return { line, race: data.race, options: { ...data.options, lap, reverse, style: loadStyle(data.options.style) } };
}
