// UTM and its kin keep lengths true only near their central meridian. Far from it, a road is put back into degrees.
import type { Values } from "../driveline/raw-line.js";
import { RADIANS } from "../geometry/points.js";

/** A transverse Mercator zone whose northings count from the equator. */
export interface Zone {
  meridian: number;
  scale: number;
  falseEasting: number;
  falseNorthing: number;
}

/** Metres from the meridian at which lengths are 0.2% too long. */
const TRUE_WITHIN = 450_000;

/** Krüger's series in WGS 84's third flattening. */
export const N = 1 / (2 * 298.257223563 - 1);
export const RECTIFYING_RADIUS = (6378137 / (1 + N)) * (1 + N ** 2 / 4 + N ** 4 / 64);
const TO_SPHERE = [N / 2 - (2 * N ** 2) / 3 + (37 * N ** 3) / 96, N ** 2 / 48 + N ** 3 / 15, (17 * N ** 3) / 480];
const TO_LATITUDE = [2 * N - (2 * N ** 2) / 3 - 2 * N ** 3, (7 * N ** 2) / 3 - (8 * N ** 3) / 5, (56 * N ** 3) / 15];

export const isStretched = (x: Values, { falseEasting }: Zone): boolean =>
  x.some((east) => Math.abs(east - falseEasting) > TRUE_WITHIN);

/** As longitudes and latitudes. */
export function fromZone(x: Values, y: Values, zone: Zone): { x: Float64Array; y: Float64Array } {
  const [lon, lat] = [new Float64Array(x.length), new Float64Array(x.length)];
  const sum = (series: number[], term: (multiple: number) => number): number =>
    series.reduce((total, factor, j) => total + factor * term(2 * j + 2), 0);
  for (let i = 0; i < x.length; i++) {
    const north = (y[i] - zone.falseNorthing) / (zone.scale * RECTIFYING_RADIUS);
    const east = (x[i] - zone.falseEasting) / (zone.scale * RECTIFYING_RADIUS);
    const along = north - sum(TO_SPHERE, (k) => Math.sin(k * north) * Math.cosh(k * east));
    const across = east - sum(TO_SPHERE, (k) => Math.cos(k * north) * Math.sinh(k * east));
    const conformal = Math.asin(Math.sin(along) / Math.cosh(across));
    lat[i] = (conformal + sum(TO_LATITUDE, (k) => Math.sin(k * conformal))) / RADIANS;
    lon[i] = zone.meridian + Math.atan2(Math.sinh(across), Math.cos(along)) / RADIANS;
  }
  return { x: lon, y: lat };
}
