// Where a recording crosses its timing line: one that was given by its ends, or one that its lap numbers show.

import type { Driveline } from "../driveline/driveline.js";
import { distance, type RecordedLine } from "../driveline/line.js";
import { METRES_PER_DEGREE, wrapLongitude } from "../driveline/projection.js";
import { RADIANS } from "../geometry/points.js";

export type StartLine = NonNullable<Driveline["startLine"]>;

/** In metres. A line is taken to be this wide at least, and the car must get this far from it between crossings. */
const LEAST_HALF_WIDTH = 15;
const AWAY = 50;

/** Metres east and north of the middle of the start line, for each point and for the line's second end. */
function aroundStartLine({ x, y, lat, lon }: RecordedLine, [a, b]: StartLine) {
  if ("x" in a && "x" in b) {
    const [middleX, middleY] = [(a.x + b.x) / 2, (a.y + b.y) / 2];
    const [east, north] = [Float64Array.from(x, (v) => v - middleX), Float64Array.from(y, (v) => v - middleY)];
    return { east, north, end: [b.x - middleX, b.y - middleY] };
  }
  if (!("lat" in a && "lat" in b && lat && lon)) return undefined;
  const [middleLat, middleLon] = [(a.lat + b.lat) / 2, a.lon + wrapLongitude(b.lon - a.lon) / 2];
  const eastOf = (degrees: number): number =>
    wrapLongitude(degrees - middleLon) * METRES_PER_DEGREE * Math.cos(middleLat * RADIANS);
  const northOf = (degrees: number): number => (degrees - middleLat) * METRES_PER_DEGREE;
  const [east, north] = [Float64Array.from(lon, eastOf), Float64Array.from(lat, northOf)];
  return { east, north, end: [eastOf(b.lon), northOf(b.lat)] };
}

/** The direction of the step that comes nearest to 0, 0. Steps made while standing point anywhere, so they count less. */
function headingAtOrigin(east: Float64Array, north: Float64Array): [number, number] {
  let [least, heading]: [number, [number, number]] = [Infinity, [1, 0]];
  for (let i = 1; i < east.length; i++) {
    const [dx, dy] = [east[i] - east[i - 1], north[i] - north[i - 1]];
    const length = Math.sqrt(dx * dx + dy * dy);
    const back = Math.min(length, Math.max(0, (east[i] * dx + north[i] * dy) / length)) / length;
    const miss = Math.sqrt((east[i] - back * dx) ** 2 + (north[i] - back * dy) ** 2) + 2 / length;
    if (miss < least) [least, heading] = [miss, [dx / length, dy / length]];
  }
  return heading;
}

/** Each crossing, between two points' indices. A start line that is a point, or lies along the road, is set across it. */
export function startLineCrossings(line: RecordedLine, startLine: StartLine): number[] {
  const around = aroundStartLine(line, startLine);
  if (!around) return [];
  const { east, north, end } = around;
  const heading = headingAtOrigin(east, north);
  const halfWidth = Math.hypot(end[0], end[1]);
  const across = (end[1] * heading[0] - end[0] * heading[1]) / halfWidth;
  const isAcross = Math.abs(across) > 0.5;
  const [alongX, alongY] = isAcross ? [end[1], -end[0]].map((v) => (Math.sign(across) * v) / halfWidth) : heading;
  const ahead = (i: number): number => east[i] * alongX + north[i] * alongY;
  const aside = (i: number): number => east[i] * alongY - north[i] * alongX;
  const crossings: number[] = [];
  for (let i = 1, hasLeft = true; i < east.length; i++) {
    hasLeft ||= Math.abs(east[i - 1]) + Math.abs(north[i - 1]) > AWAY;
    if (!(hasLeft && ahead(i - 1) < 0 && ahead(i) >= 0)) continue;
    const share = ahead(i - 1) / (ahead(i - 1) - ahead(i));
    const reach = Math.max(LEAST_HALF_WIDTH, isAcross ? halfWidth : 0) + (line.accuracy?.[i] || 0);
    if (Math.abs(aside(i - 1) + share * (aside(i) - aside(i - 1))) > reach) continue;
    crossings.push(i - 1 + share);
    hasLeft = false;
  }
  return crossings;
}

/** The first point of each new lap number. Merged points hold the mean of theirs. */
export function lapChanges({ lap = [] }: RecordedLine): number[] {
  const changes: number[] = [];
  for (let i = 0, current = Number.NaN; i < lap.length; i++) {
    const number = Math.round(lap[i]);
    if (Number.isNaN(number) || number === current) continue;
    if (!Number.isNaN(current)) changes.push(i);
    current = number;
  }
  return changes;
}

/** Whether two points lie at one timing line, given the steps that led to them. */
export function isSameLine(line: RecordedLine, a: number, b: number): boolean {
  const stepTo = (i: number): number => distance(line, Math.max(0, i - 1), i);
  return distance(line, a, b) < AWAY + Math.max(stepTo(a), stepTo(b));
}
