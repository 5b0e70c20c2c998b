import { checkTracks, type Pacenote, type Track } from "../analysis/track.js";
import { counted } from "../errors.js";
import { ANALYZE_OPTIONS, type CallOptions, checkOptions, styleOf } from "../notes/options.js";
import { checkOptionNames } from "../options.js";
import { describesCorner } from "../road/circles.js";
import { plainText, textTable } from "./plain-text.js";

/** The unit of the columns and that of a track's length, each with its size in metres. */
const SHEET_UNITS = {
  metres: { short: "m", shortSize: 1, long: "km", longSize: 1000 },
  yards: { short: "yd", shortSize: 0.9144, long: "miles", longSize: 1609.344 },
};
type Units = (typeof SHEET_UNITS)["metres"];

function rowOf({ start, end, text, measurements, grading }: Pacenote, index: number, { shortSize }: Units): string[] {
  const whole = (metres: number): string => (metres / shortSize).toFixed(0);
  const isFitted = measurements && grading && describesCorner(measurements, grading.angleDegrees);
  const arcs = isFitted ? [measurements.corner1, measurements.corner2 ?? []].flat() : [];
  const worst = arcs.toSorted((a, b) => b.fitQuality - a.fitQuality).at(0);
  return [
    String(index + 1),
    whole(start.distance),
    text,
    grading ? whole(grading.tightestRadius) : "",
    grading ? `${grading.angleDegrees.toFixed(0)}°` : "",
    whole(end.distance - start.distance),
    worst ? `${worst.fitQuality.toFixed(3)} ${worst.fitRating}` : "",
  ];
}

function sheetOf({ name, length, pacenotes }: Track, units: Units): string {
  const title = `${plainText(name)}: ${(length / units.longSize).toFixed(2)} ${units.long}, ${counted(pacenotes.length, "note")}\n`;
  const rows = pacenotes.map((note, index) => rowOf(note, index, units));
  const [distance, radius, metres] = ["Distance", "Radius", "Length"].map((figure) => `${figure} (${units.short})`);
  const headings = ["#", distance, "Call", radius, "Angle", metres, "Fit"];
  return rows.length > 0 ? `${title}\n${textTable(headings, rows, [2, 6])}` : title;
}

/** Each track's notes as an aligned sheet. Give the options of the analysis, so that its units match the calls'. */
export function writeSheet(tracks: readonly Track[], options: CallOptions = {}): string {
  checkTracks(tracks);
  checkOptionNames(options, ANALYZE_OPTIONS);
  checkOptions(options);
  const chosen = SHEET_UNITS[styleOf(options).units];
  return tracks.map((track) => sheetOf(track, chosen)).join("\n");
}
