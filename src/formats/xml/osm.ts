import { checkRemark, historyRefusal, OsmWays, onlyRelations } from "../network/osm-map.js";
import { RoadMap } from "../network/road-map.js";
import type { ReadSettings } from "../read-options.js";
import type { Purpose } from "../recording.js";
import { type Dialect, xmlNumber } from "./dialect.js";

/** OpenStreetMap XML, also as JOSM saves it and as Overpass gives it with each way's geometry. */
export function osm(_purpose: Purpose, options: ReadSettings): Dialect {
  const map = new RoadMap("osm", options);
  const ways = new OsmWays(map.writer, options);
  let way: { id: number; version: number; nodes: number[]; tags: [string, string][] } | undefined;
  let hasRelations = false;

  function nodeOf(id: string | undefined, lat?: string, lon?: string): number {
    const number = id === undefined ? undefined : xmlNumber("id", id);
    if (lat === undefined) return number ?? ways.lacking();
    return ways.place(number, xmlNumber("lat", lat), xmlNumber("lon", lon));
  }

  return {
    open(name, { id, ref, lat, lon, k, v, action, visible, version }) {
      if (action === "delete") return;
      if (visible === "false") throw historyRefusal();
      if (name === "nd") way?.nodes.push(nodeOf(ref, lat, lon));
      else if (name === "node") ways.checkVersion(name, nodeOf(id, lat, lon), Number(version) || 0);
      else if (name === "tag") way?.tags.push([k, v]);
      else if (name === "way") way = { id: xmlNumber("id", id), version: Number(version) || 0, nodes: [], tags: [] };
      else hasRelations ||= name === "relation";
    },
    close(name, content) {
      if (name === "remark") checkRemark(content);
      if (name !== "way" || !way) return;
      const { id, version, nodes, tags } = way;
      ways.offer(id, version, Object.fromEntries(tags), () => nodes);
      way = undefined;
    },
    finish() {
      if (hasRelations && ways.seen === 0) throw onlyRelations();
      return map.finish(ways.seen, [ways.nodes.toNodes()]);
    },
  };
}
