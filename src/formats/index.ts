export * from "../notebook/public.js";
export { writeJson } from "./json.js";
export { writeSheet } from "./sheet.js";
