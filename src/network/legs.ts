// A leg is a way, or the part of one between nodes that the extract lacks or corners that it turns at junctions.
// End `2 * i` is the start of leg `i`, and `2 * i + 1` its finish.
import { NO_PLACE } from "./blocks.js";
import { isPause, List, type Work } from "./lists.js";
import type { Ways, WayView } from "./ways.js";

export class Legs {
  readonly #ways = new List(Int32Array);
  readonly #points = new List(Int32Array);

  constructor(readonly ways: Ways) {}

  get count(): number {
    return this.#ways.length;
  }

  add(way: number, first: number, last: number): void {
    this.#ways.push(way);
    this.#points.push(first);
    this.#points.push(last);
  }

  numberOfWay(leg: number): number {
    return this.#ways.values[leg];
  }

  wayOf(leg: number): WayView {
    return this.ways.at(this.#ways.values[leg]);
  }

  /** The point of its way's block at which an end lies. */
  pointAt(end: number): number {
    return this.#points.values[end];
  }

  stepsOf(leg: number): number {
    return this.pointAt(2 * leg + 1) - this.pointAt(2 * leg);
  }

  /** Whether it ends at a node that the extract lacks. */
  breaksOff(leg: number): boolean {
    const { xy, start, end } = this.wayOf(leg);
    const isLacking = (point: number): boolean => point >= start && point < end && xy[2 * point] === NO_PLACE;
    return (
      xy instanceof Int32Array && (isLacking(this.pointAt(2 * leg) - 1) || isLacking(this.pointAt(2 * leg + 1) + 1))
    );
  }

  metresOf(leg: number): number {
    const way = this.wayOf(leg);
    const [east, north] = way.unitsAt(this.pointAt(2 * leg));
    let metres = 0;
    for (let i = this.pointAt(2 * leg); i < this.pointAt(2 * leg + 1); i++)
      metres += Math.hypot(way.across(i, i + 1) * east, (way.y(i + 1) - way.y(i)) * north);
    return metres;
  }
}

/** Whether a way goes anywhere between two of its points. */
export function moves({ xy }: WayView, first: number, last: number): boolean {
  for (let i = first + 1; i <= last; i++)
    if (xy[2 * i] !== xy[2 * first] || xy[2 * i + 1] !== xy[2 * first + 1]) return true;
  return false;
}

/** The legs of the ways that `isWanted`, before any is cut at a corner. */
export function* legsOf(ways: Ways, isWanted: (way: WayView) => boolean): Work<Legs> {
  const legs = new Legs(ways);
  for (let number = 0; number < ways.count; number++) {
    if (isPause(number)) yield number / ways.count;
    const way = ways.at(number);
    if (!isWanted(way)) continue;
    const { xy, start, end } = way;
    if (xy instanceof Float64Array) {
      legs.add(number, start, end - 1);
      continue;
    }
    for (let first = start, i = start; i <= end; i++) {
      if (i < end && xy[2 * i] !== NO_PLACE) continue;
      if (moves(way, first, i - 1)) legs.add(number, first, i - 1);
      first = i + 1;
    }
  }
  return legs;
}
