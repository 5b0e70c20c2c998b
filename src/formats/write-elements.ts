// The elements of fitted polylines as a sheet, CSV, JSON or GeoJSON.

import type { FittedPolyline } from "../analysis/fit-polyline.js";
import { type Anchor, footingFinder, spansBetween } from "../driveline/rolling.js";
import { CornerfitError, counted, invalidArgument, shown } from "../errors.js";
import { angleOf } from "../geometry/elements.js";
import { RADIANS } from "../geometry/points.js";
import { ELEMENT_TYPES } from "../kernel/elements.js";
import { cornerBetween, isRing } from "./cad/pieces.js";
import { plainJson, plainText, resultJson, textTable } from "./plain-text.js";
import { lineGeometry } from "./write-geojson.js";
import { csvLine } from "./write-notes.js";

function checkPolylines(tracks: readonly FittedPolyline[]): void {
  if (Array.isArray(tracks) && tracks.every((track) => track?.elements?.length > 0 && track.tolerance > 0)) return;
  throw invalidArgument("what fitPolyline gives for each line", tracks);
}

const radiusOf = (curvature: number): number | null => (curvature === 0 ? null : 1 / Math.abs(curvature));

/** Columns are only ever added, at the end. Curvatures and angles are positive to the left. */
function rowsOf(track: FittedPolyline) {
  const { elements } = track;
  const properties = track.properties ? plainJson(track.properties) : null;
  return elements.map((element, i) => {
    const { type, start, heading, length, startCurvature, endCurvature } = element;
    const end = elements[i + 1]?.start ?? track.end;
    const before = i > 0 || isRing(elements) ? elements.at(i - 1) : undefined;
    const arc = type === "arc" ? 1 / startCurvature : undefined;
    return {
      track: track.name,
      id: track.id ?? null,
      element: i + 1,
      type,
      startDistance: start.distance,
      endDistance: element.endDistance,
      startX: start.x,
      startY: start.y,
      endX: end.x,
      endY: end.y,
      heading,
      length,
      startCurvature,
      endCurvature,
      radius: radiusOf(Math.max(Math.abs(startCurvature), Math.abs(endCurvature))),
      circleX: arc ? start.x - arc * Math.sin(heading) : null,
      circleY: arc ? start.y + arc * Math.cos(heading) : null,
      angleDegrees: angleOf(element) / RADIANS,
      cornerDegrees: before ? cornerBetween(before, element) / RADIANS : 0,
      startLat: start.lat ?? null,
      startLon: start.lon ?? null,
      maxError: track.maxError,
      properties,
    };
  });
}

const sideOf = (turn: number): string => (turn > 0 ? "left" : "right");

function sheetOf(track: FittedPolyline): string {
  const { name, id, elements, tolerance, maxError } = track;
  const figure = (length: number): string =>
    length.toFixed(Math.min(100, Math.max(0, 1 - Math.floor(Math.log10(tolerance)))));
  const bend = (curvature: number): string =>
    curvature === 0 ? "straight" : `${figure(1 / Math.abs(curvature))} ${sideOf(curvature)}`;
  const degrees = (angle: number): string => (angle === 0 ? "" : `${Math.abs(angle).toFixed(1)}° ${sideOf(angle)}`);
  const rows = rowsOf(track).map((row) => [
    String(row.element),
    row.type,
    figure(row.startX),
    figure(row.startY),
    degrees(row.cornerDegrees),
    figure(row.length),
    { line: "", arc: bend(row.endCurvature), spiral: `${bend(row.startCurvature)} to ${bend(row.endCurvature)}` }[
      row.type
    ],
    row.type === "line" ? "" : `${Math.abs(row.angleDegrees).toFixed(1)}°`,
  ]);
  const counts = ELEMENT_TYPES.flatMap((type) => {
    const count = elements.filter((element) => element.type === type).length;
    return count > 0 ? counted(count, type) : [];
  });
  const unit = track.grid?.unit ?? (track.end.lat === undefined ? undefined : "metre");
  const label = plainText(id === undefined || id === name ? name : `${name} (${id})`.trim());
  const error = `maximum error ${Number(maxError.toPrecision(3))} of ${tolerance}${unit ? ` (unit: ${unit})` : ""}`;
  const headings = ["#", "Type", "Start x", "Start y", "Corner", "Length", "Radius", "Angle"];
  return `${label}: ${counts.join(", ")}, ${error}\n\n${textTable(headings, rows, [1, 4, 6])}`;
}

/** Each polyline's elements as an aligned sheet. */
export function writeElementSheet(tracks: readonly FittedPolyline[]): string {
  checkPolylines(tracks);
  return tracks.map(sheetOf).join("\n");
}

/** The JSON of `cornerfit curves --tolerance`. */
export function writeElementJson(tracks: readonly FittedPolyline[]): string {
  checkPolylines(tracks);
  return resultJson({ tracks });
}

/** A header, and a row for each element of each polyline. */
export function writeElementCsv(tracks: readonly FittedPolyline[]): string {
  checkPolylines(tracks);
  const rows = tracks.flatMap(rowsOf);
  return rows.length > 0 ? [Object.keys(rows[0]), ...rows.map(Object.values)].map(csvLine).join("") : "";
}

/** GeoJSON has no arcs. Its chords keep within this share of the tolerance of them, or within this many metres. */
const CHORDS = { share: 0.1, finest: 0.001, longest: 500 };

function featuresOf(track: FittedPolyline): string[] {
  const { elements, end } = track;
  if (end.lat === undefined) {
    const cause = `GeoJSON needs latitude and longitude, and ${shown(track.name)} has none`;
    throw new CornerfitError("invalid-option", `${cause}; write JSON, CSV or DXF instead.`);
  }
  const anchors = [...elements.map(({ start }) => start), end] as Anchor[];
  const spans = spansBetween(elements, anchors, isRing(elements));
  const sagitta = Math.max(CHORDS.finest, CHORDS.share * track.tolerance);
  const positionOf = ({ lon, lat }: Anchor): [number, number] => [Number(lon.toFixed(9)), Number(lat.toFixed(9))];
  return rowsOf(track).map((row, i) => {
    const step = Math.min(CHORDS.longest, Math.sqrt(8 * sagitta * (row.radius ?? Infinity)));
    const steps = Math.ceil(row.length / step);
    const footingAt = footingFinder(elements[i], spans[i]);
    const inner = Array.from({ length: steps - 1 }, (_, k) => footingAt((k + 1) / steps));
    const geometry = lineGeometry([anchors[i], ...inner, anchors[i + 1]].map(positionOf));
    return plainJson({ type: "Feature", properties: { ...row, properties: track.properties ?? null }, geometry });
  });
}

/** A feature for each element of lines that were in degrees. */
export function writeElementGeoJson(tracks: readonly FittedPolyline[]): string {
  checkPolylines(tracks);
  const features = tracks.flatMap(featuresOf);
  const summary = plainJson(tracks.map(({ elements, end, properties, ...track }) => track));
  return `{"type":"FeatureCollection","schemaVersion":1,"tracks":${summary},"features":[\n${features.join(",\n")}\n]}\n`;
}
