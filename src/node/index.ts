export { findMission, type Mission } from "./mission.js";
export * from "./public-batch.js";
export { type LoadStageOptions, loadNotebook, loadStage, type Stage, saveNotebook } from "./stage.js";
export { readStyle } from "./style-file.js";
export { loadPoints, loadTracks } from "./tracks.js";
