import { PartField, PieceField, PointField } from "../../assembly/align/layout.js";
import { ElementField, NodeField, PARTS } from "../../assembly/chain/layout.js";
import { type Element, elementAt } from "./elements.js";
import type { PointColumns } from "./line.js";
import { alignKernel as kernel } from "./modules.js";

/** An element of a road, with what its points say of it. */
export interface FittedElement extends Element {
  /** It starts beside the chord that leaves this point. */
  chord: number;
  /** The points beside it, and the sum of their squared distances. */
  points: number;
  squares: number;
  /** The 95% interval of its curve's greatest curvature, as factors. */
  least: number;
  most: number;
}

export interface AlignSettings {
  isDrawn: boolean;
  /** The last point is the first, and the elements are to close. */
  isRing: boolean;
  /** The points' sideways error in metres. */
  accuracy: number;
}

/** Fits three or more points, of which no two in a row coincide. */
export function alignPoints(line: PointColumns, { isDrawn, isRing, accuracy }: AlignSettings): FittedElement[] {
  return kernel.run((exports) => {
    const nodes = line.x.length;
    const [x, y] = [kernel.copyIn(line.x), kernel.copyIn(line.y)];
    const [steps, turns] = [kernel.reserve(nodes), kernel.reserve(nodes)];
    exports.measureSteps(x, y, nodes, steps);
    exports.measureTurns(x, y, steps, nodes, turns);
    const scaled = kernel.reserve(nodes * NodeField.Count);
    const unrolled = kernel.reserve((isDrawn ? PARTS : 1) * nodes * PointField.Count);
    const points = exports.unroll(x, y, steps, turns, nodes, isDrawn, accuracy, scaled, unrolled);
    const rows = 8 * exports.partition(kernel.reserve(points * PartField.Count)) + 32;
    const room = kernel.reserve(rows * PieceField.Count);
    const pieces = exports.refine(room, rows, kernel.reserve(3 * (points + 1)));
    const plan = kernel.reserve(2 * pieces * ElementField.Count);
    exports.planElements(room + 8 * PieceField.Count, plan);
    const out = kernel.reserve(2 * (pieces + nodes) * ElementField.Count);
    const count = exports.settle(out, isRing);

    const [memory, origin] = [kernel.floats, { x: line.x[0], y: line.y[0] }];
    const elements: FittedElement[] = [];
    for (let row = out / 8; elements.length < count; row += ElementField.Count) {
      const { type, start, heading, length, startCurvature, endCurvature } = elementAt(memory, row, origin, accuracy);
      elements.push({
        type,
        start,
        heading,
        length,
        startCurvature,
        endCurvature,
        chord: Math.min(nodes - 2, Math.max(0, Math.floor((memory[row + ElementField.FirstPoint] - 1) / PARTS))),
        points: memory[row + ElementField.Nodes],
        squares: memory[row + ElementField.Squares] * accuracy * accuracy,
        least: memory[row + ElementField.Least],
        most: memory[row + ElementField.Most],
      });
    }
    return elements;
  });
}
