// Any line is straight in short runs. It is at their joints that added points give themselves away: a real road bows
// along each run by as much as it turns between them, and a polygon does all its turning at the joints.

import { median } from "../../geometry/median.js";
import type { Chord } from "../../kernel/chords.js";
import { angleBetween, type BesideStep, distance, pointAt, type RecordedLine } from "../line.js";

/** Where one chord meets the next. */
export interface Joint {
  before: Chord;
  after: Chord;
  place: BesideStep;
  /** How far it stands out from the chord across it, in tolerances. */
  height: number;
  /** Its turn is all its own. */
  isKink: boolean;
  /** There are points along the chords on both its sides. */
  isFlanked: boolean;
}

/** In tolerances: a joint that stands out by less may be rounding, and one that stands out by more is no scatter. */
const STANDS_OUT = { least: 2.5, clearly: 6.5 };
/** In tolerances: rounding leaves points this far from their chord, as a root mean square, and scatter further. */
const MOST_ROUNDING = 0.4;
/** At a kink, the chords bow by under this share of what their turn asks for. */
const MOST_BOW = 0.35;
/** A polygon has kinks at this share of the joints that can tell. */
const LEAST_KINKS = 0.6;
const ONE_SIDED = 0.4;
/** In 1/m. A long chord that is straight on one map curves by up to this on another. */
const MAP_CURVATURE = 5e-7;
/** In metres. A coarser grid hides real nodes too, so its kinks must stand out twice as far. */
const FINE_GRID = 0.2;
/** Steps that differ by this share were not laid along one curve. */
const UNLIKE_STEPS = 0.1;

const stepsOf = ({ first, last }: Chord): number => last - first;
const stepOf = (chord: Chord): number => chord.length / stepsOf(chord);

/** Where the chords on either side of a single step meet, if the line went by there at the pace of both. */
function cutCorner(line: RecordedLine, before: Chord, step: Chord, after: Chord): BesideStep | undefined {
  if (stepsOf(step) > 1 || stepsOf(before) === 1 || stepsOf(after) === 1) return undefined;
  const into = angleBetween(line, before.first, before.last, step.first, step.last);
  const outOf = angleBetween(line, step.first, step.last, after.first, after.last);
  if (!(into * outOf > 0 && Math.abs(into + outOf) < Math.PI)) return undefined;
  const early = Math.sin(outOf) / Math.sin(into + outOf);
  const late = Math.sin(into) / Math.sin(into + outOf);
  const steps = step.length * (early / stepOf(before) + late / stepOf(after));
  if (Math.abs(steps - 1) > UNLIKE_STEPS) return undefined;
  return { from: step.first, along: early * Math.cos(into), left: -early * Math.sin(into) };
}

/** The mean distance of a chord's inner points from it, on a curve of unit curvature. */
const unitBow = (chord: Chord): number =>
  stepsOf(chord) > 1 ? (chord.length ** 2 * (stepsOf(chord) + 1)) / (12 * stepsOf(chord)) : 0;

/** An exact straight meets its arc without a bow too, but with no change of step, unless a car brakes there. */
function changesStep(line: RecordedLine, before: Chord, after: Chord, tolerance: number): boolean {
  if (line.time) return false;
  const early = distance(line, before.last - 1, before.last);
  const late = distance(line, after.first, after.first + 1);
  return Math.abs(early - late) > UNLIKE_STEPS * Math.max(early, late) + 2 * tolerance;
}

/** A line that was resampled has lost its nodes, and cuts each corner by one step. Those are then put back. */
export function jointsOf(line: RecordedLine, chords: readonly Chord[], tolerance: number): Joint[] {
  const corners = chords.map((chord, i) =>
    i > 0 && i < chords.length - 1 ? cutCorner(line, chords[i - 1], chord, chords[i + 1]) : undefined,
  );
  const isKept = (chord: Chord, i: number): boolean => i > 0 && stepsOf(chord) > 1 && stepsOf(chords[i - 1]) > 1;
  const isResampled = line.time !== undefined || 2 * corners.filter(Boolean).length > chords.filter(isKept).length;
  const joints: Joint[] = [];
  for (let i = 1; i < chords.length; i++) {
    const before = chords[i - 1];
    const corner = isResampled ? corners[i] : undefined;
    const after = chords[corner ? ++i : i];
    const turn = angleBetween(line, before.first, before.last, after.first, after.last);
    const span = before.length + after.length;
    if (!(Math.abs(turn) > MAP_CURVATURE * span)) continue;
    const isUnbowed = ((before.bow + after.bow) * span) / (2 * turn * (unitBow(before) + unitBow(after))) < MOST_BOW;
    const isFlanked = Math.min(stepsOf(before), stepsOf(after)) > 1;
    joints.push({
      before,
      after,
      place: corner ?? pointAt(before.last),
      height: (Math.abs(turn) * before.length * after.length) / span / tolerance,
      isKink: isUnbowed && (isFlanked || changesStep(line, before, after, tolerance)),
      isFlanked,
    });
  }
  return joints;
}

const standsOut = ({ height }: Joint): boolean => height > STANDS_OUT.least;

/** The joints that turn all at once between two filled chords, if they are not too few to speak for the line. */
export function kinksAmong(joints: readonly Joint[]): Joint[] {
  const telling = joints.filter(standsOut);
  const kinks = telling.filter(({ isKink, isFlanked }) => isKink && isFlanked);
  return 2 * kinks.length < LEAST_KINKS * telling.length ? [] : kinks;
}

/** Whether the points between these joints were added along their chords. */
export function showsAddedPoints(line: RecordedLine, joints: readonly Joint[], tolerance: number): boolean {
  const telling = joints.filter((joint) => standsOut(joint) && stepsOf(joint.before) + stepsOf(joint.after) > 2);
  const kinks = telling.filter(({ isKink }) => isKink);
  // A joint with points on one side only speaks against a polygon less than one that bows on both.
  const against = telling.reduce((sum, { isKink, isFlanked }) => sum + (isKink ? 0 : isFlanked ? 1 : ONE_SIDED), 0);
  if (kinks.length === 0 || kinks.length < LEAST_KINKS * (kinks.length + against)) return false;
  let [inner, squares] = [0, 0];
  for (const chord of [joints[0].before, ...joints.map(({ after }) => after)]) {
    inner += stepsOf(chord) - 1;
    squares += chord.squares;
  }
  const height = median(kinks.map((kink) => kink.height));
  // Scatter puts about this share of the points on a chord by chance.
  if (inner / line.x.length < 4 / Math.max(5, height)) return false;
  return (
    height > STANDS_OUT.clearly * (tolerance > FINE_GRID ? 2 : 1) ||
    Math.sqrt(squares / inner) < MOST_ROUNDING * tolerance
  );
}
