import type { Pointer } from "./instance.js";
import { circleKernel as kernel } from "./modules.js";

// A window's columns and results stay in the L2 cache. Powers of two would put every result column in one cache set.
const WINDOW_POINTS = 8000;
const WINDOW_ITEMS = 500;

/** A run of a batch's items, copied into kernel memory. */
export interface Window {
  /** One pointer per input column, 0 for an absent one. */
  columns: Pointer[];
  /** `items + 1` i32 offsets into those columns. */
  offsets: Pointer;
  items: number;
  /** The batch's index of the window's first item. */
  firstItem: number;
  /** Points in the window's largest item. */
  longest: number;
  /** Where the kernel writes its result columns, which lie `stride` values apart and have room for one more. */
  out: Pointer;
  stride: number;
}

export type ResultColumn = Float64Array | Int32Array | Uint8Array;

/**
 * Passes a batch through kernel memory a window at a time, so memory grows only to fit the largest item.
 * `run` may reserve scratch space. Result column `c` is copied to `results[c]`, where that is given.
 */
export function runInWindows(
  offsets: Uint32Array,
  inputs: readonly (Float64Array | undefined)[],
  results: readonly (ResultColumn | undefined)[],
  run: (window: Window) => void,
): void {
  const total = offsets.length - 1;
  kernel.run(() => {
    // Each copy out costs as much as a few dozen values, so the results of several windows are gathered for it.
    const stride = Math.min(total, WINDOW_ITEMS) + 2;
    const table = kernel.reserve(results.length * stride);
    let views: Float64Array[] = [];
    for (let first = 0; first < total; first += WINDOW_ITEMS) {
      const end = Math.min(total, first + WINDOW_ITEMS);
      for (let item = first; item < end; ) {
        const items = itemsInWindow(offsets, item, end);
        const out = table + 8 * (item - first);
        kernel.run(() => run(loadWindow(offsets, inputs, item, items, out, stride)));
        item += items;
      }
      // Growing memory leaves its views empty.
      if (views[0]?.length !== end - first) {
        views = results.map((_, column) =>
          kernel.floats.subarray(table / 8 + column * stride).subarray(0, end - first),
        );
      }
      for (let column = 0; column < results.length; column++) results[column]?.set(views[column], first);
    }
  });
}

/** As many items as fit, by bisection; at least one. */
function itemsInWindow(offsets: Uint32Array, firstItem: number, end: number): number {
  let fitting = 1;
  for (let most = end - firstItem; fitting < most; ) {
    const items = (fitting + most + 1) >> 1;
    if (offsets[firstItem + items] - offsets[firstItem] <= WINDOW_POINTS) fitting = items;
    else most = items - 1;
  }
  return fitting;
}

function loadWindow(
  offsets: Uint32Array,
  inputs: readonly (Float64Array | undefined)[],
  firstItem: number,
  items: number,
  out: Pointer,
  stride: number,
): Window {
  const from = offsets[firstItem];
  const to = offsets[firstItem + items];
  const columns = inputs.map((input) => {
    if (!input) return 0;
    const pointer = kernel.reserve(to - from);
    kernel.floats.set(input.subarray(from, to), pointer / 8);
    return pointer;
  });
  const rebased = kernel.reserve(items / 2 + 1);
  kernel.indices.set(offsets.subarray(firstItem, firstItem + items + 1), rebased / 4);
  const longest = kernel.functions.rebaseOffsets(rebased, items);
  return { columns, offsets: rebased, items, firstItem, longest, out, stride };
}
