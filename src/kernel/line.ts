// A line's points in kernel memory, with its steps and turns. The survey and the resampling both start from these.
import type { Pointer } from "./instance.js";
import { roadKernel as kernel } from "./modules.js";

/** One point set as columns, in arrays or typed arrays. */
export interface PointColumns {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  z?: ArrayLike<number>;
}

export type LoadedLine = Record<"x" | "y" | "steps" | "turns", Pointer>;

export function loadLine(plan: PointColumns): LoadedLine {
  const count = plan.x.length;
  const x = kernel.copyIn(plan.x);
  const y = kernel.copyIn(plan.y);
  const steps = kernel.reserve(count);
  const turns = kernel.reserve(count);
  kernel.functions.measureSteps(x, y, count, steps);
  kernel.functions.measureTurns(x, y, steps, count, turns);
  return { x, y, steps, turns };
}
