import { MOST_POINTS } from "../driveline/driveline.js";
import { CornerfitError, counted, within } from "../errors.js";
import { option, type Phrase, say } from "../messages/phrase.js";

/** For a file and for what it unpacks to. JavaScript's longest string is only a little longer. */
export const MOST_BYTES = 500_000_000;
export const MOST_NESTING = 256;
/** A JSON document is parsed whole, and each of its values takes memory. */
export const MOST_JSON_VALUES = 50_000_000;
export const MOST_TRACKS = 100_000;
export const LONGEST_ROW = 1_000_000;

function refuse(rule: string | Phrase): never {
  throw new CornerfitError("limit-exceeded", rule);
}

const STREAMED = "cornerfit batch streams PBF, GeoParquet and GeoJSON sequences of any size";
const SMALLER_FILE = `split it, or cut a map down with osmium tags-filter or osmium extract. Only ${STREAMED}.`;

export function checkFileSize(bytes: number): void {
  if (bytes > MOST_BYTES) refuse(`A file may hold ${MOST_BYTES / 1e6} MB at most; ${SMALLER_FILE}`);
}

export function checkUnpackedSize(bytes: number): void {
  if (bytes > MOST_BYTES) refuse(`A file may unpack to ${MOST_BYTES / 1e6} MB at most; ${SMALLER_FILE}`);
}

export function checkNesting(depth: number): void {
  if (depth > MOST_NESTING) refuse(`A file may be nested ${MOST_NESTING} levels deep at most.`);
}

export function checkJsonValues(count: number): void {
  if (count > MOST_JSON_VALUES) refuse(`A JSON file may hold ${MOST_JSON_VALUES / 1e6} million values at most.`);
}

export function checkRowLength(characters: number): void {
  if (characters > LONGEST_ROW) refuse(`A table's row may hold ${LONGEST_ROW / 1e6} million characters at most.`);
}

const SPLIT = "at most; split it, or give a long table to cornerfit batch.";

/** Over all its tracks, as they are in memory together. */
export function checkFilePoints(count: number): void {
  if (count > MOST_POINTS) refuse(`A file may hold ${counted(MOST_POINTS, "point")} ${SPLIT}`);
}

/** Refuses too many points before any is parsed. The global pattern `point` matches each once. */
export function checkPointsIn(text: string, point: RegExp): void {
  // The shortest point is like "1,2 ".
  if (text.length < 4 * MOST_POINTS) return;
  point.lastIndex = 0;
  for (let count = 1; point.test(text); count++) checkFilePoints(count);
}

export function checkTrackCount(count: number): void {
  if (count > MOST_TRACKS) refuse(`A file may hold ${counted(MOST_TRACKS, "track")} or segments ${SPLIT}`);
}

/** Outside a batch, a network's roads are all in memory together, and this many fit in a heap of 2 GB. */
export const MOST_WAYS = 500_000;

export function checkNetworkSize(ways: number, points = 0): void {
  if (ways <= MOST_WAYS && points <= MOST_POINTS) return;
  const rule = `A network that is read whole may hold ${counted(MOST_WAYS, "way")} and ${counted(MOST_POINTS, "point")} at most`;
  const smaller = say`choose fewer ways with ${option("tags")}, or cut out an area with osmium extract or ogr2ogr -spat`;
  refuse(say`${rule}; ${STREAMED}. Or ${smaller}.`);
}

/** The number, from 1, of the line that holds character `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export function lastLine(text: string): number {
  return lineAt(text, text.trimEnd().length);
}

/** Refuses a row that is too long before it is split into cells. */
export function checkRowLengths(text: string): void {
  for (let start = 0; text.length - start > LONGEST_ROW; ) {
    const next = text.lastIndexOf("\n", start + LONGEST_ROW) + 1;
    if (next <= start) within(`line ${lineAt(text, start)}`, () => checkRowLength(text.length - start));
    start = next;
  }
}
