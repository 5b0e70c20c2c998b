// The ways of OpenStreetMap, in any of its formats.

import { type CornerfitError, invalidFile, shown } from "../../errors.js";
import { type BlockWriter, OSM_SCALE } from "../../network/blocks.js";
import { type Chooser, chooserOf, Role } from "../../network/choose.js";
import { NodeWriter } from "../../network/node-index.js";
import type { Tags } from "../../network/tags.js";
import type { ReadSettings } from "../read-options.js";
import { checkDegrees } from "../recording.js";

export const historyRefusal = (): CornerfitError =>
  invalidFile(
    "This file holds deleted objects or several versions of one, so it is no current map; " +
      "make one with: osmium time-filter history.osh.pbf -o map.osm.pbf",
  );

/** Overpass adds a remark to an answer that it broke off. */
export function checkRemark(remark: unknown): void {
  if (!/error|timed out|out of memory/i.test(String(remark))) return;
  const advice = "ask again for a smaller area, or with a longer [timeout:]";
  throw invalidFile(
    `Overpass broke off this answer (${shown(String(remark).trim())}), so roads are missing; ${advice}.`,
  );
}

export const onlyRelations = (): CornerfitError =>
  invalidFile("This answer holds relations, but not their ways and tags; end the query with: way(r); out geom;");

/** Chooses among the ways of a file, or of a part of one. */
export class OsmWays {
  readonly chooser: Chooser;
  /** The nodes that a reader meets on its way. */
  readonly nodes = new NodeWriter();
  seen = 0;
  #last = { kind: "", id: 0, version: 0 };
  /** Far below the negative ids that editors give to new nodes. */
  #freeId = -(2 ** 40);

  constructor(
    private readonly writer: BlockWriter,
    { tags }: ReadSettings,
  ) {
    this.chooser = chooserOf(tags, true);
  }

  /** A history lists the versions of an object one after another. */
  checkVersion(kind: "node" | "way", id: number, version: number): void {
    const last = this.#last;
    if (last.kind === kind && last.id === id && last.version !== version) throw historyRefusal();
    [last.kind, last.id, last.version] = [kind, id, version];
  }

  /** Adds a node, and returns its id. Overpass may leave that out. */
  place(id: number | undefined, lat: number, lon: number): number {
    checkDegrees(lon, lat);
    const own = id ?? this.#freeId--;
    this.nodes.add(own, Math.round(lon * OSM_SCALE), Math.round(lat * OSM_SCALE));
    return own;
  }

  /** The id of a node that is known to be lacking. */
  lacking(): number {
    return this.#freeId--;
  }

  /** `nodesOf` is asked only for a way that is chosen. */
  offer(id: number, version: number, tags: Tags | undefined, nodesOf: () => readonly number[]): void {
    this.seen++;
    this.checkVersion("way", id, version);
    const role = tags ? this.chooser.roleOf(tags) : Role.none;
    if (tags && role !== Role.none) this.writer.addOsm(id, version, tags, role, nodesOf());
  }
}
