import type { Station } from "../model.js";
import { distanceOf, type Road, sampleAt, stationAt } from "../road.js";
import type { Curve } from "./types.js";

/** The places along a curve, from end to end and a step of the road apart, also across a lap's seam. */
export function stationsAlong(road: Road, { start, end }: Curve): Station[] {
  const between = (from: number, to: number): Station[] => {
    const stations = [stationAt(road, from)];
    for (let i = sampleAt(road, from) + 1; i < sampleAt(road, to); i++)
      stations.push(stationAt(road, distanceOf(road, i)));
    return [...stations, stationAt(road, to)];
  };
  if (start.distance < end.distance) return between(start.distance, end.distance);
  return [...between(start.distance, road.length), ...between(0, end.distance)];
}
