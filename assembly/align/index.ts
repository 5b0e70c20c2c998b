export { heapBase } from "../heap";
export { orient } from "./orient";
export { partition } from "./partition";
export { planElements } from "./plan";
export { guessFiner, unroll } from "./points";
export { refine } from "./refine";
export { settle } from "./settle";
