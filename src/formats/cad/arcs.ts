// DXF and SVG have lines and arcs but no clothoids, so a spiral is drawn as tangent arcs.

import { angleOf } from "../../geometry/elements.js";
import { wrapped } from "../../kernel/elements.js";
import { apart, endOf, inParts, type Piece, type Place, turningAtMost } from "./pieces.js";

/** From `start` to `end`, turning by so many radians to the left; a line turns by 0. */
export interface Arc {
  start: Place;
  end: Place;
  turn: number;
}

/** Two arcs stray from a spiral by its length cubed, times its change of curvature per length, over about 324. */
const STRAY_DIVISOR = 250;
const MOST_SPIRAL_TURN = 0.5;

/** The two arcs with equal chords that leave and arrive as a piece does. */
function biarcOf(piece: Piece): Arc[] {
  const [start, end] = [piece.start, endOf(piece)];
  const chord = Math.atan2(end.y - start.y, end.x - start.x);
  const [leaving, arriving] = [wrapped(piece.heading - chord), wrapped(end.heading - chord)];
  const aside = (leaving - arriving) / 4;
  const reach = apart(start, end) / (2 * Math.cos(aside));
  const joint = { x: start.x + reach * Math.cos(chord + aside), y: start.y + reach * Math.sin(chord + aside) };
  const atJoint = -(leaving + arriving) / 2;
  return [
    { start, end: joint, turn: atJoint - leaving },
    { start: joint, end, turn: arriving - atJoint },
  ];
}

/** Arcs that keep `within` a distance of the pieces, and of which none turns by more than `mostTurn`. */
export function arcsOf(pieces: readonly Piece[], within: number, mostTurn: number): Arc[] {
  return pieces.flatMap((piece) => {
    if (piece.type !== "spiral")
      return turningAtMost(piece, mostTurn).map((part) => ({
        start: part.start,
        end: endOf(part),
        turn: angleOf(part),
      }));
    return turningAtMost(piece, MOST_SPIRAL_TURN).flatMap((part) => {
      const stray = (Math.abs(part.endCurvature - part.startCurvature) * part.length ** 2) / STRAY_DIVISOR;
      return inParts(part, Math.ceil(Math.cbrt(stray / within))).flatMap(biarcOf);
    });
  });
}
