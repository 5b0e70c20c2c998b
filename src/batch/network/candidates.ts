// A worker's side of measuring a network: from a parcel, or from a small map that it has read itself, to lines.
import { resolve } from "node:path";
import { trackNameOf, withFileOptions } from "../../formats/choose-tracks.js";
import type { RoadMap } from "../../formats/network/road-map.js";
import type { ReadSettings } from "../../formats/read-options.js";
import { say } from "../../messages/phrase.js";
import type { WayRecord } from "../../network/blocks.js";
import { finished } from "../../network/lists.js";
import { lineOf, type Parcel, planParcels } from "../../network/parcel.js";
import { findRoutes, type Routes } from "../../network/routes.js";
import type { Candidate } from "../analyze-lines.js";
import type { Fault } from "../results.js";

export interface ParcelTask<Kept = string> {
  source: string;
  parcel: Parcel<Kept>;
  /** The map has no other road. */
  isAlone?: boolean;
}

export function* candidatesIn<Kept>(
  { source, parcel, isAlone }: ParcelTask<Kept>,
  read: (kept: Kept) => WayRecord,
  options: ReadSettings,
): Generator<Candidate> {
  const fileName = trackNameOf(resolve(source));
  for (const [index, { number, marks }] of parcel.roads.entries()) {
    const line = lineOf(parcel, index, read);
    line.name ||= isAlone ? fileName : `${fileName} ${number + 1}`;
    yield { name: line.name, marks, read: () => withFileOptions(line, options) };
  }
}

export const lackOfRoutes = (routes?: Routes): Fault | undefined =>
  routes?.refs.length === 0
    ? { code: "invalid-file", phrase: say`No way has a ref or a name, so there is no route.` }
    : undefined;

/** The roads of a map's routes, a parcel at a time. */
export function routeCandidates(source: string, map: RoadMap, options: ReadSettings): Iterable<Candidate>[] | Fault {
  const roads = map.roads();
  const routes = finished(findRoutes(roads));
  const parcels = [...planParcels(roads, routes)].map(({ pack }) => pack(map.recordOf));
  return lackOfRoutes(routes) ?? parcels.map((parcel) => candidatesIn({ source, parcel }, (record) => record, options));
}
