export * from "./public-batch.js";
export * from "./public-notebooks.js";
export { readStyle } from "./style-file.js";
export { loadTracks } from "./tracks.js";
