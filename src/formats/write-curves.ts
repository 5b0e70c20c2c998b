import type { Alignment, Curve } from "../analysis/measure-curves.js";
import { CornerfitError, counted, invalidOption, shown } from "../errors.js";
import { labelOf } from "../network/tags.js";
import { checkOptionNames } from "../options.js";
import { curveLines, isOnEarth } from "./curve-lines.js";
import { CURVE_COLUMNS, checkAlignments, curveRows } from "./curve-rows.js";
import { plainJson, plainText, resultJson, textTable } from "./plain-text.js";
import { lineGeometry } from "./write-geojson.js";
import { csvLine } from "./write-notes.js";

/** The unit of the columns and that of a track's length, each with its size in metres. */
const SHEET_UNITS = {
  metres: { short: "m", shortSize: 1, long: "km", per: "km", longSize: 1000 },
  feet: { short: "ft", shortSize: 0.3048, long: "miles", per: "mile", longSize: 1609.344 },
};
export type CurveUnits = keyof typeof SHEET_UNITS;

function cellsOf(curve: Curve, index: number, unit: number): string[] {
  const whole = (metres: number): string => (metres / unit).toFixed(0);
  const { entrySpiral, exitSpiral } = curve;
  return [
    String(index + 1),
    whole(curve.start.distance),
    whole(curve.length),
    curve.direction,
    whole(curve.radius),
    `${Math.floor(curve.radiusLow / unit)} to ${Math.ceil(curve.radiusHigh / unit)}`,
    `${curve.angleDegrees.toFixed(0)}°`,
    entrySpiral + exitSpiral > 0 ? `${whole(entrySpiral)}, ${whole(exitSpiral)}` : "",
    (curve.rmse / unit).toFixed(2),
    curve.class,
  ];
}

function sheetOf({ name, id, length, curviness, curves }: Alignment, units: CurveUnits): string {
  const { short, shortSize, long, per, longSize } = SHEET_UNITS[units];
  const label = plainText(id === undefined || id === name ? name : `${name} (${id})`.trim());
  const turning = `${((curviness * longSize) / 1000).toFixed(0)}° a ${per}`;
  const title = `${label}: ${(length / longSize).toFixed(2)} ${long}, ${counted(curves.length, "curve")}, ${turning}\n`;
  if (curves.length === 0) return title;
  const [start, metres, radius, spirals, rmse] = ["Start", "Length", "Radius", "Spirals", "RMSE"].map(
    (figure) => `${figure} (${short})`,
  );
  const headings = ["#", start, metres, "Turn", radius, "95% interval", "Angle", spirals, rmse, "Class"];
  const rows = curves.map((curve, index) => cellsOf(curve, index, shortSize));
  // A road that was joined from a map's ways may change its name.
  const ways = curves.map((curve) => labelOf(curve.properties) ?? curve.id ?? name);
  if (
    curves.some(
      (curve, i) => curve.id !== undefined && ways[i] !== name && (curve.id !== id || labelOf(curve.properties)),
    )
  ) {
    headings.push("Way");
    for (const [i, row] of rows.entries()) row.push(ways[i]);
  }
  return `${title}\n${textTable(headings, rows, [3, 9, 10])}`;
}

/** Each track's curves as an aligned sheet. */
export function writeCurveSheet(tracks: readonly Alignment[], options: { units?: CurveUnits } = {}): string {
  checkAlignments(tracks);
  checkOptionNames(options, { units: true });
  const { units = "metres" } = options;
  if (!Object.hasOwn(SHEET_UNITS, units)) throw invalidOption("units", "metres or feet", units);
  return tracks.map((track) => sheetOf(track, units)).join("\n");
}

/** The JSON of `cornerfit curves`. */
export function writeCurveJson(tracks: readonly Alignment[]): string {
  checkAlignments(tracks);
  return resultJson({ tracks });
}

/** A header, and a row for each curve of each track. Spaces part a curve's ids. */
export function writeCurveCsv(tracks: readonly Alignment[]): string {
  checkAlignments(tracks);
  const rows = tracks.flatMap(curveRows).map((row) => Object.values({ ...row, ids: row.ids.join(" ") }));
  return [Object.keys(CURVE_COLUMNS), ...rows].map(csvLine).join("");
}

function featuresOf(track: Alignment): string[] {
  if (!isOnEarth(track)) {
    const cause = `GeoJSON needs latitude and longitude, and ${shown(track.name)} is in metres`;
    throw new CornerfitError("invalid-option", `${cause}; write JSON or CSV instead.`);
  }
  const lines = curveLines(track);
  return curveRows(track).map((row, i) => {
    const { properties = null } = track.curves[i].id === undefined ? track : track.curves[i];
    return plainJson({ type: "Feature", properties: { ...row, properties }, geometry: lineGeometry(lines[i]) });
  });
}

/** A feature for each curve, drawn as it was fitted. */
export function writeCurveGeoJson(tracks: readonly Alignment[]): string {
  checkAlignments(tracks);
  const features = tracks.flatMap(featuresOf);
  const summary = plainJson(
    tracks.map(({ name, id, length, curviness, warnings }) => ({ name, id, length, curviness, warnings })),
  );
  return `{"type":"FeatureCollection","schemaVersion":1,"tracks":${summary},"features":[\n${features.join(",\n")}\n]}\n`;
}
