export { heapBase } from "../heap";
export { measureSteps, measureTurns } from "../road/steps";
export { partition } from "./partition";
export { planElements } from "./plan";
export { unroll } from "./points";
export { refine } from "./refine";
export { settle } from "./settle";
