// An author's graded calls beside the corners that analysis finds there.

import type { GradeSample } from "../../notes/calibrate-borders.js";
import type { Notes } from "../../notes/document.js";
import { turnsLikeHairpin } from "../../notes/grade.js";
import { gradeRank, isSlow } from "../../notes/ranks.js";
import type { Style } from "../../notes/style-schema.js";
import { stationAt } from "../../road/road.js";
import { middleOf, overlap } from "../../road/stretch.js";
import { callsOfCorners, cornerNotesOf } from "../place/match.js";
import type { PlacedNote } from "../place/place.js";

export interface PlacedSample extends GradeSample {
  /** The middle of its corner. */
  place: { x: number; y: number };
}

/** Places in one square of this many metres, or in neighbouring ones, are the same corner. */
const SQUARE_METRES = 10;
/** Roads of different maps may have this share of their corners at the same coordinates. */
const CHANCE_SHARE = 0.1;
const AROUND = [-1, 0, 1];

const squareOf = ({ place: { x, y } }: PlacedSample, east = 0, north = 0): string =>
  `${Math.floor(x / SQUARE_METRES) + east} ${Math.floor(y / SQUARE_METRES) + north}`;

/** The samples at other corners than those `heldOut`. A stage's reverse or variant would give their answers away. */
export function atOtherCorners(samples: readonly PlacedSample[], heldOut: readonly PlacedSample[]): PlacedSample[] {
  const taken = new Set(
    heldOut.flatMap((each) => AROUND.flatMap((east) => AROUND.map((north) => squareOf(each, east, north)))),
  );
  const others = samples.filter((each) => !taken.has(squareOf(each)));
  return samples.length - others.length > CHANCE_SHARE * heldOut.length ? others : [...samples];
}

/** In driving order. A call that changes grade, as in "five tightens to two", teaches neither grade. */
export function gradeSamples({ list, road }: Notes, notes: readonly PlacedNote[], style: Style): PlacedSample[] {
  const corners = cornerNotesOf(list);
  const calls = callsOfCorners(
    corners,
    notes.filter(({ located, offLine, reversed }) => located && !offLine && !reversed),
  );
  return corners.flatMap((corner) => {
    const call = calls.get(corner);
    const { grading, structured, uncertain } = corner;
    if (!call || !grading || uncertain || call.finalSeverity !== null || overlap(call, corner) <= 0) return [];
    const written = gradeRank(call.structured, style);
    if (written === undefined) return [];
    return {
      written,
      isSlow: isSlow(call.structured),
      diameter: grading.effectiveDiameter,
      mayBeHairpin: turnsLikeHairpin(road, corner, grading),
      isSquare: structured.cornerSquare,
      place: stationAt(road, middleOf(corner)),
    };
  });
}
