export { heapBase } from "../heap";
export { measureSteps, measureTurns } from "../road/steps";
export { partition } from "./partition";
export { placePieces } from "./place";
export { unroll } from "./points";
export { refine } from "./refine";
