// A line's points in kernel memory, with its steps and turns. The survey and the resampling both start from these.
import { copyIn, kernel, type Pointer, reserve, rewindPoint, withScratch } from "./instance.js";

/** One point set as columns, in arrays or typed arrays. */
export interface PointColumns {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  z?: ArrayLike<number>;
}

export type LoadedLine = Record<"x" | "y" | "steps" | "turns", Pointer>;

let held: { rewind(): void; plan?: PointColumns; loaded?: LoadedLine } | undefined;

/** Runs `work`, in which the line that was loaded last stays loaded. A line that needs no repair is measured once. */
export function holdingLine<T>(work: () => T): T {
  const outer = held;
  return withScratch(() => {
    held = { rewind: rewindPoint() };
    try {
      return work();
    } finally {
      held = outer;
    }
  });
}

/** Call it within `holdingLine` and outside any other `withScratch`. It takes the room of the line before. */
export function loadLine(plan: PointColumns): LoadedLine {
  if (!held) throw new Error("A line is loaded only within holdingLine.");
  if (held.loaded && held.plan?.x === plan.x && held.plan.y === plan.y) return held.loaded;
  held.rewind();
  const count = plan.x.length;
  const x = copyIn(plan.x);
  const y = copyIn(plan.y);
  const steps = reserve(count);
  const turns = reserve(count);
  kernel().measureSteps(x, y, count, steps);
  kernel().measureTurns(x, y, steps, count, turns);
  held.plan = plan;
  held.loaded = { x, y, steps, turns };
  return held.loaded;
}
