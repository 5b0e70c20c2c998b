export { heapBase } from "../heap";
export { beginOutline, growOutline } from "./grow";
