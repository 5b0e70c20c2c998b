// A download of merged notes holds the merged line as its recording, so that whatever reads it finds the same road.
// Its passes go along, for the page.

import * as z from "zod/mini";
import { SOURCES } from "../../driveline/driveline.js";
import { modelOf } from "../../road/road.js";
import type { Notebook } from "../notebook/types.js";
import { linesToMerge, mergedRoadOf } from "../stage/merged.js";
import type { StageInput } from "../stage/stage.js";
import { packedLineSchema, packLines, unpackLine } from "./packed-line.js";
import { savedPart } from "./saved-stage.js";

const mergeSchema = z.object({
  passes: z.optional(
    z.object({
      lines: z.array(packedLineSchema).check(z.minLength(1)),
      source: z.optional(z.enum(SOURCES)),
      accuracy: z.optional(z.number()),
    }),
  ),
});

/** The keys of a saved stage that differ where it is merged. */
export function savedPasses(input: StageInput) {
  if (!input.merge) return {};
  const { recording, options: made } = modelOf(mergedRoadOf(input).road);
  const [line, ...lines] = packLines([recording, ...linesToMerge(input)]);
  const { source, accuracy } = input.options;
  const options = { ...input.options, source: made.source, accuracy: made.accuracy };
  return { line, options, passes: { lines, source, accuracy } };
}

/** A saved stage with the passes that its line was merged from, if it was. */
export function withSavedPasses(saved: StageInput, notebook: Notebook): StageInput {
  const { passes } = savedPart(notebook, mergeSchema);
  if (!passes) return saved;
  const { lines, source, accuracy } = passes;
  return {
    ...saved,
    lines: lines.map(unpackLine),
    merge: lines.length > 1 ? "tracks" : "laps",
    savedMerge: { line: saved.lines[0], source: saved.options.source, accuracy: saved.options.accuracy },
    options: { ...saved.options, source, accuracy },
  };
}
