// The last step of every reader of a map.

import { CornerfitError, counted, shown } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import { asDriven, joinWays } from "../../network/join.js";
import { refsOf, roadName, tagFilter, type Way } from "../../network/way.js";
import type { ReadSettings } from "../read-options.js";

export function noWayTagged(tags: readonly string[], count: number): CornerfitError {
  const message = say`${option("tags")} ${tags.map(shown).join(" or ")} matches none of the ${counted(count, "way")}.`;
  return new CornerfitError("invalid-option", message);
}

/** A line with times was driven, and is a track as it stands. */
const isDrawn = ({ x, time }: Way): boolean => x.length > 1 && !time?.some(Number.isFinite);

/** The ways that `tags` chooses: joined, apart, or without `join` just as the file has them. */
export function roadsOf(found: readonly Way[], { join, tags }: Pick<ReadSettings, "join" | "tags">): Way[] {
  const isChosen = tags && tagFilter(tags);
  const chosen = isChosen ? found.filter(({ properties }) => isChosen(properties)) : [...found];
  if (tags && chosen.length === 0) throw noWayTagged(tags, found.length);
  let roads = chosen;
  if (join !== undefined) {
    const ways = chosen.filter(isDrawn);
    for (const way of ways) way.name ||= roadName(way.properties) ?? refsOf(way.properties)[0];
    roads = (join ? joinWays(ways) : ways.map(asDriven)).concat(chosen.filter((way) => !isDrawn(way)));
    for (const road of roads) road.name ||= road.id;
  }
  for (const road of roads) road.isMapped = true;
  return roads;
}
