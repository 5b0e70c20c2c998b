export { fitCircles } from "./fit/batch";
export { configureFit } from "./fit/item";
export { gradeCorners } from "./grades";
export { heapBase } from "./heap";
export { configureMeasure, measureCorners } from "./measure";
export { rebaseOffsets } from "./window";
