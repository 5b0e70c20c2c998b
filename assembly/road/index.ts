export { configureCorners, findCorners } from "./corners";
export { configureCrests, findCrests } from "./crests";
export { smoothLegs } from "./legs";
export { accumulateSteps, configureSamples, interpolate, measureReaches, placeSamples, spreadTurns } from "./resample";
export { setWindow, smooth, smoothPositions } from "./smooth";
export { measureSteps, measureTurns } from "./steps";
export { largestSize, sumOf } from "./sums";
export { survey } from "./survey";
export { groupMeans, groupNearby } from "./thin";
