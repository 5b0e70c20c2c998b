export { type ParsedCall, type ParsedNote, type ParseOptions, parseNote } from "../pacenote/parse-note.js";
