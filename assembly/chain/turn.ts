// The way from the end of the elements to a place, which needs no fit.
import { append, count } from "./elements";
import { Kind } from "./layout";
import * as W from "./walker";

export function walkToEnd(): void {
  W.startWalk();
  W.walkThrough(count - 1);
}

/** The angle by which the end would have to turn to face a place. */
export function turnToFace(toX: f64, toY: f64): f64 {
  walkToEnd();
  return max(1e-9, Math.atan2(abs(W.leftTo(toX, toY)), W.aheadTo(toX, toY)));
}

/** Adds an arc of at most `radius`, and its tangent as an element of `kind`. Returns false if the end is there already. */
export function appendTurn(toX: f64, toY: f64, radius: f64, kind: Kind): bool {
  walkToEnd();
  const ahead = W.aheadTo(toX, toY);
  const side: f64 = W.leftTo(toX, toY) < 0 ? -1 : 1;
  const left = abs(W.leftTo(toX, toY));
  const distance = sqrt(ahead * ahead + left * left);
  if (distance === 0) return false;
  radius = min(radius, (0.4 * distance * distance) / max(left, 1e-300));
  const straight = sqrt(distance * distance - 2 * left * radius);
  const turn = Math.atan2(left - radius, ahead) + Math.atan2(radius, straight);
  append(Kind.Arc, radius * (turn < -1e-9 ? turn + 2 * Math.PI : max(0, turn)), side / radius, side / radius);
  append(kind, straight, 0, 0);
  return true;
}
