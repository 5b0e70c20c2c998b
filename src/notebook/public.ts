export type { NotebookOptions } from "./note-calls.js";
export { isNotebook, notebookGeneration, type ReadNotebookOptions, readNotebook, writeNotebook } from "./read.js";
export type { Notebook, NotebookForm, NotebookGeneration, NotebookNote, Waypoint } from "./types.js";
