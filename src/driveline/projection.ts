import geographiclib from "geographiclib-geodesic";
import { CornerfitError, shown } from "../errors.js";
import { RADIANS, refuseBigInts } from "../geometry/points.js";
import type { PointColumns } from "../kernel/line.js";
import { warning } from "../messages/warnings.js";
import { checkPointCount, type Driveline, MEASURED_COLUMNS } from "./driveline.js";
import { runsFromEast } from "./line.js";

/** A line in WGS 84 degrees. The other columns are those of a `Driveline`. */
export interface GeographicLine extends Omit<Driveline, "x" | "y" | "lat" | "lon"> {
  lat: ArrayLike<number>;
  lon: ArrayLike<number>;
}

/** One step of a line: its metres east and north as it sets out, and how far north turns on the way, in radians. */
interface Step {
  east: number;
  north: number;
  convergence: number;
}

/** On a sphere, which is near enough where only a size matters. */
export const METRES_PER_DEGREE = 111_195;
const EQUATORIAL_RADIUS = 6378137;
const FLATTENING = 1 / 298.257223563;
const ECCENTRICITY_SQUARED = FLATTENING * (2 - FLATTENING);
/** Up to here the mid-latitude formula is within 1e-8 of the geodesic. */
const SHORT_STEP_DEGREES = 0.01;
/** Receivers without a fix report about 0,0, where there is open sea for more than four degrees all round. */
const NO_FIX_DEGREES = 1;

function stepBetween(lat1: number, lon1: number, lat2: number, lon2: number): Step {
  const across = wrapLongitude(lon2 - lon1);
  if (Math.abs(across) > SHORT_STEP_DEGREES || Math.abs(lat2 - lat1) > SHORT_STEP_DEGREES) {
    const { s12 = 0, azi1 = 0, azi2 = 0 } = geographiclib.Geodesic.WGS84.Inverse(lat1, lon1, lat2, lon2);
    const bearing = azi1 * RADIANS;
    return { east: s12 * Math.sin(bearing), north: s12 * Math.cos(bearing), convergence: (azi2 - azi1) * RADIANS };
  }
  const middle = ((lat1 + lat2) / 2) * RADIANS;
  const sine = Math.sin(middle);
  const squeeze = 1 - ECCENTRICITY_SQUARED * sine * sine;
  const normalRadius = EQUATORIAL_RADIUS / Math.sqrt(squeeze);
  const east = normalRadius * Math.cos(middle) * across * RADIANS;
  const north = ((normalRadius * (1 - ECCENTRICITY_SQUARED)) / squeeze) * (lat2 - lat1) * RADIANS;
  const convergence = across * RADIANS * sine;
  // Those hold at the middle of the step, where north has turned half way.
  return { east: east - (north * convergence) / 2, north: north + (east * convergence) / 2, convergence };
}

export function metresBetween(lat1: number, lon1: number, lat2: number, lon2: number): number {
  const { east, north } = stepBetween(lat1, lon1, lat2, lon2);
  return Math.hypot(east, north);
}

/**
 * Rolls the Earth along the line over a plane. Every step keeps its length and every turn its angle, so no part of a
 * long line is stretched, as it would be far from the centre of a map projection. The first point lands on 0, 0.
 */
export function unroll(lat: ArrayLike<number>, lon: ArrayLike<number>): { x: Float64Array; y: Float64Array } {
  const x = new Float64Array(lat.length);
  const y = new Float64Array(lat.length);
  let northTurned = 0;
  for (let i = 1; i < lat.length; i++) {
    const { east, north, convergence } = stepBetween(lat[i - 1], lon[i - 1], lat[i], lon[i]);
    const cosine = Math.cos(northTurned);
    const sine = Math.sin(northTurned);
    x[i] = x[i - 1] + east * cosine - north * sine;
    y[i] = y[i - 1] + east * sine + north * cosine;
    northTurned += convergence;
  }
  return { x, y };
}

/** Multiples of 4 nanometres, up to the longest track, are subtracted without any rounding. */
const EXACT_PARTS = 2 ** 28;

/** The same from the line's western end, so that its steps are the same to the last bit whichever way it is drawn. */
function unrollEitherWay(lat: Float64Array, lon: Float64Array): ReturnType<typeof unroll> {
  const isTurned = runsFromEast(lon, lat);
  const { x, y } = isTurned ? unroll(lat.toReversed(), lon.toReversed()) : unroll(lat, lon);
  for (const column of [x, y]) {
    if (isTurned) column.reverse();
    const origin = Math.round(column[0] * EXACT_PARTS);
    for (let i = 0; i < column.length; i++) column[i] = (Math.round(column[i] * EXACT_PARTS) - origin) / EXACT_PARTS;
  }
  return { x, y };
}

