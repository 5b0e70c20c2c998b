export { type LoadStageOptions, loadNotebook, loadStage, type Stage, saveNotebook } from "./stage.js";
