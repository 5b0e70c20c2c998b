import { ROAD_OPTIONS, type RoadOptions } from "../../driveline/driveline.js";
import type { VariationOptions } from "../../geometry/measure-options.js";
import { fieldsOfWording, type Wording } from "../../language/wording.js";
import type { StructuredFields } from "../../notes/fields.js";
import { checkOptionNames, type OptionNames, pickOptions } from "../../options.js";
import { createRoad, type Line } from "../../road/create.js";
import { locateInOrder } from "../../road/locate.js";
import { distanceOf, type Road, samplesOf } from "../../road/road.js";
import type { Stretch } from "../../road/stretch.js";
import { gameLineOf } from "../game/line.js";
import {
  callsOf,
  NOTEBOOK_OPTIONS,
  type NotebookOptions,
  readingOf,
  variationSettings,
} from "../notebook/note-calls.js";
import { hasSlotsCorner } from "../notebook/slots.js";
import type { Notebook } from "../notebook/types.js";
import { cornerEnds } from "../notebook/waypoints.js";
import { alignCorners } from "./align.js";
import { OFF_LINE_METRES } from "./own-points.js";

export interface PlaceOptions extends NotebookOptions, RoadOptions {}

export const PLACE_OPTIONS: OptionNames<PlaceOptions> = { ...NOTEBOOK_OPTIONS, ...ROAD_OPTIONS };

/** The road of a line, with a copy of its points, by those of the options that make one. */
export const ownRoad = (line: Line, options: RoadOptions): Road => createRoad(line, pickOptions(options, ROAD_OPTIONS));

/** One corner of a note, or a whole note that calls no corner. */
export interface PlacedCall extends Stretch {
  text: string;
  structured: StructuredFields;
  /** The words that `structured` cannot say. */
  extraWords: string[];
  /** The severity that the corner opens or tightens to, as in "tightens to two". */
  finalSeverity: number | null;
}

export interface PlacedNote {
  /** From 1; the note is `notebook.pacenotes[number - 1]`. */
  number: number;
  text: string;
  /** Where the calls were read from. */
  source: "text" | "fields" | "slots";
  /** It has text, but no word that the style knows. */
  unreadable: boolean;
  /** Each has its own stretch where the road shows one, and else the note's whole span. */
  calls: PlacedCall[];
  /** Metres along the road, `start` never after `end`. Both are NaN where `located` is false. */
  start: number;
  end: number;
  /** False for a note that lacks a waypoint. */
  located: boolean;
  /** Its `cornerEnd` lies before its `cornerStart`. */
  reversed: boolean;
  /** Metres from the road of the waypoint that is further from it. */
  offset: number;
  /** The offset is too large for the note to be on this road. */
  offLine: boolean;
  variation: VariationOptions;
  noData: boolean;
  uncertain: boolean;
}

const isUnreadable = ({ corner, caution, remarks }: Wording): boolean =>
  !corner && caution === 0 && remarks.length > 0 && remarks.every(({ type }) => type === null);

/** How far beyond its waypoints a note's further corners may lie. */
const ROOM_METRES = 40;

/** A span with the free road on both sides of it, given the ends of its neighbours. */
function roomAround({ start, end }: Stretch, before: readonly number[] = [], after: readonly number[] = []): Stretch {
  return {
    start: Math.min(start, Math.max(0, start - ROOM_METRES, ...before.filter(Number.isFinite))),
    end: Math.max(end, Math.min(end + ROOM_METRES, ...after.filter(Number.isFinite))),
  };
}

export function notesAlong(
  notebook: Notebook,
  road: Road,
  options: NotebookOptions,
  endsOf = cornerEnds,
): PlacedNote[] {
  const reading = readingOf(notebook, options);
  const { pacenotes } = notebook;
  const places = locateInOrder(samplesOf(road), pacenotes.map(endsOf));
  const gameLine = pacenotes.some(hasSlotsCorner) ? gameLineOf(road) : undefined;
  const ends = places.map((pair) => pair?.map(({ index }) => distanceOf(road, index)) ?? [Number.NaN, Number.NaN]);
  return pacenotes.map((note, i) => {
    const [from, to] = ends[i];
    const span = { start: Math.min(from, to), end: Math.max(from, to) };
    const offset = Math.max(...(places[i]?.map((place) => place.offset) ?? [0]));
    const { source, text, wordings, fields } = callsOf(note, reading, gameLine);
    const directions = wordings.map(({ corner }) => corner?.cornerDirection ?? 0);
    const stretches =
      places[i] && wordings.length > 1
        ? alignCorners(road, span, roomAround(span, ends[i - 1], ends[i + 1]), directions)
        : undefined;
    const calls = wordings.map((wording, c) => {
      const { structured, extraWords } = fieldsOfWording(wording);
      const { text, finalSeverity } = wording;
      return { text, structured: fields ?? structured, extraWords, finalSeverity, ...(stretches?.[c] ?? span) };
    });
    return {
      number: i + 1,
      text,
      source,
      unreadable: wordings.length === 1 && isUnreadable(wordings[0]),
      calls,
      ...span,
      located: places[i] !== undefined,
      reversed: to < from,
      offset,
      offLine: offset > OFF_LINE_METRES,
      variation: variationSettings(note),
      noData: wordings.some(({ noData }) => noData),
      uncertain: wordings.some(({ uncertain }) => uncertain),
    };
  });
}

/** Reads a notebook's notes and finds each along a road, in the notebook's order. */
export function placeNotes(notebook: Notebook, line: Line, options: PlaceOptions = {}): PlacedNote[] {
  checkOptionNames(options, PLACE_OPTIONS);
  return notesAlong(notebook, ownRoad(line, options), options);
}
