// The projection of web maps. Its units pass for metres, but stretch every length by 1/cos(latitude).
import type { Values } from "../driveline/raw-line.js";
import { CornerfitError } from "../errors.js";
import { RADIANS } from "../geometry/points.js";
import { option, say } from "../messages/phrase.js";

export const RADIUS = 6378137;
/** The map is a square, which reaches this far each way. */
const EDGE = Math.PI * RADIUS;
/** With room for the zones that a country widens. */
const UTM = { west: 100_000, east: 900_000, north: 10_000_000 };
const MOST_STRETCH = 1.05;

interface Plan {
  x: Values;
  y: Values;
}

/** As longitudes and latitudes. */
export function fromWebMercator({ x, y }: Plan): { x: Float64Array; y: Float64Array } {
  return {
    x: new Float64Array(x).map((east) => east / RADIUS / RADIANS),
    y: new Float64Array(y).map((north) => Math.atan(Math.sinh(north / RADIUS)) / RADIANS),
  };
}

/**
 * Asks about a line of undeclared lengths that may be Web Mercator's. The stretch matters only from 2,000 km north or
 * south of the origin, where no sim or local frame lies. Some national grids do, and nothing in the points tells.
 */
export function askIfWebMercator({ x, y }: Plan): void {
  const [east, north] = [x[x.length >> 1], y[y.length >> 1]];
  const stretch = Math.cosh(north / RADIUS);
  const mayBeUtm = east >= UTM.west && east <= UTM.east && north >= 0 && north <= UTM.north;
  if (mayBeUtm || !(stretch > MOST_STRETCH && Math.abs(east) <= EDGE && Math.abs(north) <= EDGE)) return;
  const place = fromWebMercator({ x: [east], y: [north] });
  const [lat, lon] = [place.y[0], place.x[0]].map((degrees) => Math.abs(degrees).toFixed(2));
  const where = `${lat}° ${north < 0 ? "S" : "N"}, ${lon}° ${east < 0 ? "W" : "E"}`;
  const doubt = `x and y may be Web Mercator (EPSG:3857) at ${where}, where it makes every radius ${stretch.toFixed(2)} times too large`;
  const remedy = say`Add ${option("coordinates", "web-mercator")} if the road lies there, or ${option("coordinates", "metres")} for a national grid or other true metres`;
  throw new CornerfitError("ambiguous-input", say`${doubt}. ${remedy}.`);
}
