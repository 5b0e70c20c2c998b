// A note that calls several corners, as a note for each where the road allows.

import type { Wording } from "../../language/wording.js";
import type { Style } from "../../notes/style-schema.js";
import { type Road, stationAt } from "../../road/road.js";
import type { Stretch } from "../../road/stretch.js";
import type { NotebookNote, Waypoint } from "../notebook/types.js";
import { END_TYPES, waypointOf } from "../notebook/waypoints.js";
import type { PlacedNote } from "../place/place.js";
import { waypointAt } from "./new-notebook.js";

/** No part is shortened below this for the sake of a link word. */
const SHORTEST_METRES = 12;

/** The game says a link word only across a gap, so parts that the author linked are drawn apart. */
function parted(spans: readonly Stretch[], wordings: readonly Wording[], road: Road, { links }: Style): Stretch[] {
  const parts = spans.map(({ start, end }) => ({ start, end }));
  parts.slice(1).forEach((part, i) => {
    const before = parts[i];
    const needed = wordings[i + 1].link ? links.silentBelow + road.step / 2 : road.step / 2;
    while (part.start - before.end < needed) {
      const [behind, ahead] = [before.end - before.start, part.end - part.start];
      if (Math.max(behind, ahead) - road.step < SHORTEST_METRES) break;
      if (behind > ahead) before.end -= road.step;
      else part.start += road.step;
    }
  });
  return parts;
}

/** A note for each call, or undefined where the road does not show each. The first keeps the other waypoints. */
export function splitNote(
  note: NotebookNote,
  wordings: readonly Wording[],
  placed: PlacedNote,
  road: Road,
  style: Style,
): NotebookNote[] | undefined {
  const { calls, reversed, offLine } = placed;
  const isAligned = calls.length === wordings.length && calls[0].start < calls[1].start;
  if (!isAligned || reversed || offLine) return undefined;
  const own = END_TYPES.map((type) => waypointOf(note, type));
  const others = note.pacenoteWaypoints.filter((waypoint) => !own.includes(waypoint));
  const waypoint = (side: 0 | 1, distance: number): Waypoint =>
    (distance === [placed.start, placed.end][side] && own[side]) ||
    waypointAt(END_TYPES[side], stationAt(road, distance), road);
  const { oldId, pk, triggerType, ...shared } = note;
  return parted(calls, wordings, road, style).map(({ start, end }, i) => {
    const ends = [waypoint(0, start), waypoint(1, end)];
    if (i === 0) return { ...note, pacenoteWaypoints: [...others, ...ends] };
    return { ...shared, name: note.name && `${note.name} (${i + 1})`, pacenoteWaypoints: ends };
  });
}
