export { heapBase } from "../heap";
export { configureFitLine, fitLine } from "./fit";
export { findPlaces, indexNodes } from "./places";
export { chooseRoute } from "./route";
