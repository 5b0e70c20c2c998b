import { ElementField, NodeField } from "../../assembly/chain/layout.js";
import { type Element, typeOf, wrapped } from "./elements.js";
import type { PointColumns } from "./line.js";
import { outlineKernel as kernel } from "./modules.js";

export interface OutlineSettings {
  tolerance: number;
  spirals: boolean;
  /** In radians. */
  cornerAngle: number;
}

/** Elements come out this many at a time. */
const ROOM = 1024;

/** The element at index `row` of the kernel's memory, where lengths count in `unit` from `origin`. */
function elementAt(memory: Float64Array, row: number, origin: Element["start"], unit: number): Element {
  const startCurvature = memory[row + ElementField.StartCurvature] / unit;
  const endCurvature = memory[row + ElementField.EndCurvature] / unit;
  return {
    type: typeOf(startCurvature, endCurvature),
    start: { x: origin.x + unit * memory[row + ElementField.X], y: origin.y + unit * memory[row + ElementField.Y] },
    heading: wrapped(memory[row + ElementField.Heading]),
    length: unit * memory[row + ElementField.Length],
    startCurvature,
    endCurvature,
  };
}

/** Fits finite points. There are no elements if all lie in one place. */
export function fitOutline(
  { x, y }: PointColumns,
  settings: OutlineSettings,
): { elements: Element[]; maxError: number } {
  const { tolerance, spirals, cornerAngle } = settings;
  return kernel.run(({ beginOutline, growOutline }) => {
    const [nodes, out] = [kernel.reserve(x.length * NodeField.Count), kernel.reserve(ROOM * ElementField.Count)];
    beginOutline(kernel.copyIn(x), kernel.copyIn(y), x.length, tolerance, spirals, Math.cos(cornerAngle), nodes);
    const origin = { x: x[0], y: y[0] };
    const elements: Element[] = [];
    let stray = 0;
    for (let count = growOutline(out, ROOM); count > 0; count = growOutline(out, ROOM)) {
      for (let row = out / 8; count-- > 0; row += ElementField.Count) {
        elements.push(elementAt(kernel.floats, row, origin, tolerance));
        stray = Math.max(stray, kernel.floats[row + ElementField.Stray]);
      }
    }
    return { elements, maxError: tolerance * stray };
  });
}
