// One flat row for each curve or track: the layout of CSV, of GeoJSON properties and of batch outputs.
// Columns are only ever added, at the end. Null stands for a value that the line does not have.

import type { Alignment, Curve } from "../analysis/measure-curves.js";
import { invalidArgument } from "../errors.js";
import { type CurveSpeeds, speedsOf } from "../network/speeds.js";
import { type CommonTags, commonTags, highwayOf, isRailway, labelOf, type Tags } from "../network/tags.js";
import { plainJson } from "./plain-text.js";

const propertiesOf = (properties?: Tags): string | null => (properties ? plainJson(properties) : null);

export function checkAlignments(tracks: readonly Alignment[]): void {
  if (!Array.isArray(tracks) || !tracks.every((track) => Array.isArray(track?.curves)))
    throw invalidArgument("what measureCurves gives for each track", tracks);
}

/** What a row says of a curve's way, or of its track where that is no map's road. */
function ownerOf({ id, properties }: Curve | Alignment, name: string) {
  const tags = commonTags(properties);
  return { name, id: id ?? null, properties: propertiesOf(properties), tags, isRailway: isRailway(properties) };
}

type Owner = ReturnType<typeof ownerOf>;

function ownersOf(track: Alignment): Owner[] {
  const owners: Owner[] = [];
  for (const [i, curve] of track.curves.entries()) {
    const before = track.curves[i - 1];
    if (before && before.id === curve.id && before.properties === curve.properties) owners.push(owners[i - 1]);
    else if (curve.id === undefined) owners.push(ownerOf(track, track.name));
    else
      owners.push(ownerOf(curve, labelOf(curve.properties) ?? (highwayOf(curve.properties) ? curve.id : track.name)));
  }
  return owners;
}

function rowOf(curve: Curve, index: number, track: Alignment, owner: Owner, speeds: CurveSpeeds) {
  const { start, end, center } = curve;
  const { properties, tags } = owner;
  // The model is of cars.
  const forCars = (speed: number | null): number | null => (owner.isRailway ? null : speed);
  return {
    track: owner.name,
    id: owner.id,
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
    /** As JSON. */
    properties,
    /** The id and length of the whole track, along which the distances count. */
    road: track.id ?? null,
    roadLength: track.length,
    highway: tags.highway,
    name: tags.name,
    ref: tags.ref,
    maxspeed: tags.maxspeed,
    surface: tags.surface,
    oneway: tags.oneway,
    straightBefore: speeds.straightBefore,
    straightAfter: speeds.straightAfter,
    comfortSpeed: forCars(speeds.comfortSpeed),
    speedDropForward: forCars(speeds.speedDropForward),
    speedDropBackward: forCars(speeds.speedDropBackward),
    speedDrop: forCars(Math.max(speeds.speedDropForward ?? 0, speeds.speedDropBackward ?? 0)),
  };
}

export type CurveRow = ReturnType<typeof rowOf>;

/** A track's curves as flat objects, which all have the same keys in the same order. */
export function curveRows(track: Alignment): CurveRow[] {
  checkAlignments([track]);
  const owners = ownersOf(track);
  const speeds = speedsOf(
    track,
    owners.map(({ tags }) => tags),
  );
  return track.curves.map((curve, i) => rowOf(curve, i, track, owners[i], speeds[i]));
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
    properties: propertiesOf(track.properties),
  };
}

export type TrackRow = ReturnType<typeof trackRow>;

/** `strings` is a list of them. */
export type ColumnType = "string" | "strings" | "integer" | "number" | "boolean";

export const TAG_COLUMNS: Readonly<Record<keyof CommonTags, ColumnType>> = {
  highway: "string",
  name: "string",
  ref: "string",
  maxspeed: "number",
  surface: "string",
  oneway: "boolean",
};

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
  road: "string",
  roadLength: "number",
  ...TAG_COLUMNS,
  straightBefore: "number",
  straightAfter: "number",
  comfortSpeed: "number",
  speedDropForward: "number",
  speedDropBackward: "number",
  speedDrop: "number",
};
