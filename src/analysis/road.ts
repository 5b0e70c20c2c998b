import type { Driveline } from "../driveline/driveline.js";
import { CornerfitError } from "../errors.js";
import type { RoadOptions } from "./options.js";
import type { Road, Station } from "./types.js";

const STEP = 2;

/** Cleans and resamples a line, and finds its curvature. */
export function profileRoad(line: Driveline, _options: RoadOptions = {}): Road {
  const n = line.x.length;
  if (n < 3) throw new CornerfitError("too-few-points", `A driveline needs at least 3 points, got ${n}.`);
  const along = new Float64Array(n);
  for (let i = 1; i < n; i++)
    along[i] = along[i - 1] + Math.hypot(line.x[i] - line.x[i - 1], line.y[i] - line.y[i - 1]);
  const length = along[n - 1];
  if (!Number.isFinite(length)) throw new CornerfitError("non-finite", "A driveline's coordinates must be finite.");
  if (length > 5e6) throw new CornerfitError("limit-exceeded", "A driveline may be 5,000 km long at most.");
  const count = Math.max(2, Math.round(length / STEP)) + 1;
  const step = length / (count - 1);
  const resampled = (column: ArrayLike<number>): Float64Array => {
    let from = 0;
    return new Float64Array(count).map((_, i) => {
      while (from < n - 2 && along[from + 1] <= i * step) from++;
      const share = (i * step - along[from]) / (along[from + 1] - along[from]) || 0;
      return column[from] + Math.min(1, share) * (column[from + 1] - column[from]);
    });
  };
  const x = resampled(line.x);
  const y = resampled(line.y);
  const heading = new Float64Array(count);
  for (let i = 1; i < count - 1; i++) {
    const [ax, ay, bx, by] = [x[i] - x[i - 1], y[i] - y[i - 1], x[i + 1] - x[i], y[i + 1] - y[i]];
    heading[i] = heading[i - 1] + Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
  }
  heading[count - 1] = heading[count - 2];
  const curvature = heading.map(
    (_, i) => (heading[Math.min(count - 1, i + 4)] - heading[Math.max(0, i - 5)]) / (9 * step),
  );
  return {
    name: line.name ?? "",
    length,
    step,
    x,
    y,
    z: line.z && resampled(line.z),
    lat: line.lat && resampled(line.lat),
    lon: line.lon && resampled(line.lon),
    curvature,
    warnings: [...(line.warnings ?? [])],
  };
}

/** The index of the sample nearest to `distance` metres along the road. */
export function sampleAt(road: Road, distance: number): number {
  return Math.max(0, Math.min(road.x.length - 1, Math.round(distance / road.step)));
}

export function stationOf(road: Road, sample: number): Station {
  const station: Station = {
    distance: sample * road.step,
    x: road.x[sample],
    y: road.y[sample],
    z: road.z?.[sample] ?? 0,
  };
  if (road.lat && road.lon) {
    station.lat = road.lat[sample];
    station.lon = road.lon[sample];
  }
  return station;
}
