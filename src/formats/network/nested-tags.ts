// Converters of OpenStreetMap put a way's tags into one property: as a map, as JSON, or as PostgreSQL's hstore.
import { isJsonObject } from "../../beamng/notebook/types.js";
import type { Tags } from "../../network/tags.js";

const HOLDERS = ["tags", "all_tags", "other_tags"];
const HSTORE_PAIR = /"((?:[^"\\]|\\.)*)" ?=> ?"((?:[^"\\]|\\.)*)"/gy;

function pairsOfHstore(text: string): [string, string][] {
  const unescaped = (part: string): string => part.replace(/\\(.)/g, "$1");
  const pairs: [string, string][] = [];
  for (let at = 0; at >= 0; at = text.indexOf('"', HSTORE_PAIR.lastIndex)) {
    HSTORE_PAIR.lastIndex = at;
    const [, key, value] = HSTORE_PAIR.exec(text) ?? [];
    if (key === undefined) break;
    pairs.push([unescaped(key), unescaped(value)]);
  }
  return pairs;
}

function pairsIn(held: unknown): [string, unknown][] {
  if (isJsonObject(held)) return Object.entries(held);
  if (Array.isArray(held))
    return held.flatMap((item) => (typeof item?.key === "string" ? [[item.key, item.value]] : []));
  if (typeof held !== "string") return [];
  if (!held.startsWith("{")) return pairsOfHstore(held);
  try {
    return Object.entries(JSON.parse(held));
  } catch {
    return [];
  }
}

/** The properties, and beside them the tags that one of them holds. A property that has a value keeps it. */
export function withNestedTags(properties: Tags): Tags {
  if (!HOLDERS.some((key) => properties[key])) return properties;
  const nested = HOLDERS.flatMap((key) => pairsIn(properties[key]));
  return { ...properties, ...Object.fromEntries(nested.filter(([key]) => properties[key] == null)) };
}
