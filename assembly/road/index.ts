export { heapBase } from "../heap";
export { calm, square } from "./calm";
export { findChords } from "./chords";
export { configureCorners, findCorners, measureBends } from "./corners";
export { configureCrests, findCrests } from "./crests";
export { smoothLegs } from "./legs";
export {
  accumulateSteps,
  configureSamples,
  interpolate,
  measureReaches,
  measureSwings,
  placeSamples,
  spreadTurns,
} from "./resample";
export { setWindow, smooth, smoothPositions } from "./smooth";
export { measureSteps, measureTurns } from "./steps";
export { survey } from "./survey";
export { measureSwerves } from "./swerves";
export { groupMeans, groupNearby } from "./thin";
