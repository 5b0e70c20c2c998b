/** A part of a road, in metres along it. */
export interface Stretch {
  start: number;
  end: number;
}

export const middleOf = ({ start, end }: Stretch): number => (start + end) / 2;

/** The metres that two stretches share; where they lie apart, minus the gap. */
export const overlap = (a: Stretch, b: Stretch): number => Math.min(a.end, b.end) - Math.max(a.start, b.start);

export const widened = ({ start, end }: Stretch, by: number): Stretch => ({ start: start - by, end: end + by });

/** The same stretches on a road of `length` that is turned round. */
export const mirrored = <T extends Stretch>(stretches: readonly T[], length: number): T[] =>
  stretches.map((each) => ({ ...each, start: length - each.end, end: length - each.start })).reverse();

export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** How many items at the head of a list hold, where none holds after the first that does not. */
export function countWhile<T>(items: ArrayLike<T>, holds: (item: T, index: number) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(items[middle], middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those of `stretches` that touch another. They are in driving order, and none lies within another. */
export function touching<T extends Stretch>(stretches: readonly T[], { start, end }: Stretch): T[] {
  if (stretches.length === 0) return [];
  return stretches.slice(
    countWhile(stretches, (each) => each.end < start),
    countWhile(stretches, (each) => each.start <= end),
  );
}

/** The same road as stretches in driving order that do not touch. */
export function united(stretches: readonly Stretch[]): Stretch[] {
  const all: Stretch[] = [];
  for (const { start, end } of stretches.toSorted((a, b) => a.start - b.start)) {
    const last = all.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else all.push({ start, end });
  }
  return all;
}

/** The item that shares most with `stretch`, or else the nearest, if that is within `reach` metres. */
export function closest<T extends Stretch>(items: readonly T[], stretch: Stretch, reach = Infinity): T | undefined {
  let best: T | undefined;
  let most = -Infinity;
  for (const item of items) {
    const shared = overlap(item, stretch);
    if (shared > most && shared >= -reach) [best, most] = [item, shared];
  }
  return best;
}
