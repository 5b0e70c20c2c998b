import { invalidFile } from "../../errors.js";
import { toVector, type Vector3 } from "../../geometry/points.js";
import { type Warning, warning } from "../../messages/warnings.js";
import { blankNote, inDrivingOrder, type Notes, nextId } from "../../notes/document.js";
import { POINT_NOTE_METRES } from "../../notes/landmarks.js";
import type { StageEnds } from "../../road/landmarks.js";
import { passesOf } from "../../road/nearest.js";
import { distanceOf, type Road, samplesOf, snapped, stationAt } from "../../road/road.js";
import { isJsonObject } from "../notebook/types.js";

/** Where a stage is timed from and to. */
export interface Race {
  start: Vector3;
  finish: Vector3;
  /** The checkpoints between them, in order. */
  via?: Vector3[];
}

function positionOf(pathnodes: readonly unknown[], index: number): Vector3 {
  const node = pathnodes[index];
  const pos = isJsonObject(node) ? node.pos : undefined;
  const [x, y, z = 0] = isJsonObject(pos) ? [pos.x, pos.y, pos.z] : Array.isArray(pos) ? pos : [];
  if ([x, y, z].every(Number.isFinite)) return { x, y, z };
  throw invalidFile(`pathnode ${index + 1}: pos must be three finite numbers.`);
}

/** The pathnodes in the JSON of a race, where it has at least two. */
export function raceIn(json: unknown): Race | undefined {
  const pathnodes = isJsonObject(json) && Array.isArray(json.pathnodes) ? json.pathnodes : [];
  if (pathnodes.length < 2) return undefined;
  const [start, ...via] = pathnodes.map((_, i) => positionOf(pathnodes, i));
  const [finish] = via.splice(-1);
  return via.length > 0 ? { start, finish, via } : { start, finish };
}

/** A race's gate is wider than the road. */
const GATE_METRES = 25;

/** Between two gates, a road seldom runs more than this many times as far as the crow flies. */
const MOST_DETOUR = 2;

function distancesTo(road: Road, gate: Vector3): number[] {
  const passes = passesOf(samplesOf(road), toVector(gate, "A race's start and finish"));
  return passes.flatMap(({ index, offset }) => (offset <= GATE_METRES ? distanceOf(road, index) : []));
}

/** A line may stop short of either end of its race, but it passes every gate on its way, and does not lead far away from the next. */
export function isAnotherRace(road: Road, { start, via = [], finish }: Race): boolean {
  const gates = [start, ...via, finish].map((gate) => toVector(gate, "A race's gates"));
  const places = gates.map((gate): number | undefined => distancesTo(road, gate)[0]);
  const passed = places.flatMap((distance, i) => (distance === undefined ? [] : { distance, i }));
  if (passed.length === gates.length) return false;
  const [first, last] = [passed[0], passed[passed.length - 1]];
  if (passed.length === 0 || last.i - first.i + 1 > passed.length) return true;
  const isTurned = passed.length > 1 ? first.distance > last.distance : road.reverse;
  const leaves = ({ distance, i }: typeof first, step: number): boolean => {
    const [gate, next] = [gates[i], gates[i + step]];
    if (!next) return false;
    const end = stationAt(road, step > 0 === isTurned ? 0 : road.length);
    const apart = ({ x, y }: Vector3): number => Math.hypot(next.x - x, next.y - y);
    return Math.abs(end.distance - distance) > MOST_DETOUR * apart(gate) && apart(end) > apart(gate);
  };
  const [from = 0, to = road.length] = isTurned ? [places.at(-1), places[0]] : [places[0], places.at(-1)];
  return leaves(first, -1) || leaves(last, 1) || to - from < road.length / 2;
}

/** Why a race gives a road no start and finish. */
export function raceMismatch(road: Road, race: Race | undefined): Warning[] {
  if (!race) return [];
  if (isAnotherRace(road, race)) return [warning("another-race", {})];
  const { start, finish } = raceDistances(road, race);
  return start === undefined && finish === undefined && !road.reverse ? [warning("race-reversed", {})] : [];
}

/** Metres along the road of its own race's ends. One that the road does not pass, or passes too late, is left out. */
export function raceDistances(road: Road, race: Race | undefined): StageEnds {
  if (!race || isAnotherRace(road, race)) return {};
  const [starts, finishes] = [race.start, race.finish].map((gate) => distancesTo(road, gate));
  // On a closed course both gates are passed twice.
  const start = starts.length > 0 ? Math.min(...starts) : undefined;
  const finish = finishes.length > 0 ? Math.max(...finishes) : undefined;
  return start !== undefined && finish !== undefined && finish <= start ? {} : { start, finish };
}

/** The notes with `finishLine` on the one that spans `distance`, or else on a new one there. */
export function withFinish(notes: Notes, distance: number): Notes {
  const { start, end } = snapped(notes.road, { start: distance, end: distance + POINT_NOTE_METRES });
  const next = notes.list.find((note) => note.end >= start);
  const isSpanned = next && next.start <= start;
  const finish = isSpanned
    ? next
    : { ...blankNote({ start, end: Math.min(end, next?.start ?? end) }), id: nextId(notes) };
  const list = inDrivingOrder(isSpanned ? notes.list : [...notes.list, finish]).map((note) => {
    const finishLine = note === finish;
    return { ...note, structured: { ...note.structured, finishLine }, measured: { ...note.measured, finishLine } };
  });
  return { ...notes, list };
}
