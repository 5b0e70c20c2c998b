import type { NotebookFile, StageInput, StageNotes } from "../beamng/stage/stage.js";
import { readNotebook, writeNotebook } from "../formats/notebook.js";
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
