import { checkTracks, type Track } from "../analysis/track.js";
import { NOTE_HEADINGS, type NoteValue, noteRows } from "./note-rows.js";
import { plainText, resultJson } from "./plain-text.js";

/** Spaces part the items of a list. */
export function csvCell(value: NoteValue): string {
  if (Array.isArray(value)) return csvCell(value.join(" "));
  if (typeof value !== "string") return value === null ? "" : String(value);
  // An apostrophe keeps a spreadsheet from running the text, also where it splits cells at semicolons.
  const text = plainText(value).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One line of CSV with its line end. Text stays text in a spreadsheet and on a terminal. */
export function csvLine(values: readonly NoteValue[]): string {
  return `${values.map(csvCell).join(",")}\n`;
}

/** A header, and a row for each note of each track. */
export function writeCsv(tracks: readonly Track[]): string {
  checkTracks(tracks);
  return [NOTE_HEADINGS, ...tracks.flatMap(noteRows).map(Object.values)].map(csvLine).join("");
}

/** The JSON of `cornerfit analyze`. */
export function writeJson(tracks: readonly Track[]): string {
  checkTracks(tracks);
  return resultJson({ tracks });
}
