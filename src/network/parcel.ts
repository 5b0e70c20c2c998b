// Some roads with their points end to end, as plain data that any thread can make into lines.
import type { Coordinates, RawLine } from "../driveline/raw-line.js";
import { type Warning, warning } from "../messages/warnings.js";
import { Fact, type WayRecord } from "./blocks.js";
import { Role } from "./choose.js";
import { flowFrom, type Roads, roadCount } from "./join.js";
import type { Routes } from "./routes.js";
import { labelOf } from "./tags.js";
import { fromZone, isStretched } from "./transverse-mercator.js";

/** `Kept` is a way's record, or where to find that. */
interface PackedLeg<Kept> {
  record: Kept;
  first: number;
  /** The id of a way that has none, so that a road can list it. */
  row: number;
  isOneWay: boolean;
}

/** Leg number `leg` of a road is part of a route, whose number has the hash `ref`, or 0 if it goes by its name. */
export interface RouteMark {
  route: number;
  ref: number;
  leg: number;
}

interface PackedRoad<Kept> {
  /** Among all the map's roads, from 0. */
  number: number;
  end: number;
  coordinates: Coordinates;
  /** Its points are a map's nodes, and not perhaps a logger's fixes. */
  isDrawn: boolean;
  isBroken: boolean;
  legs: PackedLeg<Kept>[];
  marks?: RouteMark[];
}

export interface Parcel<Kept> {
  x: Float64Array;
  y: Float64Array;
  z?: Float64Array;
  roads: PackedRoad<Kept>[];
}

function pointsOfRoad({ legs, entries, starts }: Roads, road: number): number {
  let count = 1;
  for (let i = starts[road]; i < starts[road + 1]; i++) count += legs.stepsOf(entries[i] >> 1);
  return count;
}

export function packRoads<Kept>(
  roads: Roads,
  numbers: readonly number[],
  recordOf: (way: number) => Kept,
): Parcel<Kept> {
  const { legs, entries, starts, join } = roads;
  const count = numbers.reduce((sum, road) => sum + pointsOfRoad(roads, road), 0);
  const parcel: Parcel<Kept> = { x: new Float64Array(count), y: new Float64Array(count), roads: [] };
  let at = 0;
  for (const number of numbers) {
    const { role, coordinates } = legs.wayOf(entries[starts[number]] >> 1);
    const isDrawn = role === Role.line ? typeof join === "boolean" : role !== Role.recording;
    const road: PackedRoad<Kept> = { number, end: 0, coordinates, isDrawn, isBroken: false, legs: [] };
    const start = at;
    for (let i = starts[number]; i < starts[number + 1]; i++) {
      const entry = entries[i];
      const way = legs.wayOf(entry >> 1);
      const record = recordOf(legs.numberOfWay(entry >> 1));
      const row = isDrawn || join !== undefined ? way.fact(Fact.row) : 0;
      road.legs.push({ record, first: at - start, row, isOneWay: flowFrom(legs, entry) !== 0 });
      road.isBroken ||= legs.breaksOff(entry >> 1);
      const [step, to, { z }] = [entry & 1 ? -1 : 1, legs.pointAt(entry ^ 1), way.block];
      if (z) parcel.z ??= new Float64Array(count).fill(Number.NaN);
      for (let point = legs.pointAt(entry); ; point += step, at++) {
        parcel.x[at] = way.x(point);
        parcel.y[at] = way.y(point);
        if (z && parcel.z) parcel.z[at] = z[point];
        if (point === to) break;
      }
    }
    road.end = ++at;
    parcel.roads.push(road);
  }
  return parcel;
}

/** Enough work to hide a task's cost on the main thread, and few enough rows to keep a worker small. */
const FULL = { roads: 500, points: 20_000 };

/** A parcel that is still to be packed, and the share of all points that are in it and those before. */
export interface Plan {
  share: number;
  pack<Kept>(recordOf: (way: number) => Kept): Parcel<Kept>;
}

