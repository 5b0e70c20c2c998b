// The last step of every reader of a map: its ways become roads.

import type { RawLine } from "../../driveline/raw-line.js";
import { CornerfitError, counted, invalidFile, shown } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import { BlockWriter, type WayRecord } from "../../network/blocks.js";
import { Role } from "../../network/choose.js";
import { type Joining, joinWays, type Roads, roadCount } from "../../network/join.js";
import { finished, type Work } from "../../network/lists.js";
import { NodeIndex, type Nodes } from "../../network/node-index.js";
import { lineOf, packRoads } from "../../network/parcel.js";
import { Ways } from "../../network/ways.js";
import { checkNetworkSize } from "../limits.js";
import type { ReadSettings } from "../read-options.js";

export type MapKind = "osm" | "table" | "geojson";

/** Refuses a map in which no way counts. It was `seen` to hold so many. */
export function checkWays(ways: Ways, kind: MapKind, seen: number, { tags }: ReadSettings): void {
  const leftOut = tags || kind === "osm" ? ways.countOf(Role.other) : 0;
  if (ways.count > leftOut) return;
  if (tags && seen > 0) {
    const message = say`${option("tags")} ${tags.map(shown).join(" or ")} matches none of the ${counted(seen, "way")}.`;
    throw new CornerfitError("invalid-option", message);
  }
  if (kind !== "osm") throw invalidFile("This table holds no line.");
  throw invalidFile(say`This map holds no road for cars; ${option("tags")} chooses other ways.`);
}

const DEFAULT_JOIN: Record<MapKind, Joining["join"]> = { osm: true, table: false, geojson: undefined };

export function* roadsOf(ways: Ways, kind: MapKind, { join = DEFAULT_JOIN[kind], tags }: ReadSettings): Work<Roads> {
  const roads = yield* joinWays(ways, { join, tags });
  if (roadCount(roads) > 0) return roads;
  if (kind === "osm" && roads.legs.count === 0)
    throw invalidFile("This map lacks the nodes of its ways; export it with them.");
  throw invalidFile(say`This map holds only roundabouts; ${option("tags", "junction")} chooses those.`);
}

/** A map that is held in memory whole. */
export class RoadMap {
  readonly ways = new Ways();
  readonly records: WayRecord[] = [];
  readonly writer: BlockWriter = new BlockWriter((record) =>
    checkNetworkSize(this.records.push(record), this.writer.points),
  );

  constructor(
    readonly kind: MapKind,
    private readonly options: ReadSettings,
  ) {}

  /** Ends the writing. Only OpenStreetMap has `nodes`. */
  finish(seen: number, nodes?: Iterable<Nodes>): this {
    this.ways.add(this.writer.toBlock());
    checkWays(this.ways, this.kind, seen, this.options);
    if (!nodes) return this;
    const index = new NodeIndex(this.ways.blocks);
    finished(index.sort());
    for (const some of nodes) index.add(some);
    finished(index.placeWays());
    return this;
  }

  readonly recordOf = (way: number): WayRecord => this.records[way];

  roads(): Roads {
    return finished(roadsOf(this.ways, this.kind, this.options));
  }

  lines(): RawLine[] {
    const roads = this.roads();
    const numbers = Array.from({ length: roadCount(roads) }, (_, road) => road);
    // Each by itself, so that a line holds on to no other's points.
    return numbers.map((road) => lineOf(packRoads(roads, [road], this.recordOf), 0, (record) => record));
  }
}
