// A line in degrees is unrolled from its own first point, so passes are laid on one plain map to be compared.

import type { Driveline } from "../driveline/driveline.js";
import type { RecordedLine } from "../driveline/line.js";
import { metresBetween, unroll, wrapLongitude } from "../driveline/projection.js";
import { CornerfitError, shown } from "../errors.js";

type Plan = Record<"x" | "y", Float64Array>;

export interface Frame {
  onto(line: RecordedLine): Plan;
  /** Points of the map as a line of true lengths. */
  back(plan: Plan): Driveline;
}

const METRES: Frame = {
  onto: ({ x, y }) => ({ x: Float64Array.from(x), y: Float64Array.from(y) }),
  back: (plan) => plan,
};
const SMALL_DEGREES = 0.001;

/** The map is true at `home`, the line that the others are matched to. Its stretch elsewhere is undone by `back`. */
export function frameOf(lines: readonly Driveline[], home: RecordedLine): Frame {
  const [inDegrees, inMetres] = [lines.find(({ lat }) => lat), lines.find(({ lat }) => !lat)];
  if (inDegrees && inMetres) {
    const fault = `${shown(inDegrees.name)} is in degrees and ${shown(inMetres.name)} in metres`;
    throw new CornerfitError("invalid-argument", `Passes need one frame, but ${fault}.`);
  }
  if (!home.lat || !home.lon) return METRES;
  const [lat0, lon0] = [home.lat[home.lat.length >> 1], home.lon[home.lon.length >> 1]];
  const perLon = metresBetween(lat0, 0, lat0, SMALL_DEGREES) / SMALL_DEGREES;
  const perLat = metresBetween(lat0 - SMALL_DEGREES / 2, 0, lat0 + SMALL_DEGREES / 2, 0) / SMALL_DEGREES;
  return {
    onto: ({ lat = [], lon = [] }) => ({
      x: Float64Array.from(lon).map((degrees) => wrapLongitude(degrees - lon0) * perLon),
      y: Float64Array.from(lat).map((degrees) => (degrees - lat0) * perLat),
    }),
    back({ x, y }) {
      const [lat, lon] = [
        y.map((north) => lat0 + north / perLat),
        x.map((east) => wrapLongitude(lon0 + east / perLon)),
      ];
      return { ...unroll(lat, lon), lat, lon };
    },
  };
}
