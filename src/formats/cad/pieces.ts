// Elements as a drawing holds them: each knows where it lies along its line, also once it is cut or moved.

import { angleOf, type Pose, partOf, poseOn } from "../../geometry/elements.js";
import { type Element, typeOf, wrapped } from "../../kernel/elements.js";

export type Place = Element["start"];

/** `from` and `to` are the line's own distances. */
export interface Piece extends Element {
  from: number;
  to: number;
}

export const endOf = (element: Element): Pose => poseOn(element, element.length);
export const apart = (a: Place, b: Place): number => Math.hypot(b.x - a.x, b.y - a.y);
export const lengthOf = (elements: readonly Element[]): number => elements.reduce((sum, { length }) => sum + length, 0);

/** In radians. Elements that meet at less are tangent: a map grid bends a long straight by a third of this. */
const LEAST_CORNER = 1e-4;

/** Radians turned where two elements meet, positive to the left; 0 unless that is a corner. */
export function cornerBetween(before: Element, after: Element): number {
  const turn = wrapped(after.heading - before.heading - angleOf(before));
  return Math.abs(turn) < LEAST_CORNER ? 0 : turn;
}

/** What lies between two shares of a piece. */
function shareOf(piece: Piece, start: number, end: number): Piece {
  const { from, to, length } = piece;
  return {
    ...partOf(piece, start * length, end * length),
    from: from + start * (to - from),
    to: from + end * (to - from),
  };
}

export const inParts = (piece: Piece, count: number): Piece[] =>
  count <= 1 ? [piece] : Array.from({ length: count }, (_, i) => shareOf(piece, i / count, (i + 1) / count));

/** As a share of a spiral. Less is not cut off it. */
const SLIVER = 1e-7;

/** A spiral that passes through a straight as two, each of which turns one way. */
export function oneSided(piece: Piece): Piece[] {
  const { startCurvature, endCurvature } = piece;
  if (!(startCurvature * endCurvature < 0)) return [piece];
  const share = startCurvature / (startCurvature - endCurvature);
  const first = { ...shareOf(piece, 0, share), endCurvature: 0 };
  const second = { ...shareOf(piece, share, 1), startCurvature: 0 };
  if (share < SLIVER) return [{ ...piece, startCurvature: 0 }];
  return share > 1 - SLIVER ? [{ ...piece, endCurvature: 0 }] : [first, second];
}

/** A piece in equal parts, of which none turns by more than so many radians. */
export function turningAtMost(piece: Piece, radians: number): Piece[] {
  const sharpest = Math.max(Math.abs(piece.startCurvature), Math.abs(piece.endCurvature));
  return inParts(piece, Math.ceil((sharpest * piece.length) / radians - 1e-9));
}

/** The same shape, so many times as large and turned by an angle, from another start. */
export function moved(piece: Piece, start: Place, scale: number, turn = 0): Piece {
  const [startCurvature, endCurvature] = [piece.startCurvature / scale, piece.endCurvature / scale];
  const [heading, length] = [wrapped(piece.heading + turn), piece.length * scale];
  return { ...piece, type: typeOf(startCurvature, endCurvature), start, heading, length, startCurvature, endCurvature };
}

/** The same shape between two other ends. */
export function between(piece: Piece, start: Place, end: Place): Piece {
  const own = endOf({ ...piece, start: { x: 0, y: 0 } });
  const turn = Math.atan2(end.y - start.y, end.x - start.x) - Math.atan2(own.y, own.x);
  return moved(piece, start, apart(start, end) / Math.hypot(own.x, own.y), turn);
}

/** In radians. Points so far apart show a piece's extent to a thousandth of its radius. */
const BOX_TURN = 0.08;

export function boxOf(pieces: readonly Piece[]): Record<"left" | "right" | "bottom" | "top", number> {
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const piece of pieces) {
    for (const { x, y } of [...turningAtMost(piece, BOX_TURN).map(({ start }) => start), endOf(piece)])
      [left, right, bottom, top] = [Math.min(left, x), Math.max(right, x), Math.min(bottom, y), Math.max(top, y)];
  }
  return { left, right, bottom, top };
}

/** As a share of a line's length. Ends that are nearer are joined. */
export const SLACK = 1e-6;

export const isRing = (chain: readonly Element[]): boolean =>
  apart(endOf(chain[chain.length - 1]), chain[0].start) <= SLACK * lengthOf(chain);
