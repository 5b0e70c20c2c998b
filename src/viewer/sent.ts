import type { NotebookFile, StageInput, StageNotes } from "../beamng/stage/stage.js";
import { CornerfitError } from "../errors.js";
import { readNotebook, writeNotebook } from "../formats/notebook.js";
import type { Phrase } from "../messages/phrase.js";
import { loadStyle } from "../notes/style.js";
import type { RoadModel } from "../road/model.js";
import { modelOf, Road } from "../road/road.js";

/** Only plain data crosses to the worker and back. As text, a notebook keeps the spelling of its empty lists. */
export type SentInput = Omit<StageInput, "notebook"> & {
  notebook?: Omit<NotebookFile, "content"> & { content: string };
};
export type SentStage = Omit<StageNotes, "road" | "input"> & { road: RoadModel; input: SentInput };

export const sentInput = ({ notebook, ...input }: StageInput): SentInput => ({
  ...input,
  notebook: notebook && { ...notebook, content: writeNotebook(notebook.content) },
});

/** A style that crossed is a copy, which would be checked again at every use. */
export const receivedInput = ({ notebook, options, ...input }: SentInput): StageInput => ({
  ...input,
  notebook: notebook && { ...notebook, content: readNotebook(notebook.content) },
  options: { ...options, style: loadStyle(options.style) },
});

export const sentStage = (stage: StageNotes): SentStage => ({
  ...stage,
  road: modelOf(stage.road),
  input: sentInput(stage.input),
});

export const receivedStage = (stage: SentStage): StageNotes => ({
  ...stage,
  road: new Road(stage.road),
  style: loadStyle(stage.style),
  input: receivedInput(stage.input),
});

/** Why something failed. A worker sends that in place of its error, whose class would not cross. */
export function failureOf(error: unknown): Phrase {
  if (error instanceof CornerfitError) return error.phrase;
  return error instanceof Error ? [error.message] : (error as Phrase);
}
