// OpenStreetMap's ways list their nodes by id. Ways come first here, so that only the nodes in use are ever kept.

import { invalidFile } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import { warning } from "../../messages/warnings.js";
import { type Tags, tagFilter, type Way } from "../../network/way.js";
import { checkNetworkSize } from "../limits.js";
import type { ReadSettings } from "../read-options.js";
import { noWayTagged, roadsOf } from "./roads.js";

const CAR_ROADS =
  "highway=motorway,trunk,primary,secondary,tertiary,motorway_link,trunk_link,primary_link,secondary_link,tertiary_link," +
  "unclassified,residential,living_street,service,road,track,raceway";

export interface OsmWay {
  id: number | string;
  nodes: readonly number[];
  tags: Tags;
}

/** Chooses ways, and refuses too many as soon as they are seen. */
export class OsmWays {
  readonly chosen: OsmWay[] = [];
  readonly #options: ReadSettings;
  readonly #isChosen: (tags: Tags) => boolean;
  #seen = 0;
  #pointCount = 0;

  constructor(options: ReadSettings) {
    this.#options = options;
    this.#isChosen = tagFilter(options.tags ?? [CAR_ROADS]);
  }

  /** `nodesOf` is asked only for a way that is chosen. */
  offer(id: OsmWay["id"], tags: Tags, nodesOf: () => readonly number[]): void {
    this.#seen++;
    if (!this.#isChosen(tags) || (tags.area === "yes" && !this.#options.tags)) return;
    const nodes = nodesOf();
    this.#pointCount += nodes.length;
    checkNetworkSize(this.chosen.push({ id, nodes, tags }), this.#pointCount);
  }

  /** `eachNode` hands every node of the extract to `place`. */
  roads(eachNode: (place: (id: number, lat: number, lon: number) => void) => void): Way[] {
    const { tags, join = true } = this.#options;
    if (this.chosen.length === 0) {
      throw tags
        ? noWayTagged(tags, this.#seen)
        : invalidFile(say`This map holds no road for cars; ${option("tags")} chooses other ways.`);
    }
    const ids = new Float64Array(this.#pointCount);
    let count = 0;
    for (const { nodes } of this.chosen) for (const id of nodes) ids[count++] = id;
    ids.sort();
    const [lats, lons] = [0, 1].map(() => new Float64Array(count).fill(Number.NaN));
    let slot = 0;
    eachNode((id, lat, lon) => {
      // Nodes nearly always come in order, and most are of no chosen way.
      if (!(ids[slot - 1] < id && id <= ids[slot])) slot = firstFrom(ids, id);
      if (ids[slot] === id) [lats[slot], lons[slot]] = [lat, lon];
    });
    const ways = this.chosen.splice(0).flatMap((way) => {
      const slots = way.nodes.map((id) => firstFrom(ids, id));
      return partsOf(
        way,
        slots.map((each) => lons[each]),
        slots.map((each) => lats[each]),
      );
    });
    if (ways.length === 0) throw invalidFile("This map lacks the nodes of its ways; export it with them.");
    return roadsOf(ways, { join });
  }
}

/** The first index of sorted `ids` that holds `id` or more. */
function firstFrom(ids: Float64Array, id: number): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A node that the extract lacks is a break in the way. */
function partsOf({ id, tags }: OsmWay, x: number[], y: number[]): Way[] {
  const parts: Way[] = [];
  for (let start = 0, end = 0; end <= x.length; end++) {
    if (end < x.length && !Number.isNaN(x[end])) continue;
    const warnings = end - start < x.length ? [warning("missing-nodes", {})] : undefined;
    if (end - start > 1) {
      parts.push({
        id: `way/${id}`,
        properties: tags,
        coordinates: "degrees",
        x: x.slice(start, end),
        y: y.slice(start, end),
        warnings,
      });
    }
    start = end + 1;
  }
  return parts;
}
