// Where the planned curves cannot be brought to their points, as on a wild zigzag, the chain goes from one clear
// vertex to the next and rounds each. This cannot fail.
import * as E from "../chain/elements";
import { ElementField, Kind, NodeField, PARTS } from "../chain/layout";
import { nodeOf } from "../chain/points";
import { appendTurn, turnToFace } from "../chain/turn";
import * as W from "../chain/walker";
import { noise } from "./points";
import * as T from "./tuning";

/** In units of the noise. */
function allowedMiss(): f64 {
  return max(T.VERTEX_DEVIATIONS, T.VERTEX_METRES / noise);
}

function staysNearChord(first: i32, last: i32): bool {
  const x = nodeOf(first, NodeField.X);
  const y = nodeOf(first, NodeField.Y);
  const dx = nodeOf(last, NodeField.X) - x;
  const dy = nodeOf(last, NodeField.Y) - y;
  for (let node = first + 1; node < last; node++) {
    const toX = nodeOf(node, NodeField.X) - x;
    const toY = nodeOf(node, NodeField.Y) - y;
    const share = max(0, min(1, (toX * dx + toY * dy) / (dx * dx + dy * dy)));
    if (!(Math.hypot(toX - share * dx, toY - share * dy) <= allowedMiss())) return false;
  }
  return true;
}

/** The furthest node up to `last` that a straight can reach from `node`. */
export function vertexAfter(node: i32, last: i32): i32 {
  let vertex = node + 1;
  while (vertex < min(last, node + T.MOST_PASSED) && staysNearChord(node, vertex + 1)) vertex++;
  return vertex;
}

/** The last element is a line that ends at node `vertex`. It turns off in time to end at node `next` instead. */
export function roundVertex(vertex: i32, next: i32): void {
  const toX = nodeOf(next, NodeField.X);
  const toY = nodeOf(next, NodeField.Y);
  const turn = turnToFace(toX, toY);
  const line = E.count - 1;
  const miss = allowedMiss();
  if (turn < 1 && abs(W.leftTo(toX, toY)) < miss) {
    E.resize(line, E.lengthOf(line) + W.aheadTo(toX, toY));
    return;
  }
  const perRadius = Math.tan(turn / 2);
  const fillet = min(0.45 * Math.hypot(toX - W.placeX(), toY - W.placeY()), miss / Math.tan(turn / 4)) / perRadius;
  // Without room before the vertex, the curve swings wide after it.
  const roomy = max(E.lengthOf(line) / perRadius, miss / (1 - Math.cos(turn)));
  const radius = max(T.TIGHTEST / noise, min(fillet, roomy));
  E.resize(line, max(0, E.lengthOf(line) - min(radius * perRadius, radius + miss / Math.tan(turn / 4))));
  if (!appendTurn(toX, toY, radius, Kind.Line)) return;
  const curvature = E.get(line + 1, ElementField.EndCurvature);
  E.set(line + 1, ElementField.MiddlePoint, PARTS * vertex);
  E.set(line + 1, ElementField.LengthAim, E.lengthOf(line + 1));
  E.set(line + 1, ElementField.LengthPull, 1 / (1 + T.LENGTH_DOUBT * E.lengthOf(line + 1)));
  E.set(line + 1, ElementField.CurvatureAim, curvature);
  E.set(line + 1, ElementField.CurvaturePull, 1 / (T.CURVATURE_DOUBT * abs(curvature)));
  E.set(line + 1, ElementField.Least, 1 / T.VERTEX_DOUBT);
  E.set(line + 1, ElementField.Most, T.VERTEX_DOUBT);
  E.set(line + 2, ElementField.MiddlePoint, PARTS * next);
}
