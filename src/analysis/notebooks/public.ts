export { type AuditOptions, auditNotebook } from "./audit.js";
export type { Change } from "./changes.js";
export type { Finding, FindingKind } from "./findings.js";
export { type NewNote, type NewNotebookOptions, notebookFromNotes } from "./from-notes.js";
export { type MeasuredNote, type MeasureNotebookOptions, measureNotebook } from "./measure.js";
export { type MigrateOptions, type Migration, migrateNotebook } from "./migrate.js";
export { type PlacedCall, type PlacedNote, type PlaceOptions, placeNotes } from "./place.js";
