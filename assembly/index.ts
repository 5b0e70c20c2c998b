export { fitCircles } from "./fit/batch";
export { configureFit } from "./fit/item";
export { gradeCorners } from "./grades";
export { configureMeasure, measureCorners } from "./measure";
export * from "./road/index";
export { rebaseOffsets } from "./window";

/** Where the kernels' own static data ends; the memory above it is the caller's to lay out. */
export function heapBase(): usize {
  return __heap_base;
}
