export { type AuditOptions, auditNotebook } from "./beamng/audit/audit.js";
export type { Finding, FindingKind } from "./beamng/audit/findings.js";
export { type MeasuredNote, type MeasureNotebookOptions, measureNotebook } from "./beamng/audit/measure.js";
export { type CalibrateOptions, type Calibration, calibrateStyle } from "./beamng/calibrate/calibrate.js";
export { notesOfNotebook } from "./beamng/edit/document.js";
export {
  auditNotes,
  type Fix,
  type FixedNotebook,
  fixFinding,
  fixNotebook,
  type NoteFinding,
} from "./beamng/edit/fix.js";
export { type EditedNotebook, notebookWithEdits } from "./beamng/edit/write-back.js";
export type { NotebookOptions } from "./beamng/notebook/note-calls.js";
export type { Notebook, NotebookForm, NotebookGeneration, NotebookNote, Waypoint } from "./beamng/notebook/types.js";
export { type PlacedCall, type PlacedNote, type PlaceOptions, placeNotes } from "./beamng/place/place.js";
export type { Race } from "./beamng/place/race.js";
export type { Change } from "./beamng/write/changes.js";
export { notebookFromNotes } from "./beamng/write/from-notes.js";
export { type MigrateOptions, type Migration, migrateNotebook } from "./beamng/write/migrate.js";
export type { NewNote, NewNotebookOptions } from "./beamng/write/new-notebook.js";
export { type RallyFolder, type RallyFolderOptions, rallyFolder } from "./beamng/write/rally-folder.js";
export { type ReadNotebookOptions, readNotebook, writeNotebook } from "./formats/notebook.js";
