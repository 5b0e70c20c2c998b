import { PartField, PieceField, PointField } from "../../assembly/align/layout.js";
import { ElementField, NodeField, PARTS } from "../../assembly/chain/layout.js";
import { type Element, typeOf, wrapped } from "./elements.js";
import type { Pointer } from "./instance.js";
import { alignKernel as kernel } from "./modules.js";

/** Points with their distances along a road. */
export type Path = Record<"x" | "y" | "along", Float64Array>;

/** An element of a road, with what its points say of it. */
export interface FittedElement extends Element {
  end: Element["start"];
  /** The distances along the road of its ends. */
  from: number;
  to: number;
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

/** Detours may add this many elements, besides a few for each piece. */
const SPARE_ROWS = 10_000;
/** In squared deviations: the mean error of an element that misses its points, and what one more element must gain. */
const MISSED = 4;
const ELEMENT_PRICE = 12;

const costOf = (elements: readonly FittedElement[], accuracy: number): number =>
  elements.reduce((sum, { squares }) => sum + squares / (accuracy * accuracy) + ELEMENT_PRICE, 0);

/** The distance along the road of a place beside the chord that leaves point `i`. */
function distanceBeside({ x, y, along }: Path, i: number, place: Element["start"]): number {
  const dx = x[i + 1] - x[i];
  const dy = y[i + 1] - y[i];
  const share = ((place.x - x[i]) * dx + (place.y - y[i]) * dy) / (dx * dx + dy * dy);
  return along[i] + Math.max(0, Math.min(1, share)) * (along[i + 1] - along[i]);
}

/** The kernel's `count` rows, and one more with their end, as elements in the path's own direction. */
function elementsOf(path: Path, out: Pointer, count: number, unit: number, isTurned: boolean): FittedElement[] {
  const memory = kernel.floats;
  const last = path.x.length - 1;
  const origin = isTurned ? last : 0;
  const rowOf = (i: number): number => out / 8 + (isTurned ? count - i : i) * ElementField.Count;
  const placeAt = (row: number): Element["start"] => ({
    x: path.x[origin] + unit * memory[row + ElementField.X],
    y: path.y[origin] + unit * memory[row + ElementField.Y],
  });
  const elements: FittedElement[] = [];
  let start = placeAt(rowOf(0));
  let from = path.along[0];
  for (let i = 0; i < count; i++) {
    const row = rowOf(isTurned ? i + 1 : i);
    const early = memory[row + ElementField.StartCurvature] / unit;
    const late = memory[row + ElementField.EndCurvature] / unit;
    const end = placeAt(rowOf(i + 1));
    const passed = Math.max(0, Math.min(last - 1, (memory[rowOf(i + 1) + ElementField.FirstPoint] - 1) / PARTS)) | 0;
    const beside = i < count - 1 ? distanceBeside(path, isTurned ? last - 1 - passed : passed, end) : path.along[last];
    const to = Math.max(from, beside);
    elements.push({
      type: typeOf(early, late),
      start,
      heading: wrapped(memory[rowOf(i) + ElementField.Heading] + (isTurned ? Math.PI : 0)),
      length: unit * memory[row + ElementField.Length],
      startCurvature: isTurned ? 0 - late : early,
      endCurvature: isTurned ? 0 - early : late,
      end,
      from,
      to,
      points: memory[row + ElementField.Nodes],
      squares: memory[row + ElementField.Squares] * unit * unit,
      least: memory[row + ElementField.Least],
      most: memory[row + ElementField.Most],
    });
    start = end;
    from = to;
  }
  return elements;
}

/** Fits three or more points, of which no two in a row coincide. */
export function alignPoints(path: Path, { isDrawn, isRing, accuracy }: AlignSettings): FittedElement[] {
  return kernel.run((exports) => {
    const nodes = path.x.length;
    const [x, y] = [kernel.copyIn(path.x), kernel.copyIn(path.y)];
    const [steps, turns] = [kernel.reserve(nodes), kernel.reserve(nodes)];
    const isTurned = Boolean(exports.orient(x, y, nodes, steps, turns));
    const scaled = kernel.reserve(nodes * NodeField.Count);
    const unrolled = kernel.reserve((isDrawn ? PARTS : 1) * nodes * PointField.Count);
    const points = exports.unroll(x, y, steps, turns, nodes, isDrawn, accuracy, scaled, unrolled);
    const fit = (): FittedElement[] => {
      const rows = 8 * exports.partition(kernel.reserve(points * PartField.Count)) + 32;
      const room = kernel.reserve(rows * PieceField.Count);
      const pieces = exports.refine(room, rows, kernel.reserve(3 * (points + 1)));
      const plan = kernel.reserve(2 * pieces * ElementField.Count);
      exports.planElements(room + 8 * PieceField.Count, plan);
      const spare = Math.min(2 * nodes, 8 * pieces + SPARE_ROWS);
      const out = kernel.reserve((2 * pieces + spare + 1) * ElementField.Count);
      const count = exports.settle(out, spare, isRing);
      return elementsOf(path, out, count, accuracy, isTurned);
    };
    const first = kernel.run(fit);
    // The first guess is coarse, and can pass over a slight curve that a fine survey shows.
    const isMissed = ({ points, squares }: FittedElement): boolean =>
      squares > (MISSED * points + ELEMENT_PRICE) * accuracy * accuracy;
    if (!exports.guessFiner() || !first.some(isMissed)) return first;
    const second = kernel.run(fit);
    return costOf(second, accuracy) < costOf(first, accuracy) ? second : first;
  });
}
