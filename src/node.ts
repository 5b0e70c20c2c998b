export { analyzeBatch } from "./batch/analyze.js";
export type { BatchOptions } from "./batch/options.js";
export type { BatchFailure, BatchPhase, BatchResult, BatchSummary, BatchWarning } from "./batch/results.js";
export { type BatchProgress, type WriteBatchOptions, writeBatch } from "./batch/write.js";
export { findMission, type Mission } from "./node/mission.js";
export { saveRallyFolder } from "./node/rally-folder.js";
export { type LoadStageOptions, loadNotebook, loadStage, type Stage, saveNotebook } from "./node/stage.js";
export { readStyle } from "./node/style-file.js";
export { loadPoints, loadPolylines, loadTracks } from "./node/tracks.js";
