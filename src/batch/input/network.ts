// A worker's side of a road network. One worker reads it and packs it into parcels, which any worker can analyse.

import { deserialize, serialize } from "node:v8";
import type { Driveline } from "../../driveline/driveline.js";
import type { ReadSettings } from "../../formats/read-options.js";
import { loadTracks } from "../../node/tracks.js";
import type { Candidate } from "../analyze-lines.js";
import { type Fault, faultOf, loadingFault } from "../results.js";
import type { Parcel, WayGroup } from "./parcels.js";

/** Enough work to hide a task's cost on the main thread, and few enough rows to keep a worker small. */
const PARCEL = { roads: 500, points: 20_000 };

export const candidatesOf = (lines: readonly Driveline[]): Candidate[] =>
  lines.map((line) => ({ name: line.name ?? null, read: () => line }));

export const loadWhole = (path: string, { orderColumn, ...options }: ReadSettings): Promise<Driveline[] | Fault> =>
  loadTracks(path, options).catch(loadingFault);

/** A whole network, or one row group of it. */
export async function packNetwork(path: string, options: ReadSettings, group?: WayGroup): Promise<Parcel[] | Fault> {
  if (group) return (await import("./parquet-ways.js")).packGroup(path, group).catch(faultOf);
  const roads = await loadWhole(path, options);
  if ("code" in roads) return roads;
  // Each road is let go as it is packed.
  roads.reverse();
  const parcels: Parcel[] = [];
  while (roads.length > 0) {
    const some: Driveline[] = [];
    for (let points = 0; roads.length > 0 && some.length < PARCEL.roads && points < PARCEL.points; ) {
      points += roads[roads.length - 1].x.length;
      some.push(roads.pop() as Driveline);
    }
    parcels.push({ packed: [serialize(some)] });
  }
  return parcels;
}

export async function unpackParcel({ packed, group }: Parcel, options: ReadSettings): Promise<Candidate[]> {
  if (!group) return candidatesOf(deserialize(packed[0]));
  return (await import("./parquet-ways.js")).waysOf(packed, group, options);
}
