// Richard Burns Rally's driveline.ini: sparse points with z up, each with its tangent and the game's distance.

import { checkLength, checkPointCount } from "../../driveline/driveline.js";
import { invalidFile, shown } from "../../errors.js";
import { type Reader, Recording } from "../recording.js";
import { type Entry, sectionsOf } from "./ini.js";

type Vector = number[];

interface Knot {
  place: Vector;
  tangent: Vector;
  distance: number;
}

const SPACING_METRES = 2;

const between = (from: Vector, to: Vector): Vector => to.map((value, axis) => value - from[axis]);
const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const sizeOf = (vector: Vector): number => Math.sqrt(dot(vector, vector));
const unit = (vector: Vector): Vector => vector.map((value) => value / sizeOf(vector) || 0);

function knotOf({ value, line }: Entry): Knot {
  const numbers = value
    .replace(/,\s*$/, "")
    .split(",")
    .map((text) => (text.trim() === "" ? Number.NaN : Number(text)));
  if (![7, 8].includes(numbers.length) || !numbers.every(Number.isFinite)) {
    throw invalidFile(
      `line ${line}: a point must be x,y,z,tx,ty,tz,distance,0 with decimal points, got ${shown(value)}.`,
    );
  }
  return { place: numbers.slice(0, 3), tangent: unit(numbers.slice(3, 6)), distance: numbers[6] };
}

function knotsIn(entries: ReadonlyMap<string, Entry>): Knot[] {
  const stated = entries.get("count");
  const count = stated ? Number(stated.value) : [...entries.keys()].filter((key) => /^k\d+$/.test(key)).length;
  if (!Number.isInteger(count) || count < 0) {
    throw invalidFile(`line ${stated?.line}: the count must be a whole number, got ${shown(stated?.value)}.`);
  }
  checkPointCount(count);
  const knots: Knot[] = [];
  for (let i = 0; i < count; i++) {
    const entry = entries.get(`k${i}`);
    if (!entry) throw invalidFile(`K${i} of ${count} points is missing; is the file cut off?`);
    const [knot, last] = [knotOf(entry), knots.at(-1)];
    if (last && knot.distance < last.distance) {
      throw invalidFile(`line ${entry.line}: the distance falls from ${last.distance} to ${knot.distance}.`);
    }
    if (!last || sizeOf(between(last.place, knot.place)) > 0) knots.push(knot);
  }
  return knots;
}

/**
 * Some tools write no tangent, or the way to the next point, which would put a wiggle into every step. Those give way
 * to the tangent of the circle through a point and its neighbours.
 */
function tangentsOf(knots: readonly Knot[]): Vector[] {
  const chords = knots.slice(1).map(({ place }, i) => between(knots[i].place, place));
  const miss = (a: Vector, b: Vector): number => sizeOf(between(unit(a), unit(b)));
  const total = (of: (i: number) => number): number => chords.slice(1).reduce((sum, _, i) => sum + of(i + 1), 0);
  const turning = total((i) => miss(chords[i - 1], chords[i]));
  const areChords = [0, 1].some((back) => total((i) => miss(knots[i].tangent, chords[i - back])) < turning / 20);
  return knots.map(({ tangent }, i) => {
    const [behind = chords[i], ahead = behind] = [chords[i - 1], chords[i]];
    const own = unit(ahead.map((value, axis) => value / dot(ahead, ahead) + behind[axis] / dot(behind, behind)));
    return areChords || dot(tangent, own) <= 0 ? own : tangent;
  });
}

export const read: Reader = (content, _, purpose) => {
  const knots = knotsIn(sectionsOf(content).get("driveline") ?? new Map());
  const recording = new Recording("metres");
  const distances: number[] = [];
  const add = ([x, y, z]: Vector, distance: number): void => {
    recording.add(x, y, z);
    distances.push(distance);
  };
  const isCurve = purpose === "track" && knots.length > 1;
  const tangents = isCurve ? tangentsOf(knots) : [];
  let length = 0;
  knots.forEach(({ place, distance }, i) => {
    add(place, distance);
    if (!isCurve || i === knots.length - 1) return;
    const [chord, leaving, arriving] = [between(place, knots[i + 1].place), tangents[i], tangents[i + 1]];
    // A tangent's own length differs from tool to tool. With this one, Hermite's cubic follows a circle.
    const reach = sizeOf(chord) / Math.cos(Math.acos(Math.max(-1, Math.min(1, dot(leaving, arriving)))) / 4) ** 2;
    length += reach;
    checkLength(length);
    const steps = Math.round(reach / SPACING_METRES);
    for (let step = 1; step < steps; step++) {
      const t = step / steps;
      const [blend, bulge] = [t * t * (3 - 2 * t), reach * t * (1 - t)];
      const point = place.map((at, c) => at + blend * chord[c] + bulge * ((1 - t) * leaving[c] - t * arriving[c]));
      add(point, distance + t * (knots[i + 1].distance - distance));
    }
  });
  const isMeasured = distances[distances.length - 1] > distances[0];
  return [Object.assign(recording, { axes: "x,y,z" }, isMeasured && { odometer: { distances } })];
};
