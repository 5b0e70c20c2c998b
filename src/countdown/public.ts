export { composeTiles, type Tile, type TileIcon } from "../pacenote/compose-tiles.js";
export { type ArcDrawing, type CornerDrawing, drawCorner, type Prism, type Segment } from "../pacenote/drawing.js";
export { type ClockPrecision, formatClock } from "./clock.js";
export { type CarSample, type CountdownEvent, type CountdownState, StagedCountdown } from "./procedure.js";
export { type Rescheduling, StagedCountdownTest } from "./schedule.js";
export type { CountdownSettings } from "./settings.js";
export { countdownLine } from "./spoken.js";
