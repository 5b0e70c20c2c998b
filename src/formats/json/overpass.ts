// OpenStreetMap as Overpass and the editing API give it in JSON.
import { isJsonObject, type JsonObject } from "../../beamng/notebook/types.js";
import { invalidFile, shown, within } from "../../errors.js";
import { checkRemark, historyRefusal, OsmWays, onlyRelations } from "../network/osm-map.js";
import { RoadMap } from "../network/road-map.js";
import { listAt } from "../parse-json.js";
import type { ReadSettings } from "../read-options.js";

function numberAt(element: unknown, key: string | number): number {
  const value = (element as JsonObject)[key];
  if (Number.isFinite(value)) return value as number;
  throw invalidFile(`${typeof key === "string" ? key : "a node's id"} must be a number, got ${shown(value)}.`);
}

function nodesOf(way: JsonObject, ways: OsmWays): number[] {
  const ids = way.nodes === undefined ? [] : listAt(way, "nodes").map((_, i, nodes) => numberAt(nodes, i));
  if (way.geometry === undefined) return ids;
  // A node outside the box that was asked for is null.
  return listAt(way, "geometry").map((node, i) =>
    node ? ways.place(ids[i], numberAt(node, "lat"), numberAt(node, "lon")) : (ids[i] ?? ways.lacking()),
  );
}

function add(element: JsonObject, ways: OsmWays): void {
  const { type, tags, visible, lat } = element;
  const version = Number(element.version) || 0;
  if (visible === false) throw historyRefusal();
  if (type === "way")
    ways.offer(numberAt(element, "id"), version, isJsonObject(tags) ? tags : undefined, () => nodesOf(element, ways));
  if (type !== "node" || lat === undefined) return;
  ways.checkVersion(
    type,
    ways.place(numberAt(element, "id"), numberAt(element, "lat"), numberAt(element, "lon")),
    version,
  );
}

export function readOverpass(data: JsonObject, options: ReadSettings): RoadMap {
  checkRemark(data.remark);
  const map = new RoadMap("osm", options);
  const ways = new OsmWays(map.writer, options);
  const elements = listAt(data, "elements").filter(isJsonObject);
  for (const [i, element] of elements.entries()) within(`element ${i + 1}`, () => add(element, ways));
  if (ways.seen === 0 && elements.some(({ type }) => type === "relation")) throw onlyRelations();
  return map.finish(ways.seen, [ways.nodes.toNodes()]);
}
