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

let last: { x: unknown; y: unknown; loaded: LoadedLine } | undefined;

/** Loads a line in place of the one before. It stays at the bottom of the kernel's memory, so call this before `run`. */
export function loadLine(plan: PointColumns): LoadedLine {
  const { measureSteps, measureTurns } = kernel.functions;
  const count = plan.x.length;
  kernel.clear();
  const loaded = {
    x: kernel.copyIn(plan.x),
    y: kernel.copyIn(plan.y),
    steps: kernel.reserve(count),
    turns: kernel.reserve(count),
  };
  measureSteps(loaded.x, loaded.y, count, loaded.steps);
  measureTurns(loaded.x, loaded.y, loaded.steps, count, loaded.turns);
  last = { x: plan.x, y: plan.y, loaded };
  return loaded;
}

/** The same for a caller that will spoil it. A line is mostly resampled straight after its survey, which saves 5%. */
export function takeLine(plan: PointColumns): LoadedLine {
  const loaded = last?.x === plan.x && last.y === plan.y ? last.loaded : loadLine(plan);
  last = undefined;
  return loaded;
}
