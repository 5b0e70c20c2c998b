// One flat row for each curve or track: the layout of CSV, of GeoJSON properties and of batch outputs.
// Columns are only ever added, at the end. Null stands for a value that the line does not have.

import { invalidArgument } from "../errors.js";
import type { Alignment, Curve } from "../road/curves/types.js";
import { plainJson } from "./plain-text.js";

const propertiesOf = ({ properties }: Alignment): string | null => (properties ? plainJson(properties) : null);

export function checkAlignments(tracks: readonly Alignment[]): void {
  if (!Array.isArray(tracks) || !tracks.every((track) => Array.isArray(track?.curves)))
    throw invalidArgument("what measureCurves gives for each track", tracks);
}

function rowOf(curve: Curve, index: number, track: Alignment, properties: string | null) {
  const { start, end, center } = curve;
  return {
    track: track.name,
    id: track.id ?? null,
    curve: index + 1,
    startDistance: start.distance,
    endDistance: end.distance,
    direction: curve.direction,
    radius: curve.radius,
    radiusLow: curve.radiusLow,
    radiusHigh: curve.radiusHigh,
    angleDegrees: curve.angleDegrees,
    length: curve.length,
    entrySpiral: curve.entrySpiral,
    exitSpiral: curve.exitSpiral,
    rmse: curve.rmse,
    degreeOfCurve: curve.degreeOfCurve,
    class: curve.class,
    centerX: center.x,
    centerY: center.y,
    centerLat: center.lat ?? null,
    centerLon: center.lon ?? null,
    ids: curve.ids,
    /** The track's own, as JSON. */
    properties,
  };
}

export type CurveRow = ReturnType<typeof rowOf>;

/** A track's curves as flat objects, which all have the same keys in the same order. */
export function curveRows(track: Alignment): CurveRow[] {
  checkAlignments([track]);
  const properties = propertiesOf(track);
  return track.curves.map((curve, index) => rowOf(curve, index, track, properties));
}

/** A whole track as one flat object. */
export function trackRow(track: Alignment) {
  checkAlignments([track]);
  const { curves } = track;
  return {
    track: track.name,
    id: track.id ?? null,
    length: track.length,
    curviness: track.curviness,
    curves: curves.length,
    smallestRadius: curves.length > 0 ? curves.reduce((least, { radius }) => Math.min(least, radius), Infinity) : null,
    accuracy: track.accuracy,
    properties: propertiesOf(track),
  };
}

export type TrackRow = ReturnType<typeof trackRow>;

/** `strings` is a list of them. */
export type ColumnType = "string" | "strings" | "integer" | "number";

export const CURVE_COLUMNS: Readonly<Record<keyof CurveRow, ColumnType>> = {
  track: "string",
  id: "string",
  curve: "integer",
  startDistance: "number",
  endDistance: "number",
  direction: "string",
  radius: "number",
  radiusLow: "number",
  radiusHigh: "number",
  angleDegrees: "number",
  length: "number",
  entrySpiral: "number",
  exitSpiral: "number",
  rmse: "number",
  degreeOfCurve: "number",
  class: "string",
  centerX: "number",
  centerY: "number",
  centerLat: "number",
  centerLon: "number",
  ids: "strings",
  properties: "string",
};
