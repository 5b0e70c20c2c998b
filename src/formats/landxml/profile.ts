// A vertical alignment: grades between points of intersection, rounded by curves.

import { indexIn } from "../../road/nearest.js";

/** In metres. Its curve reaches `before` and `after` it. */
export interface Intersection {
  station: number;
  z: number;
  before: number;
  after: number;
}

/** A profile often stops this many metres short of its alignment's end, and goes on at its last grade. */
const OVERHANG = 1;

/** The height at a station, or NaN beyond the profile. A circular curve is taken as the parabola of its length. */
export function heightFinder(given: readonly Intersection[]): (station: number) => number {
  const points = given.filter(({ station }, i) => i === 0 || station > given[i - 1].station);
  const stations = points.map(({ station }) => station);
  const last = points.length - 1;
  const gradeAfter = (i: number): number => (points[i + 1].z - points[i].z) / (stations[i + 1] - stations[i]);
  /** How far a point's curve lies above its two grades. */
  const rounding = (i: number, station: number): number => {
    const { before, after } = points[i];
    const reach = station < stations[i] ? before : after;
    const share = 1 - Math.abs(station - stations[i]) / reach;
    if (i === 0 || i === last || !(share > 0)) return 0;
    return (share * share * (gradeAfter(i) - gradeAfter(i - 1)) * before * after) / (2 * (before + after));
  };
  return (station) => {
    if (!(last > 0 && station >= stations[0] - OVERHANG && station <= stations[last] + OVERHANG)) return Number.NaN;
    const i = Math.min(last - 1, Math.floor(indexIn(stations, station)));
    return points[i].z + gradeAfter(i) * (station - stations[i]) + rounding(i, station) + rounding(i + 1, station);
  };
}
