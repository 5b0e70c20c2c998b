import { PartField, PieceField, PointField, ReachField } from "../../assembly/align/layout.js";
import { FLAT } from "../../assembly/align/tuning.js";
import type { PointColumns } from "./line.js";
import { alignKernel as kernel } from "./modules.js";

/** A stretch of one curvature. Between two of them the curvature changes evenly, over what may be no length at all. */
export interface Piece {
  /** Metres along the fitted road. */
  from: number;
  to: number;
  /** Metres along the line's own chords, which cut its curves a little short. */
  alongFrom: number;
  alongTo: number;
  /** In 1/m; 0 for a line, and positive to the left. */
  curvature: number;
  /** Of an arc's whole curve: the 95% interval of its greatest curvature, as factors, and its RMSE in metres. */
  least: number;
  most: number;
  rmse: number;
}

export interface AlignSettings {
  isDrawn: boolean;
  /** The points' sideways error in metres. */
  accuracy: number;
}

/** Fits three or more points, of which no two in a row coincide. Every curve has a line on either side, however short. */
export function alignPoints(line: PointColumns, settings: AlignSettings): Piece[] {
  const { isDrawn, accuracy } = settings;
  const exports = kernel.functions;
  return kernel.run(() => {
    const nodes = line.x.length;
    const [x, y, steps, turns] = [
      kernel.copyIn(line.x),
      kernel.copyIn(line.y),
      kernel.reserve(nodes),
      kernel.reserve(nodes),
    ];
    kernel.functions.measureSteps(x, y, nodes, steps);
    kernel.functions.measureTurns(x, y, steps, nodes, turns);
    const unrolled = kernel.reserve((isDrawn ? 4 : 1) * nodes * PointField.Count);
    const points = exports.unroll(steps, turns, nodes, isDrawn, accuracy, unrolled);
    const rows = 8 * exports.partition(kernel.reserve(points * PartField.Count)) + 32;
    const room = kernel.reserve(rows * PieceField.Count);
    const count = exports.refine(room, rows, kernel.reserve(3 * (points + 1)));
    const reaches = kernel.reserve(count * ReachField.Count);
    const chain = room + 8 * PieceField.Count;
    exports.placePieces(chain, reaches);
    const values = kernel.floats;
    const pieces: Piece[] = [];
    for (let j = 0; j < count; j++) {
      const piece = chain / 8 + j * PieceField.Count;
      const reach = reaches / 8 + j * ReachField.Count;
      const curvature = values[piece + PieceField.Curvature];
      pieces.push({
        from: values[reach + ReachField.From],
        to: values[reach + ReachField.To],
        alongFrom: values[reach + ReachField.AlongFrom],
        alongTo: values[reach + ReachField.AlongTo],
        curvature: Math.abs(curvature) > 1000 * FLAT ? curvature : 0,
        least: values[piece + PieceField.Least],
        most: values[piece + PieceField.Most],
        rmse: values[piece + PieceField.Rmse],
      });
    }
    return pieces;
  });
}
