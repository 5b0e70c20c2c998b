// What is said of a chain's elements and curves: their places on the road and on the earth, and their figures.

import { changeToLeft } from "../../driveline/line.js";
import { wrapLongitude } from "../../driveline/projection.js";
import { angleOfRun, curveClass, degreeOfCurve } from "../../geometry/curves.js";
import { poseOn } from "../../geometry/elements.js";
import { RADIANS } from "../../geometry/points.js";
import type { FittedElement } from "../../kernel/align.js";
import type { Fixes } from "../fixes.js";
import type { Station } from "../model.js";
import { indexIn, valueAt } from "../nearest.js";
import { clamp } from "../stretch.js";
import type { AlignmentElement, Curve } from "./types.js";

/** A place of the alignment, which lies beside the fixes at `metres` along them. */
function stationOf({ line, along, last }: Fixes, metres: number, { x, y }: { x: number; y: number }): Station {
  const index = indexIn(along, metres);
  const distance = clamp(metres, 0, along[last]);
  const z = line.z ? valueAt(line.z, index) : 0;
  const { lat, lon } = line;
  if (!lat || !lon) return { distance, x, y, z };
  const i = Math.min(along.length - 2, Math.floor(index));
  const dx = line.x[i + 1] - line.x[i];
  const dy = line.y[i + 1] - line.y[i];
  const ahead = ((x - line.x[i]) * dx + (y - line.y[i]) * dy) / (dx * dx + dy * dy);
  const left = ((y - line.y[i]) * dx - (x - line.x[i]) * dy) / (dx * dx + dy * dy);
  return {
    distance,
    x,
    y,
    z,
    lat: lat[i] + ahead * (lat[i + 1] - lat[i]) + left * changeToLeft(line, "lat", i),
    lon: wrapLongitude(lon[i] + ahead * (lon[i + 1] - lon[i]) + left * changeToLeft(line, "lon", i)),
  };
}

export function elementOf(element: FittedElement, fixes: Fixes): AlignmentElement {
  const { type, start, heading, length, startCurvature, endCurvature, from, to } = element;
  const endDistance = Math.min(to, fixes.along[fixes.last]);
  return { type, start: stationOf(fixes, from, start), endDistance, heading, length, startCurvature, endCurvature };
}

function stationOn(run: readonly FittedElement[], metres: number, fixes: Fixes): Station {
  let i = 0;
  let along = metres;
  for (; i < run.length - 1 && along > run[i].length; i++) along -= run[i].length;
  const { from, to, length } = run[i];
  return stationOf(fixes, from + (to - from) * Math.min(1, along / length), poseOn(run[i], along));
}

const sharpestOf = ({ startCurvature, endCurvature }: FittedElement): number =>
  Math.max(Math.abs(startCurvature), Math.abs(endCurvature));

export function curveOf(
  run: readonly FittedElement[],
  fixes: Fixes,
  idsOf: (start: number, end: number) => string[],
): Curve {
  let tightest = run[0];
  let length = 0;
  let entrySpiral = 0;
  let exitSpiral = 0;
  let points = 0;
  let squares = 0;
  for (const element of run) {
    if (sharpestOf(element) > sharpestOf(tightest)) tightest = element;
    length += element.length;
    points += element.points;
    squares += element.squares;
    const tightening = Math.abs(element.endCurvature) - Math.abs(element.startCurvature);
    if (tightening > 0) entrySpiral += element.length;
    if (tightening < 0) exitSpiral += element.length;
  }
  const radius = 1 / sharpestOf(tightest);
  const angle = angleOfRun(run);
  const final = run[run.length - 1];
  const start = stationOf(fixes, run[0].from, run[0].start);
  const end = stationOf(fixes, final.to, final.end);
  return {
    start,
    end,
    center: stationOn(run, length / 2, fixes),
    direction: angle > 0 ? "left" : "right",
    radius,
    radiusLow: radius / tightest.most,
    radiusHigh: radius / tightest.least,
    angleDegrees: Math.abs(angle) / RADIANS,
    length,
    entrySpiral,
    exitSpiral,
    rmse: points > 0 ? Math.sqrt(squares / points) : 0,
    degreeOfCurve: degreeOfCurve(radius),
    class: curveClass(radius),
    ids: idsOf(start.distance, end.distance),
  };
}
