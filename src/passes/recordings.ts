// Telling the recordings of a merge apart.

import type { Driveline } from "../driveline/driveline.js";
import { CornerfitError, shown } from "../errors.js";
import { modelOf, type Road } from "../road/road.js";

/** In metres or seconds. */
const ROUNDING = 1e-3;

function isSameColumn(one: ArrayLike<number>, other: ArrayLike<number>): boolean {
  if (one.length !== other.length) return false;
  for (let i = 0; i < one.length; i++) {
    if (!(Math.abs(one[i] - other[i]) <= ROUNDING || Object.is(one[i], other[i]))) return false;
  }
  return true;
}

export const isSameLine = (one: Driveline, other: Driveline): boolean =>
  isSameColumn(one.x, other.x) && isSameColumn(one.y, other.y);

/** A sim can drive one line at two speeds, and two laps of one log are two passes. */
function isSameRecording(a: Road, b: Road): boolean {
  const [one, other] = [modelOf(a).recording, modelOf(b).recording];
  return a.lap === b.lap && isSameLine(one, other) && (!one.time || !other.time || isSameColumn(one.time, other.time));
}

/** One recording that counted twice would outvote the others, and make the road seem surer than it is. */
export function checkDistinct(roads: readonly Road[]): void {
  for (const [i, road] of roads.entries()) {
    const same = roads.slice(0, i).find((other) => isSameRecording(other, road));
    if (!same) continue;
    const cause = same.name === road.name ? "is given twice" : `is the same recording as ${shown(same.name)}`;
    throw new CornerfitError("invalid-argument", `${shown(road.name)} ${cause}.`);
  }
}

export interface TrackFile {
  name: string;
  lines: Driveline[];
}

/** Every track of several files. Loggers give every session one name, so tracks that share theirs take their files'. */
export function namedApart(files: readonly TrackFile[]): Driveline[] {
  const all = files.flatMap(({ lines }) => lines);
  if (new Set(all.map(({ name }) => name)).size === all.length) return all;
  return files.flatMap(({ name, lines }) =>
    lines.map((line, i) => ({ ...line, name: lines.length > 1 ? `${name} track ${i + 1}` : name })),
  );
}
