export { readStyle } from "./style-file.js";
export { loadTracks } from "./tracks.js";
