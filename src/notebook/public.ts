export { isNotebook, type ReadNotebookOptions, readNotebook, writeNotebook } from "../formats/notebook.js";
export { notebookGeneration } from "./check.js";
export type { NotebookOptions } from "./note-calls.js";
export type { Notebook, NotebookForm, NotebookGeneration, NotebookNote, Waypoint } from "./types.js";