/** Why a pair is no place on Earth, or undefined if it is one. Longitudes may run from 0 to 360. */
export function degreesFault(lat: number, lon: number): string | undefined {
  if (!(Math.abs(lat) <= 90)) return `a latitude must be from -90 to 90, got ${shown(lat)}`;
  return Math.abs(lon) <= 360 ? undefined : `a longitude must be from -360 to 360, got ${shown(lon)}`;
}

function checkLine(line: GeographicLine): void {
  const count = line?.lat?.length;
  if (count === undefined || line.lon?.length === undefined) {
    throw new CornerfitError("invalid-argument", "A geographic line needs the columns lat and lon.");
  }
  checkPointCount(count);
  for (const name of ["lat", "lon", ...MEASURED_COLUMNS] as const) {
    refuseBigInts(name, line[name]);
    const length = line[name]?.length ?? count;
    if (length === count) continue;
    throw new CornerfitError("invalid-argument", `${name} must have ${count} values as lat has, got ${length}.`);
  }
  checkPlaces(line.lat, line.lon);
}

function checkPlaces(lats: ArrayLike<number>, lons: ArrayLike<number>): void {
  for (let i = 0; i < lats.length; i++) {
    const lat = lats[i];
    const lon = lons[i];
    if (!Number.isFinite(lat) || !Number.isFinite(lon)) {
      throw new CornerfitError("non-finite", `Point ${i + 1} must be finite, got ${shown(lat)}, ${shown(lon)}.`);
    }
    const fault = degreesFault(lat, lon);
    if (fault) throw new CornerfitError("invalid-argument", `Point ${i + 1}: ${fault}.`);
  }
}

/** The indices of the true fixes, or undefined where all are true because none is near 0,0 or the line runs there. */
function trueFixes(lat: ArrayLike<number>, lon: ArrayLike<number>): number[] | undefined {
  let first = 0;
  while (first < lat.length && Math.abs(lat[first]) >= 2 * NO_FIX_DEGREES) first++;
  if (first === lat.length) return undefined;
  const offset = (i: number): number => Math.max(Math.abs(lat[i]), Math.abs(wrapLongitude(lon[i])));
  const away: number[] = [];
  let movesNear = 0;
  for (let i = 0; i < lat.length; i++) {
    if (offset(i) >= 2 * NO_FIX_DEGREES) away.push(i);
    else if (offset(i) >= NO_FIX_DEGREES) return undefined;
    else if (lat[i] !== lat[i - 1] || lon[i] !== lon[i - 1]) movesNear++;
  }
  return away.length === lat.length || movesNear > 10 * away.length ? undefined : away;
}

/** A line in degrees as a `Driveline` in metres, with true lengths and radii. Fixes near 0,0 are dropped. */
export function fromGeographic(line: GeographicLine): Driveline {
  checkLine(line);
  const kept = trueFixes(line.lat, line.lon);
  const copy = (column: ArrayLike<number>): Float64Array =>
    kept ? Float64Array.from(kept, (i) => column[i]) : new Float64Array(column);
  const lat = copy(line.lat);
  const lon = copy(line.lon);
  for (let i = 0; i < lon.length; i++) lon[i] = wrapLongitude(lon[i]);
  const projected: Driveline = Object.assign({}, line, (line.ways ? unrollEitherWay : unroll)(lat, lon), { lat, lon });
  if (!kept) return projected;
  for (const name of MEASURED_COLUMNS) if (line[name]) projected[name] = copy(line[name]);
  const dropped = warning("zero-fixes", { fixes: line.lat.length - kept.length });
  return { ...projected, warnings: [...(line.warnings ?? []), dropped] };
}

/** The same longitude from -180 to 180. */
export function wrapLongitude(degrees: number): number {
  return Math.abs(degrees) <= 180 ? degrees : degrees - 360 * Math.round(degrees / 360);
}

/** Steps this short, over so small an area, make no road in metres; in degrees they are up to 2 km. */
const DEGREE_LIKE = { step: 0.02, extent: 30 };

export function looksLikeDegrees({ x, y }: PointColumns): boolean {
  const isOffEarth = (i: number): boolean =>
    !(Math.min(Math.abs(x[i]), Math.abs(y[i])) <= 90 && Math.max(Math.abs(x[i]), Math.abs(y[i])) <= 360);
  const middle = x.length >> 1;
  // A line in metres may well start at 0,0, but it seldom stays near.
  if (isOffEarth(middle) || isOffEarth(x.length - 1)) return false;
  let [moves, shortMoves, beyond] = [0, 0, 0];
  for (let i = 1; i < x.length; i++) {
    if (isOffEarth(i)) return false;
    const step = Math.abs(x[i] - x[i - 1]) + Math.abs(y[i] - y[i - 1]);
    if (step > 0) moves++;
    if (step > 0 && step < DEGREE_LIKE.step) shortMoves++;
    if (Math.abs(x[i] - x[middle]) + Math.abs(y[i] - y[middle]) > DEGREE_LIKE.extent) beyond++;
  }
  return shortMoves > moves / 2 && beyond < x.length / 2;
}
