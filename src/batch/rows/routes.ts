// A row for each route. All the roads of a route come in one parcel, at whose end their stretches are totalled.

import type { Alignment, Curve } from "../../analysis/measure-curves.js";
import { measureCurves } from "../../analysis/measure-curves.js";
import type { Driveline } from "../../driveline/driveline.js";
import { CURVE_CLASSES } from "../../geometry/curves.js";
import type { Warning } from "../../messages/warnings.js";
import { hashOfText } from "../../network/lists.js";
import { commonest, type RouteMark } from "../../network/parcel.js";
import { highwayOf, refsOf, roadName } from "../../network/tags.js";
import { roadOf } from "../../road/create.js";
import type { Road } from "../../road/road.js";
import { overlap, type Stretch } from "../../road/stretch.js";
import { waysAlong } from "../../road/ways.js";
import { type Fill, type Finish, warningCodes } from "./fill.js";
import { type Geometry, geometryOfRoad, joinedGeometry } from "./geometry.js";

/** A way of a route, or a whole track. */
interface Part extends Stretch, Pick<Driveline, "id" | "properties"> {
  isOneWay?: boolean;
  /** The line's points that it runs between. */
  points?: [first: number, last: number];
  track: Alignment;
  road: Road;
}

interface Route {
  ref: number;
  parts: Part[];
}

const waiting = new Map<number | Road, Route>();

function partsOf(line: Driveline, road: Road, track: Alignment): Part[] {
  const { id, properties, ways } = line;
  if (!ways?.length) return [{ id, properties, start: 0, end: road.length, track, road }];
  const parts: Part[] = [];
  for (const { way, index, start, end } of waysAlong(road))
    parts[index] = {
      ...way,
      start,
      end,
      points: [way.first, ways[index + 1]?.first ?? line.x.length - 1],
      track,
      road,
    };
  return parts;
}

const lengthOf = ({ start, end }: Stretch): number => end - start;

export const fill: Fill = (_table, _source, line, { analysis }, marks?: readonly RouteMark[]) => {
  const road = roadOf(line, analysis);
  const track = measureCurves(road);
  const parts = partsOf(line, road, track);
  // A track that is no map's is a route by itself.
  if (!marks) waiting.set(road, { ref: 0, parts });
  const used = new Set(marks ? [] : parts);
  for (const { route, ref, leg } of marks ?? []) {
    if (!parts[leg]) continue;
    used.add(parts[leg]);
    waiting.get(route)?.parts.push(parts[leg]) ?? waiting.set(route, { ref, parts: [parts[leg]] });
  }
  return { length: [...used].reduce((sum, part) => sum + lengthOf(part), 0), counts: {}, warnings: track.warnings };
};

/** The share of a curve that lies on a part, also across a lap's seam. */
function shareOn(part: Part, { start: { distance: start }, end: { distance: end } }: Curve): number {
  const on = (from: number, to: number): number => Math.max(0, overlap(part, { start: from, end: to }));
  const { length } = part.track;
  return start < end ? on(start, end) / (end - start) : (on(start, length) + on(0, end)) / (length - start + end);
}

function totalsOf(parts: readonly Part[]) {
  const totals = { length: 0, oneWayLength: 0, degrees: 0, curves: 0, smallestRadius: Infinity };
  const inClass = CURVE_CLASSES.map(() => 0);
  for (const part of parts) {
    totals.length += lengthOf(part);
    if (part.isOneWay) totals.oneWayLength += lengthOf(part);
    for (const curve of part.track.curves) {
      const share = shareOn(part, curve);
      if (!(share > 0)) continue;
      totals.degrees += share * curve.angleDegrees;
      inClass[CURVE_CLASSES.indexOf(curve.class)] += share * curve.length;
      if (curve.center.distance < part.start || curve.center.distance >= part.end) continue;
      totals.curves++;
      totals.smallestRadius = Math.min(totals.smallestRadius, curve.radius);
    }
  }
  return { ...totals, ...Object.fromEntries(CURVE_CLASSES.map((name, i) => [`length${name}`, inClass[i]])) };
}

/** Parts that follow each other on one road are one line. */
function geometryOf(parts: readonly Part[]): Geometry | null {
  const runs: Pick<Part, "road" | "points">[] = [];
  for (const { road, points } of parts) {
    const last = runs.at(-1);
    if (last?.road === road && points && last.points?.[1] === points[0]) last.points[1] = points[1];
    else runs.push({ road, points: points && [...points] });
  }
  return joinedGeometry(runs.map(({ road, points }) => geometryOfRoad(road, points)));
}

function rowOf({ ref: hash, parts }: Route) {
  const most = (read: (tags: Part["properties"]) => string | undefined) =>
    commonest(
      parts.map(({ properties }) => read(properties)),
      (i) => lengthOf(parts[i]),
    );
  const [ref, name] = [refsOf(parts[0].properties).find((each) => hashOfText(each) === hash), most(roadName)];
  const totals = totalsOf(parts);
  const warnings: Warning[] = [...new Set(parts.map(({ track }) => track))].flatMap((track) => track.warnings);
  return {
    ...totals,
    route: ref ?? name ?? parts[0].track.name,
    ref,
    name,
    highway: most(highwayOf),
    curviness: (1000 * totals.degrees) / totals.length || 0,
    ids: [...new Set(parts.flatMap(({ id }) => id ?? []))],
    warnings: warningCodes(warnings),
    geometry: geometryOf(parts),
  };
}

export const finish: Finish = (table, source) => {
  const inOrder = [...waiting].sort(([a], [b]) => (typeof a === "number" && typeof b === "number" ? a - b : 0));
  waiting.clear();
  const rows = inOrder.map(([, route]) => ({ ...rowOf(route), source }));
  table.add(rows);
  return { routes: rows.length, curves: rows.reduce((sum, { curves }) => sum + curves, 0) };
};
