// A way that comes twice, as where extracts overlap or a road was drawn over again, counts once.
import { Fact } from "./blocks.js";
import { Role } from "./choose.js";
import { asPart, hashOfNumber, isPause, List, PairIndex, type Work } from "./lists.js";
import type { Ways, WayView } from "./ways.js";

/** Two numbers that repeats have in common. Undefined for a way that is not compared. */
type Key = [number, number] | undefined;

const byOsmId = (way: WayView): Key => (way.xy instanceof Int32Array ? [way.id, 0] : undefined);

/** The same from either end, unless the way is one-way. */
function byShape(way: WayView): Key {
  const { xy, start, end, role } = way;
  // A stage may well be run twice, so a line without a map's tags is a repeat only under the same id.
  if (role === Role.line ? way.id === 0 : role !== Role.road && role !== Role.other) return undefined;
  let [low, high] = [0, 0];
  for (let i = start; i < end; i++) {
    const hash = hashOfNumber(xy[2 * i], hashOfNumber(xy[2 * i + 1]));
    low = (low + hash) | 0;
    high = (high + hashOfNumber(xy[2 * i + 1], hash)) | 0;
  }
  const direction = way.fact(Fact.direction);
  const entrance = direction > 0 ? start : end - 1;
  const flow = direction && hashOfNumber(xy[2 * entrance], hashOfNumber(xy[2 * entrance + 1]));
  return [low * 2 ** 20 + role, high * 2 ** 20 + (role === Role.line ? way.id : flow)];
}

/** Positive if the first is to stay: the later version, the one with more points, the public road, the lower id. */
const leadOf = (way: WayView, other: WayView): number =>
  (way.id === other.id ? way.fact(Fact.version) - other.fact(Fact.version) : 0) ||
  way.end - way.start - (other.end - other.start) ||
  other.fact(Fact.isMinor) - way.fact(Fact.isMinor) ||
  other.id - way.id;

function* dropAlike(ways: Ways, keyOf: (way: WayView) => Key): Work<void> {
  const keys = new PairIndex();
  const kept = new List(Int32Array);
  for (let number = 0; number < ways.count; number++) {
    if (isPause(number)) yield number / ways.count;
    const way = ways.at(number);
    const key = keyOf(way);
    if (!key) continue;
    const known = keys.add(key[0], key[1]);
    if (known === kept.length) {
      kept.push(number);
      continue;
    }
    const earlier = ways.at(kept.values[known]);
    const isBetter = leadOf(way, earlier) > 0;
    if (isBetter) kept.values[known] = number;
    (isBetter ? earlier : way).leaveOut();
  }
}

export function* dropRepeats(ways: Ways): Work<void> {
  yield* asPart(0, 0.3, dropAlike(ways, byOsmId));
  yield* asPart(0.3, 1, dropAlike(ways, byShape));
}
