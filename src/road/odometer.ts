// Between metres along a road, which are in plan, and a sim's own, which count height.

import { rowOf } from "../driveline/line.js";
import { distanceOfRow } from "./fixes.js";
import { indexIn, valueAt } from "./nearest.js";
import { indexAt, modelOf, type Road, samplesOf } from "./road.js";

/** Gives the sim's metres at a distance along the road. Without an odometer in the file, they are measured in 3D. */
export function odometerOf(road: Road): (distance: number) => number {
  const { recording, fixes } = modelOf(road);
  const { odometer } = recording;
  if (odometer) {
    const rows = fixes.along.map((_, i) => rowOf(fixes.line, i));
    return (distance) => valueAt(odometer.distances, valueAt(rows, indexIn(fixes.along, distance)));
  }
  const { x, y, z, count } = samplesOf(road);
  const metres = new Float64Array(count);
  for (let i = 1; i < count; i++) {
    metres[i] = metres[i - 1] + Math.hypot(x[i] - x[i - 1], y[i] - y[i - 1], z ? z[i] - z[i - 1] : 0);
  }
  return (distance) => valueAt(metres, indexAt(road, distance));
}

/** Metres along the road of the sim's own start or finish, where its files give one. */
export function controlDistance(road: Road, kind: "start" | "finish"): number | undefined {
  const { recording, fixes } = modelOf(road);
  const { distances = [], controls = [] } = recording.odometer ?? {};
  const control = controls.find((each) => each.kind === kind);
  return control && distanceOfRow(fixes, indexIn(distances, control.distance));
}
