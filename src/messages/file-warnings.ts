// The words for what a reader had to repair or assume.

import { counted, shown } from "../errors.js";
import { metres, option, type Phrase, say } from "./phrase.js";

/** A column by its heading, or by its number where it has none. */
type Column = { column: string | number };

export const FILE_WARNINGS = {
  "assumed-columns": (_: object): Phrase =>
    say`The table has no header, so its first column was read as east and its second as north.`,
  "assumed-east": (_: object): Phrase =>
    say`The file gives degrees and no headings, so east was taken as positive. If west is, every left is called right.`,
  "assumed-metres": (_: object): Phrase =>
    say`The table declares no coordinate system, so it was read as true metres. If it is from a web map, add ${option("coordinates", "web-mercator")}.`,
  "assumed-plane": (_: object): Phrase =>
    say`x and y look like degrees, but were taken as they are. If x is the longitude, add ${option("coordinates", "degrees")}; ${option("coordinates", "metres")} says that they are lengths.`,
  "assumed-time": ({ column, isTable }: Column & { isTable: boolean }): Phrase =>
    isTable
      ? say`The column ${shown(column)} was read as the time; ${option("columns.time", "none")} leaves it out.`
      : say`The key ${shown(column)} was read as the time.`,
  "bad-checksums": ({ sentences }: { sentences: number }): Phrase =>
    say`Dropped ${counted(sentences, "sentence")} with a bad checksum.`,
  "cut-off": (_: object): Phrase => say`The file is cut off inside its last row, which was left out.`,
  "ends-ignored": (_: object): Phrase =>
    say`The file's start does not lie before its finish, so neither was used; ${option("reverse")} turns the line round.`,
  "garbled-name": (_: object): Phrase => say`The name is not UTF-8; save the file with that encoding.`,
  "missing-nodes": (_: object): Phrase => say`The extract lacks some of this way's nodes, so it breaks off there.`,
  "missing-positions": ({ count, of }: { count: number; of: "row" | "sentence" }): Phrase =>
    say`Skipped ${counted(count, of)} without a ${of === "row" ? "position" : "fix"}.`,
  "routes-ignored": ({ routes }: { routes: number }): Phrase =>
    say`The file's ${routes === 1 ? "route was" : "routes were"} left out in favour of its track.`,
  "speed-ignored": (_: object): Phrase =>
    say`The logger's speed was left out, as it fits the distances and times in no unit.`,
  "track-skipped": ({ track, cause }: { track?: string; cause: Phrase }): Phrase =>
    say`The track ${shown(track)} was left out. ${cause}`,
  "track-split": ({ jump }: { jump: number }): Phrase =>
    say`The recording resumes ${metres(jump)} from where it broke off, so this part is a track of its own.`,
  "unused-time": ({ column, isTable }: Column & { isTable: boolean }): Phrase =>
    isTable
      ? say`The column ${shown(column)} may hold times, but the rows were taken in the file's order; ${option("columns.time")} names it.`
      : say`The key ${shown(column)} may hold times, but the points were taken in the file's order; rename it "time" to use it.`,
  "void-fixes": (_: object): Phrase => say`Every fix is marked as void; they were read all the same.`,
  "waypoints-ignored": ({ count, reach }: { count: number; reach: number }): Phrase =>
    say`Left out ${counted(count, "waypoint")} that lay more than ${metres(reach)} from the road.`,
};
