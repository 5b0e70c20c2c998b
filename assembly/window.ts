import { indexAt } from "./columns";

/** Makes `items + 1` offsets count from the first of them, and returns the size of the longest item. */
export function rebaseOffsets(offsets: usize, items: i32): i32 {
  const from = indexAt(offsets, 0);
  let previous = 0;
  let longest = 0;
  for (let item = 0; item <= items; item++) {
    const offset = indexAt(offsets, item) - from;
    store<i32>(offsets + 4 * item, offset);
    longest = max(longest, offset - previous);
    previous = offset;
  }
  return longest;
}
