export { findMission, type Mission } from "./mission.js";
export * from "./public-batch.js";
export * from "./public-notebooks.js";
export { readStyle } from "./style-file.js";
export { loadPoints, loadTracks } from "./tracks.js";