/** Cuts a map into parcels of roads, or of whole routes with all the roads that they lie on. */
export function* planParcels(roads: Roads, routes?: Routes): Generator<Plan> {
  const count = routes ? routes.refs.length : roadCount(roads);
  const membersOf = (route: number) => routes?.members.subarray(routes.starts[route], routes.starts[route + 1]) ?? [];
  const weightOf = (item: number): number => {
    let steps = 1;
    for (const place of membersOf(item)) steps += roads.legs.stepsOf(roads.entries[place] >> 1);
    return routes ? steps : pointsOfRoad(roads, item);
  };
  let total = 0;
  for (let item = 0; item < count; item++) total += weightOf(item);

  for (let item = 0, done = 0; item < count; ) {
    const marks = new Map<number, RouteMark[] | undefined>();
    const [first, before] = [item, done];
    for (; item < count && item - first < FULL.roads && done - before < FULL.points; item++) {
      done += weightOf(item);
      if (!routes) marks.set(item, undefined);
      else {
        for (const place of membersOf(item)) {
          const road = routes.roadOf[place];
          const mark = { route: item, ref: routes.refs[item], leg: place - roads.starts[road] };
          marks.get(road)?.push(mark) ?? marks.set(road, [mark]);
        }
      }
    }
    yield {
      share: done / total,
      pack(recordOf) {
        const parcel = packRoads(roads, [...marks.keys()], recordOf);
        for (const road of parcel.roads) road.marks = marks.get(road.number);
        return parcel;
      },
    };
  }
}

/** The label that has the most of some weight, such as length. */
export function commonest(
  labels: readonly (string | null | undefined)[],
  weightOf: (index: number) => number,
): string | undefined {
  if (labels.length === 1) return labels[0] ?? undefined;
  const weights = new Map<string, number>();
  for (const [i, label] of labels.entries()) if (label) weights.set(label, (weights.get(label) ?? 0) + weightOf(i));
  return [...weights].sort(([one, a], [other, b]) => b - a || (one < other ? -1 : 1))[0]?.[0];
}

/** Road `index` of a parcel. It has the id and properties of the way that it starts with. */
export function lineOf<Kept>(parcel: Parcel<Kept>, index: number, read: (kept: Kept) => WayRecord): RawLine {
  const { number, end, coordinates, isDrawn, isBroken, legs } = parcel.roads[index];
  const start = parcel.roads[index - 1]?.end ?? 0;
  const records = legs.map(({ record }) => read(record));
  const ids = records.map(({ id }, i) => id ?? (legs[i].row > 0 ? String(legs[i].row) : undefined));
  const [{ name, properties, zone, grid, time }] = records;
  const warnings: Warning[] = [];
  for (const record of records) if (record.warnings) warnings.push(...record.warnings);
  if (isBroken) warnings.push(warning("missing-nodes", {}));
  if (coordinates === "lengths" && number === 0) warnings.push(warning("assumed-metres", {}));
  const line: RawLine = {
    name,
    id: ids[0],
    properties,
    coordinates,
    x: parcel.x.subarray(start, end),
    y: parcel.y.subarray(start, end),
    z: parcel.z?.subarray(start, end),
    time: time?.map((seconds) => seconds ?? Number.NaN),
    grid,
    warnings,
    isMapped: true,
  };
  if (zone && isStretched(line.x, zone))
    Object.assign(line, fromZone(line.x, line.y, zone), { coordinates: "degrees" });
  if (!isDrawn) return line;
  const names = records.map((record) => record.name || labelOf(record.properties));
  line.name = commonest(names, (i) => (legs[i + 1]?.first ?? end - start - 1) - legs[i].first) ?? line.id;
  const ways = [];
  for (const [i, { first, isOneWay }] of legs.entries()) {
    const id = ids[i];
    if (id !== undefined) ways.push({ id, first, properties: records[i].properties, isOneWay });
  }
  line.ways = ways;
  return line;
}
