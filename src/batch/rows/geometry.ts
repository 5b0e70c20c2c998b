import { wrapLongitude } from "../../driveline/projection.js";
import { lineGeometry, type Position, rounded } from "../../formats/write-geojson.js";
import { valueAt } from "../../road/nearest.js";
import { indexAt, modelOf, type Road, samplesOf } from "../../road/road.js";

export type { Position };
export type Geometry =
  { type: "LineString"; coordinates: Position[] } | { type: "MultiLineString"; coordinates: Position[][] };

/** A sample is left out until the road has turned by this many radians, or run this many metres, since the last one. */
const COARSEST = { turn: 0.04, metres: 30 };

function positionsBetween(road: Road, start: number, end: number): Position[] {
  const { lat = [], lon = [], turning } = samplesOf(road);
  const at = (index: number): Position => [rounded(wrapLongitude(valueAt(lon, index))), rounded(valueAt(lat, index))];
  const [from, to] = [indexAt(road, start), indexAt(road, end)];
  const positions = [at(from)];
  for (let i = Math.floor(from) + 1, kept = from, turn = 0; i < to; i++) {
    turn += Math.abs(turning[i]);
    if (turn < COARSEST.turn && (i - kept) * road.step < COARSEST.metres) continue;
    positions.push(at(i));
    [kept, turn] = [i, 0];
  }
  positions.push(at(to));
  return positions;
}

/** The road from `start` on, also across a lap's seam. Null for a road in metres, which has no place on the earth. */
export function geometryAlong(road: Road, start: number, length: number): Geometry | null {
  if (!samplesOf(road).lat) return null;
  const beyond = start + length - road.length;
  const rest = beyond > 1e-6 ? positionsBetween(road, 0, beyond) : [];
  return lineGeometry(positionsBetween(road, start, start + length).concat(rest)) as Geometry;
}

/** A map's road by its own nodes, or by those between two of them, and any other by its true fixes. So it reads back the same. */
export function geometryOfRoad(road: Road, points?: readonly [first: number, last: number]): Geometry | null {
  const { recording, fixes, rows } = modelOf(road);
  const { lat, lon } = recording.ways ? recording : fixes.line;
  if (!lat || !lon) return null;
  const [from, to] = points ?? (recording.ways ? rows : [fixes.first, fixes.last]);
  const positions: Position[] = [];
  for (let i = Math.min(from, to); i <= Math.max(from, to); i++)
    positions.push([rounded(wrapLongitude(lon[i])), rounded(lat[i])]);
  return lineGeometry(from > to ? positions.reverse() : positions) as Geometry;
}

export function joinedGeometry(parts: readonly (Geometry | null)[]): Geometry | null {
  const lines = parts.flatMap((part) => (part?.type === "LineString" ? [part.coordinates] : (part?.coordinates ?? [])));
  return lines.length > 0 ? { type: "MultiLineString", coordinates: lines } : null;
}
