// What people have marked along a road: where its stage starts and finishes, and their own waypoints.

import type { Place } from "../driveline/driveline.js";
import { CornerfitError } from "../errors.js";
import { bareOption, metres, option, say } from "../messages/phrase.js";
import { type Warning, warning } from "../messages/warnings.js";
import { END_NAMES } from "./end-names.js";
import { feetOn } from "./nearest.js";
import { controlDistance } from "./odometer.js";
import { distanceOf, modelOf, type Road, samplesOf } from "./road.js";

/** Metres along the road. */
export interface StageEnds {
  start?: number;
  finish?: number;
}

export interface EndOptions {
  /** Where the stage starts: metres along the line, or a place on it. It wins over the file's own. */
  start?: number | Place;
  finish?: number | Place;
}

export interface Landmarks {
  ends: StageEnds;
  /** In driving order, once for each time that the road passes them. */
  pins: { distance: number; name: string }[];
  warnings: Warning[];
}

/** A receiver's error, and the width of a road with its verges. */
const REACH_METRES = 30;

function distancesTo(road: Road, place: Place): number[] {
  if (!("x" in place) && !samplesOf(road).lat) return [];
  const feet = feetOn(samplesOf(road), place).filter(({ offset }) => offset <= REACH_METRES);
  return feet.map(({ index }) => distanceOf(road, index));
}

/** A closed course passes both ends twice. */
const outermost = (end: keyof StageEnds, distances: number[]): number | undefined =>
  distances.sort((a, b) => a - b).at(end === "start" ? 0 : -1);

function givenEnd(road: Road, end: keyof StageEnds, given: number | Place | undefined): number | undefined {
  if (given === undefined) return undefined;
  // A length is shown to the metre, and may be given back so.
  if (typeof given === "number" && given <= road.length + 1) return Math.min(given, road.length);
  const distance = typeof given === "number" ? undefined : outermost(end, distancesTo(road, given));
  if (distance !== undefined) return distance;
  const message =
    typeof given === "number"
      ? say`${bareOption(end)} is ${metres(given)}, but the line is ${metres(road.length)} long.`
      : say`${bareOption(end)} lies ${metres(road.locate(given).offset)} from the line, and must be within ${metres(REACH_METRES)}.`;
  throw new CornerfitError("invalid-option", message);
}

/** The file's own ends. On a road that was turned round they change places, unless that is what put them in order. */
function ownEnds(road: Road, pins: Landmarks["pins"]): StageEnds {
  const [starts, finishes] = (["start", "finish"] as const).map((end) => [
    ...pins.flatMap(({ name, distance }) => (END_NAMES[end].test(name) ? distance : [])),
    ...[controlDistance(road, end) ?? []].flat(),
  ]);
  const ends = { start: outermost("start", starts), finish: outermost("finish", finishes) };
  const { start = road.length / 2, finish = road.length / 2 } = ends;
  if (!road.reverse || start < finish) return ends;
  return { start: outermost("start", finishes), finish: outermost("finish", starts) };
}

const NONE: Landmarks = { ends: {}, pins: [], warnings: [] };

export function landmarksOf(road: Road, options: EndOptions): Landmarks {
  const { pins: all, odometer } = modelOf(road).recording;
  if (!all && !odometer && options.start === undefined && options.finish === undefined) return NONE;
  const found = (all ?? []).map((pin) => distancesTo(road, pin).map((distance) => ({ distance, name: pin.name })));
  const pins = found.flat().sort((a, b) => a.distance - b.distance);
  const far = found.filter(({ length }) => length === 0).length;
  const warnings = far > 0 ? [warning("waypoints-ignored", { count: far, reach: REACH_METRES })] : [];

  const isInOrder = ({ start = 0, finish = road.length }: StageEnds): boolean => start < finish;
  const given = { start: givenEnd(road, "start", options.start), finish: givenEnd(road, "finish", options.finish) };
  if (!isInOrder(given)) {
    const { start = 0, finish = road.length } = given;
    const order = say`The start, at ${metres(start)}, must lie before the finish, at ${metres(finish)}`;
    throw new CornerfitError("invalid-option", say`${order}; give another ${option("start")} or ${option("finish")}.`);
  }
  const own = ownEnds(road, pins);
  const ends = { start: given.start ?? own.start, finish: given.finish ?? own.finish };
  if (!isInOrder(ends)) warnings.push(warning("ends-ignored", {}));
  const isEnd = ({ name }: { name: string }): boolean => END_NAMES.start.test(name) || END_NAMES.finish.test(name);
  return { ends: isInOrder(ends) ? ends : given, pins: pins.filter((pin) => !isEnd(pin)), warnings };
}
