// The map grids on which a line in degrees is drawn. Both are transverse Mercator, which keeps angles.

import type { GeographicPoint } from "../../driveline/forms.js";
import type { Grid, ProjectionName } from "../../driveline/grid.js";
import { wrapLongitude } from "../../driveline/projection.js";
import { CornerfitError } from "../../errors.js";
import { RADIANS } from "../../geometry/points.js";
import { option, say } from "../../messages/phrase.js";
import { N, RECTIFYING_RADIUS } from "../../network/transverse-mercator.js";

export interface Projection {
  grid: Grid;
  /** As PROJ takes it. */
  proj: string;
  project(place: GeographicPoint): { x: number; y: number };
}

interface Parameters {
  lat: number;
  lon: number;
  scale: number;
  east: number;
  north: number;
}

/** Krüger's series in the third flattening, which to this order is good to 0.1 mm within `WIDEST`. */
const SERIES = [
  N / 2 - (2 * N ** 2) / 3 + (5 * N ** 3) / 16 + (41 * N ** 4) / 180,
  (13 * N ** 2) / 48 - (3 * N ** 3) / 5 + (557 * N ** 4) / 1440,
  (61 * N ** 3) / 240 - (103 * N ** 4) / 140,
  (49561 * N ** 4) / 161280,
];
const ECCENTRICITY = (2 * Math.sqrt(N)) / (1 + N);
/** Metres from the central meridian, where lengths are stretched by a tenth. */
const WIDEST = 3_000_000;

function fromMeridian(lat: number, lonFromMeridian: number): { x: number; y: number } {
  const [phi, lambda] = [lat * RADIANS, lonFromMeridian * RADIANS];
  const conformal = Math.sinh(Math.asinh(Math.tan(phi)) - ECCENTRICITY * Math.atanh(ECCENTRICITY * Math.sin(phi)));
  const up = Math.atan2(conformal, Math.cos(lambda));
  const across = Math.asinh(Math.sin(lambda) / Math.hypot(conformal, Math.cos(lambda)));
  let [x, y] = [across, up];
  for (const [i, term] of SERIES.entries()) {
    const order = 2 * (i + 1);
    x += term * Math.cos(order * up) * Math.sinh(order * across);
    y += term * Math.sin(order * up) * Math.cosh(order * across);
  }
  if (Math.abs(RECTIFYING_RADIUS * across) <= WIDEST) return { x: RECTIFYING_RADIUS * x, y: RECTIFYING_RADIUS * y };
  const remedy = say`Pick one with ${option("track")}, or write GeoJSON`;
  throw new CornerfitError("limit-exceeded", say`The lines reach too far east and west for one map grid. ${remedy}.`);
}

function wktOf(name: string, { lat, lon, scale, east, north }: Parameters): string {
  const datum = 'DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]]';
  const degrees = `GEOGCS["WGS 84",${datum},PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]`;
  const parameters = Object.entries({
    latitude_of_origin: lat,
    central_meridian: lon,
    scale_factor: scale,
    false_easting: east,
    false_northing: north,
  }).map(([key, value]) => `PARAMETER["${key}",${value}]`);
  return `PROJCS["${name}",${degrees},PROJECTION["Transverse_Mercator"],${parameters.join()},UNIT["metre",1]]`;
}

function transverseMercator(name: string, proj: string, parameters: Parameters, epsg?: number): Projection {
  const { scale, east, north } = parameters;
  const origin = fromMeridian(parameters.lat, 0);
  return {
    grid: { unit: "metre", name, epsg, wkt: wktOf(name, parameters) },
    proj: `${proj} +datum=WGS84 +units=m +no_defs`,
    project({ lat, lon }) {
      const { x, y } = fromMeridian(lat, lon - parameters.lon);
      return { x: east + scale * x, y: north + scale * (y - origin.y) };
    },
  };
}

/** The middle of the box around some places, also across the date line. */
function middleOf(places: readonly GeographicPoint[]): GeographicPoint {
  const middle = (values: number[]): number =>
    (values.reduce((a, b) => Math.min(a, b)) + values.reduce((a, b) => Math.max(a, b))) / 2;
  const [first] = places;
  const lon = first.lon + middle(places.map((place) => wrapLongitude(place.lon - first.lon)));
  return { lat: middle(places.map(({ lat }) => lat)), lon: wrapLongitude(lon) };
}

export function projectionFor(places: readonly GeographicPoint[], name: ProjectionName): Projection {
  const middle = middleOf(places);
  if (name === "local") {
    const [lat, lon] = [middle.lat, middle.lon].map((degrees) => Number(degrees.toFixed(4)));
    const proj = `+proj=tmerc +lat_0=${lat} +lon_0=${lon} +k=1 +x_0=0 +y_0=0`;
    return transverseMercator("WGS 84 / local transverse Mercator", proj, { lat, lon, scale: 1, east: 0, north: 0 });
  }
  const [zone, isSouth] = [Math.min(60, Math.floor((middle.lon + 180) / 6) + 1), middle.lat < 0];
  return transverseMercator(
    `WGS 84 / UTM zone ${zone}${isSouth ? "S" : "N"}`,
    `+proj=utm +zone=${zone}${isSouth ? " +south" : ""}`,
    { lat: 0, lon: 6 * zone - 183, scale: 0.9996, east: 500_000, north: isSouth ? 10_000_000 : 0 },
    (isSouth ? 32700 : 32600) + zone,
  );
}
