// A note that calls several corners, as a note for each where the road allows, and else as one.
import type { NotebookNote } from "../../notebook/types.js";
import { waypointOf } from "../../notebook/waypoints.js";
import { FLAG_OF_TYPE, PACE_TYPES } from "../../pacenote/modifier-types.js";
import type { Style } from "../../pacenote/style-schema.js";
import type { Remark, Wording } from "../../pacenote/wording.js";
import { sampleAt, stationOf } from "../road.js";
import type { Road } from "../types.js";
import type { Span } from "./align.js";
import { waypointAt } from "./from-notes.js";
import type { PlacedNote } from "./place.js";

/** No part is shortened below this for the sake of a link word. */
const SHORTEST_METRES = 12;

/** The game says a link word only across a gap, so parts that the author linked are drawn apart. */
function parted(spans: readonly Span[], wordings: readonly Wording[], road: Road, { links }: Style): Span[] {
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

/** A note for each call, between the author's own first and last waypoints; undefined where the road shows none. */
export function splitNote(
  note: NotebookNote,
  wordings: readonly Wording[],
  placed: PlacedNote,
  road: Road,
  style: Style,
): NotebookNote[] | undefined {
  const isAligned = placed.calls.length === wordings.length && placed.calls[0].end < placed.end;
  if (!isAligned || placed.reversed || placed.offLine) return undefined;
  const at = (distance: number) => stationOf(road, sampleAt(road, distance));
  const lastEnd = waypointOf(note, "cornerEnd");
  const { oldId, pk, triggerType, ...shared } = note;
  return parted(placed.calls, wordings, road, style).map(({ start, end }, i) => {
    const head =
      i > 0 ? [waypointAt("cornerStart", at(start), road)] : note.pacenoteWaypoints.filter((w) => w !== lastEnd);
    const tail = lastEnd && i === wordings.length - 1 ? lastEnd : waypointAt("cornerEnd", at(end), road);
    const name = i > 0 && note.name ? `${note.name} (${i + 1})` : note.name;
    return { ...(i > 0 ? shared : note), name, pacenoteWaypoints: [...head, tail] };
  });
}

/** Warnings are safe to give a corner early. Advice such as "cut" is not. */
const isWarning = ({ type }: Remark): boolean => FLAG_OF_TYPE.has(type ?? "") || PACE_TYPES.includes(type ?? "");

/** The first corner with the warnings of all. The later calls remain as words that no form can hold. */
export function unsplit([first, ...later]: readonly Wording[], text: string): Wording {
  const said = new Set(first.remarks.map(({ type }) => type));
  const warnings = later.flatMap(({ remarks }) => remarks).filter((one) => isWarning(one) && !said.has(one.type));
  const lost = later.map((wording) => ({ type: null, words: wording.text }));
  return {
    ...first,
    text,
    caution: Math.max(first.caution, ...later.map(({ caution }) => caution)),
    remarks: [...first.remarks, ...[...warnings, ...lost].map((remark) => ({ ...remark, beforeCorner: false }))],
  };
}
